#include "rtl_model/systemc/systemc.h"

#include <errno.h>
#include <gio/gio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define PROGRAM_NAME "tacsim-systemc"

/* Bounds what a batch holds, and how long the program can outlive a killed parent. */
enum { BATCH_CYCLES = 64 };

typedef struct {
    Engine engine;
    EngineSetup setup;
    GSubprocess *child;
    Link link;
    Value *state;
    uint64_t lengths[MAX_PHASES + 1]; /* of each phase's latest cycle; 0 before its first */
} Remote;

/* ---- What can be simulated, and by which program ---- */

/* `program` is a path or NULL, and is released. */
static char *find_near(char *program)
{
    static const char *const places[] = {".", "../libexec/tacsim"};
    g_autofree char *real = program ? realpath(program, NULL) : NULL;
    g_autofree char *folder = real ? g_path_get_dirname(real) : NULL;
    g_free(program);
    for (size_t i = 0; folder && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], PROGRAM_NAME, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *find_program(GError **error)
{
    const char *chosen = g_getenv("TACSIM_SYSTEMC");
    if (chosen && *chosen)
        return g_strdup(chosen);
    char *path = find_near(g_strdup("/proc/self/exe"));
    if (!path && !(path = find_near(g_find_program_in_path("tacsim"))))
        error_set(error, ERROR_FAILURE,
                  "the systemc engine needs the program " PROGRAM_NAME
                  ": install libsystemc-dev and build tacsim again");
    return path;
}

static bool accepts(const Net *net, const Hardware *hardware, GError **error)
{
    bool folded = hardware->serial;
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        folded |= hardware->limits.of[kind] > 0;
    if (folded)
        return misuse(error, "a folded design has no SystemC model: use --engine native");
    double units = 0;
    FOR_EACH_NODE (node, net)
        units += (double)node->shape.count * (double)units_per_element(node);
    if (units > MOST_SYSTEMC_UNITS)
        return misuse(error,
                      "the design has %.0f operators, registers and wires, and the systemc engine takes at "
                      "most %d: use --engine native",
                      units, MOST_SYSTEMC_UNITS);
    g_autofree char *program = find_program(error);
    return program;
}

/* ---- The child's life ---- */

static bool spawn(Remote *remote, GError **error)
{
    g_autofree char *program = find_program(error);
    int sockets[2];
    if (!program)
        return false;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return failure(error, "cannot start %s: %s", program, g_strerror(errno));
    remote->link.socket = sockets[0];
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_setenv(launcher, "SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", true);
    g_subprocess_launcher_take_stdin_fd(launcher, sockets[1]);
    g_autoptr(GError) cause = NULL;
    remote->child = g_subprocess_launcher_spawn(launcher, &cause, program, NULL);
    return remote->child || failure(error, "cannot start %s: %s", program, cause->message);
}

/* The link has broken, so the child has ended: passes on its last words, or else how it ended. */
static bool explain_end(Remote *remote, GError **error)
{
    g_autofree char *words = NULL;
    shutdown(remote->link.socket, SHUT_RDWR);
    g_subprocess_communicate_utf8(remote->child, NULL, NULL, NULL, &words, NULL);
    g_subprocess_wait(remote->child, NULL, NULL);
    if (words && *g_strstrip(words))
        return failure(error, PROGRAM_NAME " failed: %s", words);
    bool killed = g_subprocess_get_if_signaled(remote->child);
    return failure(error, PROGRAM_NAME " failed: %s",
                   killed ? g_strsignal(g_subprocess_get_term_sig(remote->child)) : "it ended early");
}

static void destroy(Engine *engine)
{
    Remote *remote = (Remote *)engine;
    if (remote->link.socket >= 0)
        close(remote->link.socket);
    if (remote->child) {
        g_subprocess_force_exit(remote->child);
        g_subprocess_wait(remote->child, NULL, NULL);
        g_object_unref(remote->child);
    }
    g_free(remote->state);
    g_free(remote);
}

static Engine *create(const EngineSetup *setup, GError **error)
{
    const Net *net = setup->circuit->net;
    if (!accepts(net, setup->hardware, error))
        return NULL;
    Remote *remote = g_new(Remote, 1);
    *remote = (Remote){.engine = {&systemc_engine, 1},
                       .setup = *setup,
                       .link = {.socket = -1},
                       .state = g_new0(Value, net->state_size + 1)};
    g_autoptr(Engine) engine = &remote->engine;
    if (!spawn(remote, error))
        return NULL;
    Annotation annotation;
    memset(&annotation, 0, sizeof annotation);
    annotation.steps_wait = setup->hardware->schedule == SCHEDULE_THESIS;
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        annotation.delays[kind] = setup->hardware->library.operators[kind].delay;
    link_send_circuit(&remote->link, setup->circuit);
    bool sent = link_send(&remote->link, &annotation, sizeof annotation) || explain_end(remote, error);
    return sent ? g_steal_pointer(&engine) : NULL;
}

/* ---- Running ---- */

static size_t state_bytes(const Remote *remote)
{
    return remote->setup.circuit->net->state_size * sizeof(Value);
}

static void load(Engine *engine, size_t copy G_GNUC_UNUSED, const Value *state)
{
    memcpy(((Remote *)engine)->state, state, state_bytes((Remote *)engine));
}

static void store(Engine *engine, size_t copy G_GNUC_UNUSED, Value *state)
{
    memcpy(state, ((Remote *)engine)->state, state_bytes((Remote *)engine));
}

typedef struct {
    Phase phase;
    const Patterns *patterns; /* NULL for a trial on zeros, which leaves the state as it was */
    const uint32_t *rows;
    uint32_t cycles;
    const Tap *taps;
    size_t tap_count;
    Reading *readings; /* [cycle][tap] */
    Tally *tally;      /* or NULL */
} Errand;

static void fill_port(const Circuit *circuit, Phase phase, Signal port, const double *reals, uint64_t first,
                      Value *values)
{
    for (uint64_t i = 0; port && phase->roles[port->id].present && i < port->shape.count; i++)
        values[i] = circuit_value(circuit, port, reals[first + i]);
}

static void send_patterns(Remote *remote, const Errand *errand)
{
    const Circuit *circuit = remote->setup.circuit;
    const Net *net = circuit->net;
    const Patterns *patterns = errand->patterns;
    g_autofree Value *values = g_new0(Value, errand->cycles * pattern_size(net));
    for (uint32_t cycle = 0; patterns && cycle < errand->cycles; cycle++) {
        Value *pattern = values + cycle * pattern_size(net);
        uint64_t row = errand->rows[cycle];
        fill_port(circuit, errand->phase, net->input, patterns->x, row * patterns->inputs, pattern);
        fill_port(circuit, errand->phase, net->goal, patterns->goal, row * patterns->goals,
                  pattern + net->input->shape.count);
    }
    link_send(&remote->link, values, errand->cycles * pattern_size(net) * sizeof *values);
}

static bool run(Remote *remote, const Errand *errand, GError **error)
{
    const Net *net = remote->setup.circuit->net;
    Link *link = &remote->link;
    link_send(link, &(Request){errand->phase->id, errand->cycles, errand->tap_count}, sizeof(Request));
    link_send(link, errand->taps, errand->tap_count * sizeof(Tap));
    link_send(link, remote->state, state_bytes(remote));
    send_patterns(remote, errand);

    g_autofree Tally *tally = tally_new(net);
    g_autofree Value *unwanted = errand->patterns ? NULL : g_malloc(state_bytes(remote));
    link_receive(link, &remote->lengths[errand->phase->id], sizeof *remote->lengths);
    link_receive(link, errand->patterns ? remote->state : unwanted, state_bytes(remote));
    link_receive(link, tally->of, net->node_count * sizeof *tally->of);
    if (!link_receive(link, errand->readings, errand->cycles * errand->tap_count * sizeof(Reading)))
        return explain_end(remote, error);
    if (errand->tally)
        tally_merge(errand->tally, tally);
    return true;
}

static bool train(Engine *engine, Phase phase, const uint32_t *rows, size_t cycles, Tally *tally,
                  GError **error)
{
    Remote *remote = (Remote *)engine;
    for (size_t done = 0; done < cycles; done += BATCH_CYCLES) {
        Errand errand = {phase, remote->setup.train, rows + done, MIN(cycles - done, BATCH_CYCLES),
                         .tally = tally};
        if (!run(remote, &errand, error))
            return false;
    }
    return true;
}

bool systemc_watch(Engine *engine, Phase phase, uint32_t row, const Tap *taps, size_t tap_count,
                   Reading *readings, Tally *tally, GError **error)
{
    Remote *remote = (Remote *)engine;
    return run(remote, &(Errand){phase, remote->setup.train, &row, 1, taps, tap_count, readings, tally},
               error);
}

static bool recall(Engine *engine, double *results, Tally *tally, GError **error)
{
    Remote *remote = (Remote *)engine;
    const Circuit *circuit = remote->setup.circuit;
    const Patterns *test = remote->setup.test;
    Phase phase = &circuit->net->recall;
    size_t width = phase->output->shape.count;
    g_autofree Tap *taps = g_new(Tap, width);
    g_autofree Reading *answers = g_new(Reading, BATCH_CYCLES * width);
    for (size_t i = 0; i < width; i++)
        taps[i] = (Tap){i, phase->output->id, -1};
    for (uint32_t next = 0; next < test->count;) {
        uint32_t rows[BATCH_CYCLES], cycles = 0;
        while (cycles < BATCH_CYCLES && next < test->count)
            rows[cycles++] = next++;
        if (!run(remote, &(Errand){phase, test, rows, cycles, taps, width, answers, tally}, error))
            return false;
        for (size_t i = 0; i < cycles * width; i++)
            *results++ = circuit_real(circuit, phase->output, answers[i].value);
    }
    return true;
}

static bool measure(Engine *engine, Phase phase, uint64_t *time, GError **error)
{
    Remote *remote = (Remote *)engine;
    if (!remote->lengths[phase->id] && !run(remote, &(Errand){.phase = phase, .cycles = 1}, error))
        return false;
    *time = remote->lengths[phase->id];
    return true;
}

const EngineType systemc_engine = {
    .name = "systemc",
    .create = create,
    .destroy = destroy,
    .load = load,
    .store = store,
    .train = train,
    .recall = recall,
    .accepts = accepts,
    .measure = measure,
};
