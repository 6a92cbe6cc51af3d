/* The thesis's tables, and the energy and storage that cost libraries give. */
#include <math.h>

#include "testbenches/support/running.h"

static json_t *cells_of(const char *options)
{
    g_autofree char *text = shell_output("tacsim tables %s --format json", options);
    g_autoptr(json_t) record = json_loads(text, 0, NULL);
    return json_incref(json_object_get(record, "cells"));
}

static bool is_ratio(const json_t *cell)
{
    return g_str_equal(text_in(cell, "column"), "ratio");
}

static const json_t *find_cell(const json_t *cells, const char *name)
{
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        g_autofree char *its = g_strjoin(" ", text_in(cell, "table"), text_in(cell, "task"),
                                         text_in(cell, "row"), text_in(cell, "column"), NULL);
        if (g_str_equal(its, name))
            return cell;
    }
    fail_msg("there is no cell %s", name);
    return NULL;
}

/* Checks the cells that are no ratios, in order, and returns how many disagree with print. */
static int check_values(const json_t *cells, const double *expected, size_t count)
{
    size_t seen = 0;
    int slips = 0;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        double value = number_in(cell, "value");
        bool differs = fabs(value - number_in(cell, "printed")) > 0.005;
        assert_int_equal(*text_in(cell, "note") != '\0', differs);
        if (is_ratio(cell))
            continue;
        assert_true(seen < count);
        assert_near(value, expected[seen++], 0);
        slips += json_is_false(json_object_get(cell, "agrees"));
    }
    assert_int_equal(seen, count);
    return slips;
}

