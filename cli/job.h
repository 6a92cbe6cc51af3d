/* From `ARCH [design] [data] [run]` to a trained model, for the commands that need one. */
#pragma once

#include "cli/options.h"

typedef struct {
    Dataset *dataset;
    Model *model;
    Qformats *qformats; /* given ones, or NULL */
    TrainOptions run;   /* to adjust before job_train */
    Training *training;
} Job;

void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

/* Loads the usual data if the request names none, and says its hint. */
Dataset *job_load_request(DataRequest request, GError **error);

/* Whether --coded, which may be NULL, can be written for this data. */
bool job_can_code_image(const Dataset *dataset, const char *coded, GError **error);

/* Fills a zeroed job, all but `training`. */
bool job_prepare(Job *job, const Options *options, GError **error);

/* Trains, with a progress bar and Ctrl-C; then says what was widened and does --save-qformats. */
bool job_train(Job *job, const Options *options, GError **error);

/* The data options' dataset, shaped for the settings. It says the dataset's hint. */
Dataset *job_load_data(const Options *options, const Settings *settings, GError **error);
