/* The RTL under Yosys with the OSU 0.18 um cells: its operators, and its area against a characterised
 * library. */
#include <string.h>

#include "testbenches/support/rtl.h"
#include "testbenches/support/testing.h"

#define SIZED(m, n, classes) \
    .data = {"synthetic", .inputs = (m), .outputs = (n), .classify = (classes)}, .cycles = 10000

typedef struct {
    uint64_t instances;
    double area;
} Part;

/* A row of what scripts/characterise prints for a design. */
static Part part_of(const char *table, const char *name)
{
    g_autofree char *start = g_strconcat("\n", name, " ", NULL);
    assert_contains(table, start);
    const char *row = strstr(table, start) + strlen(start);
    g_autofree char *line = g_strndup(row, strcspn(row, "\n"));
    return (Part){g_ascii_strtoull(line, NULL, 10), g_ascii_strtod(strrchr(line, ' '), NULL)};
}

static char *synthesise(const RtlTrial *trial)
{
    return shell_on(rtl_export(trial), "scripts/characterise " OSU_CELLS " \"$1\"", true);
}

TEST(the_mackey_glass_het_has_the_operators_of_table_7_1)
{
    static const uint64_t printed[OPERATOR_KINDS] = {7, 257, 249, 9};
    for (Clocking clocking = CLOCK_EACH_ATU; clocking <= CLOCK_EACH_CYCLE; clocking++) {
        g_autofree char *table =
            synthesise(&(RtlTrial){{"het", .data = {"mackey-glass"}, .cycles = 1000}, .clocking = clocking});
        for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
            assert_int_equal(part_of(table, operator_info[kind].name).instances, printed[kind]);
        assert_int_equal(part_of(table, "pipeline").area > 0, clocking == CLOCK_EACH_ATU);
        print_message("%s", table);
    }
}

TEST(every_kind_of_node_synthesises)
{
    const char *folder = rtl_export(&(RtlTrial){.trial = {.own = &awkward_architecture, SIZED(1, 1, false)}});
    g_autofree char *report = shell_on(folder, "make -s -C \"$1\" synth && cat \"$1/build/synth.txt\"", true);
    assert_contains(report, "=== design hierarchy ===");
    assert_null(strstr(report, "LATCH"));
    assert_null(strstr(report, "Warning"));
}

static void assert_area_is_predicted(const Trial *trial, const CostLibrary *library)
{
    g_autofree char *table = synthesise(&(RtlTrial){*trial, .clocking = CLOCK_EACH_CYCLE});
    g_autoptr(Dataset) dataset = trial_dataset(trial);
    g_autoptr(Model) model = trial_model(trial, dataset);
    g_autoptr(Cost) cost = cost_new(model->net, &(Hardware){.library = *library}, THESIS_ARITHMETIC, NULL);
    double predicted = (cost->total.area + cost->storage.area) * library->aau_um2;
    double measured = part_of(table, "register").area;
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
        Part part = part_of(table, operator_info[kind].name);
        assert_int_equal(part.instances, cost->total.operators.of[kind]);
        measured += part.area;
    }
    g_autofree char *title = model_title(model);
    print_message("%s: predicted %.0f um2, synthesised %.0f (%+.1f %%), free logic %.0f\n", title, predicted,
                  measured, 100 * (measured / predicted - 1), part_of(table, "free").area);
    assert_near(measured, predicted, 0.05 * predicted);
}

TEST(a_characterised_library_predicts_the_area_within_5_percent)
{
    static const Trial designs[] = {
        {"het", SIZED(3, 2, false), .settings = {[SETTING_K] = "4"}},
        {"rbf", SIZED(3, 1, false), .settings = {[SETTING_K] = "5"}},
        {"bp", SIZED(4, 3, true), .settings = {[SETTING_HIDDEN] = "5"}},
    };
    const char *path = scratch_path("osu018.ini");
    g_free(shell_on(path, "scripts/characterise " OSU_CELLS " >\"$1\"", true));
    CostLibrary library;
    assert_true(cost_library_load(&library, path, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++)
        assert_area_is_predicted(&designs[i], &library);
}

TEST(characterise_says_what_is_wrong)
{
    static const char *const cases[][2] = {
        {"scripts/characterise", "usage: characterise FILE.lib"},
        {"scripts/characterise \"$1.absent\"", "cannot read"},
        {"scripts/characterise \"$1\" scripts", "scripts has no rtl.f"},
        {"scripts/characterise \"$1\"", "Yosys cannot synthesise to"},
        {"PATH=/nowhere scripts/characterise \"$1\"", "Yosys is not installed"},
        {"TACSIM=false scripts/characterise " OSU_CELLS, "cannot export the operators"},
        {"sed '/^ *area *:/d' " OSU_CELLS " >\"$1\"; scripts/characterise \"$1\"",
         "gives no area or no delay"},
    };
    const char *path = scratch_file("no; cells.lib", "not a library\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = shell_on(path, cases[i][0], false);
        assert_contains(message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_characterised_library_predicts_the_area_within_5_percent),
        cmocka_unit_test(the_mackey_glass_het_has_the_operators_of_table_7_1),
        cmocka_unit_test(every_kind_of_node_synthesises),
        cmocka_unit_test(characterise_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
