/* The SystemC engine against the native one and the scheduler, on small designs. */
#include <string.h>
#include <sys/stat.h>

#include "rtl_model/systemc/systemc.h"
#include "study/watch/trace.h"
#include "testbenches/support/rtl.h"
#include "testbenches/support/running.h"

enum { CYCLES = 1000, TEST_ROWS = 70 };

#define SYNTHETIC(m, n, classes) .data = {"synthetic", .inputs = (m), .outputs = (n), .classify = (classes)}
#define BRIEFLY .cycles = CYCLES, .test_rows = TEST_ROWS

/* A user's own netlist, with what the thesis's designs lack: index and flag registers, rounds, a tree of one
 * leaf, a step without operators, and a phase without any. */
static void build_oddity(Net *net, const Design *design)
{
    Axis k = net_axis(net, "k", 3), one = net_axis(net, "one", 1), m = net_axis(net, "m", design->m);
    Pattern pattern = pattern_ports(net, m, net_axis(net, "n", design->n), false);
    net_module(net, "sequencer");
    Signal weight = net_register(net, "weight", AXES(k, m), 0, 1);
    Signal turn = net_index_register(net, "turn", k), done = net_flag_register(net, "done");

    net_stage(net, net_phase(net, "learn"), ORDER_SHUFFLED, LENGTH_CHOSEN, 0);
    Step respond = net_step(net, "respond", NULL, NULL);
    Signal row = net_select(net, "row", weight, turn);
    Signal sum = net_sum(net, "sum", net_mul(net, "product", row, pattern.x), m);
    Signal lone = net_min(net, "lone", net_spread(net, "single", sum, one), one);
    Signal answer =
        net_table(net, "answer", net_spread(net, "each", lone, pattern.n), (Table){.function = TABLE_TANH});
    net_output(net, answer);
    net_recall(net, answer);
    net_step(net, "adapt", net_step(net, "idle", respond, NULL), NULL);
    Signal miss = net_sum(net, "miss", net_sub(net, "residual", pattern.goal, answer), pattern.n);
    Signal coarse =
        net_shift(net, "coarse", net_round(net, "rounded", net_shift(net, "fine", pattern.x, 3)), -8);
    Signal low = net_less(net, "low", miss, net_constant(net, "zero", 0));
    Signal moved =
        net_choose(net, "moved", low, net_sub(net, "down", row, coarse), net_add(net, "up", row, coarse));
    net_write(net, weight, moved, net_one_hot(net, turn));

    net_stage(net, net_phase(net, "advance"), ORDER_NO_PATTERN, LENGTH_CYCLES, 1);
    net_write(net, turn, net_next(net, "next", turn), NULL);
    net_write(net, done, net_equal(net, "at_last", turn, net_constant_index(net, "last", k, 2)), NULL);
    net_repeat(net, "turns", done, 10);
}

static const Architecture oddity = {"oddity", "Oddity", TAKES_GOAL, .build = build_oddity};

static const Trial small_designs[] = {
    {"het", .data = {"mackey-glass"}, BRIEFLY},
    {"het", SYNTHETIC(5, 3, false), .settings = {[SETTING_K] = "3", [SETTING_MULT_BITS] = "11"}, BRIEFLY},
    {"het", SYNTHETIC(3, 5, true), .settings = {[SETTING_K] = "5"}, BRIEFLY},
    {"het", SYNTHETIC(1, 1, false), .settings = {[SETTING_K] = "1"}, BRIEFLY},
    {"rbf", SYNTHETIC(3, 1, false), .settings = {[SETTING_K] = "7", [SETTING_LUT_ENTRIES] = "32"}, BRIEFLY},
    {"rbf", SYNTHETIC(5, 3, true), .settings = {[SETTING_K] = "2"}, BRIEFLY},
    {"bp", SYNTHETIC(3, 3, false), .settings = {[SETTING_HIDDEN] = "5x3"}, BRIEFLY},
    {"bp", SYNTHETIC(5, 3, true), .settings = {[SETTING_HIDDEN] = "7"}, BRIEFLY},
    {"het", SYNTHETIC(2, 1, false), .settings = {[SETTING_K] = "3", [SETTING_PARTITION] = "errd"}, BRIEFLY},
    {"kmeans", .data = {"synthetic", .inputs = 3, .unsupervised = true}, .settings = {[SETTING_K] = "5"},
     BRIEFLY},
    {"cep", .data = {"parity", .inputs = 5},
     .settings = {[SETTING_HIDDEN] = "3", [SETTING_EPOCHS] = "10", [SETTING_WEIGHT_BITS] = "4"}},
    {.own = &awkward_architecture, SYNTHETIC(2, 2, false), BRIEFLY},
    {.own = &oddity, SYNTHETIC(3, 2, false), .cycles = CYCLES / 3 + 1, .test_rows = TEST_ROWS},
};

