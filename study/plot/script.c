/* A plot as gnuplot commands. All text is in the script, and the data file holds only numbers. */
#include "study/plot/description.h"

#include <math.h>
#include <string.h>

/* In pixels. */
enum {
    HEADER = 58,
    PANEL_HEIGHT = 420,
    ROW_HEIGHT = 24,
    ROWS_SURROUND = 110,
    LETTER_WIDTH = 7,
    LEGEND_LINE = 18
};

#define INK "textcolor rgb '#222222'"
#define SOFT_INK "textcolor rgb '#666666'"

typedef struct {
    double low, high;
} Range;

static unsigned colour_of(const Series *series)
{
    /* Okabe and Ito's palette, with a darker yellow, and two more. */
    static const unsigned palette[] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00,
                                       0x56B4E9, 0x6A3D9A, 0x8C8C1A, 0x8C564B};
    if (series->colour < 0)
        return series->colour == COLOUR_GREY ? 0x999999 : 0x222222;
    return palette[series->colour % G_N_ELEMENTS(palette)];
}

void script_quote(GString *script, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_string_append_c(script, '\'');
    for (const char *letter = valid; *letter; letter++) {
        if (*letter == '\'') /* gnuplot misreads a doubled one at the start */
            g_string_append(script, "'.\"\\47\".'");
        else
            g_string_append_c(script, g_ascii_iscntrl(*letter) ? ' ' : *letter);
    }
    g_string_append_c(script, '\'');
}

/* `set WHAT 'text' noenhanced`, and the rest of the line. */
G_GNUC_PRINTF(4, 5)
static void set_text(GString *script, const char *what, const char *text, const char *rest, ...)
{
    g_string_append_printf(script, "set %s ", what);
    script_quote(script, text);
    g_string_append(script, " noenhanced ");
    va_list arguments;
    va_start(arguments, rest);
    g_string_append_vprintf(script, rest, arguments);
    va_end(arguments);
    g_string_append_c(script, '\n');
}

static int columns_of(const Plot *plot)
{
    return plot->panels->len == 4 ? 2 : CLAMP((int)plot->panels->len, 1, 3);
}

static int panel_width(const Plot *plot)
{
    static const int widths[] = {860, 520, 420};
    return widths[columns_of(plot) - 1];
}

/* As a share of the plot's width. */
static double left_edge(const Plot *plot, int number)
{
    return (double)(number % columns_of(plot)) / columns_of(plot);
}

static int text_width(const char *text)
{
    return text ? LETTER_WIDTH * (int)strlen(text) : 0;
}

static int room_for_rows(const Panel *panel)
{
    int widest = 0;
    for (unsigned row = 0; row < panel->rows->len; row++)
        widest = MAX(widest, text_width(panel->rows->pdata[row]));
    return MIN(widest + widest / 8 + 30, panel_width(panel->plot) / 2);
}

typedef struct {
    int columns, lines;
} Legend;

static Legend legend_of(const Panel *panel)
{
    int entries = 0, widest = 0;
    for (unsigned i = 0; i < panel->series->len; i++) {
        const Series *series = panel->series->pdata[i];
        entries += series->name && series->points->len;
        widest = MAX(widest, text_width(series->name));
    }
    int margins = panel->rows->len ? room_for_rows(panel) + 30 : 90; /* gnuplot fits it to the axes */
    int columns = MAX(1, (panel_width(panel->plot) - margins) / (widest + 60));
    return (Legend){columns, (entries + columns - 1) / columns};
}

static int legend_height(const Plot *plot)
{
    int lines = 0;
    for (unsigned i = 0; i < plot->panels->len; i++)
        lines = MAX(lines, legend_of(plot->panels->pdata[i]).lines);
    return lines * LEGEND_LINE + 6;
}

static int panel_height(const Plot *plot)
{
    int height = 0;
    for (unsigned i = 0; i < plot->panels->len; i++) {
        int rows = (int)((const Panel *)plot->panels->pdata[i])->rows->len;
        height = MAX(height,
                     rows ? ROWS_SURROUND + rows * ROW_HEIGHT : PANEL_HEIGHT - 30 * (columns_of(plot) - 1));
    }
    return height + legend_height(plot);
}

