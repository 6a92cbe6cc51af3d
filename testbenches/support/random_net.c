#include "testbenches/support/random_net.h"

#include <stdio.h>

#include "support/random.h"
#include "testbenches/support/testing.h"

enum { PLAIN_AXES = 3, MOST_ELEMENTS = 12000 };

typedef struct {
    Net *net;
    Random random;
    Axis axes[PLAIN_AXES], others; /* `others` is one shorter than the first axis, or NULL */
    int names;
    char name[16];
} Maker;

static uint32_t draw(Maker *maker, uint32_t limit)
{
    return random_below(random_next(&maker->random), limit);
}

static const char *fresh_name(Maker *maker)
{
    snprintf(maker->name, sizeof maker->name, "s%d", maker->names++);
    return maker->name;
}

static bool unite(Shape *shape, const Shape *other)
{
    for (int i = 0; i < other->rank; i++)
        if (!shape_add(shape, other->axes[i]))
            return false;
    return shape->count <= MOST_ELEMENTS;
}

/* A signal whose axes can join *shape, and then do. Later signals are likelier, so that chains grow long. */
static Signal pick(Maker *maker, SignalType type, Shape *shape)
{
    int count = maker->net->node_count;
    int start = count - 1 - (int)draw(maker, draw(maker, 2) ? MIN(count, 4) : count);
    for (int i = 0; i < count; i++) {
        Signal node = maker->net->nodes[(start + count - i) % count];
        Shape united = *shape;
        if (node->type == type && node->kind != NODE_OPERAND && unite(&united, &node->shape)) {
            *shape = united;
            return node;
        }
    }
    fail_msg("there is a scalar of each type");
    return NULL;
}

/* One with no axis beyond those of `shape`; with `indexed`, an index into that axis. NULL if it finds none.
 */
static Signal pick_within(Maker *maker, SignalType type, const Shape *shape, Axis indexed)
{
    for (int attempt = 0; attempt < 30; attempt++) {
        Signal node = pick(maker, type, &SCALAR_SHAPE);
        if (shape_includes(shape, &node->shape) && (!indexed || node->indexed == indexed))
            return node;
    }
    return NULL;
}

static Signal new_register(Maker *maker, const Shape *shape)
{
    Axes axes = SCALAR;
    for (int i = 0; i < shape->rank; i++)
        axes.axis[i] = shape->axes[i];
    return net_register(maker->net, fresh_name(maker), axes, 0.25 * draw(maker, 3), draw(maker, 4) ? 1 : 0);
}

static void add_along_axis(Maker *maker, Signal a)
{
    Net *net = maker->net;
    Axis axis = a->shape.axes[draw(maker, a->shape.rank)];
    Shape rest = shape_without(&a->shape, axis);
    Signal (*const trees[])(Net *, const char *, Signal, Axis) = {net_sum, net_min, net_argmin, net_argmax};
    Signal index = pick_within(maker, TYPE_INDEX, &SCALAR_SHAPE, axis);
    uint32_t choice = draw(maker, 8);
    if (choice >= 5 && index) {
        (choice == 5 ? net_multiplexer : net_select)(net, fresh_name(maker), a, index);
    } else if (choice >= 4) {
        Signal bias = new_register(maker, draw(maker, 3) ? &rest : &SCALAR_SHAPE);
        net_sum_with(net, fresh_name(maker), a, axis, bias);
    } else {
        trees[choice](net, fresh_name(maker), a, axis);
    }
}

