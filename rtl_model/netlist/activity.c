#include "rtl_model/netlist/activity.h"

static bool guards_have(const Guards *guards, Signal flag)
{
    for (int i = 0; i < guards->count; i++)
        if (guards->flags[i] == flag)
            return true;
    return false;
}

bool guards_add(Guards *guards, Signal flag)
{
    if (guards_have(guards, flag))
        return true;
    if (guards->count == MAX_GUARDS)
        return false;
    guards->flags[guards->count++] = flag;
    return true;
}

/* A reader wants `node` where `guards` hold. The node keeps only the guards that all its readers share. */
static void demand(Role *roles, Signal node, const Guards *guards, bool needed)
{
    Role *role = &roles[node->id];
    Guards kept = {0};
    for (int i = 0; i < guards->count; i++) {
        Signal flag = guards->flags[i];
        if (shape_includes(&node->shape, &flag->shape) &&
            (!role->present || guards_have(&role->active, flag)))
            guards_add(&kept, flag);
    }
    *role = (Role){.present = true, .needed = role->needed || needed, .active = kept};
}

static void demand_operands(Role *roles, Signal node)
{
    static const Guards always = {0};
    const Role *role = &roles[node->id];
    Guards guards = role->active;
    if (node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER) {
        Signal mask = node->operands[2];
        guards_add(&guards, mask);
        demand(roles, mask, &always, role->needed);
    }
    /* An element of all-but-self reads other positions than its own. */
    for (int slot = 0; slot < node->operand_count; slot++)
        demand(roles, node->operands[slot], node->kind == NODE_ALL_BUT_SELF ? &always : &guards,
               role->needed);
}

Role *activity_find(const Net *net, Phase phase)
{
    static const Guards always = {0};
    Role *roles = g_new0(Role, net->node_count);
    if (phase->output)
        demand(roles, phase->output, &always, phase == &net->recall);
    for (int i = 0; i < phase->write_count; i++) {
        const Write *write = &phase->writes[i];
        demand(roles, write->value, &write->guards, true);
        if (write->enable)
            demand(roles, write->enable, &always, true);
    }
    for (int id = net->node_count - 1; id >= 0; id--)
        if (roles[id].present)
            demand_operands(roles, net->nodes[id]);
    return roles;
}

/* Positions at which a flag of one axis holds. */
static uint64_t population(Signal flag)
{
    uint64_t all = flag->shape.count;
    Signal a = flag->operands[0], b = flag->operands[1];
    if (flag->kind == NODE_ONE_HOT)
        return 1;
    if (flag->kind == NODE_NOT && a->kind == NODE_ONE_HOT)
        return all - 1;
    if (flag->kind != NODE_OR || a->shape.rank == 0 || b->shape.rank == 0)
        return all;
    uint64_t either = population(a) + population(b);
    return MIN(either, all);
}

ActivePositions active_positions(Phase phase, Signal node, Axis axis)
{
    const Guards *guards = &phase->roles[node->id].active;
    ActivePositions fewest = {axis->size, NULL};
    for (int i = 0; i < guards->count; i++) {
        Signal flag = guards->flags[i];
        if (flag->shape.rank == 1 && flag->shape.axes[0] == axis && population(flag) < fewest.count)
            fewest = (ActivePositions){population(flag), flag};
    }
    return fewest;
}

uint64_t active_elements(Phase phase, Signal node)
{
    uint64_t elements = phase->roles[node->id].present;
    for (int i = 0; i < node->shape.rank && elements; i++)
        elements *= active_positions(phase, node, node->shape.axes[i]).count;
    return elements;
}

uint64_t active_operators(Phase phase, Signal node)
{
    return node->kind == NODE_MULTIPLEXER ? 0 : node_operators(node, active_elements(phase, node));
}
