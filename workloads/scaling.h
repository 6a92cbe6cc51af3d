/* The rule that brings users' numbers into the circuits' range, and the way back.
 *
 * Each input loses its mean and is divided by its range, and then one gain makes the largest |x|^2 15.
 * Targets get mean 0 and variance 1. Raw or merely standardised tables make the LMS rule diverge. */
#pragma once

#include "workloads/dataset.h"

/* Sets every column's offset and gain from the training rows. */
bool scaling_fit(Scaling *scaling, const Patterns *train, GError **error);

/* Scales `count` rows in place. `goal` may be NULL. */
void scaling_apply(const Scaling *scaling, uint32_t count, double *x, double *goal);

/* Fails if scaled rows lie so far outside the training rows' range that errors on them could overflow. */
bool scaling_check_reach(const Scaling *scaling, const Patterns *rows, GError **error);

/* The difference of two values of a circuit's, in the user's units. */
static inline double column_restore_difference(const Column *column, double difference)
{
    return column->gain ? difference / column->gain : 0;
}

/* A circuit's value in the user's units. */
static inline double column_restore(const Column *column, double value)
{
    return column_restore_difference(column, value) + column->offset;
}

void scaling_copy(Scaling *copy, const Scaling *scaling);

/* Frees what the scaling holds and zeroes it. */
void scaling_clear(Scaling *scaling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scaling, scaling_clear)
