/* Waveforms, as GTKWave's converters read them back. */
#include <math.h>
#include <string.h>

#include "rtl_model/engine/evaluator.h"
#include "rtl_model/waveform/dump.h"
#include "rtl_model/waveform/selection.h"
#include "support/random.h"
#include "testbenches/support/watching.h"
#include "testbenches/support/waves.h"

/* Small designs of odd sizes, approximating and classifying. */
static const char *const designs[] = {
    "het -K 5 -M 3 -N 2",        "rbf -K 3 -M 5 -N 2 --schedule dataflow",
    "bp --hidden 3x2 -M 5 -N 2", "het -K 3 --data letters --mult-bits 12",
    "het -K 3 --numbers ideal",  "rbf -K 9 -M 2 -N 2",
};

static char *full_name(const Net *net, const Wire *wire)
{
    return g_strdup_printf("%s.%s.%s", net->name, wire->node->module->name, wire_name(wire).text);
}

/* ---- Values and times ---- */

static Value expected_value(Evaluator *evaluator, const Wire *wire)
{
    if (!wire->level)
        return evaluator_values(evaluator, wire->node)[wire->element];
    g_autofree Branch *operators = g_new(Branch, tree_leaves(wire->node));
    evaluator_tree(evaluator, wire->node, shape_place(&wire->node->shape, wire->element), operators);
    return scalar_root(wire->node, operators[wire_tree_operator(wire)]);
}

static void assert_wire_is(Waves *waves, const Circuit *circuit, const Wire *wire, double time, Value value)
{
    g_autofree char *name = full_name(circuit->net, wire);
    double shown = waves_value_at(waves, name, time);
    if (circuit_is_fixed(circuit) && value < 0)
        shown -= ldexp(1, signal_bits(wire->node, circuit->arithmetic.mult_bits));
    if (!(fabs(shown - value) <= 1e-15 * fabs(value))) /* fst2vcd prints 16 digits */
        fail_msg("%s is %.17g at %g, not %.17g", name, shown, time, value);
}

/* Runs the evaluator beside the waveform's cycles, of which there are two in each chosen phase. Each wire
 * must have its value from its scheduled tick on, and must not have moved since the cycle began. */
static void check_cycles(Waves *waves, const Job *job, const Selection *selection)
{
    const Circuit *circuit = job->training->circuit;
    const Net *net = circuit->net;
    g_autoptr(Evaluator) evaluator = evaluator_new(circuit, NULL);
    circuit_initial_state(circuit, 1, evaluator_state(evaluator));
    g_autofree char *row_name = g_strconcat(net->name, ".row", NULL);
    double start = 0;
    for (const Stage *stage = net->program.stages; stage < net->program.stages + net->program.stage_count;
         stage++) {
        const Schedule *schedule = job->model->cost->phases[stage->phase->id].schedule;
        for (uint64_t cycle = 0; cycle < (stage->unit == LENGTH_CHOSEN ? 2 : stage->count); cycle++) {
            uint32_t row = stage->order == ORDER_NO_PATTERN ? 0 : waves_value_at(waves, row_name, start);
            assert_true(evaluator_settle(evaluator, stage->phase, &job->dataset->train, row, NULL));
            for (const Wire *wire = selection->wires; wire < selection->wires + selection->count; wire++) {
                if (!is_probed_in(stage->phase, wire->node))
                    continue;
                const NodeTime *time = &schedule->nodes[wire->node->id];
                double tick = wire->level ? time->start + wire->level * time->delay : time->end;
                assert_wire_is(waves, circuit, wire, start + tick, expected_value(evaluator, wire));
                g_autofree char *name = full_name(net, wire);
                assert_int_equal(waves_count_between(waves, name, start, start + tick), 0);
            }
            evaluator_commit(evaluator, stage->phase, NULL);
            start += schedule->time;
        }
    }
    for (const Wire *wire = selection->wires; wire < selection->wires + selection->count; wire++)
        if (wire->node->kind == NODE_REGISTER)
            assert_wire_is(waves, circuit, wire, start,
                           job->training->last.state[wire->node->first + wire->element]);
}

TEST(every_wire_takes_its_value_at_its_scheduled_tick)
{
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        g_auto(Job) job = job_of("%s --cycles 2", designs[i]);
        const char *path = scratch_path(i % 2 ? "all.fst" : "all.vcd");
        trace_job(&job, (TraceRequest){.path = path});
        g_autoptr(Waves) waves = waves_read(path);
        g_autoptr(Selection) selection = selection_usual(job.model->net);
        check_cycles(waves, &job, selection);
    }
}

