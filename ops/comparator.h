/* The comparator: 32 bits, on words with one binary point. In a tree the left operand has the lower index,
 * and it wins a tie. */
#pragma once

#include "ops/lanes.h"

INLINE Words fixed_less(Words a, Words b)
{
    return a < b;
}

INLINE WideWords ideal_less(Reals a, Reals b)
{
    return a < b;
}
