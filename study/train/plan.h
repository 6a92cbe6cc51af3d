/* A netlist's program laid out in cycles: how long each stage is, and which row each cycle presents. */
#pragma once

#include "rtl_model/netlist/net.h"
#include "workloads/dataset.h"

#define USUAL_CYCLES 1000000
#define MOST_CYCLES 1000000000000000

/* The user's choice for each phase whose length is theirs to choose, by phase id. */
typedef struct {
    uint64_t of[MAX_PHASES];
} Cycles;

/* Reads "1e6" or "PHASE=1e6,...". A phase that is not named, as when `text` is NULL, has USUAL_CYCLES. */
bool cycles_parse(Cycles *cycles, const Net *net, const char *text, GError **error);

/* The same, but a phase that is not named keeps its number. */
bool cycles_amend(Cycles *cycles, const Net *net, const char *text, GError **error);

/* The same number for every phase. */
Cycles cycles_alike(uint64_t count);

bool phase_length_is_chosen(const Net *net, Phase phase);

/* How far a run has come. */
typedef struct {
    uint32_t round;
    int stage;
    uint64_t stage_cycle; /* done in this stage */
    uint64_t cycle;       /* done in all */
    Cycles phase_cycles;  /* done in each phase */
} Position;

typedef struct {
    const Net *net;
    const Dataset *dataset;
    Cycles cycles;
} Plan;

uint64_t plan_stage_length(const Plan *plan, int stage);

/* Cycles of each phase, and of all, if the program runs its most rounds. */
Cycles plan_phase_lengths(const Plan *plan);
uint64_t plan_length(const Plan *plan);

/* The training rows of `count` cycles from `at`, within its stage. They depend only on the seed, the round,
 * the stage and the cycle. */
void plan_rows(const Plan *plan, uint64_t seed, const Position *at, size_t count, uint32_t *rows);
