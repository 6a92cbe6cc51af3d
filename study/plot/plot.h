/* Plots, drawn by gnuplot. A plot is a title over one or more panels, and a panel is two axes and some
 * series.
 *
 *     g_autoptr(Plot) plot = plot_new("Area against K", library->name);
 *     Panel *panel = plot_panel(plot, NULL, plot_axis("K", SCALE_LOG2), plot_axis("Area (aau)", SCALE_LOG));
 *     Series *het = panel_series(panel, "Het", MARK_LINE_POINTS, 0);
 *     series_point(het, 8, 2120.5);
 *     plot_save(plot, "area.svg", error);
 *
 * Every text is copied, and is shown as it is. The plot owns its panels and series. A point that its axes
 * cannot show (NAN, or not above 0 on a log scale) is left out. */
#pragma once

#include "support/error.h"

typedef struct Plot Plot;
typedef struct Panel Panel;
typedef struct Series Series;

typedef enum { SCALE_LINEAR, SCALE_LOG, SCALE_LOG2 } PlotScale;

typedef struct {
    const char *label; /* with the unit: "Time (atu)" */
    PlotScale scale;
    double low, high; /* both 0 to fit the data */
} PlotAxis;

static inline PlotAxis plot_axis(const char *label, PlotScale scale)
{
    return (PlotAxis){.label = label, .scale = scale};
}

typedef enum {
    MARK_LINE,
    MARK_DASHES,
    MARK_LINE_POINTS,
    MARK_POINTS,
    MARK_FAINT_POINTS,
    MARK_RINGS,  /* to single out points of another series */
    MARK_STEPS,  /* along, then up or down: a Pareto front */
    MARK_BARS,   /* horizontal, on named rows: see series_span and series_bar */
    MARK_PIXELS, /* a grey picture: see series_pixel */
} Mark;

/* Colours are numbered from 0, and each has its own shape of point. They suit colour-blind readers. */
enum { COLOUR_GREY = -1, COLOUR_BLACK = -2 };

/* `library` is the cost library's name; NULL only if nothing in the plot depends on one. */
Plot *plot_new(const char *title, const char *library);
void plot_free(Plot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plot, plot_free)

/* Adds to the small print under the title. */
void plot_note(Plot *plot, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Panels stand side by side, at most three to a row. `title` may be NULL. */
Panel *plot_panel(Plot *plot, const char *title, PlotAxis x, PlotAxis y);

/* A series with a NULL name is not in the legend. Later series are drawn over earlier ones. */
Series *panel_series(Panel *panel, const char *name, Mark mark, int colour);

/* A labelled dotted line across the panel, at a value of x or of y. */
void panel_guide_x(Panel *panel, double x, const char *label);
void panel_guide_y(Panel *panel, double y, const char *label);

void series_point(Series *series, double x, double y);

/* A point with a band of spread from `low` to `high`. */
void series_spread(Series *series, double x, double y, double low, double high);

/* For MARK_PIXELS, which needs a whole rectangle, row by row. `grey` runs from 0, black, to 1. */
void series_pixel(Series *series, int x, int y, double grey);

/* Text beside the series' last point or inside its last bar, if it fits there. */
void series_label(Series *series, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For MARK_BARS. Rows run from the top, in the order in which the panel first meets their names.
 * A span is one bar of a Gantt chart; series_bar starts where the row's bars end, so that series stack. */
void series_span(Series *series, const char *row, double from, double to);
void series_bar(Series *series, const char *row, double length);

/* Finds out before a long run whether plot_save can work. NULL, for no plot, is possible. */
bool plot_is_possible(const char *path, GError **error);

/* `path` ends in .svg, .png or .pdf. PATH.gp and PATH.dat are written beside it, and `gnuplot NAME.gp` in
 * their folder draws it again. If gnuplot fails, no file changes. */
bool plot_save(const Plot *plot, const char *path, GError **error);
