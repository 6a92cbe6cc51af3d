/* Following a kmeans design's first run: its error and learning rate at any cycles, also on a distribution
 * that moves, where the test rows must move too. */
#pragma once

#include "study/job.h"

typedef struct {
    uint64_t cycle;
    double ntsv; /* of the test rows as they lie then */
    double rate; /* at which the centres then learn */
} CodebookSample;

/* Trains an opened job, and fills in the samples, whose cycles rise from 1 to at most the run's length. */
bool codebook_follow(Job *job, CodebookSample *samples, size_t count, GError **error);

/* The first run's K x M centres at its end. Release them with g_free. */
double *codebook_centres(const Job *job);

/* The position of the centre nearest to `x`. */
size_t codebook_nearest(const Design *design, const double *centres, const double *x);
