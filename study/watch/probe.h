/* Each interval's least and greatest value of chosen signals in a training's first run, in the hardware and
 * in the ideal run that calibrates it. Give probe_observer to the training's options, and train. */
#pragma once

#include "study/print/records.h"
#include "study/watch/window.h"

enum {
    USUAL_INTERVALS = 20,
    MOST_PROBE_ROWS = 5000000,
    MOST_PROBE_RECORDS = 100000, /* for probe_records and probe_write, which hold them all as text */
};

typedef struct {
    const char *signals; /* patterns */
    Window window;
    uint64_t every;     /* cycles in an interval; 0 for about USUAL_INTERVALS of them */
    uint64_t most_rows; /* intervals times signals: one of the limits above */
    Observer *inner;    /* which watches the same run, or NULL */
} ProbeRequest;

typedef struct Probe Probe;

/* It borrows the model and the inner observer. */
Probe *probe_new(const Model *model, const Dataset *dataset, const TrainOptions *options,
                 const ProbeRequest *request, GError **error);
void probe_free(Probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)

Observer *probe_observer(Probe *probe);

/* After the training: a row for each signal in each interval in which it had a value. */
json_t *probe_records(const Probe *probe);
void probe_write(const Probe *probe, Style style, FILE *stream); /* for people, or as CSV */
