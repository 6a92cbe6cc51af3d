/* `tacsim export --verilog`, without the tools that read its files. */
#include <string.h>

#include "testbenches/support/rtl.h"
#include "testbenches/support/running.h"

#define SMALL "export het -K 2 --cycles 50 "

static char *exported(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return file_text(scratch_path(path));
}

static uint64_t shell_number(const char *command)
{
    g_autofree char *output = shell_output("%s", command);
    return g_ascii_strtoull(output, NULL, 10);
}

TEST(the_sheet_has_the_ports_timing_and_state)
{
    assert_shell("tacsim export het --cycles 50 --verilog sheet");
    g_autofree char *sheet = exported("sheet", "README.md");
    assert_contains(sheet, "| x | in | 128 | m = 4 | Q2.29 |");
    assert_contains(sheet, "| learn | in | 1 |");
    assert_contains(sheet, "| 0 | train | 19 | yes | yes |");
    assert_contains(sheet, "| 48 | 32 | experts.weight | k = 8, n = 1, m = 4 | Q");
    assert_contains(sheet, "| 1 | x(t-6) | 0 | 1 |");
    assert_contains(sheet,
                    "It runs 50 training cycles, and compares every word of the state after 50 of them");
    assert_int_equal(shell_number("wc -l < sheet/trained.hex"), 88);
}

TEST(a_design_without_a_goal_has_no_such_port)
{
    assert_shell("tacsim export kmeans -K 3 --cycles 20 --clock cycle --verilog coder");
    g_autofree char *sheet = exported("coder", "README.md");
    assert_null(strstr(sheet, "| goal |"));
    assert_contains(sheet, "| shown_in_train | out | 2 | 1 | index into k |");
    assert_contains(sheet, "| 0 | train | 1 | yes | no |");
    assert_contains(sheet, "The answer has the same columns");
}

TEST(users_names_stay_text_in_the_sheet_and_out_of_the_sources)
{
    scratch_file("$(odd) <b>.csv", "a|b,`c`,kind\n1,2,<x>\n2,1,*/y\n3,5,<x>\n4,1,*/y\n5,9,<x>\n6,0,*/y\n");
    assert_shell("tacsim export bp --hidden 2 --cycles 9 --data '$(odd) <b>.csv' --verilog names");
    g_autofree char *sheet = exported("names", "README.md");
    assert_contains(sheet, "| a\\|b |");
    assert_contains(sheet, "| \\<x> |");
    assert_contains(sheet, "| \\*/y |");
    assert_shell("! grep -rF -e '$(odd)' -e '<x>' -e 'a|b' names --exclude README.md");
}

TEST(the_source_does_not_grow_with_the_operators)
{
    assert_shell("tacsim export rbf -K 3 -M 2 -N 2 --cycles 0 --verilog few");
    assert_shell("tacsim export rbf -K 24 -M 30 -N 9 --cycles 0 --verilog many");
    uint64_t few = shell_number("cat few/rtl/* | wc -c"), many = shell_number("cat many/rtl/* | wc -c");
    assert_between((double)many / (double)few, 0.98, 1.02);
}

TEST(a_long_bench_can_check_the_last_state_alone)
{
    assert_shell("tacsim export het -K 2 --cycles 5000 --bench-cycles 1e4 --check last --verilog last");
    g_autofree char *sheet = exported("last", "README.md");
    assert_contains(sheet,
                    "It runs 5,000 training cycles, and compares every word of the state after 0 of them");

    /* The first expected state is the end of the very run that `train` makes. */
    assert_shell("cd last; grep ' ' bench/expected.hex | cut -d' ' -f2 | cmp - trained.hex");
}

TEST(the_same_command_writes_the_same_files)
{
    assert_shell("tacsim " SMALL "--verilog first && tacsim " SMALL "--engine reference --verilog second");
    assert_shell("diff -r first second");
}

