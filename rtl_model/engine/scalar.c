#include "rtl_model/engine/scalar.h"

#include <math.h>

#include "ops/adder.h"
#include "ops/comparator.h"
#include "ops/lut.h"
#include "ops/multiplier.h"

static Words as_word(Value value)
{
    return words_of((int32_t)value);
}

INLINE Words apply_fixed(const Circuit *circuit, Signal node, NodeKind kind, const Value *operands,
                         Words *saturated)
{
    const Format *format = &circuit->formats[node->id];
    int bits = circuit->arithmetic.mult_bits;
    if (kind == NODE_OPERAND)
        return fixed_operand(as_word(operands[0]), format->shifts[0], bits, saturated);
    Words a = fixed_align(as_word(operands[0]), format->shifts[0], saturated);
    Words b = fixed_align(as_word(operands[1]), format->shifts[1], saturated);
    switch (kind) {
    case NODE_CONSTANT:
        return words_of(format->word);
    case NODE_ADD:
        return fixed_add(a, b, saturated);
    case NODE_SUBTRACT:
        return fixed_subtract(a, b, saturated);
    case NODE_MULTIPLY:
        return fixed_multiply(a, b, bits);
    case NODE_DIVIDE:
        return fixed_divide(a, b, bits);
    case NODE_DECAY:
        return fixed_decay(a, format->word);
    case NODE_TABLE:
        return fixed_look_up(&format->lut, a);
    case NODE_LESS:
        return fixed_less(a, b) & 1;
    case NODE_CHOOSE:
        return a[0] ? b : fixed_align(as_word(operands[2]), format->shifts[2], saturated);
    case NODE_ROUND:
        return fixed_round(a, format->point, saturated);
    case NODE_CLAMP:
        return fixed_clamp(a, format->low, format->high);
    default:
        return a;
    }
}

INLINE Reals apply_ideal(Signal node, NodeKind kind, const Value *operands)
{
    Reals a = reals_of(operands[0]), b = reals_of(operands[1]);
    switch (kind) {
    case NODE_CONSTANT:
        return reals_of(node->constant);
    case NODE_ADD:
        return ideal_add(a, b);
    case NODE_SUBTRACT:
        return ideal_subtract(a, b);
    case NODE_MULTIPLY:
        return ideal_multiply(a, b);
    case NODE_DIVIDE:
        return ideal_divide(a, b);
    case NODE_DECAY:
        return ideal_decay(a, node->beta);
    case NODE_TABLE:
        return ideal_look_up(node->table, a);
    case NODE_LESS:
        return reals_of(ideal_less(a, b)[0] != 0);
    case NODE_CHOOSE:
        return reals_of(operands[0] ? operands[1] : operands[2]);
    case NODE_SHIFT:
        return a * ldexp(1, node->places);
    case NODE_ROUND:
        return ideal_round(a);
    case NODE_CLAMP:
        return ideal_clamp(a, node->low, node->high);
    default:
        return a;
    }
}

/* Flags and indices that are made without arithmetic, and so alike in both number systems. */
static Value apply_logic(Signal node, Value a, Value b, uint32_t position)
{
    switch (node->kind) {
    case NODE_ONE_HOT:
        return a == position;
    case NODE_EQUAL:
        return a == b;
    case NODE_NEXT:
        return a + 1 < node->indexed->size ? a + 1 : 0;
    case NODE_AND:
        return a && b;
    case NODE_OR:
        return a || b;
    case NODE_NOT:
        return !a;
    default:
        return node->constant;
    }
}

INLINE Value apply_number(const Circuit *circuit, Signal node, NodeKind kind, const Value *operands,
                          bool *saturated)
{
    if (!circuit_is_fixed(circuit))
        return apply_ideal(node, kind, operands)[0];
    Words overflow = {0};
    Words result = apply_fixed(circuit, node, kind, operands, &overflow);
    *saturated |= overflow[0] != 0;
    return result[0];
}

Value scalar_apply(const Circuit *circuit, Signal node, const Value operands[MAX_OPERANDS], uint32_t position,
                   bool *saturated)
{
    if (node->type != TYPE_NUMBER && node->kind != NODE_LESS)
        return apply_logic(node, operands[0], operands[1], position);
    return apply_number(circuit, node, node->kind, operands, saturated);
}

