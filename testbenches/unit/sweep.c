/* What a sweep finds: its points, the front, ratios, goals and the choice. */
#include <math.h>
#include <string.h>

#include "study/sweep/question.h"
#include "study/sweep/values.h"
#include "testbenches/support/running.h"

#define TRAINED "--data synthetic --cycles 500 --engine reference"

static json_t *sweep(const char *arguments)
{
    g_autofree char *text = shell_output("tacsim sweep %s --format json", arguments);
    json_t *result = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(result);
    return result;
}

static size_t count_of(const json_t *result)
{
    return json_array_size(json_object_get(result, "points"));
}

static json_t *point_of(const json_t *result, size_t number)
{
    return record_flatten(json_array_get(json_object_get(result, "points"), number));
}

static void assert_values(const char *text, const char *expected)
{
    g_autoptr(Values) values = values_parse(text, "-K", NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t position = 0; position < values_count(values); position++) {
        g_autofree char *value = values_text(values, position);
        g_string_append_printf(list, position ? " %s" : "%s", value);
    }
    assert_string_equal(list->str, expected);
}

TEST(lists_and_ranges_are_spelled_out)
{
    assert_values("2, 4,20x20", "2 4 20x20");
    assert_values("1:4,4:20:x2", "1 2 3 4 8 16");
    assert_values("0.1:0.3:0.1", "0.1 0.2 0.3");
    assert_values("1e-3:1:x10", "0.001 0.01 0.1 1");
    g_autoptr(Values) values = values_parse("7,1:3e6:3,9", "-K", NULL);
    assert_int_equal(values_count(values), 1000002);
    assert_near(values_number(values, 1000000), 2999998, 0);
    assert_near(values_number(values, 1000001), 9, 0);
}

TEST(an_option_applies_to_the_points_that_have_it)
{
    assert_shell("test \"$(tacsim sweep het,bp -K 1:5 --hidden 4,8x8 -M 1:3 --dry-run)\" = '21 points'");
    assert_shell(
        "test \"$(tacsim sweep het --numbers fixed,ideal --mult-bits 4:16 --dry-run)\" = '14 points'");
    g_autoptr(json_t) count =
        tacsim_record("sweep het -K 1:5 --multipliers 1:4 --data unread.csv --runs 3 --shard 1/2 --dry-run");
    assert_int_equal(number_in(count, "points"), 12);
    assert_int_equal(number_in(count, "trainings"), 3);
    assert_int_equal(number_in(count, "runs"), 9);
}

/* The point has all that its command gives, but for the critical path's signals. */
static void assert_replays(json_t *point)
{
    g_autoptr(json_t) replayed = tacsim_record("%s", text_in(point, "command") + strlen("tacsim "));
    for (void *member = json_object_iter(replayed); member;
         member = json_object_iter_next(replayed, member)) {
        const char *key = json_object_iter_key(member);
        bool validated = g_str_has_prefix(key, "test.") && strstr(text_in(point, "command"), "--validate");
        g_autofree char *own =
            validated ? g_strconcat("validation", key + strlen("test"), NULL) : g_strdup(key);
        if (!strstr(key, ".path.") &&
            !json_equal(json_object_iter_value(member), json_object_get(point, own)))
            fail_msg("%s differs in %s", text_in(point, "command"), key);
    }
}

TEST(each_point_is_what_its_command_gives)
{
    static const struct {
        const char *arguments;
        size_t points;
    } sweeps[] = {
        {"het,rbf,bp,kmeans -K 3 --classify --mult-bits 8 --multipliers 5,unlimited --costs 40nm --replay",
         8},
        {"het,cep -K 2 --hidden 2 --schedule thesis,dataflow --runs 2 --seed 7 " TRAINED, 4},
        {"het,rbf -K 2 --data synthetic -M 2 --cycles center=100,height=200,train=300 --engine reference", 2},
        {"het -K 2 --data mackey-glass --horizon 1,6 --cycles 200 --engine reference", 2},
        {"rbf -K 2 --reach nmse=0.5 " TRAINED, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps); i++) {
        g_autoptr(json_t) result = sweep(sweeps[i].arguments);
        assert_int_equal(count_of(result), sweeps[i].points);
        for (size_t number = 0; number < count_of(result); number++) {
            g_autoptr(json_t) point = point_of(result, number);
            assert_replays(point);
        }
    }
}

