/* A waveform of a training's first run. Give trace_observer to the training's options, train, and then call
 * trace_finish before the Training is freed. Cycles outside the waveform run at the engine's own speed. */
#pragma once

#include "rtl_model/waveform/wire.h"
#include "study/watch/window.h"

enum {
    USUAL_TRACE_CYCLES = 8,
    MOST_CLOCKED_ATU = 200000,  /* a longer waveform has a clock only if its signals name it */
    MOST_REAL_CHANGES = 500000, /* a busier one has its words alone, without their real numbers */
    MOST_TRACE_CHANGES = 250000000,
};

typedef struct {
    const char *path;     /* ends in .vcd or .fst */
    const char *signals;  /* patterns, or NULL for selection_usual */
    const Window *window; /* or NULL for the first USUAL_TRACE_CYCLES of each phase */
    uint64_t floating;    /* if not 0, only so many cycles of the window, which trace_aim will choose */
    const char *replay;   /* a command for the header, or NULL */
} TraceRequest;

typedef struct {
    uint64_t cycles; /* 0 if the run ended before them, and then there is no file */
    Window span;     /* the first and the last */
    size_t wires;
    double design_wires;
    bool clock;
} TraceSummary;

typedef struct Trace Trace;

/* Refuses what could not be written, would be empty or passes a limit. It borrows only the model and the
 * dataset. */
Trace *trace_new(const Model *model, const Dataset *dataset, const TrainOptions *options,
                 const TraceRequest *request, GError **error);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

Observer *trace_observer(Trace *trace);

/* Places a floating window for the rest of this pass, and adds the wire that is the cause of it. The view
 * will open on the cycle `focus`. */
void trace_aim(Trace *trace, Window window, uint64_t focus, const Wire *cause);

/* Commits the files. */
bool trace_finish(Trace *trace, TraceSummary *summary, GError **error);
