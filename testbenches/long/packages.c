/* Installing from a fresh clone and from its Debian package, and using both once the clone is gone. */
#include "testbenches/support/installed.h"

static int build_and_remove_clone(void **state G_GNUC_UNUSED)
{
    assert_shell("unset MAKEFLAGS; git clone -q \"$PROJECT\" clone\n"
                 "make -s -j2 -C clone install PREFIX=\"$PWD/local\"; make -s -C clone deb\n"
                 "mv clone/build/*.deb tacsim.deb; rm -rf clone");
    return 0;
}

TEST(from_a_clone)
{
    assert_installation_works("local", "");
}

/* A root of its own has none of the dependencies on record; the machine's are used. */
TEST(from_the_package)
{
    assert_shell("mkdir -p root/var/lib/dpkg; PATH=$PATH:/usr/sbin:/sbin\n"
                 "dpkg --root=\"$PWD/root\" --log=dpkg.log --force-not-root --force-depends -i tacsim.deb");
    assert_installation_works("root/usr", "--only 7.36");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(from_a_clone), cmocka_unit_test(from_the_package)};
    return cmocka_run_group_tests(tests, build_and_remove_clone, NULL);
}