/* `kind` is a constant, so that the loop holds one operator's arithmetic; NODE_KINDS stands for any. */
INLINE void apply_row(const Circuit *restrict circuit, Signal node, NodeKind kind, const Row *restrict rows,
                      uint32_t position, Results results)
{
    for (size_t i = 0; i < results.count; i++) {
        Value operands[] = {rows[0].first[i * rows[0].stride], rows[1].first[i * rows[1].stride],
                            rows[2].first[i * rows[2].stride]};
        bool overflow = false;
        results.values[i * results.stride] =
            kind == NODE_KINDS ? scalar_apply(circuit, node, operands, position + i, &overflow)
                               : apply_number(circuit, node, kind, operands, &overflow);
        results.saturated[i * results.stride] = overflow;
    }
}

void scalar_apply_row(const Circuit *circuit, Signal node, const Row operands[MAX_OPERANDS],
                      uint32_t position, const Results *results)
{
    if (node->kind == NODE_OPERAND)
        apply_row(circuit, node, NODE_OPERAND, operands, position, *results);
    else if (node->kind == NODE_MULTIPLY)
        apply_row(circuit, node, NODE_MULTIPLY, operands, position, *results);
    else if (node->kind == NODE_ADD)
        apply_row(circuit, node, NODE_ADD, operands, position, *results);
    else if (node->kind == NODE_SUBTRACT)
        apply_row(circuit, node, NODE_SUBTRACT, operands, position, *results);
    else
        apply_row(circuit, node, NODE_KINDS, operands, position, *results);
}

INLINE Branch leaf_of(const Circuit *circuit, Signal tree, uint32_t leaf, Value value)
{
    int shift = circuit->formats[tree->id].shifts[leaf == tree->axis->size];
    return (Branch){circuit_is_fixed(circuit) ? words_shift_right(as_word(value), shift)[0] : value, leaf};
}

static bool less(const Circuit *circuit, Value a, Value b)
{
    if (circuit_is_fixed(circuit))
        return fixed_less(as_word(a), as_word(b))[0];
    return ideal_less(reals_of(a), reals_of(b))[0];
}

INLINE Branch pair_of(const Circuit *circuit, Signal tree, Branch left, Branch right)
{
    if (tree->kind == NODE_ARGMAX)
        return less(circuit, left.value, right.value) ? right : left;
    if (tree->kind != NODE_SUM)
        return less(circuit, right.value, left.value) ? right : left;
    if (circuit_is_fixed(circuit))
        return (Branch){.value = fixed_tree_add(as_word(left.value), as_word(right.value))[0]};
    return (Branch){.value = ideal_add(reals_of(left.value), reals_of(right.value))[0]};
}

Branch scalar_leaf(const Circuit *circuit, Signal tree, uint32_t leaf, Value value)
{
    return leaf_of(circuit, tree, leaf, value);
}

Branch scalar_pair(const Circuit *circuit, Signal tree, Branch left, Branch right)
{
    return pair_of(circuit, tree, left, right);
}

Branch scalar_tree(const Circuit *restrict circuit, Signal restrict tree, Row leaves, const Value *bias,
                   Branch *restrict room, Branch *restrict operators)
{
    uint32_t width = 0;
    for (; width < tree->axis->size; width++)
        room[width] = leaf_of(circuit, tree, width, leaves.first[width * leaves.stride]);
    if (bias)
        room[width] = leaf_of(circuit, tree, width, *bias);
    for (width = tree_leaves(tree); width > 1; width = (width + 1) / 2) {
        for (size_t i = 0; i < width / 2; i++) {
            room[i] = pair_of(circuit, tree, room[2 * i], room[2 * i + 1]);
            if (operators)
                *operators++ = room[i];
        }
        if (width % 2)
            room[width / 2] = room[width - 1];
    }
    return room[0];
}

Value scalar_written(const Circuit *circuit, const Write *write, Value value, bool *saturated)
{
    if (!circuit_is_fixed(circuit))
        return value;
    Words overflow = {0};
    Words word = fixed_align(as_word(value), circuit_write_shift(circuit, write), &overflow);
    *saturated |= overflow[0] != 0;
    return word[0];
}
