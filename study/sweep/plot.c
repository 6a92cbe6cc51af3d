/* A sweep as a picture: the front, after scaling curves along its longest numeric dimension if they are few.
 */
#include "study/plot/plot.h"

#include <math.h>

#include "study/sweep/sweep.h"
#include "support/random.h"

enum { MOST_CURVES = 9, MOST_DOTS = 3000, MOST_MARKED = 40, MOST_LABELS = 8 };

typedef struct {
    uint32_t point;
    double x, y;
} Dot;

typedef struct {
    Sweep *sweep;
    Plot *plot;
    int along;     /* the dimension of the curves, or NO_EFFECT */
    GArray *lines; /* the first point of each curve */
} Drawing;

static const char *label_of(const Sweep *sweep, Quantity quantity, bool to_goal)
{
    if (quantity == QUANTITY_AREA)
        return "Area (aau)";
    if (quantity == QUANTITY_ERROR)
        return header_has_measure(sweep->header, MEASURE_ERROR_PERCENT) ? "Wrong (%)" : "NMSE";
    if (quantity == QUANTITY_TIME_AREA)
        return "Training time x area (atu x aau)";
    return to_goal                 ? "Time to the goal (atu)"
           : sweep->space->trained ? "Training time (atu)"
                                   : "Cycle time (atu)";
}

/* On the way to the goal, or for the whole run, by which the front is found. */
static double value_of(const Answer *answer, Quantity quantity, bool to_goal)
{
    Answer whole = *answer;
    whole.reach = whole.end;
    whole.reached = true;
    return answer_quantity(to_goal ? answer : &whole, quantity);
}

/* A log scale for errors and for values that are far apart, if none is 0. */
static PlotAxis axis_for(Sweep *sweep, Quantity quantity, bool to_goal)
{
    double least = INFINITY, greatest = 0;
    for (uint32_t point = 0; point < sweep->space->points; point++) {
        Answer answer = store_get(sweep->store, point).answer;
        double value = value_of(&answer, quantity, to_goal);
        least = fmin(least, value);
        greatest = fmax(greatest, value);
    }
    return plot_axis(label_of(sweep, quantity, to_goal),
                     least > 0 && greatest > (quantity == QUANTITY_ERROR ? 1 : 8) * least ? SCALE_LOG
                                                                                          : SCALE_LINEAR);
}

static int colour_of(const Space *space, const Block *block)
{
    int colour = 0;
    for (const Block *earlier = space_block(space, 0); earlier < block; earlier++)
        colour += earlier[0].base.architecture != earlier[1].base.architecture;
    return colour;
}

/* ---- Scaling curves ---- */

static bool is_numeric(const Values *values)
{
    for (uint32_t position = 0; position < values_count(values);
         position = values_next_sample(values, position))
        if (isnan(values_number(values, position)))
            return false;
    return true;
}

static void find_curves(Drawing *drawing)
{
    const Space *space = drawing->sweep->space;
    uint32_t longest = 1;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        const Values *values = space->dimensions[dimension].values;
        if (values && values_count(values) > longest && is_numeric(values)) {
            longest = values_count(values);
            drawing->along = dimension;
        }
    }
    for (uint32_t point = 0; drawing->along != NO_EFFECT && point < space->points; point++) {
        if (space_spot(space, point).at[drawing->along] <= 0 && !space_repeats(space, point, drawing->along))
            g_array_append_val(drawing->lines, point);
        if (drawing->lines->len > MOST_CURVES)
            drawing->along = NO_EFFECT;
    }
}

static int compare_dots(const void *a, const void *b)
{
    const Dot *left = a, *right = b;
    return left->x != right->x ? (left->x > right->x) - (left->x < right->x)
                               : (left->y > right->y) - (left->y < right->y);
}

static void add_dots(Series *series, GArray *dots)
{
    g_array_sort(dots, compare_dots);
    for (unsigned i = 0; i < dots->len; i++)
        series_point(series, g_array_index(dots, Dot, i).x, g_array_index(dots, Dot, i).y);
}

