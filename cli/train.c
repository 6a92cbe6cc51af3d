#include "cli/job.h"
#include "cli/watch.h"
#include "study/print/results.h"
#include "support/output.h"

static bool save_curve(const Job *job, const char *path, GError **error)
{
    g_autoptr(json_t) points = curve_records(job->model, job->training);
    return records_save_csv(points, path, error);
}

static void print_results(const Job *job, Style style)
{
    if (style_is_for_people(style)) {
        training_write(job->model, job->dataset, job->training, style, stdout);
        return;
    }
    g_autoptr(json_t) record = cost_record(job->model);
    json_object_update_new(record, training_record(job->model, job->dataset, job->training));
    record_write(record, style, stdout);
}

static bool run(char **argv, GError **error)
{
    g_autofree char *curve = NULL;
    g_auto(Options) options = {0};
    g_auto(Job) job = {0};
    g_auto(Watch) watch = {0};
    const GOptionEntry own[] = {
        TEXT_OPTION("curve", &curve, "FILE.csv", "Write the learning curve, at log-spaced cycles"),
        WATCH_OPTIONS(&watch),
        {0},
    };
    unsigned groups = GROUP_DESIGN | GROUP_DATA | GROUP_RUN | GROUP_FORMAT;
    if (!options_parse(&options, &train_command, groups, own, argv, error) ||
        !output_is_possible(curve, error) || !job_prepare(&job, &options, error))
        return false;
    if (watch.list)
        return watch_list(&watch, &job, &options, error);
    job.run.curve = curve;
    if (!watch_begin(&watch, &job, &options, error) || !job_train(&job, &options, error) ||
        !watch_end(&watch, error) || (curve && !save_curve(&job, curve, error)))
        return false;
    print_results(&job, options.style);
    return true;
}

const Command train_command = {
    .name = "train",
    .operands = "ARCH",
    .summary = "Train a design's circuit on data, and test it",
    .examples = "tacsim train het --data mackey-glass --runs 5\n"
                "tacsim train bp --data flowers.csv --target species --hidden 8 --curve curve.csv\n"
                "tacsim train het --trace het.vcd --from 1e5 --to 100020\n"
                "tacsim train rbf --data letters --cycles center=1e4,height=1e5",
    .run = run,
};
