/* The exhibits of each design's insides: its modules, its schedule and its block diagram. */
#include "study/report/exhibit.h"

enum { COLOUR_CRITICAL = 1, COLOUR_WITH_SLACK = 0, FIRST_OPERATOR_COLOUR = 3 };

static void add_modules(Plot *plot, const Entrant *entrant)
{
    const Cost *cost = entrant->parallel->cost;
    g_autofree char *title =
        g_strdup_printf("%s: %s aau", entrant->title, figure_of_amount(cost->total.area).text);
    Panel *panel =
        plot_panel(plot, title, (PlotAxis){"Share of the area (%)", SCALE_LINEAR, 0, 100}, (PlotAxis){0});
    Series *kinds[OPERATOR_KINDS];
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        kinds[kind] =
            panel_series(panel, operator_info[kind].name, MARK_BARS, FIRST_OPERATOR_COLOUR + (int)kind);
    for (int id = 0; id < cost->net->module_count; id++) {
        g_autofree char *row = g_strdup_printf("%s %.1f %%", cost->net->modules[id]->name,
                                               100 * cost->modules[id].area / cost->total.area);
        for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
            double area =
                (double)cost->modules[id].operators.of[kind] * cost->hardware.library.operators[kind].area;
            if (area > 0)
                series_bar(kinds[kind], row, 100 * area / cost->total.area);
        }
    }
}

static bool show_contest_modules(Report *report, const Contest *contest, GError **error)
{
    g_autoptr(Plot) plot = exhibit_plot(report, contest->title);
    for (int i = 0; i < contest->entrant_count; i++)
        add_modules(plot, &contest->entrants[i]);
    return show_plot(report, plot, contest->name, error);
}

bool show_modules(Report *report, GError **error)
{
    return show_each_hardware(report, show_contest_modules, error);
}

static bool is_on_path(const Schedule *schedule, Step step)
{
    for (int i = 0; i < schedule->path_length; i++)
        if (schedule->path[i]->step == step)
            return true;
    return false;
}

static void add_gantt(Plot *plot, const Schedule *schedule)
{
    g_autofree char *title =
        g_strdup_printf("%s: %s atu", schedule->phase->name, figure_of_count(schedule->time).text);
    PlotAxis ticks = {"Tick (atu)", SCALE_LINEAR, 0, (double)schedule->time};
    Panel *panel = plot_panel(plot, title, ticks, (PlotAxis){0});
    Series *critical = panel_series(panel, "on the critical path", MARK_BARS, COLOUR_CRITICAL);
    Series *other = panel_series(panel, "off it", MARK_BARS, COLOUR_WITH_SLACK);
    Series *slack = panel_series(panel, "slack", MARK_BARS, COLOUR_GREY);
    for (int id = 0; id < schedule->net->step_count; id++) {
        const StepTime *time = &schedule->steps[id];
        Step step = schedule->net->steps[id];
        if (!time->present)
            continue;
        Series *series = is_on_path(schedule, step) ? critical : other;
        series_span(series, step->name, (double)time->start, (double)time->end);
        series_label(series, "%s", figure_of_count(time->end - time->start).text);
        if (time->slack)
            series_span(slack, step->name, (double)time->end, (double)(time->end + time->slack));
    }
}

static char *part_name(const Contest *contest, const Model *model)
{
    return g_strjoin("-", contest->name, model->settings.architecture->name, NULL);
}

static bool show_contest_schedules(Report *report, const Contest *contest, GError **error)
{
    for (int i = 0; i < contest->entrant_count; i++) {
        const Model *model = contest->entrants[i].parallel;
        g_autofree char *title = model_title(model), *part = part_name(contest, model);
        g_autoptr(Plot) plot = exhibit_plot(report, title);
        for (int id = 0; id < model->net->phase_count; id++)
            add_gantt(plot, model->cost->phases[id].schedule);
        if (!show_plot(report, plot, part, error))
            return false;
    }
    return true;
}

bool show_schedules(Report *report, GError **error)
{
    return show_each_hardware(report, show_contest_schedules, error);
}

static bool show_contest_diagrams(Report *report, const Contest *contest, GError **error)
{
    for (int i = 0; i < contest->entrant_count; i++) {
        const Model *model = contest->entrants[i].parallel;
        g_autofree char *dot = model_diagram(model), *part = part_name(contest, model);
        if (!show_diagram(report, dot, part, error))
            return false;
    }
    return true;
}

bool show_diagrams(Report *report, GError **error)
{
    return show_each_hardware(report, show_contest_diagrams, error);
}
