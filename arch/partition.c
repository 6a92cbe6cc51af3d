/* Adaptive k-means. Weighting each distance by the region's variation makes all regions vary alike;
 * weighting it by the expert's error too makes them err alike. */
#include "tacsim/modules.h"

#include <stddef.h>

/* The squared distance that a centre's handicap grows by when it goes from winning nothing to everything. */
#define CONSCIENCE 10

const char *const rule_names[] = {"ewgt", "vwgt", "optm", "trad", "cons", "sqrt", "extd", "errd", NULL};

Partition partition_by_rule(Net *net, Axis k, Axis m, const Design *design, Rule rule, double spread)
{
    net_module(net, "partition");
    Partition partition = {.k = k, .m = m, .alpha = design->alpha};
    partition.centre = net_register(net, "centre", AXES(k, m), design->centre_start, spread);
    if (rule == RULE_EWGT || rule == RULE_VWGT || rule == RULE_OPTM)
        partition.variation = net_register(net, "variation", AXES(k), TINY_START, 0);
    if (rule == RULE_EWGT)
        partition.error = net_register(net, "error", AXES(k), TINY_START, 0);
    if (rule == RULE_CONS)
        partition.share = net_register(net, "share", AXES(k), 1.0 / design->k, 0);
    return partition;
}

Partition partition_new(Net *net, Axis k, Axis m, const Design *design, bool error_weighted)
{
    return partition_by_rule(net, k, m, design, error_weighted ? RULE_EWGT : RULE_VWGT, 0);
}

Signal partition_distance(Net *net, const Partition *partition, Signal x)
{
    net_module(net, "partition");
    Signal offset = net_sub(net, "offset", x, partition->centre); /* [k][m] */
    return net_sum(net, "distance", net_square(net, "square", offset), partition->m);
}

Signal partition_deviation(Net *net, const Partition *partition, Signal distance)
{
    net_module(net, "partition");
    if (partition->share) {
        Signal conscience = net_constant(net, "conscience", CONSCIENCE);
        return net_add(net, "deviation", distance, net_mul(net, "handicap", conscience, partition->share));
    }
    if (!partition->variation)
        return distance;
    Signal weight = partition->variation;
    if (partition->error)
        weight = net_mul(net, "weight", partition->error, partition->variation);
    return net_mul(net, "deviation", weight, distance);
}

Signal partition_membership(Net *net, const Partition *partition, Signal deviation)
{
    net_module(net, "partition");
    return net_argmin(net, "winner", deviation, partition->k);
}

static void update_variation(Net *net, const Partition *partition, Signal offset, Signal won)
{
    Signal distance = net_sum(net, "distance", net_square(net, "square", offset), partition->m);
    Signal gain = net_constant(net, "beta", 1 - partition->alpha);
    if (partition->error)
        gain = net_mul(net, "gain", gain, partition->error);
    Signal growth = net_mul(net, "growth", gain, distance);
    Signal kept = net_decay(net, "kept", partition->variation, partition->alpha);
    net_write(net, partition->variation, net_add(net, "grown", kept, growth), won);

    Signal faded = net_decay(net, "faded", partition->variation, partition->alpha);
    net_write(net, partition->variation, faded, net_not(net, "lost", won));
}

static void update_share(Net *net, const Partition *partition, Signal won)
{
    Signal kept = net_decay(net, "kept", partition->share, partition->alpha);
    Signal beta = net_constant(net, "beta", 1 - partition->alpha);
    Signal growth = net_choose(net, "growth", won, beta, net_constant(net, "zero", 0));
    net_write(net, partition->share, net_add(net, "new_share", kept, growth), NULL);
}

void partition_update(Net *net, const Partition *partition, Signal x, Signal winner, Signal rate)
{
    net_module(net, "centre_update");
    Signal won = net_one_hot(net, winner);
    Signal offset = net_sub(net, "offset", x, partition->centre);
    Signal move = net_mul(net, "move", rate, offset);
    net_write(net, partition->centre, net_add(net, "moved", partition->centre, move), won);
    if (partition->variation)
        update_variation(net, partition, offset, won);
    if (partition->share)
        update_share(net, partition, won);
}

void partition_update_error(Net *net, const Partition *partition, Signal residual, Axis n, Signal enable)
{
    net_module(net, "error_update");
    Signal squared_error = net_sum(net, "squared_error", net_square(net, "square", residual), n);
    Signal growth = net_mul(net, "growth", net_constant(net, "beta", 1 - partition->alpha), squared_error);
    Signal kept = net_decay(net, "kept", partition->error, partition->alpha);
    net_write(net, partition->error, net_add(net, "grown", kept, growth), enable);
}
