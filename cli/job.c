#include "cli/job.h"

#include "cli/progress.h"
#include "support/output.h"
#include "workloads/image.h"

void job_clear(Job *job)
{
    training_free(job->training);
    g_free(job->qformats);
    model_free(job->model);
    dataset_free(job->dataset);
}

/* Without --data: the thesis's task of that kind, unless the sizes ask for another. */
static const char *usual_source(const DataRequest *request)
{
    if (request->inputs || request->outputs)
        return "synthetic";
    return request->classify ? "letters" : "mackey-glass";
}

Dataset *job_load_data(const Options *options, const Settings *settings, GError **error)
{
    DataRequest request;
    if (!options_data_request(options, &request, error))
        return NULL;
    settings_shape_request(settings, &request);
    return job_load_request(request, error);
}

Dataset *job_load_request(DataRequest request, GError **error)
{
    if (!request.source)
        request.source = usual_source(&request);
    Dataset *dataset = dataset_load(&request, error);
    if (dataset && dataset->hint)
        say("%s", dataset->hint);
    return dataset;
}

bool job_can_code_image(const Dataset *dataset, const char *coded, GError **error)
{
    if (coded && !dataset_is_image(dataset))
        return misuse(error, "--coded has no effect unless --data is a PGM image");
    return output_is_possible(coded, error);
}

static bool take_qformats(Job *job, const Options *options, GError **error)
{
    const Arithmetic *arithmetic = &job->model->settings.arithmetic;
    if (arithmetic->numbers == NUMBERS_IDEAL && (options->qformats || options->save_qformats))
        return misuse(error, "--%s has no effect with --numbers ideal",
                      options->qformats ? "qformats" : "save-qformats");
    if (options->qformats && !(job->run.qformats = job->qformats = qformats_read(
                                   job->model->net, arithmetic->mult_bits, options->qformats, error)))
        return false;
    return output_is_possible(options->save_qformats, error);
}

bool job_prepare(Job *job, const Options *options, GError **error)
{
    const Architecture *architecture = architecture_find(options->operand, error);
    Settings settings;
    return architecture && options_settings(options, architecture, &settings, error) &&
           options_run(options, &job->run, error) &&
           (job->dataset = job_load_data(options, &settings, error)) &&
           (job->model = model_new(&settings, job->dataset, error)) &&
           cycles_parse(&job->run.cycles, job->model->net, options->cycles, error) &&
           take_qformats(job, options, error);
}

static void say_widened(const Net *net, const int *widened)
{
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH_NODE (node, net)
        if (widened[node->id])
            g_string_append_printf(list, "%s%s (+%d)", list->len ? ", " : "", node_path(node).text,
                                   widened[node->id]);
    if (list->len)
        say("saturated after calibration, so widened and run again: %s", list->str);
}

/* From here on, results give the times that the engine measured. */
static void adopt_measured_times(Cost *cost, const uint64_t *measured)
{
    for (int id = 0; id <= cost->net->phase_count && measured[id]; id++)
        cost->phases[id].schedule->time = measured[id];
}

bool job_train(Job *job, const Options *options, GError **error)
{
    job->run.progress = progress_show;
    job->run.interrupts = interrupts_catch();
    job->training = train(job->model, job->dataset, &job->run, error);
    progress_erase();
    if (!job->training)
        return false;
    adopt_measured_times(job->model->cost, job->training->measured);
    say_widened(job->model->net, job->training->widened);
    return !options->save_qformats ||
           qformats_write(job->training->qformats, job->model->settings.arithmetic.mult_bits,
                          options->save_qformats, error);
}
