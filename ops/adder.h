/* The adder: 32 bits, for subtraction too. Both operands are aligned to the result's binary point first. */
#pragma once

#include "ops/lanes.h"

INLINE Words fixed_add(Words a, Words b, Words *saturated)
{
    Words sum = words_add(a, b);
    return words_saturate(sum, (a ^ sum) & (b ^ sum), words_limit(a), saturated);
}

INLINE Words fixed_subtract(Words a, Words b, Words *saturated)
{
    Words difference = words_subtract(a, b);
    return words_saturate(difference, (a ^ b) & (a ^ difference), words_limit(a), saturated);
}

/* An adder in a tree. Its leaves were scaled so that it cannot overflow, so their order does not matter. */
INLINE Words fixed_tree_add(Words a, Words b)
{
    return words_add(a, b);
}

INLINE Reals ideal_add(Reals a, Reals b)
{
    return a + b;
}

INLINE Reals ideal_subtract(Reals a, Reals b)
{
    return a - b;
}
