/* The RTL against the simulator, under Verilator and Icarus, on small designs. */
#include "testbenches/support/rtl.h"
#include "testbenches/support/testing.h"

enum { CYCLES = 1000 };

#define SIZED(m, n, classes) \
    .data = {"synthetic", .inputs = (m), .outputs = (n), .classify = (classes)}, .cycles = CYCLES
#define DATAFLOW [SETTING_SCHEDULE] = "dataflow"

static const char other_delays[] =
    "[comparator]\ndelay = 2\n[adder]\ndelay = 3\n[multiplier]\ndelay = 1\n[lut]\ndelay = 4\n";

TEST(the_mackey_glass_het_agrees_after_every_cycle)
{
    assert_verilator_agrees(&(RtlTrial){.trial = {"het", .data = {"mackey-glass"}, .cycles = CYCLES}},
                            CYCLES);
}

TEST(odd_small_designs_agree_after_every_cycle)
{
    static const RtlTrial designs[] = {
        {{"het", SIZED(3, 2, false), .settings = {[SETTING_K] = "3", [SETTING_MULT_BITS] = "11"}},
         .clocking = CLOCK_EACH_CYCLE},
        {{"het", SIZED(2, 3, true), .settings = {[SETTING_K] = "3", DATAFLOW}}, .costs = other_delays},
        {.trial = {"rbf", SIZED(3, 1, false),
                   .settings = {[SETTING_K] = "5", [SETTING_LUT_ENTRIES] = "32", DATAFLOW}}},
        {{"rbf", SIZED(1, 3, true), .settings = {[SETTING_K] = "2"}}, .clocking = CLOCK_EACH_CYCLE},
        {.trial = {"bp", SIZED(3, 2, false), .settings = {[SETTING_HIDDEN] = "5x3", DATAFLOW}}},
        {.trial = {"bp", SIZED(2, 5, true), .settings = {[SETTING_HIDDEN] = "3"}}},
        {.trial = {.own = &awkward_architecture, SIZED(2, 2, false), .settings = {DATAFLOW}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++)
        assert_verilator_agrees(&designs[i], CYCLES);
}

TEST(cep_and_kmeans_agree_after_every_cycle)
{
    static const RtlTrial designs[] = {
        {.trial =
             {"cep", .data = {"parity", .inputs = 5}, .cycles = CYCLES,
              .settings =
                  {[SETTING_HIDDEN] = "3", [SETTING_WEIGHT_BITS] = "4", [SETTING_EPOCHS] = "20", DATAFLOW}}},
        {.trial = {"kmeans", .data = {"synthetic", .inputs = 3, .unsupervised = true}, .cycles = CYCLES,
                   .settings = {[SETTING_K] = "5", DATAFLOW}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++)
        assert_verilator_agrees(&designs[i], CYCLES);
}

static char *run_icarus(const char *folder, bool succeeds)
{
    return shell_on(folder, "make -s -C \"$1\" icarus", succeeds);
}

static const RtlTrial tiny_bp = {
    .trial = {"bp", SIZED(2, 1, false), .settings = {[SETTING_HIDDEN] = "2", DATAFLOW}}};

TEST(icarus_agrees_too)
{
    g_autofree char *output = run_icarus(rtl_export(&tiny_bp), true);
    assert_bench_passed(output, CYCLES);
}

TEST(arbitrary_binary_points_and_states_agree_and_pass_lint)
{
    static const char *const bits[] = {"16", "4", "9"}, *const entries[] = {"256", "4", "16", "1024"};
    for (uint64_t seed = 1; seed <= 12; seed++) {
        RtlTrial rough = {{.own = &awkward_architecture, SIZED(3, 1, false), .test_rows = 4},
                          seed % 4 ? CLOCK_EACH_CYCLE : CLOCK_EACH_ATU,
                          seed % 8 ? NULL : other_delays,
                          seed};
        rough.trial.cycles = 5;
        rough.trial.settings[SETTING_MULT_BITS] = bits[seed % G_N_ELEMENTS(bits)];
        rough.trial.settings[SETTING_LUT_ENTRIES] = entries[seed / 3 % G_N_ELEMENTS(entries)];
        g_autofree char *output = shell_on(rtl_export(&rough), "make -s -C \"$1\" lint icarus", true);
        assert_bench_passed(output, rough.trial.cycles);
    }
}

TEST(one_wrong_table_entry_fails_the_default_target)
{
    const char *folder = rtl_export(&tiny_bp);
    rtl_edit(folder, "rtl/tacsim_table_bp_hidden1_z.v", "8'd20: entry = ", "8'd20: entry = 32'h100000 ^ ");
    g_autofree char *output = rtl_verilate(folder, false);
    assert_contains(output, " and should be ");
}

/* The state goes wrong, which shows that the schedule has no clock to spare. */
TEST(a_dataflow_cycle_that_is_one_clock_short_is_caught)
{
    const char *folder = rtl_export(&tiny_bp);
    rtl_edit(folder, "rtl/bp_top.v", " : // train", " - 1'b1 :");
    g_autofree char *output = run_icarus(folder, false);
    assert_contains(output, "FAIL: after 1 cycles, hidden1.weight[");
}

TEST(the_bench_names_its_other_failures)
{
    static const struct {
        const char *file, *pattern, *replacement, *message;
    } faults[] = {
        {"rtl/bp_top.v", " : // train", " + 1'b1 :", "cycle 0 does not take its scheduled clocks"},
        {"rtl/bp_top.v", "tick == last_tick", "1'b0", "cycle 0 does not end"},
        {"rtl/bp_top.v", "assign answer = ", "assign answer = ~", "answer[0] is"},
        {"rtl/bp_top.v", " && learn", "", "and should be"},
        {"rtl/bp_top.v", "state_address < 4 ", "state_address < 3 ", "hidden1.weight[3] is"},
        {"bench/expected.hex", "\n[0-9a-f]+\n$", "", "expected.hex is missing or cut short"},
    };
    RtlTrial brief = tiny_bp;
    brief.trial.cycles = brief.trial.test_rows = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const char *folder = rtl_export(&brief);
        rtl_edit(folder, faults[i].file, faults[i].pattern, faults[i].replacement);
        g_autofree char *output = run_icarus(folder, false);
        assert_contains(output, faults[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mackey_glass_het_agrees_after_every_cycle),
        cmocka_unit_test(odd_small_designs_agree_after_every_cycle),
        cmocka_unit_test(cep_and_kmeans_agree_after_every_cycle),
        cmocka_unit_test(icarus_agrees_too),
        cmocka_unit_test(arbitrary_binary_points_and_states_agree_and_pass_lint),
        cmocka_unit_test(one_wrong_table_entry_fails_the_default_target),
        cmocka_unit_test(a_dataflow_cycle_that_is_one_clock_short_is_caught),
        cmocka_unit_test(the_bench_names_its_other_failures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
