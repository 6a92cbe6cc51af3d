#include "workloads/table/hint.h"

#include <inttypes.h>
#include <math.h>

enum { FEW_VALUES = 32, ROWS_FOR_A_VALUE = 4, FEWEST_STEPS = 10 };

/* How many values a target takes, if they are few and whole; otherwise 0. */
static uint32_t few_whole_values(const Patterns *rows)
{
    double values[FEW_VALUES];
    uint32_t count = 0;
    for (uint32_t row = 0; row < rows->count; row++) {
        double value = rows->goal[row];
        uint32_t i = 0;
        while (i < count && values[i] != value)
            i++;
        if (i == FEW_VALUES || value != floor(value))
            return 0;
        values[i] = value;
        count = MAX(count, i + 1);
    }
    return count >= 2 && count * ROWS_FOR_A_VALUE <= rows->count ? count : 0;
}

static bool first_input_counts_up(const Patterns *rows)
{
    if (rows->count < FEWEST_STEPS)
        return false;
    double step = rows->x[rows->inputs] - rows->x[0];
    for (size_t row = 1; row < rows->count; row++)
        if (rows->x[row * rows->inputs] - rows->x[(row - 1) * rows->inputs] != step)
            return false;
    return step >= 1;
}

static bool first_label_is_alone(const Patterns *rows)
{
    for (uint32_t row = 1; row < rows->count; row++)
        if (rows->goal[row] == rows->goal[0])
            return false;
    return true;
}

char *table_hint(const Table *table, const Scaling *shape, const Patterns *rows)
{
    if (table->counts_columns)
        return g_strdup_printf("line %" PRIu64 " was read as data; if 0, 1, 2 number the columns, remove it",
                               table->first_line);
    if (!table->named && shape->classify && first_label_is_alone(rows))
        return g_strdup_printf(
            "line %" PRIu64 " was read as data, but no other row has its label; if it is a header, remove it",
            table->first_line);

    const Column *first = &shape->input_columns[0];
    if (first_input_counts_up(rows))
        return rows->inputs == 1
                   ? g_strdup_printf("'%s' rises in equal steps; to predict a series from its own past, add "
                                     "--lags 0,1,2,3",
                                     first->name)
                   : g_strdup_printf(
                         "'%s' rises in equal steps; if it only numbers the rows, add --ignore %u",
                         first->name, table->columns[first->place].number);

    uint32_t values = rows->goals == 1 && !shape->classify ? few_whole_values(rows) : 0;
    if (values)
        return g_strdup_printf("'%s' has only %u whole values; if they are classes, add --classify",
                               shape->output_columns[0].name, values);
    return NULL;
}
