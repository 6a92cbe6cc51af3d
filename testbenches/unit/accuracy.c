/* How well the hardware learns: means of 5 runs in `fixed`, beside the same runs in `ideal`. */
#include "testbenches/support/running.h"

static void assert_learns(const char *words, const char *measure, double most)
{
    g_autoptr(json_t) run = tacsim_record("train %s --runs 5", words);
    g_autofree char *test = g_strconcat("test.", measure, NULL);
    g_autofree char *ideal = g_strconcat("ideal.", measure, NULL);
    print_message("%s: %g, ideal %g\n", words, number_in(run, test), number_in(run, ideal));
    assert_between(number_in(run, test), 0, most);
    assert_between(number_in(run, test) / number_in(run, ideal), 0.85, 1.15);
    assert_near(number_in(run, "saturations"), 0, 0);
}

/* The aims for RBF and BP, 0.005 and 0.014, are missed on these test rows even in `ideal` (docs/numbers.md).
 * Their bounds here only guard against getting worse. */
TEST(mackey_glass_85_ahead)
{
    assert_learns("het", "nmse", 0.012);
    assert_learns("rbf", "nmse", 0.006);
    assert_learns("bp", "nmse", 0.016);
}

TEST(mackey_glass_6_ahead)
{
    assert_learns("het --horizon 6", "nmse", 0.0006);
    assert_learns("rbf --horizon 6", "nmse", 0.0003);
    assert_learns("bp --horizon 6", "nmse", 0.005);
}

TEST(hand_written_letters)
{
    g_autofree char *words =
        g_strdup_printf("het --cycles 1e5 --data $PROJECT/%s --test $PROJECT/%s",
                        outside_data("letters-train.csv"), outside_data("letters-test.csv"));
    assert_learns(words, "error_percent", 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mackey_glass_85_ahead),
        cmocka_unit_test(mackey_glass_6_ahead),
        cmocka_unit_test(hand_written_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
