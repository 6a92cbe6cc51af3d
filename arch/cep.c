/* CEP, Cascade Error Projection (Duong, Stubberud and Daud). It grows a cascade, one unit in each round:
 *     train    a candidate learns to imitate what the network still gets wrong;
 *     project  a pass over the rows sums what its output weights need;
 *     install  those are computed, and the candidate is frozen into the cascade;
 *     assess   another pass measures the energy, and ends the run if every answer is right.
 * The paper tries parity alone. docs/cep.md tells what is added here for other data, and why. */
#include "arch/architecture.h"
#include "arch/cascade.h"

#include <math.h>
#include <stddef.h>

#define LEVEL 0.8       /* of a goal's two signs, and of the bias's input */
#define LEAST_SLOPE 0.1 /* keeps a saturated candidate learning */
#define MOST_CYCLES_A_UNIT 1e11

enum {
    RATE_STEPS = 100,
    USUAL_CYCLES_A_UNIT = 50000,
    AMPLIFIED_OCTAVES = 2, /* an amplified residual has a root mean square of 2^this */
    MOST_GAIN_OCTAVES = 10,
};

typedef struct {
    Net *net;
    const Design *design;
    Pattern pattern;
    Cascade cascade;
    Linear direct; /* from the inputs to the outputs; parity has none */
    Signal output_weight;
    Verdict verdict;
    Signal residual, slope, weighted_residual; /* [n]; linear outputs have no slope */
    Signal energy;                             /* the squared residuals' sum; NULL if nothing needs it */
    Unit candidate;
    Signal bias_weight, bias_input;
    Signal rate, tick, first_tick, aim;
    Signal correlation, power; /* [n] */
    Signal solved;
    Step forward, compared, responded;
} Cep;

static double row_count(const Design *design)
{
    return fmax(design->rows, 1);
}

static double cycles_a_unit(const Design *design)
{
    return round(row_count(design) * design->epochs);
}

/* Of a network that answers 0, if the goals are as large as parity's. */
static double first_energy(const Design *design)
{
    return LEVEL * LEVEL * row_count(design) * design->n;
}

static Signal tanh_of(Net *net, Signal sum)
{
    return net_table(net, "output", sum, (Table){.function = TABLE_TANH});
}

static Signal tanh_slope(Net *net, Signal output, double least)
{
    return net_sub(net, "slope", net_constant(net, "steepest", 1 + least), net_square(net, "square", output));
}

static Signal signed_goal(Net *net, const Pattern *pattern)
{
    if (!pattern->goal_class)
        return pattern->goal;
    Signal high = net_constant(net, "high", LEVEL);
    Signal low = net_constant(net, "low", -LEVEL);
    return net_choose(net, "goal", net_one_hot(net, pattern->goal_class), high, low);
}

/* ---- What the phases share ---- */

static Signal output_sums(Cep *cep, Step *step)
{
    Net *net = cep->net;
    const Pattern *pattern = &cep->pattern;
    Step directed = NULL;
    Signal direct = NULL;
    if (!cep->design->signs) {
        directed = net_step(net, "direct", NULL, NULL);
        cep->direct = linear_new(net, "direct", AXES(pattern->n), pattern->m, 0, 0);
        direct = linear_output(net, &cep->direct, pattern->x);
    }
    *step = net_step(net, "outputs", cep->forward, directed);
    net_module(net, "output");
    cep->output_weight = net_register(net, "weight", AXES(pattern->n, cep->cascade.h), 0, 0);
    Signal product = net_mul(net, "product", cep->output_weight, cep->cascade.outputs);
    Signal sum = net_sum(net, "sum", product, cep->cascade.h);
    return direct ? net_add(net, "total", sum, direct) : sum;
}

static void answer(Cep *cep)
{
    Net *net = cep->net;
    Step step;
    Signal sums = output_sums(cep, &step);
    bool squashed = cep->design->signs || cep->design->classify;
    Signal outputs = squashed ? tanh_of(net, sums) : sums;

    cep->compared = net_step(net, "residual", step, NULL);
    cep->weighted_residual = cep->residual =
        net_sub(net, "residual", signed_goal(net, &cep->pattern), outputs);
    if (squashed) {
        cep->slope = tanh_slope(net, outputs, 0);
        cep->weighted_residual = net_mul(net, "weighted_residual", cep->residual, cep->slope);
    }
    /* Two classes may tie in the table where their sums do not. */
    net_step(net, "post_processor", step, NULL);
    cep->verdict = post_processor(net, &cep->pattern, cep->design->classify ? sums : outputs);
    net_recall(net, cep->verdict.answer);
}

