/* One pass of a training: every run, on one circuit, shared among threads. */
#pragma once

#include <stdatomic.h>

#include "study/train/training.h"

/* Cycles between looks at the tally, at the progress and for Ctrl-C. */
enum { CHECK_INTERVAL = 4096 };

/* The same for the last two, on an engine that simulates time. */
enum { SLOW_INTERVAL = 16 };

/* An `ideal` value beyond this has diverged. */
#define DIVERGED 1e18

typedef struct {
    /* Set by the caller. */
    const char *label;
    const Circuit *circuit;
    const Hardware *hardware;
    Plan plan;
    TrainOptions options;
    bool halts_on_saturation;
    uint64_t cycle_limit;

    /* Set by pass_run, and released by pass_clear. A pass halts at the first check that finds a fault: a
     * divergence, or a saturation if asked. The tally then covers just the runs that failed at that check,
     * so it does not depend on how runs were shared out. */
    _Atomic uint64_t halted_at; /* the check's cycle, or NEVER */
    Tally *tally;
    PassResult result; /* the runs that were begun, if it did not halt */
    bool interrupted;
    Snapshot last;
    double *results;
    uint64_t measured[MAX_PHASES + 1];
} Pass;

#define NEVER UINT64_MAX

bool pass_run(Pass *pass, GError **error);
void pass_clear(Pass *pass);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pass, pass_clear)

void pass_result_clear(PassResult *result);

/* The first point after `cycles` of 1, 2, 5, 10, 20... */
uint64_t next_curve_point(uint64_t cycles);

/* Whether one run passes through its whole learning curve. If several stages have a chosen length it does
 * not: each point is then a run of its own. */
bool curve_is_on_the_way(const Net *net);
