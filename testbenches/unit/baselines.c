/* The software baselines: tbl, loc with its tree, and lbg. */
#include <math.h>

#include "study/baselines/method.h"
#include "study/baselines/sample_tree.h"
#include "support/random.h"
#include "testbenches/support/datasets.h"
#include "testbenches/support/running.h"

static BaselineResult *run(const char *name, const Dataset *data, BaselineSettings settings)
{
    GError *error = NULL;
    BaselineResult *result = baseline_run(baseline_find(name), &settings, data, &error);
    assert_no_error(error);
    return result;
}

static Score score_of(const char *name, const Dataset *data, BaselineSettings settings)
{
    g_autoptr(BaselineResult) result = run(name, data, settings);
    return result->score;
}

TEST(a_finer_table_is_better_on_mackey_glass)
{
    g_autoptr(Dataset) data = LOAD(.source = "mackey-glass", .horizon = 6);
    g_autoptr(BaselineResult) fine = run("tbl", data, (BaselineSettings){.levels = 8});
    assert_int_equal(fine->stored_numbers, 2 * 4096);
    assert_between(fine->score.nmse, 0, 0.6 * score_of("tbl", data, (BaselineSettings){.levels = 4}).nmse);
}

TEST(a_table_with_a_cell_for_each_pattern_is_exact)
{
    g_autoptr(Dataset) data = LOAD(.source = "parity", .inputs = 6);
    assert_near(score_of("tbl", data, (BaselineSettings){.levels = 2, .cycles = 2000}).nmse, 0, 1e-20);
}

TEST(a_curve_passes_through_shorter_runs_and_runs_are_averaged)
{
    g_autoptr(Dataset) data = LOAD(.source = "quadratic");
    g_autoptr(BaselineResult) both =
        run("tbl", data, (BaselineSettings){.cycles = 70, .runs = 2, .curve = true});
    assert_int_equal(both->curve->len, 7);
    BaselinePoint point = g_array_index(both->curve, BaselinePoint, 5);
    assert_int_equal(point.cycles, 50);
    double first = score_of("tbl", data, (BaselineSettings){.cycles = 50}).nmse;
    double second = score_of("tbl", data, (BaselineSettings){.cycles = 50, .seed = 1}).nmse;
    assert_true(first != second);
    assert_near(point.score.nmse, (first + second) / 2, 1e-12);
    assert_true(score_results(data, both->results).nmse ==
                score_of("tbl", data, (BaselineSettings){.cycles = 70}).nmse);
}

TEST(local_models_learn_mackey_glass)
{
    g_autoptr(Dataset) data = LOAD(.source = "mackey-glass");
    assert_between(score_of("loc", data, (BaselineSettings){.kappa = 7}).nmse, 0, 0.0005);
}

TEST(local_models_are_exact_on_planes_even_with_repeated_rows)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < 300; row++) {
        uint32_t a = random_below(random_at(1, row), 15), b = random_below(random_at(2, row), 15);
        g_string_append_printf(text, "%u,%u,%u,%u\n", a, b, 3 * a + b, 99 - 2 * b);
    }
    g_autoptr(Dataset) data = LOAD(.source = scratch_file("planes.csv", text->str), .target = "3,4");
    assert_near(score_of("loc", data, (BaselineSettings){0}).nmse, 0, 1e-12);

    g_autoptr(Dataset) lone = LOAD(.source = scratch_file("lone.csv", "1,2\n1,4\n"),
                                   .test_file = scratch_file("far.csv", "1000,3\n"));
    assert_near(score_of("loc", lone, (BaselineSettings){0}).nmse, 0, 1e-12);
}

