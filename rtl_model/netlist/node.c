#include "rtl_model/netlist/node.h"

#include "ops/numbers.h"

const NodeKindInfo node_kinds[NODE_KINDS] = {
    [NODE_INPUT] = {"input", FAMILY_SOURCE, NO_OPERATOR},
    [NODE_GOAL] = {"goal", FAMILY_SOURCE, NO_OPERATOR},
    [NODE_CONSTANT] = {"constant", FAMILY_SOURCE, NO_OPERATOR},
    [NODE_REGISTER] = {"register", FAMILY_SOURCE, NO_OPERATOR},
    [NODE_ADD] = {"add", FAMILY_OPERATOR, ADDER},
    [NODE_SUBTRACT] = {"subtract", FAMILY_OPERATOR, ADDER},
    [NODE_MULTIPLY] = {"multiply", FAMILY_OPERATOR, MULTIPLIER},
    [NODE_DIVIDE] = {"divide", FAMILY_OPERATOR, MULTIPLIER},
    [NODE_DECAY] = {"decay", FAMILY_OPERATOR, MULTIPLIER},
    [NODE_TABLE] = {"table", FAMILY_OPERATOR, LUT},
    [NODE_LESS] = {"less", FAMILY_OPERATOR, COMPARATOR},
    [NODE_MULTIPLEXER] = {"multiplexer", FAMILY_OPERATOR, ADDER},
    [NODE_SUM] = {"sum", FAMILY_TREE, ADDER},
    [NODE_MINIMUM] = {"minimum", FAMILY_TREE, COMPARATOR},
    [NODE_ARGMIN] = {"argmin", FAMILY_TREE, COMPARATOR},
    [NODE_ARGMAX] = {"argmax", FAMILY_TREE, COMPARATOR},
    [NODE_OPERAND] = {"operand", FAMILY_WIRING, NO_OPERATOR},
    [NODE_SELECT] = {"select", FAMILY_WIRING, NO_OPERATOR},
    [NODE_CHOOSE] = {"choose", FAMILY_WIRING, NO_OPERATOR},
    [NODE_ONE_HOT] = {"one_hot", FAMILY_WIRING, NO_OPERATOR},
    [NODE_EQUAL] = {"equal", FAMILY_WIRING, NO_OPERATOR},
    [NODE_NEXT] = {"next", FAMILY_WIRING, NO_OPERATOR},
    [NODE_AND] = {"and", FAMILY_WIRING, NO_OPERATOR},
    [NODE_OR] = {"or", FAMILY_WIRING, NO_OPERATOR},
    [NODE_NOT] = {"not", FAMILY_WIRING, NO_OPERATOR},
    [NODE_SPREAD] = {"spread", FAMILY_WIRING, NO_OPERATOR},
    [NODE_SHIFT] = {"shift", FAMILY_WIRING, NO_OPERATOR},
    [NODE_ROUND] = {"round", FAMILY_WIRING, NO_OPERATOR},
    [NODE_CLAMP] = {"clamp", FAMILY_WIRING, NO_OPERATOR},
    [NODE_ALL_BUT_SELF] = {"all_but_self", FAMILY_WIRING, NO_OPERATOR},
};

int node_levels(Signal node)
{
    if (node_family(node) == FAMILY_TREE)
        return ceiling_log2(tree_leaves(node));
    return node_family(node) == FAMILY_OPERATOR;
}

uint64_t tree_level_operators(Signal tree, int level)
{
    uint64_t values_below = ((tree_leaves(tree) - 1) >> (level - 1)) + 1;
    return values_below / 2;
}

uint64_t node_operators(Signal node, uint64_t elements)
{
    if (node->kind == NODE_MULTIPLEXER)
        return 1;
    if (node_family(node) == FAMILY_TREE)
        return elements * (tree_leaves(node) - 1);
    return node_family(node) == FAMILY_OPERATOR ? elements : 0;
}

uint64_t node_operand_element(Signal node, int slot, Place place)
{
    if (node->kind == NODE_ALL_BUT_SELF) {
        uint32_t *self = &place.at[shape_find(&node->shape, node->axis)];
        uint32_t other = place.at[shape_find(&node->shape, node->others)];
        *self = other + (other >= *self);
    }
    return place_element(place, shape_strides(&node->shape, &node->operands[slot]->shape));
}
