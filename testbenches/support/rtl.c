#include "testbenches/support/rtl.h"

#include <string.h>

#include "support/random.h"
#include "testbenches/support/running.h"

/* Shows a value in the state, where the bench compares it. */
static void keep(Net *net, Signal value)
{
    g_autofree char *name = g_strconcat("kept_", value->name, NULL);
    Axes axes = {{0}};
    memcpy(axes.axis, value->shape.axes, value->shape.rank * sizeof(Axis));
    net_write(net, net_register(net, name, axes, 0, 0), value, NULL);
}

static void keep_arithmetic(Net *net, Signal weight, Signal x, Axis k, Axis others)
{
    net_module(net, "a_b");
    keep(net, net_add(net, "c", weight, x));
    keep(net, net_div(net, "c_next", weight, x));
    net_module(net, "a");
    keep(net, net_sub(net, "b_c", net_all_but_self(net, "rest", weight, k, others), weight));
    keep(net, net_decay(net, "faded", weight, 0.3));
    keep(net, net_round(net, "whole", net_shift(net, "scaled", weight, 3)));
    keep(net, net_clamp(net, "held", weight, -0.25, 1e6));
    keep(net, net_min(net, "least", weight, k));
    net_module(net, "tacsim");
    keep(net, net_table(net, "log", weight, (Table){TABLE_LOG, -0.7, 2}));
    keep(net, net_table(net, "halving", weight, (Table){.function = TABLE_HALVING}));
    keep(net, net_table(net, "sigmoid", weight, (Table){.function = TABLE_SIGMOID}));
}

static void build_awkward(Net *net, const Design *design)
{
    Axis k = net_axis(net, "for", 3), others = net_axis(net, "end", 2), lone = net_axis(net, "bit", 1);
    Axis m = net_axis(net, "m", design->m);
    Pattern pattern = pattern_ports(net, m, net_axis(net, "n", design->n), false);
    net_module(net, "state");
    Signal weight = net_register(net, "in", AXES(k, m), 0, 1);
    Signal turn = net_index_register(net, "write", k), done = net_flag_register(net, "address");

    net_stage(net, net_phase(net, "begin"), ORDER_SHUFFLED, LENGTH_CHOSEN, 0);
    Step respond = net_step(net, "respond", NULL, NULL);
    net_module(net, "always");
    Signal score =
        net_sum_with(net, "comb", net_mul(net, "ff", weight, pattern.x), m, net_constant(net, "one", 1));
    Signal best = net_argmax(net, "best", score, k);
    Signal chosen = net_spread(net, "latch", net_multiplexer(net, "chosen", score, best), pattern.n);
    net_recall(net, chosen);
    Signal squashed = net_table(net, "table", chosen, (Table){.function = TABLE_TANH});
    net_output(net, squashed);
    net_step(net, "adapt", respond, NULL);
    Signal miss = net_sum(net, "miss", net_sub(net, "residual", pattern.goal, squashed), pattern.n);
    Signal low = net_less(net, "low", miss, net_select(net, "bar", score, turn));
    Signal step = net_shift(net, "step", pattern.x, -4);
    Signal moved =
        net_choose(net, "moved", low, net_sub(net, "down", weight, step), net_add(net, "up", step, weight));
    Signal either = net_or(net, "either", net_one_hot(net, turn), net_one_hot(net, best));
    Signal only = net_argmin(net, "only", net_spread(net, "single", miss, lone), lone);
    Signal alike = net_and(net, "alike", low, net_equal(net, "first", only, best));
    net_write(net, weight, moved, net_and(net, "learns", either, net_not(net, "unlike", alike)));
    keep_arithmetic(net, weight, pattern.x, k, others);

    net_stage(net, net_phase(net, "module"), ORDER_NO_PATTERN, LENGTH_CYCLES, 1);
    net_write(net, turn, net_next(net, "next", turn), NULL);
    net_write(net, done, net_equal(net, "at_last", turn, net_constant_index(net, "last", k, 2)), NULL);
    net_repeat(net, "turns", done, 10);
}

const Architecture awkward_architecture = {"table", "Awkward", TAKES_GOAL | TAKES_TABLES,
                                           .build = build_awkward};

