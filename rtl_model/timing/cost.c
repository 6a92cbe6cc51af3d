#include "rtl_model/timing/cost.h"

#include <math.h>

#include "rtl_model/netlist/activity.h"
#include "rtl_model/timing/folding.h"

/* No partial count is larger than the total, so only that one is checked. */
static bool count_operators(Cost *cost, GError **error)
{
    FOR_EACH_NODE (node, cost->net) {
        Operator kind = node_operator(node);
        if (kind == NO_OPERATOR)
            continue;
        uint64_t count = node_operators(node, node->shape.count);
        if (count > INT64_MAX - cost->parallel.operators.of[kind])
            return misuse(error, "the design has more %ss than a 64-bit count holds",
                          operator_info[kind].name);
        cost->parallel.operators.of[kind] += count;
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

/* A figure that is not given does no harm where there is nothing to apply it to. */
static double energy_of(const Counts *active, const CostLibrary *library)
{
    double energy = 0;
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        if (active->of[kind])
            energy += (double)active->of[kind] * library->operators[kind].energy_pj;
    return energy;
}

static bool add_product(uint64_t *sum, uint64_t a, uint64_t b)
{
    uint64_t product;
    return !__builtin_mul_overflow(a, b, &product) && !__builtin_add_overflow(*sum, product, sum) &&
           *sum <= INT64_MAX;
}

static bool fold(Cost *cost, GError **error)
{
    const Hardware *hardware = &cost->hardware;
    cost->total.operators = (Counts){{0}};
    for (int id = 0; id <= cost->net->phase_count; id++) {
        PhaseCost *phase = &cost->phases[id];
        uint64_t work = 0;
        for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
            if (!add_product(&work, phase->active.of[kind], hardware->library.operators[kind].delay))
                return misuse(error, "the design is too large to fold: a cycle's work passes a 64-bit count");
        phase->schedule = schedule_folded(cost->net, net_phase_at(cost->net, id), &hardware->library,
                                          hardware->limits, hardware->serial);
        uint64_t *units = cost->total.operators.of;
        for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
            units[kind] = MAX(units[kind], phase->schedule->folding->units.of[kind]);
    }
    return true;
}

static uint64_t bits_of(Signal bank)
{
    if (bank->type == TYPE_INDEX)
        return ceiling_log2(bank->indexed->size);
    return bank->type == TYPE_FLAG ? 1 : WORD_BITS;
}

static bool count_storage(Cost *cost, GError **error)
{
    uint64_t bits = 0, waiting = 0;
    bool fits = true;
    FOR_EACH_NODE (node, cost->net)
        if (node->kind == NODE_REGISTER)
            fits = fits && add_product(&bits, node->shape.count, bits_of(node));
    cost->storage.state_bits = bits;
    for (int id = 0; id <= cost->net->phase_count; id++)
        if (cost->phases[id].schedule->folding)
            waiting = MAX(waiting, cost->phases[id].schedule->folding->waiting_results);
    if (!fits || !add_product(&bits, waiting, WORD_BITS))
        return misuse(error, "the design has more bits of storage than a 64-bit count holds");
    cost->storage.buffer_bits = waiting * WORD_BITS;
    cost->storage.area = (double)bits * cost->hardware.library.register_bit_area;
    return true;
}

Cost *cost_new(const Net *net, const Hardware *hardware, Arithmetic arithmetic, GError **error)
{
    g_autoptr(Cost) cost = g_new0(Cost, 1);
    cost->net = net;
    cost->hardware = *hardware;
    cost->modules = g_new0(Footprint, net->module_count);
    CostLibrary *library = &cost->hardware.library;
    cost_library_scale(library, arithmetic);
    if (!count_operators(cost, error))
        return NULL;
    cost->total = cost->parallel;
    if (hardware_is_folded(hardware) && !fold(cost, error))
        return NULL;
    for (int id = 0; id <= net->phase_count; id++) {
        PhaseCost *phase = &cost->phases[id];
        if (!phase->schedule)
            phase->schedule = schedule_new(net, net_phase_at(net, id), library, hardware->schedule);
        phase->energy_pj = energy_of(&phase->active, library);
    }
    price(&cost->total, library);
    price(&cost->parallel, library);
    for (int id = 0; id < net->module_count; id++)
        price(&cost->modules[id], library);
    return count_storage(cost, error) ? g_steal_pointer(&cost) : NULL;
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

double cost_run_energy(const Cost *cost, const double cycles[MAX_PHASES])
{
    double energy = 0;
    for (int id = 0; id < cost->net->phase_count; id++)
        energy += cycles[id] * cost->phases[id].energy_pj;
    return energy;
}

double cost_use(const Cost *cost, Phase phase, Operator kind)
{
    double units = (double)cost->total.operators.of[kind];
    double work =
        (double)cost->phases[phase->id].active.of[kind] * cost->hardware.library.operators[kind].delay;
    return units > 0 ? work / (units * (double)cost_time(cost, phase)) : NAN;
}
