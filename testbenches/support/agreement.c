#include "testbenches/support/agreement.h"

#include <string.h>

#include "rtl_model/engine/native/instruction_set.h"
#include "support/random.h"
#include "testbenches/support/random_net.h"
#include "testbenches/support/testing.h"

enum { ROWS = 7 };
#define TOO_LARGE 1e15

typedef struct {
    const Net *net;
    Match match;
    Random random;
    Patterns patterns;
    double *inputs;
    const Circuit *circuit;
    Engine *native;
    GPtrArray *references; /* one for each copy */
    Tally *seen;           /* by the references, in all calls */
    Probes *probes[2];     /* the native engine's and the reference's, or NULL */
} Contest;

static double *random_numbers(Contest *contest, Signal port)
{
    size_t count = port ? ROWS * port->shape.count : 0;
    double *numbers = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = port->indexed ? random_below(random_next(&contest->random), port->indexed->size)
                                   : random_between(&contest->random, -1, 1);
    return numbers;
}

static void assert_same(const Contest *contest, const char *what, Signal node, const double *native,
                        const double *reference, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (memcmp(&native[i], &reference[i], sizeof(double)) != 0) /* NOLINT: zeros must agree in sign */
            fail_msg("seed %" G_GUINT64_FORMAT ", %s: %s of %s '%s' at %zu is %.17g, not %.17g",
                     contest->match.seed, circuit_is_fixed(contest->circuit) ? "fixed" : "ideal", what,
                     node_kinds[node->kind].name, node->name, i, native[i], reference[i]);
}

/* False if the run has diverged. */
static bool compare_tallies(Contest *contest, const Tally *native, const Tally *reference)
{
    tally_merge(contest->seen, reference);
    FOR_EACH_NODE (node, contest->net)
        if (reference->of[node->id].magnitude > TOO_LARGE)
            return false;
    FOR_EACH_NODE (node, contest->net) {
        const NodeTally *a = &native->of[node->id], *b = &reference->of[node->id];
        assert_same(contest, "the tally", node, (double[]){a->magnitude, (double)a->saturations},
                    (double[]){b->magnitude, (double)b->saturations}, 2);
    }
    return true;
}

static void compare_states(const Contest *contest)
{
    g_autofree Value *native = g_new(Value, contest->net->state_size);
    g_autofree Value *reference = g_new(Value, contest->net->state_size);
    for (size_t copy = 0; copy < contest->native->copies; copy++) {
        native_engine.store(contest->native, copy, native);
        reference_engine.store(contest->references->pdata[copy], 0, reference);
        FOR_EACH_NODE (bank, contest->net)
            if (bank->kind == NODE_REGISTER)
                assert_same(contest, "the state", bank, native + bank->first, reference + bank->first,
                            bank->shape.count);
    }
}

static void compare_probes(const Contest *contest)
{
    for (int i = 0; i < contest->match.probes; i++) {
        const ProbedNode *native = &contest->probes[0]->of[i], *reference = &contest->probes[1]->of[i];
        uint64_t count = native->node->shape.count;
        assert_same(contest, "the least", native->node, native->least, reference->least, count);
        assert_same(contest, "the greatest", native->node, native->greatest, reference->greatest, count);
    }
    for (int engine = 0; engine < 2 && contest->match.probes; engine++)
        probes_clear(contest->probes[engine]);
}

static void choose_probes(Contest *contest)
{
    g_autofree Signal *nodes = g_new(Signal, contest->match.probes);
    for (int i = 0; i < contest->match.probes; i++)
        nodes[i] = contest->net->nodes[random_below(random_next(&contest->random), contest->net->node_count)];
    for (int engine = 0; engine < 2 && contest->match.probes; engine++)
        contest->probes[engine] = probes_new(nodes, contest->match.probes, NULL);
}

static bool compare_training(Contest *contest, Phase phase)
{
    size_t cycles = contest->match.cycles, copies = contest->native->copies;
    g_autofree uint32_t *rows = g_new(uint32_t, copies * cycles);
    for (size_t i = 0; i < copies * cycles; i++)
        rows[i] = random_below(random_next(&contest->random), ROWS);
    g_autofree Tally *native = tally_new(contest->net), *reference = tally_new(contest->net);
    GError *error = NULL;
    native_engine.train(contest->native, phase, rows, cycles, native, &error);
    assert_no_error(error);
    for (size_t copy = 0; copy < copies; copy++)
        assert_true(reference_engine.train(contest->references->pdata[copy], phase, rows + copy * cycles,
                                           cycles, reference, NULL));
    if (!compare_tallies(contest, native, reference))
        return false;
    compare_states(contest);
    compare_probes(contest);
    return true;
}

