/* The files that drive the bench and say what it must see, in the formats of bench/bench.v.
 * The caller runs the simulator and reports each cycle here. */
#pragma once

#include "rtl_model/patterns.h"
#include "rtl_model/verilog/verilog.h"

typedef struct Stimulus Stimulus;

/* Adds the files to the set, and fills them as cycles are reported. `state` is where the bench starts. */
Stimulus *stimulus_new(const Circuit *circuit, const Value *state, FileSet *files, GError **error);
void stimulus_free(Stimulus *stimulus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stimulus, stimulus_free)

/* Adds a row, and returns its number for BenchCycle.pattern. */
uint32_t stimulus_add_pattern(Stimulus *stimulus, const Patterns *patterns, uint32_t row);

typedef struct {
    Phase phase;
    uint32_t pattern;
    bool learn;
    const double *answer; /* the real numbers that the circuit must answer, or NULL not to look */
    const Value *state;   /* what the cycle must leave, or NULL likewise */
} BenchCycle;

void stimulus_add_cycle(Stimulus *stimulus, const BenchCycle *cycle);

/* Adds the file that gives the others' lengths. The last cycle must have had a state. */
void stimulus_finish(const Stimulus *stimulus, FileSet *files);

/* Words of the state that the expected results list so far. */
uint64_t stimulus_changes(const Stimulus *stimulus);

/* A state as $readmemh reads it, a word to a line. */
void append_state(GString *text, const Net *net, const Value *state);
