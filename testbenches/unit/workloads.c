/* The built-in tasks, images, the error measures and saved scalings. */
#include <math.h>
#include <string.h>

#include "testbenches/support/datasets.h"
#include "workloads/image.h"
#include "workloads/scaling_json.h"
#include "workloads/score.h"

static void assert_all_finite(const Patterns *rows)
{
    for (size_t i = 0; i < (size_t)rows->count * rows->inputs; i++)
        assert_true(isfinite(rows->x[i]));
}

TEST(every_built_in_task_loads_the_same_each_time)
{
    g_autofree const char **names = dataset_builtin_names();
    for (const char **name = names; *name; name++) {
        DataRequest request = {.source = *name, .unsupervised = true, .presentations = 1000};
        g_autoptr(Dataset) first = load_dataset(request);
        g_autoptr(Dataset) second = load_dataset(request);
        g_autofree char *digest = dataset_digest(first);
        g_autofree char *again = dataset_digest(second);
        assert_string_equal(digest, again);
        assert_int_equal(dataset_task(first), TASK_QUANTISE);
        assert_all_finite(&first->train);
        assert_near(score_results(first, first->test.x).nmse, 0, 0);
        assert_between(score_trivial(first).nmse, 1 - 1e-9, 1.1);
    }
}

TEST(mackey_glass_has_the_thesis_mean_range_and_lags)
{
    g_autoptr(Dataset) data = LOAD(.source = "mackey-glass");
    assert_int_equal(data->train.count, 10000);
    assert_int_equal(data->test.count, 500);
    double sum = 0, low = INFINITY, high = 0;
    for (size_t row = 0; row < 10000; row++) {
        const double *x = data->train.x + 4 * row;
        sum += x[0];
        low = MIN(low, x[0]);
        high = MAX(high, x[0]);
        assert_true(row < 18 || (x[1] == x[-4 * 6] && x[2] == x[-4 * 12] && x[3] == x[-4 * 18]));
        assert_true(row < 85 || data->train.goal[row - 85] == x[0]);
    }
    assert_near(sum / 10000, 0.930, 0.001);
    assert_near(low, 0.418, 0.002);
    assert_near(high, 1.320, 0.002);

    g_autoptr(Dataset) near = LOAD(.source = "Mackey-Glass", .lags = "0, 3", .horizon = 6);
    assert_true(near->train.x[2 * 3 + 1] == near->train.x[0] && near->train.goal[0] == near->train.x[2 * 6]);
}

TEST(letters_are_called_synthetic_and_have_strokes_where_expected)
{
    g_autoptr(Dataset) data = LOAD(.source = "letters");
    assert_contains(data->name, "synthetic");
    assert_int_equal(data->train.count, 1300);
    assert_int_equal(data->test.count, 260);
    assert_string_equal(data->scaling.output_columns[25].name, "Z");
    double middles[26] = {0};
    for (size_t i = 0; i < 1300 * 100; i++) {
        double ink = column_restore(&data->scaling.input_columns[i % 100], data->train.x[i]);
        assert_between(ink, -1e-9, 1 + 1e-9);
        assert_near(ink * 96, round(ink * 96), 1e-6);
        middles[(int)data->train.goal[i / 100]] += i % 100 == 54 ? ink / 50 : 0;
    }
    assert_between(middles['O' - 'A'], -1e-9, 0.01);
    assert_between(middles['X' - 'A'], 0.3, 1);
}

TEST(synthetic_takes_any_size)
{
    g_autoptr(Dataset) wide = LOAD(.source = "synthetic", .inputs = 1000, .outputs = 7);
    assert_int_equal(wide->train.inputs, 1000);
    assert_int_equal(wide->train.goals, 7);
    g_autoptr(Dataset) classes = LOAD(.source = "synthetic", .inputs = 1, .outputs = 3, .classify = true);
    assert_int_equal(dataset_result_width(classes), 1);
    assert_between(score_trivial(classes).error_percent, 10, 70);
    assert_near(score_results(classes, classes->test.goal).error_percent, 0, 0);
}

