/* Trained hardware in a file: --save, --resume, predict and export --state. */
#include <signal.h>

#include "testbenches/support/running.h"

#define STORED "$PROJECT/testbenches/stored/"

/* Three clouds of points with labels, and a plane in large units. */
static int write_tables(void **state G_GNUC_UNUSED)
{
    assert_shell("awk 'BEGIN { print \"width,height,kind\"; split(\"oak =pine elm\", kinds, \" \")\n"
                 "  for (i = 0; i < 90; i++) print i %% 3 * 10 + i %% 7 / 3 \",\" i %% 5 \",\" kinds[i %% 3 "
                 "+ 1] }' >trees.csv\n"
                 "awk 'BEGIN { print \"a,b,price\"\n"
                 "  for (i = 0; i < 200; i++) print i %% 13 \",\" i %% 17 \",\" 5000 + 100 * (i %% 13) - 20 "
                 "* (i %% 17) }' >prices.csv");
    return 0;
}

static void assert_resumes(const char *design, const char *first, const char *whole, bool fixed)
{
    assert_shell("tacsim train %s --cycles %s --save m.json %s", design, first,
                 fixed ? "--save-qformats q.ini" : "");
    g_autoptr(json_t) resumed = tacsim_record("train --resume m.json --cycles %s", whole);
    g_autoptr(json_t) unbroken =
        tacsim_record("train %s --cycles %s,%s %s", design, first, whole, fixed ? "--qformats q.ini" : "");
    assert_string_equal(text_in(resumed, "state_hash"), text_in(unbroken, "state_hash"));
    assert_near(number_in(resumed, "simulated_atu"), number_in(unbroken, "simulated_atu"), 0);
}

TEST(a_resumed_run_ends_where_an_unbroken_one_does)
{
    assert_resumes("het -K 3 --data trees.csv --seed 5 --validate", "train=777", "train=5000", true);
    assert_resumes("bp --hidden 3x2 --horizon 6 --numbers ideal", "train=777", "train=5000", false);
    assert_resumes("rbf -K 4 -M 3 --mult-bits 12", "center=500,height=10", "height=900", true);
    assert_resumes("kmeans -K 3 --partition cons --data square", "train=10", "train=300", true);
}

TEST(resuming_refuses_what_would_make_another_run)
{
    assert_shell("cp prices.csv own.csv; tacsim train rbf -K 3 --data own.csv --cycles 50 --save r.json");
    assert_refused(2, "train --resume r.json", "has done all 101 cycles");
    assert_refused(2, "train het --data own.csv --curve ./own.csv", "--curve would write over ./own.csv");
    assert_refused(2, "train het --save new.txt --curve new.txt", "the file of --save");
    assert_refused(2, "train --resume r.json --cycles 60", "phase center of r.json ended after 50 cycles");
    assert_refused(2, "train --resume r.json --cycles height=49", "--cycles counts from the start");
    assert_refused(2, "train --resume r.json -K 4", "trained with -K 3, not 4");
    assert_refused(2, "train --resume r.json --seed 2", "trained with --seed 1, not 2");
    assert_refused(2, "train --resume r.json --runs 2", "leave out --runs");
    assert_refused(2, "train het --resume r.json", "holds the design rbf, not het");
    assert_shell("tacsim train cep --data parity -M 2 --save grown.json");
    assert_refused(2, "train --resume grown.json", "grown.json has finished growing");
    assert_refused(2, "train --resume grown.json --cycles 1e6", "so leave out --cycles");
    assert_shell("sed -i 2d own.csv");
    assert_refused(1, "train --resume r.json --cycles height=60", "trained on other data");
    assert_shell("rm own.csv");
    assert_refused(1, "export --state r.json --verilog v", "which --data can name: cannot read own.csv");
    assert_shell(
        "tacsim train rbf -K 3 --resume r.json --data prices.csv --cycles height=60 --schedule dataflow");
}

/* Saving to a pipe that nobody reads stands for work that does not stop. The test hastens the alarms. */
TEST(a_run_that_does_not_stop_is_ended_by_repeated_signals)
{
    const char *stuck = "rm -f stuck begun; mkfifo stuck\n"
                        "tacsim train het --cycles 9 --save-qformats begun --save stuck &\n"
                        "until [ -e begun ]; do sleep 0.01; done";
    g_auto(Outcome) ctrl_c = shell("%s; while kill -INT $!; do sleep 0.01; done; wait $!", stuck);
    assert_int_equal(ctrl_c.status, 128 + SIGINT);
    g_auto(Outcome) terminated =
        shell("%s; kill $!; while kill -ALRM $!; do sleep 0.01; done; wait $!", stuck);
    assert_int_equal(terminated.status, 128 + SIGTERM);
}

