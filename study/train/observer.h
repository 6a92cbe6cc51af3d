/* Watching a training's first run from close by, as waveforms and test benches do.
 *
 * A training makes passes over its runs: one in `ideal`, unless binary points are given, and then, for
 * `fixed`, as many as it takes to end without a saturation. The last pass is the result; earlier ones may
 * stop short. */
#pragma once

#include "rtl_model/engine/engine.h"
#include "study/train/plan.h"

/* Consecutive cycles of one stage. */
typedef struct {
    Phase phase;
    Position start;
    const uint32_t *rows;
    size_t cycles;
} Span;

/* The first member of each observer's own structure. */
typedef struct Observer Observer;
struct Observer {
    /* A pass starts. The setup lasts until it ends, and the last pass's circuit as long as the Training. */
    bool (*begin)(Observer *observer, const EngineSetup *setup, GError **error);

    /* Must leave the engine, which has one copy, and the tally as the engine's own `train` would. */
    bool (*train)(Observer *observer, Engine *engine, const Span *span, Tally *tally, GError **error);
};
