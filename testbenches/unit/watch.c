/* Waveforms, triggers and probes from the command line, and all that can go wrong with them. */
#include <math.h>

#include "testbenches/support/running.h"
#include "testbenches/support/waves.h"

#define SMALL "train het -K 3 --cycles 100 "
enum { CYCLE_ATU = 18 }; /* of Het with K = 3 */

static bool same_state(const json_t *a, const json_t *b)
{
    return g_str_equal(text_in(a, "state_hash"), text_in(b, "state_hash"));
}

/* ---- Waveforms ---- */

TEST(the_header_and_the_option_give_a_command_that_replays_the_waveform)
{
    assert_shell("name='a $end \"b\".vcd'\n"
                 "tacsim " SMALL "--seed 7 --trace \"$name\" --from 50 --signals 'rate.*' --replay 2> said\n"
                 "mv \"$name\" first.vcd\n"
                 "eval \"$(sed -n 's/^\\tReplay: //p' first.vcd)\"; cmp \"$name\" first.vcd; rm \"$name\"\n"
                 "eval \"$(sed -n 's/.*replay it with: //p' said)\"; cmp \"$name\" first.vcd");
    g_autoptr(Waves) waves = waves_read(scratch_path("first.vcd"));
    assert_int_equal(waves_last_value(waves, "het.cycle"), 57);
}

TEST(signals_are_listed_by_array_or_one_by_one)
{
    g_autofree char *table = shell_output("tacsim train het --list-signals --format csv");
    assert_contains(table, "partition.distance,sum,k=8,24,distance_7,distance_0_L1_0\n");
    g_autofree char *names =
        shell_output("tacsim train het --list-signals --signals 'winner_L2*,eta_km,winner_L2_*'");
    assert_string_equal(names, "partition.winner_L2_0\npartition.winner_L2_1\nrate.eta_km\n");
}

TEST(a_long_waveform_has_a_clock_only_when_asked)
{
    g_auto(Outcome) slow =
        shell("printf '[multiplier]\\ndelay = 10000\\n' > slow.ini\n"
              "tacsim " SMALL "--costs slow.ini --trace slow.vcd; ! grep ' clock ' slow.vcd");
    assert_int_equal(slow.status, 0);
    assert_contains(slow.err, "has no clock, unless --signals names it");
    assert_shell("tacsim " SMALL
                 "--costs slow.ini --trace slow.vcd --signals clock; grep ' clock ' slow.vcd");
}

TEST(a_run_that_finishes_before_the_window_says_so)
{
    g_auto(Outcome) early =
        shell("tacsim train cep --data parity -M 3 --trace late.vcd --from 15000; [ ! -e late.vcd ]");
    assert_int_equal(early.status, 0);
    assert_contains(early.err, "late.vcd is not written: the run ended before its first cycle");
}

/* The signal goes to the whole process group, as a terminal's does. */
TEST(ctrl_c_leaves_a_valid_waveform)
{
    static const char *const names[] = {"stopped/a.vcd", "stopped/a.fst"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *cycles =
            shell_output("set -m; rm -rf stopped; mkdir stopped\n"
                         "tacsim train het -K 3 --numbers ideal --cycles 1e9 --trace %s --to 1e7 --signals "
                         "winner --format json &\n"
                         "for try in {1..1000}; do [ -n \"$(find stopped -size +0 -type f)\" ] && break; "
                         "sleep 0.01; done\n"
                         "kill -INT -- -$!; wait $! || true; [ $(ls -A stopped | wc -l) = 2 ]",
                         names[i]);
        g_autoptr(json_t) record = json_loads(cycles, 0, NULL);
        g_autoptr(Waves) waves = waves_read(scratch_path(names[i]));
        assert_near((waves_last_value(waves, "het.cycle") + 1) * CYCLE_ATU,
                    number_in(record, "simulated_atu"), 0);
    }
}