/* A design that the dimension does not affect is a level, dashed line. */
static void draw_curve(const Drawing *drawing, Panel *panel, unsigned line, Quantity quantity, bool to_goal)
{
    Sweep *sweep = drawing->sweep;
    const Values *values = sweep->space->dimensions[drawing->along].values;
    uint32_t first = g_array_index(drawing->lines, uint32_t, line), count = values_count(values);
    Spot spot = space_spot(sweep->space, first);
    uint32_t stride = spot.block->stride[drawing->along];
    g_autoptr(GArray) dots = g_array_new(FALSE, FALSE, sizeof(Dot));
    for (uint32_t position = 0; position < count; position += 1 + position / (MOST_DOTS / 10)) {
        Answer answer = store_get(sweep->store, first + position * stride).answer;
        Dot dot = {.x = values_number(values, position), .y = value_of(&answer, quantity, to_goal)};
        if (!isnan(dot.y))
            g_array_append_val(dots, dot);
    }
    g_autofree char *name = space_name(sweep->space, &spot, drawing->along);
    Mark mark = !stride ? MARK_DASHES : dots->len > MOST_MARKED ? MARK_LINE : MARK_LINE_POINTS;
    add_dots(panel_series(panel, name, mark, (int)line), dots);
}

/* The first crossover of the quantity. */
static void mark_crossover(const Drawing *drawing, Panel *panel, Quantity quantity)
{
    const Sweep *sweep = drawing->sweep;
    const Dimension *dimension = &sweep->space->dimensions[drawing->along];
    for (unsigned i = 0; i < sweep->findings->crossovers->len; i++) {
        const Crossover *crossover = &g_array_index(sweep->findings->crossovers, Crossover, i);
        if (crossover->quantity != quantity || crossover->dimension != drawing->along)
            continue;
        double at =
            values_number(dimension->values, space_spot(sweep->space, crossover->point).at[drawing->along]);
        g_autofree char *label = g_strdup_printf("%s=%g", dimension->key, at);
        panel_guide_x(panel, at, label);
        return;
    }
}

static PlotAxis axis_along(const Dimension *dimension)
{
    double least = INFINITY, greatest = 0;
    uint32_t count = values_count(dimension->values);
    for (uint32_t position = 0; position < count;
         position = values_next_sample(dimension->values, position)) {
        least = fmin(least, values_number(dimension->values, position));
        greatest = fmax(greatest, values_number(dimension->values, position));
    }
    bool doubles = least >= 1 && greatest <= 4096;
    return plot_axis(dimension->key, least <= 0 || greatest < 8 * least ? SCALE_LINEAR
                                     : doubles                          ? SCALE_LOG2
                                                                        : SCALE_LOG);
}

static void draw_curves(const Drawing *drawing, Quantity quantity)
{
    Sweep *sweep = drawing->sweep;
    const Question *question = &sweep->question;
    bool to_goal = question->reaches && sweep->findings->reached;
    Panel *panel = plot_panel(drawing->plot, NULL, axis_along(&sweep->space->dimensions[drawing->along]),
                              axis_for(sweep, quantity, to_goal));
    for (unsigned line = 0; line < drawing->lines->len; line++)
        draw_curve(drawing, panel, line, quantity, to_goal);
    mark_crossover(drawing, panel, quantity);
    if (quantity == QUANTITY_ERROR && question->reaches &&
        g_str_equal(label_of(sweep, quantity, false), measure_titles[question->measure]))
        panel_guide_y(panel, question->goal, "goal");
    else if (quantity != QUANTITY_ERROR)
        panel_guide_y(panel, quantity == QUANTITY_AREA ? question->max_area : question->max_time, "limit");
}

/* ---- The front ---- */

/* The series that a point belongs to: its curve's, or else its architecture's. */
static unsigned group_of(const Drawing *drawing, uint32_t point)
{
    Spot spot = space_spot(drawing->sweep->space, point);
    if (drawing->along == NO_EFFECT)
        return colour_of(drawing->sweep->space, spot.block);
    uint32_t first = point - MAX(spot.at[drawing->along], 0) * spot.block->stride[drawing->along];
    unsigned line = 0;
    while (g_array_index(drawing->lines, uint32_t, line) != first)
        line++;
    return line;
}

