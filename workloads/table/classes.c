#include "workloads/table/classes.h"

#include <string.h>

#include "support/parse.h"
#include "workloads/table/cell.h"

Classes *classes_new(void)
{
    Classes *classes = g_new0(Classes, 1);
    classes->labels = g_ptr_array_new_with_free_func(g_free);
    classes->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return classes;
}

void classes_free(Classes *classes)
{
    if (!classes)
        return;
    g_ptr_array_unref(classes->labels);
    g_hash_table_unref(classes->numbers);
    g_free(classes);
}

/* Whole numbers past 15 digits are compared as text, since a double may not tell them apart. */
static char *plain_spelling(const char *label)
{
    double value;
    if (cell_is_number(cell_read(label, &value)) && ABS(value) < 1e15)
        return real_text(value + 0.0);
    return g_strdup(label);
}

bool classes_find(const Classes *classes, const char *label, uint32_t *number)
{
    void *found;
    if (!g_hash_table_lookup_extended(classes->numbers, label, NULL, &found)) {
        g_autofree char *plain = plain_spelling(label);
        if (!g_hash_table_lookup_extended(classes->numbers, plain, NULL, &found))
            return false;
    }
    *number = GPOINTER_TO_UINT(found);
    return true;
}

static void enter(Classes *classes, const char *label, uint32_t number)
{
    g_hash_table_insert(classes->numbers, g_strdup(label), GUINT_TO_POINTER(number));
    g_hash_table_insert(classes->numbers, plain_spelling(label), GUINT_TO_POINTER(number));
}

uint32_t classes_add(Classes *classes, const char *label)
{
    enter(classes, label, classes->labels->len);
    g_ptr_array_add(classes->labels, g_strdup(label));
    return classes->labels->len - 1;
}

static int compare_labels(const void *first, const void *second)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    double a_value = 0, b_value = 0;
    bool a_number = cell_is_number(cell_read(a, &a_value)), b_number = cell_is_number(cell_read(b, &b_value));
    if (a_number != b_number)
        return a_number ? -1 : 1;
    return a_value < b_value ? -1 : a_value > b_value ? 1 : strcmp(a, b);
}

void classes_sort(Classes *classes, double *goal, uint32_t count)
{
    g_ptr_array_sort(classes->labels, compare_labels);
    g_autofree uint32_t *renumbered = g_new0(uint32_t, classes->labels->len);
    for (uint32_t number = 0; number < classes->labels->len; number++) {
        const char *label = classes->labels->pdata[number];
        renumbered[GPOINTER_TO_UINT(g_hash_table_lookup(classes->numbers, label))] = number;
        enter(classes, label, number);
    }
    for (uint32_t row = 0; row < count; row++)
        goal[row] = renumbered[(uint32_t)goal[row]];
}
