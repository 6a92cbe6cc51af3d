/* From a study's options to all that its training needs. */
#pragma once

#include "study/options.h"

typedef struct {
    Dataset *dataset;
    Model *model;
    Qformats *qformats; /* given ones, or NULL */
    TrainOptions run;   /* to adjust before training */
    Snapshot start;     /* of a resumed run */
    Training *training;
} Job;

void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

/* The model that is to train for as long as `text`, the --cycles or NULL, says. It sets `cycles`. */
Model *job_model(Settings settings, const Dataset *dataset, const char *text, Cycles *cycles, GError **error);

/* Fills a zeroed job, all but `training`. */
bool job_open(Job *job, const Options *options, const Architecture *architecture, GError **error);

/* Trains, and does --save-qformats. */
bool job_run(Job *job, const Options *options, GError **error);
