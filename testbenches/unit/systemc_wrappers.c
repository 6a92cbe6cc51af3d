/* Runs the C++ programs that use the SystemC wrappers: their own bench, and the two examples. */
#include <string.h>

#include "testbenches/support/lockstep.h"
#include "testbenches/support/running.h"

/* `program` is below the build folder. */
static char *output_of(const char *program)
{
    need_systemc();
    return shell_output("\"${TACSIM%%/*}/%s\"", program);
}

/* The number that follows `text`. */
static double number_after(const char *output, const char *text)
{
    assert_contains(output, text);
    return g_ascii_strtod(strstr(output, text) + strlen(text), NULL);
}

TEST(the_wrappers_pass_their_bench)
{
    g_autofree char *output = output_of("testbenches/systemc/wrappers");
    assert_contains(output, "[       OK ]");
}

TEST(the_clocked_example_learns_at_19_clocks_a_pattern)
{
    g_autofree char *output = output_of("examples/systemc_clocked");
    double first = number_after(output, "5000 patterns in 95000 clocks: mean squared error");
    assert_between(number_after(output, "20000 patterns in 380000 clocks: mean squared error"), 0,
                   0.9 * first);
}

TEST(the_tlm_example_learns)
{
    g_autofree char *output = output_of("examples/systemc_tlm");
    assert_between(number_after(output, "\ntrained:"), 0, number_after(output, "untrained:") / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wrappers_pass_their_bench),
        cmocka_unit_test(the_clocked_example_learns_at_19_clocks_a_pattern),
        cmocka_unit_test(the_tlm_example_learns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
