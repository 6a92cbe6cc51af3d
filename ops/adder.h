/* The adder: 32 bits, for subtraction too. Both operands are aligned to the result's binary point first. */
#pragma once

#include "ops/lanes.h"

INLINE Words fixed_add(Words a, Words b, Words *saturated)
{
    Words sum = (Words)((UnsignedWords)a + (UnsignedWords)b);
    Words overflow = ((a ^ sum) & (b ^ sum)) >> 31;
    *saturated |= overflow;
    return words_choose(overflow, words_limit(a), sum);
}

INLINE Words fixed_subtract(Words a, Words b, Words *saturated)
{
    Words difference = (Words)((UnsignedWords)a - (UnsignedWords)b);
    Words overflow = ((a ^ b) & (a ^ difference)) >> 31;
    *saturated |= overflow;
    return words_choose(overflow, words_limit(a), difference);
}

/* An adder in a tree. Its leaves were scaled so that it cannot overflow, so their order does not matter. */
INLINE Words fixed_tree_add(Words a, Words b)
{
    return a + b;
}

INLINE Reals ideal_add(Reals a, Reals b)
{
    return a + b;
}

INLINE Reals ideal_subtract(Reals a, Reals b)
{
    return a - b;
}
