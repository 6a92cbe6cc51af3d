#include "workloads/scaling.h"

#include <math.h>

static const double LARGEST_SQUARE = 15, FARTHEST_REACH = 1e12;

/* Sets each offset to the column's mean and each gain to the reciprocal of its range. A constant column gets
 * that very value as its offset, and gain 0. */
static void fit_ranges(Column *columns, uint32_t width, const double *rows, uint32_t count)
{
    g_autofree double *sum = g_new0(double, width);
    g_autofree double *low = g_memdup2(rows, width * sizeof(double));
    g_autofree double *high = g_memdup2(rows, width * sizeof(double));
    for (const double *row = rows; row < rows + (size_t)count * width; row += width)
        for (uint32_t i = 0; i < width; i++) {
            sum[i] += row[i] - rows[i];
            low[i] = MIN(low[i], row[i]);
            high[i] = MAX(high[i], row[i]);
        }
    for (uint32_t i = 0; i < width; i++) {
        columns[i].offset = rows[i] + sum[i] / count;
        columns[i].gain = high[i] > low[i] ? 1 / (high[i] - low[i]) : 0;
    }
}

static double scale(const Column *column, double value)
{
    return (value - column->offset) * column->gain;
}

static void fit_inputs(Column *columns, const Patterns *train)
{
    fit_ranges(columns, train->inputs, train->x, train->count);
    double largest = 0;
    const double *x = train->x;
    for (uint32_t row = 0; row < train->count; row++) {
        double square = 0;
        for (uint32_t i = 0; i < train->inputs; i++) {
            double value = scale(&columns[i], *x++);
            square += value * value;
        }
        largest = MAX(largest, square);
    }
    for (uint32_t i = 0; largest > 0 && i < train->inputs; i++)
        columns[i].gain *= sqrt(LARGEST_SQUARE / largest);
}

static void fit_targets(Column *columns, const Patterns *train)
{
    fit_ranges(columns, train->goals, train->goal, train->count);
    g_autofree double *squares = g_new0(double, train->goals);
    const double *goal = train->goal;
    for (uint32_t row = 0; row < train->count; row++)
        for (uint32_t i = 0; i < train->goals; i++) {
            double value = scale(&columns[i], *goal++);
            squares[i] += value * value;
        }
    for (uint32_t i = 0; i < train->goals; i++)
        columns[i].gain = columns[i].gain ? columns[i].gain * sqrt(train->count / squares[i]) : 1;
}

static bool check_columns(const Column *columns, uint32_t count, GError **error)
{
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(columns[i].gain))
            return failure(error, "the values of '%s' are too close together to scale", columns[i].name);
    return true;
}

bool scaling_fit(Scaling *scaling, const Patterns *train, GError **error)
{
    fit_inputs(scaling->input_columns, train);
    if (!scaling->classify && train->goals)
        fit_targets(scaling->output_columns, train);
    return check_columns(scaling->input_columns, scaling->inputs, error) &&
           check_columns(scaling->output_columns, scaling->outputs, error);
}

static void scale_rows(const Column *columns, uint32_t width, uint32_t count, double *values)
{
    for (uint32_t row = 0; row < count; row++)
        for (uint32_t i = 0; i < width; i++, values++)
            *values = scale(&columns[i], *values);
}

void scaling_apply(const Scaling *scaling, uint32_t count, double *x, double *goal)
{
    scale_rows(scaling->input_columns, scaling->inputs, count, x);
    if (goal && !scaling->classify)
        scale_rows(scaling->output_columns, scaling->outputs, count, goal);
}

static bool check_reach(const Column *columns, uint32_t width, uint32_t count, const double *values,
                        GError **error)
{
    for (size_t i = 0; i < (size_t)count * width; i++)
        if (!(fabs(values[i]) <= FARTHEST_REACH))
            return failure(error, "a test value of '%s' lies over %g times as far out as the training values",
                           columns[i % width].name, FARTHEST_REACH);
    return true;
}

bool scaling_check_reach(const Scaling *scaling, const Patterns *rows, GError **error)
{
    return check_reach(scaling->input_columns, rows->inputs, rows->count, rows->x, error) &&
           check_reach(scaling->output_columns, rows->goals, rows->count, rows->goal, error);
}

static Column *copy_columns(const Column *columns, uint32_t count)
{
    Column *copy = g_memdup2(columns, count * sizeof(Column));
    for (uint32_t i = 0; i < count; i++)
        copy[i].name = g_strdup(columns[i].name);
    return copy;
}

void scaling_copy(Scaling *copy, const Scaling *scaling)
{
    *copy = *scaling;
    copy->input_columns = copy_columns(scaling->input_columns, scaling->inputs);
    copy->output_columns = copy_columns(scaling->output_columns, scaling->outputs);
    copy->label_column.name = g_strdup(scaling->label_column.name);
    copy->lags = g_memdup2(scaling->lags, scaling->inputs * sizeof(uint32_t));
}

static void free_columns(Column *columns, uint32_t count)
{
    for (uint32_t i = 0; columns && i < count; i++)
        g_free(columns[i].name);
    g_free(columns);
}

void scaling_clear(Scaling *scaling)
{
    free_columns(scaling->input_columns, scaling->inputs);
    free_columns(scaling->output_columns, scaling->outputs);
    g_free(scaling->label_column.name);
    g_free(scaling->lags);
    *scaling = (Scaling){0};
}
