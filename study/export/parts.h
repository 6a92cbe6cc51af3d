/* The parts of an export that need the data. */
#pragma once

#include "study/export/export.h"

/* What the bench does, in order. */
typedef struct {
    uint64_t training_cycles, checked_cycles; /* and those of them after which it compares the state */
    uint64_t idle_cycles;                     /* of training phases, with `learn` low */
    uint64_t recall_cycles;
} Replay;

/* The most training cycles that the bench will have of each phase. */
Cycles replay_lengths(const Export *job);

/* Runs the bench's cycles on the simulator, and adds their stimulus and expected results. */
bool replay_write(const Export *job, FileSet *files, Replay *replay, GError **error);

/* Adds README.md. */
void sheet_write(const Export *job, const Rtl *rtl, const Replay *replay, FileSet *files);
