/* The learning-rate unit. With logarithms to base K, 1 - H / ln K is
 *     (1 - log sum(v)) + sum(v log v) / sum(v),
 * and the bracket is a single table. */
#include "tacsim/modules.h"

#include <math.h>

Signal rate_for_centres(Net *net, const Partition *partition)
{
    net_module(net, "rate");
    uint32_t regions = axis_size(partition->k);
    double per_nat = regions > 1 ? 1 / log(regions) : 0; /* a single centre stays where it is */
    Table log_k = {TABLE_LOG, per_nat, 0};
    Table one_less_log_k = {TABLE_LOG, -per_nat, regions > 1};

    Signal variation = partition->variation;
    Signal total = net_sum(net, "total", variation, partition->k);
    Signal term = net_mul(net, "term", variation, net_table(net, "log", variation, log_k));
    Signal mean_log = net_div(net, "mean_log", net_sum(net, "terms", term, partition->k), total);
    Signal bracket = net_table(net, "bracket", total, one_less_log_k);
    return net_clamp(net, "eta_km", net_add(net, "imbalance", bracket, mean_log), 0, 1);
}

Signal rate_by_wins(Net *net, const Partition *partition, Signal winner)
{
    net_module(net, "rate");
    Signal turns = net_register(net, "turns", AXES(partition->k), 1, 0);
    Signal turn = net_select(net, "turn", turns, winner);
    net_write(net, turns, net_add(net, "next_turn", turn, net_constant(net, "one", 1)),
              net_one_hot(net, winner));
    Signal octaves = net_table(net, "octaves", turn, (Table){TABLE_LOG, M_LOG2E / 2, 0});
    return net_table(net, "eta_km", octaves, (Table){.function = TABLE_HALVING});
}

Signal rate_constant(Net *net, const Design *design)
{
    net_module(net, "rate");
    return net_constant(net, "eta", design->rate);
}

/* Scaling makes the largest square 15, give or take its rounding, which must not halve the limit. */
double rate_stable_limit(const Design *design)
{
    return exp2(floor(log2((1 + 1e-9) / (1 + design->largest_square))));
}

Signal rate_for_experts(Net *net, Signal centre_rate, const Design *design)
{
    net_module(net, "rate");
    Signal raised = net_add(net, "raised", centre_rate, net_constant(net, "least", design->rate));
    return net_clamp(net, "eta_lms", raised, 0, rate_stable_limit(design));
}
