/* The methods that the thesis compares its circuits with but gives no hardware: the lookup table `tbl`, the
 * local models `loc` and the batch k-means `lbg`. They run in double precision, and report error and storage.
 */
#pragma once

#include "workloads/score.h"

/* Zero means not given, except in the seed. */
typedef struct {
    uint32_t levels;    /* tbl: steps along each input */
    double kappa;       /* loc: how narrow each sample's influence is */
    uint32_t codewords; /* lbg: K */
    uint64_t cycles;    /* tbl and lbg: patterns presented */
    uint64_t seed;      /* of the first run, where there is chance; the others count up from it */
    uint32_t runs;
    bool curve;
    double *codebook; /* lbg, one run: the K x M codewords to start from, which it moves; or NULL */
} BaselineSettings;

typedef struct {
    uint64_t cycles;
    Score score; /* the mean of the runs */
} BaselinePoint;

typedef struct {
    BaselineSettings settings; /* complete; zero where the method has no such setting */
    char *title;               /* "Tbl, 8 levels, M=4, N=1" */
    Score score;               /* the mean of the runs */
    double *results;           /* the first run's, a row for each test row, as for score_results */
    uint64_t stored_numbers;   /* what the trained method must keep */
    GArray *curve; /* of BaselinePoint: the end, after 1, 2, 5, 10... cycles if a curve was asked for */
} BaselineResult;

typedef struct BaselineMethod BaselineMethod;

typedef struct {
    const char *name, *summary;
    bool unsupervised;
    BaselineSettings usual; /* a setting that is zero here has no effect */
    const BaselineMethod *method;
} Baseline;

/* NULL-terminated. */
extern const Baseline *const baselines[];

/* NULL if there is none of that name, in any letter case. */
const Baseline *baseline_find(const char *name);

/* Refuses at once a size that cannot fit. */
BaselineResult *baseline_run(const Baseline *baseline, const BaselineSettings *settings,
                             const Dataset *dataset, GError **error);
void baseline_result_free(BaselineResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BaselineResult, baseline_result_free)
