/* Adaptive k-means. Weighting each distance by the region's variation makes all regions vary alike;
 * weighting it by the expert's error too makes them err alike. */
#include "tacsim/modules.h"

Partition partition_new(Net *net, Axis k, Axis m, const Design *design, bool error_weighted)
{
    net_module(net, "partition");
    Partition partition = {.k = k, .m = m, .alpha = design->alpha};
    partition.centre = net_register(net, "centre", AXES(k, m), design->centre_start, 0);
    partition.variation = net_register(net, "variation", AXES(k), TINY_START, 0);
    if (error_weighted)
        partition.error = net_register(net, "error", AXES(k), TINY_START, 0);
    return partition;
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

void partition_update(Net *net, const Partition *partition, Signal x, Signal winner, Signal rate)
{
    net_module(net, "centre_update");
    Signal won = net_one_hot(net, winner);
    Signal offset = net_sub(net, "offset", x, partition->centre);
    Signal move = net_mul(net, "move", rate, offset);
    net_write(net, partition->centre, net_add(net, "moved", partition->centre, move), won);
    update_variation(net, partition, offset, won);
}

void partition_update_error(Net *net, const Partition *partition, Signal residual, Axis n, Signal enable)
{
    net_module(net, "error_update");
    Signal squared_error = net_sum(net, "squared_error", net_square(net, "square", residual), n);
    Signal growth = net_mul(net, "growth", net_constant(net, "beta", 1 - partition->alpha), squared_error);
    Signal kept = net_decay(net, "kept", partition->error, partition->alpha);
    net_write(net, partition->error, net_add(net, "grown", kept, growth), enable);
}
