/* The options of `train` that look inside the run: waveforms, triggers and probes. */
#pragma once

#include "cli/job.h"
#include "study/watch/probe.h"
#include "study/watch/trigger.h"

typedef struct {
    char *path, *from, *to, *signals, *condition, *around, *probed, *every, *log;
    gboolean list, say_replay;

    char *replay;
    Trace *trace; /* unless the trigger has it */
    Trigger *trigger;
    Probe *probe;
} Watch;

void watch_clear(Watch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

/* clang-format off */
#define WATCH_OPTIONS(watch) \
    TEXT_OPTION("trace", &(watch)->path, "FILE.vcd|FILE.fst", "Write a waveform, and a GTKWave view of it"), \
    TEXT_OPTION("from", &(watch)->from, "CYCLE", "The first cycle to trace, probe or search, from 0"), \
    TEXT_OPTION("to", &(watch)->to, "CYCLE", "The last one"), \
    TEXT_OPTION("signals", &(watch)->signals, "GLOB,...", "The signals to trace"), \
    FLAG_OPTION("list-signals", &(watch)->list, "Name the signals, and do not train"), \
    TEXT_OPTION("trigger", &(watch)->condition, "'NAME>VALUE'", "Trace around the first cycle where it holds"), \
    TEXT_OPTION("around", &(watch)->around, "CYCLES", "On each side of the trigger (4)"), \
    TEXT_OPTION("probe", &(watch)->probed, "GLOB,...", "Give these signals' least and greatest values"), \
    TEXT_OPTION("every", &(watch)->every, "CYCLES", "The probe's interval (about a twentieth)"), \
    TEXT_OPTION("probe-log", &(watch)->log, "FILE.csv", "Write the probe's rows there instead"), \
    FLAG_OPTION("replay", &(watch)->say_replay, "Print the command that repeats this run bit for bit")
/* clang-format on */

/* Does --list-signals. */
bool watch_list(const Watch *watch, const Job *job, const Options *options, GError **error);

/* Before job_train and after it. `resumed` is the file that the run goes on from, or NULL.
 * Clear the watch before the job. */
bool watch_begin(Watch *watch, Job *job, const Options *options, const char *resumed, GError **error);
bool watch_end(Watch *watch, GError **error);

/* The training's results with the probe's rows, or as CSV those rows alone. */
void watch_write_results(const Watch *watch, const Job *job, Style style);
