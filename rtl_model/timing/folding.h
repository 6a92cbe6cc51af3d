/* A phase's active operations, scheduled onto limited hardware. Each waits for its operands, for the index
 * that chooses it, and for a unit; the flow chart's steps play no part. The work follows the
 * nodes, however many operators they stand for. */
#pragma once

#include "rtl_model/timing/schedule.h"
#include "rtl_model/timing/timetable.h"

struct Folding {
    TaskGraph *graph;
    Timetable *timetable;
    Counts units;             /* the most that work at once */
    uint64_t waiting_results; /* the most that must be stored at once, beside the registers */
    uint64_t ample_time;      /* what the cycle would take with units to spare: the length of the path */
};

/* Arguments are as timetable_new's. schedule_free releases the schedule with its folding. */
Schedule *schedule_folded(const Net *net, Phase phase, const CostLibrary *library, Counts limits,
                          bool serial);
void folding_free(Folding *folding);
