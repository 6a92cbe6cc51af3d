/* What a run saw at the nodes that have a binary point of their own. It covers the active elements of
 * needed nodes (rtl_model/netlist/activity.h), and for a register bank the elements written to it.
 * Engines leave inputs, goals and initial values out: their owner knows them. */
#pragma once

#include "rtl_model/netlist/net.h"

typedef struct {
    double magnitude; /* in `ideal`, the largest, NaN aside; an adder's or rounding's covers its operands */
    uint64_t saturations; /* in `fixed`, one for each element in each cycle */
} NodeTally;

typedef struct {
    int node_count;
    NodeTally of[]; /* by node id */
} Tally;

/* Release it with g_free. */
Tally *tally_new(const Net *net);
void tally_clear(Tally *tally);
void tally_merge(Tally *into, const Tally *from);
uint64_t tally_saturations(const Tally *tally);

static inline void tally_see(NodeTally *tally, double value)
{
    if (__builtin_fabs(value) > tally->magnitude)
        tally->magnitude = __builtin_fabs(value);
}
