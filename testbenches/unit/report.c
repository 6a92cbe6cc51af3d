/* The report and block diagrams, as users get them, and the judging of claims. */
#include <math.h>

#include "study/report/claims.h"
#include "study/report/report.h"
#include "testbenches/support/running.h"

#define QUICKLY "--cycles 20 --runs 2"

/* A name that means something to HTML, gnuplot and the shell. */
#define ODD_NAME "<b>'$x`&.csv"

static void write_table(void)
{
    g_autoptr(GString) rows = g_string_new("a,b,y\n");
    for (int i = 0; i < 60; i++)
        g_string_append_printf(rows, "%d,%d,%g\n", i % 7, i % 11, (i % 7) * 0.5 - (i % 11) * 0.25);
    scratch_file(ODD_NAME, rows->str);
}

static void collect_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, size_t length,
                         void *all, GError **error G_GNUC_UNUSED)
{
    g_string_append_len(all, text, (gssize)length);
}

/* The page's text, if it is well formed. */
static char *page_text(const char *html)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    const GMarkupParser parser = {.text = collect_text};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, text, NULL);
    if (g_markup_parse_context_parse(context, html, -1, &error))
        g_markup_parse_context_end_parse(context, &error);
    assert_no_error(error);
    return g_string_free(text, FALSE);
}

TEST(a_report_on_a_users_file_is_one_whole_page)
{
    write_table();
    g_autofree char *summary = shell_output("tacsim report --data ./*x*.csv -o own " QUICKLY);
    assert_contains(summary, "not given");
    g_autofree char *html = file_text(scratch_path("own/index.html")), *text = page_text(html);
    assert_contains(text, ODD_NAME);
    assert_null(strstr(html, "<b>'"));
    static const char *const sections[] = {
        "claims hold", "Figure 5.4a", "Figure 6.1",     "Figure 7.35",    "Figure 7.36", "Table 6.1",
        "Table 7.4",   "against K",   "fully parallel", "Area by module", "Schedule of", "Block diagrams"};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        assert_contains(text, sections[i]);
    assert_null(strstr(text, "Figure 5.5"));
    assert_shell("cd own; test $(grep -c 'src=\"data:' index.html) = $(ls *.svg | wc -l)\n"
                 "test $(grep -c 'src=' index.html) = $(ls *.svg | wc -l)\n"
                 "grep -o 'href=\"[^#\"]*\"' index.html | cut -d'\"' -f2 | xargs ls");
    assert_shell(
        "cd own; mv figure-7.36.svg first.svg; gnuplot figure-7.36.svg.gp; grep -q Het figure-7.36.svg");
}

TEST(one_figure_is_redrawn_without_training)
{
    scratch_file("slow.ini", "[multiplier]\ndelay = 3\narea = 10\n");
    assert_shell("tacsim report --data mackey-glass --only 5.4a -o kept " QUICKLY);
    const char *redraw = "tacsim report --data mackey-glass --only 7.36 --costs slow.ini -o kept";
    g_autofree char *summary = shell_output(
        "ls -i kept/curves-data.json > before; %s; ls -i kept/curves-data.json | cmp - before", redraw);
    assert_contains(summary, "Het: 23 atu, 2,867.5 aau");
    assert_contains(summary, "after 20 presentations");
    assert_shell("grep -q slow.ini kept/figure-7.36.svg");

    /* Het's last point: 20 cycles, at the error that `train` finds. */
    g_autoptr(json_t) run = tacsim_record("train het " QUICKLY);
    assert_shell("grep -q '^%d %.10g ' kept/figure-7.36.svg.dat", (int)(20 * 23 * 2867.5),
                 number_in(run, "test.nmse"));
}

TEST(curves_that_do_not_fit_are_made_again)
{
    const char *draw = "tacsim report --data mackey-glass --only 5.4a -o stale --runs 1";
    g_autofree char *first = shell_output("%s --cycles 10", draw);
    g_autofree char *longer = shell_output("%s --cycles 20", draw);
    assert_contains(longer, "after 20 presentations");
    g_autofree char *other = shell_output("%s --cycles 20 --horizon 6 | grep -o 'NMSE.*'", draw);
    assert_null(strstr(longer, g_strdelimit(other, "\n", '\0')));
    g_autofree char *mended = shell_output("truncate -s 300 stale/curves-data.json; %s --cycles 10", draw);
    assert_string_equal(mended, first);
}

