/* The options of `train` that look inside the run: waveforms, triggers and probes. */
#pragma once

#include "cli/job.h"
#include "study/watch/trace.h"

typedef struct {
    char *path, *from, *to, *signals;
    gboolean list;

    Trace *trace;
} Watch;

void watch_clear(Watch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

#define WATCH_OPTIONS(watch)                                                                                 \
    TEXT_OPTION("trace", &(watch)->path, "FILE.vcd|FILE.fst", "Write a waveform, and a GTKWave view of it"), \
        TEXT_OPTION("from", &(watch)->from, "CYCLE", "The waveform's first cycle, counted from 0"),          \
        TEXT_OPTION("to", &(watch)->to, "CYCLE", "Its last cycle"),                                          \
        TEXT_OPTION("signals", &(watch)->signals, "GLOB,...", "The signals that it records"),                \
        FLAG_OPTION("list-signals", &(watch)->list, "Name the signals, and do not train")

/* Does --list-signals. */
bool watch_list(const Watch *watch, const Job *job, const Options *options, GError **error);

/* Before job_train and after it. Clear the watch before the job. */
bool watch_begin(Watch *watch, Job *job, const Options *options, GError **error);
bool watch_end(Watch *watch, GError **error);
