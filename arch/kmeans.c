/* The partitioning module alone (thesis chapter 3): a vector quantiser that learns its K codewords on line.
 */
#include "arch/architecture.h"

#include <stddef.h>

static Signal centre_rate(Net *net, const Design *design, const Partition *partition, Signal winner)
{
    if (design->rule == RULE_OPTM)
        return rate_for_centres(net, partition);
    return design->rule == RULE_SQRT ? rate_by_wins(net, partition, winner) : rate_constant(net, design);
}

static void build(Net *net, const Design *design)
{
    Rule rule = design->rule;
    if (rule != RULE_OPTM && rule != RULE_CONS && rule != RULE_SQRT && rule != RULE_TRAD)
        net_fail(net, "kmeans takes --partition optm, cons, sqrt or trad, not %s", rule_names[rule]);
    if ((rule == RULE_CONS || rule == RULE_TRAD) && design->rate > 1)
        net_fail(net, "kmeans needs a --rate of at most 1, which moves a centre all the way to the pattern");
    Axis k = net_axis(net, "k", design->k);
    Axis m = net_axis(net, "m", design->m);
    net_module(net, "pattern");
    Signal x = net_input(net, "x", m);
    Partition partition = partition_by_rule(net, k, m, design, rule, design->centre_spread);
    net_stage(net, net_phase(net, "train"), ORDER_RANDOM, LENGTH_CHOSEN, 0);

    Step deviate = net_step(net, "deviation", NULL, NULL);
    Signal distance = partition_distance(net, &partition, x);
    Signal deviation = partition_deviation(net, &partition, distance);
    Step choose = net_step(net, "membership", deviate, NULL);
    Signal winner = partition_membership(net, &partition, deviation);
    net_output(net, winner);

    Step adapt = net_step(net, "learning_rate", rule == RULE_SQRT ? choose : NULL, NULL);
    Signal rate = centre_rate(net, design, &partition, winner);
    net_step(net, "update_centres", choose, adapt);
    partition_update(net, &partition, x, winner, rate);

    /* A bias helps learning only: the best codeword for a pattern is always the nearest. */
    net_step(net, "coding", deviate, NULL);
    net_module(net, "coder");
    Signal nearest = deviation == distance ? winner : net_argmin(net, "nearest", distance, k);
    net_recall(net, net_multiplexer(net, "codeword", partition.centre, nearest));
}

static unsigned ignores(const Design *design)
{
    bool averages = design->rule == RULE_OPTM || design->rule == RULE_CONS;
    bool adapts = design->rule == RULE_OPTM || design->rule == RULE_SQRT;
    return (averages ? 0 : TAKES_ALPHA) | (adapts ? TAKES_RATE : TAKES_TABLES);
}

const Architecture kmeans_architecture = {
    .name = "kmeans",
    .title = "k-means",
    .takes = TAKES_K | TAKES_ALPHA | TAKES_RATE | TAKES_RULE | TAKES_TABLES,
    .usual = {{.k = 16, .rate = 0.01, .rule = RULE_OPTM}},
    .build = build,
    .ignores = ignores,
};
