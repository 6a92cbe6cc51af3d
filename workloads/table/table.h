/* A user's table. Opening it works out its layout from its first rows (layout.c); the caller then says
 * which columns it wants, and reads them all in one pass (table.c). */
#pragma once

#include "workloads/table/classes.h"
#include "workloads/table/records.h"

/* Most of what the column holds in the first rows. */
typedef enum { COLUMN_NUMBERS, COLUMN_TEXT, COLUMN_EMPTY } ColumnKind;

typedef struct {
    char *name;      /* from the header, or "column 3" */
    uint32_t number; /* its place in the file, from 1 */
    ColumnKind kind;
} TableColumn;

typedef struct {
    char *path;
    Records *records;
    char separator;
    bool named;          /* it has a header */
    bool row_names;      /* its first field, which the header leaves unnamed, only names the row */
    bool counts_columns; /* it has no header, unless its first row, which starts 0, 1, 2, is one */
    bool decimal_comma;  /* known once it has been read */
    uint64_t first_line; /* of the data */
    uint32_t count;
    TableColumn *columns; /* blank columns and row names are left out */
} Table;

Table *table_open(const char *path, GError **error);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Which of table->columns to read. With `classes`, the one goal is a label and becomes its class number. */
typedef struct {
    uint32_t inputs, goals;
    uint32_t *input_columns, *goal_columns;
    Classes *classes;
} Selection;

void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

/* Appends the table's rows to the *count that *x and *goal hold. They stay the caller's, even on failure. */
bool table_read(Table *table, const Selection *selection, double **x, double **goal, uint32_t *count,
                GError **error);

/* "semicolons, decimal commas, a header". Release it with g_free. */
char *table_describe_layout(const Table *table);
