#include "workloads/series.h"

#include "support/parse.h"
#include "workloads/source.h"

static bool parse_lags(char **items, uint32_t *lags, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; items[i]; i++) {
        int64_t lag;
        if (!parse_whole(g_strstrip(items[i]), "each of --lags", 0, SERIES_MOST_STEPS, &lag, error))
            return false;
        lags[i] = (uint32_t)lag;
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(lags[i])))
            return misuse(error, "--lags has %u twice", lags[i]);
    }
    return true;
}

bool series_set_shape(Dataset *dataset, const DataRequest *request, const char *name, uint32_t place,
                      const char *default_lags, uint32_t default_horizon, GError **error)
{
    if (request->horizon < 0 || request->horizon > SERIES_MOST_STEPS)
        return misuse(error, "--horizon must be from 1 to %d", SERIES_MOST_STEPS);
    g_auto(GStrv) items = g_strsplit(request->lags ? request->lags : default_lags, ",", -1);
    uint32_t count = g_strv_length(items);
    if (count == 0 || count > DATA_MOST_COLUMNS)
        return misuse(error, "--lags takes 1 to %d steps back, such as 0,1,2", DATA_MOST_COLUMNS);

    Scaling *scaling = &dataset->scaling;
    dataset_set_shape(dataset, count, 1, false);
    scaling->horizon = request->horizon ? (uint32_t)request->horizon : default_horizon;
    scaling->lags = g_new0(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        column_set_source(&scaling->input_columns[i], name, place);
    column_set_source(&scaling->output_columns[0], name, place);
    scaling->table_width = place + 1;
    return parse_lags(items, scaling->lags, error);
}

uint32_t series_longest_lag(const Scaling *scaling)
{
    uint32_t longest = 0;
    for (uint32_t i = 0; i < scaling->inputs; i++)
        longest = MAX(longest, scaling->lags[i]);
    return longest;
}

void series_unroll(const Scaling *scaling, const double *values, uint32_t count, double *x, double *goal)
{
    const double *now = values + series_longest_lag(scaling);
    for (uint32_t row = 0; row < count; row++, now++) {
        for (uint32_t i = 0; i < scaling->inputs; i++)
            *x++ = *(now - scaling->lags[i]);
        if (goal)
            goal[row] = now[scaling->horizon];
    }
}

char *series_describe(const Scaling *scaling)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s(t+%u) from lags ", scaling->input_columns[0].name, scaling->horizon);
    for (uint32_t i = 0; i < scaling->inputs; i++)
        g_string_append_printf(text, i ? ",%u" : "%u", scaling->lags[i]);
    return g_string_free(text, false);
}
