/* Het, the heterogeneous architecture (thesis 7.1): error-weighted k-means divides the input space into K
 * regions, and a linear expert learns each. */
#include "arch/architecture.h"

#include <stddef.h>

static void build(Net *net, const Design *design)
{
    Axis k = net_axis(net, "k", design->k);
    Axis n = net_axis(net, "n", design->n);
    Axis m = net_axis(net, "m", design->m);
    Pattern pattern = pattern_ports(net, m, n, design->classify);
    Partition partition = partition_new(net, k, m, design, true);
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
    Signal centre_rate = rate_for_centres(net, &partition);
    Signal expert_rate = rate_for_experts(net, centre_rate, design);

    net_step(net, "update_centres", decide, adapt);
    partition_update(net, &partition, pattern.x, winner, centre_rate);

    net_step(net, "update_weights", decide, adapt);
    net_module(net, experts.module);
    Signal won = net_one_hot(net, winner);
    Signal residual = net_sub(net, "residual", pattern.goal, opinions);
    Signal delta = net_mul(net, "delta", expert_rate, residual);
    linear_update(net, &experts, pattern.x, delta, enable_both(net, "learns", won, verdict.rows));

    /* A classifier's error counts its mistakes: the squares of the one-hot goal add up to 1. */
    net_step(net, "update_errors", decide, adapt);
    net_module(net, "error_update");
    Signal miss = design->classify ? net_spread(net, "miss", pattern.goal, k) : residual;
    partition_update_error(net, &partition, miss, n, enable_both(net, "erred", won, verdict.mistake));
}

const Architecture het_architecture = {
    .name = "het",
    .title = "Het",
    .takes = TAKES_K | TAKES_GOAL | TAKES_ALPHA | TAKES_RATE,
    .usual = {{.k = 8, .rate = 0.01}, {.k = 8, .rate = 0.01}},
    .build = build,
};