TEST(parity_is_scored_by_sign)
{
    g_autoptr(Dataset) data = LOAD(.source = "parity", .inputs = 2);
    assert_memory_equal(data->test.goal, ((double[]){-0.8, 0.8, 0.8, -0.8}), 4 * sizeof(double));
    assert_near(score_results(data, (double[]){-0.1, 0.1, 0, 0.1}).error_percent, 50, 0);
    assert_near(score_trivial(data).error_percent, 50, 0);
    g_autoptr(Dataset) part = dataset_for_validation(data, NULL);
    assert_int_equal(part->test.count, 4);
}

TEST(validation_sees_only_training_rows)
{
    g_autoptr(Dataset) data = LOAD(.source = "letters");
    g_autoptr(Dataset) part = dataset_for_validation(data, NULL);
    assert_int_equal(part->train.count, 1040);
    assert_memory_equal(part->test.x, data->train.x + 1040 * 100, 260 * 100 * sizeof(double));
    assert_memory_equal(part->test.goal, data->train.goal + 1040, 260 * sizeof(double));

    g_autoptr(Dataset) tiny = LOAD(.source = scratch_file("two.csv", "1,2\n3,5\n"));
    GError *error = NULL;
    assert_null(dataset_for_validation(tiny, &error));
    assert_error_says(&error, "too few training rows");
}

TEST(distributions_have_their_variances)
{
    const struct {
        const char *name;
        double variance;
    } cases[] = {{"uniform", 1 / 12.0}, {"square", 0.15}, {"cantor", 0.125}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Dataset) data = LOAD(.source = cases[i].name, .inputs = 1, .unsupervised = true);
        double squares = 0;
        for (uint32_t row = 0; row < data->train.count; row++)
            squares += data->train.x[row] * data->train.x[row];
        assert_near(squares / data->train.count, cases[i].variance, 0.005);
    }
}

static void assert_on_curve(double x, double y)
{
    assert_near(y, 8 * x * x * x - x, 1e-9);
}

TEST(moving_curves_are_tested_where_they_have_got_to)
{
    g_autoptr(Dataset) turned = LOAD(.source = "rotating", .unsupervised = true, .presentations = 5000);
    assert_true(turned->streamed);
    assert_on_curve(turned->train.x[2 * 4999 + 1], -turned->train.x[2 * 4999]);
    assert_on_curve(turned->test.x[1], -turned->test.x[0]);

    g_autoptr(Dataset) moved = LOAD(.source = "translating", .unsupervised = true, .presentations = 50000);
    assert_on_curve(moved->test.x[0] - 0.5, moved->test.x[1]);

    g_autoptr(Dataset) abrupt = LOAD(.source = "abrupt", .unsupervised = true);
    assert_on_curve(abrupt->train.x[2 * 799999], abrupt->train.x[2 * 799999 + 1]);
    assert_on_curve(abrupt->train.x[2 * 800000], -abrupt->train.x[2 * 800000 + 1]);
    assert_on_curve(abrupt->test.x[0], -abrupt->test.x[1]);
    g_autofree double *x = g_new(double, 2 * abrupt->test.count);
    Dataset before = dataset_at(abrupt, 1000, x);
    assert_on_curve(before.test.x[0], before.test.x[1]);
}

TEST(functions_follow_their_formulas)
{
    g_autoptr(Dataset) quadratic = LOAD(.source = "quadratic");
    assert_near(quadratic->train.goal[7], 4 * pow(quadratic->train.x[7], 2), 1e-12);
    g_autoptr(Dataset) quartic = LOAD(.source = "quartic");
    assert_near(quartic->test.x[0], -0.5, 0.001);
    assert_near(quartic->test.goal[quartic->test.count - 1], 1.5, 0.01);
}

