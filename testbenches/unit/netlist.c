/* Building netlists: what is refused, which operators are active, and how steps are scheduled. */
#include <math.h>

#include "rtl_model/netlist/activity.h"
#include "rtl_model/timing/schedule.h"
#include "testbenches/support/testing.h"

/* A netlist that lacks only a program and an answer. */
typedef struct {
    Net *net;
    Axis k, m;
    Signal x, bank, winner, flag;
    Step step;
    Phase phase;
} Bench;

static Bench bench_new(void)
{
    Bench b = {.net = net_new("bench")};
    b.k = net_axis(b.net, "k", 5);
    b.m = net_axis(b.net, "m", 3);
    net_module(b.net, "unit");
    b.x = net_input(b.net, "x", b.m);
    b.bank = net_register(b.net, "bank", AXES(b.m, b.k), 0, 1);
    b.flag = net_flag_register(b.net, "flag");
    b.phase = net_phase(b.net, "train");
    b.step = net_step(b.net, "choose", NULL, NULL);
    b.winner = net_argmin(b.net, "winner", net_sum(b.net, "sum", b.bank, b.m), b.k);
    return b;
}

static bool bench_finish(Bench *b, GError **error)
{
    net_stage(b->net, b->phase, ORDER_RANDOM, LENGTH_CHOSEN, 0);
    if (!b->net->recall.output)
        net_recall(b->net, b->winner);
    return net_finish(b->net, error);
}

static void assert_unfinished(Net *net, const char *text)
{
    GError *error = NULL;
    assert_false(net_finish(net, &error));
    assert_error_says(&error, text);
    net_free(net);
}

#define REFUSED(text, ...)            \
    do {                              \
        Bench b = bench_new();        \
        Net *net = b.net;             \
        __VA_ARGS__;                  \
        bench_finish(&b, NULL);       \
        assert_unfinished(net, text); \
    } while (0)

TEST(names_are_checked)
{
    REFUSED("'Sum' is no name", net_add(net, "Sum", b.x, b.x));
    REFUSED("'a[0]' is no name", net_module(net, "a[0]"));
    REFUSED("'x' names two signals of one module", net_add(net, "x", b.x, b.x));
    REFUSED("'k' names two axes", net_axis(net, "k", 2));
    REFUSED("'recall' names two phases", net_phase(net, "recall"));
    REFUSED("'j' is an axis of size 0", net_axis(net, "j", 0));
    REFUSED("at most 16 phases", for (char name[] = "a"; *name < 'z'; ++*name) net_phase(net, name));
}

TEST(operands_are_checked)
{
    REFUSED("'y' needs a number", net_mul(net, "y", b.x, b.winner));
    REFUSED("'y' needs a number", net_add(net, "y", b.x, NULL));
    REFUSED("'y' needs a flag", net_not(net, "y", b.x));
    REFUSED("'y' needs an index", net_select(net, "y", b.bank, b.x));
    REFUSED("needs a single index", net_one_hot(net, net_argmax(net, "y", b.bank, b.k)));
    REFUSED("an axis that its operand lacks", net_sum(net, "y", b.x, b.k));
    REFUSED("'y' needs an axis", net_spread(net, "y", b.x, NULL));
    REFUSED("more than three axes", Signal three = net_spread(net, "y", b.bank, net_axis(net, "i", 2));
            net_spread(net, "z", three, net_axis(net, "j", 2)));
    REFUSED("needs a bias that is a source",
            net_sum_with(net, "y", b.bank, b.k, net_add(net, "z", b.x, b.x)));
    REFUSED("a further axis that is one shorter", net_all_but_self(net, "y", b.bank, b.k, b.m));
    REFUSED("a second input or goal", net_input(net, "y", b.k));
}

TEST(parameters_are_checked)
{
    REFUSED("needs a finite value", net_constant(net, "y", NAN));
    REFUSED("needs a finite value", net_register(net, "y", SCALAR, INFINITY, 0));
    REFUSED("a position within its axis", net_constant_index(net, "y", b.k, 5));
    REFUSED("an alpha above 0", net_decay(net, "y", b.x, 0));
    REFUSED("at most 60 places", net_shift(net, "y", b.x, 61));
    REFUSED("the lower one first", net_clamp(net, "y", b.x, 1, 0));
    REFUSED("more registers than a 64-bit count", Axis i = net_axis(net, "i", UINT32_MAX),
            j = net_axis(net, "j", UINT32_MAX);
            net_register(net, "y", AXES(i, j), 0, 0); net_register(net, "z", AXES(i, j), 0, 0));
}

