/* A pass's runs taken together. */
#pragma once

#include "study/train/training.h"

typedef struct {
    double cycles[MAX_PHASES]; /* the mean, for cost_run_time */
    double total_cycles;
    Score mean, least, greatest;
} Summary;

Summary summary_at_end(const PassResult *pass);

/* Points of the learning curve. A run that finished early stays at its last one. */
size_t summary_curve_length(const PassResult *pass);
Summary summary_on_curve(const PassResult *pass, size_t point);

double summary_median_rounds(const PassResult *pass);

/* The only run's hash, or a digest of them all. */
uint64_t summary_state_hash(const PassResult *pass);