static void add_unary(Maker *maker, Signal a)
{
    Net *net = maker->net;
    Shape wider = a->shape;
    Axis axis = maker->axes[draw(maker, PLAIN_AXES)];
    uint32_t choice = draw(maker, 9);
    if (choice == 0)
        net_decay(net, fresh_name(maker), a, random_between(&maker->random, 0.5, 1));
    else if (choice == 1)
        net_shift(net, fresh_name(maker), a, (int)draw(maker, 9) - 4);
    else if (choice == 2)
        net_round(net, fresh_name(maker), a);
    else if (choice == 3)
        net_clamp(net, fresh_name(maker), a, -0.5 * draw(maker, 3), 0.75);
    else if (choice == 4 && shape_add(&wider, axis) && wider.count <= MOST_ELEMENTS)
        net_spread(net, fresh_name(maker), a, axis);
    else if (choice < 7 && maker->others && shape_find(&a->shape, maker->axes[0]) >= 0 &&
             shape_find(&a->shape, maker->others) < 0 && shape_add(&wider, maker->others) &&
             wider.count <= MOST_ELEMENTS)
        net_all_but_self(net, fresh_name(maker), a, maker->axes[0], maker->others);
    else
        net_table(net, fresh_name(maker), a, (Table){draw(maker, 4), 0.5, -1});
}

static void add_logic(Maker *maker)
{
    Net *net = maker->net;
    Shape shape = SCALAR_SHAPE;
    uint32_t choice = draw(maker, 8);
    SignalType type = choice < 3 ? TYPE_FLAG : TYPE_INDEX;
    Signal a = pick(maker, type, &shape), b = pick(maker, type, &shape);
    if (choice < 2)
        (choice ? net_and : net_or)(net, fresh_name(maker), a, b);
    else if (choice == 2)
        net_not(net, fresh_name(maker), a);
    else if (choice == 3 || a->shape.rank)
        net_equal(net, fresh_name(maker), a, b);
    else if (choice == 4)
        net_next(net, fresh_name(maker), a);
    else
        net_one_hot(net, a);
}

static void add_node(Maker *maker)
{
    Signal (*const binary[])(Net *, const char *, Signal, Signal) = {net_add, net_sub, net_mul,
                                                                     net_mul, net_div, net_less};
    Shape shape = SCALAR_SHAPE;
    Signal a = pick(maker, TYPE_NUMBER, &shape), b = pick(maker, TYPE_NUMBER, &shape);
    uint32_t choice = draw(maker, 18);
    if (choice < G_N_ELEMENTS(binary))
        binary[choice](maker->net, fresh_name(maker), a, b);
    else if (choice == 6)
        net_choose(maker->net, fresh_name(maker), pick(maker, TYPE_FLAG, &shape), a, b);
    else if (choice < 10)
        add_logic(maker);
    else if (choice < 15 && a->shape.rank)
        add_along_axis(maker, a);
    else
        add_unary(maker, a);
}

static void add_sources(Maker *maker)
{
    Net *net = maker->net;
    net_input(net, "x", maker->axes[draw(maker, PLAIN_AXES)]);
    net_flag_register(net, fresh_name(maker));
    net_constant(net, fresh_name(maker), 0.3 * draw(maker, 5) - 0.3);
    net_constant_index(net, fresh_name(maker), maker->axes[0], draw(maker, maker->axes[0]->size));
    for (int i = 0; i < PLAIN_AXES; i++)
        net_index_register(net, fresh_name(maker), maker->axes[i]);
    for (int i = 0; i < 4; i++) {
        Shape shape = SCALAR_SHAPE;
        for (uint32_t rank = draw(maker, 4); rank > 0; rank--)
            shape_add(&shape, maker->axes[draw(maker, PLAIN_AXES)]);
        new_register(maker, shape.count <= MOST_ELEMENTS ? &shape : &SCALAR_SHAPE);
    }
}

/* NULL, a flag or the AND of two. */
static Signal pick_enable(Maker *maker, const Shape *shape)
{
    Signal flags[2] = {0};
    for (uint32_t i = draw(maker, 3); i > 0; i--) {
        Axis axis = shape->rank && draw(maker, 2) ? shape->axes[draw(maker, shape->rank)] : NULL;
        Signal index = axis ? pick_within(maker, TYPE_INDEX, &SCALAR_SHAPE, axis) : NULL;
        Signal flag = index ? net_one_hot(maker->net, index) : pick_within(maker, TYPE_FLAG, shape, NULL);
        flags[!!flags[0]] = flag && flag->kind != NODE_AND ? flag : NULL;
    }
    return flags[1] ? net_and(maker->net, fresh_name(maker), flags[0], flags[1]) : flags[0];
}

