/* `make install` and `make uninstall`, from this build. testbenches/long/packages.c starts from a clone. */
#include "testbenches/support/installed.h"

#define MAKE "env -u MAKEFLAGS make -s -C \"$PROJECT\" PREFIX=/opt/sim DESTDIR=\"$PWD/stage\""

TEST(an_installation_works_and_comes_away_whole)
{
    assert_shell(MAKE " install");
    assert_installation_works("stage/opt/sim", "--only 7.36");
    g_autofree char *left = shell_output(MAKE " uninstall; find stage -type f");
    assert_string_equal(left, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_installation_works_and_comes_away_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
