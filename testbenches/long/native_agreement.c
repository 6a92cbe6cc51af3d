/* Many more random netlists than the unit test has time for. */
#include "testbenches/support/agreement.h"
#include "testbenches/support/testing.h"

TEST(the_list_agrees)
{
    Coverage coverage = {0};
    for (uint64_t seed = 1000; seed < 5000; seed++)
        assert_random_net_agrees(seed, "never", &coverage);
    assert_in_range(coverage.diverged, 0, 400);
}

TEST(specialised_code_agrees)
{
    Coverage coverage = {0};
    for (uint64_t seed = 5000; seed < 5150; seed++)
        assert_random_net_agrees(seed, "always", &coverage);
    assert_true(coverage.saturations > 0 && coverage.in_lanes > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_list_agrees),
                                       cmocka_unit_test(specialised_code_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
