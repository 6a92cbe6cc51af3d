#include "workloads/table/table.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "workloads/source.h"
#include "workloads/table/cell.h"

enum { LONGEST_QUOTE = 40, ROWS_TO_JUDGE_BY = 1000 };

/* Squares and sums of such numbers are still finite. */
static const double LARGEST_NUMBER = 1e100;

typedef struct {
    Table *table;
    const Selection *selection;
    Record record;
    uint32_t rows_read;
    /* Where each kind of number was first seen; its line is 0 until then. */
    struct {
        uint64_t line;
        const TableColumn *column;
    } first[CELL_KINDS];
} Reader;

void selection_clear(Selection *selection)
{
    g_free(selection->input_columns);
    g_free(selection->goal_columns);
    classes_free(selection->classes);
}

static const char *field_of(const Reader *reader, const TableColumn *column)
{
    return column->number <= reader->record.count ? reader->record.fields[column->number - 1] : "";
}

static bool fail_at(const Table *table, uint64_t line, const TableColumn *column, const char *cause,
                    GError **error)
{
    g_autofree char *name = table->named ? g_strdup_printf(" (%s)", column->name) : g_strdup("");
    return failure(error, "%s, line %" PRIu64 ", column %u%s: %s", table->path, line, column->number, name,
                   cause);
}

/* The message goes on from the field's text. */
static bool reject_field(const Reader *reader, const TableColumn *column, const char *verdict, GError **error)
{
    const char *text = field_of(reader, column);
    g_autofree char *start = g_strndup(text, LONGEST_QUOTE);
    g_autofree char *shown = cell_printable(start);
    g_autofree char *cause =
        g_strdup_printf("'%s%s' %s", shown, strlen(text) > LONGEST_QUOTE ? "..." : "", verdict);
    return fail_at(reader->table, reader->record.line, column, cause, error);
}

static bool reject_missing(const Reader *reader, const TableColumn *column, GError **error)
{
    const Record *record = &reader->record;
    if (*field_of(reader, column))
        return reject_field(reader, column, "marks a missing value; fill it in or remove the row", error);
    return fail_at(reader->table, record->line, column,
                   column->number > record->count_with_empty
                       ? "the row ends before this column"
                       : "a value is missing; fill it in or remove the row",
                   error);
}

static bool reject_text(const Reader *reader, const TableColumn *column, bool is_goal, GError **error)
{
    if (is_goal)
        return reject_field(reader, column, "is not a number; if the column holds labels, add --classify",
                            error);
    if (column->kind != COLUMN_TEXT)
        return reject_field(reader, column, "is not a number", error);
    g_autofree char *verdict = g_strdup_printf(
        "is text, and inputs must be numbers; if the column holds the labels, add --target %u, "
        "and otherwise --ignore %u",
        column->number, column->number);
    return reject_field(reader, column, verdict, error);
}

static bool note_first_of_kind(Reader *reader, const TableColumn *column, CellKind kind, GError **error)
{
    reader->first[kind].line = reader->record.line;
    reader->first[kind].column = column;
    reader->table->decimal_comma |= kind >= CELL_COMMA;
    if (reader->table->decimal_comma && reader->first[CELL_POINT].line)
        return reject_field(reader, column,
                            kind == CELL_POINT ? "has a decimal point, but an earlier number has a comma"
                                               : "has a comma, but an earlier number has a decimal point",
                            error);
    return true;
}

/* Semicolons are there because of decimal commas. Elsewhere some number must show that a comma is one. */
static bool check_commas(const Reader *reader, GError **error)
{
    uint64_t line = reader->first[CELL_COMMA_OR_THOUSANDS].line;
    if (!line || reader->first[CELL_COMMA].line || reader->table->separator == ';')
        return true;
    return fail_at(reader->table, line, reader->first[CELL_COMMA_OR_THOUSANDS].column,
                   "the comma may mark decimals or thousands; write the numbers without commas", error);
}

static bool read_numbers(Reader *reader, const uint32_t *columns, uint32_t count, bool are_goals,
                         double *values, GError **error)
{
    for (uint32_t i = 0; i < count; i++) {
        const TableColumn *column = &reader->table->columns[columns[i]];
        CellKind kind = cell_read(field_of(reader, column), &values[i]);
        if (kind == CELL_MISSING)
            return reject_missing(reader, column, error);
        if (kind == CELL_TEXT)
            return reject_text(reader, column, are_goals, error);
        if (fabs(values[i]) > LARGEST_NUMBER)
            return reject_field(reader, column, "is too large; the limit is 1e100", error);
        if (!reader->first[kind].line && !note_first_of_kind(reader, column, kind, error))
            return false;
    }
    return true;
}

