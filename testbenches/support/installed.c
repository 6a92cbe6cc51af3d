#include "testbenches/support/installed.h"

void assert_installation_works(const char *prefix, const char *report_options)
{
    g_autofree char *out = shell_output(
        "prefix=$PWD/%s; cd $(mktemp -d use-XXXX); unset TACSIM PROJECT\n"
        "export PATH=$prefix/bin:/usr/bin:/bin PKG_CONFIG_PATH=$prefix/lib/pkgconfig "
        "XDG_CACHE_HOME=$PWD/cache\n"
        "zcat -f $prefix/share/man/man1/tacsim.1* >man; grep -q '^.B .*mult\\\\-bits' man\n"
        "tacsim tables; tacsim train het --cycles 100 --trace het.fst; test -s het.fst\n"
        "tacsim train het --cycles 5 --engine systemc\n"
        "tacsim report -o report %s; ls report/*.svg\n"
        "cc -Wall -Wextra -Werror $prefix/share/doc/tacsim/examples/quadratic_het.c "
        "$(pkg-config --cflags --libs tacsim)\n"
        "./a.out --validate -K 1 --data quadratic --cycles 1e5 | tee results\n"
        "grep -q 'Hardware .* 0.99' results; test -s quadratic_het.vcd; test -s quadratic_het_rtl/Makefile",
        prefix, report_options);
    assert_contains(out, "46,233");
    assert_contains(out, "quadratic_het, K=1");
}
