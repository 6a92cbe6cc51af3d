#include "workloads/table/records.h"

#include <csv.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "workloads/dataset.h"

enum { CHUNK_BYTES = 1 << 18, MOST_KEPT_BYTES = 32 << 20, LONGEST_LINE_END = 3 };

struct Records {
    char *path;
    FILE *file;
    GString *buffer;
    size_t position; /* in buffer */
    bool keeping;
    uint64_t lines_read;

    struct csv_parser parser;
    char separator;
    char *text, *text_end; /* the fields of the current row, end to end */
    Record row;
    bool row_ended;
};

Records *records_open(const char *path, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        failure(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    Records *records = g_new0(Records, 1);
    records->path = g_strdup(path);
    records->file = file;
    records->buffer = g_string_new(NULL);
    records->keeping = true;
    records->text = g_malloc(RECORD_MOST_BYTES + 1);
    records->row.fields = g_new(char *, DATA_MOST_COLUMNS);
    return records;
}

void records_free(Records *records)
{
    if (!records)
        return;
    csv_free(&records->parser);
    fclose(records->file);
    g_string_free(records->buffer, true);
    g_free(records->path);
    g_free(records->text);
    g_free(records->row.fields);
    g_free(records);
}

void records_restart(Records *records, char separator)
{
    csv_free(&records->parser);
    csv_init(&records->parser, CSV_REPALL_NL);
    csv_set_delim(&records->parser, separator);
    csv_set_blk_size(&records->parser, CHUNK_BYTES);
    records->separator = separator;
    records->position = records->lines_read = 0;
}

void records_stop_keeping(Records *records)
{
    records->keeping = false;
}

double records_share_read(const Records *records)
{
    struct stat status;
    if (fstat(fileno(records->file), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return 1;
    size_t unread = records->buffer->len - records->position;
    return ((double)ftello(records->file) - (double)unread) / (double)status.st_size;
}

static bool read_chunk(Records *records, GError **error)
{
    GString *buffer = records->buffer;
    if (!records->keeping) {
        g_string_erase(buffer, 0, (gssize)records->position);
        records->position = 0;
    }
    size_t length = buffer->len;
    if (length > MOST_KEPT_BYTES)
        return failure(error, "%s has no table in its first %d MB", records->path, MOST_KEPT_BYTES >> 20);
    g_string_set_size(buffer, length + CHUNK_BYTES);
    g_string_set_size(buffer, length + fread(buffer->str + length, 1, CHUNK_BYTES, records->file));
    if (ferror(records->file))
        return failure(error, "cannot read %s: %s", records->path, g_strerror(errno));
    if (length == 0 && records->keeping && g_str_has_prefix(buffer->str, "\xef\xbb\xbf"))
        g_string_erase(buffer, 0, 3);
    return true;
}

static size_t line_end_length(const char *end)
{
    if (g_str_has_prefix(end, "\r\r\n"))
        return 3;
    return g_str_has_prefix(end, "\r\n") ? 2 : *end != '\0';
}

/* Leaves *line NULL at the end of the file. A line past RECORD_MOST_BYTES may be cut short. */
static bool next_line(Records *records, const char **line, size_t *length, GError **error)
{
    for (;;) {
        size_t left = records->buffer->len - records->position;
        const char *start = records->buffer->str + records->position;
        *length = strcspn(start, "\r\n");
        if (*length < left && start[*length] == '\0')
            return failure(error,
                           "%s, line %" PRIu64 ": this is not UTF-8 text; save the table as CSV in UTF-8",
                           records->path, records->lines_read + 1);
        if (*length + LONGEST_LINE_END <= left || *length > RECORD_MOST_BYTES || feof(records->file)) {
            char end[LONGEST_LINE_END + 1] = {0};
            memcpy(end, start + *length, MIN(LONGEST_LINE_END, left - *length));
            *line = left ? start : NULL;
            records->position += *length + line_end_length(end);
            records->lines_read++;
            return true;
        }
        if (!read_chunk(records, error))
            return false;
    }
}

static void take_field(void *text, size_t length, void *context)
{
    Records *records = context;
    Record *row = &records->row;
    if (length == 0 && records->separator == ' ')
        return;
    if (row->count_with_empty < DATA_MOST_COLUMNS)
        row->fields[row->count_with_empty] = records->text_end;
    row->count_with_empty++;
    if (length) {
        row->count = row->count_with_empty;
        records->text_end = mempcpy(records->text_end, text, length);
    }
    *records->text_end++ = '\0';
}

static void end_row(int terminator G_GNUC_UNUSED, void *context)
{
    ((Records *)context)->row_ended = true;
}

static bool split_line(Records *records, const char *line, size_t length, GError **error)
{
    g_autofree char *untabbed = records->separator == ' ' ? g_strndup(line, length) : NULL;
    if (untabbed)
        line = g_strdelimit(untabbed, "\t", ' ');
    if (csv_parse(&records->parser, line, length, take_field, end_row, records) != length ||
        csv_parse(&records->parser, "\n", 1, take_field, end_row, records) != 1)
        return failure(error, "cannot read %s: %s", records->path, csv_strerror(csv_error(&records->parser)));
    return true;
}

/* A row takes more than one line where a quoted field does. */
static bool read_row(Records *records, GError **error)
{
    Record *row = &records->row;
    *row = (Record){.line = records->lines_read + 1, .fields = row->fields};
    records->text_end = records->text;
    records->row_ended = false;
    for (size_t bytes = 0; !records->row_ended;) {
        const char *line;
        size_t length;
        if (!next_line(records, &line, &length, error))
            return false;
        if (bytes && (!line || bytes + length >= RECORD_MOST_BYTES))
            return failure(error, "%s, line %" PRIu64 ", column %u: a quote opens and is not closed",
                           records->path, row->line, row->count_with_empty + 1);
        if (!line)
            return true;
        bytes += length + 1;
        if (bytes > RECORD_MOST_BYTES)
            return failure(error, "%s, line %" PRIu64 ": a row may take at most %d MB", records->path,
                           row->line, RECORD_MOST_BYTES >> 20);
        if (!split_line(records, line, length, error))
            return false;
    }
    if (row->count > DATA_MOST_COLUMNS)
        return failure(error, "%s, line %" PRIu64 ": a table may have at most %d columns", records->path,
                       row->line, DATA_MOST_COLUMNS);
    return true;
}

bool records_next(Records *records, Record *record, GError **error)
{
    do {
        if (!read_row(records, error))
            return false;
    } while (records->row_ended && records->row.count == 0);
    *record = records->row;
    return true;
}
