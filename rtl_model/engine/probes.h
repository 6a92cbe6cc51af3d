/* The least and the greatest value of each element of some nodes, active or not, which an engine widens as
 * it trains. A register shows what it holds during each cycle of every phase, and another node shows only
 * in the phases that have it. */
#pragma once

#include "rtl_model/numbers/circuit.h"

/* An element that has had no value has INFINITY as its least and -INFINITY as its greatest. NaN is none. */
typedef struct {
    Signal node;
    Value *least, *greatest; /* by element */
} ProbedNode;

typedef struct {
    size_t count;
    ProbedNode of[];
} Probes;

/* They start cleared. */
Probes *probes_new(const Signal *nodes, size_t count, GError **error);
void probes_free(Probes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probes, probes_free)

void probes_clear(Probes *probes);

static inline bool is_probed_in(Phase phase, Signal node)
{
    return phase->roles[node->id].present || node->kind == NODE_REGISTER;
}

static inline void probe_widen(ProbedNode *probed, uint64_t element, Value least, Value greatest)
{
    if (least < probed->least[element])
        probed->least[element] = least;
    if (greatest > probed->greatest[element])
        probed->greatest[element] = greatest;
}
