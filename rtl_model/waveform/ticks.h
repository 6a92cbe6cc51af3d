/* When a wire takes its value in a cycle. On parallel hardware that is the same tick in every cycle. On
 * folded hardware only the active operators run, in turn, so it depends on the flags that the cycle's data
 * sets. */
#pragma once

#include "rtl_model/engine/evaluator.h"
#include "rtl_model/timing/schedule.h"
#include "rtl_model/waveform/wire.h"

#define NO_TICK UINT64_MAX /* the wire keeps its value */

/* Adds the flags that wire_tick reads. */
void demand_for_ticks(Box *demand, const Schedule *schedule);

/* The evaluator has settled this cycle, with that demand and the wire. */
uint64_t wire_tick(const Schedule *schedule, const Evaluator *evaluator, const Wire *wire);
