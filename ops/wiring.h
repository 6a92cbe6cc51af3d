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
    return words_saturate(moved, words_beyond(a, 32 - places), words_limit(a), saturated);
}

INLINE Words fixed_clamp(Words a, int32_t low, int32_t high)
{
    return words_min(words_max(a, words_of(low)), words_of(high));
}

INLINE Reals ideal_clamp(Reals a, double low, double high)
{
    return reals_min(reals_max(a, reals_of(low)), reals_of(high));
}

/* A multiplier's operand: aligned with halves rounded up, then saturated to `bits`. */
INLINE Words fixed_operand(Words a, int shift, int bits, Words *saturated)
{
    if (shift + bits > 32) /* what is left of the word cannot fill the operand */
        return (words_shift_right(a, shift - 1) + 1) >> 1;
    Words raised = words_add(a, words_of(shift > 0 ? 1 << (shift - 1) : 0));
    Words limit = words_limit(a) >> (32 - bits);
    if (shift + bits == 32)
        return words_saturate(raised >> shift, raised & ~a, limit, saturated);
    Words aligned = shift >= 0 ? raised >> shift : words_shift_left(raised, -shift < 31 ? -shift : 31);
    return words_saturate(aligned, words_beyond(raised, shift + bits), limit, saturated);
}

/* The nearest whole number, with halves away from zero. `point` is from 1 to 30. */
INLINE Words fixed_round(Words a, int point, Words *saturated)
{
    Words raised = words_add(a, (a >> 31) + (1 << (point - 1)));
    return words_saturate(raised, raised & ~a, a, saturated) & -(1 << point);
}

/* Adding 2^52 rounds halves to even, so those that went down are raised again. */
INLINE Reals ideal_round(Reals a)
{
    Reals size = reals_magnitude(a), nearest = (size + 0x1p52) - 0x1p52;
    nearest = reals_choose(size - nearest == 0.5, nearest + 1, nearest);
    return reals_with_sign(reals_choose(size < 0x1p52, nearest, size), a);
}
