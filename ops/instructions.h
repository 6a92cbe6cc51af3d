/* The x86 instructions that GCC does not find from plain C on vector types. Each macro is defined only where
 * its instructions exist, and stands in for plain C that gives the same bits. They are GCC's built-ins
 * because <immintrin.h> would multiply the time to compile a specialised circuit. */
#pragma once

#include "ops/vectors.h"

#if defined(__x86_64__) && !defined(__clang__)

#define AS_IT_ROUNDS 4
#define LARGER_MAGNITUDE 0xb
typedef long long LongLongs __attribute__((vector_size(8 * LANES)));

#if LANES == 16 && defined(__AVX512DQ__)
#define WORDS_EXTREME(which, a, b) __builtin_ia32_p##which##sd512_mask(a, b, a, -1)
#define WORDS_SIGNS(a) __builtin_ia32_cvtd2mask512(a)
#define WORDS_CHOOSE(mask, yes, no) __builtin_ia32_blendmd_512_mask(no, yes, WORDS_SIGNS(mask))
#define WORDS_GATHER(table, at) __builtin_ia32_gathersiv16si((Words){0}, table, at, -1, 4)
#define EVEN_PRODUCTS(a, b) __builtin_ia32_pmuldq512_mask(a, b, (WordPairs){0}, -1)
#elif LANES == 8 && defined(__AVX2__)
#define WORDS_EXTREME(which, a, b) __builtin_ia32_p##which##sd256(a, b)
#define WORDS_SIGNS(a) __builtin_ia32_movmskps256((Floats)(a))
#define WORDS_GATHER(table, at) __builtin_ia32_gathersiv8si((Words){0}, table, at, ~(Words){0}, 4)
#define EVEN_PRODUCTS(a, b) __builtin_ia32_pmuldq256(a, b)
#elif LANES == 4
#define WORDS_SIGNS(a) __builtin_ia32_movmskps((Floats)(a))
#endif

#if LANES == 8 && defined(__AVX512DQ__)
#define WORDS_CHOOSE(mask, yes, no) \
    __builtin_ia32_blendmd_256_mask(no, yes, __builtin_ia32_cvtd2mask256(mask))
#define WORDS_AS_REALS(a) __builtin_ia32_cvtdq2pd512_mask(a, (Reals){0}, -1)
#define REALS_CHOOSE(mask, yes, no) \
    __builtin_ia32_blendmpd_512_mask(no, yes, __builtin_ia32_cvtq2mask512((LongLongs)(mask)))
#define REALS_EXTREME(which, a, b) __builtin_ia32_##which##pd512_mask(a, b, a, -1, AS_IT_ROUNDS)
#define REALS_PEAK(a, b) __builtin_ia32_rangepd512_mask(a, b, LARGER_MAGNITUDE, a, -1, AS_IT_ROUNDS)
#elif LANES == 4 && defined(__AVX2__)
#define REALS_EXTREME(which, a, b) __builtin_ia32_##which##pd256(a, b)
#elif LANES == 2
#define REALS_EXTREME(which, a, b) __builtin_ia32_##which##pd(a, b)
#endif

#ifdef EVEN_PRODUCTS
#define WORDS_SCALE words_scale_in_pairs
typedef long long WordPairs __attribute__((vector_size(4 * LANES)));
typedef uint64_t UnsignedWordPairs __attribute__((vector_size(4 * LANES)));

/* Whole products come from every other lane at a time. */
INLINE Words words_scale_in_pairs(Words a, int32_t factor, int point)
{
    Words factors = (Words){0} + factor, odd_lanes = (Words)((UnsignedWordPairs)a >> 32);
    UnsignedWordPairs even = (UnsignedWordPairs)(EVEN_PRODUCTS(a, factors) + (1 << (point - 1))) >> point;
    UnsignedWordPairs odd = (UnsignedWordPairs)(EVEN_PRODUCTS(odd_lanes, factors) + (1 << (point - 1)))
                            << (32 - point);
    return (Words)((even & UINT32_MAX) | (odd & ~(uint64_t)UINT32_MAX));
}
#endif

#if LANES >= 8 && defined(__AVX512VL__)
#define WORDS_PERMUTE words_permute
typedef int32_t Sixteen __attribute__((vector_size(64), aligned(4)));

/* Entries of a table of 32 to 256. One permutation reads among 32, and each further bit halves the results.
 */
INLINE Words words_permute(const int32_t *table, int address_bits, Words addresses)
{
#if LANES == 8
    Sixteen at = __builtin_ia32_si512_256si(addresses);
#else
    Sixteen at = addresses;
#endif
    Sixteen found[8] = {0};
    const Sixteen *parts = (const Sixteen *)table;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        if (i < 1 << (address_bits - 5))
            found[i] = __builtin_shuffle(parts[2 * i], parts[2 * i + 1], at);
#pragma GCC unroll 3
    for (int bit = 5; bit < 8; bit++) {
        unsigned short set = __builtin_ia32_ptestmd512(at, (Sixteen){0} + (1 << bit), -1);
        int pairs = 128 >> bit;
#pragma GCC unroll 4
        for (int i = 0; i < pairs; i++)
            if (bit < address_bits)
                found[i] = __builtin_ia32_blendmd_512_mask(found[2 * i], found[2 * i + 1], set);
    }
#if LANES == 8
    return __builtin_shufflevector(found[0], found[0], 0, 1, 2, 3, 4, 5, 6, 7);
#else
    return found[0];
#endif
}
#endif

#endif
