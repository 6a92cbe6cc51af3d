#include "study/report/claims.h"

#include <math.h>

#include "study/report/exhibit.h"
#include "study/report/page.h"

/* Efforts are read off a curve with three points a decade, so a smaller ratio than this decides nothing. */
#define CLEAR_RATIO 1.25

/* How far "about a third" may stretch. */
#define ABOUT 1.5

static const char *const statements[CLAIM_COUNT] = {
    [CLAIM_LOWEST_ERROR] = "Het ends with the lowest test error (5.5)",
    [CLAIM_ERROR_MARGIN] = "On Mackey-Glass, Het's error is about a third of RBF's and a sixth of BP's (5.3)",
    [CLAIM_RBF_AGAINST_BP] = "RBF errs less than BP on Mackey-Glass, and more on the letters (5.5)",
    [CLAIM_PRESENTATIONS] = "Het learns from the fewest presentations (5.5)",
    [CLAIM_SERIAL_TIME] = "Het learns soonest on a serial machine (6.5)",
    [CLAIM_PARALLEL_TIME] = "Het learns soonest on parallel hardware (7.5.4)",
    [CLAIM_TIME_AREA] = "Het needs the least time-area product for the same error (7.6)",
    [CLAIM_SHORTEST_CYCLE] = "Het has the shortest training cycle (7.5.4)",
    [CLAIM_AREA_ORDER] =
        "RBF is the largest; Het is the smallest on Mackey-Glass, and BP on the letters (7.4.4)",
};

/* A measure of one design, and how far it may be off. */
typedef struct {
    double value, low, high;
} Reading;

static Ruling is_less(Reading a, Reading b)
{
    return a.high < b.low ? CLAIM_HOLDS : a.low > b.high ? CLAIM_FAILS : CLAIM_OPEN;
}

static Ruling both(Ruling a, Ruling b)
{
    return MAX(a, b);
}

static Reading times(Reading reading, double factor)
{
    return (Reading){reading.value * factor, reading.low * factor, reading.high * factor};
}

/* The least error that all three come down to. */
static double common_error(const Contest *contest)
{
    double common = 0;
    for (const Entrant *entrant = contest->entrants; entrant < contest->entrants + THESIS_ENTRANTS;
         entrant++) {
        double least = INFINITY;
        for (unsigned i = 0; i < entrant->curve->len; i++)
            least = fmin(least, entrant_point(entrant, i)->mean);
        common = fmax(common, least);
    }
    return common;
}

static bool is_about_effort(Claim claim)
{
    return claim >= CLAIM_PRESENTATIONS && claim <= CLAIM_TIME_AREA;
}

static Reading reading_of(Claim claim, const Contest *contest, const Entrant *entrant)
{
    if (is_about_effort(claim)) {
        Effort effort = EFFORT_PRESENTATIONS + (claim - CLAIM_PRESENTATIONS);
        double spent = entrant_effort_to_reach(entrant, common_error(contest), effort);
        return (Reading){spent, spent, spent * CLEAR_RATIO};
    }
    if (claim == CLAIM_SHORTEST_CYCLE || claim == CLAIM_AREA_ORDER) {
        const Model *model = entrant->parallel;
        return times((Reading){1, 1, 1},
                     claim == CLAIM_AREA_ORDER ? model->cost->total.area : presentation_time(model));
    }
    const CurvePoint *end = entrant_end(entrant);
    return (Reading){end->mean, end->least, end->greatest};
}

static void write_evidence(Claim claim, const Contest *contest, const Reading *readings, GString *evidence)
{
    const char *percent = contest->dataset->scaling.classify ? " %" : "";
    if (is_about_effort(claim))
        g_string_append_printf(evidence, "to reach %.3g%s: ", common_error(contest), percent);
    int first = claim == CLAIM_RBF_AGAINST_BP ? ENTRANT_RBF : ENTRANT_HET;
    for (int i = first; i < THESIS_ENTRANTS; i++) {
        g_string_append_printf(evidence, "%s%s ", i > first ? ", " : "", contest->entrants[i].title);
        if (claim >= CLAIM_SHORTEST_CYCLE)
            g_string_append(evidence, figure_of_amount(readings[i].value).text);
        else
            g_string_append_printf(evidence, is_about_effort(claim) ? "%.1e" : "%.3g", readings[i].value);
    }
    static const char *const units[CLAIM_COUNT] = {
        [CLAIM_PRESENTATIONS] = "",       [CLAIM_SERIAL_TIME] = " atu",    [CLAIM_PARALLEL_TIME] = " atu",
        [CLAIM_TIME_AREA] = " atu x aau", [CLAIM_SHORTEST_CYCLE] = " atu", [CLAIM_AREA_ORDER] = " aau"};
    g_string_append(evidence, units[claim] ?: percent);
}

