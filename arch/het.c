/* Het, the heterogeneous architecture (thesis 7.1): error-weighted k-means divides the input space into K
 * regions, and a linear expert learns each. The other rules of section 4.4 can take that one's place. */
#include "arch/architecture.h"

#include <stddef.h>

/* RULE_EXTD: each centre has a goal too, and the centre that moves is the nearest in both. Recall has no
 * goal, so the expert that learns is still the one that the input alone selects. */
static void update_extended(Net *net, const Design *design, const Partition *partition,
                            const Pattern *pattern, Signal distance, Signal rate)
{
    net_module(net, "extension");
    Signal centre = net_register(net, "centre", AXES(partition->k, pattern->n), design->centre_start, 0);
    Signal offset = net_sub(net, "offset", pattern->goal, centre);
    Signal further = net_sum(net, "further", net_square(net, "square", offset), pattern->n);
    Signal winner = net_argmin(net, "winner", net_add(net, "distance", distance, further), partition->k);
    Signal moved = net_add(net, "moved", centre, net_mul(net, "move", rate, offset));
    net_write(net, centre, moved, net_one_hot(net, winner));
    partition_update(net, partition, pattern->x, winner, rate);
}

/* RULE_ERRD. Nothing bounds this rate, so large goals make it diverge, as the thesis reports. */
static Signal rate_by_error(Net *net, const Pattern *pattern, Signal outputs, Signal rate)
{
    net_module(net, "rate");
    Signal residual = net_sub(net, "residual", pattern->goal, outputs);
    Signal error = net_sum(net, "squared_error", net_square(net, "square", residual), pattern->n);
    return net_mul(net, "eta_km", rate, error);
}

static void build(Net *net, const Design *design)
{
    Rule rule = design->rule;
    if (rule == RULE_OPTM || rule == RULE_CONS || rule == RULE_SQRT)
        net_fail(net, "het takes --partition ewgt, vwgt, extd, errd or trad, not %s", rule_names[rule]);
    Axis k = net_axis(net, "k", design->k);
    Axis n = net_axis(net, "n", design->n);
    Axis m = net_axis(net, "m", design->m);
    Pattern pattern = pattern_ports(net, m, n, design->classify);
    Partition partition = partition_by_rule(net, k, m, design, rule, 0);
    Linear experts = linear_new(net, "experts", AXES(k, n), m, TINY_START, 0);
    net_stage(net, net_phase(net, "train"), ORDER_RANDOM, LENGTH_CHOSEN, 0);

    Step deviate = net_step(net, "deviation", NULL, NULL);
    Signal deviation = partition_deviation(net, &partition, partition_distance(net, &partition, pattern.x));
    Step choose = net_step(net, "membership", deviate, NULL);
    Signal winner = partition_membership(net, &partition, deviation);

    Step consult = net_step(net, "expert_outputs", NULL, NULL);
    Signal opinions = linear_output(net, &experts, pattern.x); /* [k][n] */
    Step select = net_step(net, "multiplexer", choose, consult);
    net_module(net, "multiplexer");
    Signal outputs = net_multiplexer(net, "output", opinions, winner);
    Step decide = net_step(net, "post_processor", select, NULL);
    Verdict verdict = post_processor(net, &pattern, outputs);
    net_output(net, verdict.answer);
    net_recall(net, verdict.answer);

    Step adapt = net_step(net, "learning_rate", NULL, NULL);
    Signal centre_rate = partition.variation ? rate_for_centres(net, &partition) : rate_constant(net, design);
    Signal expert_rate = partition.variation ? rate_for_experts(net, centre_rate, design) : centre_rate;

    net_step(net, "update_centres", rule == RULE_EXTD ? deviate : decide, adapt);
    if (rule == RULE_ERRD)
        centre_rate = rate_by_error(net, &pattern, outputs, centre_rate);
    if (rule == RULE_EXTD)
        update_extended(net, design, &partition, &pattern, deviation, centre_rate);
    else
        partition_update(net, &partition, pattern.x, winner, centre_rate);

    net_step(net, "update_weights", decide, adapt);
    net_module(net, experts.module);
    Signal won = net_one_hot(net, winner);
    Signal residual = net_sub(net, "residual", pattern.goal, opinions);
    Signal delta = net_mul(net, "delta", expert_rate, residual);
    linear_update(net, &experts, pattern.x, delta, enable_both(net, "learns", won, verdict.rows));
    if (!partition.error)
        return;

    /* A classifier's error counts its mistakes: the squares of the one-hot goal add up to 1. */
    net_step(net, "update_errors", decide, adapt);
    net_module(net, "error_update");
    Signal miss = design->classify ? net_spread(net, "miss", pattern.goal, k) : residual;
    partition_update_error(net, &partition, miss, n, enable_both(net, "erred", won, verdict.mistake));
}

static unsigned ignores(const Design *design)
{
    return design->rule == RULE_EWGT || design->rule == RULE_VWGT ? 0 : TAKES_ALPHA | TAKES_TABLES;
}

const Architecture het_architecture = {
    .name = "het",
    .title = "Het",
    .takes = TAKES_K | TAKES_GOAL | TAKES_ALPHA | TAKES_RATE | TAKES_RULE | TAKES_TABLES,
    .usual = {{.k = 8, .rate = 0.01}, {.k = 8, .rate = 0.01}},
    .build = build,
    .ignores = ignores,
};
