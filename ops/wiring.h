/* Changes of format that the cost model treats as free: shifts, rounding and clamps. */
#pragma once

#include "ops/lanes.h"

/* Moves the binary point: drops `shift` low bits or, if it is negative, appends as many zeros. */
INLINE Words fixed_align(Words a, int shift, Words *saturated)
{
    if (shift >= 0)
        return words_shift_right(a, shift);
    int places = -shift < 31 ? -shift : 31;
    Words moved = words_shift_left(a, places);
    Words lost = (moved >> places) != a;
    *saturated |= lost;
    return words_choose(lost, words_limit(a), moved);
}

INLINE Words fixed_clamp(Words a, int32_t low, int32_t high)
{
    return words_min(words_max(a, words_of(low)), words_of(high));
}

INLINE Reals ideal_clamp(Reals a, double low, double high)
{
    a = reals_choose(a < low, reals_of(low), a);
    return reals_choose(a > high, reals_of(high), a);
}

/* A multiplier's operand: aligned with halves rounded up, then saturated to `bits`. */
INLINE Words fixed_operand(Words a, int shift, int bits, Words *saturated)
{
    Words rounded = fixed_align(a, shift, saturated);
    if (shift > 0)
        rounded += words_shift_right(a, shift - 1) & 1;
    Words operand = fixed_clamp(rounded, -(1 << (bits - 1)), (1 << (bits - 1)) - 1);
    *saturated |= operand != rounded;
    return operand;
}

/* The nearest whole number, with halves away from zero. `point` is from 1 to 30. */
INLINE Words fixed_round(Words a, int point, Words *saturated)
{
    Words raised = (Words)((UnsignedWords)a + (UnsignedWords)((a >> 31) + (1 << (point - 1))));
    Words overflow = raised < a;
    *saturated |= overflow;
    return words_choose(overflow, a, raised) & -(1 << point);
}

INLINE Reals ideal_round(Reals a)
{
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = __builtin_round(a[lane]);
    return a;
}
