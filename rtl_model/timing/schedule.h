/* When each operator of a phase works, in ticks of 1 atu from the start of the cycle. Inputs and registers
 * are ready at tick 0, and the registers are written at tick `time`. A schedule does not depend on the data.
 *
 * Under `dataflow` an operator starts when its operands are ready. Under `thesis` it also waits until the
 * steps before its own have ended. Wiring never waits, and a cycle takes at least one tick. */
#pragma once

#include "ops/cost_library.h"
#include "rtl_model/netlist/net.h"

typedef enum { SCHEDULE_THESIS, SCHEDULE_DATAFLOW } ScheduleKind;

/* Level l of a node, counted from 1 to node_levels, finishes at start + l * delay. */
typedef struct {
    uint64_t start, end;
    uint32_t delay;
    uint64_t slack; /* ticks by which it could be late without lengthening the cycle */
} NodeTime;

typedef struct {
    bool present;        /* it has an operator in this phase */
    uint64_t start, end; /* of its operators */
    uint64_t slack;      /* the least of theirs */
} StepTime;

typedef struct {
    const Net *net;
    Phase phase;
    uint64_t time;
    NodeTime *nodes; /* by id, for the nodes present in the phase */
    StepTime *steps; /* by id */

    /* The critical path's operator nodes, first to last. Of equally long paths it is the one with more
     * comparisons, then more additions. */
    int path_length;
    Signal *path;
    Counts path_operators;
} Schedule;

Schedule *schedule_new(const Net *net, Phase phase, const CostLibrary *library, ScheduleKind kind);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* Ticks that each level of the node takes. */
uint32_t node_delay(Signal node, const CostLibrary *library);