static const Trial *const designs_end = small_designs + G_N_ELEMENTS(small_designs);

TEST(the_state_is_the_native_engines_after_every_cycle)
{
    for (const Trial *trial = small_designs; trial < designs_end; trial++)
        assert_engines_agree(trial, CYCLES);
}

TEST(the_designs_have_every_kind_of_node)
{
    bool seen[NODE_KINDS] = {0};
    for (const Trial *trial = small_designs; trial < designs_end; trial++) {
        g_autoptr(Dataset) dataset = trial_dataset(trial);
        g_autoptr(Model) model = trial_model(trial, dataset);
        FOR_EACH_NODE (node, model->net)
            seen[node->kind] = true;
    }
    for (NodeKind kind = 0; kind < NODE_KINDS; kind++)
        if (!seen[kind])
            fail_msg("no design has a node of kind %s", node_kinds[kind].name);
}

TEST(ideal_numbers_and_their_ranges_agree)
{
    for (const Trial *design = small_designs; design < designs_end; design++) {
        Trial trial = *design;
        trial.settings[SETTING_NUMBERS] = "ideal";
        trial.settings[SETTING_MULT_BITS] = trial.settings[SETTING_LUT_ENTRIES] = NULL;
        trial.cycles = 50;
        assert_engines_agree(&trial, trial.cycles);
    }
}

TEST(saturations_are_counted_alike)
{
    for (const Trial *design = small_designs; design < designs_end; design++) {
        Trial trial = *design;
        trial.narrower = 3;
        trial.cycles = 50;
        Agreement agreement = trial_run(&trial);
        assert_true(agreement.saturations > 0);
        assert_int_equal(agreement.differences, 0);
    }
}

TEST(one_wrong_table_entry_is_caught)
{
    Trial trial = {"bp", SYNTHETIC(5, 3, true), .settings = {[SETTING_HIDDEN] = "7"}, BRIEFLY,
                   .damaged = "hidden1.z"};
    assert_true(trial_run(&trial).differences > 0);
}

TEST(the_kernel_measures_the_scheduled_time)
{
    for (const Trial *trial = small_designs; trial < designs_end; trial++)
        assert_times_agree(trial);
}

/* ---- Through a training ---- */

/* Trains for a few cycles, with a waveform of every signal unless `path` is NULL. */
static Training *train_on(const EngineType *engine, const Model *model, const Dataset *dataset,
                          const char *path, GError **error)
{
    TrainOptions options = train_options_usual();
    options.engine = engine;
    options.cycles = cycles_alike(20);
    options.runs = 3;
    g_autoptr(Trace) trace =
        path ? trace_new(model, dataset, &options, &(TraceRequest){path, .signals = "*"}, NULL) : NULL;
    options.observer = path ? trace_observer(trace) : NULL;
    Training *training = train(model, dataset, &options, error);
    TraceSummary summary;
    if (training && path)
        assert_true(trace_finish(trace, &summary, NULL));
    return training;
}

