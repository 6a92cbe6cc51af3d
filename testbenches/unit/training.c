/* `tacsim cost` and `tacsim train`: their results, what must not change them, and what they refuse. */
#include <string.h>

#include "testbenches/support/running.h"

#define SMALL "-K 3 -M 2 --cycles 5000"

static void assert_same_state(const char *one, const char *other)
{
    g_autoptr(json_t) a = tacsim_record("train %s", one);
    g_autoptr(json_t) b = tacsim_record("train %s", other);
    assert_string_equal(text_in(a, "state_hash"), text_in(b, "state_hash"));
    assert_near(number_in(a, "test.nmse"), number_in(b, "test.nmse"), 0);
}

TEST(cost_gives_the_path_and_the_slack)
{
    g_autoptr(json_t) cost = tacsim_record("cost het");
    assert_near(number_in(cost, "area_aau"), 2120.5, 0);
    assert_near(number_in(cost, "modules.rate.operators.lut"), 9, 0);
    assert_near(number_in(cost, "recall_atu"), 10, 0);
    assert_near(number_in(cost, "phases.train.active.adder"), 95, 0);
    assert_near(number_in(cost, "phases.train.steps.expert_outputs.slack"), 6, 0);
    assert_string_equal(text_in(cost, "phases.train.path.1.signal"), "rate.log");
    g_autofree char *text = shell_output("tacsim cost het --format markdown");
    assert_contains(text, "| 4 | 5 | rate.terms, level 1 | adder | learning_rate |");
    g_autofree char *csv = shell_output("tacsim cost het --format csv");
    assert_contains(csv, ",phases.train.critical_path.adder,");
}

TEST(a_cost_library_reads_the_same_however_it_was_saved)
{
    const char *const files[] = {
        "[multiplier]\ndelay = 3\narea = 10\n",
        "\xef\xbb\xbf; slower\r\n\r\n  [ Multiplier ]\r\n\tDELAY=3 # atu\r\n  Area = 1e1",
        "[multiplier]\rdelay = 3\r[multiplier]\rarea = 10.0\r",
        "[multiplier]\ndelay\u00a0=\u00a0 3\narea = \"10\"\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        scratch_file("slow.ini", files[i]);
        g_autoptr(json_t) cost = tacsim_record("cost het --costs slow.ini");
        assert_near(number_in(cost, "phases.train.time_atu"), 23, 0);
        assert_near(number_in(cost, "area_aau"), 2867.5, 0);
        assert_string_equal(text_in(cost, "costs"), "slow.ini");
    }
}

TEST(bad_cost_libraries_are_refused)
{
    const char *const cases[][2] = {
        {"[adder]\ndelay = 1.5\n", "bad.ini: [adder] delay must be a whole number"},
        {"[adder]\narea = -1\n", "[adder] area must be a number"},
        {"[adder]\nspeed = 1\n", "[adder] speed is unknown"},
        {"[adder]\narea = 1\nAREA = 2\n", "[adder] area is given twice"},
        {"[units]\natu_ns = 1\n", "must give [comparator] delay"},
        {"adder: fast\n", "is not an INI file"},
        {"# nothing\n", "is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_file("bad.ini", cases[i][0]);
        assert_refused(1, "cost het --costs bad.ini", cases[i][1]);
    }
    assert_refused(1, "train het --qformats absent.ini", "cannot read absent.ini");
    assert_shell("printf '\\377\\376[\\0' >wide.ini");
    assert_refused(1, "cost het --costs wide.ini", "not UTF-8");
    assert_refused(1, "cost het --costs /dev/zero", "limit of 1 MB");
    assert_refused(1, "cost het --costs absent.ini", "absent.ini");
}

TEST(results_depend_on_neither_engine_nor_jobs_nor_curve)
{
    assert_same_state("het " SMALL " --runs 3 --jobs 1", "het " SMALL " --runs 3 --jobs 2 --curve c.csv");
    assert_same_state("rbf " SMALL, "rbf " SMALL " --engine reference --curve c.csv");
    assert_same_state("het " SMALL " --save-qformats points.ini", "het " SMALL " --qformats points.ini");
    g_autoptr(json_t) first = tacsim_record("train het " SMALL);
    g_autoptr(json_t) second = tacsim_record("train het " SMALL " --seed 2");
    assert_string_not_equal(text_in(first, "state_hash"), text_in(second, "state_hash"));
}

TEST(a_curve_point_is_the_run_of_that_length)
{
    const char *const designs[] = {"het", "rbf"};
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        const char *options = "-K 3 -M 2 --numbers ideal --cycles";
        g_autoptr(json_t) shorter = tacsim_record("train %s %s 200", designs[i], options);
        g_autofree char *curve =
            shell_output("tacsim train %s %s 700 --curve c.csv >/dev/null; cat c.csv", designs[i], options);
        g_auto(GStrv) lines = g_strsplit(curve, "\n", -1);
        assert_int_equal(g_strv_length(lines), 1 + 10 + 1); /* 1, 2, 5 ... 500, 700 */
        assert_contains(lines[0], "cycles,simulated_atu,time_area,test.nmse,");
        g_auto(GStrv) cells = g_strsplit(lines[8], ",", -1);
        assert_near(g_ascii_strtod(cells[1], NULL), number_in(shorter, "simulated_atu"), 0);
        assert_near(g_ascii_strtod(cells[3], NULL), number_in(shorter, "test.nmse"), 0);
    }
}

