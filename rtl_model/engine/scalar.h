/* What one operator of a node computes, in either number system: the bridge from the netlist to ops/ for
 * every model that works one operator at a time. *saturated is set on a saturation and never cleared. */
#pragma once

#include "rtl_model/numbers/circuit.h"

/* One element of a constant, or of an operator or wiring node, from its operands' elements. A selection is
 * given the selected element, and `position` is a one-hot mask's place on its axis. */
Value scalar_apply(const Circuit *circuit, Signal node, const Value operands[MAX_OPERANDS], uint32_t position,
                   bool *saturated);

/* Elements at even spaces in an array. */
typedef struct {
    const Value *first;
    uint64_t stride;
} Row;

/* Where `count` results go, at even spaces, each with a flag that says whether it saturated. */
typedef struct {
    Value *values;
    bool *saturated;
    uint64_t stride, count;
} Results;

/* scalar_apply for a row of elements, of which the first is at `position`. An operand that the node lacks
 * must point at something too. */
void scalar_apply_row(const Circuit *circuit, Signal node, const Row operands[MAX_OPERANDS],
                      uint32_t position, const Results *results);

/* What passes up a tree: a sum, or the best value so far and its leaf. */
typedef struct {
    Value value;
    uint32_t leaf;
} Branch;

/* Leaf number `leaf`, scaled for the tree. A sum's bias is the leaf after those of its axis. */
Branch scalar_leaf(const Circuit *circuit, Signal tree, uint32_t leaf, Value value);
Branch scalar_pair(const Circuit *circuit, Signal tree, Branch left, Branch right);

/* A whole tree, in `room` for its leaves. `bias` is NULL if it has none. Returns the root, and lists the
 * outputs of the operators, level by level, in `operators` unless that is NULL. */
Branch scalar_tree(const Circuit *circuit, Signal tree, Row leaves, const Value *bias, Branch *room,
                   Branch *operators);

/* What a branch shows as the tree's result: its leaf for an index, else its value. */
static inline Value scalar_root(Signal tree, Branch root)
{
    return tree->type == TYPE_INDEX ? root.leaf : root.value;
}

/* A written value in its register's format. */
Value scalar_written(const Circuit *circuit, const Write *write, Value value, bool *saturated);
