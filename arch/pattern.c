/* A design's two ends: the pattern that it is shown, and the post-processor that makes its answer. */
#include "tacsim/modules.h"

#include <stddef.h>

Pattern pattern_ports(Net *net, Axis m, Axis n, bool classify)
{
    net_module(net, "pattern");
    Pattern pattern = {.m = m, .n = n, .x = net_input(net, "x", m)};
    if (!classify) {
        pattern.goal = net_goal(net, "goal", n);
        return pattern;
    }
    pattern.goal_class = net_goal_class(net, "goal_class", n);
    Signal one = net_constant(net, "one", 1);
    Signal zero = net_constant(net, "zero", 0);
    pattern.goal = net_choose(net, "goal", net_one_hot(net, pattern.goal_class), one, zero);
    return pattern;
}

Verdict post_processor(Net *net, const Pattern *pattern, Signal outputs)
{
    if (!pattern->goal_class)
        return (Verdict){.answer = outputs};
    net_module(net, "post_processor");
    Signal chosen = net_argmax(net, "chosen_class", outputs, pattern->n);
    Signal mistake = net_not(net, "mistake", net_equal(net, "correct", chosen, pattern->goal_class));
    Signal chosen_row = net_one_hot(net, chosen);
    Signal either = net_or(net, "either_class", chosen_row, net_one_hot(net, pattern->goal_class));
    return (Verdict){chosen, mistake, net_and(net, "rows_to_mend", mistake, either)};
}

Signal enable_both(Net *net, const char *name, Signal a, Signal b)
{
    if (a && b)
        return net_and(net, name, a, b);
    return a ? a : b;
}
