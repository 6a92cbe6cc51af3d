/* Compiling as users meet it: the cache, the compiler and their absence. */
#include "testbenches/support/running.h"

/* `run` prints the state's hash, and `compiler` puts in place one that counts its runs. */
#define SETTING                                                                                           \
    "set -e; mkdir -p %s; cd %s; export XDG_CACHE_HOME=$PWD/cache; code=cache/tacsim/code; "              \
    "unset TACSIM_SPECIALISE; touch compiled; "                                                           \
    "run() { tacsim train kmeans -K 3 --numbers ideal --cycles ${1:-500} --format json | grep hash; }; "  \
    "compiler() { printf '#!/bin/sh\\necho >> %%s/compiled\\n%%s\\n' \"$PWD\" \"$1\" > cc; chmod +x cc; " \
    "  export TACSIM_CC=$PWD/cc; }; "                                                                     \
    "listed=$(TACSIM_SPECIALISE=never run); "

static void assert_script(const char *folder, const char *script)
{
    assert_shell(SETTING "%s", folder, folder, script);
}

TEST(an_entry_is_reused_and_a_damaged_one_is_rebuilt)
{
    assert_script("damage", "compiler 'exec cc \"$@\"'; export TACSIM_SPECIALISE=always\n"
                            "test \"$(run)\" = \"$listed\"; first=$(wc -l < compiled); test $first -gt 0\n"
                            "test \"$(run)\" = \"$listed\"; test $(wc -l < compiled) = $first\n"
                            "printf 'damage' | dd of=$(echo $code/*) bs=1 seek=4200 conv=notrunc\n"
                            "test \"$(run)\" = \"$listed\"; test $(wc -l < compiled) = $((2 * first))\n"
                            "truncate -s 3000 $code/*\n"
                            "test \"$(run)\" = \"$listed\"; test $(wc -l < compiled) = $((3 * first))\n");
}

TEST(two_processes_share_the_cache_and_keep_it_small)
{
    assert_script("shared",
                  "mkdir -p -m 700 $code; mkdir $code/workshop-old; touch $code/workshop-old/circuit.c\n"
                  "truncate -s 40M $code/large; touch -d yesterday $code/*\n"
                  "export TACSIM_SPECIALISE=always; run > one & run > two; wait $!\n"
                  "test \"$(cat one)\" = \"$listed\"; cmp one two; test $(ls $code | wc -l) = 1\n");
}

TEST(a_short_run_starts_no_compiler)
{
    assert_script("short", "compiler 'exit 1'; test \"$(run)\" = \"$listed\"; test ! -s compiled\n");
}

TEST(a_run_outlasts_a_stuck_compiler_and_leaves_nothing_of_it)
{
    assert_script("long", "compiler 'echo $$ > ../../../../pid; exec sleep 600'; run 3e6\n"
                          "test -s compiled; test -z \"$(ls $code)\"; test ! -d /proc/$(cat pid)\n");
}

TEST(the_list_runs_without_a_compiler_or_a_cache)
{
    assert_script("without", "compiler 'exit 1'; failing=$(run 2e6); test -s compiled\n"
                             "touch file; test \"$(XDG_CACHE_HOME=$PWD/file run 2e6)\" = \"$failing\"\n"
                             "test \"$(TACSIM_CC=missing run 2e6)\" = \"$failing\"\n");
}

TEST(a_compiler_that_refuses_the_tuning_is_asked_again)
{
    assert_script("plain", "compiler 'case \"$*\" in *sched*) exit 1;; esac; exec cc \"$@\"'\n"
                           "test \"$(TACSIM_SPECIALISE=always run)\" = \"$listed\"\n");
}

static void assert_fails(const char *environment, int status, const char *text)
{
    g_auto(Outcome) outcome = shell("%s tacsim train het --cycles 10", environment);
    assert_int_equal(outcome.status, status);
    assert_contains(outcome.err, text);
}

TEST(wrong_settings_are_refused)
{
    assert_fails("TACSIM_VECTORS=mmx", 2, "TACSIM_VECTORS is 'mmx', but this processor has only baseline");
    assert_fails("TACSIM_SPECIALISE=yes", 2, "TACSIM_SPECIALISE is 'yes': use auto, always or never");
    assert_fails("TACSIM_SPECIALISE=always TACSIM_CC=missing XDG_CACHE_HOME=$PWD/empty", 1,
                 "could not be compiled");
    assert_fails("mkdir -p open/tacsim/code; chmod 777 open/tacsim/code; TACSIM_SPECIALISE=always "
                 "XDG_CACHE_HOME=$PWD/open",
                 1, "a cache of your own");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_is_reused_and_a_damaged_one_is_rebuilt),
        cmocka_unit_test(two_processes_share_the_cache_and_keep_it_small),
        cmocka_unit_test(a_short_run_starts_no_compiler),
        cmocka_unit_test(a_run_outlasts_a_stuck_compiler_and_leaves_nothing_of_it),
        cmocka_unit_test(the_list_runs_without_a_compiler_or_a_cache),
        cmocka_unit_test(a_compiler_that_refuses_the_tuning_is_asked_again),
        cmocka_unit_test(wrong_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
