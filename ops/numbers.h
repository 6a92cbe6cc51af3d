/* The two number systems, and conversion between real numbers and fixed-point words.
 * A word is 32-bit two's complement; with binary point p, the word w stands for w / 2^p. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { NUMBERS_FIXED, NUMBERS_IDEAL } Numbers;

enum {
    WORD_BITS = 32,
    FEWEST_MULT_BITS = 4,
    MOST_MULT_BITS = 16,
    FEWEST_LUT_ENTRIES = 4,
    MOST_LUT_ENTRIES = 65536
};

typedef struct {
    Numbers numbers;
    int mult_bits;   /* of each operand of a multiplier */
    int lut_entries; /* a power of two */
} Arithmetic;

#define THESIS_ARITHMETIC ((Arithmetic){NUMBERS_FIXED, 16, 256})

/* What a wire carries, outside the engines: a word as a whole number in `fixed`, the real number in `ideal`,
 * 0 or 1 for a flag, and a position from 0 for an index. A double holds each of them exactly. */
typedef double Value;

/* The nearest word, saturated. */
int32_t word_from_real(double real, int point);
bool word_holds(double real, int point);

/* The fewest integer bits, the sign aside, that hold `magnitude`. It is negative below 1/2. */
int integer_bits_for(double magnitude);

/* The finest binary point at which a word holds `real`. */
int finest_point_for(double real);

/* The base-2 logarithm, rounded up. */
int ceiling_log2(uint64_t count);