TEST(a_point_with_no_use_for_a_listed_option_is_given_once)
{
    static const char *const sweeps[] = {
        "het --schedule thesis,dataflow --multipliers 2,unlimited",
        "het -K 2 --schedule dataflow,thesis --multipliers 2,unlimited " TRAINED,
        "cep --hidden 1 --weight-bits 4,0 --weight-step 0.1,0.2",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps); i++) {
        g_autofree char *arguments = g_strconcat(sweeps[i], " --replay", NULL);
        g_autoptr(json_t) result = sweep(arguments);
        assert_int_equal(count_of(result), 3);
        for (size_t number = 0; number < count_of(result); number++) {
            g_autoptr(json_t) point = point_of(result, number);
            assert_replays(point);
        }
    }
    g_autofree char *text =
        shell_output("tacsim sweep het -K 2,4 --schedule thesis,dataflow --adders unlimited,2 "
                     "--multipliers 2,unlimited --plot c.svg && cat c.svg");
    assert_contains(text, "(10 points");
    assert_contains(text, "Het adders=2 multipliers=2<");
    assert_contains(text, "Folded areas leave out");
    assert_null(strstr(text, "failed"));
}

static bool dominates(const json_t *one, const json_t *other, const char *const *keys)
{
    bool better = false;
    for (; *keys; keys++) {
        if (number_in(one, *keys) > number_in(other, *keys))
            return false;
        better |= number_in(one, *keys) < number_in(other, *keys);
    }
    return better;
}

static void assert_front(const char *arguments, const char *const *keys)
{
    g_autoptr(json_t) result = sweep(arguments), points = json_array();
    size_t count = count_of(result), on_front = 0;
    for (size_t i = 0; i < count; i++)
        json_array_append_new(points, point_of(result, i));
    for (size_t i = 0; i < count; i++) {
        bool beaten = false;
        for (size_t j = 0; j < count; j++)
            beaten |= dominates(json_array_get(points, j), json_array_get(points, i), keys);
        assert_int_equal(json_is_true(json_object_get(json_array_get(points, i), "pareto")), !beaten);
        on_front += !beaten;
    }
    assert_between((double)on_front, 2, (double)count - 1);
}

TEST(the_front_holds_just_the_points_that_none_beats)
{
    assert_front("het,bp --adders 1:64:x4 --multipliers 1:64:x4 --rate 0.1,0.2",
                 (const char *[]){"area_aau", "cycle_atu", NULL});
    assert_front("het,bp -K 1:3 --hidden 2 --multipliers 2,8 " TRAINED,
                 (const char *[]){"area_aau", "simulated_atu", "test.nmse", NULL});
}

TEST(the_area_of_het_passes_that_of_bp_at_48_experts)
{
    g_autoptr(json_t) result = tacsim_record("sweep het -K 1:64 --baseline bp");
    assert_int_equal(number_in(result, "crossovers.1.K"), 48);
    assert_string_equal(text_in(result, "crossovers.1.quantity"), "area");
    assert_null(json_object_get(result, "crossovers.2.K"));
    assert_near(number_in(result, "points.8.ratio.area"), 2120.5 / 12489, 1e-12);
    assert_shell("tacsim sweep het -K 1:64 --baseline bp | grep -Fx \"Het: area passes BP's at K=48.\"");

    g_autoptr(json_t) shared = tacsim_record("sweep het,bp -M 2,9 --baseline bp");
    assert_near(number_in(shared, "points.2.ratio.area"),
                number_in(shared, "points.2.area_aau") / number_in(shared, "points.4.area_aau"), 1e-12);
}

TEST(the_best_point_keeps_to_the_limits_or_is_called_a_miss)
{
    g_autoptr(json_t) result =
        sweep("het --adders 1:32:x2 --multipliers 1:32:x2 --max-area 200 --minimise time");
    double least = INFINITY;
    for (size_t i = 0; i < count_of(result); i++) {
        g_autoptr(json_t) point = point_of(result, i);
        if (number_in(point, "area_aau") <= 200)
            least = fmin(least, number_in(point, "cycle_atu"));
    }
    assert_near(number_in(json_object_get(result, "best"), "cycle_atu"), least, 0);

    g_autoptr(json_t) missed = tacsim_record("sweep het -K 8,2,4 --max-area 100");
    assert_true(json_is_null(json_object_get(missed, "best")));
    assert_int_equal(number_in(missed, "nearest_miss.K"), 2);
    assert_shell(
        "tacsim sweep het -K 8,2 --max-area 100 | grep 'nearest miss: Het K=2.*over the limit of 100'");
}

