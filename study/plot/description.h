/* What a plot holds, for the files of this folder. */
#pragma once

#include "study/plot/plot.h"

/* A bar runs from `low` to `high` along x, on row y. Any other point has its spread along y there. */
typedef struct {
    double x, y, low, high;
    const char *label;
} PlotPoint;

typedef struct {
    bool vertical;
    double at;
    const char *label;
} Guide;

struct Series {
    Panel *panel;
    const char *name;
    Mark mark;
    int colour;
    bool has_spread, last_was_left_out;
    GArray *points;
};

struct Panel {
    Plot *plot;
    const char *title;
    PlotAxis x, y;
    GPtrArray *series;
    GArray *guides;
    GPtrArray *rows; /* names */
    GArray *row_ends;
};

struct Plot {
    GStringChunk *texts;
    const char *title;
    GString *note;
    GPtrArray *panels;
};

typedef struct {
    int width, height; /* in pixels of the SVG */
} PlotSize;

PlotSize plot_size(const Plot *plot);

/* Appends the commands that draw the plot from the file that gnuplot's variable `data` names, and that file.
 */
void plot_write_script(const Plot *plot, GString *script, GString *data);

/* Appends the text as a gnuplot string in which nothing is special. */
void script_quote(GString *script, const char *text);
