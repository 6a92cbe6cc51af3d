#include "rtl_model/timing/timetable.h"

#define NOT_YET UINT64_MAX

/* Units that come free, or start, at one tick. */
typedef struct {
    uint64_t tick, units;
} Crew;

/* Like units. No crew comes free more than one delay after the first, so they take work in rotation. */
typedef struct {
    uint64_t size;
    GArray *crews; /* earliest first */
} Pool;

/* A task's part of the timetable. */
typedef struct {
    Pool *pool;
    uint64_t delay, batch_size;
    int64_t urgency;
    uint64_t issued;               /* operations */
    uint64_t ready;                /* when the next batch may start, or NOT_YET if that is not known */
    int awaited;                   /* while it is not known, the task that must issue more */
    unsigned starts[MOST_BATCHES]; /* where each batch's crews are in the timetable's `starts` */
} Line;

struct Timetable {
    const TaskGraph *graph;
    Line *lines; /* by task */
    Pool pools[OPERATOR_KINDS];
    GArray *starts; /* the crews that start each batch; later operations repeat them, a delay apart */
    Counts units;
    uint64_t end;
};

uint64_t timetable_finish(const Timetable *timetable, int task, uint64_t operation)
{
    const Line *line = &timetable->lines[task];
    const Crew *crew = &g_array_index(timetable->starts, Crew, line->starts[operation / line->batch_size]);
    uint64_t place = operation % line->batch_size, round = place / line->pool->size;
    for (uint64_t unit = place % line->pool->size; unit >= crew->units; crew++)
        unit -= crew->units;
    return crew->tick + (round + 1) * line->delay;
}

/* ---- Units ---- */

static Crew *first_crew(const Pool *pool)
{
    return &g_array_index(pool->crews, Crew, 0);
}

/* Makes one crew of all that are free at `now`. */
static void gather_free(Pool *pool, uint64_t now)
{
    Crew *crews = first_crew(pool);
    unsigned last = 0;
    for (; last + 1 < pool->crews->len && crews[last + 1].tick <= now; last++)
        crews[last + 1].units += crews[last].units;
    crews[last].tick = now;
    g_array_remove_range(pool->crews, 0, last);
}

static void occupy(Pool *pool, uint64_t operations, uint64_t delay)
{
    g_assert(pool->size > 0);
    for (unsigned i = 0; i < pool->crews->len; i++)
        first_crew(pool)[i].tick += operations / pool->size * delay;
    for (uint64_t left = operations % pool->size; left > 0;) {
        Crew *first = first_crew(pool), *last = first + pool->crews->len - 1;
        Crew busy = {first->tick + delay, MIN(left, first->units)};
        left -= busy.units;
        first->units -= busy.units;
        if (last->tick == busy.tick)
            last->units += busy.units;
        else
            g_array_append_val(pool->crews, busy);
        if (first_crew(pool)->units == 0)
            g_array_remove_index(pool->crews, 0);
    }
}

/* ---- Batches ---- */

static uint64_t batch_end(const Timetable *timetable, int task, uint64_t first)
{
    return MIN(first + timetable->lines[task].batch_size, timetable->graph->tasks[task].count);
}

static void find_ready(Timetable *timetable, int id)
{
    const FoldTask *task = &timetable->graph->tasks[id];
    Line *line = &timetable->lines[id];
    line->ready = line->issued < task->count ? 0 : NOT_YET;
    line->awaited = NO_TASK;
    for (int i = 0; i < task->feed_count && line->ready != NOT_YET; i++) {
        const Feed *feed = &task->feeds[i];
        uint64_t needed = feed_last_needed(feed, batch_end(timetable, id, line->issued) - 1);
        bool known = needed < timetable->lines[feed->from].issued;
        uint64_t arrival = known ? timetable_finish(timetable, feed->from, needed) : NOT_YET;
        line->ready = MAX(line->ready, arrival);
        line->awaited = known ? NO_TASK : feed->from;
    }
}

static void issue(Timetable *timetable, int id, uint64_t now)
{
    Line *line = &timetable->lines[id];
    Pool *pool = line->pool;
    uint64_t operations = batch_end(timetable, id, line->issued) - line->issued;
    gather_free(pool, now);
    uint64_t idle = first_crew(pool)->units;
    uint64_t working = pool->size - idle + MIN(idle, operations);
    uint64_t *most = &timetable->units.of[node_operator(timetable->graph->tasks[id].node)];
    *most = MAX(*most, working);

    line->starts[line->issued / line->batch_size] = timetable->starts->len;
    unsigned crews = 0;
    for (uint64_t units = 0; units < MIN(operations, pool->size); crews++)
        units += first_crew(pool)[crews].units;
    g_array_append_vals(timetable->starts, pool->crews->data, crews);
    occupy(pool, operations, line->delay);
    line->issued += operations;
    uint64_t finish = timetable_finish(timetable, id, line->issued - 1);
    timetable->end = MAX(timetable->end, finish);
    find_ready(timetable, id);
}

