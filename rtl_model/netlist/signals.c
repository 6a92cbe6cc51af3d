/* The calls that add a node: each checks its operands and works out the result's type and shape. */
#include "rtl_model/netlist/growth.h"

#include <math.h>
#include <string.h>

static bool add_axis(Net *net, const char *name, Shape *shape, Axis axis)
{
    return net_require(net, axis, name, "needs an axis") &&
           net_require(net, shape->rank < MAX_RANK || shape_find(shape, axis) >= 0, name,
                       "would have more than three axes") &&
           net_require(net, shape_add(shape, axis), name,
                       "would have more elements than a 64-bit count holds");
}

static bool has_axis(Net *net, const char *name, Signal a, Axis axis)
{
    return net_require(net, shape_find(&a->shape, axis) >= 0, name,
                       "works along an axis that its operand lacks");
}

/* Appends a node that has all the axes of its operands, and `extra` if there is one. */
static Signal broadcast(Net *net, const char *name, Node node, Axis extra)
{
    node.shape = SCALAR_SHAPE;
    for (int slot = 0; slot < MAX_OPERANDS && node.operands[slot]; slot++)
        for (int i = 0; i < node.operands[slot]->shape.rank; i++)
            add_axis(net, name, &node.shape, node.operands[slot]->shape.axes[i]);
    if (extra)
        add_axis(net, name, &node.shape, extra);
    return net_append(net, name, node);
}

static Signal unary(Net *net, const char *name, Signal a, Node node)
{
    node.operands[0] = a;
    return net_expect(net, name, a, node.type) ? broadcast(net, name, node, NULL) : NULL;
}

static Signal binary(Net *net, const char *name, NodeKind kind, Signal a, Signal b, SignalType from,
                     SignalType to)
{
    if (!net_expect(net, name, a, from) || !net_expect(net, name, b, from))
        return NULL;
    return broadcast(net, name, (Node){.kind = kind, .type = to, .operands = {a, b}}, NULL);
}

static Signal find_companion(const Net *net, Signal a, NodeKind kind)
{
    for (int id = a->id + 1; id < net->node_count; id++)
        if (net->nodes[id]->kind == kind && net->nodes[id]->operands[0] == a)
            return net->nodes[id];
    return NULL;
}

/* The one node of its kind that reads `a`, which stands beside `a` and is named after it. */
static Signal companion(Net *net, Signal a, NodeKind kind, SignalType type, const char *suffix)
{
    Signal found = find_companion(net, a, kind);
    if (found)
        return found;
    char name[2 * NAME_SIZE];
    g_stpcpy(g_stpcpy(name, a->name), suffix);
    Node node = {.kind = kind, .type = type, .operands = {a}, .module = a->module, .step = a->step};
    node.axis = a->indexed;
    return broadcast(net, name, node, a->indexed);
}

/* ---- Sources ---- */

static Signal port(Net *net, const char *name, Signal *slot, Node node, Axis axis)
{
    if (!net_require(net, axis, name, "needs an axis") ||
        !net_require(net, !*slot, name, "is a second input or goal; a netlist has one of each"))
        return NULL;
    return *slot = broadcast(net, name, node, node.indexed ? NULL : axis);
}

Signal net_input(Net *net, const char *name, Axis axis)
{
    return port(net, name, &net->input, (Node){.kind = NODE_INPUT}, axis);
}

Signal net_goal(Net *net, const char *name, Axis axis)
{
    return port(net, name, &net->goal, (Node){.kind = NODE_GOAL}, axis);
}

Signal net_goal_class(Net *net, const char *name, Axis classes)
{
    return port(net, name, &net->goal, (Node){.kind = NODE_GOAL, .type = TYPE_INDEX, .indexed = classes},
                classes);
}

Signal net_constant(Net *net, const char *name, double value)
{
    net_require(net, isfinite(value), name, "needs a finite value");
    return broadcast(net, name, (Node){.kind = NODE_CONSTANT, .constant = value}, NULL);
}

Signal net_constant_index(Net *net, const char *name, Axis axis, uint32_t position)
{
    net_require(net, axis && position < axis->size, name, "needs a position within its axis");
    Node node = {.kind = NODE_CONSTANT, .type = TYPE_INDEX, .indexed = axis, .constant = position};
    return broadcast(net, name, node, NULL);
}

static Signal bank(Net *net, const char *name, Axes axes, Node node)
{
    node.kind = NODE_REGISTER;
    node.shape = SCALAR_SHAPE;
    node.first = net->state_size;
    for (int i = 0; i < MAX_RANK && axes.axis[i]; i++)
        add_axis(net, name, &node.shape, axes.axis[i]);
    bool overflows = __builtin_add_overflow(net->state_size, node.shape.count, &net->state_size);
    net_require(net, !overflows, name, "makes more registers than a 64-bit count holds");
    return net_append(net, name, node);
}

