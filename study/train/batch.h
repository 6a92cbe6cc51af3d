/* The runs that one engine advances together, taken through the program. Private to pass.c. */
#pragma once

#include "study/train/pass.h"

/* What the threads of a pass share. */
typedef struct {
    Pass *pass;
    int interrupts_before;
    _Atomic uint64_t cycles_done;
} Shared;

typedef struct {
    Shared *shared;
    Engine *engine;
    uint32_t first_run;
    bool reports_progress;
    double *moving_x; /* the engine's test inputs, if the distribution moves */
    Tally *tally;
    uint64_t faulted_at; /* NEVER, or the cycle of the check that found a fault */
} Batch;

/* Fills in the pass's results for engine->copies runs. A fault is not an error here. */
bool batch_run(Batch *batch, GError **error);

bool is_interrupted(const Shared *shared);

/* The first node whose magnitude has diverged, or NULL. */
Signal diverged_node(const Net *net, const Tally *tally);
