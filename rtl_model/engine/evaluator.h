/* Evaluates every operator of a phase, active or not, one at a time, and keeps each value for inspection.
 * It takes 9 bytes for each element of each node of the phases that it has run. */
#pragma once

#include "rtl_model/engine/demand.h"
#include "rtl_model/engine/scalar.h"
#include "rtl_model/patterns.h"

typedef struct Evaluator Evaluator;

Evaluator *evaluator_new(const Circuit *circuit, GError **error);
void evaluator_free(Evaluator *evaluator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evaluator, evaluator_free)

/* The registers' net->state_size values, to read or set. */
Value *evaluator_state(const Evaluator *evaluator);

/* A cycle is these two in turn: the operators settle on one row, and then the enabled registers are written.
 * `tally` may be NULL. */
bool evaluator_settle(Evaluator *evaluator, Phase phase, const Patterns *patterns, uint32_t row,
                      GError **error);
void evaluator_commit(Evaluator *evaluator, Phase phase, Tally *tally);

/* Settles only the elements of a complete demand, and takes room only for their nodes. No commit may follow.
 */
bool evaluator_settle_part(Evaluator *evaluator, const Box *demand, const Patterns *patterns, uint32_t row,
                           GError **error);

/* The elements of a register bank, or of a node of the phase that settled last. */
const Value *evaluator_values(const Evaluator *evaluator, Signal node);

/* Whether the guards hold at an element of `shape`. */
bool evaluator_guards_hold(const Evaluator *evaluator, const Guards *guards, const Shape *shape, Place place);

/* Returns the root of the tree at `place`, and lists the outputs of its tree_leaves - 1 operators, level by
 * level, in `operators` unless that is NULL. */
Branch evaluator_tree(Evaluator *evaluator, Signal tree, Place place, Branch *operators);
