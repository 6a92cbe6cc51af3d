/* Windows of cycles, and cutting a run's spans to them. */
#pragma once

#include "study/train/training.h"

/* Cycles count from 0 through all phases, and `to` is included. */
typedef struct {
    uint64_t from, to;
} Window;

#define WHOLE_RUN ((Window){0, MOST_CYCLES * (uint64_t)MAX_PHASES})

/* Narrows the window to the cycles that the training can have. Fails if that leaves none. */
bool window_fit(Window *window, const Plan *plan, const TrainOptions *options, GError **error);

/* The window's cycles in each phase, if the program goes all its rounds. */
Cycles window_phase_cycles(Window window, const Plan *plan);

/* The cycles of a span that come before a window, in it, and after it. Any part may be empty. */
typedef struct {
    Span before, inside, after;
} SpanParts;

SpanParts span_cut(const Span *span, Window window);

/* Trains through the observer or, if that is NULL, on the engine alone. */
bool span_train(const Span *span, Observer *observer, Engine *engine, Tally *tally, GError **error);

/* Whether the pass is in the model's own numbers, and so no calibration. */
bool pass_is_in_own_numbers(const EngineSetup *setup, const Model *model);
