/* List scheduling of a task graph onto limited units. A unit is busy for the whole of an operation's delay,
 * and is never idle while a batch that it could serve is ready.
 *
 * Each task is issued in at most MOST_BATCHES batches, and a batch is placed in one step however many
 * operations it has. So the work follows the tasks, and a small task is scheduled operation by operation. */
#pragma once

#include "ops/cost_library.h"
#include "rtl_model/timing/tasks.h"

enum { MOST_BATCHES = 64 };

/* Which of the ready batches goes first. */
typedef enum {
    PRIORITY_LONGEST_WAY, /* the one with the longest way to the end of the cycle, which tends to save time */
    PRIORITY_DEEPEST,     /* the one with the shortest, which saves storage */
} Priority;

typedef struct Timetable Timetable;

/* A limit of 0 is none. The graph is borrowed. The delays of all its operations must add up within 63 bits.
 */
Timetable *timetable_new(const TaskGraph *graph, const CostLibrary *library, Counts limits, bool serial,
                         Priority priority);
void timetable_free(Timetable *timetable);

uint64_t timetable_finish(const Timetable *timetable, int task, uint64_t operation);
uint64_t timetable_end(const Timetable *timetable);

/* The most units of each kind that work at once. */
Counts timetable_units(const Timetable *timetable);

/* The most results that wait at once. A batch's results count from its first finish to their last use. */
uint64_t timetable_waiting_results(const Timetable *timetable);
