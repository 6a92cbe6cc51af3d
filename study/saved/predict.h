/* A saved model's answers to new rows. */
#pragma once

#include "study/saved/saved.h"

typedef struct {
    Dataset *rows;
    double *results; /* in the circuit's units, dataset_result_width for each row */
    Tally *saturations;
} Prediction;

Prediction *predict(const Saved *saved, const char *rows_path, GError **error);
void prediction_free(Prediction *prediction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prediction, prediction_free)
