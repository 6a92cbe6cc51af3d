#include "study/saved/saved.h"

#include <errno.h>

#include "study/print/records.h"
#include "study/saved/format.h"
#include "workloads/scaling_json.h"

static bool unpack(json_t *json, GError **error, const char *format, ...)
{
    json_error_t problem;
    va_list arguments;
    va_start(arguments, format);
    int status = json_vunpack_ex(json, &problem, 0, format, arguments);
    va_end(arguments);
    return status == 0 || failure(error, "%s", problem.text);
}

/* A member that is a whole number in [low, high]. */
static bool read_whole(const json_t *object, const char *key, int64_t low, int64_t high, int64_t *value,
                       GError **error)
{
    const json_t *member = json_object_get(object, key);
    *value = json_integer_value(member);
    return (json_is_integer(member) && *value >= low && *value <= high) ||
           failure(error, "'%s' must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, key,
                   low, high);
}

static bool read_options(json_t *object, unsigned group, Options *options, GError **error)
{
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member),
                   *text = json_string_value(json_object_iter_value(member));
        if (!text || g_str_equal(key, "costs"))
            return failure(error, "'%s' is not a setting in text", key);
        if (!options_set(options, group, key, text, error))
            return false;
    }
    return true;
}

static bool read_model(json_t *file, const Architecture *architecture, Saved *saved, GError **error)
{
    json_t *design, *data, *data_options;
    const char *digest;
    double centre_start, centre_spread, largest_square;
    int signs;
    int64_t rows;
    Settings settings;
    if (!unpack(file, error, "{soso}", "design", &design, "data", &data) ||
        !unpack(data, error, "{sosssbsbsFsFsF}", "options", &data_options, "digest", &digest, "classify",
                &saved->options.classify, "signs", &signs, "centre_start", &centre_start, "centre_spread",
                &centre_spread, "largest_square", &largest_square) ||
        !read_whole(data, "rows", 1, DATA_MOST_ROWS, &rows, error) ||
        !read_options(design, GROUP_DESIGN, &saved->options, error) ||
        !read_options(data_options, GROUP_DATA, &saved->options, error) ||
        !options_settings(&saved->options, architecture, &settings, error))
        return false;
    saved->data_digest = g_strdup(digest);
    settings.design.centre_start = centre_start;
    settings.design.centre_spread = centre_spread;
    settings.design.signs = signs;
    settings.design.largest_square = largest_square;
    settings.design.rows = (uint32_t)rows;
    return (saved->model = model_new(&settings, NULL, error));
}

static bool read_scaling(json_t *file, Saved *saved, GError **error)
{
    const Scaling *scaling = &saved->scaling;
    const Net *net = saved->model->net;
    if (!scaling_from_json(json_object_get(file, "scaling"), &saved->scaling, error))
        return false;
    Signal answer = net->recall.output;
    uint64_t outputs = answer->indexed ? answer->indexed->size : answer->shape.count;
    return (scaling->inputs == net->input->shape.count && scaling->classify == (answer->type == TYPE_INDEX) &&
            (scaling->outputs ? scaling->outputs : scaling->inputs) == outputs) ||
           failure(error, "its scaling does not fit its design");
}

static bool read_cycles(const json_t *phases, const Net *net, Cycles *cycles, GError **error)
{
    for (int id = 0; id < net->phase_count; id++)
        if (!read_whole(phases, net->phases[id].name, 0, MOST_CYCLES, (int64_t *)&cycles->of[id], error))
            return false;
    return true;
}

static bool read_run(const json_t *run, Saved *saved, GError **error)
{
    const Net *net = saved->model->net;
    Position *at = &saved->snapshot.position;
    int64_t seed, round, stage;
    if (!read_whole(run, "seed", 0, MOST_CYCLES, &seed, error) ||
        !read_whole(run, "round", 0, net->program.most_rounds - 1, &round, error) ||
        !read_whole(run, "stage", 0, net->program.stage_count - 1, &stage, error) ||
        !read_whole(run, "stage_cycle", 0, MOST_CYCLES, (int64_t *)&at->stage_cycle, error) ||
        !read_cycles(json_object_get(run, "planned"), net, &saved->planned, error) ||
        !read_cycles(json_object_get(run, "done"), net, &at->phase_cycles, error))
        return false;
    saved->options.seed = g_strdup_printf("%" G_GINT64_FORMAT, seed);
    at->round = (uint32_t)round;
    at->stage = (int)stage;
    for (int id = 0; id < net->phase_count; id++)
        at->cycle += at->phase_cycles.of[id];
    return true;
}