TEST(every_kind_of_node_is_written_from_a_given_state)
{
    RtlTrial trial = {
        {.own = &awkward_architecture, .data = {"synthetic", .inputs = 2, .outputs = 2}, .cycles = 5},
        .rough = 1};
    g_autoptr(Dataset) dataset = trial_dataset(&trial.trial);
    g_autoptr(Model) model = trial_model(&trial.trial, dataset);
    bool seen[NODE_KINDS] = {0};
    FOR_EACH_NODE (node, model->net)
        seen[node->kind] = true;
    for (NodeKind kind = 0; kind < NODE_KINDS; kind++)
        assert_true(seen[kind]);
    g_autofree char *text = shell_on(rtl_export(&trial), "cat \"$1\"/{README.md,bench/state.hex}", true);
    assert_contains(text, "Repeat them until `done` is high after the last, 10 times at most");
    assert_contains(text, "It runs 18 training cycles");
    assert_contains(text, "\n7fffffff\n");
}

TEST(only_an_earlier_export_is_replaced)
{
    assert_shell("mkdir own && echo mine > own/Makefile");
    assert_refused(1, SMALL "--verilog own", "own/Makefile exists and is not from an earlier export");
    assert_shell("test \"$(cat own/*)\" = mine");
    assert_shell("mv own/Makefile own/notes && tacsim " SMALL "--verilog own");
    assert_shell("tacsim export bp --hidden 2 --cycles 5 --verilog own");
    assert_shell("grep -q bp_top own/Makefile && grep -q mine own/notes");
}

TEST(wrong_use_is_refused)
{
    assert_refused(2, "export het", "export needs --verilog DIR");
    assert_refused(2, SMALL "--verilog ''", "needs a folder's name");
    assert_refused(2, SMALL "--verilog no --multipliers 4", "a folded design has no RTL");
    assert_refused(2, SMALL "--verilog no --serial", "a folded design has no RTL");
    assert_refused(2, SMALL "--verilog no --numbers ideal", "RTL computes in fixed point");
    assert_refused(2, SMALL "--verilog no --clock fast", "--clock");
    assert_refused(2, SMALL "--verilog no --check some", "--check");
    assert_refused(2, SMALL "--verilog no --bench-cycles -1", "--bench-cycles");
    assert_refused(2, "export rbf --verilog no --cycles 1e9 --bench-cycles 2e7", "lower --bench-cycles");
    assert_refused(2, "export rbf -K 5000 --verilog no", "a Verilog vector holds at most");
    assert_shell("test ! -e no && touch file");
    assert_refused(1, SMALL "--verilog file", "cannot make the folder");
}

TEST(an_interrupted_export_writes_nothing)
{
    const Trial trial = {"het", .data = {"mackey-glass"}};
    g_autoptr(Dataset) dataset = trial_dataset(&trial);
    g_autoptr(Model) model = trial_model(&trial, dataset);
    g_autofree Qformats *qformats = qformats_new(model->net);
    g_autoptr(Circuit) circuit = circuit_new(model->net, THESIS_ARITHMETIC, qformats);
    TrainOptions run = train_options_usual();
    run.interrupts = &(int){1};
    g_autoptr(GError) error = NULL;
    Export job = {model, dataset, &run, circuit, NULL, USUAL_VERILOG_OPTIONS};
    assert_false(export_verilog(&job, scratch_path("stopped"), &error));
    assert_error_says(&error, "interrupted, so nothing was exported");
    assert_shell("test ! -e stopped");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_has_the_ports_timing_and_state),
        cmocka_unit_test(a_design_without_a_goal_has_no_such_port),
        cmocka_unit_test(users_names_stay_text_in_the_sheet_and_out_of_the_sources),
        cmocka_unit_test(the_source_does_not_grow_with_the_operators),
        cmocka_unit_test(a_long_bench_can_check_the_last_state_alone),
        cmocka_unit_test(the_same_command_writes_the_same_files),
        cmocka_unit_test(every_kind_of_node_is_written_from_a_given_state),
        cmocka_unit_test(only_an_earlier_export_is_replaced),
        cmocka_unit_test(wrong_use_is_refused),
        cmocka_unit_test(an_interrupted_export_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
