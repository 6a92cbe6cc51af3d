/* What each baseline gives baseline_run, and what they share. */
#pragma once

#include "study/baselines/baseline.h"

/* A trained method may hold this many numbers, which is 1 GB. */
enum { BASELINE_MOST_NUMBERS = 1 << 27 };

struct BaselineMethod {
    /* An untrained learner, or NULL. It keeps the dataset. */
    void *(*create)(const Dataset *dataset, const BaselineSettings *settings, uint64_t seed, GError **error);

    /* Goes on until `cycles` patterns have been presented in all. */
    bool (*train)(void *learner, uint64_t cycles, GError **error);

    /* Writes N outputs, which when classifying are the classes' likelihoods, or M coordinates. */
    void (*recall)(void *learner, const double *x, double *outputs);

    uint64_t (*stored_numbers)(const void *learner);
    char *(*title)(const BaselineSettings *settings);
    void (*destroy)(void *learner);
};

extern const Baseline tbl_baseline, loc_baseline, lbg_baseline;

/* Output `n` of a training row's goal. A class is 1 in its own output and 0 in the others. */
static inline double goal_output(const Dataset *dataset, size_t row, uint32_t n)
{
    const Patterns *train = &dataset->train;
    return dataset->scaling.classify ? train->goal[row] == n : train->goal[row * train->goals + n];
}

static inline double squared_distance(const double *a, const double *b, uint32_t size)
{
    double sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}