/* The ticks of the cycle at which the signal ever changes, as bits. The cycle's end is tick 0. */
static uint64_t ticks_of(Waves *waves, const char *name, uint64_t cycle_time)
{
    const GArray *changes = waves_changes(waves, name);
    uint64_t ticks = 0;
    for (size_t i = 0; i < changes->len; i++)
        ticks |= (uint64_t)1 << (uint64_t)g_array_index(changes, Change, i).time % cycle_time;
    return ticks;
}

static void assert_path_changes_at(const char *options, uint64_t cycle_time, const int *ticks)
{
    static const char *const path[] = {"rate.log_0",
                                       "rate.term_0",
                                       "rate.terms_L1_0",
                                       "rate.terms_L2_0",
                                       "rate.terms",
                                       "rate.mean_log",
                                       "rate.imbalance",
                                       "rate.raised",
                                       "centre_update.offset_0_0",
                                       "centre_update.square_0_0",
                                       "centre_update.distance_0_L1_0",
                                       "centre_update.distance_0",
                                       "centre_update.growth_0",
                                       "centre_update.grown_0"};
    g_auto(Job) job = job_of("het --cycles 120 %s", options);
    trace_job(&job,
              (TraceRequest){scratch_path("path.vcd"), "rate,centre_update", .window = &(Window){100, 119}});
    g_autoptr(Waves) waves = waves_read(scratch_path("path.vcd"));
    for (size_t i = 0; i < G_N_ELEMENTS(path); i++) {
        g_autofree char *name = g_strconcat("het.", path[i], NULL);
        assert_int_equal(ticks_of(waves, name, cycle_time), (uint64_t)1 << ticks[i] % cycle_time);
    }
    assert_int_equal(waves_value_at(waves, "het.cycle", 105 * cycle_time), 105);
    assert_int_equal(waves_value_at(waves, "het.cycle", 105 * cycle_time - 0.5), 104);
    assert_int_equal(waves_changes(waves, "het.clock")->len, 2 * (20 * cycle_time + 1));
}

TEST(the_critical_path_changes_at_the_thesis_ticks_and_follows_a_changed_delay)
{
    assert_path_changes_at("", 19, (int[]){2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 18, 19});
    g_autofree char *costs =
        g_strconcat("--costs ", scratch_file("slow.ini", "[multiplier]\ndelay = 3\n"), NULL);
    assert_path_changes_at(costs, 23, (int[]){2, 5, 6, 7, 8, 11, 12, 13, 14, 17, 18, 19, 22, 23});
}

TEST(the_sequencer_names_phases_and_steps_and_skipped_cycles_are_a_pause)
{
    g_auto(Job) job = job_of("rbf --cycles 30");
    TraceSummary summary = trace_job(&job, (TraceRequest){.path = scratch_path("rbf.vcd")});
    assert_int_equal(summary.cycles, 8 + 1 + 8);
    g_autoptr(Waves) waves = waves_read(scratch_path("rbf.vcd"));
    double width = 8 * 21 + 4, height = width + 19;
    assert_int_equal(waves_value_at(waves, "rbf.phase", 0), g_quark_from_string("center"));
    assert_true(isnan(waves_value_at(waves, "rbf.partition.centre_0_0", width - 1)));
    assert_int_equal(waves_value_at(waves, "rbf.phase", width), g_quark_from_string("width"));
    assert_int_equal(waves_value_at(waves, "rbf.cycle", width), 30);
    assert_true(isnan(waves_value_at(waves, "rbf.row", width)));
    assert_int_equal(waves_value_at(waves, "rbf.step", height + 5), g_quark_from_string("gaussian"));
    assert_int_equal(waves_value_at(waves, "rbf.steps.gaussian", height + 8), 1);
    assert_int_equal(waves_value_at(waves, "rbf.steps.gaussian", height + 9), 0);
    assert_int_equal(waves_last_value(waves, "rbf.cycle"), 38);

    double miss = waves_last_value(waves, "rbf_real.pattern.goal_0") -
                  waves_last_value(waves, "rbf_real.output.output_0");
    assert_near(waves_last_value(waves, "rbf.output_error"), miss * miss, 1e-8);
}