PlotSize plot_size(const Plot *plot)
{
    int columns = columns_of(plot), lines = ((int)plot->panels->len + columns - 1) / columns;
    return (PlotSize){columns * panel_width(plot), HEADER + lines * panel_height(plot)};
}

static void widen(Range *range, double value)
{
    *range = (Range){fmin(range->low, value), fmax(range->high, value)};
}

static Range data_range(const Panel *panel, bool along_x)
{
    Range range = {INFINITY, -INFINITY};
    for (unsigned i = 0; i < panel->series->len; i++) {
        const Series *series = panel->series->pdata[i];
        for (unsigned j = 0; j < series->points->len; j++) {
            const PlotPoint *point = &g_array_index(series->points, PlotPoint, j);
            widen(&range, along_x ? point->x : point->y);
            if (along_x == (series->mark == MARK_BARS)) {
                widen(&range, point->low);
                widen(&range, point->high);
            }
        }
    }
    for (unsigned i = 0; i < panel->guides->len; i++)
        if (g_array_index(panel->guides, Guide, i).vertical == along_x)
            widen(&range, g_array_index(panel->guides, Guide, i).at);
    return range.low <= range.high ? range : (Range){1, 10};
}

/* The data with a margin. A linear axis starts at 0 if the data come near it. */
static Range axis_range(const Panel *panel, bool along_x)
{
    const PlotAxis *axis = along_x ? &panel->x : &panel->y;
    if (axis->low != axis->high)
        return (Range){axis->low, axis->high};
    Range data = data_range(panel, along_x);
    if (axis->scale != SCALE_LINEAR) {
        data.low = data.low > 0 ? data.low : data.high / 1000;
        double margin = fmax(pow(data.high / data.low, 0.05), 1.05);
        return (Range){data.low / margin, data.high * margin};
    }
    bool spread = data.high - data.low > 1e-6 * fabs(data.high); /* or the range would print as empty */
    double margin = 0.05 * (spread ? data.high - data.low : fmax(fabs(data.high), 1));
    bool from_zero = data.low >= 0 && data.low <= 0.6 * data.high;
    return (Range){from_zero ? 0 : data.low - margin, data.high + margin};
}

/* From 0 to 1 along the axis. */
static double share_of(const PlotAxis *axis, Range range, double value)
{
    if (axis->scale == SCALE_LINEAR)
        return (value - range.low) / (range.high - range.low);
    return log(fmax(value, range.low) / range.low) / log(range.high / range.low);
}

/* gnuplot marks only whole decades, which leaves a short log axis bare. */
static void write_log_ticks(GString *script, char name, Range range)
{
    double decades = log10(range.high / range.low);
    if (decades > 2.5) {
        g_string_append_printf(script, "set format %c '10^{%%T}'\n", name);
    } else if (decades < 0.8) {
        double width = range.high - range.low, step = pow(10, floor(log10(width / 2)));
        step *= width > 14 * step ? 5 : width > 7 * step ? 2 : 1;
        g_string_append_printf(script, "set for [i=%.0f:%.0f] %ctics add (i * %g)\n", ceil(range.low / step),
                               floor(range.high / step), name, step);
    } else {
        g_string_append_printf(script, "set %ctics (", name);
        for (int power = (int)floor(log10(range.low)); power < log10(range.high); power++)
            g_string_append_printf(script, "1e%d, 2e%d, 5e%d%s", power, power, power,
                                   power + 1 < log10(range.high) ? ", " : ")\n");
    }
}

/* gnuplot spaces its ticks without regard to their labels, so long numbers side by side would touch. */
static void write_wide_ticks(GString *script, Range range)
{
    enum { MOST_TICKS = 5 };
    double least = (range.high - range.low) / MOST_TICKS, step = pow(10, floor(log10(least)));
    step *= least > 5 * step ? 10 : least > 2 * step ? 5 : 2;
    g_string_append_printf(script, "set xtics %g\n", step);
}

