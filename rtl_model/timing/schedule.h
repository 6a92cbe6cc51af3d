/* When each operator of a phase works, in ticks of 1 atu from the start of the cycle. Inputs and registers
 * are ready at tick 0, and the registers are written at tick `time`. A schedule does not depend on the data.
 *
 * Under `dataflow` an operator starts when its operands are ready. Under `thesis` it also waits until the
 * steps before its own have ended. Wiring never waits, and a cycle takes at least one tick.
 * folding.h makes the schedules of limited hardware. */
#pragma once

#include "ops/cost_library.h"
#include "rtl_model/netlist/net.h"

typedef enum { SCHEDULE_THESIS, SCHEDULE_DATAFLOW } ScheduleKind;

typedef struct Folding Folding;

/* Level l of a node, counted from 1 to node_levels, finishes at start + l * delay, and its operands are whole
 * at `start`. When folded, those are only the ticks by which this is sure: see schedule_finish. */
typedef struct {
    uint64_t first; /* when its first operation starts; `start` unless folded */
    uint64_t start, end;
    uint32_t delay;
    uint64_t slack; /* ticks by which it could be late without lengthening the cycle; 0 when folded */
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
    NodeTime *nodes;  /* by id, for the nodes present in the phase */
    StepTime *steps;  /* by id */
    Folding *folding; /* or NULL */

    /* The critical path's operator nodes, first to last. Of equally long paths it is the one with more
     * comparisons, then more additions. When folded, it is the longest chain of dependences. */
    int path_length;
    Signal *path;
    Counts path_operators;
} Schedule;

Schedule *schedule_new(const Net *net, Phase phase, const CostLibrary *library, ScheduleKind kind);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* The tick at which one operation of an operator or tree node finishes. `level` runs from 1 to node_levels.
 *
 * Unfolded, every operator works and `operation` makes no difference. Folded, only the active elements are
 * computed, and the others keep their values. They are numbered from 0 in the order of the elements, counting
 * along each axis only the positions at which the flag of active_positions holds in that cycle. So whichever
 * expert wins, its operations are 0, 1, 2 and so on. In a tree, operator j of a level of active element e is
 * operation e * tree_level_operators + j. The number must be below what active_elements allows for.
 * A guard without axes, such as a mistake, is not waited for: it gates only the write.
 * Each element of wiring, and of a multiplexer, follows the elements that it reads at once. */
uint64_t schedule_finish(const Schedule *schedule, Signal node, int level, uint64_t operation);

/* Ticks that each level of the node takes. */
uint32_t node_delay(Signal node, const CostLibrary *library);
