#include "rtl_model/timing/cost.h"

#include "rtl_model/netlist/activity.h"

/* No partial count is larger than the total, so only that one is checked. */
static bool count_operators(Cost *cost, GError **error)
{
    FOR_EACH_NODE (node, cost->net) {
        Operator kind = node_operator(node);
        if (kind == NO_OPERATOR)
            continue;
        uint64_t count = node_operators(node, node->shape.count);
        if (count > INT64_MAX - cost->total.operators.of[kind])
            return misuse(error, "the design has more %ss than a 64-bit count holds",
                          operator_info[kind].name);
        cost->total.operators.of[kind] += count;
        cost->modules[node->module->id].operators.of[kind] += count;
        for (int id = 0; id <= cost->net->phase_count; id++)
            cost->phases[id].active.of[kind] += active_operators(net_phase_at(cost->net, id), node);
    }
    return true;
}

static void price(Footprint *footprint, const CostLibrary *library)
{
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        footprint->area += (double)footprint->operators.of[kind] * library->operators[kind].area;
}

Cost *cost_new(const Net *net, const Hardware *hardware, Arithmetic arithmetic G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Cost) cost = g_new0(Cost, 1);
    cost->net = net;
    cost->hardware = *hardware;
    cost->modules = g_new0(Footprint, net->module_count);
    if (!count_operators(cost, error))
        return NULL;
    price(&cost->total, &hardware->library);
    for (int id = 0; id < net->module_count; id++)
        price(&cost->modules[id], &hardware->library);
    for (int id = 0; id <= net->phase_count; id++)
        cost->phases[id].schedule =
            schedule_new(net, net_phase_at(net, id), &hardware->library, hardware->schedule);
    return g_steal_pointer(&cost);
}

void cost_free(Cost *cost)
{
    if (!cost)
        return;
    for (int id = 0; id <= MAX_PHASES; id++)
        schedule_free(cost->phases[id].schedule);
    g_free(cost->modules);
    g_free(cost);
}

double cost_run_time(const Cost *cost, const double cycles[MAX_PHASES])
{
    double time = 0;
    for (int id = 0; id < cost->net->phase_count; id++)
        time += cycles[id] * (double)cost->phases[id].schedule->time;
    return time;
}
