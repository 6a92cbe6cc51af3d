/* The exhibits of test error: where it ends, and how it falls with each kind of effort. */
#include "study/report/exhibit.h"

static const char *const effort_names[] = {
    [EFFORT_PRESENTATIONS] = "Presentations",
    [EFFORT_SERIAL_TIME] = "Serial time (atu)",
    [EFFORT_PARALLEL_TIME] = "Parallel time (atu)",
    [EFFORT_TIME_AREA] = "Time x area (atu x aau)",
};

/* "Het: 19 atu, 2,120.5 aau": the costs that turn presentations into this effort. */
static char *legend_of(const Entrant *entrant, Effort effort)
{
    GString *legend = g_string_new(entrant->title);
    const Model *model = effort == EFFORT_SERIAL_TIME ? entrant->serial : entrant->parallel;
    if (effort != EFFORT_PRESENTATIONS)
        g_string_append_printf(legend, ": %s atu", figure_of_amount(presentation_time(model)).text);
    if (effort == EFFORT_TIME_AREA)
        g_string_append_printf(legend, ", %s aau", figure_of_amount(model->cost->total.area).text);
    return g_string_free(legend, FALSE);
}

static void add_panel(const Report *report, Plot *plot, const Contest *contest, Effort effort)
{
    bool classifies = contest->dataset->scaling.classify;
    Panel *panel = plot_panel(plot, contest->title, plot_axis(effort_names[effort], SCALE_LOG),
                              plot_axis(contest_error_name(contest), classifies ? SCALE_LINEAR : SCALE_LOG));
    panel_guide_y(panel, contest_error(contest, score_trivial(contest->dataset)),
                  classifies ? "commonest class" : "always the mean");
    for (const Entrant *entrant = contest->entrants; entrant < contest->entrants + contest->entrant_count;
         entrant++) {
        g_autofree char *legend = legend_of(entrant, effort);
        Series *series = panel_series(panel, legend, MARK_LINE_POINTS, entrant->colour);
        for (const CurvePoint *point = entrant_point(entrant, 0); point <= entrant_end(entrant); point++)
            series_spread(series, entrant_effort(entrant, point, effort), point->mean, point->least,
                          point->greatest);
        if (report->request->only)
            write_paragraph(
                STYLE_TEXT, report->request->summary, "%s, %s; %s %s after %s presentations.", contest->title,
                legend, contest_error_name(contest), figure_of_amount(entrant_end(entrant)->mean).text,
                figure_of_amount(entrant_effort(entrant, entrant_end(entrant), EFFORT_PRESENTATIONS)).text);
    }
}

/* `tasks` has a bit for each Task to show. */
static bool show_curves(Report *report, Effort effort, unsigned tasks, GError **error)
{
    g_autoptr(Plot) plot = exhibit_plot(report, NULL);
    const Contest *shown = NULL;
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        if (tasks & 1U << dataset_task(contest->dataset))
            add_panel(report, plot, shown = contest, effort);
    }
    if (!shown)
        return true;
    plot_note(plot, "Fixed point; mean and range of %u run%s.", shown->runs, shown->runs > 1 ? "s" : "");
    return show_plot(report, plot, NULL, error);
}

bool show_approximation(Report *report, GError **error)
{
    return show_curves(report, EFFORT_PRESENTATIONS, 1U << TASK_APPROXIMATE, error);
}

bool show_classification(Report *report, GError **error)
{
    return show_curves(report, EFFORT_PRESENTATIONS, 1U << TASK_CLASSIFY, error);
}

bool show_serial_time(Report *report, GError **error)
{
    return show_curves(report, EFFORT_SERIAL_TIME, ~0U, error);
}

bool show_parallel_time(Report *report, GError **error)
{
    return show_curves(report, EFFORT_PARALLEL_TIME, ~0U, error);
}

bool show_time_area(Report *report, GError **error)
{
    return show_curves(report, EFFORT_TIME_AREA, ~0U, error);
}

static void add_result(Grid *grid, const Contest *contest, const Entrant *entrant)
{
    const CurvePoint *end = entrant_end(entrant);
    const Cost *cost = entrant->parallel->cost;
    const char *unit = contest->dataset->scaling.classify ? " %" : "";
    grid_text(grid, "%s", contest->title);
    grid_text(grid, "%s", entrant->title);
    grid_amount(grid, entrant_effort(entrant, end, EFFORT_PRESENTATIONS));
    grid_text(grid, "%.3g%s", end->mean, unit);
    grid_text(grid, "%.3g to %.3g", end->least, end->greatest);
    grid_text(grid, "%.3g%s", end->ideal, unit);
    grid_amount(grid, cost->total.area);
    grid_amount(grid, cost_run_time(cost, end->cycles));
    grid_amount(grid, cost_run_energy(cost, end->cycles) / 1e6);
}

bool show_results(Report *report, GError **error)
{
    g_autoptr(Grid) grid =
        grid_new("Task|Design|>Presentations|>Error|>Range|>Ideal|>Area (aau)|>Time (atu)|>Energy (uJ)");
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        for (int j = 0; j < contest->entrant_count; j++)
            add_result(grid, contest, &contest->entrants[j]);
    }
    write_heading(STYLE_TEXT, report->request->summary, "%s (%s costs)", report->exhibit->title,
                  report->hardware.library.name);
    grid_write(grid, STYLE_TEXT, report->request->summary);
    return show_grid(report, grid, error);
}