/* The step shrinks with the energy (the paper's equation 8), unless the residual is amplified instead. */
static Signal weight_step(Cep *cep)
{
    const Design *design = cep->design;
    if (!design->signs)
        return net_constant(cep->net, "step", design->weight_step);
    Signal alpha = net_constant(cep->net, "alpha", design->weight_step / first_energy(design));
    return net_mul(cep->net, "step", alpha, cep->energy);
}

static void respond(Cep *cep)
{
    Net *net = cep->net;
    Unit *unit = &cep->candidate;
    cep->responded = net_step(net, "candidate", NULL, NULL);
    net_module(net, "candidate");
    unit->weight = net_register(net, "weight", AXES(cep->pattern.m), 0, 0);
    unit->lateral = net_register(net, "lateral", AXES(cep->cascade.h), 0, 0);
    cep->bias_weight = net_register(net, "bias", SCALAR, 0, 0);
    cep->bias_input = net_constant(net, "bias_input", LEVEL);

    unit->bias = net_mul(net, "bias_product", cep->bias_weight, cep->bias_input);
    Signal product = net_mul(net, "product", unit->weight, cep->pattern.x);
    Signal own = net_add(net, "biased", net_sum(net, "input_sum", product, cep->pattern.m), unit->bias);
    product = net_mul(net, "lateral_product", unit->lateral, cep->cascade.outputs);
    unit->sum = net_add(net, "sum", own, net_sum(net, "lateral_sum", product, cep->cascade.h));
    unit->step = cep->design->weight_bits ? weight_step(cep) : NULL;
    unit->output = tanh_of(net, unit->step ? net_mul(net, "drive", unit->step, unit->sum) : unit->sum);
    net_share_point(net, unit->lateral, unit->weight);
    net_share_point(net, cep->bias_weight, unit->weight);
}

/* ---- Training the candidate ---- */

/* The rate falls to 0 in a hundred steps: one for each epoch, when there are the paper's hundred. */
static void lower_rate(Cep *cep)
{
    Net *net = cep->net;
    const Design *design = cep->design;
    net_module(net, "rate");
    Axis ticks = net_axis(net, "tick", (uint32_t)fmax(ceil(cycles_a_unit(design) / RATE_STEPS), 1));
    cep->rate = net_register(net, "eta", SCALAR, design->rate, 0);
    cep->tick = net_index_register(net, "tick", ticks);
    Signal next_tick = net_next(net, "next_tick", cep->tick);
    net_write(net, cep->tick, next_tick, NULL);
    Signal lowered = net_sub(net, "lowered", cep->rate, net_constant(net, "fall", design->rate / RATE_STEPS));
    cep->first_tick = net_constant_index(net, "first_tick", ticks, 0);
    net_write(net, cep->rate, lowered, net_equal(net, "wraps", next_tick, cep->first_tick));
}

/* 1 over the residuals' root mean square, as a logarithm and a power of two. A candidate that imitated small
 * residuals would stay where tanh is straight, and could add nothing to a linear fit. */
static Signal residual_gain(Cep *cep)
{
    Net *net = cep->net;
    double offset = MOST_GAIN_OCTAVES - AMPLIFIED_OCTAVES - log2(row_count(cep->design) * cep->design->n) / 2;
    Signal octaves = net_table(net, "octaves", cep->energy, (Table){TABLE_LOG, M_LOG2E / 2, offset});
    Signal share = net_table(net, "share_of_gain", octaves, (Table){.function = TABLE_HALVING});
    return net_shift(net, "gain", share, MOST_GAIN_OCTAVES);
}

/* Each unit aims at one output, in turn. The paper's mean over the outputs is 0 for any two classes. */
static Signal target(Cep *cep, Signal gain)
{
    Net *net = cep->net;
    net_module(net, "target");
    cep->aim = net_index_register(net, "aim", cep->pattern.n);
    Signal residual = net_select(net, "residual", cep->weighted_residual, cep->aim);
    return gain ? net_mul(net, "amplified", gain, residual) : residual;
}

/* With few bits, a change is rounded to whole levels, and dropped if it would leave their range. */
static void learn(Cep *cep, const char *module, Signal weight, Signal input, Signal delta)
{
    Net *net = cep->net;
    uint32_t bits = cep->design->weight_bits;
    net_module(net, module);
    Signal change = net_mul(net, "change", delta, input);
    Signal changed = net_add(net, "changed", weight, bits ? net_round(net, "levels", change) : change);
    Signal fits = NULL;
    if (bits) {
        double beyond = exp2(bits) + 0.5;
        Signal below = net_less(net, "below_top", changed, net_constant(net, "top", beyond));
        Signal above = net_less(net, "above_bottom", net_constant(net, "bottom", -beyond), changed);
        fits = net_and(net, "fits", below, above);
    }
    net_write(net, weight, changed, fits);
}

