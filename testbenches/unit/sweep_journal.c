/* Long sweeps: journals, shards, merging, kills and full disks. */
#include "testbenches/support/running.h"

#define COSTED "tacsim sweep het,rbf -K 2:9 --baseline bp --max-area 2000"
#define TRAINED                                                                                       \
    "tacsim sweep het,bp -K 1:3 --hidden 2 --schedule thesis,dataflow --data synthetic --cycles 200 " \
    "--engine reference --reach r2=0.1"

/* Starts a long sweep, and signals it once its journal has some points. */
#define SIGNALLED(signal, journal)                                                      \
    "set -m; tacsim sweep het -K 1:1e6 --format csv --journal " journal " &\n"          \
    "until [ -e " journal " ] && (($(wc -l <" journal ") > 20)); do sleep 0.01; done\n" \
    "kill -" signal " $!; wait $!"

TEST(merged_shards_are_the_single_run)
{
    static const char *const sweeps[] = {COSTED, TRAINED};
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps); i++)
        assert_shell("set -e; rm -rf shards; mkdir -p shards/single shards/merged; cd shards\n"
                     "for i in 3 1 2; do %s --shard $i/3 --journal $i.journal; done\n"
                     "test -z \"$(tail -qn +2 *.journal | cut -d, -f1 | sort | uniq -d)\"\n"
                     "for format in text csv json; do\n"
                     "    %s --format $format >single/$format\n"
                     "    tacsim sweep --merge 2.journal *.journal --format $format >merged/$format\n"
                     "done\n"
                     "%s --merge *.journal --plot single/a.svg | cmp - single/text\n"
                     "tacsim sweep --merge *.journal --plot merged/a.svg\n"
                     "diff -r single merged",
                     sweeps[i], sweeps[i], sweeps[i]);
}

TEST(a_journal_cut_anywhere_is_completed_without_repeats)
{
    assert_shell(
        "set -e; " TRAINED " --jobs 1 --journal whole >expected\n"
        "header=$(head -1 whole | wc -c); size=$(wc -c <whole)\n"
        "for length in 0 7 $((header - 1)) $header $((header + 9)) $((size / 2)) $((size - 1)) $size; do\n"
        "    head -c $length whole >cut\n"
        "    " TRAINED " --journal cut | cmp - expected\n"
        "    diff <(sort cut) <(sort whole)\n"
        "done");
}

TEST(a_journalled_point_is_not_worked_out_again)
{
    g_auto(Outcome) resumed = shell("tacsim sweep het -K 8,9 --journal marked >/dev/null\n"
                                    "sed -i '/\"point\":1/d; s/2120.5/777/' marked\n"
                                    "tacsim sweep het -K 8,9 --journal marked");
    assert_contains(resumed.err, "marked has 1 of 2 points already");
    assert_contains(resumed.out, " 777 ");
    assert_contains(resumed.out, " 2,383 ");
    assert_shell("truncate --size=-1 marked; tacsim sweep --merge marked | grep 2,383");
}

TEST(ctrl_c_gives_the_points_so_far_and_a_kill_loses_none)
{
    g_auto(Outcome) stopped = shell("{ " SIGNALLED("INT", "stopped") "; } >stopped.csv");
    assert_int_equal(stopped.status, 1);
    assert_contains(stopped.err, "the same command goes on from the journal");
    assert_shell("test $(wc -l <stopped) = $(wc -l <stopped.csv)");

    g_auto(Outcome) killed = shell(SIGNALLED("KILL", "killed"));
    assert_int_equal(killed.status, 128 + 9);
    g_auto(Outcome) merged = shell("tacsim sweep --merge killed --format csv >killed.csv");
    assert_int_equal(merged.status, 1);
    assert_contains(merged.err, "is a shard missing or unfinished?");
    assert_shell("test $(wc -l <killed) -le $(wc -l <killed.csv)");
    g_auto(Outcome) half = shell(
        "tacsim sweep het -K 2,3 --data synthetic --cycles 10 --minimise area --shard 1/2 --journal half");
    assert_contains(half.out, "that waits until every point of the sweep is done");
}

TEST(an_interrupted_training_is_not_kept)
{
    g_auto(Outcome) stopped =
        shell("set -m; tacsim sweep het --data synthetic --cycles 1e12 --engine reference "
              "--journal endless &\n"
              "until (($(ls /proc/$!/task | wc -l) > 1)); do sleep 0.01; done; kill -TERM $!; wait $!");
    assert_contains(stopped.err, "interrupted with 1 of 1 point left");
    assert_shell("test $(wc -l <endless) = 1");
}

