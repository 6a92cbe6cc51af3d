#include "study/job.h"

#include <string.h>

#include "support/output.h"
#include "support/parse.h"

void job_clear(Job *job)
{
    training_free(job->training);
    g_free(job->start.state);
    g_free(job->qformats);
    model_free(job->model);
    dataset_free(job->dataset);
    *job = (Job){0};
}

static bool take_qformats(Job *job, const Options *options, GError **error)
{
    const Arithmetic *arithmetic = &job->model->settings.arithmetic;
    if (arithmetic->numbers == NUMBERS_IDEAL && (options->qformats || options->save_qformats))
        return misuse(error, "--%s has no effect with --numbers ideal",
                      options->qformats ? "qformats" : "save-qformats");
    if (options->qformats) {
        job->qformats = qformats_read(job->model->net, arithmetic->mult_bits, options->qformats, error);
        if (!job->qformats)
            return false;
    }
    job->run.qformats = job->qformats;
    return output_is_possible(options->save_qformats, error);
}

static bool cycles_to_epochs(Settings *settings, const Dataset *dataset, const char *text, GError **error)
{
    if (settings->given[SETTING_EPOCHS])
        return misuse(error, "--cycles and --epochs both set the length of training; give one");
    const char *count = text + (g_str_has_prefix(text, "train=") ? strlen("train=") : 0);
    if (strchr(count, '='))
        return misuse(error,
                      "%s takes --cycles N or train=N, not '%s': the rows set its other phases' lengths",
                      settings->architecture->name, text);
    int64_t cycles;
    if (!settings_complete(settings, dataset, error) ||
        !parse_whole(count, "--cycles", 0, MOST_CYCLES, &cycles, error))
        return false;
    if (cycles > 0 && cycles < settings->design.hidden[0])
        return misuse(error, "--cycles must give each of the %u units at least one",
                      settings->design.hidden[0]);
    settings_share_cycles(settings, cycles);
    return true;
}

Model *job_model(Settings settings, const Dataset *dataset, const char *text, Cycles *cycles, GError **error)
{
    bool as_epochs = text && settings.architecture->takes & TAKES_EPOCHS;
    if (as_epochs && !cycles_to_epochs(&settings, dataset, text, error))
        return NULL;
    g_autoptr(Model) model = model_new(&settings, dataset, error);
    return model && cycles_parse(cycles, model->net, as_epochs ? NULL : text, error) ? g_steal_pointer(&model)
                                                                                     : NULL;
}

bool job_open(Job *job, const Options *options, const Architecture *architecture, GError **error)
{
    Settings settings;
    return options_settings(options, architecture, &settings, error) &&
           options_run(options, &job->run, error) &&
           (job->dataset = options_dataset(options, &settings, error)) &&
           (job->model = job_model(settings, job->dataset, options->cycles, &job->run.cycles, error)) &&
           take_qformats(job, options, error);
}

/* From here on, results give the times that the engine measured. */
static void adopt_measured_times(Cost *cost, const uint64_t *measured)
{
    for (int id = 0; id <= cost->net->phase_count && measured[id]; id++)
        cost->phases[id].schedule->time = measured[id];
}

bool job_run(Job *job, const Options *options, GError **error)
{
    if (!(job->training = train(job->model, job->dataset, &job->run, error)))
        return false;
    adopt_measured_times(job->model->cost, job->training->measured);
    int mult_bits = job->model->settings.arithmetic.mult_bits;
    return !options->save_qformats ||
           qformats_write(job->training->qformats, mult_bits, options->save_qformats, error);
}
