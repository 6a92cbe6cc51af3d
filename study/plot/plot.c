#include "study/plot/description.h"

#include <math.h>

static const char *keep(Plot *plot, const char *text)
{
    return text ? g_string_chunk_insert_const(plot->texts, text) : NULL;
}

static void series_free(void *pointer)
{
    Series *series = pointer;
    g_array_unref(series->points);
    g_free(series);
}

static void panel_free(void *pointer)
{
    Panel *panel = pointer;
    g_ptr_array_unref(panel->series);
    g_array_unref(panel->guides);
    g_ptr_array_unref(panel->rows);
    g_array_unref(panel->row_ends);
    g_free(panel);
}

Plot *plot_new(const char *title, const char *library)
{
    Plot *plot = g_new0(Plot, 1);
    plot->texts = g_string_chunk_new(256);
    plot->title = keep(plot, title);
    plot->note = g_string_new(NULL);
    plot->panels = g_ptr_array_new_with_free_func(panel_free);
    if (library)
        plot_note(plot, "Cost library: %s.", library);
    return plot;
}

void plot_free(Plot *plot)
{
    if (!plot)
        return;
    g_ptr_array_unref(plot->panels);
    g_string_free(plot->note, TRUE);
    g_string_chunk_free(plot->texts);
    g_free(plot);
}

void plot_note(Plot *plot, const char *format, ...)
{
    if (plot->note->len)
        g_string_append_c(plot->note, ' ');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(plot->note, format, arguments);
    va_end(arguments);
}

Panel *plot_panel(Plot *plot, const char *title, PlotAxis x, PlotAxis y)
{
    x.label = keep(plot, x.label);
    y.label = keep(plot, y.label);
    Panel *panel = g_new(Panel, 1);
    *panel = (Panel){
        .plot = plot,
        .title = keep(plot, title),
        .x = x,
        .y = y,
        .series = g_ptr_array_new_with_free_func(series_free),
        .guides = g_array_new(FALSE, FALSE, sizeof(Guide)),
        .rows = g_ptr_array_new(),
        .row_ends = g_array_new(FALSE, TRUE, sizeof(double)),
    };
    g_ptr_array_add(plot->panels, panel);
    return panel;
}

Series *panel_series(Panel *panel, const char *name, Mark mark, int colour)
{
    Series *series = g_new(Series, 1);
    *series = (Series){.panel = panel,
                       .name = keep(panel->plot, name),
                       .mark = mark,
                       .colour = colour,
                       .points = g_array_new(FALSE, FALSE, sizeof(PlotPoint))};
    g_ptr_array_add(panel->series, series);
    return series;
}

static bool axis_shows(const PlotAxis *axis, double value)
{
    return isfinite(value) && (axis->scale == SCALE_LINEAR || value > 0);
}

static void add_guide(Panel *panel, bool vertical, double at, const char *label)
{
    Guide guide = {vertical, at, keep(panel->plot, label)};
    if (axis_shows(vertical ? &panel->x : &panel->y, at))
        g_array_append_val(panel->guides, guide);
}

void panel_guide_x(Panel *panel, double x, const char *label)
{
    add_guide(panel, true, x, label);
}

void panel_guide_y(Panel *panel, double y, const char *label)
{
    add_guide(panel, false, y, label);
}

static void add_point(Series *series, PlotPoint point)
{
    series->last_was_left_out =
        !axis_shows(&series->panel->x, point.x) || !axis_shows(&series->panel->y, point.y);
    if (!series->last_was_left_out)
        g_array_append_val(series->points, point);
}

void series_pixel(Series *series, int x, int y, double grey)
{
    double level = round(255 * CLAMP(grey, 0, 1));
    add_point(series, (PlotPoint){x, y, level, level, NULL});
}

void series_point(Series *series, double x, double y)
{
    add_point(series, (PlotPoint){x, y, y, y, NULL});
}

void series_spread(Series *series, double x, double y, double low, double high)
{
    const PlotAxis *axis = &series->panel->y;
    series->has_spread = true;
    add_point(series,
              (PlotPoint){x, y, axis_shows(axis, low) ? low : y, axis_shows(axis, high) ? high : y, NULL});
}

void series_label(Series *series, const char *format, ...)
{
    if (!series->points->len || series->last_was_left_out)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_index(series->points, PlotPoint, series->points->len - 1).label = keep(series->panel->plot, text);
}

static unsigned row_number(Panel *panel, const char *name)
{
    const char *kept = keep(panel->plot, name);
    unsigned number;
    if (g_ptr_array_find(panel->rows, kept, &number))
        return number;
    g_ptr_array_add(panel->rows, (char *)kept);
    g_array_set_size(panel->row_ends, panel->rows->len);
    return panel->rows->len - 1;
}

void series_span(Series *series, const char *row, double from, double to)
{
    unsigned number = row_number(series->panel, row);
    double *end = &g_array_index(series->panel->row_ends, double, number);
    *end = fmax(*end, to);
    add_point(series, (PlotPoint){to, number, from, to, NULL});
}

void series_bar(Series *series, const char *row, double length)
{
    unsigned number = row_number(series->panel, row);
    double end = g_array_index(series->panel->row_ends, double, number);
    series_span(series, row, end, end + length);
}