TEST(a_merge_needs_the_data_only_to_test_its_choice)
{
    assert_shell(
        "set -e; seq 40 | awk '{ print $1 \",\" 2 * $1 }' >'my rows.csv'\n"
        "tacsim sweep het -K 1,2 --data 'my rows.csv' --cycles 200 --reach r2=0.5 --journal moved |\n"
        "    grep -F \" --data 'my rows.csv'\"\n"
        "echo 41,82 >>'my rows.csv'\n"
        "tacsim sweep --merge moved | grep 'not been tried on the test rows: moved was made with other "
        "data'\n"
        "rm 'my rows.csv'\n"
        "tacsim sweep --merge moved --reach nmse=0.9 | grep '2 of 2 points reach nmse=0.9'");
}

TEST(another_sweeps_journal_is_refused_and_left_alone)
{
    assert_shell("set -e; seq 40 | awk '{ print $1 \",\" 2 * $1 }' >rows.csv\n"
                 "tacsim sweep het -K 1,2 --data rows.csv --cycles 10 --journal first\n"
                 "tacsim sweep het -K 1,3 --journal second; cp first copy; : >empty\n"
                 "sed '$s/80/81/' rows.csv >other.csv; printf '[adder]\\ndelay = 2\\n' >slow.ini\n"
                 "sed '1s/\"version\":\"/&9/' first >newer; sed '1s/}$//' first >headless\n"
                 "sed '2s/:/;/' first >damaged; sed '3s/\"point\":./\"point\":2/' first >beyond");
#define SAME "sweep het -K 1,2 --data rows.csv --cycles 10 "
    static const char *const cases[][2] = {
        {SAME "--seed 2 --journal first", "it has no --seed, and this sweep has --seed 2"},
        {SAME "-K 1,3 --journal first", "it has -K 1,2, and this sweep has -K 1,3"},
        {SAME "--reach r2=0.5 --journal first", "it has no validation rows"},
        {SAME "--baseline bp --journal first", "it sweeps het, and this sweep het,bp"},
        {SAME "--data other.csv --journal first", "first was made with other data"},
        {SAME "--costs slow.ini --journal first", "another cost library"},
        {SAME "--shard 1/2 --journal first", "another --shard"},
        {SAME "--journal newer", "was made by tacsim 9"},
        {SAME "--journal headless", "headless:1: the journal's header is damaged"},
        {SAME "--journal damaged", "damaged:2: this line is damaged"},
        {SAME "--journal beyond", "beyond:3: this line is damaged"},
        {SAME "--journal other.csv", "other.csv is not a sweep's journal"},
        {SAME "--journal /dev/null", "must be a regular file"},
        {"sweep --merge first second", "second was made with other settings"},
        {"sweep --merge empty", "the journal empty is empty"},
        {"sweep --merge absent", "cannot open the journal absent"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(1, cases[i][0], cases[i][1]);
    assert_refused(2, "sweep --merge first --seed 2", "takes the sweep from its journals");
    assert_refused(2, "sweep --merge first --reach r2=0.5", "a choice must not see those");
    assert_refused(2, "sweep --merge first --baseline bp", "no points of the baseline bp");
    assert_shell("cmp first copy && test $(wc -l <other.csv) = 40");
    g_auto(Outcome) rival = shell("flock first tacsim " SAME "--journal first");
    assert_contains(rival.err, "another sweep is writing the journal first");
}

TEST(failed_writes_are_errors_and_can_be_resumed)
{
    g_auto(Outcome) full = shell("ulimit -f 8; " COSTED " --journal full");
    assert_int_equal(full.status, 1);
    assert_contains(full.err, "cannot write the journal full: File too large");
    assert_shell(COSTED " --journal full | cmp - <(" COSTED ")");

    g_auto(Outcome) spooled = shell("ulimit -f 8; tacsim sweep het -K 1:1e6 --format json");
    assert_contains(spooled.err, "cannot keep the sweep's points in");
    assert_string_equal(spooled.out, "");
    g_auto(Outcome) closed = shell("tacsim sweep het -K 1:500 --format json | head -1");
    assert_string_equal(closed.err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_shards_are_the_single_run),
        cmocka_unit_test(a_journal_cut_anywhere_is_completed_without_repeats),
        cmocka_unit_test(a_journalled_point_is_not_worked_out_again),
        cmocka_unit_test(ctrl_c_gives_the_points_so_far_and_a_kill_loses_none),
        cmocka_unit_test(an_interrupted_training_is_not_kept),
        cmocka_unit_test(a_merge_needs_the_data_only_to_test_its_choice),
        cmocka_unit_test(another_sweeps_journal_is_refused_and_left_alone),
        cmocka_unit_test(failed_writes_are_errors_and_can_be_resumed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
