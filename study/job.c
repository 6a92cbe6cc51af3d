#include "study/job.h"

#include "support/output.h"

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

bool job_open(Job *job, const Options *options, const Architecture *architecture, GError **error)
{
    Settings settings;
    return options_settings(options, architecture, &settings, error) &&
           options_run(options, &job->run, error) &&
           (job->dataset = options_dataset(options, &settings, error)) &&
           (job->model = model_new(&settings, job->dataset, error)) &&
           cycles_parse(&job->run.cycles, job->model->net, options->cycles, error) &&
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
