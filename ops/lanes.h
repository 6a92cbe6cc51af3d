/* Steps on vectors that the operators are made of.
 *
 * A mask has all ones in the lanes where it holds. An operator that can saturate adds those lanes to
 * the mask *saturated. Under WRAP_AROUND it only sets their sign bits there, and its result in those lanes
 * means nothing: that is quicker, for a caller that can do its work again. */
#pragma once

#include "ops/instructions.h"

INLINE Words words_of(int32_t word)
{
    return (Words){0} + word;
}

INLINE Reals reals_of(double real)
{
    return real - (Reals){0};
}

INLINE Words words_choose(Words mask, Words yes, Words no)
{
#ifdef WORDS_CHOOSE
    return WORDS_CHOOSE(mask, yes, no);
#else
    return (mask & yes) | (~mask & no);
#endif
}

INLINE Reals reals_choose(WideWords mask, Reals yes, Reals no)
{
#ifdef REALS_CHOOSE
    return REALS_CHOOSE(mask, yes, no);
#else
    return (Reals)((mask & (WideWords)yes) | (~mask & (WideWords)no));
#endif
}

INLINE Words words_min(Words a, Words b)
{
#ifdef WORDS_EXTREME
    return WORDS_EXTREME(min, a, b);
#else
    return LANES == 1 ? words_of(b[0] < a[0] ? b[0] : a[0]) : words_choose(b < a, b, a);
#endif
}

INLINE Words words_max(Words a, Words b)
{
#ifdef WORDS_EXTREME
    return WORDS_EXTREME(max, a, b);
#else
    return LANES == 1 ? words_of(a[0] < b[0] ? b[0] : a[0]) : words_choose(a < b, b, a);
#endif
}

/* Both give `a` in a tie, and if either is NaN. */
INLINE Reals reals_min(Reals a, Reals b)
{
#ifdef REALS_EXTREME
    return REALS_EXTREME(min, b, a);
#else
    return reals_choose(b < a, b, a);
#endif
}

INLINE Reals reals_max(Reals a, Reals b)
{
#ifdef REALS_EXTREME
    return REALS_EXTREME(max, b, a);
#else
    return reals_choose(a < b, b, a);
#endif
}

INLINE Reals reals_magnitude(Reals a)
{
    return (Reals)((WideWords)a & INT64_MAX);
}

/* The larger magnitude, which is that of `a` if only `b` is NaN. */
INLINE Reals reals_peak(Reals a, Reals b)
{
#ifdef REALS_PEAK
    return REALS_PEAK(a, b);
#else
    return reals_max(reals_magnitude(a), reals_magnitude(b));
#endif
}

INLINE Reals reals_with_sign(Reals magnitude, Reals sign)
{
    return (Reals)((WideWords)magnitude | ((WideWords)sign & INT64_MIN));
}

INLINE Reals words_as_reals(Words a)
{
#ifdef WORDS_AS_REALS
    return WORDS_AS_REALS(a);
#else
    return __builtin_convertvector(a, Reals);
#endif
}

/* a * factor / 2^point from the whole product, with halves rounded up. */
INLINE Words words_scale(Words a, int32_t factor, int point)
{
#ifdef WORDS_SCALE
    return WORDS_SCALE(a, factor, point);
#else
    WideWords product = __builtin_convertvector(a, WideWords) * factor + (1 << (point - 1));
    return __builtin_convertvector(product >> point, Words);
#endif
}

/* A bit for each lane that is negative. */
INLINE unsigned words_signs(Words a)
{
#ifdef WORDS_SIGNS
    return WORDS_SIGNS(a);
#else
    unsigned signs = 0;
    for (int lane = 0; lane < LANES; lane++)
        signs |= (unsigned)(a[lane] < 0) << lane;
    return signs;
#endif
}

/* These two wrap around. */
INLINE Words words_add(Words a, Words b)
{
    return (Words)((UnsignedWords)a + (UnsignedWords)b);
}

INLINE Words words_subtract(Words a, Words b)
{
    return (Words)((UnsignedWords)a - (UnsignedWords)b);
}

INLINE Words words_shift_left(Words a, int places)
{
    return (Words)((UnsignedWords)a << places);
}

/* Rounds down. `places` may pass the word's width. */
INLINE Words words_shift_right(Words a, int places)
{
    return a >> (places < 31 ? places : 31);
}

/* The end of the words' range that has the sign of `a`. */
INLINE Words words_limit(Words a)
{
    return (a >> 31) ^ INT32_MAX;
}

/* Negative where `a` does not fit in `bits` bits: at most 31, and perhaps none, which hold only 0. */
INLINE Words words_beyond(Words a, int bits)
{
    int32_t room = bits > 0 ? 1 << (bits - 1) : 0;
    Words below = words_add(a, words_of(room));
    return bits == 31 ? below : below | words_subtract(words_of(room - (bits > 0)), a);
}

/* `result`, but `limit` in the lanes where `overflow` is negative. */
INLINE Words words_saturate(Words result, Words overflow, Words limit, Words *saturated)
{
#ifdef WRAP_AROUND
    (void)limit;
    *saturated |= overflow;
    return result;
#else
    *saturated |= overflow >> 31;
    return words_choose(overflow >> 31, limit, result);
#endif
}
