#include "rtl_model/engine/evaluator.h"

#include <string.h>

typedef struct {
    Value *values;
    bool *saturated;
} Elements;

struct Evaluator {
    const Circuit *circuit;
    Value *state, *next_state;
    Branch *branches; /* one level of the widest tree */
    Elements nodes[]; /* by id; a register bank's values are its part of the state */
};

static uint64_t most_leaves(const Net *net)
{
    uint64_t most = 0;
    FOR_EACH_NODE (node, net)
        if (node_family(node) == FAMILY_TREE)
            most = MAX(most, tree_leaves(node));
    return most;
}

Evaluator *evaluator_new(const Circuit *circuit, GError **error)
{
    const Net *net = circuit->net;
    g_autoptr(Evaluator) evaluator = g_malloc0(sizeof *evaluator + net->node_count * sizeof(Elements));
    evaluator->circuit = circuit;
    if (!(evaluator->state = allocate_array(net->state_size, sizeof(Value), "the registers", error)) ||
        !(evaluator->next_state = allocate_array(net->state_size, sizeof(Value), "the registers", error)) ||
        !(evaluator->branches = allocate_array(most_leaves(net), sizeof(Branch), "a tree", error)))
        return NULL;
    FOR_EACH_NODE (node, net)
        if (node->kind == NODE_REGISTER)
            evaluator->nodes[node->id].values = evaluator->state + node->first;
    return g_steal_pointer(&evaluator);
}

void evaluator_free(Evaluator *evaluator)
{
    if (!evaluator)
        return;
    FOR_EACH_NODE (node, evaluator->circuit->net)
        if (node->kind != NODE_REGISTER)
            g_free(evaluator->nodes[node->id].values);
    g_free(evaluator->state);
    g_free(evaluator->next_state);
    g_free(evaluator->branches);
    g_free(evaluator);
}

Value *evaluator_state(const Evaluator *evaluator)
{
    return evaluator->state;
}

const Value *evaluator_values(const Evaluator *evaluator, Signal node)
{
    return evaluator->nodes[node->id].values;
}

static const Value *operand_at(const Evaluator *evaluator, Signal node, int slot, Place place)
{
    return evaluator_values(evaluator, node->operands[slot]) + node_operand_element(node, slot, place);
}

/* The element of `node` that an element of the larger `shape` reads. */
static Value broadcast_at(const Evaluator *evaluator, Signal node, const Shape *shape, Place place)
{
    return evaluator_values(evaluator, node)[place_element(place, shape_strides(shape, &node->shape))];
}

Branch evaluator_tree(Evaluator *evaluator, Signal tree, Place place, Branch *operators)
{
    const Circuit *circuit = evaluator->circuit;
    const Value *leaves = operand_at(evaluator, tree, 0, place);
    uint64_t stride = shape_stride(&tree->operands[0]->shape, tree->axis);
    Branch *level = evaluator->branches;
    uint32_t width = 0;
    for (; width < tree->axis->size; width++)
        level[width] = scalar_leaf(circuit, tree, width, leaves[width * stride]);
    if (tree->operands[1])
        level[width] = scalar_leaf(circuit, tree, width, *operand_at(evaluator, tree, 1, place));
    for (width = tree_leaves(tree); width > 1; width = (width + 1) / 2) {
        for (size_t i = 0; i < width / 2; i++) {
            level[i] = scalar_pair(circuit, tree, level[2 * i], level[2 * i + 1]);
            if (operators)
                *operators++ = level[i];
        }
        if (width % 2)
            level[width / 2] = level[width - 1];
    }
    return level[0];
}

static Value apply(const Evaluator *evaluator, Signal node, Place place, bool *saturated)
{
    Value operands[MAX_OPERANDS] = {0};
    for (int slot = 0; slot < node->operand_count; slot++)
        operands[slot] = *operand_at(evaluator, node, slot, place);
    if (node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER) {
        uint64_t stride = shape_stride(&node->operands[0]->shape, node->axis);
        operands[0] = operand_at(evaluator, node, 0, place)[(uint64_t)operands[1] * stride];
    }
    *saturated = false;
    return scalar_apply(evaluator->circuit, node, operands, place.at[0], saturated);
}

