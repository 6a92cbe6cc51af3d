/* Counter-based random numbers: each is a function of a key and a position, so that any one of them can be
 * had without those before it, on any thread. The mixer is SplitMix64's (Steele, Lea and Flood, 2014). */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Number `position` of the sequence `key`. It also serves as the key of an independent sequence. */
static inline uint64_t random_at(uint64_t key, uint64_t position)
{
    uint64_t bits = key + (position + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* In [0, 1). */
static inline double random_fraction(uint64_t bits)
{
    return (double)(bits >> 11) * 0x1p-53;
}

/* In [0, limit). */
static inline uint32_t random_below(uint64_t bits, uint32_t limit)
{
    return (uint32_t)(((bits >> 32) * limit) >> 32);
}

/* random_below of `count` numbers of the sequence, from `first` on. */
void random_fill_below(uint64_t key, uint64_t first, uint32_t limit, uint32_t *numbers, size_t count);

/* A sequence read in order: `Random random = {.key = seed};`. */
typedef struct {
    uint64_t key, position;
} Random;

static inline uint64_t random_next(Random *random)
{
    return random_at(random->key, random->position++);
}

static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * random_fraction(random_next(random));
}
