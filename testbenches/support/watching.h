/* Trainings for the tests of waveforms, triggers and probes. */
#pragma once

#include "study/experiment.h"
#include "study/watch/trace.h"
#include "testbenches/support/testing.h"

/* Opened but not trained, from words as `tacsim train` takes them: "het -K 3 --cycles 10". */
Job job_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Trains the job and commits its waveform. */
TraceSummary trace_job(Job *job, TraceRequest request);

/* The same state, score and binary points. */
void assert_same_results(const Job *a, const Job *b);