/* The single-layer perceptron that the network starts as. It learns beside the first candidate. */
static void learn_direct(Cep *cep)
{
    Net *net = cep->net;
    net_module(net, cep->direct.module);
    Signal halved = net_shift(net, "half_eta", cep->rate, -1);
    Signal rate = net_clamp(net, "eta", halved, 0, rate_stable_limit(cep->design));
    Signal delta = net_mul(net, "delta", rate, cep->weighted_residual);
    Signal learns = net_not(net, "learns", cep->cascade.units[0].installed);
    linear_update(net, &cep->direct, cep->pattern.x, delta, learns);
}

static void train_phase(Cep *cep)
{
    Net *net = cep->net;
    const Design *design = cep->design;
    const Unit *unit = &cep->candidate;
    net_stage(net, net_phase(net, "train"), ORDER_SHUFFLED, LENGTH_CYCLES, (uint64_t)cycles_a_unit(design));
    net_output(net, cep->verdict.answer);
    net_step(net, "learning_rate", NULL, NULL);
    lower_rate(cep);
    Signal gain = design->signs ? NULL : residual_gain(cep);
    Signal rate = net_shift(net, "twice_eta", cep->rate, 1);
    if (unit->step)
        rate = net_div(net, "eta_in_levels", rate, unit->step);

    Step judge = net_step(net, "candidate_delta", cep->compared, cep->responded);
    Signal wanted = target(cep, gain);
    Signal miss = net_sub(net, "miss", wanted, unit->output);
    Signal slope = tanh_slope(net, unit->output, design->signs && !unit->step ? 0 : LEAST_SLOPE);
    Signal delta = net_mul(net, "delta", net_mul(net, "damped", rate, slope), miss);

    net_step(net, "update_candidate", judge, NULL);
    learn(cep, "input_update", unit->weight, cep->pattern.x, delta);
    learn(cep, "bias_update", cep->bias_weight, cep->bias_input, delta);
    learn(cep, "lateral_update", unit->lateral, cep->cascade.outputs, delta);
    if (cep->direct.weight) {
        net_step(net, "update_direct", cep->compared, NULL);
        learn_direct(cep);
    }
}

/* ---- The other phases ---- */

/* The two sums of the paper's equation 1. */
static void project_phase(Cep *cep)
{
    Net *net = cep->net;
    net_stage(net, net_phase(net, "project"), ORDER_IN_TURN, LENGTH_EPOCHS, 1);
    net_step(net, "projection", cep->compared, cep->responded);
    net_module(net, "projection");
    Signal effect = cep->candidate.output;
    if (cep->slope)
        effect = net_mul(net, "effect", cep->slope, effect);
    cep->correlation = net_register(net, "correlation", AXES(cep->pattern.n), 0, 0);
    cep->power = net_register(net, "power", cep->slope ? AXES(cep->pattern.n) : SCALAR, 0, 0);
    Signal product = net_mul(net, "product", cep->residual, effect);
    net_write(net, cep->correlation, net_add(net, "new_correlation", cep->correlation, product), NULL);
    net_write(net, cep->power, net_add(net, "new_power", cep->power, net_square(net, "square", effect)),
              NULL);
}

static void start_afresh(Cep *cep)
{
    Net *net = cep->net;
    net_module(net, "control");
    Signal zero = net_constant(net, "zero", 0);
    const Signal cleared[] = {cep->candidate.weight,
                              cep->candidate.lateral,
                              cep->bias_weight,
                              cep->correlation,
                              cep->power,
                              cep->energy};
    for (size_t i = 0; i < sizeof cleared / sizeof(Signal); i++)
        if (cleared[i])
            net_write(net, cleared[i], zero, NULL);
    net_write(net, cep->rate, net_constant(net, "first_eta", cep->design->rate), NULL);
    net_write(net, cep->tick, cep->first_tick, NULL);
    net_write(net, cep->aim, net_next(net, "next_aim", cep->aim), NULL);
    if (cep->slope)
        net_write(net, cep->solved, net_equal(net, "always", cep->aim, cep->aim), NULL);
}

static void install_phase(Cep *cep)
{
    Net *net = cep->net;
    net_stage(net, net_phase(net, "install"), ORDER_NO_PATTERN, LENGTH_CYCLES, 1);
    net_step(net, "output_weights", NULL, NULL);
    net_module(net, "projection");
    Signal weight = net_div(net, "weight", cep->correlation, cep->power);
    net_write(net, cep->output_weight, weight, net_one_hot(net, cep->cascade.next));
    cascade_install(net, &cep->cascade, &cep->candidate);
    start_afresh(cep);
}