TEST(errors_are_in_the_users_units)
{
    g_autoptr(Dataset) data = LOAD(.source = scratch_file("train.csv", "1,100\n2,300\n"),
                                   .test_file = scratch_file("test.csv", "1,100\n2,500\n"));
    Score score = score_results(data, (double[]){0, 2}); /* 200 and 400 */
    assert_near(score.nmse, 2e4 / 26e4, 1e-12);
    assert_near(score.r2, 1 - 2e4 / 8e4, 1e-12);
    assert_true(isnan(score.error_percent));
    assert_near(score_trivial(data).r2, 1 - 10e4 / 8e4, 1e-12);

    g_autoptr(Dataset) flat = LOAD(.source = scratch_file("flat.csv", "1,0.1\n2,0.1\n3,0.1\n"), .split = 0.3);
    assert_true(isnan(score_trivial(flat).r2));
}

TEST(wrong_requests_are_refused)
{
    REFUSE("did you mean 'letters'", .source = "leters");
    REFUSE("--target has no effect on letters", .source = "letters", .target = "1");
    REFUSE("--classify has no effect on mackey-glass", .source = "mackey-glass", .classify = true);
    REFUSE("--horizon has no effect on a design that has no target", .horizon = 6, .unsupervised = true);
    REFUSE("-M 5 disagrees with Mackey-Glass, where M is 4", .inputs = 5);
    REFUSE("-N 2 disagrees", .outputs = 2);
    REFUSE("--lags has 6 twice", .lags = "6,0,6");
    REFUSE("each of --lags must be", .lags = "-1");
    REFUSE("--lags takes 1 to", .lags = "");
    REFUSE("--horizon must be from 1", .horizon = 2000000);
    REFUSE("at most 20 bits", .source = "parity", .inputs = 21);
    REFUSE("are at most 65536", .source = "synthetic", .inputs = 70000);
    REFUSE("at least 2 classes", .source = "synthetic", .outputs = 1, .classify = true);
    REFUSE("cantor has no target", .source = "cantor");
    REFUSE("at most 64 dimensions", .source = "cantor", .inputs = 65, .unsupervised = true);
    REFUSE("lasts at most", .source = "abrupt", .unsupervised = true, .presentations = 1000000000);
}

TEST(an_image_comes_back_from_its_blocks)
{
    const char *plain = scratch_file("plain.PGM", "P2 # five by two\r\n5 2\n1000\n0 1 2 3 4\n5 6 7 8 1000");
    g_autoptr(Dataset) data = LOAD(.source = plain, .unsupervised = true);
    assert_true(dataset_is_image(data));
    assert_int_equal(data->train.count, 2);
    assert_near(data->train.x[31], 0.5, 1e-12);

    const char *raw = scratch_path("raw.pgm");
    assert_true(image_write_coded(data, data->test.x, raw, NULL));
    assert_true(isnan(image_quality(data, data->test.x).psnr_db));
    g_autoptr(Dataset) again = dataset_load_new(&data->scaling, raw, NULL);
    assert_memory_equal(again->test.x, data->test.x, 32 * sizeof(double));

    double results[32];
    memcpy(results, data->test.x, sizeof results);
    results[0] += 0.1;
    ImageQuality quality = image_quality(data, results);
    assert_near(quality.psnr_db, 30, 1e-9);
    assert_near(quality.snr_db, 30 - 12.04, 0.01);

    g_autoptr(Dataset) parity = LOAD(.source = "parity");
    GError *error = NULL;
    assert_null(dataset_load_new(&parity->scaling, raw, &error));
    assert_error_says(&error, "not trained on one");
}

