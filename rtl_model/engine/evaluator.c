#include "rtl_model/engine/evaluator.h"

#include <string.h>

enum { LONG_ROW = 16 };

typedef struct {
    Value *values;
    bool *saturated;
    Strides own, read[MAX_OPERANDS]; /* how its element and its operands' move with a place */
    uint64_t along_axis;             /* the first operand's stride along the node's axis */
} Elements;

struct Evaluator {
    const Circuit *circuit;
    const Net *net; /* a failed training frees its circuit before its observer frees this */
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

static void lay_out(Elements *elements, Signal node, Value *state)
{
    if (node->kind == NODE_REGISTER)
        elements->values = state + node->first;
    elements->own = shape_strides(&node->shape, &node->shape);
    for (int slot = 0; slot < node->operand_count; slot++)
        elements->read[slot] = shape_strides(&node->shape, &node->operands[slot]->shape);
    if (node->operand_count)
        elements->along_axis = shape_stride(&node->operands[0]->shape, node->axis);
}

Evaluator *evaluator_new(const Circuit *circuit, GError **error)
{
    const Net *net = circuit->net;
    g_autoptr(Evaluator) evaluator = g_malloc0(sizeof *evaluator + net->node_count * sizeof(Elements));
    evaluator->circuit = circuit;
    evaluator->net = net;
    if (!(evaluator->state = allocate_array(net->state_size, sizeof(Value), "the registers", error)) ||
        !(evaluator->next_state = allocate_array(net->state_size, sizeof(Value), "the registers", error)) ||
        !(evaluator->branches = allocate_array(most_leaves(net), sizeof(Branch), "a tree", error)))
        return NULL;
    FOR_EACH_NODE (node, net)
        lay_out(&evaluator->nodes[node->id], node, evaluator->state);
    return g_steal_pointer(&evaluator);
}

void evaluator_free(Evaluator *evaluator)
{
    if (!evaluator)
        return;
    FOR_EACH_NODE (node, evaluator->net)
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

static inline const Value *operand_at(const Evaluator *evaluator, Signal node, int slot, Place place)
{
    uint64_t element = node->kind == NODE_ALL_BUT_SELF
                           ? node_operand_element(node, slot, place)
                           : place_element(place, evaluator->nodes[node->id].read[slot]);
    return evaluator_values(evaluator, node->operands[slot]) + element;
}

/* The element of `node` that an element of the larger `shape` reads. */
static Value broadcast_at(const Evaluator *evaluator, Signal node, const Shape *shape, Place place)
{
    return evaluator_values(evaluator, node)[place_element(place, shape_strides(shape, &node->shape))];
}

Branch evaluator_tree(Evaluator *evaluator, Signal tree, Place place, Branch *operators)
{
    Row leaves = {operand_at(evaluator, tree, 0, place), evaluator->nodes[tree->id].along_axis};
    const Value *bias = tree->operands[1] ? operand_at(evaluator, tree, 1, place) : NULL;
    return scalar_tree(evaluator->circuit, tree, leaves, bias, evaluator->branches, operators);
}

/* Settles `count` elements from `place` on, along axis number `along`. */
static void settle_row(Evaluator *evaluator, Signal node, Place place, int along, size_t count)
{
    static const Value nothing = 0;
    Elements *elements = &evaluator->nodes[node->id];
    Row operands[MAX_OPERANDS] = {{&nothing, 0}, {&nothing, 0}, {&nothing, 0}};
    for (int slot = 0; slot < node->operand_count; slot++)
        operands[slot] = (Row){operand_at(evaluator, node, slot, place), elements->read[slot].along[along]};
    if (node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER)
        operands[0].first += (uint64_t)*operands[1].first * elements->along_axis;
    uint64_t first = place_element(place, elements->own);
    Results results = {elements->values + first, elements->saturated + first, elements->own.along[along],
                       count};
    if (node_family(node) != FAMILY_TREE) {
        scalar_apply_row(evaluator->circuit, node, operands, place.at[0], &results);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        Row leaves = {operands[0].first + i * operands[0].stride, elements->along_axis};
        const Value *bias = node->operands[1] ? operands[1].first + i * operands[1].stride : NULL;
        results.values[i * results.stride] =
            scalar_root(node, scalar_tree(evaluator->circuit, node, leaves, bias, evaluator->branches, NULL));
    }
}

/* The last axis, whose elements lie side by side, unless it is short and another is longer. */
static int row_axis(Signal node, const Box *box)
{
    int along = MAX(node->shape.rank - 1, 0);
    for (int axis = along - 1; axis >= 0 && box_extent(box, along) < LONG_ROW; axis--)
        if (box_extent(box, axis) > box_extent(box, along))
            along = axis;
    return along;
}

static void settle_node(Evaluator *evaluator, Signal node, const Box *box)
{
    int along = row_axis(node, box);
    uint32_t count = node->kind == NODE_ALL_BUT_SELF ? 1 : box_extent(box, along);
    for (uint32_t a = box->first.at[0]; a < box->end.at[0]; a += along == 0 ? count : 1)
        for (uint32_t b = box->first.at[1]; b < box->end.at[1]; b += along == 1 ? count : 1)
            for (uint32_t c = box->first.at[2]; c < box->end.at[2]; c += along == 2 ? count : 1)
                settle_row(evaluator, node, (Place){{a, b, c}}, along, count);
}

static void settle_port(Evaluator *evaluator, Signal port, const Box *box, const double *numbers)
{
    for (uint32_t i = box->first.at[0]; i < box->end.at[0]; i++)
        evaluator->nodes[port->id].values[i] = circuit_value(evaluator->circuit, port, numbers[i]);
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

static bool settle(Evaluator *evaluator, Signal node, Box box, const Patterns *patterns, uint64_t row,
                   GError **error)
{
    if (node->kind == NODE_REGISTER)
        return true;
    if (!make_room(&evaluator->nodes[node->id], node, error))
        return false;
    if (node->kind == NODE_INPUT)
        settle_port(evaluator, node, &box, patterns->x + row * patterns->inputs);
    else if (node->kind == NODE_GOAL)
        settle_port(evaluator, node, &box, patterns->goal + row * patterns->goals);
    else
        settle_node(evaluator, node, &box);
    return true;
}

bool evaluator_settle(Evaluator *evaluator, Phase phase, const Patterns *patterns, uint32_t row,
                      GError **error)
{
    FOR_EACH_NODE (node, evaluator->circuit->net)
        if (phase->roles[node->id].present &&
            !settle(evaluator, node, box_of_all(&node->shape), patterns, row, error))
            return false;
    return true;
}

bool evaluator_settle_part(Evaluator *evaluator, const Box *demand, const Patterns *patterns, uint32_t row,
                           GError **error)
{
    FOR_EACH_NODE (node, evaluator->circuit->net)
        if (!box_is_empty(&demand[node->id]) &&
            !settle(evaluator, node, demand[node->id], patterns, row, error))
            return false;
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
