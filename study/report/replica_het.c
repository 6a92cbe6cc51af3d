/* Het on the functions of sections 2.3 and 4.4, and against the software baselines of section 5.3. */
#include <math.h>

#include "study/baselines/baseline.h"
#include "study/report/replica.h"
#include "study/train/summary.h"

static const Rule rules[] = {RULE_EWGT, RULE_VWGT, RULE_EXTD, RULE_ERRD};
enum { RULES = G_N_ELEMENTS(rules) };

/* The thesis states the first, and its figures are nearer to the second. */
static const int horizons[] = {85, 6};

static bool train_with_curve(Job *job, GError **error)
{
    job->run.curve = true;
    return experiment_train(job, error);
}

static double final_nmse(const Job *job)
{
    return summary_at_end(&job->training->test).mean.nmse;
}

static void draw_curve(Panel *panel, const char *name, int colour, const Job *job)
{
    Series *series = panel_series(panel, name, MARK_LINE, colour);
    for (size_t i = 0; i < summary_curve_length(&job->training->test); i++) {
        Summary point = summary_on_curve(&job->training->test, i);
        series_point(series, point.total_cycles, point.mean.nmse);
    }
}

/* ---- Functions of one input, whose test rows lie at even steps ---- */

static void draw_function(Panel *panel, const char *name, int colour, const Patterns *rows,
                          const double *values)
{
    Series *series = panel_series(panel, name, colour == COLOUR_BLACK ? MARK_DASHES : MARK_LINE, colour);
    for (size_t row = 0; row < rows->count; row += 4)
        series_point(series, rows->x[row], values[row]);
}

static Panel *function_panel(Plot *plot, const char *title)
{
    return plot_panel(plot, title, plot_axis("x", SCALE_LINEAR), plot_axis("Output", SCALE_LINEAR));
}

bool show_quadratic(Report *report, GError **error)
{
    g_auto(Job) job = {0};
    if (!replica_open(report, &job, replica_cycles(report, 1000000, 1000000), error,
                      "het --data quadratic -K 4 --partition trad") ||
        !train_with_curve(&job, error))
        return false;
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    draw_curve(replica_panel(plot, "(a) Error", "NMSE"), NULL, 0, &job);
    Panel *fit = function_panel(plot, "(b) The first run's fit");
    draw_function(fit, "Four linear experts", 0, &job.dataset->test, job.training->results);
    draw_function(fit, "4 x^2", COLOUR_BLACK, &job.dataset->test, job.dataset->test.goal);
    replica_say(report, "NMSE %.3g.", final_nmse(&job));
    return show_plot(report, plot, NULL, error);
}

/* Of the least-squares line through the rows from `first` up to `end`. */
static double line_error(const Patterns *rows, size_t first, size_t end)
{
    double count = (double)(end - first), x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t row = first; row < end; row++) {
        x += rows->x[row];
        y += rows->goal[row];
        xx += rows->x[row] * rows->x[row];
        xy += rows->x[row] * rows->goal[row];
        yy += rows->goal[row] * rows->goal[row];
    }
    return yy - y * y / count - pow(xy - x * y / count, 2) / (xx - x * x / count);
}

static void draw_best_errors(Panel *panel, const Patterns *rows)
{
    enum { STRIDE = 20 };
    double squares = 0;
    for (size_t row = 0; row < rows->count; row++)
        squares += rows->goal[row] * rows->goal[row];
    Series *series = panel_series(panel, "Least squares", MARK_DASHES, COLOUR_BLACK);
    for (size_t row = STRIDE; row + STRIDE <= rows->count; row += STRIDE)
        series_point(series, rows->x[row],
                     (line_error(rows, 0, row) + line_error(rows, row, rows->count)) / squares);
}

/* Where the first run's answers leave the straight line that they begin on. */
static double boundary(const Job *job)
{
    const double *answers = job->training->results;
    size_t row = 1;
    while (row + 2 < job->dataset->test.count &&
           fabs(answers[row - 1] - 2 * answers[row] + answers[row + 1]) < 1e-9)
        row++;
    return job->dataset->test.x[row];
}

bool show_quartic(Report *report, GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    Panel *fits = function_panel(plot, "(a) The first run's fit");
    Panel *curves = replica_panel(plot, "(b) Error", "NMSE");
    Panel *places = plot_panel(plot, "(c) The first run's boundary", plot_axis("Boundary", SCALE_LINEAR),
                               plot_axis("NMSE", SCALE_LOG));
    for (int i = 0; i < RULES; i++) {
        g_auto(Job) job = {0};
        if (!replica_open(report, &job, replica_cycles(report, 1000000, 1000000), error,
                          "het --data quartic -K 2 --partition %s", rule_names[rules[i]]) ||
            !train_with_curve(&job, error))
            return false;
        const Patterns *rows = &job.dataset->test;
        if (i == 0) {
            draw_function(fits, "1.5 x^4", COLOUR_BLACK, rows, rows->goal);
            draw_best_errors(places, rows);
        }
        RuleTitle name = rule_title(rules[i]);
        draw_function(fits, name.text, i, rows, job.training->results);
        draw_curve(curves, name.text, i, &job);
        series_point(panel_series(places, name.text, MARK_POINTS, i), boundary(&job),
                     job.training->test.runs[0].end.score.nmse);
        replica_say(report, "%s: NMSE %.3g, boundary at %.2f.", name.text, final_nmse(&job), boundary(&job));
    }
    return show_plot(report, plot, NULL, error);
}