/* Batches are placed in the order of their starts, so none that is ready is ever passed over. */
static void issue_all(Timetable *timetable)
{
    for (int latest = NO_TASK;;) {
        int chosen = NO_TASK;
        uint64_t soonest = NOT_YET;
        for (int id = 0; id < timetable->graph->count; id++) {
            const Line *line = &timetable->lines[id];
            if (latest == NO_TASK || line->awaited == latest)
                find_ready(timetable, id);
            if (line->ready == NOT_YET)
                continue;
            uint64_t start = MAX(line->ready, first_crew(line->pool)->tick);
            if (chosen == NO_TASK || start < soonest ||
                (start == soonest && line->urgency > timetable->lines[chosen].urgency)) {
                chosen = id;
                soonest = start;
            }
        }
        if (chosen == NO_TASK)
            return;
        issue(timetable, latest = chosen, soonest);
    }
}

static void rank_tasks(Timetable *timetable, Priority priority)
{
    for (int id = timetable->graph->count - 1; id >= 0; id--) {
        const FoldTask *task = &timetable->graph->tasks[id];
        Line *line = &timetable->lines[id];
        int64_t way = line->urgency + (int64_t)line->delay;
        for (int i = 0; i < task->feed_count; i++) {
            Line *earlier = &timetable->lines[task->feeds[i].from];
            earlier->urgency = MAX(earlier->urgency, way);
        }
        line->urgency = priority == PRIORITY_LONGEST_WAY ? way : -way;
    }
}

Timetable *timetable_new(const TaskGraph *graph, const CostLibrary *library, Counts limits, bool serial,
                         Priority priority)
{
    Timetable *timetable = g_new0(Timetable, 1);
    timetable->graph = graph;
    timetable->lines = g_new0(Line, graph->count);
    timetable->starts = g_array_new(FALSE, FALSE, sizeof(Crew));
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
        Crew all = {0, serial ? 1 : limits.of[kind] ?: INT64_MAX};
        timetable->pools[kind] = (Pool){all.units, g_array_new(FALSE, FALSE, sizeof(Crew))};
        g_array_append_val(timetable->pools[kind].crews, all);
    }
    for (int id = 0; id < graph->count; id++) {
        Operator kind = node_operator(graph->tasks[id].node);
        timetable->lines[id].pool = &timetable->pools[serial ? 0 : kind];
        timetable->lines[id].delay = library->operators[kind].delay;
        timetable->lines[id].batch_size = (graph->tasks[id].count - 1) / MOST_BATCHES + 1;
    }
    rank_tasks(timetable, priority);
    issue_all(timetable);
    return timetable;
}

void timetable_free(Timetable *timetable)
{
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        g_array_unref(timetable->pools[kind].crews);
    g_array_unref(timetable->starts);
    g_free(timetable->lines);
    g_free(timetable);
}

uint64_t timetable_end(const Timetable *timetable)
{
    return timetable->end;
}

Counts timetable_units(const Timetable *timetable)
{
    return timetable->units;
}

/* ---- Storage ---- */

typedef struct {
    uint64_t tick;
    int64_t results; /* that arrive, or if negative leave */
} Change;

/* At one tick, results leave before others take their place. */
static int compare_changes(const void *first, const void *second)
{
    const Change *a = first, *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->results > 0) - (b->results > 0);
}

/* `last_use` is by batch of the task that the feed comes from. */
static void note_uses(const Timetable *timetable, int reader, const Feed *feed, uint64_t *last_use)
{
    uint64_t count = timetable->graph->tasks[feed->from].count;
    for (uint64_t end = 0; end < count; last_use++) {
        end = batch_end(timetable, feed->from, end);
        uint64_t use = timetable_finish(timetable, reader, feed_last_reader(feed, end - 1));
        *last_use = MAX(*last_use, use);
    }
}

uint64_t timetable_waiting_results(const Timetable *timetable)
{
    const TaskGraph *graph = timetable->graph;
    g_autofree uint64_t *last_uses = g_new0(uint64_t, (size_t)graph->count * MOST_BATCHES);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (int id = graph->count - 1; id >= 0; id--) {
        const FoldTask *task = &graph->tasks[id];
        for (const Feed *feed = task->feeds; feed < task->feeds + task->feed_count; feed++)
            note_uses(timetable, id, feed, last_uses + (size_t)feed->from * MOST_BATCHES);
        const uint64_t *last_use = last_uses + (size_t)id * MOST_BATCHES;
        for (uint64_t first = 0; first < task->count; first = batch_end(timetable, id, first), last_use++) {
            int64_t results = (int64_t)(batch_end(timetable, id, first) - first);
            Change stay[] = {{timetable_finish(timetable, id, first), results}, {*last_use, -results}};
            g_array_append_vals(changes, stay, task->kept ? 1 : 2);
        }
    }
    g_array_sort(changes, compare_changes);
    int64_t waiting = 0, most = 0;
    for (unsigned i = 0; i < changes->len; i++) {
        waiting += g_array_index(changes, Change, i).results;
        most = MAX(most, waiting);
    }
    return (uint64_t)most;
}
