#include "rtl_model/numbers/qformats.h"

#include <math.h>

enum { GUARD_BITS = 1 };

bool node_has_own_point(Signal node)
{
    switch (node->kind) {
    case NODE_INPUT:
    case NODE_GOAL:
    case NODE_REGISTER:
    case NODE_ADD:
    case NODE_SUBTRACT:
    case NODE_ROUND:
        return node->type == TYPE_NUMBER;
    case NODE_OPERAND:
        return node->operands[0]->kind != NODE_CONSTANT;
    default:
        return false;
    }
}

static size_t qformats_size(const Net *net)
{
    return sizeof(Qformats) + net->node_count * sizeof(int);
}

Qformats *qformats_new(const Net *net)
{
    Qformats *qformats = g_malloc0(qformats_size(net));
    qformats->net = net;
    return qformats;
}

Qformats *qformats_copy(const Qformats *qformats)
{
    return g_memdup2(qformats, qformats_size(qformats->net));
}

static bool tie(Qformats *qformats, Signal a, Signal b)
{
    int *first = &qformats->integer_bits[a->id], *second = &qformats->integer_bits[b->id];
    bool differed = *first != *second;
    *first = *second = MAX(*first, *second);
    return differed;
}

/* Gives a register bank and the adders that write it one point, so that the loop through them drops no bit.
 * Twins get one point too. */
static void tie_points(Qformats *qformats)
{
    const Net *net = qformats->net;
    for (bool changed = true; changed;) {
        changed = false;
        for (Phase phase = net->phases; phase < net->phases + net->phase_count; phase++)
            for (const Write *write = phase->writes; write < phase->writes + phase->write_count; write++)
                if (write->value->kind == NODE_ADD || write->value->kind == NODE_SUBTRACT)
                    changed |= tie(qformats, write->bank, write->value);
        FOR_EACH_NODE (node, net)
            if (node->twin && node_has_own_point(node) && node_has_own_point(node->twin))
                changed |= tie(qformats, node, node->twin);
    }
}

Qformats *qformats_calibrate(const Net *net, const Tally *ranges)
{
    Qformats *qformats = qformats_new(net);
    FOR_EACH_NODE (node, net) {
        double magnitude = ranges->of[node->id].magnitude;
        if (node->kind == NODE_REGISTER)
            magnitude = fmax(magnitude, fabs(node->start) + fabs(node->spread));
        int bits = integer_bits_for(magnitude) + GUARD_BITS;
        qformats->integer_bits[node->id] = CLAMP(bits, FEWEST_INTEGER_BITS, MOST_INTEGER_BITS);
    }
    tie_points(qformats);
    return qformats;
}

bool qformats_widen(Qformats *qformats, const Tally *saturations)
{
    FOR_EACH_NODE (node, qformats->net)
        if (saturations->of[node->id].saturations && qformats->integer_bits[node->id]++ == MOST_INTEGER_BITS)
            return false;
    tie_points(qformats);
    return true;
}
