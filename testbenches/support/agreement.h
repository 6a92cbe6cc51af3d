/* Checks that the native engine and the reference agree, bit for bit, on random patterns. */
#pragma once

#include "rtl_model/engine/engine.h"

typedef struct {
    uint64_t seed;
    size_t copies; /* on offer */
    size_t cycles; /* in each call */
    int lost_bits; /* some nodes get up to this many fewer integer bits than calibration gives */
    int mult_bits, lut_entries;
    bool rereads; /* the inputs grow fourfold, in place, half way through */
    int probes;   /* nodes, drawn at random */
} Match;

/* What the matches so far have covered. */
typedef struct {
    uint64_t saturations;
    int diverged, in_lanes;
} Coverage;

/* Runs each phase twice and then recall, in `ideal` and in `fixed`, and compares states, tallies and answers
 * after each call. A run that diverges in `ideal` is compared only up to there. */
void assert_native_agrees(const Net *net, Match match, Coverage *coverage);

/* Sets TACSIM_SPECIALISE, and TACSIM_VECTORS to one of this processor's instruction sets, chosen by `turn`.
 */
void steer_native_engine(uint64_t turn, const char *specialise);

/* The seed gives the netlist, the instruction set and the match. */
void assert_random_net_agrees(uint64_t seed, const char *specialise, Coverage *coverage);
