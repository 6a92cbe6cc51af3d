/* Shares a sweep's missing units among threads. The caller's thread only watches. */
#include "study/sweep/sweep.h"

#include <math.h>
#include <stdatomic.h>

enum { WATCH_INTERVAL_US = 50000 };

typedef struct {
    uint32_t unit;
    double work;
} Chore;

typedef struct {
    Sweep *sweep;
    const SweepWatch *watch;
    TrainOptions run;
    int stops; /* rises for as long as the threads should stop, since each rise ends only one pass of a
                  training */

    GMutex lock; /* of the sweep, and of all below */
    GCond finished;
    GArray *trainings; /* of Chore, the longest last; without data, units go in order */
    uint32_t next_unit;
    double work, unstarted, done;
    unsigned working;
    GError *error;
} Crew;

typedef struct {
    Crew *crew;
    GThread *thread;
    GString *text;
    Chore chore;
    double passes; /* that its training has finished */
    double pass_done;
    _Atomic double partly_done; /* of its chore's work */
} Worker;

static bool is_missing(Sweep *sweep, uint32_t number)
{
    Unit unit = space_unit(sweep->space, number);
    for (uint32_t point = unit.first; point < unit.first + unit.count; point++)
        if (store_get(sweep->store, point).answer.state == ANSWER_MISSING)
            return true;
    return false;
}

static int compare_work(const void *a, const void *b)
{
    const Chore *left = a, *right = b;
    return left->work != right->work ? (left->work > right->work ? 1 : -1)
                                     : (left->unit < right->unit ? 1 : -1);
}

/* The longest trainings go first, so that the threads end together. */
static void plan(Crew *crew)
{
    Sweep *sweep = crew->sweep;
    crew->next_unit = sweep->shard;
    crew->work = sweep->space->trained ? 0 : (double)sweep->planned - sweep->kept;
    for (uint32_t unit = sweep->shard; sweep->space->trained && unit < sweep->space->units;
         unit += sweep->shards) {
        if (!is_missing(sweep, unit))
            continue;
        Chore chore = {unit, bench_work(sweep->bench, space_unit(sweep->space, unit))};
        g_array_append_val(crew->trainings, chore);
        crew->work += chore.work;
    }
    g_array_sort(crew->trainings, compare_work);
    crew->unstarted = crew->work;
}

static bool next_chore(Crew *crew, Chore *chore)
{
    Sweep *sweep = crew->sweep;
    if (sweep->space->trained) {
        if (!crew->trainings->len)
            return false;
        *chore = g_array_index(crew->trainings, Chore, crew->trainings->len - 1);
        g_array_set_size(crew->trainings, crew->trainings->len - 1);
        return true;
    }
    do {
        *chore = (Chore){crew->next_unit, 1};
        if (chore->unit >= sweep->space->units)
            return false;
        crew->next_unit += sweep->shards;
    } while (!is_missing(sweep, chore->unit));
    return true;
}

/* Ends the worker's chore, and gives it another with threads in proportion to its share of what is left. */
static bool move_on(Worker *worker, TrainOptions *run)
{
    Crew *crew = worker->crew;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&crew->lock);
    crew->done += worker->chore.work;
    worker->partly_done = 0;
    worker->passes = worker->pass_done = 0;
    if (crew->error || g_atomic_int_get(&crew->stops) || !store_check(crew->sweep->store, &crew->error) ||
        !next_chore(crew, &worker->chore)) {
        crew->working--;
        g_cond_signal(&crew->finished);
        return false;
    }
    double share = worker->chore.work / MAX(crew->unstarted, worker->chore.work);
    run->jobs = (uint32_t)ceil(crew->run.jobs * share);
    crew->unstarted -= worker->chore.work;
    return true;
}

/* Most trainings have two passes. */
static void note_progress(void *context, const char *pass G_GNUC_UNUSED, double done)
{
    Worker *worker = context;
    worker->passes += done < worker->pass_done;
    worker->pass_done = done;
    worker->partly_done = worker->chore.work * MIN((worker->passes + done) / 2, 1);
}

static void take_point(void *context, Point *point)
{
    Worker *worker = context;
    Crew *crew = worker->crew;
    Sweep *sweep = crew->sweep;
    if (point->failure && g_atomic_int_get(crew->watch->interrupts))
        return; /* Ctrl-C also reaches an engine's child processes */
    uint32_t layout = sweep_encode(sweep, point, worker->text);
    g_autofree char *line = sweep->journal ? journal_line(point) : NULL;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&crew->lock);
    uint32_t before = sweep->kept;
    sweep_keep(sweep, point, layout, worker->text);
    if (line && sweep->kept > before && !crew->error)
        journal_append(sweep->journal, line, &crew->error);
}

static void *work(void *context)
{
    Worker *worker = context;
    Crew *crew = worker->crew;
    Sweep *sweep = crew->sweep;
    TrainOptions run = crew->run;
    run.progress = note_progress;
    run.context = worker;
    run.interrupts = &crew->stops;
    bool with_records = sweep->journal || !style_is_for_people(sweep->request->options.style);
    while (move_on(worker, &run))
        bench_evaluate(sweep->bench, space_unit(sweep->space, worker->chore.unit), &run, with_records,
                       take_point, worker);
    return NULL;
}

static void watch_over(Crew *crew, const Worker *workers, unsigned count)
{
    const SweepWatch *watch = crew->watch;
    enum { SYNC_INTERVAL_US = 2 * G_USEC_PER_SEC };
    Journal *journal = crew->sweep->journal;
    double shown = 0;
    gint64 next_sync = g_get_monotonic_time() + SYNC_INTERVAL_US;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&crew->lock);
    while (crew->working) {
        g_cond_wait_until(&crew->finished, &crew->lock, g_get_monotonic_time() + WATCH_INTERVAL_US);
        if (crew->error || g_atomic_int_get(watch->interrupts))
            g_atomic_int_inc(&crew->stops);
        double done = crew->done;
        for (unsigned i = 0; i < count; i++)
            done += workers[i].partly_done;
        shown = MAX(shown, done / MAX(crew->work, 1));
        watch->progress(watch->context, "sweeping", shown);
        if (journal && !crew->error && (!crew->working || g_get_monotonic_time() > next_sync)) {
            journal_sync(journal, &crew->error);
            next_sync = g_get_monotonic_time() + SYNC_INTERVAL_US;
        }
    }
}

bool sweep_run(Sweep *sweep, const SweepWatch *watch, GError **error)
{
    if (sweep->request->merge)
        return true;
    Crew crew = {.sweep = sweep,
                 .watch = watch,
                 .run = bench_run_options(sweep->bench),
                 .trainings = g_array_new(FALSE, FALSE, sizeof(Chore))};
    plan(&crew);
    unsigned count = MIN(crew.run.jobs, sweep->planned_units), started = 0;
    g_autofree Worker *workers = g_new0(Worker, count);
    g_mutex_lock(&crew.lock);
    for (; started < count; started++) {
        Worker *worker = &workers[started];
        worker->crew = &crew;
        if (!(worker->thread = g_thread_try_new("tacsim sweep", work, worker, started ? NULL : &crew.error)))
            break;
        worker->text = g_string_new(NULL);
        crew.working++;
    }
    g_mutex_unlock(&crew.lock);
    watch_over(&crew, workers, started);
    for (unsigned i = 0; i < started; i++) {
        g_thread_join(workers[i].thread);
        g_string_free(workers[i].text, TRUE);
    }
    g_array_unref(crew.trainings);
    if (crew.error)
        g_propagate_error(error, crew.error);
    return !crew.error;
}