TEST(a_default_run_widens_until_nothing_saturates)
{
    g_auto(Outcome) run = shell("tacsim train het --cycles 2e4 --mult-bits 6");
    assert_contains(run.err, "so widened and run again: ");
    assert_contains(run.out, "Saturations 0,");
}

TEST(given_binary_points_report_their_saturations)
{
    assert_shell("tacsim train het " SMALL
                 " --save-qformats q.ini; sed -i 's/^x_op = .*/X_OP=q-2.17/; s/$/\\r/' q.ini");
    g_autoptr(json_t) run = tacsim_record("train het " SMALL " --qformats q.ini");
    assert_between(number_in(run, "saturated.pattern.x_op"), 1000, number_in(run, "saturations"));
    assert_true(json_is_null(json_object_get(run, "ideal")));
}

TEST(bad_binary_points_are_refused)
{
    const char *const cases[][2] = {
        {"s/^x = .*/x = Q3.29/", "[pattern] x: the integer and fraction bits must add up to 31"},
        {"s/^x = .*/x = 3/", "must look like Q2.29"},
        {"s/^x = .*/x = Q100.-69/", "from -200 to 64 integer bits"},
        {"s/^x = /y = /", "[pattern] y is no signal of this design"},
        {"/^x = /d", "lacks [pattern] x"},
        {"s/^version.*/version = 2/", "needs a newer tacsim"},
        {"s/^design.*/design = bp/", "is bp, not het"},
        {"s/^design/name/", "name is unknown"},
    };
    assert_shell("tacsim train het --cycles 9 --save-qformats good.ini");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_shell("sed '%s' good.ini >bad.ini", cases[i][0]);
        assert_refused(1, "train het --qformats bad.ini", cases[i][1]);
    }
}

TEST(divergence_names_its_signal_and_cycle)
{
    g_auto(Outcome) run = shell("tacsim train bp --hidden 3 --rate 50 --runs 2 --curve diverged.csv");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "the run diverged: hidden1.blame_op passed");
    assert_non_null(strstr(run.err, " in cycle "));
    long cycle = strtol(strstr(run.err, " in cycle ") + strlen(" in cycle "), NULL, 10);
    assert_shell("test ! -e diverged.csv; tacsim train bp --hidden 3 --rate 50 --numbers ideal --cycles %ld",
                 cycle - 1);
}

TEST(a_very_short_run_does_not_diverge)
{
    assert_shell(
        "for k in 3 7 8; do for n in 0 1 2; do tacsim train rbf -K $k --validate --cycles $n; done; done");
}

