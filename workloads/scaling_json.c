#include "workloads/scaling_json.h"

#include <math.h>

#include "workloads/series.h"

static json_t *columns_to_json(const Column *columns, uint32_t count)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(array, json_pack("{ss sI sf sf}", "name", columns[i].name, "place",
                                               (json_int_t)columns[i].place, "offset", columns[i].offset,
                                               "gain", columns[i].gain));
    return array;
}

json_t *scaling_to_json(const Scaling *scaling)
{
    json_t *json =
        json_pack("{sb sI so so}", "named", scaling->named, "table_width", (json_int_t)scaling->table_width,
                  "inputs", columns_to_json(scaling->input_columns, scaling->inputs), "outputs",
                  columns_to_json(scaling->output_columns, scaling->outputs));
    if (scaling->classify)
        json_object_set_new(json, "labels",
                            json_pack("{ss sI}", "name", scaling->label_column.name, "place",
                                      (json_int_t)scaling->label_column.place));
    if (scaling->lags) {
        json_t *lags = json_array();
        for (uint32_t i = 0; i < scaling->inputs; i++)
            json_array_append_new(lags, json_integer(scaling->lags[i]));
        json_object_set_new(json, "series",
                            json_pack("{so sI}", "lags", lags, "horizon", (json_int_t)scaling->horizon));
    }
    return json;
}

static bool damaged(const char *cause, GError **error)
{
    return failure(error, "the scaling is damaged: %s", cause);
}

static bool take_name_and_place(Column *column, const char *name, json_int_t place, uint32_t width,
                                GError **error)
{
    column->name = g_strdup(name);
    column->place = (uint32_t)place;
    return (place >= 0 && place < width) || damaged("a column's place lies outside the table", error);
}

static bool read_columns(json_t *array, uint32_t width, Column **columns, uint32_t *count, GError **error)
{
    if (!json_is_array(array) || json_array_size(array) > DATA_MOST_COLUMNS)
        return damaged("inputs and outputs must be lists of at most 65536 columns", error);
    *count = (uint32_t)json_array_size(array);
    *columns = g_new0(Column, *count);
    for (uint32_t i = 0; i < *count; i++) {
        Column *column = &(*columns)[i];
        const char *name;
        json_int_t place;
        json_error_t problem;
        if (json_unpack_ex(json_array_get(array, i), &problem, JSON_STRICT, "{ss sI sF sF}", "name", &name,
                           "place", &place, "offset", &column->offset, "gain", &column->gain) != 0)
            return damaged(problem.text, error);
        if (!take_name_and_place(column, name, place, width, error))
            return false;
        if (column->gain != 0 && !(column->gain > 0 && isnormal(column->gain)))
            return damaged("a gain is negative or too small", error);
    }
    return true;
}

static bool read_labels(json_t *json, Scaling *scaling, GError **error)
{
    const char *name;
    json_int_t place;
    json_error_t problem;
    if (json_unpack_ex(json, &problem, JSON_STRICT, "{ss sI}", "name", &name, "place", &place) != 0)
        return damaged(problem.text, error);
    if (scaling->outputs < 2)
        return damaged("classifying needs at least 2 classes", error);
    scaling->classify = true;
    return take_name_and_place(&scaling->label_column, name, place, scaling->table_width, error);
}

static bool read_steps(json_t *json, uint32_t *steps, GError **error)
{
    json_int_t value = json_integer_value(json);
    *steps = (uint32_t)value;
    return (json_is_integer(json) && value >= 0 && value <= SERIES_MOST_STEPS) ||
           damaged("a lag or horizon is not a whole number from 0 to 1000000", error);
}

static bool read_series(json_t *json, Scaling *scaling, GError **error)
{
    json_t *lags = json_object_get(json, "lags");
    if (json_array_size(lags) != scaling->inputs || scaling->outputs > 1)
        return damaged("a series has a lag for each input, and one output", error);
    scaling->lags = g_new0(uint32_t, scaling->inputs);
    for (uint32_t i = 0; i < scaling->inputs; i++)
        if (!read_steps(json_array_get(lags, i), &scaling->lags[i], error))
            return false;
    return read_steps(json_object_get(json, "horizon"), &scaling->horizon, error);
}

static bool read_scaling(json_t *json, Scaling *scaling, GError **error)
{
    int named;
    json_int_t width;
    json_t *inputs, *outputs, *labels = NULL, *series = NULL;
    json_error_t problem;
    if (json_unpack_ex(json, &problem, JSON_STRICT, "{sb sI so so s?o s?o}", "named", &named, "table_width",
                       &width, "inputs", &inputs, "outputs", &outputs, "labels", &labels, "series",
                       &series) != 0)
        return damaged(problem.text, error);
    if (width < 1 || width > 2 * DATA_MOST_COLUMNS || json_array_size(inputs) == 0)
        return damaged("it needs a table's width and at least one input", error);
    scaling->named = named;
    scaling->table_width = (uint32_t)width;
    return read_columns(inputs, scaling->table_width, &scaling->input_columns, &scaling->inputs, error) &&
           read_columns(outputs, scaling->table_width, &scaling->output_columns, &scaling->outputs, error) &&
           (!labels || read_labels(labels, scaling, error)) &&
           (!series || read_series(series, scaling, error));
}

bool scaling_from_json(json_t *json, Scaling *scaling, GError **error)
{
    *scaling = (Scaling){0};
    if (read_scaling(json, scaling, error))
        return true;
    scaling_clear(scaling);
    return false;
}
