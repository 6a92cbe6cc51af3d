/* Error measures on a dataset's test rows, in the user's units. */
#pragma once

#include "workloads/dataset.h"

typedef enum {
    TASK_APPROXIMATE,
    TASK_CLASSIFY,
    TASK_QUANTISE, /* no goal: the result is the centre that stands for the input */
} Task;

/* A measure that the task lacks, or that the rows leave undefined, is NAN and is not shown. */
typedef struct {
    double nmse;          /* mean squared error over the target's mean square, as in the thesis; when
                             quantising, its normalised total spatial variation */
    double r2;            /* 1 - mean squared error over the target's variance */
    double error_percent; /* share of wrong classes */
} Score;

Task dataset_task(const Dataset *dataset);

/* Numbers in each row of a design's results: N outputs, one class number, or M coordinates. */
uint32_t dataset_result_width(const Dataset *dataset);

/* `results` has a row for each test row, in the circuit's units. */
Score score_results(const Dataset *dataset, const double *results);

/* The score of always answering the training rows' mean, or their commonest class. */
Score score_trivial(const Dataset *dataset);
