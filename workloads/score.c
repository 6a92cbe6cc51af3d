#include "workloads/score.h"

#include <math.h>

#include "workloads/scaling.h"

Task dataset_task(const Dataset *dataset)
{
    if (dataset->scaling.outputs == 0)
        return TASK_QUANTISE;
    return dataset->scaling.classify ? TASK_CLASSIFY : TASK_APPROXIMATE;
}

/* What a result should be: a goal, or when quantising the input itself. */
typedef struct {
    uint32_t width;
    const Column *columns;
    const double *values;
} Wanted;

static Wanted wanted_of(const Dataset *dataset, const Patterns *rows)
{
    if (dataset_task(dataset) == TASK_QUANTISE)
        return (Wanted){rows->inputs, dataset->scaling.input_columns, rows->x};
    return (Wanted){rows->goals, dataset->scaling.output_columns, rows->goal};
}

uint32_t dataset_result_width(const Dataset *dataset)
{
    const Scaling *shape = &dataset->scaling;
    return shape->classify ? 1 : shape->outputs ? shape->outputs : shape->inputs;
}

/* A column that is constant gets exactly that value. */
static double *mean_row(const Wanted *wanted, uint32_t count)
{
    double *mean = g_new0(double, wanted->width);
    for (size_t row = 0; row < count; row++)
        for (uint32_t i = 0; i < wanted->width; i++)
            mean[i] += wanted->values[row * wanted->width + i] - wanted->values[i];
    for (uint32_t i = 0; i < wanted->width; i++)
        mean[i] = wanted->values[i] + mean[i] / count;
    return mean;
}

static double square(double value)
{
    return value * value;
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

static double percent_wrong(const Dataset *dataset, const double *results, size_t stride)
{
    uint32_t wrong = 0;
    for (size_t row = 0; row < dataset->test.count; row++) {
        double result = results[row * stride], goal = dataset->test.goal[row];
        wrong += dataset->signs ? !(result * goal > 0) : result != goal;
    }
    return ratio(100.0 * wrong, dataset->test.count);
}

/* Rows of results lie `stride` apart, so that 0 gives the same answer to every row. */
static Score score_rows(const Dataset *dataset, const double *results, size_t stride)
{
    if (dataset_task(dataset) != TASK_QUANTISE && dataset->test.goals == 0)
        return (Score){NAN, NAN, NAN};
    if (dataset_task(dataset) == TASK_CLASSIFY)
        return (Score){NAN, NAN, percent_wrong(dataset, results, stride)};

    Wanted wanted = wanted_of(dataset, &dataset->test);
    g_autofree double *mean = mean_row(&wanted, dataset->test.count);
    double errors = 0, deviations = 0, squares = 0;
    for (size_t row = 0; row < dataset->test.count; row++)
        for (uint32_t i = 0; i < wanted.width; i++) {
            const Column *column = &wanted.columns[i];
            double value = wanted.values[row * wanted.width + i];
            errors += square(column_restore_difference(column, results[row * stride + i] - value));
            deviations += square(column_restore_difference(column, value - mean[i]));
            squares += square(column_restore(column, value));
        }
    if (dataset_task(dataset) == TASK_QUANTISE)
        return (Score){ratio(errors, deviations), NAN, NAN};
    return (Score){ratio(errors, squares), 1 - ratio(errors, deviations),
                   dataset->signs ? percent_wrong(dataset, results, stride) : NAN};
}

Score score_results(const Dataset *dataset, const double *results)
{
    return score_rows(dataset, results, dataset_result_width(dataset));
}

static double commonest_class(const Dataset *dataset)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, dataset->scaling.outputs);
    for (uint32_t row = 0; row < dataset->train.count; row++)
        counts[(uint32_t)dataset->train.goal[row]]++;
    uint32_t commonest = 0;
    for (uint32_t label = 1; label < dataset->scaling.outputs; label++)
        if (counts[label] > counts[commonest])
            commonest = label;
    return commonest;
}

Score score_trivial(const Dataset *dataset)
{
    if (dataset->train.count == 0)
        return (Score){NAN, NAN, NAN};
    if (dataset_task(dataset) == TASK_CLASSIFY)
        return score_rows(dataset, (double[]){commonest_class(dataset)}, 0);

    Wanted wanted = wanted_of(dataset, &dataset->train);
    g_autofree double *mean = mean_row(&wanted, dataset->train.count);
    Score score = score_rows(dataset, mean, 0);
    if (dataset->signs) /* the mean may be 0, which has no sign */
        score.error_percent = percent_wrong(dataset, (double[]){copysign(1, mean[0])}, 0);
    return score;
}
