#include "workloads/source.h"

#include "workloads/scaling.h"

static Column *plain_columns(uint32_t count, const char *prefix)
{
    Column *columns = g_new(Column, count);
    for (uint32_t i = 0; i < count; i++)
        columns[i] = (Column){.name = g_strdup_printf("%s%u", prefix, i + 1), .gain = 1};
    return columns;
}

void dataset_set_shape(Dataset *dataset, uint32_t inputs, uint32_t outputs, bool classify)
{
    dataset->scaling = (Scaling){
        .inputs = inputs,
        .outputs = outputs,
        .classify = classify,
        .input_columns = plain_columns(inputs, "x"),
        .output_columns = plain_columns(outputs, classify ? "" : "y"),
    };
}

void column_rename(Column *column, const char *name)
{
    g_free(column->name);
    column->name = g_strdup(name);
}

uint32_t dataset_goal_width(const Dataset *dataset)
{
    return dataset->scaling.classify ? 1 : dataset->scaling.outputs;
}

bool dataset_allocate(Dataset *dataset, uint32_t train_count, uint32_t test_count, GError **error)
{
    size_t rows = (size_t)train_count + test_count;
    dataset->x = allocate_array(rows * dataset->scaling.inputs, sizeof(double), "the inputs", error);
    if (!dataset->x)
        return false;
    dataset->goal = allocate_array(rows * dataset_goal_width(dataset), sizeof(double), "the targets", error);
    if (!dataset->goal)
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
    scaling_apply(&dataset->scaling, dataset->train.count + dataset->test.count, dataset->x, dataset->goal);
    return true;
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