TEST(tracing_changes_no_result_and_one_signal_is_as_it_is_among_all)
{
    /* The evaluator finds some of them, and a lookout those that follow from much of the circuit. */
    static const char *const chosen[][2] = {
        {"het", "multiplexer.output_1"}, {"rbf", "width.distance_2_1_L2_0"},
        {"bp", "hidden1.change_2_4"},    {"het", "partition.winner"},
        {"het", "output_error"},         {"rbf", "output.output_1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(chosen); i++) {
        g_auto(Job) plain = job_of("%s --cycles 50 --runs 3", designs[i]);
        assert_true(experiment_train(&plain, NULL));
        g_autoptr(GPtrArray) both = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
        for (int alone = 0; alone < 2; alone++) {
            g_auto(Job) traced = job_of("%s --cycles 50 --runs 3", designs[i]);
            trace_job(&traced, (TraceRequest){scratch_path("some.vcd"), alone ? chosen[i][1] : "*",
                                              .window = &(Window){45, 52}});
            assert_same_results(&plain, &traced);
            g_ptr_array_add(both, waves_read(scratch_path("some.vcd")));
        }
        g_autofree char *name = g_strjoin(".", chosen[i][0], chosen[i][1], NULL);
        assert_true(waves_changes(both->pdata[1], name)->len > 0);
        assert_same_wave(both->pdata[0], both->pdata[1], name);
    }
}

/* ---- Folded hardware ---- */

/* Marks the ticks of the first cycle in which the wire's operator works, if it does. */
static uint64_t mark_work(Waves *waves, const Job *job, const Wire *wire, int *working)
{
    g_autofree char *name = full_name(job->model->net, wire);
    const GArray *changes = waves_changes(waves, name);
    if (!changes->len || !node_levels(wire->node) || wire->node->kind == NODE_MULTIPLEXER)
        return 0;
    assert_int_equal(changes->len, 1);
    Operator kind = node_operator(wire->node);
    int end = g_array_index(changes, Change, 0).time;
    for (int tick = end - job->model->cost->hardware.library.operators[kind].delay; tick < end; tick++)
        working[tick * OPERATOR_KINDS + kind]++;
    return 1;
}

static double first_change(Waves *waves, const Net *net, Wire wire)
{
    g_autofree char *name = full_name(net, &wire);
    const GArray *changes = waves_changes(waves, name);
    return changes->len ? g_array_index(changes, Change, 0).time : INFINITY;
}

static void assert_follows_operands(Waves *waves, const Net *net, const Wire *wire)
{
    Signal node = wire->node;
    for (int slot = 0; slot < node->operand_count && node_family(node) != FAMILY_TREE && !node->axis;
         slot++) {
        uint64_t element = node_operand_element(node, slot, shape_place(&node->shape, wire->element));
        assert_true(first_change(waves, net, (Wire){.node = node->operands[slot], .element = element}) +
                        node_levels(node) <=
                    first_change(waves, net, *wire));
    }
}

/* Every wire starts unknown, so a waveform of one cycle shows each operation that is performed. */
TEST(a_folded_waveform_has_the_active_operations_alone_within_the_limits)
{
    const char *table = scratch_file(
        "kinds.csv", "1,2,a\n2,1,b\n5,5,c\n1,3,a\n3,1,b\n6,5,c\n0,2,a\n2,0,b\n4,6,c\n1,1,a\n4,1,b\n5,7,c\n");
    g_autofree char *classifier = g_strconcat("het -K 2 --data ", table, NULL);
    const char *folded[] = {"het -K 5 -M 3 -N 2", "bp --hidden 3x2 -M 5 -N 2", "rbf -K 3 -M 5 -N 2",
                            classifier};
    for (size_t i = 0; i < G_N_ELEMENTS(folded) * 3; i++) {
        uint64_t cycle = 7 + i;
        g_auto(Job) job = job_of("%s --multipliers 2 --adders 3 --luts 1 --cycles 30", folded[i / 3]);
        g_auto(Job) parallel = job_of("%s --cycles 30", folded[i / 3]);
        trace_job(&job, (TraceRequest){scratch_path("folded.vcd"), "*", .window = &(Window){cycle, cycle}});
        trace_job(&parallel, (TraceRequest){scratch_path("all.vcd"), "*", .window = &(Window){cycle, cycle}});
        g_autoptr(Waves) waves = waves_read(scratch_path("folded.vcd")),
                         all = waves_read(scratch_path("all.vcd"));

        const Net *net = job.model->net;
        const PhaseCost *cost = &job.model->cost->phases[0];
        uint64_t end = (cycle + 1) * cost->schedule->time, operations = 0, active = 0;
        g_autofree int *working = g_new0(int, end *OPERATOR_KINDS);
        g_autoptr(Selection) selection = selection_matching(net, "*", NULL);
        for (const Wire *wire = selection->wires; wire < selection->wires + selection->count; wire++) {
            operations += mark_work(waves, &job, wire, working);
            g_autofree char *name = full_name(net, wire);
            if (waves_changes(waves, name)->len) {
                assert_true(waves_last_value(waves, name) == waves_last_value(all, name));
                assert_follows_operands(waves, net, wire);
            }
        }
        for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
            active += cost->active.of[kind];
            for (uint64_t tick = 0; tick < end; tick++)
                assert_true((uint64_t)working[tick * OPERATOR_KINDS + kind] <=
                            job.model->cost->total.operators.of[kind]);
        }
        /* A classifier that makes no mistake leaves its weights alone. */
        bool all_needed = !job.dataset->scaling.classify || waves_last_value(waves, "het.output_error") == 1;
        assert_between(operations, all_needed ? active : 1, all_needed ? active : active - 1);
    }
}

