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
    [CLAIM_SHORTEST_CYCLE] = "Het has the shortest training cycle, taking RBF's two together (7.5.4)",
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

/* The thesis speaks of errors after FULL_CYCLES. One that is still falling may get as low by then as its last
 * slope would take it. */
static Reading final_error(const Entrant *entrant)
{
    const CurvePoint *end = entrant_end(entrant), *before = entrant->curve->len > 1 ? end - 1 : end;
    double now = entrant_effort(entrant, end, EFFORT_PRESENTATIONS);
    double then = entrant_effort(entrant, before, EFFORT_PRESENTATIONS), fall = 1;
    if (now < FULL_CYCLES && end->mean < before->mean)
        fall = pow(end->mean / before->mean, log(FULL_CYCLES / now) / log(now / then));
    return (Reading){end->mean, end->least * fall, end->greatest};
}

static double least_error(const Entrant *entrant)
{
    double least = INFINITY;
    for (unsigned i = 0; i < entrant->curve->len; i++)
        least = fmin(least, entrant_point(entrant, i)->mean);
    return least;
}

static const char *error_unit(const Contest *contest)
{
    return contest->dataset->scaling.classify ? " %" : "";
}

/* The least error above `error` that Het reaches for less effort than a rival, or INFINITY. */
static double end_of_lead(const Entrant *het, const Entrant *rival, Effort effort, double error)
{
    double least = INFINITY;
    for (const CurvePoint *point = entrant_point(het, 0); point <= entrant_end(het); point++)
        if (point->mean > error &&
            entrant_effort(het, point, effort) < entrant_effort_to_reach(rival, point->mean, effort))
            least = fmin(least, point->mean);
    return least;
}

/* Whether Het spends less than a rival on the way to the least error that both reach. */
static Ruling race(const Contest *contest, const Entrant *rival, Effort effort, GString *evidence)
{
    const Entrant *het = &contest->entrants[ENTRANT_HET];
    double error = fmax(least_error(het), least_error(rival));
    if (error * CLEAR_RATIO > contest_error(contest, score_trivial(contest->dataset))) {
        g_string_append_printf(evidence, "Het or %s has learnt too little", rival->title);
        return CLAIM_OPEN;
    }
    double ours = entrant_effort_to_reach(het, error, effort),
           theirs = entrant_effort_to_reach(rival, error, effort);
    double ratio = ours == theirs ? 1 : theirs / ours;
    g_string_append_printf(evidence, "%s needs %.*f times Het's to reach %.3g%s", rival->title,
                           ratio >= 10 ? 0 : 2, ratio, error, error_unit(contest));
    double lead = end_of_lead(het, rival, effort, error);
    if (ratio < 1 && isfinite(lead))
        g_string_append_printf(evidence, ", though Het is first to %.3g%s", lead, error_unit(contest));
    return ratio > CLEAR_RATIO ? CLAIM_HOLDS : ratio < 1 / CLEAR_RATIO ? CLAIM_FAILS : CLAIM_OPEN;
}

static Ruling judge_effort(const Contest *contest, Effort effort, GString *evidence)
{
    Ruling against_rbf = race(contest, &contest->entrants[ENTRANT_RBF], effort, evidence);
    g_string_append(evidence, "; ");
    return both(against_rbf, race(contest, &contest->entrants[ENTRANT_BP], effort, evidence));
}

/* Measures a design for a claim that compares one figure, and adds that to the evidence. */
static Reading take_reading(Claim claim, const Contest *contest, int design, GString *evidence)
{
    const Entrant *entrant = &contest->entrants[design];
    g_string_append_printf(evidence, "%s%s ", design == ENTRANT_HET ? "" : ", ", entrant->title);
    if (claim == CLAIM_SHORTEST_CYCLE || claim == CLAIM_AREA_ORDER) {
        bool of_area = claim == CLAIM_AREA_ORDER;
        double amount = of_area ? entrant->parallel->cost->total.area : presentation_time(entrant->parallel);
        g_string_append_printf(evidence, "%s %s", figure_of_amount(amount).text, of_area ? "aau" : "atu");
        return (Reading){amount, amount, amount};
    }
    Reading error = final_error(entrant);
    g_string_append_printf(evidence, "%.3g%s%s", error.value, error_unit(contest),
                           error.low * CLEAR_RATIO < entrant_end(entrant)->least ? " and falling" : "");
    return error;
}

Ruling claim_judge(Claim claim, const Contest *contest, GString *evidence)
{
    bool letters = contest->dataset->scaling.classify;
    bool names_a_task =
        claim == CLAIM_ERROR_MARGIN || claim == CLAIM_RBF_AGAINST_BP || claim == CLAIM_AREA_ORDER;
    if ((names_a_task && !contest->of_thesis) || (claim == CLAIM_ERROR_MARGIN && letters))
        return CLAIM_NOT_MADE;
    if (claim >= CLAIM_PRESENTATIONS && claim <= CLAIM_TIME_AREA)
        return judge_effort(contest, EFFORT_PRESENTATIONS + (claim - CLAIM_PRESENTATIONS), evidence);

    Reading het = take_reading(claim, contest, ENTRANT_HET, evidence);
    Reading rbf = take_reading(claim, contest, ENTRANT_RBF, evidence);
    Reading bp = take_reading(claim, contest, ENTRANT_BP, evidence);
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

/* A ruling on final errors may change while any design is short of the thesis's length. */
static bool is_provisional(Claim claim, const Contest *contest, Ruling ruling)
{
    bool stopped_short = false;
    for (const Entrant *entrant = contest->entrants; entrant < contest->entrants + THESIS_ENTRANTS; entrant++)
        stopped_short |= entrant_effort(entrant, entrant_end(entrant), EFFORT_PRESENTATIONS) < FULL_CYCLES;
    return stopped_short && claim < CLAIM_PRESENTATIONS && (ruling == CLAIM_HOLDS || ruling == CLAIM_FAILS);
}

/* A claim that is made of none of the tasks gets no row. */
static void show_claim(Report *report, Claim claim, Grid *summary)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    bool made = false;
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        g_autoptr(GString) evidence = g_string_new(NULL);
        Ruling ruling = claim_judge(claim, contest, evidence);
        g_autofree char *words =
            g_strconcat(rulings[ruling].words, is_provisional(claim, contest, ruling) ? " so far" : "", NULL);
        page_append(cells, "<td><b class=\"%s\">%s</b><br/>%s</td>", rulings[ruling].style, words,
                    evidence->str);
        if (ruling == CLAIM_NOT_MADE)
            continue;
        grid_text(summary, "%s", statements[claim]);
        grid_text(summary, "%s", contest->title);
        grid_text(summary, "%s", words);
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
        page_append(report->html, "<th>%s</th>", contest->title);
    }
    g_string_append(report->html, "</tr>\n");
    g_autoptr(Grid) summary = grid_new("Claim (section)|Task|Ruling|Measured");
    for (Claim claim = 0; claim < CLAIM_COUNT; claim++)
        show_claim(report, claim, summary);
    g_string_append(report->html, "</table></div>\n");
    return save_grid(report, summary, error);
}