/* Gives a design the error `scale` / n at n presentations, with runs that differ by `spread`. */
static void invent_curve(Entrant *entrant, double scale, double spread)
{
    g_array_set_size(entrant->curve, 0);
    for (int n = 1; n <= FULL_CYCLES; n *= 10) {
        CurvePoint point = {.mean = scale / n, .least = scale / n / spread, .greatest = scale / n * spread};
        for (int id = 0; id < MAX_PHASES; id++)
            point.cycles[id] = n;
        g_array_append_val(entrant->curve, point);
    }
}

static Ruling judged(Claim claim, Contest *contest, double het, double rbf, double bp, double spread)
{
    invent_curve(&contest->entrants[ENTRANT_HET], het, spread);
    invent_curve(&contest->entrants[ENTRANT_RBF], rbf, spread);
    invent_curve(&contest->entrants[ENTRANT_BP], bp, spread);
    g_autoptr(GString) evidence = g_string_new(NULL);
    return claim_judge(claim, contest, evidence);
}

TEST(claims_are_judged_on_the_figures)
{
    Hardware hardware = {.library = cost_library_of_thesis()};
    g_autoptr(GPtrArray) contests = contests_new(&(Options){0}, &hardware, NULL);
    Contest *series = contests->pdata[0], *letters = contests->pdata[2];
    assert_int_equal(judged(CLAIM_LOWEST_ERROR, series, 1, 2, 3, 1.1), CLAIM_HOLDS);
    assert_int_equal(judged(CLAIM_LOWEST_ERROR, series, 1, 2, 3, 1.5), CLAIM_OPEN);
    assert_int_equal(judged(CLAIM_LOWEST_ERROR, series, 2, 1, 2, 1.1), CLAIM_FAILS);
    assert_int_equal(judged(CLAIM_ERROR_MARGIN, series, 1, 3, 6, 1.1), CLAIM_HOLDS);
    assert_int_equal(judged(CLAIM_ERROR_MARGIN, series, 1, 3, 3, 1.1), CLAIM_FAILS);
    assert_int_equal(judged(CLAIM_ERROR_MARGIN, letters, 1, 3, 6, 1.1), CLAIM_NOT_MADE);
    assert_int_equal(judged(CLAIM_RBF_AGAINST_BP, series, 1, 2, 3, 1.1), CLAIM_HOLDS);
    assert_int_equal(judged(CLAIM_RBF_AGAINST_BP, letters, 1, 2, 3, 1.1), CLAIM_FAILS);

    /* With equal curves only the hardware decides: on the letters BP is quicker in series, and far smaller.
     */
    assert_int_equal(judged(CLAIM_PRESENTATIONS, series, 1, 1, 1, 1), CLAIM_OPEN);
    assert_int_equal(judged(CLAIM_TIME_AREA, series, 1, 1, 1, 1), CLAIM_HOLDS);
    assert_int_equal(judged(CLAIM_PARALLEL_TIME, letters, 1, 1, 1, 1), CLAIM_HOLDS);
    assert_int_equal(judged(CLAIM_SERIAL_TIME, letters, 1, 1, 1, 1), CLAIM_FAILS);
    assert_int_equal(judged(CLAIM_TIME_AREA, letters, 1, 1, 1, 1), CLAIM_FAILS);
    assert_int_equal(judged(CLAIM_TIME_AREA, letters, 1, 100, 100, 1), CLAIM_HOLDS);
    assert_int_equal(judged(CLAIM_TIME_AREA, letters, 1, 1e9, 100, 1), CLAIM_OPEN);
    assert_int_equal(judged(CLAIM_AREA_ORDER, letters, 1, 1, 1, 1), CLAIM_HOLDS);

    /* A rival that is behind, but was stopped early while it fell, may yet catch up. */
    g_autoptr(GString) evidence = g_string_new(NULL);
    assert_int_equal(judged(CLAIM_LOWEST_ERROR, series, 1, 0.5, 3, 1), CLAIM_FAILS);
    g_array_set_size(series->entrants[ENTRANT_RBF].curve, 5);
    assert_int_equal(claim_judge(CLAIM_LOWEST_ERROR, series, evidence), CLAIM_OPEN);
    assert_contains(evidence->str, "and falling");

    const Entrant *het = &letters->entrants[ENTRANT_HET];
    assert_near(entrant_effort_to_reach(het, 0.055, EFFORT_PRESENTATIONS), sqrt(10 * 100), 1e-9);
    assert_true(isinf(entrant_effort_to_reach(het, 0, EFFORT_PRESENTATIONS)));
}

