/* A design of one's own: Het whose experts also weigh the square of each input.
 * docs/library.md walks through it. Build it with
 *     cc quadratic_het.c $(pkg-config --cflags --libs tacsim) -o quadratic_het
 * and give it the design, data and run options of `tacsim train`, as in
 *     ./quadratic_het -K 1 --data quadratic */
#include <math.h>
#include <stdio.h>

#include <tacsim/tacsim.h>

static void build(Net *net, const Design *design)
{
    Axis k = net_axis(net, "k", design->k);
    Axis n = net_axis(net, "n", design->n);
    Axis m = net_axis(net, "m", design->m);
    Pattern pattern = pattern_ports(net, m, n, design->classify);
    Partition partition = partition_new(net, k, m, design, false);
    Linear slopes = linear_new(net, "slopes", AXES(k, n), m, 0, 0);
    net_stage(net, net_phase(net, "train"), ORDER_RANDOM, LENGTH_CHOSEN, 0);

    Step choose = net_step(net, "membership", NULL, NULL);
    Signal distance = partition_distance(net, &partition, pattern.x);
    Signal winner = partition_membership(net, &partition, partition_deviation(net, &partition, distance));

    /* The new expert. The rule is stable if the squares are no larger than the inputs, so shift them down. */
    int shrink = (int)ceil(log2(fmax(design->largest_square, 1)) / 2);
    Step consult = net_step(net, "expert_outputs", NULL, NULL);
    Signal plane = linear_output(net, &slopes, pattern.x);
    net_module(net, "bends");
    Signal bend = net_register(net, "weight", AXES(k, n, m), 0, 0);
    Signal squares = net_shift(net, "squares", net_square(net, "square", pattern.x), -shrink);
    Signal bowl = net_sum(net, "bowl", net_mul(net, "product", bend, squares), m);
    Signal opinions = net_add(net, "opinion", plane, bowl); /* [k][n] */

    Step decide = net_step(net, "answer", choose, consult);
    Verdict verdict = post_processor(net, &pattern, net_multiplexer(net, "output", opinions, winner));
    net_output(net, verdict.answer);
    net_recall(net, verdict.answer);

    Step adapt = net_step(net, "learning_rate", NULL, NULL);
    Signal centre_rate = rate_for_centres(net, &partition);
    Signal expert_rate = net_shift(net, "halved", rate_for_experts(net, centre_rate, design), -1);

    net_step(net, "update_centres", decide, adapt);
    partition_update(net, &partition, pattern.x, winner, centre_rate);

    net_step(net, "update_experts", decide, adapt);
    net_module(net, "bends");
    Signal learns = enable_both(net, "learns", net_one_hot(net, winner), verdict.rows);
    Signal delta = net_mul(net, "delta", expert_rate, net_sub(net, "residual", pattern.goal, opinions));
    net_write(net, bend, net_add(net, "new_weight", bend, net_mul(net, "change", delta, squares)), learns);
    linear_update(net, &slopes, pattern.x, delta, learns);
}

static void show(const char *text)
{
    if (text)
        fputs(text, stdout);
}

int main(int argc, char **argv)
{
    Tacsim *study = tacsim_new("quadratic_het", build);
    for (int i = 1; i < argc; i++) {
        const char *option = argv[i];
        bool has_value = i + 1 < argc && argv[i + 1][0] != '-'; /* a flag such as --classify has none */
        tacsim_set(study, option, has_value ? argv[++i] : "");
    }

    show(tacsim_results(study, "text")); /* untrained: the costs and the schedule */
    tacsim_trace(study, "quadratic_het.vcd", 0, 9, NULL);
    show(tacsim_results(study, "text")); /* trained: the errors */
    tacsim_export_verilog(study, "quadratic_het_rtl");

    bool failed = tacsim_error(study);
    if (failed)
        fprintf(stderr, "quadratic_het: %s\n", tacsim_error(study));
    tacsim_free(study);
    return failed;
}
