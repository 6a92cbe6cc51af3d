/* The thesis's modules, from which its designs and new ones are made. Each function enters its own module
 * and adds to the latest step, so a design is its flow chart: a net_step, then a call from here.
 * Section numbers are the thesis's. */
#pragma once

#include <stdbool.h>

#include "tacsim/netlist.h"

enum { MAX_LAYERS = 32 };

/* How a partition chooses the centre that wins a pattern, and how far that centre moves (3.5 and 4.4). */
typedef enum {
    RULE_EWGT, /* distances weighted by variation and by the expert's error; an adaptive rate */
    RULE_VWGT, /* distances weighted by variation; an adaptive rate */
    RULE_OPTM, /* the same rule, as chapter 3 names it */
    RULE_TRAD, /* the nearest centre, at a constant rate */
    RULE_CONS, /* a conscience handicaps the centres that win often */
    RULE_SQRT, /* the rate is 1 over the root of the winner's wins */
    RULE_EXTD, /* the distance extends over the goal */
    RULE_ERRD, /* the rate grows with the squared error */
} Rule;

/* By Rule, and NULL-terminated. */
extern const char *const rule_names[];

/* What the user and the data say about a design. */

typedef struct {
    uint32_t k, m, n;
    int layers;
    uint32_t hidden[MAX_LAYERS];
    bool classify;
    double alpha; /* of running averages */
    double rate;
    Rule rule;
    double epochs;        /* for each unit of a cascade */
    uint32_t weight_bits; /* of a cascade's hidden weights, the sign aside; 0 for whole words */
    double weight_step;   /* between those weights' levels, in the first unit */

    double centre_start;   /* where a partition's centres begin */
    double centre_spread;  /* how far from there the inputs reach */
    double largest_square; /* of the training inputs' lengths */
    uint32_t rows;         /* that train */
    bool signs;            /* goals are +-0.8, and an answer is right when it has its goal's sign */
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
    Signal variation; /* [k]; this and the rest are NULL under a rule that lacks them */
    Signal error;     /* [k] */
    Signal share;     /* [k]: of the recent patterns, won */
} Partition;

/* Centres start within `spread` of design->centre_start. */
Partition partition_by_rule(Net *net, Axis k, Axis m, const Design *design, Rule rule, double spread);

/* RULE_EWGT or RULE_VWGT, with all centres at one place. */

Partition partition_new(Net *net, Axis k, Axis m, const Design *design, bool error_weighted);

/* The squared distance of x from each centre, and that distance as the rule biases it: both [k]. */
Signal partition_distance(Net *net, const Partition *partition, Signal x);
Signal partition_deviation(Net *net, const Partition *partition, Signal distance);

/* The index of the least deviation. */
Signal partition_membership(Net *net, const Partition *partition, Signal deviation);

/* Moves the winner's centre toward x, and renews every variation or share. */
void partition_update(Net *net, const Partition *partition, Signal x, Signal winner, Signal rate);

/* Averages the squares of `residual` [k][n] into the regions' errors where `enable` [k] holds. */
void partition_update_error(Net *net, const Partition *partition, Signal residual, Axis n, Signal enable);

/* ---- Learning rates ---- */

/* 1 less the normalised entropy of the variations: 0 when all regions vary alike (equation 4.10). */
Signal rate_for_centres(Net *net, const Partition *partition);

/* 1 over the root of the winner's wins, this one included. It keeps the counts. */
Signal rate_by_wins(Net *net, const Partition *partition, Signal winner);

/* design->rate. */
Signal rate_constant(Net *net, const Design *design);

/* The largest power of two at which least mean squares is stable on the training inputs. */
double rate_stable_limit(const Design *design);

/* The centres' rate plus design->rate, held where least mean squares is stable. */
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