TEST(a_diagram_has_the_counts_and_the_critical_path)
{
    g_autofree char *dot = shell_output("tacsim export het --classify --dot het.dot; cat het.dot");
    assert_contains(dot, "train: 33 atu");
    g_autofree char *adders =
        shell_output("grep -oE '[0-9]+ adder' het.dot | awk '{ sum += $1 } END { print sum }'");
    assert_string_equal(adders, "46233\n");
    g_autofree char *red = shell_output("grep penwidth het.dot | grep -oP '<b>\\K\\w+' | xargs");
    assert_string_equal(red, "deviation membership multiplexer post_processor update_centres\n");

    scratch_file("<a>\\N&.ini", "[adder]\ndelay = 2\n");
    for (const Architecture *const *architecture = architectures; *architecture; architecture++)
        assert_shell("tacsim export %s --costs ./*N*.ini --dot any.dot; dot -Tsvg -O any.dot 2> complaints\n"
                     "test ! -s complaints; grep -qF '&lt;a&gt;\\N&amp;.ini' any.dot.svg",
                     (*architecture)->name);
}

TEST(wrong_requests_are_refused)
{
    assert_refused(2, "report --only 7.37", "unknown figure");
    assert_refused(2, "report --only tables --full", "--full has no effect on --only tables");
    assert_refused(2, "report --only 5.4a --costs 40nm", "--costs has no effect");
    assert_refused(2, "report --full --cycles 10", "give one of them");
    assert_refused(2, "report --horizon 6", "--horizon has no effect without --data");
    assert_refused(2, "report --cycles 0", "--cycles");
    assert_refused(1, "report --data nowhere.csv", "nowhere.csv");
    assert_shell("test ! -e reports");
    assert_refused(2, "report --only 5.5 --data mackey-glass --cycles 1 -o none", "nothing to show");
    scratch_file("some.csv", "x,y\n1,0.5\n2,1.5\n3,2.5\n");
    scratch_file("zeros.csv", "x,y\n1,0\n2,0\n");
    assert_refused(1, "report --data some.csv --test zeros.csv --cycles 1 -o none", "every test target is 0");
    scratch_file("taken", "");
    assert_refused(1, "report -o taken", "taken");
    assert_refused(2, "export het --dot x.dot --cycles 5", "--cycles has no effect with --dot");
    assert_refused(2, "export --dot x.dot", "needs an architecture");
}

TEST(the_experiments_of_chapters_2_to_5_are_drawn_with_their_figures)
{
    static const char *const cases[][3] = {
        {"2.2", "--cycles 1000 --runs 1", "NMSE 0."},
        {"3.3", "--cycles 50 --runs 2", "cantor -M 1 -K 10, Trad: NTSV 0."},
        {"3.7", "--cycles 1000", "unused centres"},
        {"3.8", "--cycles 3 --runs 1", "translating, Trad2: NTSV"},
        {"4.1", "--cycles 3e4 --runs 1", "Vwgt: NMSE 0.07"},
        {"5.4b", "--cycles 100 --runs 1", "Tbl16: NMSE"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command =
            g_strdup_printf("tacsim report -o replicas --only %s %s && test -s replicas/figure-%s.svg",
                            cases[i][0], cases[i][1], cases[i][0]);
        g_autofree char *summary = shell_output(command);
        assert_contains(summary, cases[i][2]);
    }
    assert_refused(2, "report --only 3.13 --runs 2", "--runs has no effect on --only 3.13");
    assert_refused(2, "tables --paper cep --chapter 6", "--chapter has no effect on the CEP paper");
    assert_refused(2, "tables --paper cep --costs 40nm", "--costs has no effect on the CEP paper's table");
    assert_refused(2, "tables --runs 3", "--runs has no effect on the thesis's tables");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_on_a_users_file_is_one_whole_page),
        cmocka_unit_test(one_figure_is_redrawn_without_training),
        cmocka_unit_test(curves_that_do_not_fit_are_made_again),
        cmocka_unit_test(claims_are_judged_on_the_figures),
        cmocka_unit_test(a_diagram_has_the_counts_and_the_critical_path),
        cmocka_unit_test(the_experiments_of_chapters_2_to_5_are_drawn_with_their_figures),
        cmocka_unit_test(wrong_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
