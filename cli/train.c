#include "cli/job.h"
#include "cli/train_baseline.h"
#include "cli/watch.h"
#include "study/print/results.h"
#include "support/output.h"
#include "workloads/image.h"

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
    const Baseline *baseline = argv[1] ? baseline_find(argv[1]) : NULL;
    if (baseline)
        return train_baseline(baseline, argv + 1, error);

    g_autofree char *curve = NULL;
    g_autofree char *coded = NULL;
    g_auto(Options) options = {0};
    g_auto(Job) job = {0};
    g_auto(Watch) watch = {0};
    const GOptionEntry own[] = {
        TEXT_OPTION("curve", &curve, "FILE.csv", "Write the learning curve, at log-spaced cycles"),
        TEXT_OPTION("coded", &coded, "FILE.pgm", "Write the image as the trained centres code it"),
        WATCH_OPTIONS(&watch),
        {0},
    };
    unsigned groups = GROUP_DESIGN | GROUP_DATA | GROUP_RUN | GROUP_FORMAT;
    if (!options_parse(&options, &train_command, groups, own, argv, error) ||
        !output_is_possible(curve, error) || !job_prepare(&job, &options, error) ||
        !job_can_code_image(job.dataset, coded, error))
        return false;
    if (watch.list)
        return watch_list(&watch, &job, &options, error);
    if (curve && job.dataset->streamed)
        say("every point of the curve is tested on the distribution as it lies at the end of the run");
    job.run.curve = curve;
    if (!watch_begin(&watch, &job, &options, error) || !job_train(&job, &options, error) ||
        !watch_end(&watch, error) || (curve && !save_curve(&job, curve, error)) ||
        (coded && !image_write_coded(job.dataset, job.training->results, coded, error)))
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
                "tacsim train rbf --data letters --cycles center=1e4,height=1e5\n"
                "tacsim train tbl --levels 16",
    .run = run,
};
