#include "rtl_model/engine/demand.h"

Box box_of_all(const Shape *shape)
{
    Box box = {.end = {{1, 1, 1}}};
    for (int i = 0; i < shape->rank; i++)
        box.end.at[i] = shape->axes[i]->size;
    return box;
}

static void widen(Box *box, Box other)
{
    if (box_is_empty(box))
        *box = other;
    for (int i = 0; i < MAX_RANK; i++) {
        box->first.at[i] = MIN(box->first.at[i], other.first.at[i]);
        box->end.at[i] = MAX(box->end.at[i], other.end.at[i]);
    }
}

Box *demand_new(const Net *net)
{
    return g_new0(Box, net->node_count);
}

void demand_element(Box *demand, Signal node, uint64_t element)
{
    Place at = shape_place(&node->shape, element);
    widen(&demand[node->id], (Box){at, {{at.at[0] + 1, at.at[1] + 1, at.at[2] + 1}}});
}

void demand_node(Box *demand, Signal node)
{
    demand[node->id] = box_of_all(&node->shape);
}

/* A node reads its own positions along the axes that it shares with an operand, and all along the rest. */
static Box box_read(Signal node, const Box *box, Signal operand)
{
    Box read = box_of_all(&operand->shape);
    for (int i = 0; i < operand->shape.rank; i++) {
        int shared = shape_find(&node->shape, operand->shape.axes[i]);
        if (shared >= 0 && operand->shape.axes[i] != node->axis) {
            read.first.at[i] = box->first.at[shared];
            read.end.at[i] = box->end.at[shared];
        }
    }
    return read;
}

void demand_complete(Box *demand, const Net *net)
{
    for (int id = net->node_count - 1; id >= 0; id--) {
        Signal node = net->nodes[id];
        for (int slot = 0; slot < node->operand_count && !box_is_empty(&demand[id]); slot++)
            widen(&demand[node->operands[slot]->id], box_read(node, &demand[id], node->operands[slot]));
    }
}
