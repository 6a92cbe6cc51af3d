/* RBF, normalised Gaussian radial basis functions (thesis 7.2). It learns in three phases: k-means places
 * the centres, their spacing gives one width, and least mean squares fits the heights. */
#include "arch/architecture.h"

#include <math.h>
#include <stddef.h>

static void centre_phase(Net *net, const Partition *partition, Signal x, Signal distance, Step measure)
{
    net_stage(net, net_phase(net, "center"), ORDER_RANDOM, LENGTH_CHOSEN, 0);
    Step choose = net_step(net, "membership", measure, NULL);
    Signal winner = partition_membership(net, partition, partition_deviation(net, partition, distance));
    Step adapt = net_step(net, "learning_rate", NULL, NULL);
    Signal rate = rate_for_centres(net, partition);
    net_step(net, "update_centres", choose, adapt);
    partition_update(net, partition, x, winner, rate);
}

/* The squared width is the centres' mean squared distance from their nearest neighbours. The register that
 * this returns holds log2(e) over it, so that each Gaussian is a multiplication and a power of two. */
static Signal width_phase(Net *net, const Partition *partition, Axis others)
{
    net_stage(net, net_phase(net, "width"), ORDER_NO_PATTERN, LENGTH_CYCLES, 1);
    net_module(net, "width");
    Signal sharpness = net_register(net, "sharpness", SCALAR, 0, 0);

    Step measure = net_step(net, "centre_distances", NULL, NULL);
    Signal neighbour = net_all_but_self(net, "neighbour", partition->centre, partition->k, others);
    Signal offset = net_sub(net, "offset", partition->centre, neighbour); /* [k][others][m] */
    Signal distance = net_sum(net, "distance", net_square(net, "square", offset), partition->m);
    Step compare = net_step(net, "nearest", measure, NULL);
    Signal nearest = net_min(net, "nearest", distance, others);
    Step add = net_step(net, "total", compare, NULL);
    Signal total = net_sum(net, "total", nearest, partition->k);
    net_step(net, "reciprocal", add, NULL);
    Signal scale = net_constant(net, "scale", axis_size(partition->k) * M_LOG2E);
    Signal reciprocal = net_div(net, "reciprocal", scale, total);
    /* Centres that have not yet parted differ by rounding alone, which must not pass for divergence. */
    net_write(net, sharpness, net_clamp(net, "bounded", reciprocal, 0, 1e12), NULL);
    return sharpness;
}

static void height_phase(Net *net, const Design *design, const Pattern *pattern, Axis k, Signal distance,
                         Step measure, Signal sharpness)
{
    net_stage(net, net_phase(net, "height"), ORDER_RANDOM, LENGTH_CHOSEN, 0);
    Step respond = net_step(net, "gaussian", measure, NULL);
    net_module(net, "gaussian");
    Signal exponent = net_mul(net, "exponent", distance, sharpness);
    Signal phi = net_table(net, "phi", exponent, (Table){.function = TABLE_HALVING});

    Step add = net_step(net, "normaliser", respond, NULL);
    net_module(net, "output");
    Signal total = net_sum(net, "total", phi, k);
    Step weigh = net_step(net, "weighted_sum", respond, NULL);
    Signal height = net_register(net, "height", AXES(pattern->n, k), TINY_START, 0);
    Signal sum = net_sum(net, "sum", net_mul(net, "product", height, phi), k);
    Step divide = net_step(net, "division", add, weigh);
    Signal outputs = net_div(net, "output", sum, total);
    Step decide = net_step(net, "post_processor", divide, NULL);
    Verdict verdict = post_processor(net, pattern, outputs);
    net_output(net, verdict.answer);
    net_recall(net, verdict.answer);

    net_step(net, "update_heights", decide, NULL);
    net_module(net, "height_update");
    Signal residual = net_sub(net, "residual", pattern->goal, outputs);
    Signal delta = net_mul(net, "delta", net_constant(net, "rate", design->rate), residual);
    Signal change = net_mul(net, "change", delta, phi);
    net_write(net, height, net_add(net, "new_height", height, change), verdict.rows);
}

static void build(Net *net, const Design *design)
{
    if (design->k < 2)
        net_fail(net, "rbf needs -K of at least 2: its width is the distance between centres");
    Axis n = net_axis(net, "n", design->n);
    Axis k = net_axis(net, "k", design->k);
    Axis others = net_axis(net, "other", design->k - 1);
    Axis m = net_axis(net, "m", design->m);
    Pattern pattern = pattern_ports(net, m, n, design->classify);
    Partition partition = partition_new(net, k, m, design, false);

    /* The first and the last phase share these units. */
    Step measure = net_step(net, "distance", NULL, NULL);
    Signal distance = partition_distance(net, &partition, pattern.x);

    centre_phase(net, &partition, pattern.x, distance, measure);
    Signal sharpness = width_phase(net, &partition, others);
    height_phase(net, design, &pattern, k, distance, measure, sharpness);
}

const Architecture rbf_architecture = {
    .name = "rbf",
    .title = "RBF",
    .takes = TAKES_K | TAKES_GOAL | TAKES_ALPHA | TAKES_RATE | TAKES_TABLES,
    .usual = {{.k = 64, .rate = 0.01}, {.k = 128, .rate = 0.01}},
    .build = build,
};