static bool compare_recall(Contest *contest)
{
    Signal output = contest->net->recall.output;
    size_t count = ROWS * output->shape.count, copies = contest->native->copies;
    g_autofree double *answers = g_new(double, copies *count), *expected = g_new(double, copies *count);
    g_autofree Tally *native = tally_new(contest->net), *reference = tally_new(contest->net);
    assert_true(native_engine.recall(contest->native, answers, native, NULL));
    for (size_t copy = 0; copy < copies; copy++)
        assert_true(reference_engine.recall(contest->references->pdata[copy], expected + copy * count,
                                            reference, NULL));
    if (!compare_tallies(contest, native, reference))
        return false;
    assert_same(contest, "the answer", output, answers, expected, copies * count);
    return true;
}

static void scale_inputs(Contest *contest, double factor)
{
    for (size_t i = 0; contest->match.rereads && i < ROWS * contest->patterns.inputs; i++)
        contest->inputs[i] *= factor;
    if (contest->match.rereads)
        engine_reread(contest->native);
}

static bool compare_phases(Contest *contest)
{
    for (int id = 0; id < contest->net->phase_count; id++)
        if (!compare_training(contest, &contest->net->phases[id]))
            return false;
    return true;
}

static void compare_engines(Contest *contest, const Circuit *circuit, Coverage *coverage)
{
    const Net *net = contest->net;
    EngineSetup setup = {circuit, &contest->patterns, &contest->patterns, .copies = contest->match.copies};
    choose_probes(contest);
    setup.probes = contest->probes[0];
    GError *error = NULL;
    g_autoptr(Engine) native = native_engine.create(&setup, &error);
    assert_no_error(error);
    setup.probes = contest->probes[1];
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func((GDestroyNotify)engine_free);
    g_autofree Value *state = g_new(Value, net->state_size);
    for (size_t copy = 0; copy < native->copies; copy++) {
        g_ptr_array_add(references, reference_engine.create(&setup, NULL));
        circuit_initial_state(circuit, contest->match.seed + copy, state);
        native_engine.load(native, copy, state);
        reference_engine.load(references->pdata[copy], 0, state);
    }
    contest->circuit = circuit;
    contest->native = native;
    contest->references = references;

    scale_inputs(contest, 0.25);
    bool finite = compare_phases(contest);
    scale_inputs(contest, 4);
    coverage->diverged += !(finite && compare_phases(contest) && compare_recall(contest));
    coverage->in_lanes += native->copies > 1;
    probes_free(contest->probes[0]);
    probes_free(contest->probes[1]);
}

void assert_native_agrees(const Net *net, Match match, Coverage *coverage)
{
    g_autofree Tally *seen = tally_new(net);
    Contest contest = {net, match, {.key = match.seed}, .seen = seen};
    g_autofree double *x = random_numbers(&contest, net->input), *goal = random_numbers(&contest, net->goal);
    contest.inputs = x;
    contest.patterns =
        (Patterns){ROWS, net->input->shape.count, net->goal ? net->goal->shape.count : 0, x, goal};

    g_autoptr(Circuit) ideal = circuit_new(net, (Arithmetic){.numbers = NUMBERS_IDEAL}, NULL);
    compare_engines(&contest, ideal, coverage);

    g_autofree Qformats *qformats = qformats_calibrate(net, seen);
    FOR_EACH_NODE (node, net)
        if (match.lost_bits && random_below(random_next(&contest.random), 3) == 0)
            qformats->integer_bits[node->id] -=
                (int)random_below(random_next(&contest.random), match.lost_bits + 2) - 1;
    g_autoptr(Circuit) fixed =
        circuit_new(net, (Arithmetic){NUMBERS_FIXED, match.mult_bits, match.lut_entries}, qformats);
    compare_engines(&contest, fixed, coverage);
    coverage->saturations += tally_saturations(seen);
}

void steer_native_engine(uint64_t turn, const char *specialise)
{
    static const char *const sets[] = {"baseline", "avx2", "avx512"};
    g_setenv("TACSIM_SPECIALISE", specialise, TRUE);
    size_t set = turn % G_N_ELEMENTS(sets);
    do
        g_setenv("TACSIM_VECTORS", sets[set], TRUE);
    while (!instruction_set_choose(NULL) && set-- > 0);
}

void assert_random_net_agrees(uint64_t seed, const char *specialise, Coverage *coverage)
{
    steer_native_engine(seed, specialise);
    g_autoptr(Net) net = random_net(seed, 30, seed % 7 ? 20 : 220);
    Match match = {.seed = seed,
                   .copies = seed % 5 ? 1 : 2 + seed / 5 % 16,
                   .cycles = 3,
                   .lost_bits = seed % 2 ? 3 : 0,
                   .mult_bits = seed % 4 ? MOST_MULT_BITS : FEWEST_MULT_BITS + seed / 4 % 13,
                   .lut_entries = FEWEST_LUT_ENTRIES << seed % 11,
                   .rereads = seed % 11 > 7,
                   .probes = seed % 13 < 3 ? 3 : 0};
    assert_native_agrees(net, match, coverage);
}