TEST(both_classify)
{
    g_autoptr(Dataset) data = LOAD(.source = "synthetic", .inputs = 2, .classify = true);
    assert_between(score_of("loc", data, (BaselineSettings){0}).error_percent, 0, 5);
    assert_between(score_of("tbl", data, (BaselineSettings){.levels = 16, .cycles = 20000}).error_percent, 0,
                   10);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(the_tree_finds_what_a_full_scan_finds)
{
    enum { MOST = 400 };
    Random random = {.key = 3};
    for (int trial = 0; trial < 200; trial++) {
        uint32_t count = 1 + random_below(random_next(&random), MOST), size = 1 + trial % 4;
        double points[4 * (MOST + 1)], widths[MOST], remoteness[MOST];
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
            points[i] = random_between(&random, -1, 1);
        const double *point = points + 4 * MOST;
        for (uint32_t i = 0; i < count; i++) {
            widths[i] = random_between(&random, 0.01, 1);
            remoteness[i] = squared_distance(point, points + i * size, size) / widths[i];
        }
        qsort(remoteness, count, sizeof(double), compare_numbers);

        SampleTree *tree = sample_tree_new(points, count, size);
        sample_tree_set_widths(tree, widths);
        Reach reach = {.factor = 2, .margin = 0.3, .most = 1 + trial % 30, .except = -1};
        Neighbour found[30];
        uint32_t length = sample_tree_search(tree, point, reach, found), wanted = 0;
        while (wanted < MIN(count, reach.most) && remoteness[wanted] <= 2 * remoteness[0] + 0.3)
            wanted++;
        assert_int_equal(length, wanted);
        for (uint32_t i = 0; i < length; i++)
            assert_true(found[i].remoteness == remoteness[i]);
        sample_tree_free(tree);
    }
}

TEST(lbg_nears_the_best_partition_of_a_line)
{
    g_autoptr(Dataset) data = LOAD(.source = "uniform", .inputs = 1, .unsupervised = true);
    assert_near(score_of("lbg", data, (BaselineSettings){.codewords = 4}).nmse, 1 / 16.0, 0.005);
    g_autoptr(Dataset) corners = LOAD(.source = "parity", .inputs = 3, .unsupervised = true);
    assert_near(score_of("lbg", corners, (BaselineSettings){.codewords = 8}).nmse, 0, 0);
}

static void assert_not_run(const char *name, DataRequest request, BaselineSettings settings, const char *text)
{
    g_autoptr(Dataset) data = load_dataset(request);
    GError *error = NULL;
    assert_null(baseline_run(baseline_find(name), &settings, data, &error));
    assert_error_says(&error, text);
}

TEST(sizes_that_cannot_fit_and_idle_settings_are_refused)
{
    DataRequest letters = {.source = "letters"}, line = {.source = "uniform", .unsupervised = true};
    BaselineSettings usual = {0};
    assert_not_run("tbl", letters, usual, "tbl cannot fit: 8^100 cells");
    assert_not_run("loc", letters, usual, "at most 32 inputs");
    assert_not_run("loc", (DataRequest){.source = "parity", .inputs = 17}, usual,
                   "training rows of this size");
    assert_not_run("lbg", line, (BaselineSettings){.codewords = 2001}, "cannot draw 2001 codewords");
    assert_not_run("lbg", line, (BaselineSettings){.cycles = 1999}, "whole passes");
    assert_not_run("lbg", line, (BaselineSettings){.levels = 4}, "--levels has no effect on lbg");
    assert_not_run("loc", letters, (BaselineSettings){.runs = 4}, "--runs has no effect on loc");
    assert_not_run("lbg", letters, usual, "lbg needs data without a target");
}

TEST(the_command_reports_error_and_storage)
{
    g_autoptr(json_t) table = tacsim_record("train tbl --levels 4 --cycles 1e4 --seed 0 --curve curve.csv");
    assert_near(number_in(table, "stored_numbers"), 512, 0);
    assert_between(number_in(table, "test.nmse"), 0.01, 0.015);
    assert_shell("grep -q '^5000,' curve.csv");
    g_autofree char *text = shell_output("tacsim train loc --data quadratic");
    assert_contains(text, "The thesis gives it no hardware");

    assert_refused(2, "cost tbl", "the thesis gives tbl no hardware");
    assert_refused(2, "train loc --seed 2", "--seed has no effect on loc");
    assert_refused(2, "train loc --kappa 0", "--kappa must be");
    assert_refused(2, "train tbl --levels 0", "--levels must be");
    assert_refused(2, "train lbg --coded coded.pgm", "--coded has no effect unless");
}

TEST(software_and_hardware_both_code_an_image)
{
    scratch_file("two.pgm", "P2 8 1 255 10 10 10 10 200 200 200 200");
    g_autofree char *exact = shell_output("tacsim train lbg -K 2 --data two.pgm");
    assert_contains(exact, "The coded image is exact");
    g_autoptr(json_t) grey = tacsim_record("train lbg -K 1 --data two.pgm --coded grey.pgm");
    assert_near(number_in(grey, "image.psnr_db"), 20 * log10(255 / 95.0), 1e-9);
    g_autofree char *image = file_text(scratch_path("grey.pgm"));
    assert_string_equal(image, "P5\n8 1\n255\niiiiiiii");

    g_autofree char *text =
        shell_output("tacsim train kmeans -K 2 --cycles 2000 --data two.pgm --coded made.pgm");
    assert_contains(text, "oded image");
    assert_shell("test -s made.pgm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finer_table_is_better_on_mackey_glass),
        cmocka_unit_test(a_table_with_a_cell_for_each_pattern_is_exact),
        cmocka_unit_test(a_curve_passes_through_shorter_runs_and_runs_are_averaged),
        cmocka_unit_test(local_models_learn_mackey_glass),
        cmocka_unit_test(local_models_are_exact_on_planes_even_with_repeated_rows),
        cmocka_unit_test(both_classify),
        cmocka_unit_test(the_tree_finds_what_a_full_scan_finds),
        cmocka_unit_test(lbg_nears_the_best_partition_of_a_line),
        cmocka_unit_test(sizes_that_cannot_fit_and_idle_settings_are_refused),
        cmocka_unit_test(the_command_reports_error_and_storage),
        cmocka_unit_test(software_and_hardware_both_code_an_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