static void settle_node(Evaluator *evaluator, Signal node, const Patterns *patterns, uint64_t row)
{
    const Circuit *circuit = evaluator->circuit;
    Elements *elements = &evaluator->nodes[node->id];
    Place place = {{0}};
    for (uint64_t i = 0; i < node->shape.count; i++, place_advance(&place, &node->shape)) {
        if (node->kind == NODE_INPUT)
            elements->values[i] = circuit_value(circuit, node, patterns->x[row * patterns->inputs + i]);
        else if (node->kind == NODE_GOAL)
            elements->values[i] = circuit_value(circuit, node, patterns->goal[row * patterns->goals + i]);
        else if (node_family(node) == FAMILY_TREE)
            elements->values[i] = scalar_root(node, evaluator_tree(evaluator, node, place, NULL));
        else
            elements->values[i] = apply(evaluator, node, place, &elements->saturated[i]);
    }
}

static bool make_room(Elements *elements, Signal node, GError **error)
{
    if (elements->values)
        return true;
    elements->values =
        allocate_array(node->shape.count, sizeof(Value) + sizeof(bool), node_path(node).text, error);
    if (elements->values)
        elements->saturated = (bool *)(elements->values + node->shape.count);
    return elements->values;
}

bool evaluator_settle(Evaluator *evaluator, Phase phase, const Patterns *patterns, uint32_t row,
                      GError **error)
{
    FOR_EACH_NODE (node, evaluator->circuit->net) {
        if (!phase->roles[node->id].present || node->kind == NODE_REGISTER)
            continue;
        if (!make_room(&evaluator->nodes[node->id], node, error))
            return false;
        settle_node(evaluator, node, patterns, row);
    }
    return true;
}

bool evaluator_guards_hold(const Evaluator *evaluator, const Guards *guards, const Shape *shape, Place place)
{
    for (int i = 0; i < guards->count; i++)
        if (!broadcast_at(evaluator, guards->flags[i], shape, place))
            return false;
    return true;
}

static void count_value(const Evaluator *evaluator, NodeTally *tally, Value value, bool saturated)
{
    if (circuit_is_fixed(evaluator->circuit))
        tally->saturations += saturated;
    else
        tally_see(tally, value);
}

static void count_node(const Evaluator *evaluator, Signal node, const Guards *active, NodeTally *tally)
{
    const Elements *elements = &evaluator->nodes[node->id];
    Place place = {{0}};
    for (uint64_t i = 0; i < node->shape.count; i++, place_advance(&place, &node->shape)) {
        if (!evaluator_guards_hold(evaluator, active, &node->shape, place))
            continue;
        count_value(evaluator, tally, elements->values[i], elements->saturated[i]);
        for (int slot = 0; slot < node->operand_count; slot++)
            count_value(evaluator, tally, *operand_at(evaluator, node, slot, place), false);
    }
}

static void perform_write(Evaluator *evaluator, const Write *write, Tally *tally)
{
    Signal bank = write->bank;
    Place place = {{0}};
    for (uint64_t i = 0; i < bank->shape.count; i++, place_advance(&place, &bank->shape)) {
        if (!evaluator_guards_hold(evaluator, &write->guards, &bank->shape, place))
            continue;
        bool saturated = false;
        Value value = broadcast_at(evaluator, write->value, &bank->shape, place);
        evaluator->next_state[bank->first + i] = scalar_written(evaluator->circuit, write, value, &saturated);
        if (tally && node_has_own_point(bank))
            count_value(evaluator, &tally->of[bank->id], value, saturated);
    }
}

void evaluator_commit(Evaluator *evaluator, Phase phase, Tally *tally)
{
    const Net *net = evaluator->circuit->net;
    FOR_EACH_NODE (node, net) {
        const Role *role = &phase->roles[node->id];
        if (tally && role->needed && node_has_own_point(node) && node_family(node) != FAMILY_SOURCE)
            count_node(evaluator, node, &role->active, &tally->of[node->id]);
    }
    if (!phase->write_count)
        return;
    memcpy(evaluator->next_state, evaluator->state, net->state_size * sizeof(Value));
    for (int i = 0; i < phase->write_count; i++)
        perform_write(evaluator, &phase->writes[i], tally);
    memcpy(evaluator->state, evaluator->next_state, net->state_size * sizeof(Value));
}
