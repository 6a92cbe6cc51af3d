/* Trained hardware in a file: its design, scaling, binary points and state. docs/saved.md has the format. */
#pragma once

#include "study/job.h"

typedef struct {
    Options options; /* the design, data and seed that it was trained with */
    char *data_digest;
    Scaling scaling;
    Model *model;
    Qformats *qformats; /* NULL in `ideal` */
    Circuit *circuit;
    Cycles planned;
    Snapshot snapshot;
} Saved;

/* Stores a trained job's first run. */
bool saved_write(const Job *job, const Options *options, const char *path, GError **error);

/* `expected` is the architecture that the file must hold, or NULL for any built-in one.
 * Everything is checked, so that the result is safe to run. */
Saved *saved_read(const char *path, const Architecture *expected, GError **error);
void saved_free(Saved *saved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saved, saved_free)

/* Gives the options what the file says of the design, data and seed, and then opens the job at the saved
 * state. What the options already hold must agree with the file, but --cycles may lengthen the run. */
bool job_resume(Job *job, Options *options, const char *path, const Architecture *expected, GError **error);
