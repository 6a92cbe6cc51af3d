/* The thesis's modules, from which its designs and new ones are made. Each function enters its own module
 * and adds to the latest step, so a design is its flow chart: a net_step, then a call from here.
 * Section numbers are the thesis's. */
#pragma once

#include <stdbool.h>

#include "tacsim/netlist.h"

/* What the user and the data say about a design. */
enum { MAX_LAYERS = 32 };

typedef struct {
    uint32_t k, m, n;
    int layers;
    uint32_t hidden[MAX_LAYERS];
    bool classify;
    double alpha; /* of running averages */
    double rate;

    double centre_start;   /* where a partition's centres begin */
    double largest_square; /* of the training inputs' lengths */
    uint32_t rows;         /* that train */
} Design;

/* Small enough to mean nothing, and not zero, which would never grow. */
#define TINY_START 1e-10

/* ---- The pattern, and the answer to it ---- */

typedef struct {
    Axis m, n;
    Signal x;          /* [m] */
    Signal goal;       /* [n]; one-hot when classifying */
    Signal goal_class; /* NULL when approximating */
} Pattern;

Pattern pattern_ports(Net *net, Axis m, Axis n, bool classify);

typedef struct {
    Signal answer;  /* the outputs, or the chosen class */
    Signal mistake; /* when classifying: the chosen class is not the goal's */
    Signal rows;    /* [n] when classifying: on a mistake, those two classes */
} Verdict;

/* When classifying, picks the largest of the outputs [n]. Otherwise it has no operators. */
Verdict post_processor(Net *net, const Pattern *pattern, Signal outputs);

/* Both flags, either of which may be NULL for "always". */
Signal enable_both(Net *net, const char *name, Signal a, Signal b);

/* ---- Partitioning by adaptive k-means (7.1.2) ---- */

typedef struct {
    Axis k, m;
    double alpha;
    Signal centre;    /* [k][m] */
    Signal variation; /* [k] */
    Signal error;     /* [k]; NULL unless the partition is weighted by error */
} Partition;

Partition partition_new(Net *net, Axis k, Axis m, const Design *design, bool error_weighted);

/* The squared distance of x from each centre, and that distance weighted: both [k]. */
Signal partition_distance(Net *net, const Partition *partition, Signal x);
Signal partition_deviation(Net *net, const Partition *partition, Signal distance);

/* The index of the least deviation. */
Signal partition_membership(Net *net, const Partition *partition, Signal deviation);

/* Moves the winner's centre toward x, and renews every variation. */
void partition_update(Net *net, const Partition *partition, Signal x, Signal winner, Signal rate);

/* Averages the squares of `residual` [k][n] into the regions' errors where `enable` [k] holds. */
void partition_update_error(Net *net, const Partition *partition, Signal residual, Axis n, Signal enable);

/* ---- Learning rates ---- */

/* 1 less the normalised entropy of the variations: 0 when all regions vary alike (equation 4.10). */
Signal rate_for_centres(Net *net, const Partition *partition);

/* That rate plus design->rate, held where least mean squares is stable. */
Signal rate_for_experts(Net *net, Signal centre_rate, const Design *design);

/* ---- Linear units: the experts, the layers of a perceptron ---- */

typedef struct {
    const char *module;
    Axis inputs;
    Signal weight; /* [units][inputs] */
    Signal bias;   /* [units] */
} Linear;

/* `units` has one or two axes. `module` must last as long as the result. */
Linear linear_new(Net *net, const char *module, Axes units, Axis inputs, double start, double spread);
Signal linear_output(Net *net, const Linear *linear, Signal x);

/* Adds delta * x to the weights and delta to the bias, where `enable` holds. */
void linear_update(Net *net, const Linear *linear, Signal x, Signal delta, Signal enable);