TEST(wrong_use_gets_one_clear_message)
{
    const char *const cases[][2] = {
        {"trian het", "did you mean 'train'?"},
        {"cost", "cost needs ARCH"},
        {"train", "name an architecture"},
        {"cost hte", "did you mean 'het'?"},
        {"cost transformer", "choose from het, rbf, bp"},
        {"cost het rbf", "unexpected argument 'rbf'"},
        {"cost het --shedule dataflow", "did you mean --schedule?"},
        {"cost het --frobnicate", "unknown option --frobnicate"},
        {"cost het --data letters", "cost takes no --data"},
        {"cost het -K", "missing argument for -K"},
        {"cost het -K 0", "-K must be a whole number from 1"},
        {"cost het --alpha nan", "--alpha must be a number"},
        {"cost het --lut-entries 100", "must be a power of two"},
        {"cost het --format xml", "unknown --format"},
        {"cost bp --hidden ''", "from 1 to 32 layers"},
        {"cost bp -K 4", "-K has no effect on bp"},
        {"cost het --numbers ideal --mult-bits 8", "with --numbers ideal"},
        {"cost kmeans --classify", "--classify has no effect on kmeans"},
        {"cost het --classify -N 1", "at least 2 classes"},
        {"cost rbf -K 1", "-K of at least 2"},
        {"cost rbf -K 1e9 -M 1e9", "64-bit count"},
        {"cost rbf -K 1e9 -M 6", "more adders than a 64-bit count"},
        {"train het -K 1e9", "can be simulated"},
        {"train rbf --cycles centre=5", "did you mean 'center'?"},
        {"train cep --cycles project=5", "cep takes --cycles N or train=N"},
        {"train rbf --cycles center=5,7", "PHASE=NUMBER"},
        {"train het --numbers ideal --save-qformats q", "has no effect with --numbers ideal"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(2, cases[i][0], cases[i][1]);
    g_auto(Outcome) bare = shell("tacsim");
    assert_int_equal(bare.status, 2);
    assert_contains(bare.err, "name a command");
}

TEST(too_much_for_the_memory_or_the_limits_is_refused)
{
#ifdef __SANITIZE_ADDRESS__
    skip(); /* its shadow memory does not fit under the cap */
#endif
    const char *const cases[][2] = {
        {"-K 1e7", "not enough memory for the registers (880 MB)"},
        {"--data ramp --lags $(seq -s, 0 1999)", "not enough memory for the data"},
        {"--data ramp --lags $(seq -s, 0 19999)", "1600080000 numbers, and the limit is 1000000000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Outcome) capped =
            shell("seq 100000 >ramp; ulimit -v 500000; tacsim train het %s", cases[i][0]);
        assert_int_equal(capped.status, 1);
        assert_contains(capped.err, cases[i][1]);
    }
}

TEST(the_text_names_the_data_the_rows_that_validate_and_the_units_grown)
{
    assert_shell("tacsim train het --classify --cycles 1 | grep '^synthetic letters: '");
    g_autofree char *text =
        shell_output("tacsim train cep --data quadratic --hidden 2 --cycles 20 --validate");
    assert_contains(text, "approximating 4 x^2. The last 2000 training rows are held out");
    assert_contains(text, "On the validation rows");
    assert_contains(text, "Hidden units: 2.");
}

TEST(failed_writes_lose_nothing)
{
    assert_refused(1, "cost het >/dev/full", "cannot write the results: No space left");
    assert_refused(1, "train het --numbers ideal --cycles 9 --curve /dev/full",
                   "cannot write /dev/full: No space left");
    assert_refused(1, "train het --cycles 1e12 --save absent/model.json", "cannot write absent/model.json");
    g_auto(Outcome) cut = shell(
        "mkdir cut; cd cut; echo precious >m.json; ulimit -f 1; tacsim train het --cycles 9 --save m.json");
    assert_contains(cut.err, "cannot write m.json: File too large");
    g_autofree char *left = shell_output("ls -A cut; cat cut/m.json");
    assert_string_equal(left, "m.json\nprecious\n");
}

TEST(a_link_is_written_through_and_rival_writers_leave_a_whole_file)
{
    assert_shell("echo old >real.json; chmod 600 real.json; ln -s real.json link.json\n"
                 "tacsim train het -K 40 --cycles 9 --save link.json & tacsim train bp --cycles 9 --save "
                 "link.json; wait $!\n"
                 "test -L link.json; test $(stat -c %%a real.json) = 600; tacsim train --resume real.json "
                 "--cycles 10");
}

TEST(ctrl_c_gives_the_results_so_far)
{
    g_autofree char *out =
        shell_output("timeout --foreground --preserve-status -s INT 0.7 tacsim train het " SMALL
                     " --cycles 1e13 --save stopped.json --format json");
    g_autoptr(json_t) run = json_loads(out, 0, NULL);
    assert_true(json_is_true(json_object_get(run, "interrupted")));
    double cycles = number_in(run, "cycles");
    assert_between(cycles, 1, 1e12);
    g_autoptr(json_t) resumed = tacsim_record("train --resume stopped.json --cycles %.0f", cycles + 5);
    assert_near(number_in(resumed, "cycles"), cycles + 5, 0);
}

TEST(every_command_has_help_with_examples)
{
    g_autofree char *version = shell_output("tacsim --version");
    assert_string_equal(version, "tacsim " TACSIM_VERSION "\n");
    assert_shell("for name in $(tacsim --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'); do\n"
                 "    tacsim $name --help >help.txt; grep -A1 ^Examples: help.txt | grep \"tacsim $name\"\n"
                 "done; test -s help.txt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cost_gives_the_path_and_the_slack),
        cmocka_unit_test(a_cost_library_reads_the_same_however_it_was_saved),
        cmocka_unit_test(bad_cost_libraries_are_refused),
        cmocka_unit_test(results_depend_on_neither_engine_nor_jobs_nor_curve),
        cmocka_unit_test(a_curve_point_is_the_run_of_that_length),
        cmocka_unit_test(a_default_run_widens_until_nothing_saturates),
        cmocka_unit_test(given_binary_points_report_their_saturations),
        cmocka_unit_test(bad_binary_points_are_refused),
        cmocka_unit_test(divergence_names_its_signal_and_cycle),
        cmocka_unit_test(a_very_short_run_does_not_diverge),
        cmocka_unit_test(wrong_use_gets_one_clear_message),
        cmocka_unit_test(the_text_names_the_data_the_rows_that_validate_and_the_units_grown),
        cmocka_unit_test(too_much_for_the_memory_or_the_limits_is_refused),
        cmocka_unit_test(failed_writes_lose_nothing),
        cmocka_unit_test(a_link_is_written_through_and_rival_writers_leave_a_whole_file),
        cmocka_unit_test(ctrl_c_gives_the_results_so_far),
        cmocka_unit_test(every_command_has_help_with_examples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
