#include "cli/job.h"
#include "cli/train_baseline.h"
#include "cli/watch.h"
#include "study/print/results.h"
#include "study/saved/saved.h"
#include "support/output.h"
#include "workloads/image.h"

static bool save_curve(const Job *job, const char *path, GError **error)
{
    g_autoptr(json_t) points = curve_records(job->model, job->training);
    return records_save_csv(points, path, error);
}

static bool has_finished_growing(const Plan *plan, const Snapshot *snapshot)
{
    const Program *program = &plan->net->program;
    const Position *at = &snapshot->position;
    return program->done && at->stage + 1 == program->stage_count &&
           at->stage_cycle == plan_stage_length(plan, at->stage) &&
           (snapshot->state[program->done->first] || at->round + 1 == program->most_rounds);
}

static bool check_cycles_remain(const Job *job, const char *path, GError **error)
{
    const Plan plan = {job->model->net, job->dataset, job->run.cycles};
    uint64_t done = job->start.position.cycle;
    if (has_finished_growing(&plan, &job->start))
        return misuse(error, "%s has finished growing, so there is nothing to go on with", path);
    if (done >= plan_length(&plan))
        return misuse(error,
                      "%s has done all %" G_GUINT64_FORMAT
                      " cycles; give more --cycles, counted from the start of the run",
                      path, done);
    say("going on from cycle %" G_GUINT64_FORMAT, done);
    return true;
}

static bool run(char **argv, GError **error)
{
    const Baseline *baseline = argv[1] ? baseline_find(argv[1]) : NULL;
    if (baseline)
        return train_baseline(baseline, argv + 1, error);

    g_autofree char *curve = NULL;
    g_autofree char *coded = NULL;
    g_autofree char *save = NULL;
    g_autofree char *resumed = NULL;
    g_auto(Options) options = {0};
    g_auto(Job) job = {0};
    g_auto(Watch) watch = {0};
    const GOptionEntry own[] = {
        TEXT_OPTION("curve", &curve, "FILE.csv", "Write the learning curve, at log-spaced cycles"),
        TEXT_OPTION("coded", &coded, "FILE.pgm", "Write the image as the trained centres code it"),
        TEXT_OPTION("save", &save, "FILE", "Store the trained hardware of the first run"),
        TEXT_OPTION("resume", &resumed, "FILE", "Go on from stored hardware, to --cycles in all"),
        WATCH_OPTIONS(&watch),
        {0},
    };
    unsigned groups = GROUP_DESIGN | GROUP_DATA | GROUP_RUN | GROUP_FORMAT;
    if (!options_parse(&options, &train_command, groups, own, argv, error) ||
        !output_is_possible(curve, error) || !output_is_possible(save, error) ||
        !job_prepare_or_resume(&job, &options, resumed, error) ||
        (resumed && !check_cycles_remain(&job, resumed, error)) ||
        !job_can_code_image(job.dataset, coded, error))
        return false;
    if (watch.list)
        return watch_list(&watch, &job, &options, error);
    job.run.curve = curve;
    if (!watch_begin(&watch, &job, &options, resumed, error) || !job_train(&job, &options, error) ||
        (save && !saved_write(&job, &options, save, error)) || !watch_end(&watch, error) ||
        (curve && !save_curve(&job, curve, error)) ||
        (coded && !image_write_coded(job.dataset, job.training->results, coded, error)))
        return false;
    watch_write_results(&watch, &job, options.style);
    return true;
}

const Command train_command = {
    .name = "train",
    .operands = "[ARCH]",
    .summary = "Train a design's circuit on data, and test it",
    .examples = "tacsim train het --data mackey-glass --runs 5\n"
                "tacsim train bp --data flowers.csv --target species --hidden 8 --curve curve.csv\n"
                "tacsim train het --trace het.vcd --from 1e5 --to 100020\n"
                "tacsim train rbf --data letters --cycles center=1e4,height=1e5\n"
                "tacsim train tbl --levels 16",
    .run = run,
};
