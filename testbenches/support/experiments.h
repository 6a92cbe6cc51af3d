/* Trainings written as the arguments of `tacsim train`, and what tests ask of them. */
#pragma once

#include "study/experiment.h"
#include "study/train/summary.h"
#include "testbenches/support/testing.h"

/* From words such as "het -K 3 --cycles 10": opened only, or trained too. Release it with job_clear. */
Job job_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
Job trained(const char *format, ...) G_GNUC_PRINTF(1, 2);

void assert_experiment_refused(const char *arguments, const char *text);

/* A register's element after the first run, as a real number. */
double final_value(const Job *job, const char *path, size_t element);

/* The row of one cycle of the first run. */
uint32_t row_at(const Job *job, Position at);

double mean_nmse(const PassResult *pass);

/* Asserts that the mean NMSE is below `limit` in both `fixed` and `ideal`. */
void assert_nmse_below(const Job *job, double limit);
