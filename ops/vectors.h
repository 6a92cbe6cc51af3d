/* The vector types that every operator's arithmetic is written over. Define LANES before including any
 * operator; without it there is one lane, which is scalar arithmetic. */
#pragma once

#include <stdint.h>

#ifndef LANES
#define LANES 1
#endif

#define INLINE static inline __attribute__((always_inline))

typedef int32_t Words __attribute__((vector_size(4 * LANES)));
typedef uint32_t UnsignedWords __attribute__((vector_size(4 * LANES)));
typedef int64_t WideWords __attribute__((vector_size(8 * LANES)));
typedef uint64_t UnsignedWideWords __attribute__((vector_size(8 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef double Reals __attribute__((vector_size(8 * LANES)));