static Signal wrong_sign(Cep *cep)
{
    Net *net = cep->net;
    Signal goal = net_select(net, "goal", cep->pattern.goal, cep->aim);
    Signal output = net_select(net, "output", cep->verdict.answer, cep->aim);
    Signal zero = net_constant(net, "zero", 0);
    Signal agreement = net_mul(net, "agreement", goal, output);
    return net_not(net, "mistake", net_less(net, "correct", zero, agreement));
}

/* An approximation is never solved, so it grows all its units. */
static void assess_phase(Cep *cep)
{
    Net *net = cep->net;
    net_stage(net, net_phase(net, "assess"), ORDER_IN_TURN, LENGTH_EPOCHS, 1);
    net_output(net, cep->verdict.answer);
    net_step(net, "assessment", cep->compared, NULL);
    net_module(net, "assessment");
    if (cep->energy) {
        Signal error = net_sum(net, "error", net_square(net, "square", cep->residual), cep->pattern.n);
        net_write(net, cep->energy, net_add(net, "new_energy", cep->energy, error), NULL);
    }
    Signal mistake = cep->design->signs ? wrong_sign(cep) : cep->verdict.mistake;
    if (mistake)
        net_write(net, cep->solved, net_not(net, "still_solved", mistake), mistake);
}

static void build(Net *net, const Design *design)
{
    if (design->layers != 1 || design->hidden[0] > MOST_CASCADE_UNITS) {
        net_fail(net, "cep takes one number for --hidden, the most units that it may grow, up to %d",
                 MOST_CASCADE_UNITS);
        return;
    }
    if (cycles_a_unit(design) > MOST_CYCLES_A_UNIT) {
        net_fail(net, "cep trains a unit for at most %g cycles", MOST_CYCLES_A_UNIT);
        return;
    }
    Cep cep = {.net = net, .design = design};
    Axis n = net_axis(net, "n", design->n);
    Axis h = net_axis(net, "h", design->hidden[0]);
    cep.pattern = pattern_ports(net, net_axis(net, "m", design->m), n, design->classify);
    net_module(net, "assessment");
    cep.solved = net_flag_register(net, "solved");
    if (!design->signs || design->weight_bits)
        cep.energy = net_register(net, "energy", SCALAR, first_energy(design), 0);

    cep.forward = net_step(net, "cascade", NULL, NULL);
    cascade_build(net, &cep.cascade, h, &cep.pattern, design->weight_bits > 0);
    answer(&cep);
    respond(&cep);
    train_phase(&cep);
    project_phase(&cep);
    install_phase(&cep);
    assess_phase(&cep);
    net_repeat(net, "hidden_units", cep.solved, design->hidden[0]);
}

/* ---- Usual values ---- */

/* The first step is the alpha of the paper's Table I times the first energy, halved. Its column for 5-bit
 * parity is read ten times larger than printed, in line with the others. Other sizes take the nearest. */
static double parity_step(const Design *design)
{
    static const double alpha[4][4] = {
        {0.024810, 0.016597, 0.008766, 0.004101}, /* 3-bit weights, for 5- to 8-bit parity */
        {0.016467, 0.010858, 0.008218, 0.004101},
        {0.016467, 0.010858, 0.008163, 0.004217},
        {0.016467, 0.010858, 0.008163, 0.004217},
    };
    int weight_bits = (int)fmin(fmax(design->weight_bits, 3), 6), bits = (int)fmin(fmax(design->m, 5), 8);
    return alpha[weight_bits - 3][bits - 5] * LEVEL * LEVEL * exp2(bits) / 2;
}

static void adapt(Design *usual, const Design *design)
{
    if (design->signs) {
        usual->rate = design->weight_bits ? 1 : 0.4;
        usual->weight_step = parity_step(design);
    } else {
        usual->epochs = fmin(usual->epochs, ceil(USUAL_CYCLES_A_UNIT / row_count(design)));
        usual->weight_step = exp2(2.0 - design->weight_bits); /* weights reach 4 */
    }
}

static unsigned ignores(const Design *design)
{
    return design->weight_bits ? 0 : TAKES_WEIGHT_STEP;
}

const Architecture cep_architecture = {
    .name = "cep",
    .title = "CEP",
    .takes = TAKES_GOAL | TAKES_HIDDEN | TAKES_RATE | TAKES_EPOCHS | TAKES_WEIGHT_BITS | TAKES_WEIGHT_STEP |
             TAKES_TABLES,
    .usual = {{.layers = 1, .hidden = {20}, .rate = 0.05, .epochs = 100},
              {.layers = 1, .hidden = {20}, .rate = 0.05, .epochs = 100}},
    .build = build,
    .ignores = ignores,
    .adapt = adapt,
};
