/* Building a circuit. A signal is a whole array of wires, and a call adds a whole array of operators:
 * subtracting c[k][m] from x[m] makes K x M subtractors, because operands are repeated along the axes that
 * they lack. A signal has at most three axes.
 *
 * A signal carries numbers, flags or an index into an axis. Names are lower-case letters, digits and
 * underscores, and are unique within a module.
 *
 * A netlist keeps its first error and ignores every later call, so only net_error needs checking.
 * It owns all that it returns. */
#pragma once

#include <stdint.h>

#include "tacsim/function.h"

typedef struct Net Net;
typedef const struct Node *Signal;
typedef const struct NetAxis *Axis;
typedef const struct NetStep *Step;
typedef const struct NetPhase *Phase;

/* A list of axes, in any order: AXES(k, m). SCALAR is the empty one. */
typedef struct {
    Axis axis[3];
} Axes;
#define AXES(...) ((Axes){{__VA_ARGS__}})
#define SCALAR ((Axes){{0}})

Net *net_new(const char *name);
void net_free(Net *net);

/* NULL, or the first error. */
const char *net_error(const Net *net);

/* Records an error of the caller's own, such as a size that the design cannot have. */
void net_fail(Net *net, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- Structure. A module, step or phase takes in what is added after it. ---- */

/* Arrays are laid out with the axes in the order of their making, the last one running fastest. */
Axis net_axis(Net *net, const char *name, uint32_t size);

/* 0 for the NULL that a failed call returned. */
uint32_t axis_size(Axis axis);

/* Enters a module, new or not. */
void net_module(Net *net, const char *name);

/* Begins a step of the flow chart, which follows up to two others; pass NULL for none. */
Step net_step(Net *net, const char *name, Step after, Step also_after);

/* Begins a training phase. It consists of its writes, its output and all that they need, so phases share
 * any operators that they both read. */
Phase net_phase(Net *net, const char *name);

/* ---- Sources ---- */

Signal net_input(Net *net, const char *name, Axis axis);
Signal net_goal(Net *net, const char *name, Axis axis);
Signal net_goal_class(Net *net, const char *name, Axis classes); /* an index */
Signal net_constant(Net *net, const char *name, double value);
Signal net_constant_index(Net *net, const char *name, Axis axis, uint32_t position);

/* A register bank that starts at `start`, plus a seeded draw from within `spread` of 0. */
Signal net_register(Net *net, const char *name, Axes axes, double start, double spread);
Signal net_flag_register(Net *net, const char *name);             /* starts clear */
Signal net_index_register(Net *net, const char *name, Axis axis); /* starts at 0 */

/* ---- Operators ---- */

Signal net_add(Net *net, const char *name, Signal a, Signal b);
Signal net_sub(Net *net, const char *name, Signal a, Signal b);
Signal net_mul(Net *net, const char *name, Signal a, Signal b);
Signal net_square(Net *net, const char *name, Signal a);
Signal net_div(Net *net, const char *name, Signal a, Signal b);       /* a / 0 is 0 */
Signal net_decay(Net *net, const char *name, Signal a, double alpha); /* alpha * a, for 0 < alpha <= 1 */
Signal net_table(Net *net, const char *name, Signal a, Table table);
Signal net_less(Net *net, const char *name, Signal a, Signal b); /* a flag */

/* net_select, at the price that the thesis puts on a multiplexer: one adder's area and no delay. */
Signal net_multiplexer(Net *net, const char *name, Signal a, Signal index);

/* ---- Trees along an axis. Neighbours pair up, and an odd one passes up. The lowest index wins a tie. ----
 */

Signal net_sum(Net *net, const char *name, Signal a, Axis axis);
Signal net_sum_with(Net *net, const char *name, Signal a, Axis axis,
                    Signal bias); /* a source, as last leaf */
Signal net_min(Net *net, const char *name, Signal a, Axis axis);
Signal net_argmin(Net *net, const char *name, Signal a, Axis axis);
Signal net_argmax(Net *net, const char *name, Signal a, Axis axis);

/* ---- Wiring, which is free ---- */

Signal net_select(Net *net, const char *name, Signal a, Signal index); /* along the axis that it indexes */
Signal net_choose(Net *net, const char *name, Signal flag, Signal yes, Signal no);
Signal net_one_hot(Net *net, Signal index);                       /* flags along the axis that it indexes */
Signal net_equal(Net *net, const char *name, Signal a, Signal b); /* of two indices */
Signal net_next(Net *net, const char *name, Signal index);        /* wraps to 0 */
Signal net_and(Net *net, const char *name, Signal a, Signal b);
Signal net_or(Net *net, const char *name, Signal a, Signal b);
Signal net_not(Net *net, const char *name, Signal a);
Signal net_spread(Net *net, const char *name, Signal a, Axis axis); /* a copy at each position of `axis` */
Signal net_shift(Net *net, const char *name, Signal a, int places); /* a * 2^places */
Signal net_round(Net *net, const char *name, Signal a); /* to a whole number, halves away from 0 */
Signal net_clamp(Net *net, const char *name, Signal a, double low, double high);

/* For each position of `axis`, the values at all other positions, along `others`, which is one shorter. */
Signal net_all_but_self(Net *net, const char *name, Signal a, Axis axis, Axis others);

/* Makes calibration give `a` the binary point of `b`, and likewise what multipliers so far take of each.
 * It is for a signal that one run leaves idle and another does not. A signal can be `a` once. */
void net_share_point(Net *net, Signal a, Signal b);

/* ---- Results ---- */

/* At the end of each cycle of this phase, `bank` takes `value` wherever `enable` holds (NULL: everywhere).
 * Several writes to one bank need disjoint enables. */
void net_write(Net *net, Signal bank, Signal value, Signal enable);

/* What this phase shows while it learns. */
void net_output(Net *net, Signal output);

/* The trained circuit's answer, which makes the phase `recall`. It reads no goal and writes nothing. */
void net_recall(Net *net, Signal output);

/* ---- The program: stages that run in turn ---- */

typedef enum { ORDER_RANDOM, ORDER_SHUFFLED, ORDER_IN_TURN, ORDER_NO_PATTERN } Order;

typedef enum {
    LENGTH_CHOSEN, /* as many cycles as the user asks for; `count` is unused */
    LENGTH_CYCLES,
    LENGTH_EPOCHS, /* passes over the training rows */
} LengthUnit;

void net_stage(Net *net, Phase phase, Order order, LengthUnit unit, uint64_t count);

/* Runs the stages again until the flag register `done` is set, `most` times in all. Results report the
 * number of rounds as `name`. */
void net_repeat(Net *net, const char *name, Signal done, uint32_t most);
