#include "cli/job.h"

#include "cli/progress.h"
#include "study/saved/saved.h"
#include "support/output.h"
#include "workloads/image.h"

static void say_hint(const Dataset *dataset)
{
    if (dataset && dataset->hint)
        say("%s", dataset->hint);
}

Dataset *job_load_data(const Options *options, const Settings *settings, GError **error)
{
    Dataset *dataset = options_dataset(options, settings, error);
    say_hint(dataset);
    return dataset;
}

Dataset *job_load_request(DataRequest request, GError **error)
{
    request.source = request_source(&request);
    Dataset *dataset = dataset_load(&request, error);
    say_hint(dataset);
    return dataset;
}

bool job_can_code_image(const Dataset *dataset, const char *coded, GError **error)
{
    if (coded && !dataset_is_image(dataset))
        return misuse(error, "--coded has no effect unless --data is a PGM image");
    return output_is_possible(coded, error);
}

static bool job_prepare(Job *job, const Options *options, GError **error)
{
    if (!options->operand)
        return misuse(error, "name an architecture, such as het; --help has examples");
    const Architecture *architecture = architecture_find(options->operand, error);
    if (!architecture || !job_open(job, options, architecture, error))
        return false;
    say_hint(job->dataset);
    return true;
}

bool job_prepare_or_resume(Job *job, Options *options, const char *saved, GError **error)
{
    if (!saved)
        return job_prepare(job, options, error);
    const Architecture *named = options->operand ? architecture_find(options->operand, error) : NULL;
    return (named || !options->operand) && job_resume(job, options, saved, named, error);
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

bool job_train(Job *job, const Options *options, GError **error)
{
    job->run.progress = progress_show;
    job->run.interrupts = interrupts_catch();
    bool trained = job_run(job, options, error);
    progress_erase();
    if (trained)
        say_widened(job->model->net, job->training->widened);
    return trained;
}
