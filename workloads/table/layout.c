/* Works out a table's separator, header and columns from its first rows. Where they could be read in two
 * ways, it says so rather than guess. */
#include <inttypes.h>
#include <string.h>

#include "workloads/table/cell.h"
#include "workloads/table/table.h"

enum { SAMPLE_ROWS = 200, SAMPLE_BYTES = 1 << 20, FEWEST_SAMPLE_ROWS = 4 };

typedef struct {
    Record record; /* with fields of its own */
    uint32_t numbers;
} SampleRow;

/* The first rows as one separator splits them. */
typedef struct {
    char separator;
    int count;
    SampleRow rows[SAMPLE_ROWS];
    size_t number_bytes; /* how much of the text it turns into numbers */
    GError *error;       /* what cut it short */
} Sample;

static void sample_free(Sample *sample)
{
    for (int i = 0; i < sample->count; i++)
        g_strfreev(sample->rows[i].record.fields);
    g_clear_error(&sample->error);
    g_free(sample);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

static const char *field_at(const SampleRow *row, uint32_t field)
{
    return field < row->record.count ? row->record.fields[field] : "";
}

static CellKind kind_at(const SampleRow *row, uint32_t field)
{
    double value;
    return cell_read(field_at(row, field), &value);
}

static Sample *take_sample(Records *records, char separator)
{
    Sample *sample = g_new0(Sample, 1);
    sample->separator = separator;
    records_restart(records, separator);
    Record record;
    size_t bytes = 0;
    while (sample->count < (bytes < SAMPLE_BYTES ? SAMPLE_ROWS : FEWEST_SAMPLE_ROWS) &&
           records_next(records, &record, &sample->error) && record.count) {
        SampleRow *row = &sample->rows[sample->count++];
        row->record = record;
        row->record.fields = g_new0(char *, record.count + 1);
        for (uint32_t i = 0; i < record.count; i++) {
            size_t size = strlen(record.fields[i]) + 1;
            row->record.fields[i] = g_memdup2(record.fields[i], size);
            bytes += size;
            if (cell_is_number(kind_at(row, i))) {
                row->numbers++;
                sample->number_bytes += size;
            }
        }
    }
    return sample;
}

/* The commonest number of fields among rows with numbers. A header has half a vote. */
static uint32_t usual_width(const Sample *sample)
{
    uint32_t width = 0, most_votes = 0;
    for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        uint32_t votes = 0;
        for (int i = 0; row->numbers && i < sample->count; i++)
            if (sample->rows[i].record.count == row->record.count)
                votes += sample->rows[i].numbers ? 2 : 1;
        if (votes > most_votes) {
            most_votes = votes;
            width = row->record.count;
        }
    }
    return width;
}

/* Split at commas, one column with decimal commas shows as a lone name and, somewhere, a lone number. */
static bool is_one_named_column(const Sample *sample)
{
    int first = 0;
    while (first < sample->count && !sample->rows[first].numbers)
        first++;
    for (int i = first; first > 0 && i < sample->count; i++)
        if (sample->rows[i].record.count == 1)
            return sample->rows[first - 1].record.count == 1;
    return false;
}

/* The separator is the one that makes the most numbers. Spaces must win clearly, since labels have them. */
static bool beats(const Sample *rival, const Sample *best)
{
    if (usual_width(rival) == 1)
        return best->separator == ',' && rival->number_bytes == best->number_bytes &&
               is_one_named_column(best);
    return rival->number_bytes > best->number_bytes &&
           (rival->separator != ' ' || rival->number_bytes >= 2 * best->number_bytes);
}

static Sample *best_sample(Records *records)
{
    Sample *best = take_sample(records, ',');
    for (const char *separator = ";\t "; *separator; separator++) {
        Sample *rival = take_sample(records, *separator);
        bool wins = beats(rival, best);
        sample_free(wins ? best : rival);
        best = wins ? rival : best;
    }
    return best;
}

static ColumnKind column_kind(const Sample *sample, int first_row, uint32_t field)
{
    int numbers = 0, texts = 0;
    for (int i = first_row; i < sample->count; i++) {
        CellKind kind = kind_at(&sample->rows[i], field);
        numbers += cell_is_number(kind);
        texts += kind == CELL_TEXT;
    }
    return texts > numbers ? COLUMN_TEXT : numbers ? COLUMN_NUMBERS : COLUMN_EMPTY;
}

static bool is_comment(const SampleRow *row)
{
    return row->numbers * 2 < row->record.count && field_at(row, 0)[0] == '#';
}

static int first_full_row(const Sample *sample, uint32_t width)
{
    int first = 0;
    while (sample->rows[first].record.count != width || sample->rows[first].numbers == 0)
        first++;
    return first;
}

static bool could_be_header(const SampleRow *row, const SampleRow *data)
{
    if (row->numbers || row->record.count < data->record.count ||
        row->record.count > data->record.count_with_empty)
        return false;
    for (uint32_t i = 0; i < row->record.count; i++)
        if (kind_at(row, i) == CELL_TEXT)
            return true;
    return false;
}