/* Names a few points, spread along the front. */
static void draw_rings(const Drawing *drawing, Panel *panel, GArray *front)
{
    const Space *space = drawing->sweep->space;
    g_array_sort(front, compare_dots);
    if (!space->trained)
        add_dots(panel_series(panel, "Pareto front", MARK_STEPS, COLOUR_GREY), front);
    if (!space->trained && front->len > MOST_MARKED)
        return;
    Series *rings = panel_series(panel, space->trained ? "Pareto front" : NULL, MARK_RINGS, COLOUR_BLACK);
    for (unsigned i = 0; i < front->len; i++) {
        const Dot *dot = &g_array_index(front, Dot, i);
        series_point(rings, dot->x, dot->y);
        Spot spot = space_spot(space, dot->point);
        g_autofree char *name = space_name(space, &spot, NO_EFFECT);
        if (i % (1 + (front->len - 1) / MOST_LABELS) == 0)
            series_label(rings, "%s", name);
    }
}

static void draw_front(const Drawing *drawing, Quantity x, Quantity y)
{
    Sweep *sweep = drawing->sweep;
    Panel *panel = plot_panel(drawing->plot, NULL, axis_for(sweep, x, false), axis_for(sweep, y, false));
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GArray) front = g_array_new(FALSE, FALSE, sizeof(Dot));
    uint32_t thinning = 1 + sweep->findings->done / MOST_DOTS;
    for (uint32_t point = 0; point < sweep->space->points; point++) {
        Answer answer = store_get(sweep->store, point).answer;
        Dot dot = {point, value_of(&answer, x, false), value_of(&answer, y, false)};
        bool on_front = front->len < MOST_DOTS && is_pareto(sweep->findings, &answer);
        if (answer.state != ANSWER_DONE || answer.repeats || (!on_front && random_at(0, point) % thinning))
            continue;
        unsigned group = group_of(drawing, point);
        g_ptr_array_set_size(groups, (int)MAX(groups->len, group + 1));
        if (!groups->pdata[group]) {
            Spot spot = space_spot(sweep->space, point);
            g_autofree char *name = drawing->along == NO_EFFECT
                                        ? g_strdup(spot.block->base.architecture->title)
                                        : space_name(sweep->space, &spot, drawing->along);
            groups->pdata[group] = panel_series(
                panel, name, sweep->kept > MOST_DOTS / 10 ? MARK_FAINT_POINTS : MARK_POINTS, (int)group);
        }
        series_point(groups->pdata[group], dot.x, dot.y);
        if (on_front)
            g_array_append_val(front, dot);
    }
    draw_rings(drawing, panel, front);
}

static void add_notes(const Sweep *sweep, Plot *plot)
{
    g_autofree char *fixed = space_fixed_values(sweep->space);
    if (*fixed)
        plot_note(plot, "%s.", fixed);
    if (sweep->space->trained)
        plot_note(plot, "Errors on the %s rows of %s.",
                  sweep->space->options->validate ? "validation" : "test",
                  header_task_text(sweep->header, 0, "name"));
    if (space_folds(sweep->space))
        plot_note(plot, "Folded areas leave out multiplexers and control.");
    if (sweep->kept < sweep->space->points)
        plot_note(plot, "Only %s of %s.", figure_of_count(sweep->kept).text,
                  counted(sweep->space->points, "point").text);
    if (sweep->findings->done >= MOST_DOTS)
        plot_note(plot, "Points off the front are a sample.");
}

bool sweep_plot(Sweep *sweep, const char *path, GError **error)
{
    g_autofree char *title = space_title(sweep->space);
    g_autoptr(Plot) plot = plot_new(title, header_library(sweep->header));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Drawing drawing = {sweep, plot, NO_EFFECT, lines};
    add_notes(sweep, plot);
    find_curves(&drawing);
    if (drawing.along != NO_EFFECT) {
        draw_curves(&drawing, QUANTITY_AREA);
        draw_curves(&drawing, QUANTITY_TIME);
    }
    if (!sweep->space->trained) {
        draw_front(&drawing, QUANTITY_AREA, QUANTITY_TIME);
    } else if (drawing.along != NO_EFFECT) {
        draw_curves(&drawing, QUANTITY_ERROR);
        draw_front(&drawing, QUANTITY_TIME_AREA, QUANTITY_ERROR);
    } else {
        draw_front(&drawing, QUANTITY_AREA, QUANTITY_ERROR);
        draw_front(&drawing, QUANTITY_TIME, QUANTITY_ERROR);
    }
    return store_check(sweep->store, error) && plot_save(plot, path, error);
}
