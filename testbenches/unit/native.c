/* The native engine against the reference. */
#include "testbenches/support/agreement.h"
#include "testbenches/support/random_net.h"
#include "testbenches/support/testing.h"

TEST(the_list_agrees_on_random_netlists)
{
    Coverage coverage = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        g_autoptr(Net) net = random_net(seed, 30, seed % 7 ? 20 : 220);
        assert_native_agrees(net,
                             (Match){seed, seed % 5 ? 1 : 1 + seed / 5 % 17, 3, seed % 2 * 3,
                                     seed % 4 ? 16 : 4 + seed / 4 % 13, 4 << seed % 11,
                                     seed % 13 < 3 ? 3 : 0},
                             &coverage);
    }
    assert_true(coverage.saturations > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_list_agrees_on_random_netlists)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
