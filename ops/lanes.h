/* The vector types that every operator's arithmetic is written over. Define LANES before including any
 * operator; without it there is one lane, which is scalar arithmetic.
 *
 * A mask has all ones in the lanes where it holds. An operator that can saturate adds those lanes to
 * the mask *saturated. */
#pragma once

#include <stdint.h>

#ifndef LANES
#define LANES 1
#endif

#define INLINE static inline __attribute__((always_inline))

typedef int32_t Words __attribute__((vector_size(4 * LANES)));
typedef uint32_t UnsignedWords __attribute__((vector_size(4 * LANES)));
typedef int64_t WideWords __attribute__((vector_size(8 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef double Reals __attribute__((vector_size(8 * LANES)));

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
    return (mask & yes) | (~mask & no);
}

INLINE Reals reals_choose(WideWords mask, Reals yes, Reals no)
{
    return (Reals)((mask & (WideWords)yes) | (~mask & (WideWords)no));
}

INLINE Words words_min(Words a, Words b)
{
    return words_choose(b < a, b, a);
}

INLINE Words words_max(Words a, Words b)
{
    return words_choose(a < b, b, a);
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
