#include "rtl_model/engine/native/bounds.h"

#include <math.h>

#include "ops/multiplier.h"

static Bounds bounds_of_bits(int bits)
{
    return (Bounds){-ldexp(1, bits - 1), ldexp(1, bits - 1) - 1};
}

static bool is_within(Bounds inner, Bounds outer)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

static Bounds aligned(const Term *term, int slot)
{
    Bounds bounds = term->operands[slot]->bounds;
    int shift = CLAMP(term->settings.shifts[slot], -2 * WORD_BITS, 2 * WORD_BITS);
    double half = term->kernel == KERNEL_OPERAND ? 0.5 : 0;
    return (Bounds){floor(ldexp(bounds.low, -shift)), floor(ldexp(bounds.high, -shift) + half)};
}

static Bounds product(const Term *term)
{
    Bounds a = aligned(term, 0), b = aligned(term, 1);
    double scale = ldexp(1, product_shift(term->settings.bits));
    double low = fmin(fmin(a.low * b.low, a.low * b.high), fmin(a.high * b.low, a.high * b.high));
    double high = fmax(fmax(a.low * b.low, a.low * b.high), fmax(a.high * b.low, a.high * b.high));
    return (Bounds){term->operands[0] == term->operands[1] ? 0 : low * scale, high * scale};
}

static Bounds table(const Term *term)
{
    TableFunction function = term->settings.table.function;
    double one = ldexp(1, UNIT_POINT);
    return function == TABLE_LOG ? bounds_of_bits(WORD_BITS)
                                 : (Bounds){function == TABLE_TANH ? -one : 0, one};
}

static Bounds tree(const Term *term)
{
    Bounds leaf = aligned(term, 0);
    double leaves = term->settings.tree == TREE_SUM ? term->settings.size : 1;
    return (Bounds){leaf.low * leaves, leaf.high * leaves};
}

/* Of the result, if nothing saturated. */
static Bounds unlimited(const Term *term)
{
    switch (term->kernel) {
    case KERNEL_FETCH:
        return term->bounds;
    case KERNEL_CONSTANT:
        return (Bounds){term->settings.value, term->settings.value};
    case KERNEL_ADD:
        return (Bounds){aligned(term, 0).low + aligned(term, 1).low,
                        aligned(term, 0).high + aligned(term, 1).high};
    case KERNEL_SUBTRACT:
        return (Bounds){aligned(term, 0).low - aligned(term, 1).high,
                        aligned(term, 0).high - aligned(term, 1).low};
    case KERNEL_ALIGN:
    case KERNEL_OPERAND:
    case KERNEL_FOLD:
        return term->settings.tree == TREE_FIRST ? bounds_of_bits(WORD_BITS) : aligned(term, 0);
    case KERNEL_MULTIPLY:
        return product(term);
    case KERNEL_DIVIDE:
        return (Bounds){-ldexp(1, WORD_BITS - 2), ldexp(1, WORD_BITS - 2)};
    case KERNEL_TABLE:
        return table(term);
    case KERNEL_CLAMP:
        return (Bounds){term->settings.value, term->settings.high};
    case KERNEL_CHOOSE:
        return (Bounds){fmin(aligned(term, 1).low, aligned(term, 2).low),
                        fmax(aligned(term, 1).high, aligned(term, 2).high)};
    case KERNEL_TREE:
        return tree(term);
    default:
        return bounds_of_bits(WORD_BITS);
    }
}

static Bounds room_of(const Term *term)
{
    return bounds_of_bits(term->kernel == KERNEL_OPERAND ? term->settings.bits : WORD_BITS);
}

bool aligns_safely(const Term *term, int slot)
{
    return !term->operands[slot] || is_within(aligned(term, slot), bounds_of_bits(WORD_BITS));
}

static bool operands_align_safely(const Term *term)
{
    return aligns_safely(term, 0) && aligns_safely(term, 1);
}

Bounds bounds_of(const Term *term)
{
    Bounds room = room_of(term), exact = operands_align_safely(term) ? unlimited(term) : room;
    return (Bounds){CLAMP(exact.low, room.low, room.high), CLAMP(exact.high, room.low, room.high)};
}

bool may_saturate(const Term *term)
{
    return term->kernel == KERNEL_ROUND || !operands_align_safely(term) ||
           !is_within(unlimited(term), room_of(term));
}

/* A sum wraps around by less than its smaller operand, and so lands near the other end of the words. */
bool alarm_covers(const Term *operand, const Term *sum)
{
    if (operand->kernel != KERNEL_OPERAND || !operand->watched || !sum->watched ||
        operand->active != sum->active || operand->conditions.count != sum->conditions.count ||
        (sum->kernel != KERNEL_ADD && sum->kernel != KERNEL_SUBTRACT) || !operands_align_safely(sum))
        return false;
    Bounds a = aligned(sum, 0), b = aligned(sum, 1);
    double smaller = fmin(fmax(-a.low, a.high), fmax(-b.low, b.high));
    double accepted = ldexp(ldexp(1, operand->settings.bits - 1) + 0.5, operand->settings.shifts[0]);
    return smaller + accepted < ldexp(1, WORD_BITS - 1);
}