TEST(a_goal_is_met_on_validation_rows_and_the_choice_is_tested)
{
    g_autoptr(json_t) result = tacsim_record("sweep het -K 1,2 --reach r2=0.2 --costs 40nm " TRAINED);
    double cycles = number_in(result, "best.reach.cycles"), time = number_in(result, "best.reach.time_atu");
    assert_between(cycles, 2, 499);
    assert_near(time, cycles * number_in(result, "best.cycle_atu"), 0);
    assert_near(number_in(result, "best.reach.time_area") / time, number_in(result, "best.area_aau"), 1e-6);
    assert_near(number_in(result, "best.reach.energy_pj") / cycles,
                number_in(result, "best.phases.train.energy_pj"), 1e-6);
    assert_null(json_object_get(result, "points.1.test.r2"));

    const char *command = text_in(result, "best.test_command") + strlen("tacsim ");
    g_autoptr(json_t) tested = tacsim_record("%s", command);
    assert_near(number_in(tested, "cycles"), cycles, 0);
    assert_near(number_in(tested, "test.r2"), number_in(result, "best.test.r2"), 0);
    g_autofree char *on_curve =
        shell_output("%s --curve curve.csv >/dev/null && awk -F, '$1 == %g { print $5 }' curve.csv",
                     text_in(result, "best.command"), cycles);
    assert_near(g_ascii_strtod(on_curve, NULL), number_in(result, "best.reach.r2"), 0);
    assert_shell("tacsim sweep het -K 1,2 --reach nmse=0 " TRAINED
                 " | grep 'nearest miss.*short of the goal'");
}

/* After one cycle these centres are too close to give a width. */
TEST(a_goal_does_not_need_the_shortest_runs_to_work)
{
    assert_shell("tacsim sweep rbf -K 8 --data mackey-glass --cycles 5 --reach nmse=9 | grep '1 of 1 point'");
}

TEST(one_lucky_score_does_not_reach_a_goal)
{
    static const double errors[] = {0.9, 0.1, 0.8, 0.2, 0.1, 0.6};
    g_auto(Point) point = point_new(0);
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
        g_array_append_vals(point.milestones, &(Milestone){.cycles = (double)i, .score.nmse = errors[i]}, 1);
    Answer answer = question_ask(&(Question){.reaches = true, .goal = 0.2}, &point);
    assert_true(answer.reached);
    assert_near(answer.reach.cycles, 3, 0);
    assert_false(question_ask(&(Question){.reaches = true, .goal = 0.1}, &point).reached);
}

TEST(the_test_rows_do_not_sway_the_choice)
{
    assert_shell(
        "seq 60 | awk '{ print $1 \",\" $1 * $1 }' >rows.csv; head -9 rows.csv >true.csv\n"
        "sed 's/,/,-/' true.csv >false.csv\n"
        "for rows in true false; do\n"
        "    tacsim sweep het -K 1:3 --data rows.csv --test $rows.csv --cycles 500 --minimise error |\n"
        "        grep -e '^Best' -e 'on the test rows' >$rows.txt\n"
        "done\n"
        "diff <(grep Best true.txt) <(grep Best false.txt) && ! cmp -s true.txt false.txt");
}

TEST(a_point_that_fails_does_not_end_the_sweep)
{
    g_autoptr(json_t) result = tacsim_record("sweep rbf -K 1,2");
    assert_contains(text_in(result, "points.1.error"), "at least 2");
    assert_int_equal(number_in(result, "points.1.K"), 1);
    assert_true(json_is_true(json_object_get(result, "points.2.pareto")));
    g_auto(Outcome) diverged = shell("tacsim sweep rbf -K 8 --rate 0.01,1000 " TRAINED);
    assert_int_equal(diverged.status, 0);
    assert_contains(diverged.out, "diverged");
    assert_contains(diverged.err, "1 of 2 points failed");
    g_auto(Outcome) all = shell("tacsim sweep rbf -K 1");
    assert_int_equal(all.status, 1);
    assert_contains(all.err, "every point failed");
}

/* More points than the store keeps in memory. */
TEST(csv_has_every_column_and_no_thread_changes_a_byte)
{
    assert_shell("tacsim sweep bp,rbf -K 1:8400 --format csv --jobs 1 >one.csv 2>/dev/null\n"
                 "tacsim sweep bp,rbf -K 1:8400 --format csv --jobs 3 2>/dev/null | cmp - one.csv &&\n"
                 "test $(awk -F, '{ print NF }' one.csv | sort -u | wc -l) = 1 &&\n"
                 "head -1 one.csv | grep "
                 "'^architecture,K,area_aau,cycle_atu,pareto,.*train.time_atu.*width.time_atu' &&\n"
                 "tail -n +3 one.csv | cut -d, -f2 | cmp - <(seq 8400)");
}

