/* BP, a multi-layer perceptron trained by back-propagation (thesis 7.3). Hidden units are sigmoids;
 * output units are linear, or sigmoids when classifying. */
#include "arch/architecture.h"

#include <stdio.h>

#define START_SPREAD 0.5

typedef struct {
    char name[24];
    Axis units;
    Linear linear;
    Signal input, output;
} Layer;

static Step layer_step(Net *net, const Layer *layer, const char *action, Step after)
{
    char name[48];
    snprintf(name, sizeof name, "%.23s_%s", layer->name, action);
    net_module(net, layer->name);
    return net_step(net, name, after, NULL);
}

static Step forward(Net *net, Layer *layer, Axis inputs, bool sigmoid, Step after)
{
    Step step = layer_step(net, layer, "forward", after);
    layer->linear = linear_new(net, layer->name, AXES(layer->units), inputs, 0, START_SPREAD);
    layer->output = linear_output(net, &layer->linear, layer->input);
    if (sigmoid)
        layer->output = net_table(net, "z", layer->output, (Table){.function = TABLE_SIGMOID});
    return step;
}

static Signal complement(Net *net, Signal z)
{
    return net_sub(net, "complement", net_constant(net, "one", 1), z);
}

static Signal output_delta(Net *net, const Design *design, const Layer *layer, Signal goal)
{
    Signal rate = net_constant(net, "rate", design->rate);
    Signal residual = net_sub(net, "residual", goal, layer->output);
    if (!design->classify)
        return net_mul(net, "delta", rate, residual);
    Signal damped = net_mul(net, "damped", residual, complement(net, layer->output));
    return net_mul(net, "delta", damped, net_mul(net, "gain", rate, layer->output));
}

/* `shares` [above][units] is each unit's part in the errors of the layer above. */
static Signal hidden_delta(Net *net, const Layer *layer, Signal shares, Axis above)
{
    Signal blame = net_sum(net, "blame", shares, above);
    Signal slope = net_mul(net, "slope", layer->output, complement(net, layer->output));
    return net_mul(net, "delta", blame, slope);
}

static void backward(Net *net, const Design *design, const Layer *layers, Signal goal, Signal enable,
                     Step step)
{
    Signal shares = NULL;
    for (int i = design->layers; i >= 0; i--) {
        const Layer *layer = &layers[i];
        step = layer_step(net, layer, "delta", step);
        Signal delta = i == design->layers ? output_delta(net, design, layer, goal)
                                           : hidden_delta(net, layer, shares, layers[i + 1].units);
        if (i > 0) {
            step = layer_step(net, layer, "errors", step);
            shares = net_mul(net, "share", layer->linear.weight, delta);
        }
        step = layer_step(net, layer, "weights", step);
        linear_update(net, &layer->linear, layer->input, delta, enable);
    }
}

static void build(Net *net, const Design *design)
{
    Layer layers[MAX_LAYERS + 1];
    Layer *last = &layers[design->layers];
    *last = (Layer){.name = "output", .units = net_axis(net, "n", design->n)};
    for (int i = design->layers - 1; i >= 0; i--) {
        char axis[16];
        snprintf(axis, sizeof axis, "h%d", i + 1);
        snprintf(layers[i].name, sizeof layers[i].name, "hidden%d", i + 1);
        layers[i].units = net_axis(net, axis, design->hidden[i]);
    }
    Pattern pattern = pattern_ports(net, net_axis(net, "m", design->m), last->units, design->classify);
    net_stage(net, net_phase(net, "train"), ORDER_RANDOM, LENGTH_CHOSEN, 0);

    Step step = NULL;
    for (Layer *layer = layers; layer <= last; layer++) {
        layer->input = layer == layers ? pattern.x : layer[-1].output;
        Axis inputs = layer == layers ? pattern.m : layer[-1].units;
        step = forward(net, layer, inputs, layer < last || design->classify, step);
    }
    step = net_step(net, "post_processor", step, NULL);
    Verdict verdict = post_processor(net, &pattern, last->output);
    net_output(net, verdict.answer);
    net_recall(net, verdict.answer);
    backward(net, design, layers, pattern.goal, verdict.mistake, step);
}

const Architecture bp_architecture = {
    .name = "bp",
    .title = "BP",
    .takes = TAKES_GOAL | TAKES_HIDDEN | TAKES_RATE | TAKES_TABLES,
    .usual = {{.layers = 2, .hidden = {20, 20}, .rate = 0.01}, {.layers = 1, .hidden = {10}, .rate = 0.01}},
    .build = build,
};
