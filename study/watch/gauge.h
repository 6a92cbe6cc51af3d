/* The least and greatest value of chosen wires over a span of cycles, for probes and triggers. */
#pragma once

#include <math.h>

#include "rtl_model/waveform/selection.h"
#include "study/watch/window.h"

/* Real numbers. `least` is above `greatest` if the wire had no value. */
typedef struct {
    double least, greatest;
} Extremes;

#define NO_EXTREMES ((Extremes){INFINITY, -INFINITY})

/* What the patterns match, but for the operators inside trees. One of them must work in the window. */
Selection *gauge_selection(const char *patterns, const Plan *plan, Window window, GError **error);

typedef struct Gauge Gauge;

/* For one pass. It borrows the selection, and what the setup points to. */
Gauge *gauge_new(const Selection *selection, const EngineSetup *setup, GError **error);
void gauge_free(Gauge *gauge);

/* As span_train, and widens each wire's extremes to what it sees. */
bool gauge_train(Gauge *gauge, const Span *span, Observer *observer, Engine *engine, Tally *tally,
                 Extremes *extremes, GError **error);
