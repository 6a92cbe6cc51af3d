/* A user's table as a dataset: for training, or as new rows for a trained model. */
#include "workloads/scaling.h"
#include "workloads/series.h"
#include "workloads/source.h"
#include "workloads/split.h"
#include "workloads/table/hint.h"
#include "workloads/table/select.h"

static const double DEFAULT_SPLIT = 0.8;

static void name_column(Column *column, const Table *table, uint32_t place)
{
    column_set_source(column, table->columns[place].name, place);
}

static void take_shape(Dataset *dataset, const Table *table, const Selection *selection)
{
    const Classes *classes = selection->classes;
    Scaling *scaling = &dataset->scaling;
    dataset_set_shape(dataset, selection->inputs, classes ? classes->labels->len : selection->goals, classes);
    for (uint32_t i = 0; i < scaling->inputs; i++)
        name_column(&scaling->input_columns[i], table, selection->input_columns[i]);
    for (uint32_t i = 0; i < selection->goals; i++)
        name_column(classes ? &scaling->label_column : &scaling->output_columns[i], table,
                    selection->goal_columns[i]);
    for (uint32_t i = 0; classes && i < scaling->outputs; i++)
        column_rename(&scaling->output_columns[i], classes->labels->pdata[i]);
    scaling->named = table->named;
    scaling->table_width = table->count;
}

/* Reads a series and appends its patterns to the dataset's *count rows. Without `need_goals` they go on to
 * the last value, whose target is still to come. */
static bool append_series(Dataset *dataset, Table *table, const Selection *selection, bool need_goals,
                          uint32_t *count, GError **error)
{
    g_autofree double *values = NULL;
    g_autofree double *no_goals = NULL;
    uint32_t length = 0;
    if (!table_read(table, selection, &values, &no_goals, &length, error))
        return false;

    const Scaling *scaling = &dataset->scaling;
    uint32_t span = series_longest_lag(scaling) + (need_goals ? scaling->horizon : 0);
    if (length <= span)
        return failure(error, "%s has %u values, but one pattern with these lags and horizon takes %u",
                       table->path, length, span + 1);
    size_t start = *count;
    *count += length - span;
    if (!dataset_resize(dataset, *count, error))
        return false;
    series_unroll(scaling, values, length - span, dataset->x + start * scaling->inputs,
                  need_goals ? dataset->goal + start : NULL);
    return true;
}

/* Appends a further table's rows, unscaled. Sets *has_goals, which says at first whether they are needed. */
static bool append_table(Dataset *dataset, const char *path, bool *has_goals, uint32_t *count, GError **error)
{
    g_autoptr(Table) table = table_open(path, error);
    g_auto(Selection) selection = {0};
    if (!table || !select_as_before(table, &dataset->scaling, *has_goals, &selection, error))
        return false;
    if (dataset->scaling.lags)
        return append_series(dataset, table, &selection, *has_goals, count, error);
    *has_goals = selection.goals > 0;
    return table_read(table, &selection, &dataset->x, &dataset->goal, count, error);
}

static bool read_series(Dataset *dataset, const DataRequest *request, Table *table,
                        const Selection *selection, uint32_t *count, GError **error)
{
    if (request->classify || request->ignore)
        return misuse(error, "%s has no effect on a series", request->classify ? "--classify" : "--ignore");
    uint32_t place = selection->input_columns[0];
    if (!series_set_shape(dataset, request, table->columns[place].name, place, "0,1,2,3", 1, error))
        return false;
    dataset->scaling.named = table->named;
    dataset->scaling.table_width = table->count;
    return append_series(dataset, table, selection, true, count, error);
}

static bool read_rows(Dataset *dataset, Table *table, const Selection *selection, uint32_t *count,
                      GError **error)
{
    if (!table_read(table, selection, &dataset->x, &dataset->goal, count, error))
        return false;
    if (selection->classes)
        classes_sort(selection->classes, dataset->goal, *count);
    take_shape(dataset, table, selection);
    const Scaling *shape = &dataset->scaling;
    if (shape->classify && shape->outputs < 2)
        return failure(error,
                       "%s: every label in '%s' is '%s', and classifying needs 2 classes; is another column "
                       "the --target?",
                       table->path, shape->label_column.name, shape->output_columns[0].name);

    dataset_divide(dataset, *count, 0);
    dataset->hint = table_hint(table, shape, &dataset->train);
    split_shuffle(dataset, *count);
    return true;
}

static bool find_test_rows(Dataset *dataset, const DataRequest *request, uint32_t count, GError **error)
{
    uint32_t train_count = count;
    double share = request->split ? request->split : DEFAULT_SPLIT;
    if (request->test_file) {
        if (!append_table(dataset, request->test_file, &(bool){true}, &count, error))
            return false;
    } else if (count > 1) {
        train_count = dataset->scaling.classify ? split_by_class(dataset, count, share)
                                                : split_train_count(count, share);
    }
    if (train_count == count)
        return failure(error, "%s has too few rows%s to set some aside for testing; add rows, or give --test",
                       request->source, dataset->scaling.classify ? " of each class" : "");
    dataset_divide(dataset, train_count, count - train_count);
    return true;
}

static char *describe_target(const Scaling *shape)
{
    if (shape->lags)
        return series_describe(shape);
    if (shape->classify)
        return g_strdup_printf("'%s'", shape->label_column.name);
    GString *names = g_string_new(NULL);
    for (uint32_t i = 0; i < shape->outputs; i++)
        g_string_append_printf(names, i ? ", '%s'" : "'%s'", shape->output_columns[i].name);
    return g_string_free(names, false);
}

static void describe(Dataset *dataset, const DataRequest *request, const Table *table)
{
    const Scaling *shape = &dataset->scaling;
    const char *split = request->test_file ? "test rows from their own file"
                        : shape->lags      ? "split in time order"
                        : shape->classify  ? "each class split at random"
                                           : "split at random";
    g_autofree char *layout = table_describe_layout(table);
    g_autofree char *remark = g_strdup_printf("%s; %s", layout, split);
    g_autofree char *target = describe_target(shape);
    dataset_describe(dataset, target, remark);
}

bool table_load(Dataset *dataset, const DataRequest *request, int variant G_GNUC_UNUSED, GError **error)
{
    if (request->split && request->test_file)
        return misuse(error, "--split has no effect when --test gives the test rows");
    if (!(request->split >= 0 && request->split < 1))
        return misuse(error, "--split is the share of rows that trains, above 0 and below 1");
    g_autoptr(Table) table = table_open(request->source, error);
    if (!table)
        return false;

    bool series = request->lags || request->horizon || (table->count == 1 && !request->unsupervised);
    g_auto(Selection) selection = {0};
    uint32_t count = 0;
    if (!select_as_requested(table, request, series, &selection, error) ||
        !(series ? read_series(dataset, request, table, &selection, &count, error)
                 : read_rows(dataset, table, &selection, &count, error)) ||
        !find_test_rows(dataset, request, count, error))
        return false;
    describe(dataset, request, table);
    return dataset_scale(dataset, error);
}

bool table_load_new(Dataset *dataset, const char *path, GError **error)
{
    bool has_goals = false;
    uint32_t count = 0;
    if (!append_table(dataset, path, &has_goals, &count, error))
        return false;
    dataset_divide(dataset, 0, count);
    if (!has_goals)
        dataset->test.goals = 0;
    return true;
}
