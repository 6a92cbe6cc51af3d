/* What follows from a sweep's points taken together: the Pareto front, the crossovers and the best point. */
#pragma once

#include "study/sweep/bench.h"
#include "study/sweep/store.h"

enum { MOST_CROSSOVERS = 1000 };

/* Along a dimension, this is the first point on the other side of its baseline. A tie is on neither side. */
typedef struct {
    uint32_t point;
    int dimension;
    Quantity quantity;
    bool rises;
} Crossover;

typedef struct {
    uint32_t done, failed, reached;
    uint32_t repeats;           /* which count as none of those */
    GArray *fronts[MOST_TASKS]; /* points that learn different data do not compete */
    GArray *crossovers;         /* the first MOST_CROSSOVERS */

    bool has_chosen;
    bool meets_all; /* or else it is the nearest miss */
    uint32_t chosen;
} Findings;

Findings *findings_new(const Space *space, const Question *question, Store *store);
void findings_free(Findings *findings);

/* Whether no point is as good in area, time and error at the end of its run, and better in one. */
bool is_pareto(const Findings *findings, const Answer *answer);

/* The answer of the baseline's counterpart to a spot. */
Answer baseline_answer(const Space *space, const Question *question, Store *store, const Spot *spot);

/* NAN if either lacks the quantity. */
double answer_ratio(const Answer *answer, const Answer *baseline, Quantity quantity);