TEST(a_folded_path_is_shown_where_each_array_ends)
{
    g_auto(Job) job = job_of("bp --hidden 5 -M 4 -N 3 --multipliers 3 --adders 2 --cycles 30");
    trace_job(&job, (TraceRequest){.path = scratch_path("path.vcd")});
    g_autoptr(Waves) waves = waves_read(scratch_path("path.vcd"));
    const Schedule *schedule = job.model->cost->phases[0].schedule;
    for (Signal *node = schedule->path; node < schedule->path + schedule->path_length; node++)
        assert_int_equal(waves_value_at(waves, "bp.step", schedule->nodes[(*node)->id].end - 1),
                         g_quark_from_string((*node)->step->name));
    g_autofree char *view = file_text(scratch_path("path.gtkw"));
    assert_contains(view, "+{hidden1 product_4_3}");
}

/* ---- The format ---- */

TEST(random_values_of_every_width_are_read_back)
{
    enum { VARIABLES = 9000, TIMES = 3 }; /* identifiers reach three characters */
    const char *path = scratch_path("random.vcd");
    g_autoptr(Dump) dump = dump_open(path, "100ps", NULL);
    dump_comment(dump, "%s", "a 'name $end\n$var wire 1 ! intruder $end'");
    dump_enter_scope(dump, "top");
    char name[32];
    for (int i = 0; i < VARIABLES; i++) {
        snprintf(name, sizeof name, "v%d", i);
        dump_declare(dump, name, i % 53 + 1);
    }
    dump_leave_scope(dump);
    dump_end_declarations(dump);
    for (int time = 0; time < TIMES; time++) {
        dump_time(dump, 10 * time);
        for (int i = 0; i < VARIABLES; i++)
            dump_value(dump, i, random_at(time, i) >> (63 - i % 53));
    }
    assert_true(dump_commit(dump, NULL));

    g_autoptr(Waves) waves = waves_read(path);
    assert_int_equal(g_hash_table_size(waves), VARIABLES);
    for (int i = 0; i < VARIABLES; i++) {
        snprintf(name, sizeof name, "top.v%d", i);
        for (int time = 0; time < TIMES; time++)
            assert_int_equal(waves_value_at(waves, name, time), random_at(time, i) >> (63 - i % 53));
    }
}

static void assert_view_names_only_signals(const char *path, const char *view_path)
{
    g_autoptr(Waves) waves = waves_read(path);
    g_autofree char *view = file_text(view_path);
    g_auto(GStrv) lines = g_strsplit(view, "\n", 0);
    int traces = 0;
    for (char **line = lines; *line; line++) {
        char *name = **line == '+' ? strchr(*line, '}') + 2 : *line;
        if (g_ascii_islower(*name)) {
            waves_changes(waves, g_strdelimit(name, "[", '\0'));
            traces++;
        }
    }
    assert_true(traces > 100);
}