Signal net_register(Net *net, const char *name, Axes axes, double start, double spread)
{
    net_require(net, isfinite(start) && isfinite(spread), name, "needs a finite value");
    return bank(net, name, axes, (Node){.start = start, .spread = spread});
}

Signal net_flag_register(Net *net, const char *name)
{
    return bank(net, name, SCALAR, (Node){.type = TYPE_FLAG});
}

Signal net_index_register(Net *net, const char *name, Axis axis)
{
    net_require(net, axis, name, "needs an axis");
    return bank(net, name, SCALAR, (Node){.type = TYPE_INDEX, .indexed = axis});
}

/* ---- Operators ---- */

Signal net_add(Net *net, const char *name, Signal a, Signal b)
{
    return binary(net, name, NODE_ADD, a, b, TYPE_NUMBER, TYPE_NUMBER);
}

Signal net_sub(Net *net, const char *name, Signal a, Signal b)
{
    return binary(net, name, NODE_SUBTRACT, a, b, TYPE_NUMBER, TYPE_NUMBER);
}

static Signal multiplier(Net *net, const char *name, NodeKind kind, Signal a, Signal b)
{
    if (!net_expect(net, name, a, TYPE_NUMBER) || !net_expect(net, name, b, TYPE_NUMBER))
        return NULL;
    a = companion(net, a, NODE_OPERAND, TYPE_NUMBER, "_op");
    b = companion(net, b, NODE_OPERAND, TYPE_NUMBER, "_op");
    return binary(net, name, kind, a, b, TYPE_NUMBER, TYPE_NUMBER);
}

Signal net_mul(Net *net, const char *name, Signal a, Signal b)
{
    return multiplier(net, name, NODE_MULTIPLY, a, b);
}

Signal net_square(Net *net, const char *name, Signal a)
{
    return net_mul(net, name, a, a);
}

Signal net_div(Net *net, const char *name, Signal a, Signal b)
{
    return multiplier(net, name, NODE_DIVIDE, a, b);
}

Signal net_decay(Net *net, const char *name, Signal a, double alpha)
{
    net_require(net, alpha > 0 && alpha <= 1, name, "needs an alpha above 0 and at most 1");
    return unary(net, name, a, (Node){.kind = NODE_DECAY, .beta = 1 - alpha});
}

Signal net_table(Net *net, const char *name, Signal a, Table table)
{
    net_require(net, isfinite(table.scale) && isfinite(table.offset), name, "needs a finite value");
    return unary(net, name, a, (Node){.kind = NODE_TABLE, .table = table});
}

Signal net_less(Net *net, const char *name, Signal a, Signal b)
{
    return binary(net, name, NODE_LESS, a, b, TYPE_NUMBER, TYPE_FLAG);
}

static bool is_single_index(Net *net, const char *name, Signal index)
{
    return net_expect(net, name, index, TYPE_INDEX) &&
           net_require(net, index->shape.rank == 0, name, "needs a single index, not an array of them");
}

static Signal selection(Net *net, const char *name, NodeKind kind, Signal a, Signal index)
{
    if (!net_expect(net, name, a, TYPE_NUMBER) || !is_single_index(net, name, index) ||
        !has_axis(net, name, a, index->indexed))
        return NULL;
    Node node = {.kind = kind, .operands = {a, index, net_one_hot(net, index)}, .axis = index->indexed};
    node.shape = shape_without(&a->shape, node.axis);
    return net_append(net, name, node);
}

Signal net_multiplexer(Net *net, const char *name, Signal a, Signal index)
{
    return selection(net, name, NODE_MULTIPLEXER, a, index);
}

/* ---- Trees ---- */

static Signal tree(Net *net, const char *name, NodeKind kind, Signal a, Axis axis, Signal last_leaf)
{
    if (!net_expect(net, name, a, TYPE_NUMBER) || !has_axis(net, name, a, axis))
        return NULL;
    Node node = {
        .kind = kind, .operands = {a, last_leaf}, .axis = axis, .shape = shape_without(&a->shape, axis)};
    if (kind == NODE_ARGMIN || kind == NODE_ARGMAX) {
        node.type = TYPE_INDEX;
        node.indexed = axis;
    }
    /* A source is never late, so each level of the tree has one tick. */
    if (last_leaf)
        net_require(net,
                    node_family(last_leaf) == FAMILY_SOURCE && shape_includes(&node.shape, &last_leaf->shape),
                    name, "needs a bias that is a source and has only axes of the sum");
    return net_append(net, name, node);
}

