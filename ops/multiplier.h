/* The multiplier, which also divides and decays. Operands have `bits` bits (fixed_operand), and no result
 * can overflow. */
#pragma once

#include "ops/lanes.h"

enum { DECAY_POINT = 31 };

/* Fraction bits that a product has beyond those of its operands together: it fills the top of the word. */
INLINE int product_shift(int bits)
{
    return 32 - 2 * bits;
}

/* Fraction bits that a quotient has beyond the dividend's less the divisor's. */
INLINE int quotient_shift(int bits)
{
    return 31 - bits;
}

INLINE Words fixed_multiply(Words a, Words b, int bits)
{
    return words_shift_left((Words)((UnsignedWords)a * (UnsignedWords)b), product_shift(bits));
}

INLINE Reals ideal_multiply(Reals a, Reals b)
{
    return a * b;
}

/* a / 0 is 0. */
INLINE Reals ideal_divide(Reals a, Reals b)
{
    return reals_choose(b == 0, reals_of(0), a / b);
}

/* Rounds toward zero. Vector units have no integer division, and doubles give the same quotient. */
INLINE Words fixed_divide(Words a, Words b, int bits)
{
    Words dividend = words_shift_left(a, quotient_shift(bits));
    if (LANES == 1)
        return words_of(b[0] ? (int32_t)((int64_t)dividend[0] / b[0]) : 0);
    Words by_zero = b == 0;
    return __builtin_convertvector(words_as_reals(dividend & ~by_zero) / words_as_reals(b | by_zero), Words);
}

/* a - round(beta * a), where beta has DECAY_POINT fraction bits. This multiplier is a constant one and
 * takes the whole word: a 16-bit operand would lose a step as small as 1/10,000. */
INLINE Words fixed_decay(Words a, int32_t beta)
{
    return a - words_scale(a, beta, DECAY_POINT);
}

INLINE Reals ideal_decay(Reals a, double beta)
{
    return a - beta * a;
}