static Signal seven_flags(Net *net)
{
    Signal all = net_flag_register(net, "first");
    for (char name[] = "a"; *name < 'g'; ++*name)
        all = net_and(net, (char[]){*name, '_', 0}, all, net_flag_register(net, name));
    return all;
}

TEST(writes_and_programs_are_checked)
{
    REFUSED("'net_write' needs a register", net_write(net, b.x, b.x, NULL));
    REFUSED("written along an axis that it lacks",
            net_write(net, net_register(net, "y", SCALAR, 0, 0), b.x, NULL));
    REFUSED("more than six flags", net_write(net, b.bank, b.x, seven_flags(net)));
    REFUSED("'net_output' needs a signal", net_output(net, NULL));
    REFUSED("'net_recall' needs a signal", net_recall(net, NULL));
    REFUSED("'net_stage' needs a phase", net_stage(net, NULL, ORDER_RANDOM, LENGTH_CHOSEN, 0));
    REFUSED("at least one round", net_repeat(net, "rounds", b.flag, 0));
    REFUSED("'recall' may not read the goal", net_recall(net, net_goal(net, "goal", b.k)));
    REFUSED("'y' feeds no write and no output", net_add(net, "y", b.x, b.x));
}

/* Each call adds what the one before lacked. */
static Net *partial(int calls)
{
    Net *net = net_new("partial");
    Axis m = net_axis(net, "m", 2);
    if (calls > 1)
        net_module(net, "unit");
    Signal x = calls > 0 ? net_input(net, "x", m) : NULL;
    if (calls == 3)
        net_add(net, "y", x, x);
    if (calls == 4)
        net_output(net, x);
    if (calls == 5)
        net_recall(net, x);
    return net;
}

TEST(a_netlist_must_be_whole)
{
    const char *const lacks[] = {"has no input",  "call net_module", "has no answer",
                                 "call net_step", "call net_phase",  "has no program"};
    for (int calls = 0; calls < (int)G_N_ELEMENTS(lacks); calls++)
        assert_unfinished(partial(calls), lacks[calls]);
}

TEST(enables_decide_what_is_active)
{
    Bench b = bench_new();
    g_autoptr(Net) net = b.net;
    Signal won = net_one_hot(net, b.winner);
    Signal shared = net_sub(net, "shared", b.x, b.bank);
    Signal for_winner = net_add(net, "for_winner", shared, b.bank);
    Signal for_losers = net_mul(net, "for_losers", shared, b.x);
    net_write(net, b.bank, for_winner, net_and(net, "learns", won, b.flag));
    net_write(net, b.bank, for_losers, net_not(net, "lost", won));
    assert_true(bench_finish(&b, NULL));
    assert_int_equal(active_operators(b.phase, for_winner), 3);
    assert_int_equal(active_operators(b.phase, for_losers), 12);
    assert_int_equal(active_operators(b.phase, shared), 15);
    assert_int_equal(active_operators(b.phase, b.winner), 4);
    assert_int_equal(active_operators(&net->recall, shared), 0);
}

TEST(steps_wait_only_under_the_thesis_schedule)
{
    Bench b = bench_new();
    g_autoptr(Net) net = b.net;
    Step side = net_step(net, "side", NULL, NULL);
    Signal twice = net_add(net, "twice", b.x, b.x);
    Step empty = net_step(net, "empty", b.step, side);
    net_step(net, "update", empty, NULL);
    net_write(net, b.bank, net_square(net, "square", twice), net_one_hot(net, b.winner));
    assert_true(bench_finish(&b, NULL));

    CostLibrary library = cost_library_of_thesis();
    g_autoptr(Schedule) stepped = schedule_new(net, b.phase, &library, SCHEDULE_THESIS);
    assert_int_equal(stepped->time, 2 + 3 + 2);
    assert_int_equal(stepped->path_length, 3);
    assert_int_equal(stepped->steps[side->id].slack, 4);
    assert_false(stepped->steps[empty->id].present);

    library.operators[COMPARATOR].delay = 2;
    g_autoptr(Schedule) flowing = schedule_new(net, b.phase, &library, SCHEDULE_DATAFLOW);
    assert_int_equal(flowing->time, 2 + 6);
    assert_int_equal(flowing->path_operators.of[MULTIPLIER], 0);
    assert_int_equal(flowing->steps[side->id].slack, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_checked),
        cmocka_unit_test(operands_are_checked),
        cmocka_unit_test(parameters_are_checked),
        cmocka_unit_test(writes_and_programs_are_checked),
        cmocka_unit_test(a_netlist_must_be_whole),
        cmocka_unit_test(enables_decide_what_is_active),
        cmocka_unit_test(steps_wait_only_under_the_thesis_schedule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