static void write_axis(GString *script, char name, const PlotAxis *axis, Range range)
{
    set_text(script, name == 'x' ? "xlabel" : "ylabel", axis->label, INK);
    g_string_append_printf(script, "set %crange [%.8g:%.8g]\n", name, range.low, range.high);
    g_string_append_printf(script, "set format %c '%s'\n", name, axis->scale == SCALE_LOG2 ? "%.10g" : "%h");
    if (axis->scale != SCALE_LINEAR)
        g_string_append_printf(script, "set logscale %c %d\n", name, axis->scale == SCALE_LOG ? 10 : 2);
    if (axis->scale == SCALE_LOG)
        write_log_ticks(script, name, range);
    if (axis->scale == SCALE_LINEAR && name == 'x' && range.high >= 1e4)
        write_wide_ticks(script, range);
}

static void write_rows(GString *script, const Panel *panel, double left)
{
    g_string_append_printf(script, "set lmargin at screen %.4f\n",
                           left + (double)room_for_rows(panel) / plot_size(panel->plot).width);
    g_string_append_printf(script,
                           "set yrange [%u-0.4:-0.6]\nset grid noytics\nset ytics scale 0 noenhanced (",
                           panel->rows->len);
    for (unsigned row = 0; row < panel->rows->len; row++) {
        g_autoptr(GString) format = g_string_new(panel->rows->pdata[row]);
        g_string_replace(format, "%", "%%", 0);
        script_quote(script, format->str);
        g_string_append_printf(script, " %u%s", row, row + 1 < panel->rows->len ? ", \\\n    " : ")\n");
    }
}

static void write_guide(GString *script, const Guide *guide)
{
    if (guide->vertical) {
        g_string_append_printf(script, "set arrow from first %.10g, graph 0 rto graph 0, graph 1", guide->at);
    } else {
        g_string_append_printf(script, "set arrow from graph 0, first %.10g to graph 1, first %.10g",
                               guide->at, guide->at);
    }
    g_string_append(script, " nohead dashtype 3 linewidth 1.3 linecolor rgb '#555555'\n");
    set_text(script, "label", guide->label,
             guide->vertical ? "at first %.10g, graph 1 right offset -0.5,-0.6 front font ',9' " SOFT_INK
                             : "at graph 1, first %.10g right offset -0.5,0.5 front font ',9' " SOFT_INK,
             guide->at);
}

/* In pixels from the lower left corner of a panel's axes, as near as can be told without gnuplot. */
typedef struct {
    double left, bottom, width, height;
} Box;

typedef struct {
    const Panel *panel;
    Range x, y;
    Box axes;
    GArray *labels; /* the boxes of those placed so far */
} Canvas;

static bool boxes_meet(Box one, Box other)
{
    return one.left < other.left + other.width && other.left < one.left + one.width &&
           one.bottom < other.bottom + other.height && other.bottom < one.bottom + one.height;
}

static Box box_of(const Canvas *canvas, const PlotPoint *point)
{
    return (Box){share_of(&canvas->panel->x, canvas->x, point->x) * canvas->axes.width - 3,
                 share_of(&canvas->panel->y, canvas->y, point->y) * canvas->axes.height - 3, 6, 6};
}

/* The points that a label there would hide, or INFINITY if it would leave the axes or meet another label. */
static double harm_of(const Canvas *canvas, Box label)
{
    if (label.left < 0 || label.bottom < 4 || label.left + label.width > canvas->axes.width + 25)
        return INFINITY;
    for (unsigned i = 0; i < canvas->labels->len; i++)
        if (boxes_meet(label, g_array_index(canvas->labels, Box, i)))
            return INFINITY;
    double hidden = 0;
    for (unsigned i = 0; i < canvas->panel->series->len; i++) {
        const GArray *points = ((const Series *)canvas->panel->series->pdata[i])->points;
        for (unsigned j = 0; j < points->len; j++)
            hidden += boxes_meet(label, box_of(canvas, &g_array_index(points, PlotPoint, j)));
    }
    return hidden;
}

/* A label below its point would be read as that of a neighbour just beneath it. */
static bool is_over_a_neighbour(const Canvas *canvas, const Series *series, Box dot)
{
    Box beneath = {dot.left - 8, dot.bottom - 34, dot.width + 16, 22};
    for (unsigned i = 0; i < series->points->len; i++)
        if (boxes_meet(beneath, box_of(canvas, &g_array_index(series->points, PlotPoint, i))))
            return true;
    return false;
}

