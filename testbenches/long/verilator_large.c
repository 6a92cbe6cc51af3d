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

TEST(rbf_agrees_when_approximating)
{
    assert_verilator_agrees(&(RtlTrial){{"rbf", APPROXIMATING}, .clocking = CLOCK_EACH_CYCLE}, 2 * CYCLES);
}

TEST(rbf_agrees_when_classifying)
{
    RtlTrial classifier = {{"rbf", CLASSIFYING, .settings = {[SETTING_K] = "64"}},
                           .clocking = CLOCK_EACH_CYCLE};
    assert_verilator_agrees(&classifier, 2 * CYCLES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rbf_agrees_when_approximating),
        cmocka_unit_test(rbf_agrees_when_classifying),
        cmocka_unit_test(het_agrees),
        cmocka_unit_test(bp_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
