#include "rtl_model/numbers/circuit.h"

#include <math.h>
#include <string.h>

#include "ops/multiplier.h"
#include "support/random.h"

static int operand_point(const Circuit *circuit, Signal node, int slot)
{
    return circuit->formats[node->operands[slot]->id].point;
}

/* The coarsest point among the operands that are numbers. */
static int coarsest_point(const Circuit *circuit, Signal node)
{
    int point = INT_MAX;
    for (int slot = 0; slot < node->operand_count; slot++)
        if (node->operands[slot]->type == TYPE_NUMBER)
            point = MIN(point, operand_point(circuit, node, slot));
    return point;
}

static void align_operands(Circuit *circuit, Signal node, int point)
{
    for (int slot = 0; slot < node->operand_count; slot++)
        if (node->operands[slot]->type == TYPE_NUMBER)
            circuit->formats[node->id].shifts[slot] = operand_point(circuit, node, slot) - point;
}

/* A constant needs no guard bit, only room to be rounded up. */
static int operand_integer_bits(Signal node, int own, int mult_bits)
{
    if (node_has_own_point(node))
        return own;
    return integer_bits_for(node->operands[0]->constant * (1 + ldexp(1, 1 - mult_bits)));
}

/* The point of a node whose operands are shifted to meet it. */
static int meeting_point(const Circuit *circuit, Signal node, int integer_bits)
{
    int mult_bits = circuit->arithmetic.mult_bits, own = WORD_BITS - 1 - integer_bits;
    switch (node->kind) {
    case NODE_OPERAND:
        return mult_bits - 1 - operand_integer_bits(node, integer_bits, mult_bits);
    case NODE_ROUND:
        return CLAMP(own, 1, WORD_BITS - 2);
    case NODE_SUM:
        return coarsest_point(circuit, node) - node_levels(node);
    case NODE_CLAMP: {
        int nearest_bound = finest_point_for(fmax(node->low, fmin(node->high, 0)));
        return MIN(coarsest_point(circuit, node), nearest_bound);
    }
    default:
        return node_has_own_point(node) ? own : coarsest_point(circuit, node);
    }
}

static void settle_number(Circuit *circuit, Signal node, int integer_bits)
{
    Format *format = &circuit->formats[node->id];
    int mult_bits = circuit->arithmetic.mult_bits;
    switch (node->kind) {
    case NODE_CONSTANT:
        format->point = finest_point_for(node->constant);
        format->word = word_from_real(node->constant, format->point);
        break;
    case NODE_MULTIPLY:
        format->point =
            operand_point(circuit, node, 0) + operand_point(circuit, node, 1) + product_shift(mult_bits);
        break;
    case NODE_DIVIDE:
        format->point =
            operand_point(circuit, node, 0) - operand_point(circuit, node, 1) + quotient_shift(mult_bits);
        break;
    case NODE_TABLE:
        format->lut = lut_make(node->table, circuit->arithmetic.lut_entries, operand_point(circuit, node, 0));
        format->point = format->lut.point;
        break;
    case NODE_SHIFT:
        format->point = operand_point(circuit, node, 0) - node->places;
        break;
    default:
        format->point = meeting_point(circuit, node, integer_bits);
        align_operands(circuit, node, format->point);
    }
    if (node->kind == NODE_DECAY)
        format->word = word_from_real(node->beta, DECAY_POINT);
    if (node->kind == NODE_CLAMP) {
        format->low = word_from_real(node->low, format->point);
        format->high = word_from_real(node->high, format->point);
    }
}

Circuit *circuit_new(const Net *net, Arithmetic arithmetic, const Qformats *qformats)
{
    Circuit *circuit = g_malloc0(sizeof *circuit + net->node_count * sizeof *circuit->formats);
    circuit->net = net;
    circuit->arithmetic = arithmetic;
    if (!circuit_is_fixed(circuit))
        return circuit;
    FOR_EACH_NODE (node, net) {
        if (node->type == TYPE_NUMBER)
            settle_number(circuit, node, qformats->integer_bits[node->id]);
        else if (node->kind == NODE_LESS)
            align_operands(circuit, node, coarsest_point(circuit, node));
    }
    return circuit;
}

void circuit_free(Circuit *circuit)
{
    if (!circuit)
        return;
    FOR_EACH_NODE (node, circuit->net)
        g_free(circuit->formats[node->id].lut.entries);
    g_free(circuit);
}

int signal_bits(Signal node, int mult_bits)
{
    if (node->type == TYPE_NUMBER)
        return node->kind == NODE_OPERAND ? mult_bits : WORD_BITS;
    return node->type == TYPE_INDEX ? MAX(ceiling_log2(node->indexed->size), 1) : 1;
}

Value circuit_value(const Circuit *circuit, Signal node, double real)
{
    return circuit_is_fixed(circuit) ? word_from_real(real, circuit->formats[node->id].point) : real;
}

double circuit_real(const Circuit *circuit, Signal node, Value value)
{
    return ldexp(value, -circuit->formats[node->id].point);
}

bool circuit_can_hold(const Circuit *circuit, Signal node, Value value)
{
    bool whole = value == floor(value);
    if (node->type != TYPE_NUMBER)
        return whole && value >= 0 && value < (node->indexed ? node->indexed->size : 2);
    return circuit_is_fixed(circuit) ? whole && word_holds(value, 0) : isfinite(value);
}

void circuit_initial_state(const Circuit *circuit, uint64_t seed, Value *state)
{
    uint64_t key = random_at(random_at(0, seed), 0);
    FOR_EACH_NODE (bank, circuit->net) {
        if (bank->kind != NODE_REGISTER)
            continue;
        for (uint64_t i = bank->first; i < bank->first + bank->shape.count; i++) {
            double real = bank->start + bank->spread * (2 * random_fraction(random_at(key, i)) - 1);
            state[i] = circuit_value(circuit, bank, real);
            /* A tiny start is there to break a deadlock at zero, so it must not round away. */
            if (state[i] == 0 && real != 0)
                state[i] = copysign(1, real);
        }
    }
}

uint64_t circuit_state_hash(const Circuit *circuit, const Value *state)
{
    uint64_t hash = 0;
    for (uint64_t i = 0; i < circuit->net->state_size; i++) {
        uint64_t bits;
        memcpy(&bits, &state[i], sizeof bits);
        hash = random_at(hash ^ bits, i);
    }
    return hash;
}
