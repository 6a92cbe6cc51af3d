/* Trains an engine a cycle at a time, and puts each cycle in a waveform. The engine alone advances the
 * state and the tally, so recording changes no result. Beside it the evaluator works out the selected
 * wires from the same state, and the schedule says when each one changes. Where a few wires follow from much
 * of the circuit, a lookout is quicker, and takes the evaluator's place. The SystemC engine instead
 * gives its own values and times. */
#pragma once

#include "rtl_model/engine/engine.h"
#include "rtl_model/waveform/waveform.h"

typedef struct Recorder Recorder;

/* It borrows the patterns, and what the setup points to. */
Recorder *recorder_new(const WaveformSetup *setup, const Patterns *patterns, GError **error);
void recorder_free(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

/* The engine has one copy. If this cycle follows the last one recorded, so must the engine's state. */
bool recorder_train(Recorder *recorder, Engine *engine, const CycleMark *cycle, Tally *tally, GError **error);

/* Commits the waveform, which has at least one cycle. */
bool recorder_close(Recorder *recorder, GError **error);

/* Whether the waveform's `output_error` has a value in this phase: the mean squared difference between
 * output and goal, or 1 for a wrong class and 0 for the right one. */
bool phase_has_output_error(const Net *net, Phase phase);

/* That value, from the elements of the output and of the goal. */
double output_error(const Circuit *circuit, Signal output, const Value *outputs, const Value *goals);