TEST(chapter_7_has_74_cells_as_printed_and_six_slips)
{
    /* clang-format off */
    static const double expected[80] = {
        7, 257, 249, 9,        4031, 29821, 17412, 129,        0, 1462, 1501, 40,
        32, 46233, 44489, 9,   16280, 3305981, 1671478, 257,   25, 2868, 2878, 36,

        2120.5, 155397.5, 12489,   357789, 15017808, 23494.5,

        0, 9, 4, 1,    6, 7, 4, 0,    6, 9, 2, 0,    0, 11, 6, 1,   0, 23, 12, 2,
        8, 17, 4, 0,   7, 17, 4, 0,   7, 15, 2, 0,   5, 17, 6, 1,   5, 19, 8, 2,

        19, 21, 19, 25, 51,   33, 32, 26, 36, 44,
    };
    /* clang-format on */
    g_autoptr(json_t) cells = cells_of("");
    assert_int_equal(check_values(cells, expected, G_N_ELEMENTS(expected)), 6);
    static const struct {
        const char *name;
        double printed;
    } slips[] = {
        {"7.1 letters Het adder", 46223}, {"7.2 mackey-glass Het area_aau", 2070},
        {"7.3 letters BP adder", 18},     {"7.4 letters BP time_atu", 43},
        {"7.4 letters Het time_atu", 28}, {"7.4 letters RBF width time_atu", 24},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        assert_near(number_in(find_cell(cells, slips[i].name), "printed"), slips[i].printed, 0);
    assert_near(number_in(find_cell(cells, "7.4 letters BP ratio"), "value"), 44.0 / 33, 1e-12);
    assert_contains(text_in(find_cell(cells, "7.4 mackey-glass RBF center ratio"), "note"), "cut off");
}

enum { ROWS = 5, KINDS = 4 };

/* The steps of sections 6.1 to 6.3 added up, for the circuits of chapter 7. `r` is the rows that learn. */
static void derive_operations(double counts[ROWS][KINDS], bool letters)
{
    double m = letters ? 100 : 4, n = letters ? 26 : 1, r = letters ? 2 : n, choice = letters ? n - 1 : 0;
    double k = 8, g = letters ? 128 : 64, pairs = g * (g - 1), h = letters ? 10 : 20;
    double weights = letters ? h * m + n * h : h * m + h * h + n * h, hidden = letters ? h : 2 * h;
    double shares = weights - h * m, slopes = letters ? n : 0;
    const double derived[ROWS][KINDS] = {
        {k - 1 + choice, (2 * k * m - k) + m * n + 2 * k + r * (m + 2) + n + 2 * m + m,
         (k * m + 2 * k) + m * n + (k + 1) + r * (m + 1) + (n + 2) + m + (k + m + 2), k + 1},
        {g - 1, 2 * g * m + g + 3 * m - 1, g * m + 3 * g + 2 * m + 2, g + 1},
        {g * (g - 2), pairs * (2 * m - 1) + g - 1, pairs * m + 1, 0},
        {choice, (2 * g * m - g) + (g - 1) + n * (g - 1) + r * (g + 1),
         (g * m + g) + n * (g + 1) + r * (g + 1), g},
        {choice, 2 * weights + shares + hidden + 2 * n + slopes,
         2 * weights + shares + 2 * hidden + n + 2 * slopes, hidden + slopes},
    };
    memcpy(counts, derived, sizeof derived);
}

TEST(chapter_6_follows_from_the_algorithms_steps)
{
    struct {
        double counts[2][ROWS][KINDS], times[2][ROWS];
    } derived;
    for (int task = 0; task < 2; task++) {
        derive_operations(derived.counts[task], task);
        for (int row = 0; row < ROWS; row++) {
            const double *of = derived.counts[task][row];
            derived.times[task][row] = of[0] + of[1] + 2 * of[2] + 2 * of[3];
        }
    }
    double expected[sizeof derived / sizeof(double)];
    memcpy(expected, &derived, sizeof derived);
    g_autoptr(json_t) cells = cells_of("--chapter 6");
    assert_int_equal(check_values(cells, expected, G_N_ELEMENTS(expected)), 22);
    assert_near(number_in(find_cell(cells, "6.2 mackey-glass Het time_atu"), "value"), 294, 0);
}

TEST(other_assumptions_get_no_stale_note)
{
    scratch_file("slow.ini", "[multiplier]\ndelay = 3\narea = 10\n");
    g_autoptr(json_t) slow = cells_of("--costs slow.ini");
    const json_t *area = find_cell(slow, "7.2 mackey-glass Het area_aau");
    assert_near(number_in(area, "value"), 2867.5, 0);
    assert_near(number_in(find_cell(slow, "7.4 mackey-glass Het time_atu"), "value"), 23, 0);
    assert_contains(text_in(area, "note"), "slow.ini costs");
    assert_contains(text_in(find_cell(slow, "7.1 letters Het adder"), "note"), "misprint");

    g_autoptr(json_t) flowing = cells_of("--schedule dataflow");
    const json_t *time = find_cell(flowing, "7.4 letters Het time_atu");
    assert_near(number_in(time, "value"), 20, 0);
    assert_contains(text_in(time, "note"), "dataflow schedule");
}

TEST(every_table_names_its_library)
{
    assert_shell("test $(tacsim tables --costs 40nm | grep -c '^Table .*40nm costs') = 4");
    assert_shell(
        "test $(tacsim tables --costs 40nm --chapter 6 --format markdown | grep -c '^## .*40nm') = 2");
    assert_shell("test $(tacsim tables --costs 40nm --format csv | grep -c ',40nm$') = 96");
    assert_shell("printf '[%%s]\\narea=0\\n' comparator adder multiplier lut > free.ini\n"
                 "test $(tacsim tables --costs free.ini | grep -ciwE 'nan|inf') = 0");
}

TEST(the_40nm_library_gives_energy_and_register_area)
{
    g_autoptr(json_t) het = tacsim_record("cost het --costs 40nm");
    double energy = 7 * 0.029 + 95 * 0.21 + 87 * 12.68 / 4 + 9 * 13 * 0.21;
    assert_near(number_in(het, "phases.train.energy_pj"), energy, 1e-9);
    assert_near(number_in(het, "area_um2"), 7 * 71 + 257 * 278 + 249 * 6351 / 4.0 + 9 * 13 * 278, 1e-6);
    assert_near(number_in(het, "phases.train.time_ns"), number_in(het, "phases.train.time_atu"), 0);

    int bits = 32 * (8 * 4 + 8 + 8 + 8 * 5); /* centres, variations, errors and experts */
    assert_int_equal(number_in(het, "storage_bits"), bits);
    assert_near(number_in(het, "register_area_um2"), bits * 5.98, 1e-6);
    g_autoptr(json_t) run = tacsim_record("train het --costs 40nm --cycles 100");
    assert_near(number_in(run, "energy_pj"), 100 * energy, 1e-6);
}

TEST(area_and_energy_follow_the_arithmetic)
{
    g_autoptr(json_t) narrow = tacsim_record("cost het --costs 40nm --mult-bits 8 --lut-entries 64");
    assert_near(number_in(narrow, "area_um2"), 7 * 71 + 257 * 278 + 249 * 6351 / 16.0 + 9 * 13 * 278 / 4.0,
                1e-6);
    assert_near(number_in(narrow, "phases.train.energy_pj"),
                7 * 0.029 + 95 * 0.21 + 87 * 12.68 / 16 + 9 * 13 * 0.21 / 2, 1e-9);
}

/* The approximating BP has no comparator, so it needs no figure for one. */
TEST(a_missing_figure_is_not_given)
{
    scratch_file("part.ini", "[adder]\nenergy_pj = 1\n[multiplier]\nenergy_pj = 2\n[lut]\nenergy_pj = 3\n");
    g_autoptr(json_t) bp = tacsim_record("cost bp --costs part.ini"),
                      het = tacsim_record("cost het --costs part.ini");
    assert_near(number_in(bp, "phases.train.energy_pj"), 1462 + 2 * 1501 + 3 * 40, 0);
    assert_true(json_is_null(json_object_get(het, "phases.train.energy_pj")));
    assert_true(json_is_null(json_object_get(het, "register_area_aau")));
    g_autofree char *text = shell_output("tacsim cost het");
    assert_contains(text, "energy not given");
    assert_contains(text, "Register area: not given");
}

TEST(wrong_requests_are_refused)
{
    assert_refused(2, "tables --chapter 5", "--chapter");
    assert_refused(2, "tables --chapter 6 --schedule dataflow", "no effect on chapter 6");
    assert_refused(1, "tables --costs 45nm", "the built-in thesis or 40nm");
    assert_refused(2, "cost het -K 1e6 -M 1e6 -N 1e6", "more bits of storage");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chapter_7_has_74_cells_as_printed_and_six_slips),
        cmocka_unit_test(chapter_6_follows_from_the_algorithms_steps),
        cmocka_unit_test(other_assumptions_get_no_stale_note),
        cmocka_unit_test(every_table_names_its_library),
        cmocka_unit_test(the_40nm_library_gives_energy_and_register_area),
        cmocka_unit_test(area_and_energy_follow_the_arithmetic),
        cmocka_unit_test(a_missing_figure_is_not_given),
        cmocka_unit_test(wrong_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
