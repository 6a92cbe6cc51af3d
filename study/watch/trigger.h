/* A waveform around the first cycle in which a signal passes a value. The run goes on at full speed until
 * then; the trigger goes back a little, from a state that it kept, to record what led up to it.
 * Give trigger_observer to the training's options in place of the trace's. */
#pragma once

#include "study/watch/trace.h"

enum { USUAL_AROUND = 4, MOST_AROUND = 1000000 };

typedef struct {
    const char *condition; /* patterns, one of > >= < <= =, and a number. Any signal matched may meet it */
    Window window;         /* where to look */
    uint64_t around;       /* cycles to record on each side */
} TriggerRequest;

typedef struct {
    bool fired;
    uint64_t cycle;
    WireName signal;
    double value;
} Firing;

typedef struct Trigger Trigger;

/* Makes the trace too, from a request without a window; it will have the signal that fires. */
Trigger *trigger_new(const Model *model, const Dataset *dataset, const TrainOptions *options,
                     const TriggerRequest *request, const TraceRequest *waveform, GError **error);
void trigger_free(Trigger *trigger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trigger, trigger_free)

Observer *trigger_observer(Trigger *trigger);

/* After the training. The trigger owns the trace, which is ready for trace_finish. */
Firing trigger_firing(const Trigger *trigger);
Trace *trigger_trace(const Trigger *trigger);