TEST(a_failed_write_leaves_the_old_files_and_nothing_else)
{
    static const char *const cases[][2] = {{"vcd", "cannot write full/a.vcd: File too large"},
                                           {"fst", "cannot write full/a.fst: vcd2fst did not finish it"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Outcome) outcome = shell("rm -rf full; mkdir full; echo old > full/a.%s; ulimit -f 40\n"
                                        "tacsim " SMALL "--trace full/a.%s --to 99",
                                        cases[i][0], cases[i][0]);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, cases[i][1]);
        assert_shell("[ $(ls -A full) = a.%s ]; [ $(cat full/*) = old ]", cases[i][0]);
    }
    assert_shell("rm full/*; if (ulimit -f 4; tacsim train het --cycles 9 --trace full/a.fst); then false; "
                 "fi; rmdir full");
    assert_shell("ln -s /dev/full full.vcd; ln -s /dev/full view.gtkw; mkfifo pipe.fst");
    assert_refused(1, SMALL "--trace full.vcd", "cannot write full.vcd: No space left on device");
    assert_refused(1, SMALL "--trace view.vcd", "cannot write view.gtkw: No space left on device");
    assert_refused(1, SMALL "--trace pipe.fst", "FST needs a regular file");
    assert_shell("[ ! -e full.gtkw ]; [ ! -e view.vcd ]");

    g_auto(Outcome) missing =
        shell("program=$(command -v tacsim); PATH=/nowhere $program train het --trace a.fst");
    assert_int_equal(missing.status, 1);
    assert_contains(missing.err, "vcd2fst is missing; install the package gtkwave");
    g_auto(Outcome) broken =
        shell("mkdir bin; echo '#!/nowhere' > bin/vcd2fst; chmod +x bin/vcd2fst\n"
              "program=$(command -v tacsim); PATH=$PWD/bin $program " SMALL "--trace a.fst");
    assert_int_equal(broken.status, 1);
    assert_contains(broken.err, "cannot start vcd2fst");
}

/* Each of these runs would take days. */
TEST(what_cannot_be_watched_is_refused_at_once)
{
    static const char *const cases[][2] = {
        {"--trace a.txt", "must end in .vcd or .fst"},
        {"--trace a.vcd --signals winer", "no signal matches 'winer': did you mean 'winner'?"},
        {"--trace a.vcd --signals ''", "no signal matches ''"},
        {"--trace a.vcd --from 1e15", "outside the run, whose cycles are 0 to 999999999999999"},
        {"--trace a.vcd --from 9 --to 8", "the window ends at cycle 8, before it starts at 9"},
        {"--trace a.vcd --from -1", "--from"},
        {"--trace a.vcd --to 1e6", "value changes, and the limit is 2.5e+08"},
        {"--trace a.vcd --from 9e14", "a waveform's time ends at 1e+15"},
        {"--from 5", "--from has no effect without --trace or --probe"},
        {"--to 5", "--to has no effect without"},
        {"--signals x", "--signals has no effect without"},
        {"--every 5", "--every has no effect without --probe"},
        {"--probe-log a.csv", "--probe-log has no effect without --probe"},
        {"--trace a.vcd --around 5", "--around has no effect without --trigger"},
        {"--trigger 'x>1'", "--trigger has no effect without --trace"},
        {"--list-signals --trace a.vcd", "--trace has no effect with --list-signals"},
        {"--list-signals --signals x --format json", "--format has no effect"},
        {"--trace a.vcd --trigger 'x>1' --probe x", "take a run each"},
        {"--trace a.vcd --trigger eta_km --to 5", "a trigger is a signal, one of > >= < <= =, and a number"},
        {"--trace a.vcd --trigger 'eta_km>big'", "the trigger's value"},
        {"--probe winner_L1_0", "matches no register or result that works in these cycles"},
        {"--probe x --every 1000", "the probe would have 4000000000000 rows, and the limit is"},
        {"--probe x --every 0", "--every"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *arguments = g_strconcat("train het --cycles 1e15 ", cases[i][0], NULL);
        assert_refused(2, arguments, cases[i][1]);
    }
    assert_refused(2, "train het --cycles 0 --trace a.vcd", "the run has no cycle to watch");
    assert_refused(2, "train rbf --trace a.vcd --to 9 --signals phi",
                   "none of these signals works in the phases of cycles 0 to 9");
    assert_refused(1, "train het --cycles 1e15 --trace nowhere/a.vcd", "cannot write nowhere/a.vcd");
    assert_shell("[ ! -e a.vcd ]; [ ! -e a.gtkw ]");
}

/* ---- Probes and triggers, against a waveform of the whole run ---- */

#define LONG "train het -K 3 --cycles 9000 "
enum { CYCLES = 9000 };

/* The signal's value in each cycle. */
static double *values_of(const char *options, const char *scope, const char *signal)
{
    assert_shell("tacsim " LONG "%s --trace whole.vcd --to 1e4 --signals %s", options, signal);
    g_autoptr(Waves) waves = waves_read(scratch_path("whole.vcd"));
    g_autofree char *name = g_strjoin(".", scope, signal, NULL);
    const GArray *changes = waves_changes(waves, name);
    double *values = g_new0(double, CYCLES);
    for (size_t cycle = 0, i = 0; cycle < CYCLES; cycle++) {
        while (i + 1 < changes->len && g_array_index(changes, Change, i + 1).time < (cycle + 1) * CYCLE_ATU)
            i++;
        values[cycle] = g_array_index(changes, Change, i).value;
    }
    return values;
}

static void assert_extremes(const json_t *record, int row, const char *prefix, const double *values)
{
    char key[64];
    snprintf(key, sizeof key, "probe.%d.from", row);
    size_t from = number_in(record, key);
    snprintf(key, sizeof key, "probe.%d.to", row);
    double least = INFINITY, greatest = -INFINITY;
    for (size_t cycle = from; cycle <= number_in(record, key); cycle++) {
        least = fmin(least, values[cycle]);
        greatest = fmax(greatest, values[cycle]);
    }
    snprintf(key, sizeof key, "probe.%d.%sleast", row, prefix);
    assert_near(number_in(record, key), least, 1e-9);
    snprintf(key, sizeof key, "probe.%d.%sgreatest", row, prefix);
    assert_near(number_in(record, key), greatest, 1e-9);
}

TEST(a_probe_gives_the_waveforms_extremes_beside_the_ideal_ones)
{
    static const char *const signals[] = {"multiplexer.output_0", "partition.centre_1_2"};
    g_autoptr(json_t) plain = tacsim_record(LONG);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autofree double *fixed = values_of("", "het_real", signals[i]);
        g_autofree double *ideal = values_of("--numbers ideal", "het", signals[i]);
        g_autoptr(json_t) record =
            tacsim_record(LONG "--probe %s --every 2500 --from 3 --trace with.vcd", signals[i]);
        assert_true(same_state(plain, record));
        assert_int_equal(number_in(record, "probe.2.from"), 2503);
        assert_int_equal(number_in(record, "probe.4.to"), CYCLES - 1);
        for (int row = 1; row <= 4; row++) {
            assert_extremes(record, row, "", fixed);
            assert_extremes(record, row, "ideal_", ideal);
        }
    }
    g_autofree char *log =
        shell_output("tacsim " SMALL "--probe winner --every 50 --probe-log log.csv > /dev/null\n"
                     "tacsim " SMALL "--probe winner --every 50 --format csv | cmp - log.csv; cat log.csv");
    assert_string_equal(log, "from,to,signal,least,greatest,ideal_least,ideal_greatest\n"
                             "0,49,partition.winner,0,2,0,2\n50,99,partition.winner,0,2,0,2\n");
}

