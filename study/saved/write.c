#include "study/saved/saved.h"

#include "study/print/records.h"
#include "study/saved/format.h"
#include "support/output.h"
#include "workloads/scaling_json.h"

/* Defaults are written out, so that a later change to one cannot change a saved model. */
static json_t *design_json(const Settings *settings)
{
    json_t *design = json_object();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        g_autofree char *text = settings_text(settings, setting);
        if (settings_has(settings, setting) && !setting_info(setting)->timing_only)
            json_object_set_new(design, setting_info(setting)->long_option, json_string(text));
    }
    return design;
}

static json_t *data_json(const Job *job, const Options *options)
{
    DataRequest request = {.source = options->data};
    settings_shape_request(&job->model->settings, &request);
    request.classify = options->classify;
    Options typed = *options;
    typed.data = (char *)request_source(&request);
    g_autoptr(GArray) entries = options_entries(&typed, GROUP_DATA);
    json_t *given = json_object();
    FOR_EACH_ENTRY (entry, entries) {
        const char *text = entry_text(entry);
        if (text)
            json_object_set_new(given, entry->long_name, record_text(text));
    }
    const Design *design = &job->model->settings.design;
    g_autofree char *digest = dataset_digest(job->dataset);
    return json_pack("{sosssbsbsIsfsfsf}", "options", given, "digest", digest, "classify", design->classify,
                     "signs", design->signs, "rows", (json_int_t)design->rows, "centre_start",
                     design->centre_start, "centre_spread", design->centre_spread, "largest_square",
                     design->largest_square);
}

static json_t *cycles_json(const Net *net, const Cycles *cycles)
{
    json_t *phases = json_object();
    for (int id = 0; id < net->phase_count; id++)
        json_object_set_new(phases, net->phases[id].name, json_integer((json_int_t)cycles->of[id]));
    return phases;
}

static json_t *run_json(const Job *job)
{
    const Net *net = job->model->net;
    const Position *at = &job->training->last.position;
    Cycles planned = plan_phase_lengths(&(Plan){net, job->dataset, job->run.cycles});
    for (int id = 0; id < net->phase_count; id++)
        if (phase_length_is_chosen(net, &net->phases[id]))
            planned.of[id] = job->run.cycles.of[id];
    return json_pack("{sIsososIsisI}", "seed", (json_int_t)job->run.seed, "planned",
                     cycles_json(net, &planned), "done", cycles_json(net, &at->phase_cycles), "round",
                     (json_int_t)at->round, "stage", at->stage, "stage_cycle", (json_int_t)at->stage_cycle);
}

static json_t *points_json(const Qformats *qformats)
{
    if (!qformats)
        return json_null();
    json_t *points = json_object();
    FOR_EACH_NODE (node, qformats->net)
        if (node_has_own_point(node))
            json_object_set_new(points, node_path(node).text, json_integer(qformats->integer_bits[node->id]));
    return points;
}

static json_t *state_json(const Circuit *circuit, const Value *state)
{
    json_t *banks = json_object();
    FOR_EACH_NODE (bank, circuit->net) {
        if (bank->kind != NODE_REGISTER)
            continue;
        json_t *values = json_array();
        for (const Value *value = state + bank->first; value < state + bank->first + bank->shape.count;
             value++)
            json_array_append_new(values, circuit_is_fixed(circuit) ? json_integer((json_int_t)*value)
                                                                    : json_real(*value));
        json_object_set_new(banks, node_path(bank).text, values);
    }
    return banks;
}

bool saved_write(const Job *job, const Options *options, const char *path, GError **error)
{
    const Training *training = job->training;
    const Settings *settings = &job->model->settings;
    g_autoptr(json_t) file = json_pack(
        "{sssisssosososososo}", "format", SAVED_FORMAT, "version", SAVED_VERSION, "architecture",
        settings->architecture->name, "design", design_json(settings), "data", data_json(job, options),
        "scaling", scaling_to_json(&job->dataset->scaling), "run", run_json(job), "integer_bits",
        points_json(training->qformats), "state", state_json(training->circuit, training->last.state));
    if (!file)
        return failure(error, "not enough memory to write %s", path);
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    json_dumpf(file, output_stream(output), JSON_INDENT(1));
    fputc('\n', output_stream(output));
    return output_commit(output, error);
}
