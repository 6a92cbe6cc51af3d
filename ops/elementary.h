/* The logarithm and exponentials of `ideal`, to within a few units in the last place. They use only the four
 * basic operations, so they run in vector lanes and give the same bits with every C library. */
#pragma once

#include "ops/lanes.h"

/* ln 2 in two parts, of which the first multiplies any exponent exactly. */
#define LN2_HIGH 0x1.62e42fefp-1
#define LN2_LOW 0x1.473de6af278edp-34
#define LOG2_E 0x1.71547652b82fep+0

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

INLINE Reals cubic(Reals x, double c0, double c1, double c2, double c3)
{
    return (c0 + c1 * x) + (c2 + c3 * x) * (x * x);
}

/* e^t - 1 for |t| up to ln(2) / 2, by Taylor's series. */
INLINE Reals small_growth(Reals t)
{
    Reals t2 = t * t, t4 = t2 * t2;
    Reals low = cubic(t, 1. / 2, 1. / 6, 1. / 24, 1. / 120);
    Reals middle = cubic(t, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880);
    Reals high = cubic(t, 1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800);
    return t + t2 * ((low + middle * t4) + high * (t4 * t4));
}

/* The whole number nearest to `a`, from -1023 to 1023, and two to its power, which is 0 for the least. */
INLINE Reals nearest_octave(Reals a, Reals *power)
{
    const double pivot = 0x1.8p52 + EXPONENT_BIAS;
    Reals raised = a + pivot;
    *power = (Reals)((UnsignedWideWords)raised << MANTISSA_BITS);
    return raised - pivot;
}

/* 2^a for an `a` that is not positive. It is 0 where a double would lose digits. */
INLINE Reals reals_exp2(Reals a)
{
    Reals power, held = reals_max(a, reals_of(-EXPONENT_BIAS));
    Reals fraction = held - nearest_octave(held, &power);
    return power * (1 + small_growth(fraction * (LN2_HIGH + LN2_LOW)));
}

/* e^a + offset for an `a` that is not positive. An offset of -1 cancels no digits. */
INLINE Reals reals_exp_plus(Reals a, double offset)
{
    Reals power, held = reals_max(a, reals_of(-EXPONENT_BIAS / LOG2_E));
    Reals octaves = nearest_octave(held * LOG2_E, &power);
    return (power + offset) + power * small_growth((held - octaves * LN2_HIGH) - octaves * LN2_LOW);
}

/* ln(a) for a positive, normal `a`. With its mantissa m near 1, ln(m) is 2 atanh((m - 1) / (m + 1)). */
INLINE Reals reals_log(Reals a)
{
    const UnsignedWideWords one = (UnsignedWideWords)reals_of(1);
    const UnsignedWideWords root_half = (UnsignedWideWords)reals_of(0x1.6a09e667f3bcdp-1);
    UnsignedWideWords exponent = ((UnsignedWideWords)a + (one - root_half)) >> MANTISSA_BITS;
    Reals mantissa = (Reals)((UnsignedWideWords)a - (exponent << MANTISSA_BITS) + one);
    Reals octaves = (Reals)(exponent | (UnsignedWideWords)reals_of(0x1p52)) - (0x1p52 + EXPONENT_BIAS);

    Reals s = (mantissa - 1) / (mantissa + 1), z = s * s, z4 = (z * z) * (z * z);
    Reals low = cubic(z, 2. / 3, 2. / 5, 2. / 7, 2. / 9), high = cubic(z, 2. / 11, 2. / 13, 2. / 15, 2. / 17);
    Reals series = (low + high * z4) + 2. / 19 * (z4 * z4);
    return (octaves * LN2_HIGH + 2 * s) + (octaves * LN2_LOW + (s * z) * series);
}
