/* A series becomes patterns: the inputs are its values some steps back, and the target its value ahead. */
#pragma once

#include "workloads/dataset.h"

enum { SERIES_MOST_STEPS = 1000000 };

/* Gives the dataset the shape that the request's lags and horizon ask for, or else the defaults. The series
 * is the column of that name and place. */
bool series_set_shape(Dataset *dataset, const DataRequest *request, const char *name, uint32_t place,
                      const char *default_lags, uint32_t default_horizon, GError **error);

uint32_t series_longest_lag(const Scaling *scaling);

/* Writes `count` patterns, the first at the step of the longest lag. `goal` may be NULL. */
void series_unroll(const Scaling *scaling, const double *values, uint32_t count, double *x, double *goal);

/* "x(t+85) from lags 0,6,12,18". Release it with g_free. */
char *series_describe(const Scaling *scaling);