Ruling claim_judge(Claim claim, const Contest *contest, GString *evidence)
{
    bool letters = contest->dataset->scaling.classify;
    bool names_a_task =
        claim == CLAIM_ERROR_MARGIN || claim == CLAIM_RBF_AGAINST_BP || claim == CLAIM_AREA_ORDER;
    if ((names_a_task && !contest->of_thesis) || (claim == CLAIM_ERROR_MARGIN && letters))
        return CLAIM_NOT_MADE;
    if (is_about_effort(claim) &&
        common_error(contest) * CLEAR_RATIO > contest_error(contest, score_trivial(contest->dataset))) {
        g_string_append(evidence, "not every design does clearly better than a constant answer");
        return CLAIM_OPEN;
    }
    Reading readings[THESIS_ENTRANTS];
    for (int i = 0; i < THESIS_ENTRANTS; i++)
        readings[i] = reading_of(claim, contest, &contest->entrants[i]);
    write_evidence(claim, contest, readings, evidence);

    Reading het = readings[ENTRANT_HET], rbf = readings[ENTRANT_RBF], bp = readings[ENTRANT_BP];
    switch (claim) {
    case CLAIM_ERROR_MARGIN:
        return both(is_less(het, times(rbf, ABOUT / 3)), is_less(het, times(bp, ABOUT / 6)));
    case CLAIM_RBF_AGAINST_BP:
        return letters ? is_less(bp, rbf) : is_less(rbf, bp);
    case CLAIM_AREA_ORDER:
        return letters ? both(is_less(bp, het), is_less(het, rbf)) : both(is_less(het, bp), is_less(bp, rbf));
    default:
        return both(is_less(het, rbf), is_less(het, bp));
    }
}

static const struct {
    const char *words, *style;
} rulings[] = {
    [CLAIM_NOT_MADE] = {"-", "note"},
    [CLAIM_HOLDS] = {"Holds", "holds"},
    [CLAIM_OPEN] = {"Undecided", "open"},
    [CLAIM_FAILS] = {"Does not hold", "fails"},
};

/* A claim that is made of none of the tasks gets no row. */
static void show_claim(Report *report, Claim claim, Grid *summary)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    bool made = false;
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        g_autoptr(GString) evidence = g_string_new(NULL);
        Ruling ruling = claim_judge(claim, contest, evidence);
        page_append(cells, "<td><b class=\"%s\">%s</b><br/>%s</td>", rulings[ruling].style,
                    rulings[ruling].words, evidence->str);
        if (ruling == CLAIM_NOT_MADE)
            continue;
        grid_text(summary, "%s", statements[claim]);
        grid_text(summary, "%s", contest->title);
        grid_text(summary, "%s", rulings[ruling].words);
        grid_text(summary, "%s", evidence->str);
        made = true;
    }
    if (!made)
        return;
    page_append(report->html, "<tr><td>%s</td>", statements[claim]);
    g_string_append_printf(report->html, "%s</tr>\n", cells->str);
}

bool show_claims(Report *report, GError **error)
{
    g_string_append(report->html, "<div class=\"wide\"><table>\n<tr><th>Claim (section)</th>");
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        page_append(report->html, "<th>%s<br/>%s presentations</th>", contest->title,
                    figure_of_count(contest->cycles).text);
    }
    g_string_append(report->html, "</tr>\n");
    g_autoptr(Grid) summary = grid_new("Claim (section)|Task|Ruling|Measured");
    for (Claim claim = 0; claim < CLAIM_COUNT; claim++)
        show_claim(report, claim, summary);
    g_string_append(report->html, "</table></div>\n");
    return save_grid(report, summary, error);
}
