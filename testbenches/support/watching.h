/* Trainings for the tests of waveforms, triggers and probes. */
#pragma once

#include "study/watch/trace.h"
#include "testbenches/support/experiments.h"

/* Trains the job and commits its waveform. */
TraceSummary trace_job(Job *job, TraceRequest request);

/* The same state, score and binary points. */
void assert_same_results(const Job *a, const Job *b);