/* At the corner of the point where it does least harm. */
static void write_point_label(GString *script, const Canvas *canvas, const Series *series,
                              const PlotPoint *point)
{
    static const char *const corners[] = {"offset 0.7,0.8", "right offset -0.7,0.8", "offset 0.7,-0.8",
                                          "right offset -0.7,-0.8"};
    Box dot = box_of(canvas, point), chosen = dot;
    double width = 0.9 * text_width(point->label), least = INFINITY;
    const char *corner = NULL;
    unsigned choices = is_over_a_neighbour(canvas, series, dot) ? 2 : G_N_ELEMENTS(corners);
    for (unsigned i = 0; i < choices; i++) {
        Box label = {dot.left + (i % 2 ? -2 - width : 8), dot.bottom + (i / 2 ? -15 : 9), width, 12};
        double harm = harm_of(canvas, label);
        if (harm < least) {
            least = harm;
            chosen = label;
            corner = corners[i];
        }
    }
    if (!corner)
        return;
    g_array_append_val(canvas->labels, chosen);
    set_text(script, "label", point->label, "at %.10g, %.10g %s front font ',9' " INK, point->x, point->y,
             corner);
}

static void write_bar_label(GString *script, const Canvas *canvas, const PlotPoint *bar)
{
    const PlotAxis *axis = &canvas->panel->x;
    double start = share_of(axis, canvas->x, bar->low), end = share_of(axis, canvas->x, bar->high);
    if ((end - start) * canvas->axes.width > text_width(bar->label))
        set_text(script, "label", bar->label,
                 "at graph %.4f, first %g center front font ',9' textcolor rgb 'white'", (start + end) / 2,
                 bar->y);
}

static void write_labels(GString *script, const Panel *panel)
{
    const Plot *plot = panel->plot;
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(Box));
    Box axes = {.width = panel_width(plot) - (panel->rows->len ? room_for_rows(panel) + 30 : 120),
                .height = panel_height(plot) - legend_height(plot) - 80};
    Canvas canvas = {panel, axis_range(panel, true), axis_range(panel, false), axes, labels};
    for (unsigned i = 0; i < panel->series->len; i++) {
        const Series *series = panel->series->pdata[i];
        for (unsigned j = 0; j < series->points->len; j++) {
            const PlotPoint *point = &g_array_index(series->points, PlotPoint, j);
            if (point->label && series->mark == MARK_BARS)
                write_bar_label(script, &canvas, point);
            else if (point->label)
                write_point_label(script, &canvas, series, point);
        }
    }
}

static void write_block(GString *data, const Series *series, int block)
{
    g_string_append_printf(data, "# index %d: ", block);
    script_quote(data, series->name);
    g_string_append(data, series->mark == MARK_BARS ? "\n# end row start end\n" : "\n# x y low high\n");
    for (unsigned i = 0; i < series->points->len; i++) {
        const PlotPoint *point = &g_array_index(series->points, PlotPoint, i);
        g_string_append_printf(data, "%.10g %.10g %.10g %.10g\n", point->x, point->y, point->low,
                               point->high);
    }
    g_string_append(data, "\n\n");
}

static void write_curve(GString *script, const Series *series, int block)
{
    static const char *const styles[] = {
        [MARK_LINE] = "1:2 with lines linewidth 2",
        [MARK_DASHES] = "1:2 with lines linewidth 1.6 dashtype 2",
        [MARK_LINE_POINTS] = "1:2 with linespoints linewidth 2 pointsize 0.7*dot pointtype",
        [MARK_POINTS] = "1:2 with points pointsize dot pointtype",
        [MARK_FAINT_POINTS] = "1:2 with points pointsize 0.7*dot pointtype",
        [MARK_RINGS] = "1:2 with points linewidth 1.4 pointsize 2*dot pointtype 6",
        [MARK_STEPS] = "1:2 with steps linewidth 1.3",
        [MARK_BARS] = "1:2:3:4:($2-0.38):($2+0.38) with boxxyerror fillstyle solid border rgb 'white'",
        [MARK_PIXELS] = "1:2:3:3:3 with rgbimage",
    };
    static const int shapes[] = {7, 5, 9, 13, 11, 15};
    unsigned colour = colour_of(series);
    if (series->has_spread)
        g_string_append_printf(script,
                               "data index %d using 1:3:4 with filledcurves fillstyle transparent solid 0.18 "
                               "noborder linecolor rgb '#%06X' notitle, \\\n    ",
                               block, colour);
    g_string_append_printf(script, "data index %d using %s", block, styles[series->mark]);
    if (g_str_has_suffix(styles[series->mark], "pointtype"))
        g_string_append_printf(script, " %d", shapes[MAX(series->colour, 0) % G_N_ELEMENTS(shapes)]);
    if (series->mark == MARK_FAINT_POINTS) /* halfway to white */
        colour = ((colour >> 1) & 0x7F7F7F) + 0x808080;
    if (series->mark != MARK_PIXELS)
        g_string_append_printf(script, " linecolor rgb '#%06X'", colour);
    g_string_append(script, " title ");
    script_quote(script, series->name);
}

