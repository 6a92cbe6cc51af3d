/* The RTL against the simulator under Verilator, at the Mackey-Glass sizes. */
#include "testbenches/support/rtl.h"
#include "testbenches/support/testing.h"

enum { CYCLES = 1000 };

#define APPROXIMATING .data = {"mackey-glass"}, .cycles = CYCLES
#define CLASSIFYING .data = {"synthetic", .inputs = 4, .outputs = 3, .classify = true}, .cycles = CYCLES

TEST(het_agrees)
{
    assert_verilator_agrees(&(RtlTrial){{"het", APPROXIMATING}, .clocking = CLOCK_EACH_CYCLE}, CYCLES);
    assert_verilator_agrees(&(RtlTrial){.trial = {"het", CLASSIFYING}}, CYCLES);
}

TEST(bp_agrees)
{
    assert_verilator_agrees(&(RtlTrial){.trial = {"bp", APPROXIMATING}}, CYCLES);
    RtlTrial classifier = {{"bp", CLASSIFYING, .settings = {[SETTING_HIDDEN] = "20x20"}},
                           .clocking = CLOCK_EACH_CYCLE};
    assert_verilator_agrees(&classifier, CYCLES);
}

/* Its 50,000 operators take minutes to build. Lint would read the same text as in a small RBF. */
static void assert_large_rbf_agrees(Trial trial)
{
    const char *folder = rtl_export(&(RtlTrial){trial, .clocking = CLOCK_EACH_CYCLE});
    g_autofree char *output = rtl_verilate(folder, true);
    assert_bench_passed(output, 2 * CYCLES);
    g_free(shell_on(folder, "make -s -C \"$1\" clean", true));
}

TEST(rbf_agrees_when_approximating)
{
    assert_large_rbf_agrees((Trial){"rbf", APPROXIMATING});
}

TEST(rbf_agrees_when_classifying)
{
    assert_large_rbf_agrees((Trial){"rbf", CLASSIFYING, .settings = {[SETTING_K] = "64"}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(het_agrees),
        cmocka_unit_test(bp_agrees),
        cmocka_unit_test(rbf_agrees_when_classifying),
        cmocka_unit_test(rbf_agrees_when_approximating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