/* ---- Mackey-Glass ---- */

static bool show_rules_at(Report *report, int horizon, GError **error)
{
    static const char *const titles[] = {"(a) 4 regions", "(b) 8 regions", "(c) 16 regions", "(d) Ewgt"};
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    plot_note(plot, "Mackey-Glass, %d ahead.", horizon);
    Panel *panels[4];
    for (int i = 0; i < 4; i++)
        panels[i] = replica_panel(plot, titles[i], "NMSE");
    for (int size = 0; size < 3; size++) {
        for (int i = 0; i < RULES; i++) {
            g_auto(Job) job = {0};
            if (!replica_open(report, &job, replica_cycles(report, 100000, 10000000), error,
                              "het --horizon %d -K %d --partition %s", horizon, 4 << size,
                              rule_names[rules[i]]) ||
                !train_with_curve(&job, error))
                return false;
            draw_curve(panels[size], rule_title(rules[i]).text, i, &job);
            if (rules[i] == RULE_EWGT)
                draw_curve(panels[3], titles[size] + 4, RULES + size, &job);
            replica_say(report, "%d ahead, K=%d, %s: NMSE %.3g.", horizon, 4 << size,
                        rule_title(rules[i]).text, final_nmse(&job));
        }
    }
    g_autofree char *part = g_strdup_printf("%d-ahead", horizon);
    return show_plot(report, plot, part, error);
}

bool show_rules_on_series(Report *report, GError **error)
{
    return show_rules_at(report, horizons[0], error) && show_rules_at(report, horizons[1], error);
}

/* Adds a baseline's results to a panel that has Het's, which is `job`. */
typedef bool DrawBaseline(const Report *report, Panel *panel, const Job *job, GError **error);

static bool show_against_het(Report *report, DrawBaseline *draw, GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    for (size_t i = 0; i < G_N_ELEMENTS(horizons); i++) {
        g_auto(Job) job = {0};
        if (!replica_open(report, &job, replica_cycles(report, 200000, 10000000), error, "het --horizon %d",
                          horizons[i]) ||
            !train_with_curve(&job, error))
            return false;
        g_autofree char *title = g_strdup_printf("Mackey-Glass, %d ahead", horizons[i]);
        Panel *panel = replica_panel(plot, title, "NMSE");
        draw_curve(panel, "Het", 0, &job);
        replica_say(report, "%s, Het: NMSE %.3g.", title, final_nmse(&job));
        if (!draw(report, panel, &job, error))
            return false;
    }
    return show_plot(report, plot, NULL, error);
}

static bool draw_tables(const Report *report, Panel *panel, const Job *job, GError **error)
{
    for (int size = 0; size < 3; size++) {
        BaselineSettings settings = {.levels = 4 << size,
                                     .cycles = job->run.cycles.of[0],
                                     .seed = job->run.seed,
                                     .runs = job->run.runs,
                                     .curve = true};
        g_autoptr(BaselineResult) result = baseline_run(baseline_find("tbl"), &settings, job->dataset, error);
        if (!result)
            return false;
        g_autofree char *name = g_strdup_printf("Tbl%u", settings.levels);
        Series *series = panel_series(panel, name, MARK_LINE, 1 + size);
        for (unsigned i = 0; i < result->curve->len; i++) {
            const BaselinePoint *point = &g_array_index(result->curve, BaselinePoint, i);
            series_point(series, (double)point->cycles, point->score.nmse);
        }
        replica_say(report, "%s: NMSE %.3g.", name, result->score.nmse);
    }
    return true;
}

static bool draw_local_models(const Report *report, Panel *panel, const Job *job, GError **error)
{
    static const double kappas[] = {1, 6, 7, 8, 14};
    for (int i = 0; i < (int)G_N_ELEMENTS(kappas); i++) {
        g_autoptr(BaselineResult) result =
            baseline_run(baseline_find("loc"), &(BaselineSettings){.kappa = kappas[i]}, job->dataset, error);
        if (!result)
            return false;
        g_autofree char *name = g_strdup_printf("Loc/%g", kappas[i]);
        Series *level = panel_series(panel, name, MARK_DASHES, 1 + i);
        series_point(level, 1, result->score.nmse);
        series_point(level, (double)job->run.cycles.of[0], result->score.nmse);
        replica_say(report, "%s: NMSE %.3g.", name, result->score.nmse);
    }
    return true;
}

bool show_lookup_tables(Report *report, GError **error)
{
    return show_against_het(report, draw_tables, error);
}

bool show_local_models(Report *report, GError **error)
{
    return show_against_het(report, draw_local_models, error);
}