/* The set of a waveform's lines, each with its time. */
static GHashTable *timed_lines(const char *path)
{
    g_autofree char *text = file_text(path);
    GHashTable *set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *time = "header";
    for (char *rest, *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] == '#')
            time = line;
        g_hash_table_add(set, g_strconcat(time, " ", line, NULL));
    }
    return set;
}

static void assert_same_waveform(const char *path, const char *other_path)
{
    g_autoptr(GHashTable) lines = timed_lines(path), others = timed_lines(other_path);
    g_autoptr(GList) list = g_hash_table_get_keys(lines);
    for (GList *line = list; line; line = line->next)
        if (!g_hash_table_contains(others, line->data))
            fail_msg("%s lacks: %s", other_path, (char *)line->data);
    assert_int_equal(g_hash_table_size(lines), g_hash_table_size(others));
    assert_true(g_hash_table_size(lines) > 500);
}

TEST(the_waveform_and_results_are_the_native_engines)
{
    need_systemc();
    const char *native_path = scratch_path("native.vcd"), *path = scratch_path("systemc.vcd");
    for (const Trial *design = small_designs; design < designs_end; design++) {
        Trial trial = *design;
        trial.settings[SETTING_SCHEDULE] = (design - small_designs) % 2 ? "dataflow" : "thesis";
        g_autoptr(Dataset) dataset = trial_dataset(&trial);
        g_autoptr(Model) model = trial_model(&trial, dataset);
        g_autoptr(Training) native =
            train_on(train_options_usual().engine, model, dataset, native_path, NULL);
        g_autoptr(Training) systemc = train_on(&systemc_engine, model, dataset, path, NULL);
        assert_same_waveform(native_path, path);
        for (int run = 0; run < 3; run++)
            assert_int_equal(native->test.runs[run].state_hash, systemc->test.runs[run].state_hash);
    }
}

TEST(a_wrong_schedule_does_not_sway_the_kernel)
{
    need_systemc();
    g_autoptr(GError) error = NULL;
    g_autoptr(Dataset) dataset = trial_dataset(small_designs);
    g_autoptr(Model) model = trial_model(small_designs, dataset);
    uint64_t true_time = model->cost->phases[0].schedule->time++;
    g_autoptr(Training) training = train_on(&systemc_engine, model, dataset, NULL, NULL);
    assert_int_equal(training->measured[0], true_time);
    assert_null(train_on(&systemc_engine, model, dataset, scratch_path("wrong.vcd"), &error));
    assert_error_says(&error, "a cycle of train takes 19 atu in SystemC, but 20 in the schedule");
}

/* ---- The child program ---- */

static void assert_training_fails(const Model *model, const Dataset *dataset, const char *text)
{
    g_autoptr(GError) error = NULL;
    assert_null(train_on(&systemc_engine, model, dataset, NULL, &error));
    assert_error_says(&error, text);
}

static void stand_in(const char *script)
{
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, "\n", NULL);
    const char *path = scratch_file("stand-in", text);
    chmod(path, 0755);
    g_setenv("TACSIM_SYSTEMC", path, true);
}

TEST(a_missing_or_failing_program_is_explained)
{
    g_autoptr(Dataset) dataset = trial_dataset(small_designs);
    g_autoptr(Model) model = trial_model(small_designs, dataset);
    stand_in("echo 'not enough memory' >&2; exit 1");
    assert_training_fails(model, dataset, "tacsim-systemc failed: not enough memory");
    stand_in("kill -KILL $$");
    assert_training_fails(model, dataset, "tacsim-systemc failed: Killed");
    stand_in("exit 0");
    assert_training_fails(model, dataset, "tacsim-systemc failed: it ended early");
    g_setenv("TACSIM_SYSTEMC", scratch_path("absent"), true);
    assert_training_fails(model, dataset, "cannot start");

    g_autofree char *search_path = g_strdup(g_getenv("PATH"));
    g_unsetenv("TACSIM_SYSTEMC");
    g_setenv("PATH", scratch_path("nowhere"), true);
    assert_training_fails(model, dataset, "needs the program tacsim-systemc: install libsystemc-dev");
    g_setenv("PATH", search_path, true);
}