TEST(damaged_images_are_refused)
{
    const char *const cases[][2] = {
        {"P6 1 1 255 abc", "not a PGM image"},
        {"P5 1 x", "needs a width, a height"},
        {"P5 0 4 255 ", "from 1 to 67108864 pixels"},
        {"P5 99999999999999999999 99999999999 255 ", "from 1 to 67108864 pixels"},
        {"P5 1 1 65536 ab", "largest grey value must be"},
        {"P5 2 2 255 abc", "row 2, column 2: the image ends early"},
        {"P2 2 1 9 1 10", "row 1, column 2: the pixel is above"},
        {"P2 2 1 9 1.5 1", "not a whole number"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        REFUSE(cases[i][1], .source = scratch_file("bad.pgm", cases[i][0]), .unsupervised = true);
    REFUSE("cannot read", .source = scratch_path("absent.pgm"), .unsupervised = true);
}

static char *scaling_text(const Scaling *scaling)
{
    json_t *json = scaling_to_json(scaling);
    char *text = json_dumps(json, 0);
    json_decref(json);
    return text;
}

static bool read_scaling_text(const char *text, Scaling *scaling, GError **error)
{
    json_t *json = json_loads(text, 0, NULL);
    assert_non_null(json);
    bool read = scaling_from_json(json, scaling, error);
    json_decref(json);
    return read;
}

TEST(a_saved_scaling_reads_back_exactly)
{
    const DataRequest requests[] = {{.source = "letters"},
                                    {.source = "mackey-glass"},
                                    {.source = "mackey-glass", .unsupervised = true},
                                    {.source = "synthetic", .outputs = 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        g_autoptr(Dataset) data = load_dataset(requests[i]);
        g_autofree char *text = scaling_text(&data->scaling);
        g_auto(Scaling) copy = {0};
        assert_true(read_scaling_text(text, &copy, NULL));
        g_autofree char *again = scaling_text(&copy);
        assert_string_equal(text, again);
        assert_true(copy.input_columns[2].gain == data->scaling.input_columns[2].gain);
        assert_int_equal(copy.classify, data->scaling.classify);
    }
}

TEST(a_scaling_without_outputs_is_saved)
{
    g_autoptr(Dataset) data = LOAD(.source = scratch_file("points.txt", "7 8\n9 4\n"), .unsupervised = true);
    g_autofree char *text = scaling_text(&data->scaling);
    assert_contains(text, "\"outputs\": []");
}

TEST(a_damaged_scaling_is_refused)
{
    const char *const cases[][3] = {
        {"\"named\"", "\"nomad\"", "named"},
        {"\"table_width\": 1", "\"table_width\": 0", "at least one input"},
        {"\"place\": 0", "\"place\": 1", "outside the table"},
        {"\"gain\": 1.0", "\"gain\": -1.0", "a gain is negative"},
        {"\"gain\": 1.0", "\"gain\": \"1\"", "Expected real"},
        {"\"series\"", "\"outputs\": 3, \"series\"", "must be lists"},
        {"\"series\"", "\"labels\": {}, \"series\"", "name"},
        {"\"series\"", "\"labels\": {\"name\": \"c\", \"place\": 0}, \"series\"", "at least 2 classes"},
        {"[0, 6,", "[6,", "a lag for each input"},
        {"[0, 6,", "[-1, 6,", "a lag or horizon"},
    };
    g_autoptr(Dataset) data = LOAD(.source = "mackey-glass");
    g_autofree char *good = scaling_text(&data->scaling);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(good);
        g_string_replace(text, cases[i][0], cases[i][1], 1);
        Scaling scaling;
        GError *error = NULL;
        assert_false(read_scaling_text(text->str, &scaling, &error));
        assert_error_says(&error, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_task_loads_the_same_each_time),
        cmocka_unit_test(mackey_glass_has_the_thesis_mean_range_and_lags),
        cmocka_unit_test(letters_are_called_synthetic_and_have_strokes_where_expected),
        cmocka_unit_test(synthetic_takes_any_size),
        cmocka_unit_test(parity_is_scored_by_sign),
        cmocka_unit_test(validation_sees_only_training_rows),
        cmocka_unit_test(distributions_have_their_variances),
        cmocka_unit_test(moving_curves_are_tested_where_they_have_got_to),
        cmocka_unit_test(functions_follow_their_formulas),
        cmocka_unit_test(errors_are_in_the_users_units),
        cmocka_unit_test(wrong_requests_are_refused),
        cmocka_unit_test(an_image_comes_back_from_its_blocks),
        cmocka_unit_test(damaged_images_are_refused),
        cmocka_unit_test(a_saved_scaling_reads_back_exactly),
        cmocka_unit_test(a_scaling_without_outputs_is_saved),
        cmocka_unit_test(a_damaged_scaling_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
