/* A job at the terminal: study/job.h with hints, a progress bar and Ctrl-C. */
#pragma once

#include "cli/options.h"
#include "study/job.h"

/* job_resume from `saved` or, if that is NULL, job_open for the architecture that the operand names. */
bool job_prepare_or_resume(Job *job, Options *options, const char *saved, GError **error);

/* job_run. It says which signals were widened. */
bool job_train(Job *job, const Options *options, GError **error);

/* options_dataset. It says the dataset's hint. */
Dataset *job_load_data(const Options *options, const Settings *settings, GError **error);

/* The same for a request that is already shaped. */
Dataset *job_load_request(DataRequest request, GError **error);

/* Whether --coded, which may be NULL, can be written for this data. */
bool job_can_code_image(const Dataset *dataset, const char *coded, GError **error);
