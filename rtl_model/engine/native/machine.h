/* One phase, ready to run: its plan, the memory that holds its registers in the plan's layout, its list and,
 * once that pays, its specialised code. */
#pragma once

#include "rtl_model/engine/native/specialiser.h"

typedef struct Machine Machine;

Machine *machine_new(const PlanRequest *request, Target target, uint64_t expected_cycles, GError **error);
void machine_free(Machine *machine);

/* The registers that the phase uses, in, and those that it writes, out: states[copy][net->state_size]. */
void machine_load(Machine *machine, const Value *states);
void machine_store(const Machine *machine, Value *states);

/* As EngineType's train and recall. */
bool machine_train(Machine *machine, const Port ports[PORTS], const uint32_t *rows, size_t cycles,
                   Tally *tally, GError **error);
void machine_recall(Machine *machine, const Port ports[PORTS], uint32_t rows, double *results, Tally *tally);
