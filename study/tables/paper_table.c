#include "study/tables/paper_table.h"

#include <math.h>

#define FOR_EACH_CELL(cell, table)                                                                  \
    for (const PaperCell *cell = (const PaperCell *)(table)->cells->data;              /* NOLINT */ \
         cell && cell < (const PaperCell *)(table)->cells->data + (table)->cells->len; /* NOLINT */ \
         cell++)                                                                       /* NOLINT */

/* Equal texts get one address, so they are compared by it. */
static const char *keep(PaperTable *table, const char *text)
{
    return text ? g_string_chunk_insert_const(table->texts, text) : NULL;
}

PaperTable *paper_table_new(const char *number, const char *title)
{
    PaperTable *table = g_new(PaperTable, 1);
    table->texts = g_string_chunk_new(1024);
    table->cells = g_array_new(FALSE, FALSE, sizeof(PaperCell));
    table->number = keep(table, number);
    table->title = keep(table, title);
    table->row_heading = "Design";
    return table;
}

void paper_table_free(PaperTable *table)
{
    g_array_unref(table->cells);
    g_string_chunk_free(table->texts);
    g_free(table);
}

void paper_table_add(PaperTable *table, PaperCell cell)
{
    const char **texts[] = {&cell.task, &cell.row, &cell.column, &cell.heading, &cell.note};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = keep(table, *texts[i]);
    g_array_append_val(table->cells, cell);
}

GPtrArray *paper_tables_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)paper_table_free);
}

static gboolean same_column(const void *a, const void *b)
{
    return ((const PaperCell *)a)->column == ((const PaperCell *)b)->column;
}

static gboolean same_row(const void *first, const void *second)
{
    const PaperCell *a = first, *b = second;
    return a->task == b->task && a->row == b->row;
}

/* The first cell of each row, or of each column. */
static GPtrArray *distinct_cells(const PaperTable *table, GEqualFunc same)
{
    GPtrArray *firsts = g_ptr_array_new();
    FOR_EACH_CELL (cell, table)
        if (!g_ptr_array_find_with_equal_func(firsts, cell, same, NULL))
            g_ptr_array_add(firsts, (void *)cell);
    return firsts;
}

static const PaperCell *cell_at(const PaperTable *table, const PaperCell *row, const PaperCell *column)
{
    static const PaperCell blank = {.value = NAN, .printed = NAN};
    FOR_EACH_CELL (cell, table)
        if (same_row(cell, row) && same_column(cell, column))
            return cell;
    return &blank;
}

static bool is_printed(const PaperTable *table, const PaperCell *column)
{
    FOR_EACH_CELL (cell, table)
        if (same_column(cell, column) && !isnan(cell->printed))
            return true;
    return false;
}

static void add_number(Grid *grid, double number, int decimals)
{
    if (isnan(number))
        grid_text(grid, "-");
    else if (decimals)
        grid_text(grid, "%.*f", decimals, number);
    else
        grid_amount(grid, number);
}

/* Cells with the same note share its number. */
static void mark_note(GString *marks, const char *note, GPtrArray *seen)
{
    unsigned place = seen->len;
    if (!g_ptr_array_find(seen, note, &place))
        g_ptr_array_add(seen, (char *)note);
    g_autofree char *mark = g_strdup_printf("[%u] ", place + 1);
    if (!strstr(marks->str, mark))
        g_string_append(marks, mark);
}

static void add_row(Grid *grid, const PaperTable *table, const PaperCell *row, const GPtrArray *columns,
                    GPtrArray *seen)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    grid_text(grid, "%s", row->task);
    grid_text(grid, "%s", row->row);
    for (unsigned i = 0; i < columns->len; i++) {
        const PaperCell *cell = cell_at(table, row, columns->pdata[i]);
        add_number(grid, cell->value, cell->decimals);
        if (is_printed(table, columns->pdata[i]))
            add_number(grid, cell->printed, cell->decimals);
        if (cell->note)
            mark_note(marks, cell->note, seen);
    }
    grid_text(grid, "%s", g_strchomp(marks->str));
}

Grid *paper_table_grid(const PaperTable *table, GPtrArray *notes)
{
    g_autoptr(GPtrArray) columns = distinct_cells(table, same_column);
    g_autoptr(GPtrArray) rows = distinct_cells(table, same_row);
    g_autoptr(GString) headings = g_string_new("Task|");
    g_string_append(headings, table->row_heading);
    for (unsigned i = 0; i < columns->len; i++)
        g_string_append_printf(headings, "|>%s%s", ((const PaperCell *)columns->pdata[i])->heading,
                               is_printed(table, columns->pdata[i]) ? "|>printed" : "");
    Grid *grid = grid_new(g_string_append(headings, "|Notes")->str);
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    for (unsigned i = 0; i < rows->len; i++)
        add_row(grid, table, rows->pdata[i], columns, seen);
    for (unsigned i = 0; i < seen->len; i++)
        g_ptr_array_add(notes, g_strdup_printf("[%u] %s", i + 1, (const char *)seen->pdata[i]));
    return grid;
}

/* Appends a record of each cell to an array. */
static void paper_table_records(const PaperTable *table, const char *library, json_t *records)
{
    FOR_EACH_CELL (cell, table)
        json_array_append_new(
            records, json_pack("{sssssssssososbsoso}", "table", table->number, "task", cell->task, "row",
                               cell->row, "column", cell->column, "value", record_number(cell->value),
                               "printed", record_number(cell->printed), "agrees", cell->agrees, "note",
                               record_text(cell->note ?: ""), "costs", record_text(library)));
}

static void write_for_people(const PaperTable *table, Style style, FILE *stream)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Grid) grid = paper_table_grid(table, notes);
    write_heading(style, stream, "Table %s: %s", table->number, table->title);
    grid_write(grid, style, stream);
    for (unsigned i = 0; i < notes->len; i++)
        write_paragraph(style, stream, "%s", (const char *)notes->pdata[i]);
}

void paper_tables_write(const GPtrArray *tables, const char *library, Style style, FILE *stream)
{
    g_autoptr(json_t) cells = json_array();
    for (unsigned i = 0; i < tables->len; i++) {
        if (style_is_for_people(style))
            write_for_people(tables->pdata[i], style, stream);
        else
            paper_table_records(tables->pdata[i], library, cells);
    }
    if (style == STYLE_CSV)
        records_write_csv(cells, stream);
    if (style == STYLE_JSON) {
        g_autoptr(json_t) record = json_pack("{sosO}", "costs", record_text(library), "cells", cells);
        record_write_json(record, stream);
    }
}
