/* The units' sums flow down the chain as one array. Each unit takes the first of them as its own, and adds
 * its output, weighted, to the rest. So a unit adds one multiplier, adder and table to the critical path,
 * however many units stand before it. */
#include "arch/cascade.h"

#include <stdio.h>

static void enter_unit(Net *net, uint32_t position)
{
    char name[24];
    snprintf(name, sizeof name, "unit%u", position + 1);
    net_module(net, name);
}

static void respond(Net *net, const Cascade *cascade, FrozenUnit *unit)
{
    Signal drive = unit->sum;
    if (cascade->step) {
        unit->step = net_select(net, "step", cascade->step, unit->self);
        drive = net_mul(net, "drive", unit->step, unit->sum);
    }
    Signal response = net_table(net, "response", drive, (Table){.function = TABLE_TANH});
    unit->installed = net_flag_register(net, "installed");
    unit->output = net_choose(net, "output", unit->installed, response, net_constant(net, "zero", 0));
}

/* Returns the axis of the units after this one, which `first` points at among `pending`. */
static Axis pass_on(Net *net, FrozenUnit *unit, uint32_t position, Signal pending, Axis waiting, Signal first)
{
    char name[24];
    snprintf(name, sizeof name, "after%u", position + 1);
    Axis later = net_axis(net, name, axis_size(waiting) - 1);
    Signal rest = net_select(net, "rest", net_all_but_self(net, "others", pending, waiting, later), first);
    unit->lateral = net_register(net, "lateral", AXES(later), 0, 0);
    unit->next_reader = net_index_register(net, "next_reader", later);
    unit->pending = net_add(net, "pending", rest, net_mul(net, "product", unit->lateral, unit->output));
    return later;
}

void cascade_build(Net *net, Cascade *cascade, Axis h, const Pattern *pattern, bool stepped)
{
    net_module(net, "cascade");
    *cascade = (Cascade){.h = h, .next = net_index_register(net, "next", h)};
    cascade->weight = net_register(net, "weight", AXES(h, pattern->m), 0, 0);
    cascade->bias = net_register(net, "bias", AXES(h), 0, 0);
    cascade->step = stepped ? net_register(net, "step", AXES(h), 0, 0) : NULL;
    Signal product = net_mul(net, "product", cascade->weight, pattern->x);
    Signal pending = net_sum_with(net, "sum", product, pattern->m, cascade->bias);
    cascade->outputs = net_constant(net, "zero", 0);

    Axis waiting = h;
    for (uint32_t i = 0; i < axis_size(h); i++) {
        FrozenUnit *unit = &cascade->units[i];
        enter_unit(net, i);
        unit->self = net_constant_index(net, "self", h, i);
        Signal first = net_constant_index(net, "first", waiting, 0);
        unit->sum = net_select(net, "sum", pending, first);
        respond(net, cascade, unit);
        Signal own_place = net_one_hot(net, unit->self);
        cascade->outputs = net_choose(net, "outputs", own_place, unit->output, cascade->outputs);
        if (i + 1 < axis_size(h)) {
            waiting = pass_on(net, unit, i, pending, waiting, first);
            pending = unit->pending;
        }
    }
}

static void connect(Net *net, const FrozenUnit *from, const Unit *to)
{
    Signal reader = net_and(net, "connects", from->installed, net_one_hot(net, from->next_reader));
    net_write(net, from->lateral, net_select(net, "new_lateral", to->lateral, from->self), reader);
    net_write(net, from->next_reader, net_next(net, "reader_after", from->next_reader), from->installed);
}

/* A run in `fixed` may grow units that the calibrating run left empty. */
static void share_points(Net *net, const FrozenUnit *frozen, const Unit *unit)
{
    net_share_point(net, frozen->sum, unit->sum);
    net_share_point(net, frozen->output, unit->output);
    if (frozen->step)
        net_share_point(net, frozen->step, unit->step);
    if (frozen->lateral) {
        net_share_point(net, frozen->lateral, unit->lateral);
        net_share_point(net, frozen->pending, unit->sum);
    }
}

void cascade_install(Net *net, const Cascade *cascade, const Unit *unit)
{
    net_module(net, "cascade");
    Signal place = net_one_hot(net, cascade->next);
    net_write(net, cascade->weight, unit->weight, place);
    net_write(net, cascade->bias, unit->bias, place);
    if (cascade->step)
        net_write(net, cascade->step, unit->step, place);
    net_write(net, cascade->next, net_next(net, "after_next", cascade->next), NULL);
    net_share_point(net, cascade->weight, unit->weight);
    net_share_point(net, cascade->bias, unit->weight);

    for (uint32_t i = 0; i < axis_size(cascade->h); i++) {
        const FrozenUnit *frozen = &cascade->units[i];
        enter_unit(net, i);
        Signal chosen = net_equal(net, "chosen", cascade->next, frozen->self);
        net_write(net, frozen->installed, chosen, chosen);
        if (frozen->lateral)
            connect(net, frozen, unit);
        share_points(net, frozen, unit);
    }
}