/* Where spaces part the columns, a title may have as many words as the header. */
static bool check_one_header(const Table *table, const Sample *sample, int header, const SampleRow *data,
                             GError **error)
{
    if (header == 0 || sample->separator == ' ')
        return true;
    const SampleRow *above = &sample->rows[header - 1];
    if (above->record.line + 1 == sample->rows[header].record.line && could_be_header(above, data) &&
        !is_comment(above))
        return failure(error, "%s, lines %" PRIu64 " and %" PRIu64 ": both look like column names; keep one",
                       table->path, above->record.line, above->record.line + 1);
    return true;
}

static bool looks_like_one_column(const Sample *sample, int first_row)
{
    for (int i = first_row; i < sample->count; i++) {
        const SampleRow *row = &sample->rows[i];
        if (row->record.count != 2 || kind_at(row, 0) != CELL_WHOLE || kind_at(row, 1) != CELL_WHOLE)
            return false;
    }
    return sample->separator == ',';
}

/* Without a header, only comments and rows of one text may stand above the data. Moves *first up to a row
 * that is neither, so that reading it tells what is wrong with it. */
static bool skip_titles(const Table *table, const Sample *sample, int *first, GError **error)
{
    const SampleRow *data = &sample->rows[*first];
    for (int i = 0; i < *first; i++) {
        const SampleRow *row = &sample->rows[i];
        if (is_comment(row) || (row->record.count == 1 && kind_at(row, 0) == CELL_TEXT))
            continue;
        if (row->numbers == 0 && row->record.count != data->record.count)
            return failure(error, "%s, line %" PRIu64 ": %u column names, but line %" PRIu64 " has %u values",
                           table->path, row->record.line, row->record.count, data->record.line,
                           data->record.count);
        *first = i;
        return true;
    }
    if (*first > 0 && !is_comment(data - 1) && looks_like_one_column(sample, *first))
        return failure(error,
                       "%s, line %" PRIu64
                       ", column 1: '%.20s,%.20s' may be two numbers or one with a decimal "
                       "comma; name both columns in a header, or use decimal points",
                       table->path, data->record.line, field_at(data, 0), field_at(data, 1));
    return true;
}

static bool is_blank(const Sample *sample, int first_row, uint32_t field)
{
    for (int i = first_row; i < sample->count; i++)
        if (*field_at(&sample->rows[i], field))
            return false;
    return true;
}

static void list_columns(Table *table, const Sample *sample, const SampleRow *header, int first,
                         uint32_t width)
{
    table->row_names = header && !*field_at(header, 0) && !is_blank(sample, first, 0);
    table->columns = g_new(TableColumn, width);
    for (uint32_t field = table->row_names; field < width; field++) {
        const char *name = header ? field_at(header, field) : "";
        if (*name || !is_blank(sample, first, field))
            table->columns[table->count++] = (TableColumn){
                .name = *name ? cell_printable(name) : g_strdup_printf("column %u", field + 1),
                .number = field + 1,
                .kind = column_kind(sample, first, field),
            };
    }
}

static bool counts_from_zero(const SampleRow *row)
{
    for (uint32_t i = 0; i < row->numbers; i++) {
        double value;
        if (cell_read(field_at(row, i), &value) != CELL_WHOLE || value != i)
            return false;
    }
    return row->numbers >= 3;
}

static bool find_layout(Table *table, GError **error)
{
    g_autoptr(Sample) sample = best_sample(table->records);
    uint32_t width = usual_width(sample);
    if (sample->error) {
        g_propagate_error(error, g_steal_pointer(&sample->error));
        return false;
    }
    if (sample->count == 0)
        return failure(error, "%s is empty", table->path);
    if (width == 0)
        return failure(error, "%s has no rows of numbers separated by commas, semicolons, tabs or spaces",
                       table->path);

    int first = first_full_row(sample, width), header = first - 1;
    const SampleRow *data = &sample->rows[first];
    while (header >= 0 && !could_be_header(&sample->rows[header], data))
        header--;
    table->named = header >= 0;
    if (table->named) {
        if (!check_one_header(table, sample, header, data, error))
            return false;
        first = header + 1;
        list_columns(table, sample, &sample->rows[header], first, sample->rows[header].record.count);
    } else {
        if (!skip_titles(table, sample, &first, error))
            return false;
        table->counts_columns = counts_from_zero(data);
        list_columns(table, sample, NULL, first, width);
    }
    table->separator = sample->separator;
    table->first_line = sample->rows[first].record.line;
    return true;
}

Table *table_open(const char *path, GError **error)
{
    g_autoptr(Table) table = g_new0(Table, 1);
    table->path = g_strdup(path);
    table->records = records_open(path, error);
    return table->records && find_layout(table, error) ? g_steal_pointer(&table) : NULL;
}

void table_free(Table *table)
{
    if (!table)
        return;
    for (uint32_t i = 0; i < table->count; i++)
        g_free(table->columns[i].name);
    g_free(table->columns);
    records_free(table->records);
    g_free(table->path);
    g_free(table);
}

char *table_describe_layout(const Table *table)
{
    const char *separator = table->count == 1          ? "one column"
                            : table->separator == ','  ? "commas"
                            : table->separator == ';'  ? "semicolons"
                            : table->separator == '\t' ? "tabs"
                                                       : "spaces";
    return g_strdup_printf(
        "%s%s, %s%s, data from line %" PRIu64, separator, table->decimal_comma ? ", decimal commas" : "",
        table->named ? "a header" : "no header", table->row_names ? ", row names" : "", table->first_line);
}