TEST(the_view_has_groups_real_values_a_curve_and_markers)
{
    g_auto(Job) job = job_of("het --cycles 20");
    trace_job(&job, (TraceRequest){.path = scratch_path("view.vcd")});
    assert_view_names_only_signals(scratch_path("view.vcd"), scratch_path("view.gtkw"));
    g_autofree char *view = file_text(scratch_path("view.gtkw"));
    assert_contains(view, "[dumpfile] \"view.vcd\"");
    assert_contains(
        view, " 40000 42000 45000 47000 48000 49000 50000 52000 54000 56000 57000\n[markername] Alog\n");
    assert_contains(view, "@88020\n[color] 2\nhet.output_error\n");
    assert_contains(view, "-critical path of train, 19 atu\n");
    assert_contains(view, "@c00200\n-experts\n@80020\n[color] 0\nhet_real.experts.weight_0_0_0\n");

    g_auto(Job) busy = job_of("het --cycles 700");
    trace_job(&busy, (TraceRequest){scratch_path("view.fst"), .window = &(Window){0, 699}});
    g_autofree char *scaled = file_text(scratch_path("view.gtkw"));
    assert_contains(scaled, "@40008420\n[color] 0\n[fpshift_count] 29\nhet.pattern.x_0[31:0]\n");
}

/* ---- Choosing signals ---- */

static size_t count_matching(const Net *net, const char *patterns)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection = selection_matching(net, patterns, &error);
    assert_no_error(error);
    return selection->count;
}

TEST(patterns_choose_modules_arrays_elements_and_tree_levels)
{
    g_auto(Job) job = job_of("het -K 12");
    static const struct {
        const char *patterns;
        size_t count;
    } cases[] = {
        {"pattern", 9},
        {"partition.centre", 48},
        {"het.PARTITION.centre_3", 4},
        {"centre_*_0", 12},
        {"centre_1*_[01]", 6},
        {"partition.distance", 12},
        {"partition.distance_3*", 3},
        {"winner", 1},
        {"winner_L2_*", 3},
        {"partition.distance_L1_0", 12},
        {"winner, winner,x", 5},
        {"clock", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(count_matching(job.model->net, cases[i].patterns), cases[i].count);
    assert_int_equal(count_matching(job.model->net, "*"), net_wire_count(job.model->net));
}

TEST(each_name_chooses_its_own_wire_alone)
{
    g_auto(Job) job = job_of("%s", designs[1]);
    g_autoptr(Selection) all = selection_matching(job.model->net, "*", NULL);
    for (const Wire *wire = all->wires; wire < all->wires + all->count; wire++) {
        g_autofree char *name = full_name(job.model->net, wire);
        g_autoptr(Selection) one = selection_matching(job.model->net, name, NULL);
        assert_int_equal(one->count, 1);
        assert_int_equal(wire_compare(one->wires, wire), 0);
    }
}

TEST(a_vast_design_is_chosen_from_without_walking_it)
{
    g_auto(Job) job = job_of("rbf -K 4096 -M 100 -N 10");
    const Net *net = job.model->net;
    assert_int_equal(count_matching(net, "width.offset_4095_17_99"), 1);
    g_autoptr(Selection) usual = selection_usual(net);
    assert_between(usual->count, 1000, 8000);
    g_autoptr(GError) error = NULL;
    assert_null(selection_matching(net, "*_5000", &error));
    assert_error_says(&error, "no signal matches '*_5000': --list-signals names them");
    assert_null(selection_matching(net, "width", &error));
    assert_error_says(&error, "signals, and the limit is 10000000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wire_takes_its_value_at_its_scheduled_tick),
        cmocka_unit_test(the_critical_path_changes_at_the_thesis_ticks_and_follows_a_changed_delay),
        cmocka_unit_test(the_sequencer_names_phases_and_steps_and_skipped_cycles_are_a_pause),
        cmocka_unit_test(tracing_changes_no_result_and_one_signal_is_as_it_is_among_all),
        cmocka_unit_test(a_folded_waveform_has_the_active_operations_alone_within_the_limits),
        cmocka_unit_test(random_values_of_every_width_are_read_back),
        cmocka_unit_test(a_folded_path_is_shown_where_each_array_ends),
        cmocka_unit_test(the_view_has_groups_real_values_a_curve_and_markers),
        cmocka_unit_test(patterns_choose_modules_arrays_elements_and_tree_levels),
        cmocka_unit_test(each_name_chooses_its_own_wire_alone),
        cmocka_unit_test(a_vast_design_is_chosen_from_without_walking_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