TEST(plots_show_curves_or_the_front_and_name_their_library)
{
    assert_shell("tacsim sweep het -K 1:64 --baseline bp --plot a.svg && grep -q K=48 a.svg &&\n"
                 "grep -q 'Cost library: thesis' a.svg && grep -q '^48 12620.5 ' a.svg.dat");
    assert_shell("tacsim sweep het,bp --hidden 2x2 --numbers fixed,ideal " TRAINED " --plot b.svg &&\n"
                 "grep -q 'Pareto front' b.svg && grep -q NMSE b.svg");
}

TEST(wrong_use_is_refused)
{
    static const char *const cases[][2] = {
        {"", "sweep needs ARCH"},
        {"het,rfb", "did you mean 'rbf'"},
        {"het,tbl", "no hardware"},
        {"het --baseline loc", "no hardware"},
        {"het -K 1:x", "a range is FIRST:LAST"},
        {"het -K 8:2", "does not rise"},
        {"het -K 1:8:x1", "does not rise"},
        {"het -K 2,,4", "-K must be a whole number"},
        {"het --lut-entries 16:64", "power of two"},
        {"het -K 1:1e9", "at most 10,000,000 points"},
        {"het -K 1:1e6 -M 1:1e6 -N 1:1e6", "may have at most 10,000,000"},
        {"het -K 1:2e5 --data synthetic", "may have at most 100,000"},
        {"het -M 1:300 --data synthetic", "more than 256 datasets"},
        {"bp -K 2,4", "-K has no effect on any point"},
        {"kmeans --classify", "--classify has no effect on any point"},
        {"het --runs 3", "--runs has no effect without --data"},
        {"het --data synthetic --qformats q", "binary points belong to one design"},
        {"het,bp --data synthetic --cycles center=5", "unknown --cycles phase"},
        {"het --data synthetic --cycles train=5,6", "--cycles takes a number or PHASE"},
        {"cep --data synthetic --cycles 5 --epochs 1", "no effect beside --epochs"},
        {"het --reach nmse=1", "--reach needs --data"},
        {"het --minimise error", "--minimise error needs --data"},
        {"het --minimise energy", "needs a cost library with energies"},
        {"het --minimise aera", "did you mean 'area'"},
        {"het --max-time 0", "--max-time must be a number"},
        {"het --data synthetic --reach 5", "--reach takes MEASURE=VALUE"},
        {"het --data synthetic --reach error_percent=5", "has no measure error_percent"},
        {"het --data synthetic -M 2,3 --minimise area", "2 different datasets"},
        {"het --shard 2", "--shard takes I/N"},
        {"het --shard 0/2", "from 1 to 2"},
        {"--merge a --journal b", "--journal has no effect with --merge"},
        {"het --plot a.gif", "must end in .svg"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *arguments = g_strconcat("sweep ", cases[i][0], NULL);
        assert_refused(2, arguments, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_and_ranges_are_spelled_out),
        cmocka_unit_test(an_option_applies_to_the_points_that_have_it),
        cmocka_unit_test(each_point_is_what_its_command_gives),
        cmocka_unit_test(a_point_with_no_use_for_a_listed_option_is_given_once),
        cmocka_unit_test(the_front_holds_just_the_points_that_none_beats),
        cmocka_unit_test(the_area_of_het_passes_that_of_bp_at_48_experts),
        cmocka_unit_test(the_best_point_keeps_to_the_limits_or_is_called_a_miss),
        cmocka_unit_test(a_goal_is_met_on_validation_rows_and_the_choice_is_tested),
        cmocka_unit_test(a_goal_does_not_need_the_shortest_runs_to_work),
        cmocka_unit_test(one_lucky_score_does_not_reach_a_goal),
        cmocka_unit_test(the_test_rows_do_not_sway_the_choice),
        cmocka_unit_test(a_point_that_fails_does_not_end_the_sweep),
        cmocka_unit_test(csv_has_every_column_and_no_thread_changes_a_byte),
        cmocka_unit_test(plots_show_curves_or_the_front_and_name_their_library),
        cmocka_unit_test(wrong_use_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