Signal net_sum(Net *net, const char *name, Signal a, Axis axis)
{
    return tree(net, name, NODE_SUM, a, axis, NULL);
}

Signal net_sum_with(Net *net, const char *name, Signal a, Axis axis, Signal bias)
{
    return net_expect(net, name, bias, TYPE_NUMBER) ? tree(net, name, NODE_SUM, a, axis, bias) : NULL;
}

Signal net_min(Net *net, const char *name, Signal a, Axis axis)
{
    return tree(net, name, NODE_MINIMUM, a, axis, NULL);
}

Signal net_argmin(Net *net, const char *name, Signal a, Axis axis)
{
    return tree(net, name, NODE_ARGMIN, a, axis, NULL);
}

Signal net_argmax(Net *net, const char *name, Signal a, Axis axis)
{
    return tree(net, name, NODE_ARGMAX, a, axis, NULL);
}

/* ---- Wiring ---- */

Signal net_select(Net *net, const char *name, Signal a, Signal index)
{
    return selection(net, name, NODE_SELECT, a, index);
}

Signal net_choose(Net *net, const char *name, Signal flag, Signal yes, Signal no)
{
    if (!net_expect(net, name, flag, TYPE_FLAG) || !net_expect(net, name, yes, TYPE_NUMBER) ||
        !net_expect(net, name, no, TYPE_NUMBER))
        return NULL;
    return broadcast(net, name, (Node){.kind = NODE_CHOOSE, .operands = {flag, yes, no}}, NULL);
}

Signal net_one_hot(Net *net, Signal index)
{
    return is_single_index(net, "net_one_hot", index)
               ? companion(net, index, NODE_ONE_HOT, TYPE_FLAG, "_mask")
               : NULL;
}

Signal net_equal(Net *net, const char *name, Signal a, Signal b)
{
    return binary(net, name, NODE_EQUAL, a, b, TYPE_INDEX, TYPE_FLAG);
}

Signal net_next(Net *net, const char *name, Signal index)
{
    if (!is_single_index(net, name, index))
        return NULL;
    return unary(net, name, index, (Node){.kind = NODE_NEXT, .type = TYPE_INDEX, .indexed = index->indexed});
}

Signal net_and(Net *net, const char *name, Signal a, Signal b)
{
    return binary(net, name, NODE_AND, a, b, TYPE_FLAG, TYPE_FLAG);
}

Signal net_or(Net *net, const char *name, Signal a, Signal b)
{
    return binary(net, name, NODE_OR, a, b, TYPE_FLAG, TYPE_FLAG);
}

Signal net_not(Net *net, const char *name, Signal a)
{
    return unary(net, name, a, (Node){.kind = NODE_NOT, .type = TYPE_FLAG});
}

Signal net_spread(Net *net, const char *name, Signal a, Axis axis)
{
    if (!net_expect(net, name, a, TYPE_NUMBER) || !net_require(net, axis, name, "needs an axis"))
        return NULL;
    return broadcast(net, name, (Node){.kind = NODE_SPREAD, .operands = {a}}, axis);
}

Signal net_shift(Net *net, const char *name, Signal a, int places)
{
    net_require(net, places >= -60 && places <= 60, name, "may shift by at most 60 places");
    return unary(net, name, a, (Node){.kind = NODE_SHIFT, .places = places});
}

Signal net_round(Net *net, const char *name, Signal a)
{
    return unary(net, name, a, (Node){.kind = NODE_ROUND});
}

Signal net_clamp(Net *net, const char *name, Signal a, double low, double high)
{
    net_require(net, isfinite(low) && isfinite(high) && low <= high, name,
                "needs finite bounds, the lower one first");
    return unary(net, name, a, (Node){.kind = NODE_CLAMP, .low = low, .high = high});
}

Signal net_all_but_self(Net *net, const char *name, Signal a, Axis axis, Axis others)
{
    if (!net_expect(net, name, a, TYPE_NUMBER) || !has_axis(net, name, a, axis) ||
        !net_require(net, others && others->size == axis->size - 1 && shape_find(&a->shape, others) < 0, name,
                     "needs a further axis that is one shorter"))
        return NULL;
    Node node = {.kind = NODE_ALL_BUT_SELF, .operands = {a}, .axis = axis, .others = others};
    return broadcast(net, name, node, others);
}

void net_share_point(Net *net, Signal a, Signal b)
{
    if (!net_expect(net, "net_share_point", a, TYPE_NUMBER) || !net_expect(net, a->name, b, TYPE_NUMBER))
        return;
    net->nodes[a->id]->twin = b;
    Signal operand = find_companion(net, a, NODE_OPERAND);
    if (operand)
        net->nodes[operand->id]->twin = find_companion(net, b, NODE_OPERAND);
}