static void write_curves(GString *script, GString *data, const Panel *panel, int *blocks)
{
    int first = *blocks;
    g_string_append(script, "plot ");
    for (unsigned i = 0; i < panel->series->len; i++) {
        const Series *series = panel->series->pdata[i];
        if (!series->points->len)
            continue;
        if (*blocks > first)
            g_string_append(script, ", \\\n    ");
        write_block(data, series, *blocks);
        write_curve(script, series, (*blocks)++);
    }
    g_string_append(script, *blocks > first ? "\n" : "NaN notitle\n");
}

static void write_frame(GString *script, const Panel *panel, int number)
{
    const Plot *plot = panel->plot;
    PlotSize size = plot_size(plot);
    int columns = columns_of(plot),
        bottom = size.height - HEADER - (number / columns + 1) * panel_height(plot);
    double left = left_edge(plot, number), legend_top = bottom + legend_height(plot);
    g_string_append_printf(script, "set origin %.4f, %.4f\nset size %.4f, %.4f\n", left,
                           legend_top / size.height, 1.0 / columns,
                           (double)(panel_height(plot) - legend_height(plot)) / size.height);
    g_string_append_printf(
        script,
        "set key at screen %.4f, screen %.4f center top horizontal maxcolumns %d Left reverse "
        "samplen 2 width 1 noenhanced " INK "\n",
        left + 0.53 / columns, legend_top / size.height, legend_of(panel).columns);
    g_string_append(script, "set border 3 linecolor rgb '#888888'\n"
                            "set tics out nomirror scale 0.6, 0.3 textcolor rgb '#444444'\n"
                            "set grid back linetype 1 linewidth 0.7 linecolor rgb '#E2E2E2'\n"
                            "set rmargin 4\n");
    if (panel->title)
        set_text(script, "title", panel->title, "offset 0,-0.5 font ',12' " INK);
}

static void write_panel(GString *script, GString *data, const Panel *panel, int number, int *blocks)
{
    write_frame(script, panel, number);
    write_axis(script, 'x', &panel->x, axis_range(panel, true));
    if (panel->rows->len)
        write_rows(script, panel, left_edge(panel->plot, number));
    else
        write_axis(script, 'y', &panel->y, axis_range(panel, false));
    for (unsigned i = 0; i < panel->guides->len; i++)
        write_guide(script, &g_array_index(panel->guides, Guide, i));
    write_labels(script, panel);
    for (unsigned i = 0; i < panel->series->len; i++) {
        const Series *series = panel->series->pdata[i];
        if (series->mark == MARK_PIXELS)
            g_string_append(script, "set size ratio -1\n");
    }
    write_curves(script, data, panel, blocks);
}

void plot_write_script(const Plot *plot, GString *script, GString *data)
{
    PlotSize size = plot_size(plot);
    g_string_append(script, "set multiplot\n\n");
    set_text(script, "label", plot->title, "at screen %.4f, screen %.4f font ',15' " INK, 16.0 / size.width,
             1 - 20.0 / size.height);
    set_text(script, "label", plot->note->str, "at screen %.4f, screen %.4f font ',10' " SOFT_INK,
             16.0 / size.width, 1 - 43.0 / size.height);
    int blocks = 0;
    for (unsigned i = 0; i < plot->panels->len; i++) {
        if (i)
            g_string_append(script, "\nreset\n");
        write_panel(script, data, plot->panels->pdata[i], (int)i, &blocks);
    }
    g_string_append(script, "\nunset multiplot\n");
}
