/* A netlist with its numbers settled: every binary point, shift, constant and table. It is all that an
 * engine or a hardware description needs to compute values. It does not change, so threads may share it. */
#pragma once

#include "ops/lut_contents.h"
#include "rtl_model/numbers/qformats.h"

/* All zero in `ideal`, and for flags and indices. */
typedef struct {
    int point;                /* fraction bits of the result */
    int shifts[MAX_OPERANDS]; /* fixed_align's shift for each operand. It is negative only at a node with a
                                 point of its own, and 0 for multipliers, decays and tables */
    int32_t word;             /* a constant, or a decay's beta */
    int32_t low, high;        /* a clamp's bounds */
    Lut lut;
} Format;

typedef struct {
    const Net *net; /* borrowed */
    Arithmetic arithmetic;
    Format formats[]; /* by node id */
} Circuit;

/* `qformats` is not kept, and is NULL in `ideal`. */
Circuit *circuit_new(const Net *net, Arithmetic arithmetic, const Qformats *qformats);
void circuit_free(Circuit *circuit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Circuit, circuit_free)

static inline bool circuit_is_fixed(const Circuit *circuit)
{
    return circuit->arithmetic.numbers == NUMBERS_FIXED;
}

/* fixed_align's shift from a written value to its register. */
static inline int circuit_write_shift(const Circuit *circuit, const Write *write)
{
    return circuit->formats[write->value->id].point - circuit->formats[write->bank->id].point;
}

/* Wires that carry one element in `fixed`. */
int signal_bits(Signal node, int mult_bits);

/* Between a node's values and real numbers. A number is rounded to the nearest word and saturated. */
Value circuit_value(const Circuit *circuit, Signal node, double real);
double circuit_real(const Circuit *circuit, Signal node, Value value);

/* Whether a register or port of this node could carry the value. */
bool circuit_can_hold(const Circuit *circuit, Signal node, Value value);

/* Fills the net->state_size values of a run's first state. */
void circuit_initial_state(const Circuit *circuit, uint64_t seed, Value *state);

/* A digest of a state, the same on every machine. */
uint64_t circuit_state_hash(const Circuit *circuit, const Value *state);
