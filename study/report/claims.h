/* What the thesis concludes about Het, RBF and BP, each judged on a contest's measured figures. */
#pragma once

#include "study/report/contest.h"

/* From the best to the worst. */
typedef enum { CLAIM_NOT_MADE, CLAIM_HOLDS, CLAIM_OPEN, CLAIM_FAILS } Ruling;

typedef enum {
    CLAIM_LOWEST_ERROR, /* these three are about final errors */
    CLAIM_ERROR_MARGIN,
    CLAIM_RBF_AGAINST_BP,
    CLAIM_PRESENTATIONS, /* these four in the order of Effort */
    CLAIM_SERIAL_TIME,
    CLAIM_PARALLEL_TIME,
    CLAIM_TIME_AREA,
    CLAIM_SHORTEST_CYCLE,
    CLAIM_AREA_ORDER,
    CLAIM_COUNT
} Claim;

/* The contest must have its curves. The figures that decide it are added to `evidence`. */
Ruling claim_judge(Claim claim, const Contest *contest, GString *evidence);