static void write_register(Maker *maker, Signal bank)
{
    Signal enable = pick_enable(maker, &bank->shape);
    for (int write = 0; write < 2; write++) {
        Signal value = pick_within(maker, bank->type, &bank->shape, bank->indexed);
        if (value && bank->type == TYPE_NUMBER && draw(maker, 2))
            value = net_sub(maker->net, fresh_name(maker), bank, value);
        if (value)
            net_write(maker->net, bank, value, enable);
        if (!enable || draw(maker, 2))
            return;
        enable = net_not(maker->net, fresh_name(maker), enable);
    }
}

/* Gives a signal that nothing reads a register of its own. */
static void keep(Maker *maker, Signal node)
{
    Net *net = maker->net;
    if (node->type == TYPE_INDEX)
        node = net_equal(net, fresh_name(maker), node, pick_within(maker, TYPE_INDEX, &node->shape, NULL));
    Signal bank = new_register(maker, &node->shape);
    if (node->type == TYPE_NUMBER) {
        net_write(net, bank, node, pick_enable(maker, &node->shape));
        return;
    }
    Signal step = net_constant(net, fresh_name(maker), 0.01);
    Signal raised = net_add(net, fresh_name(maker), bank, step);
    net_write(net, bank, net_choose(net, fresh_name(maker), node, raised, bank), NULL);
}

static void add_phase(Maker *maker, const char *name, int first_node, int nodes)
{
    Net *net = maker->net;
    net_stage(net, net_phase(net, name), ORDER_RANDOM, LENGTH_CHOSEN, 0);
    for (int i = 0; i < nodes; i++)
        add_node(maker);
    for (int id = 0, count = net->node_count; id < count; id++)
        if (net->nodes[id]->kind == NODE_REGISTER && draw(maker, 4))
            write_register(maker, net->nodes[id]);

    int count = net->node_count;
    g_autofree bool *is_read = g_new0(bool, count);
    FOR_EACH_NODE (node, net)
        for (int slot = 0; slot < node->operand_count; slot++)
            is_read[node->operands[slot]->id] = true;
    for (int id = first_node; id < count; id++)
        if (!is_read[id] && node_family(net->nodes[id]) != FAMILY_SOURCE)
            keep(maker, net->nodes[id]);
}

Net *random_net(uint64_t seed, int nodes, uint32_t longest_axis)
{
    Net *net = net_new("random");
    Maker maker = {.net = net, .random.key = seed};
    for (int i = 0; i < PLAIN_AXES; i++) {
        uint32_t size =
            draw(&maker, 4) ? 1 + draw(&maker, draw(&maker, 2) ? 5 : longest_axis) : 4U << draw(&maker, 3);
        maker.axes[i] = net_axis(net, fresh_name(&maker), size);
    }
    if (maker.axes[0]->size > 1)
        maker.others = net_axis(net, "others", maker.axes[0]->size - 1);
    net_module(net, "all");
    net_step(net, "all", NULL, NULL);
    add_sources(&maker);

    /* The answer comes first, as it may not read the goal. */
    for (int i = 0; i < nodes / 3; i++)
        add_node(&maker);
    net_recall(net, net->nodes[net->node_count - 1]);
    (draw(&maker, 2) ? net_goal : net_goal_class)(net, "goal", maker.axes[draw(&maker, PLAIN_AXES)]);
    add_phase(&maker, "first", 0, nodes / 3);
    add_phase(&maker, "second", net->node_count, nodes / 3);

    GError *error = NULL;
    net_finish(net, &error);
    assert_no_error(error);
    return net;
}
