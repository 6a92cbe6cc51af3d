/* The SystemC engine against the native one and the scheduler, at the thesis's sizes. */
#include "testbenches/support/lockstep.h"
#include "testbenches/support/testing.h"

enum { CYCLES = 1000 };

/* The Mackey-Glass sizes, with the fewest classes that there can be. */
#define CLASSES .data = {"synthetic", .inputs = 4, .outputs = 2, .classify = true}

static void check(Trial trial)
{
    trial.cycles = CYCLES;
    assert_engines_agree(&trial, CYCLES);
    assert_times_agree(&trial);
}

TEST(het)
{
    check((Trial){"het", CLASSES});
}

TEST(rbf_of_50000_operators)
{
    check((Trial){"rbf", .data = {"mackey-glass"}});
    check((Trial){"rbf", CLASSES, .settings = {[SETTING_K] = "64"}});
}

TEST(bp)
{
    check((Trial){"bp", .data = {"mackey-glass"}});
    check((Trial){"bp", CLASSES, .settings = {[SETTING_HIDDEN] = "20x20"}});
}

TEST(cep)
{
    check((Trial){"cep", .data = {"parity", .inputs = 6}});
    check((Trial){"cep", .data = {"mackey-glass"},
                  .settings = {[SETTING_HIDDEN] = "2", [SETTING_EPOCHS] = "1"}});
    check((Trial){"cep", CLASSES,
                  .settings = {[SETTING_HIDDEN] = "3", [SETTING_EPOCHS] = "1", [SETTING_WEIGHT_BITS] = "6"}});
}

TEST(every_partitioning_rule)
{
    for (const char *const *rule = (const char *[]){"optm", "cons", "sqrt", "trad", NULL}; *rule; rule++)
        check((Trial){"kmeans", .data = {"mackey-glass", .unsupervised = true},
                      .settings = {[SETTING_PARTITION] = *rule}});
    for (const char *const *rule = (const char *[]){"vwgt", "extd", "errd", "trad", NULL}; *rule; rule++)
        check((Trial){"het", .data = {"mackey-glass"}, .settings = {[SETTING_PARTITION] = *rule}});
}

TEST(letters_bp)
{
    check((Trial){"bp", .data = {"letters"}, .test_rows = 100});
}

TEST(letters_het_of_91000_operators)
{
    check((Trial){"het", .data = {"letters"}, .test_rows = 100});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(het),
        cmocka_unit_test(rbf_of_50000_operators),
        cmocka_unit_test(bp),
        cmocka_unit_test(cep),
        cmocka_unit_test(every_partitioning_rule),
        cmocka_unit_test(letters_bp),
        cmocka_unit_test(letters_het_of_91000_operators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