TEST(predictions_are_in_the_users_units_and_labels)
{
    assert_shell("tacsim train het -K 2 --data prices.csv --cycles 2e4 --save prices.json\n"
                 "tacsim train bp --hidden 6 --rate 1 --data trees.csv --cycles 5000 --save trees.json");
    scratch_file("new.csv", "B;A\n10;5\n0;12\n");
    g_autoptr(json_t) prices = tacsim_record("predict prices.json --data new.csv");
    assert_near(number_in(prices, "predictions.1.price"), 5300, 5);
    assert_near(number_in(prices, "predictions.2.price"), 6200, 5);

    scratch_file("new.csv", "width,height\n21,2\n1,2\n11,2\n");
    g_autofree char *labels = shell_output("tacsim predict trees.json --data new.csv --format csv");
    assert_string_equal(labels, "kind\nelm\noak\n'=pine\n");
    g_autoptr(json_t) scored = tacsim_record("predict trees.json --data trees.csv");
    assert_near(number_in(scored, "test.error_percent"), 0, 0);

    scratch_file("new.csv", "a,b\n900,1\n");
    g_auto(Outcome) far = shell("tacsim predict prices.json --data new.csv");
    assert_contains(far.err, "pattern.x saturated");
    assert_shell("sed -i 's/\"price\"/\"p|q\"/' prices.json; tacsim predict prices.json --data new.csv | "
                 "grep -F ' p|q'");
    assert_refused(2, "predict prices.json", "--data FILE");
}

TEST(a_series_is_forecast_past_its_end)
{
    assert_shell("seq 100 >ramp.txt; tacsim train het -K 1 --data ramp.txt --lags 0,1 --horizon 5 --cycles "
                 "5000 --save ramp.json");
    scratch_file("new.txt", "40\n41\n42\n");
    g_autoptr(json_t) forecast = tacsim_record("predict ramp.json --data new.txt");
    assert_near(number_in(forecast, "predictions.2.column 1"), 47, 0.1);
    assert_refused(1, "predict ramp.json --data prices.csv",
                   "3 columns, but the inputs are lags of one series");
}

TEST(damaged_files_are_refused)
{
    const char *const cases[][2] = {
        {"$d", "not a saved model, or a damaged one"},
        {"s/tacsim model/other/", "is not a saved model"},
        {"s/\"version\": 1/\"version\": 99/", "needs a newer tacsim"},
        {"s/\"het\"/\"mine\"/", "which is not built in"},
        {"s/\"regions\": \"2\"/\"regions\": \"1e9\"/", "the state of partition.centre must have"},
        {"s/\"regions\": \"2\"/\"regions\": 2/", "'regions' is not a setting in text"},
        {"s/\"inputs\": \"2\"/\"inputs\": \"3\"/", "its scaling does not fit"},
        {"s/\"stage\": 0/\"stage\": 1/", "'stage' must be a whole number from 0 to 0"},
        {"s/\"pattern.x\"/\"x\"/", "'pattern.x' must be"},
        {"/\"experts.bias\": \\[/{n;s/.*/1e10,/}", "value 1 of experts.bias does not fit"},
        {"s/\"digest\"/\"hash\"/", "is damaged: Object item not found: digest"},
    };
    assert_shell("tacsim train het -K 2 --data prices.csv --cycles 9 --save good.json");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_shell("sed '%s' good.json >bad.json", cases[i][0]);
        assert_refused(1, "predict bad.json --data prices.csv", cases[i][1]);
    }
    assert_refused(1, "predict absent.json --data prices.csv", "cannot read absent.json");
}

TEST(exported_rtl_starts_from_the_saved_state)
{
    assert_shell("tacsim train het -K 2 -M 2 --cycles 300 --save e.json\n"
                 "tacsim export het -K 2 -M 2 --cycles 300 --verilog fresh\n"
                 "tacsim export --state e.json --verilog saved\n"
                 "cmp saved/bench/state.hex fresh/trained.hex\n"
                 "if cmp saved/bench/state.hex fresh/bench/state.hex; then false; fi");
    assert_refused(2, "export --state e.json --cycles 5 --verilog v", "has no effect with --state");
}

/* The files in testbenches/stored were written by version 1 of each format, and are never rewritten. */
TEST(stored_files_of_every_version_still_open)
{
    assert_shell(
        "cd " STORED "; for model in *.json; do\n"
        "    tacsim predict $model --data rows.csv --format csv | cmp - ${model%%.json}.answers\n"
        "    tacsim train $(cat ${model%%.json}.options) --qformats ${model%%.json}.ini --costs costs-1.ini\n"
        "done");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_run_ends_where_an_unbroken_one_does),
        cmocka_unit_test(resuming_refuses_what_would_make_another_run),
        cmocka_unit_test(a_run_that_does_not_stop_is_ended_by_repeated_signals),
        cmocka_unit_test(predictions_are_in_the_users_units_and_labels),
        cmocka_unit_test(a_series_is_forecast_past_its_end),
        cmocka_unit_test(damaged_files_are_refused),
        cmocka_unit_test(exported_rtl_starts_from_the_saved_state),
        cmocka_unit_test(stored_files_of_every_version_still_open),
    };
    return cmocka_run_group_tests(tests, write_tables, NULL);
}