static bool check_new_label(const Reader *reader, const TableColumn *column, GError **error)
{
    const Classes *classes = reader->selection->classes;
    const char *label = field_of(reader, column);
    double value;
    if (!*label)
        return reject_missing(reader, column, error);
    if (classes->closed)
        return reject_field(reader, column, "is a label that no training row has", error);
    if (cell_read(label, &value) == CELL_MISSING && !classes->allow_marks)
        return reject_field(reader, column, "marks a missing value; if it is a label, add --classify", error);
    if (!g_utf8_validate(label, -1, NULL))
        return reject_field(reader, column, "is not UTF-8 text; save the table as CSV in UTF-8", error);
    for (const char *letter = label; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            return reject_field(reader, column, "is a label with a line break or control character", error);
    if (classes->labels->len == DATA_MOST_CLASSES)
        return reject_field(reader, column, "is one label more than the limit of 65536 classes", error);
    return true;
}

static bool read_label(const Reader *reader, double *goal, GError **error)
{
    const TableColumn *column = &reader->table->columns[reader->selection->goal_columns[0]];
    Classes *classes = reader->selection->classes;
    uint32_t number;
    if (!classes_find(classes, field_of(reader, column), &number)) {
        if (!check_new_label(reader, column, error))
            return false;
        number = classes_add(classes, field_of(reader, column));
    }
    *goal = number;
    return true;
}

/* Nothing may stand after the last column, or in one that was blank at first. */
static bool check_strays(const Reader *reader, GError **error)
{
    const Table *table = reader->table;
    uint32_t last = table->columns[table->count - 1].number;
    if (reader->record.count <= last && table->count + table->row_names == last)
        return true;
    const TableColumn *next = table->columns, *end = next + table->count;
    for (uint32_t number = 1 + table->row_names; number <= reader->record.count; number++) {
        if (next < end && next->number == number)
            next++;
        else if (*reader->record.fields[number - 1])
            return failure(error, "%s, line %" PRIu64 ", column %u: a value outside the table's %u columns",
                           table->path, reader->record.line, number, table->count);
    }
    return true;
}

static bool read_row(Reader *reader, double *x, double *goal, GError **error)
{
    const Selection *wanted = reader->selection;
    return check_strays(reader, error) &&
           read_numbers(reader, wanted->input_columns, wanted->inputs, false, x, error) &&
           (wanted->classes ? read_label(reader, goal, error)
                            : read_numbers(reader, wanted->goal_columns, wanted->goals, true, goal, error));
}

/* Large blocks grow by remapping pages, not by copying, so the peak stays near the size of the numbers. A
 * file that is heading for twice the limit is refused without reading on. */
static bool make_room(const Reader *reader, double **x, double **goal, size_t *room, GError **error)
{
    const Selection *wanted = reader->selection;
    size_t most_rows = MIN(DATA_MOST_ROWS, DATA_MOST_NUMBERS / (wanted->inputs + wanted->goals));
    double likely_rows = reader->rows_read / records_share_read(reader->table->records);
    if (*room >= most_rows ||
        (reader->rows_read >= ROWS_TO_JUDGE_BY && likely_rows > 2.0 * (double)most_rows))
        return failure(error, "%s is too long: the data may have at most %d rows and %d numbers",
                       reader->table->path, DATA_MOST_ROWS, DATA_MOST_NUMBERS);
    *room = MIN(*room + *room / 8 + 64, most_rows);
    if (!rows_resize(x, *room, wanted->inputs) || !rows_resize(goal, *room, wanted->goals))
        return failure(error, "%s, line %" PRIu64 ": not enough memory for more rows", reader->table->path,
                       reader->record.line);
    return true;
}

bool table_read(Table *table, const Selection *selection, double **x, double **goal, uint32_t *count,
                GError **error)
{
    Reader reader = {.table = table, .selection = selection};
    records_restart(table->records, table->separator);
    records_stop_keeping(table->records);
    for (size_t room = *count;;) {
        if (!records_next(table->records, &reader.record, error))
            return false;
        if (reader.record.count == 0)
            return check_commas(&reader, error);
        if (reader.record.line < table->first_line)
            continue;
        size_t row = *count;
        if ((row == room && !make_room(&reader, x, goal, &room, error)) ||
            !read_row(&reader, *x + row * selection->inputs, *goal + row * selection->goals, error))
            return false;
        ++*count;
        reader.rows_read++;
    }
}
