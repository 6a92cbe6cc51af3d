/* The event-driven engine: a SystemC module for every operator, in the child program tacsim-systemc.
 * It is told each operator's delay and whether steps wait for one another, and never the schedule, so its
 * times are a check on the scheduler's. docs/systemc.md says where the program is looked for. */
#pragma once

#include "rtl_model/engine/engine.h"
#include "rtl_model/systemc/link.h"

/* Operators, registers and pieces of wiring in all. Each takes about 4 kB in the kernel. */
enum { MOST_SYSTEMC_UNITS = 500000 };

/* It needs EngineSetup.hardware. */
extern const EngineType systemc_engine;

/* As the engine's `train` for one cycle, and fills a reading for each tap. */
bool systemc_watch(Engine *engine, Phase phase, uint32_t row, const Tap *taps, size_t tap_count,
                   Reading *readings, Tally *tally, GError **error);
