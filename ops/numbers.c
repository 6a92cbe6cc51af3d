#include "ops/numbers.h"

#include <math.h>

/* Finer than any point in use, so that a zero never makes another signal coarser. */
enum { POINT_OF_ZERO = 1000 };

int32_t word_from_real(double real, int point)
{
    return (int32_t)fmin(fmax(rint(ldexp(real, point)), INT32_MIN), INT32_MAX);
}

bool word_holds(double real, int point)
{
    double word = rint(ldexp(real, point));
    return word >= INT32_MIN && word <= INT32_MAX;
}

int integer_bits_for(double magnitude)
{
    int exponent;
    frexp(magnitude, &exponent);
    return exponent;
}

int finest_point_for(double real)
{
    if (real == 0)
        return POINT_OF_ZERO;
    int point = WORD_BITS - 1 - integer_bits_for(real);
    return word_holds(real, point) ? point : point - 1;
}

int ceiling_log2(uint64_t count)
{
    return count <= 1 ? 0 : 64 - __builtin_clzll(count - 1);
}