static void check_trigger(const char *condition, const char *options, size_t cycle, size_t around)
{
    size_t from = cycle - MIN(cycle, around);
    g_autoptr(json_t) plain =
        tacsim_record(LONG "--trace window.vcd --from %zu --to %zu", from, cycle + around);
    g_autoptr(json_t) record =
        tacsim_record(LONG "--trace fired.vcd --trigger '%s' --around %zu %s", condition, around, options);
    assert_true(same_state(plain, record));
    assert_shell("cmp <(grep -v Replay window.vcd) <(grep -v Replay fired.vcd); grep trigger: fired.gtkw");
}

TEST(a_trigger_records_the_window_around_the_first_cycle_that_meets_it)
{
    g_autofree double *outputs = values_of("", "het_real", "multiplexer.output_0");
    size_t highest = 5000;
    for (size_t cycle = highest; cycle < CYCLES; cycle++)
        highest = outputs[cycle] > outputs[highest] ? cycle : highest;
    g_autofree char *peak = g_strdup_printf("output_0 > %.10f", outputs[highest] - 1e-9);
    check_trigger(peak, "--from 5000", highest, 4);
    check_trigger("output_0>=-5", "--from 8193", 8193, 30); /* it goes back past a state that it kept */
    check_trigger("output_0<5", "", 0, 2);

    g_autofree double *winners = values_of("", "het", "partition.winner");
    size_t won = 100;
    while (winners[won] != 1)
        won++;
    check_trigger("winner=1", "--from 100", won, 0);

    g_auto(Outcome) never =
        shell("tacsim " LONG "--trace never.vcd --trigger 'winner=0.5'; [ ! -e never.vcd ]");
    assert_int_equal(never.status, 0);
    assert_contains(never.err, "never.vcd is not written: winner=0.5 never held");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_and_the_option_give_a_command_that_replays_the_waveform),
        cmocka_unit_test(signals_are_listed_by_array_or_one_by_one),
        cmocka_unit_test(a_long_waveform_has_a_clock_only_when_asked),
        cmocka_unit_test(a_run_that_finishes_before_the_window_says_so),
        cmocka_unit_test(ctrl_c_leaves_a_valid_waveform),
        cmocka_unit_test(a_failed_write_leaves_the_old_files_and_nothing_else),
        cmocka_unit_test(what_cannot_be_watched_is_refused_at_once),
        cmocka_unit_test(a_probe_gives_the_waveforms_extremes_beside_the_ideal_ones),
        cmocka_unit_test(a_trigger_records_the_window_around_the_first_cycle_that_meets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
