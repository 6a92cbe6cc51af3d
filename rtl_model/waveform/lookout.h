/* A second, native engine that also keeps the least and greatest value of each element of some nodes. It
 * takes its state from the run's own engine, which so pays for the watching only while it lasts. */
#pragma once

#include "rtl_model/engine/demand.h"
#include "rtl_model/engine/engine.h"

typedef struct Lookout Lookout;

/* Watches each node of which `asked` has an element. It borrows what the setup points to. */
Lookout *lookout_new(const EngineSetup *setup, const Box *asked, GError **error);
void lookout_free(Lookout *lookout);

/* The state, from and to an engine of one copy. */
void lookout_take(Lookout *lookout, Engine *engine);
void lookout_give(Lookout *lookout, Engine *engine);

/* As an engine's `train`, but `tally` may be NULL. */
bool lookout_train(Lookout *lookout, Phase phase, const uint32_t *rows, size_t cycles, Tally *tally,
                   GError **error);

/* What the latest lookout_train saw at a watched node. Its address does not change. */
const ProbedNode *lookout_seen(const Lookout *lookout, Signal node);
