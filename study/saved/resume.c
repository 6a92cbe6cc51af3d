#include "study/saved/saved.h"

static bool check_settings(const Options *options, const Saved *saved, const char *path, GError **error)
{
    const Settings *stored = &saved->model->settings;
    Settings typed;
    if (!options_settings(options, stored->architecture, &typed, error))
        return false;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        g_autofree char *was = settings_text(stored, setting);
        g_autofree char *is = settings_text(&typed, setting);
        if (typed.given[setting] && stored->given[setting] && !g_str_equal(was, is))
            return misuse(error, "%s was trained with %s %s, not %s", path, setting_info(setting)->option,
                          was, is);
    }
    return true;
}

static bool check_run(const Options *options, const Saved *saved, const char *path, GError **error)
{
    TrainOptions typed, stored;
    if (!options_run(options, &typed, error) || !options_run(&saved->options, &stored, error))
        return false;
    if (options->seed && typed.seed != stored.seed)
        return misuse(error, "%s was trained with --seed %s, not %s", path, saved->options.seed,
                      options->seed);
    if (options->cycles && saved->model->settings.architecture->takes & TAKES_EPOCHS)
        return misuse(error, "%s holds the length of each unit's training, so leave out --cycles", path);
    if (typed.runs > 1 || options->qformats)
        return misuse(error, "%s holds one run and its binary points, so leave out %s", path,
                      options->qformats ? "--qformats" : "--runs");
    return true;
}

static void fill_gaps(Options *options, Options *stored)
{
    unsigned groups = GROUP_DESIGN | GROUP_DATA | GROUP_RUN;
    g_autoptr(GArray) entries = options_entries(options, groups);
    g_autoptr(GArray) stored_entries = options_entries(stored, groups);
    const GOptionEntry *from = (const GOptionEntry *)stored_entries->data;
    FOR_EACH_ENTRY (entry, entries) {
        if (!entry_text(entry))
            entry_set(entry, entry_text(from));
        from++;
    }
}

/* Stages that have ended must keep their length, or the result would be that of no unbroken run. */
static bool check_cycles(const Job *job, const Saved *saved, const char *path, GError **error)
{
    const Net *net = job->model->net;
    const Position *at = &saved->snapshot.position;
    for (int stage = 0; stage < net->program.stage_count; stage++) {
        Phase phase = net->program.stages[stage].phase;
        uint64_t length = job->run.cycles.of[phase->id], planned = saved->planned.of[phase->id];
        if (net->program.stages[stage].unit != LENGTH_CHOSEN)
            continue;
        if ((at->round > 0 || stage < at->stage) && length != planned)
            return misuse(error,
                          "phase %s of %s ended after %" G_GUINT64_FORMAT
                          " cycles, and --cycles cannot change that; "
                          "lengthen only a phase that has not ended, as --cycles PHASE=N",
                          phase->name, path, planned);
        if (stage == at->stage && length < at->stage_cycle)
            return misuse(error,
                          "%s has done %" G_GUINT64_FORMAT
                          " cycles of phase %s, and --cycles counts from the start of the run",
                          path, at->stage_cycle, phase->name);
    }
    return true;
}

bool job_resume(Job *job, Options *options, const char *path, const Architecture *expected, GError **error)
{
    g_autoptr(Saved) saved = saved_read(path, expected, error);
    if (!saved || !check_settings(options, saved, path, error) || !check_run(options, saved, path, error))
        return false;
    fill_gaps(options, &saved->options);
    if (!job_open(job, options, saved->model->settings.architecture, error)) {
        if (!job->dataset)
            g_prefix_error(error, "%s needs its training data, which --data can name: ", path);
        return false;
    }
    g_autofree char *digest = dataset_digest(job->dataset);
    if (!g_str_equal(digest, saved->data_digest) ||
        job->model->net->state_size != saved->model->net->state_size ||
        job->model->net->node_count != saved->model->net->node_count)
        return failure(error, "%s was trained on other data than %s now gives", path, options->data);
    job->run.cycles = saved->planned;
    if (!cycles_amend(&job->run.cycles, job->model->net, options->cycles, error) ||
        !check_cycles(job, saved, path, error))
        return false;
    job->run.qformats = job->qformats = g_steal_pointer(&saved->qformats);
    if (job->qformats)
        job->qformats->net = job->model->net;
    job->start = (Snapshot){saved->snapshot.position, g_steal_pointer(&saved->snapshot.state)};
    job->run.resume = &job->start;
    return true;
}