static bool read_points(const json_t *points, Saved *saved, GError **error)
{
    const Model *model = saved->model;
    if (model->settings.arithmetic.numbers == NUMBERS_FIXED) {
        saved->qformats = qformats_new(model->net);
        FOR_EACH_NODE (node, model->net) {
            int64_t bits = 0;
            if (node_has_own_point(node) && !read_whole(points, node_path(node).text, FEWEST_INTEGER_BITS,
                                                        MOST_INTEGER_BITS, &bits, error))
                return false;
            saved->qformats->integer_bits[node->id] = (int)bits;
        }
    }
    saved->circuit = circuit_new(model->net, model->settings.arithmetic, saved->qformats);
    return true;
}

static bool read_state(const json_t *banks, Saved *saved, GError **error)
{
    const Net *net = saved->model->net;
    FOR_EACH_NODE (bank, net)
        if (bank->kind == NODE_REGISTER &&
            json_array_size(json_object_get(banks, node_path(bank).text)) != bank->shape.count)
            return failure(error, "the state of %s must have %" G_GUINT64_FORMAT " values",
                           node_path(bank).text, bank->shape.count);
    Value *state = saved->snapshot.state =
        allocate_array(net->state_size, sizeof(Value), "the registers", error);
    FOR_EACH_NODE (bank, net) {
        const json_t *values =
            bank->kind == NODE_REGISTER ? json_object_get(banks, node_path(bank).text) : NULL;
        for (size_t i = 0; state && i < json_array_size(values); i++) {
            const json_t *value = json_array_get(values, i);
            state[bank->first + i] = json_number_value(value);
            if (!json_is_number(value) || !circuit_can_hold(saved->circuit, bank, state[bank->first + i]))
                return failure(error, "value %zu of %s does not fit its register", i + 1,
                               node_path(bank).text);
        }
    }
    return state;
}

static bool read_header(json_t *file, const char *path, const Architecture **architecture, GError **error)
{
    const char *format, *name;
    int version;
    if (!unpack(file, NULL, "{sssiss}", "format", &format, "version", &version, "architecture", &name) ||
        !g_str_equal(format, SAVED_FORMAT))
        return failure(error, "%s is not a saved model: `tacsim train --save` writes one", path);
    if (version > SAVED_VERSION)
        return failure(error, "%s has format version %d, which needs a newer tacsim", path, version);
    if (*architecture && !g_str_equal((*architecture)->name, name))
        return misuse(error, "%s holds the design %s, not %s", path, name, (*architecture)->name);
    return *architecture || (*architecture = architecture_find(name, NULL)) ||
           failure(error,
                   "%s holds the design %s, which is not built in: open it with the program that made it",
                   path, name);
}

static json_t *read_json(const char *path, GError **error)
{
    FILE *stream = fopen(path, "re");
    json_error_t problem;
    json_t *file = stream ? json_loadf(stream, JSON_REJECT_DUPLICATES, &problem) : NULL;
    if (!stream || ferror(stream))
        failure(error, "cannot read %s: %s", path, g_strerror(errno));
    else if (!file)
        failure(error, "%s:%d: not a saved model, or a damaged one: %s", path, problem.line, problem.text);
    if (stream)
        fclose(stream);
    return file;
}

Saved *saved_read(const char *path, const Architecture *expected, GError **error)
{
    g_autoptr(json_t) file = read_json(path, error);
    if (!file || !read_header(file, path, &expected, error))
        return NULL;
    g_autoptr(Saved) saved = g_new0(Saved, 1);
    g_autoptr(GError) problem = NULL;
    if (read_model(file, expected, saved, &problem) && read_scaling(file, saved, &problem) &&
        read_run(json_object_get(file, "run"), saved, &problem) &&
        read_points(json_object_get(file, "integer_bits"), saved, &problem) &&
        read_state(json_object_get(file, "state"), saved, &problem))
        return g_steal_pointer(&saved);
    failure(error, "%s is damaged: %s", path, problem->message);
    return NULL;
}

void saved_free(Saved *saved)
{
    if (!saved)
        return;
    options_clear(&saved->options);
    g_free(saved->data_digest);
    scaling_clear(&saved->scaling);
    circuit_free(saved->circuit);
    g_free(saved->qformats);
    model_free(saved->model);
    g_free(saved->snapshot.state);
    g_free(saved);
}
