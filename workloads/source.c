#include "workloads/source.h"

#include "workloads/scaling.h"

static Column *plain_columns(uint32_t count, const char *prefix, uint32_t first_place, bool spread)
{
    Column *columns = g_new(Column, count);
    for (uint32_t i = 0; i < count; i++)
        columns[i] = (Column){.name = g_strdup_printf("%s%u", prefix, i + 1),
                              .gain = 1,
                              .place = first_place + (spread ? i : 0)};
    return columns;
}

void dataset_set_shape(Dataset *dataset, uint32_t inputs, uint32_t outputs, bool classify)
{
    dataset->scaling = (Scaling){
        .inputs = inputs,
        .outputs = outputs,
        .classify = classify,
        .input_columns = plain_columns(inputs, "x", 0, true),
        .output_columns = plain_columns(outputs, classify ? "" : "y", inputs, !classify),
        .label_column = {.name = classify ? g_strdup("class") : NULL, .place = inputs},
        .table_width = inputs + (classify ? 1 : outputs),
    };
}

void column_rename(Column *column, const char *name)
{
    g_free(column->name);
    column->name = g_strdup(name);
}

void column_set_source(Column *column, const char *name, uint32_t place)
{
    column_rename(column, name);
    column->place = place;
}

uint32_t dataset_goal_width(const Dataset *dataset)
{
    return dataset->scaling.classify ? 1 : dataset->scaling.outputs;
}

bool rows_resize(double **rows, size_t count, uint32_t width)
{
    double *resized = g_try_realloc_n(*rows, MAX(count * width, 1), sizeof(double));
    if (resized)
        *rows = resized;
    return resized != NULL;
}

bool dataset_resize(Dataset *dataset, size_t count, GError **error)
{
    uint32_t inputs = dataset->scaling.inputs, goals = dataset_goal_width(dataset);
    size_t numbers = count * (inputs + goals);
    if (numbers > DATA_MOST_NUMBERS)
        return failure(error, "the data would have %zu numbers, and the limit is %d", numbers,
                       DATA_MOST_NUMBERS);
    if (!rows_resize(&dataset->x, count, inputs) || !rows_resize(&dataset->goal, count, goals))
        return failure(error, "not enough memory for the data (%zu MB)", numbers * sizeof(double) / 1000000);
    return true;
}

bool dataset_allocate(Dataset *dataset, uint32_t train_count, uint32_t test_count, GError **error)
{
    if (!dataset_resize(dataset, (size_t)train_count + test_count, error))
        return false;
    dataset_divide(dataset, train_count, test_count);
    return true;
}

void dataset_divide(Dataset *dataset, uint32_t train_count, uint32_t test_count)
{
    uint32_t inputs = dataset->scaling.inputs, goals = dataset_goal_width(dataset);
    dataset->train = (Patterns){train_count, inputs, goals, dataset->x, dataset->goal};
    dataset->test = (Patterns){test_count, inputs, goals, dataset->x + (size_t)train_count * inputs,
                               dataset->goal + (size_t)train_count * goals};
}

bool dataset_scale(Dataset *dataset, GError **error)
{
    if (!scaling_fit(&dataset->scaling, &dataset->train, error))
        return false;
    scaling_apply(&dataset->scaling, dataset->train.count, dataset->x, dataset->goal);
    return dataset_scale_test_rows(dataset, error);
}

bool dataset_scale_test_rows(Dataset *dataset, GError **error)
{
    const Patterns *test = &dataset->test;
    size_t start = dataset->train.count;
    scaling_apply(&dataset->scaling, test->count, dataset->x + start * test->inputs,
                  test->goals ? dataset->goal + start * test->goals : NULL);
    return scaling_check_reach(&dataset->scaling, test, error);
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

void dataset_describe(Dataset *dataset, const char *target, const char *remark)
{
    const Scaling *shape = &dataset->scaling;
    uint32_t train = dataset->train.count, test = dataset->test.count;
    GString *text = g_string_new(NULL);
    if (dataset->train.x == dataset->test.x)
        g_string_printf(text, "%u rows, which both train and test", train);
    else
        g_string_printf(text, "%u rows, of which %u train and %u test", train + test, train, test);
    if (remark)
        g_string_append_printf(text, " (%s)", remark);

    g_string_append_printf(text, "; %u input%s; ", shape->inputs, plural(shape->inputs));
    if (dataset->unsupervised)
        g_string_append(text, "quantising them");
    else if (shape->classify)
        g_string_append_printf(text, "classifying %s into %u classes", target, shape->outputs);
    else
        g_string_append_printf(text, "approximating %s", target);
    dataset->description = g_string_free(text, false);
}
