/* Part of ops/lanes.h: the x86 instructions that GCC does not find from plain C on vector types. Each macro
 * is defined only where its instruction exists, and stands in for plain C that gives the same bits.
 * They are GCC's built-ins because <immintrin.h> would double the time to compile a specialised circuit. */
#pragma once

#if defined(__x86_64__) && !defined(__clang__)

/* Bitwise, as AVX-512's truth table for a ? b : c. */
#define CHOICE 0xca
#define AS_IT_ROUNDS 4

#if LANES == 16 && defined(__AVX512DQ__)
#define WORDS_CHOOSE(mask, yes, no) __builtin_ia32_pternlogd512_mask(mask, yes, no, CHOICE, -1)
#define WORDS_EXTREME(which, a, b) __builtin_ia32_p##which##sd512_mask(a, b, a, -1)
#define WORDS_SIGNS(a) __builtin_ia32_cvtd2mask512(a)
#elif LANES == 8 && defined(__AVX2__)
#define WORDS_EXTREME(which, a, b) __builtin_ia32_p##which##sd256(a, b)
#define WORDS_SIGNS(a) __builtin_ia32_movmskps256((Floats)(a))
#elif LANES == 4
#define WORDS_SIGNS(a) __builtin_ia32_movmskps((Floats)(a))
#endif

#if LANES == 8 && defined(__AVX512VL__)
typedef long long LongLongs __attribute__((vector_size(8 * LANES)));
#define WORDS_CHOOSE(mask, yes, no) __builtin_ia32_pternlogd256_mask(mask, yes, no, CHOICE, -1)
#define REALS_CHOOSE(mask, yes, no) \
    (Reals) __builtin_ia32_pternlogq512_mask((LongLongs)(mask), (LongLongs)(yes), (LongLongs)(no), CHOICE, -1)
#define REALS_EXTREME(which, a, b) __builtin_ia32_##which##pd512_mask(a, b, a, -1, AS_IT_ROUNDS)
#elif LANES == 4 && defined(__AVX2__)
#define REALS_EXTREME(which, a, b) __builtin_ia32_##which##pd256(a, b)
#elif LANES == 2
#define REALS_EXTREME(which, a, b) __builtin_ia32_##which##pd(a, b)
#endif

#endif