TEST(the_program_takes_only_its_own_builds_circuit)
{
    need_systemc();
    g_autoptr(Dataset) dataset = trial_dataset(small_designs);
    g_autoptr(Model) model = trial_model(small_designs, dataset);
    g_autofree char *program = g_shell_quote(g_getenv("TACSIM_SYSTEMC"));
    g_autofree char *without_socket = g_strconcat("exec ", program, " </dev/null", NULL);
    g_autofree char *out_of_step = g_strconcat("dd bs=1 count=1 status=none; exec ", program, NULL);
    stand_in(without_socket);
    assert_training_fails(model, dataset, "no circuit came");
    stand_in(out_of_step);
    assert_training_fails(model, dataset, "it belongs to another build of tacsim");
}

/* ---- The command ---- */

TEST(the_command_reports_the_measured_time)
{
    need_systemc();
    g_unsetenv("TACSIM_SYSTEMC");
    scratch_file("slow.ini", "[multiplier]\ndelay = 3\narea = 10\n");
    g_autoptr(json_t) record = tacsim_record("train het --cycles 100 --engine systemc --costs slow.ini");
    assert_int_equal(number_in(record, "phases.train.time_atu"), 23);
    assert_int_equal(number_in(record, "simulated_atu"), 2300);
}

TEST(a_sweep_gives_the_same_points_on_systemc)
{
    assert_shell(
        "for engine in native systemc; do\n"
        "    tacsim sweep het,bp -K 2 --hidden 2 --schedule thesis,dataflow --data parity -M 3 \\\n"
        "        --cycles 40 --runs 2 --jobs 2 --engine $engine --format json >$engine.json || exit\n"
        "    grep -o -e '\"state_hash\": *\"[^\"]*' -e '\"simulated_atu\":[^,]*' $engine.json >$engine\n"
        "done\n"
        "cmp native systemc && test $(wc -l <systemc) = 8");
}

TEST(an_installed_command_finds_the_program_and_shows_no_banner)
{
    need_systemc();
    g_auto(Outcome) outcome =
        shell("mkdir -p bin libexec/tacsim && cp \"$TACSIM\" bin/ && "
              "ln -s \"$TACSIM_SYSTEMC\" libexec/tacsim/ && "
              "TACSIM_SYSTEMC= PATH= bin/tacsim train het --cycles 10 --engine systemc");
    assert_contains(outcome.out, "atu a cycle, measured");
    assert_null(strstr(outcome.err, "SystemC"));
}

TEST(large_and_folded_designs_are_refused)
{
    assert_refused(2, "train rbf -K 4096 --engine systemc", "takes at most 500000: use --engine native");
    assert_refused(2, "train het --serial --engine systemc", "a folded design has no SystemC model");
    assert_refused(2, "train het --multipliers 4 --engine systemc", "a folded design has no SystemC model");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_state_is_the_native_engines_after_every_cycle),
        cmocka_unit_test(the_designs_have_every_kind_of_node),
        cmocka_unit_test(ideal_numbers_and_their_ranges_agree),
        cmocka_unit_test(saturations_are_counted_alike),
        cmocka_unit_test(one_wrong_table_entry_is_caught),
        cmocka_unit_test(the_kernel_measures_the_scheduled_time),
        cmocka_unit_test(the_waveform_and_results_are_the_native_engines),
        cmocka_unit_test(a_wrong_schedule_does_not_sway_the_kernel),
        cmocka_unit_test(a_missing_or_failing_program_is_explained),
        cmocka_unit_test(the_program_takes_only_its_own_builds_circuit),
        cmocka_unit_test(the_command_reports_the_measured_time),
        cmocka_unit_test(a_sweep_gives_the_same_points_on_systemc),
        cmocka_unit_test(an_installed_command_finds_the_program_and_shows_no_banner),
        cmocka_unit_test(large_and_folded_designs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