/* Words of every magnitude, with 0 and the ends of the range among them. */
static void roughen_state(const Net *net, uint64_t seed, Value *state)
{
    static const int32_t edges[] = {0, -1, INT32_MIN, INT32_MAX};
    FOR_EACH_NODE (bank, net) {
        for (uint64_t i = 0; bank->kind == NODE_REGISTER && i < bank->shape.count; i++) {
            uint64_t draw = random_at(seed, bank->first + i), places = (draw >> 32) % 40;
            int32_t word = places < WORD_BITS ? (int32_t)draw >> places : edges[places % 4];
            state[bank->first + i] = bank->type == TYPE_NUMBER ? word : 0;
        }
    }
}

static void roughen_points(Qformats *qformats, uint64_t seed)
{
    for (int id = 0; id < qformats->net->node_count; id++) {
        uint64_t draw = random_at(~seed, id);
        int reach = draw % 8 ? 3 : 40;
        qformats->integer_bits[id] += (int)((draw >> 8) % (2 * reach + 1)) - reach;
    }
}

const char *rtl_export(const RtlTrial *trial)
{
    static int count;
    g_autoptr(GError) error = NULL;
    g_autoptr(Dataset) dataset = trial_dataset(&trial->trial);
    g_autoptr(Model) usual = trial_model(&trial->trial, dataset);
    Settings settings = usual->settings;
    if (trial->costs)
        assert_true(
            cost_library_load(&settings.hardware.library, scratch_file("costs.ini", trial->costs), NULL));
    g_autoptr(Model) model = model_new(&settings, dataset, &error);
    assert_no_error(error);
    TrainOptions run = train_options_usual();
    run.cycles = cycles_alike(trial->trial.cycles);
    g_autoptr(Training) training = train(model, dataset, &run, &error);
    assert_no_error(error);
    if (trial->rough) {
        roughen_points(training->qformats, trial->rough);
        roughen_state(model->net, trial->rough, training->last.state);
    }
    g_autoptr(Circuit) circuit = circuit_new(model->net, settings.arithmetic, training->qformats);
    VerilogOptions options = {trial->clocking, trial->trial.cycles, false,
                              trial->rough ? &training->last : NULL};
    g_autofree char *name = g_strdup_printf("export %d", count++);
    const char *folder = scratch_path(name);
    export_verilog(&(Export){model, dataset, &run, circuit, NULL, options}, folder, &error);
    assert_no_error(error);
    return folder;
}

char *shell_on(const char *folder, const char *command, bool succeeds)
{
    g_autofree char *quoted = g_shell_quote(folder);
    g_auto(Outcome) outcome =
        shell("set -- %s; cd \"$PROJECT\"; unset MAKEFLAGS MAKELEVEL; exec 2>&1; %s", quoted, command);
    if ((outcome.status == 0) != succeeds)
        fail_msg("`%s` %s on %s:\n%s", command, succeeds ? "failed" : "succeeded", folder, outcome.out);
    return g_steal_pointer(&outcome.out);
}

char *rtl_verilate(const char *folder, bool succeeds)
{
    return shell_on(folder,
                    "cd \"$1\"; runtime=(../verilated*.o)\n"
                    "[[ -f $runtime ]] && shared=(VM_GLOBAL_FAST= \"USER_LDLIBS=${runtime[*]/#/../}\")\n"
                    "make -s OPTIMISE=-O0 \"${shared[@]}\"\n"
                    "[[ $shared ]] || cp build/verilated*.o ..",
                    succeeds);
}

void assert_bench_passed(const char *output, uint64_t checks)
{
    assert_contains(output, "PASS: ");
    const char *count = strstr(output, "compared ");
    assert_non_null(count);
    assert_in_range(g_ascii_strtoull(count + strlen("compared "), NULL, 10), checks, UINT64_MAX);
}

void assert_verilator_agrees(const RtlTrial *trial, uint64_t checks)
{
    const char *folder = rtl_export(trial);
    g_autofree char *warnings = shell_on(folder, "make -s -C \"$1\" lint", true);
    assert_string_equal(warnings, "");
    g_autofree char *output = rtl_verilate(folder, true);
    assert_bench_passed(output, checks);
    g_free(shell_on(folder, "make -s -C \"$1\" clean", true));
}

void rtl_edit(const char *folder, const char *file, const char *pattern, const char *replacement)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *text = file_text(path);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(regex, text, 0);
    assert_int_equal(g_strv_length(parts), 2);
    g_autofree char *edited = g_strjoinv(replacement, parts);
    assert_true(g_file_set_contents(path, edited, -1, NULL));
}
