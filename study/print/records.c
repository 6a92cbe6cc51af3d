#include "study/print/records.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "support/output.h"

#define DIGITS 15

json_t *record_number(double number)
{
    if (!isfinite(number))
        return json_null();
    return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

json_t *record_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void record_write_json(const json_t *record, FILE *stream)
{
    json_dumpf(record, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
    fputc('\n', stream);
}

/* Whether JSON writes the text as it is. */
static bool is_plain(const char *text)
{
    while ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\')
        text++;
    return !*text;
}

static void append_string(GString *line, const char *text)
{
    if (is_plain(text)) {
        g_string_append_c(g_string_append(g_string_append_c(line, '"'), text), '"');
        return;
    }
    g_autoptr(json_t) string = json_string(text);
    g_autofree char *dumped = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(line, dumped);
}

/* Jansson's own printing takes longer than costing a design, so plain values bypass it. */
static void append_value(GString *line, const json_t *value)
{
    if (json_is_integer(value) && json_integer_value(value) >= 0) {
        char digits[24], *first = digits + sizeof digits;
        json_int_t left = json_integer_value(value);
        do
            *--first = (char)('0' + left % 10);
        while (left /= 10);
        g_string_append_len(line, first, digits + sizeof digits - first);
    } else if (json_is_string(value)) {
        append_string(line, json_string_value(value));
    } else if (json_is_real(value)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(line, g_ascii_formatd(digits, sizeof digits, "%." G_STRINGIFY(DIGITS) "g",
                                              json_real_value(value)));
    } else if (json_is_null(value) || json_is_boolean(value)) {
        g_string_append(line, json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false");
    } else {
        g_string_append_printf(line, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    }
}

void record_append_json(GString *line, json_t *value)
{
    if (json_is_object(value)) {
        g_string_append_c(line, '{');
        for (void *member = json_object_iter(value); member;) {
            append_string(line, json_object_iter_key(member));
            record_append_json(g_string_append_c(line, ':'), json_object_iter_value(member));
            if ((member = json_object_iter_next(value, member)))
                g_string_append_c(line, ',');
        }
        g_string_append_c(line, '}');
    } else if (json_is_array(value)) {
        g_string_append_c(line, '[');
        for (size_t i = 0; i < json_array_size(value); i++)
            record_append_json(i ? g_string_append_c(line, ',') : line, json_array_get(value, i));
        g_string_append_c(line, ']');
    } else {
        append_value(line, value);
    }
}

typedef struct {
    GString *path;
    RecordVisitor *visit;
    void *context;
} Walk;

static void walk_value(const Walk *walk, json_t *value, const json_t *skipped);

static void walk_member(const Walk *walk, const char *name, json_t *value, const json_t *skipped)
{
    size_t length = walk->path->len;
    g_string_append(length ? g_string_append_c(walk->path, '.') : walk->path, name);
    walk_value(walk, value, skipped);
    g_string_truncate(walk->path, length);
}

static void walk_item(const Walk *walk, json_t *item, size_t number)
{
    const json_t *name = json_object_get(item, "name");
    g_autofree char *numeral = json_is_string(name) ? NULL : g_strdup_printf("%zu", number);
    walk_member(walk, numeral ? numeral : json_string_value(name), item, numeral ? NULL : name);
}

static void walk_value(const Walk *walk, json_t *value, const json_t *skipped)
{
    if (json_is_object(value)) {
        for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
            if (json_object_iter_value(member) != skipped)
                walk_member(walk, json_object_iter_key(member), json_object_iter_value(member), NULL);
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            walk_item(walk, json_array_get(value, i), i + 1);
    } else {
        walk->visit(walk->context, walk->path, value);
    }
}

void record_visit(json_t *record, RecordVisitor *visit, void *context)
{
    g_autoptr(GString) path = g_string_new(NULL);
    walk_value(&(Walk){path, visit, context}, record, NULL);
}

static void keep_flat(void *flat, const GString *key, json_t *value)
{
    json_object_set(flat, key->str, value);
}

json_t *record_flatten(json_t *record)
{
    json_t *flat = json_object();
    record_visit(record, keep_flat, flat);
    return flat;
}

static void append_csv_text(GString *line, const char *text)
{
    char *end = NULL;
    if (*text && strchr("=+-@\t\r", *text))
        g_ascii_strtod(text, &end);
    g_autofree char *safe = g_strconcat(end && *end ? "'" : "", text, NULL);
    if (!strpbrk(safe, ",;\"\t\r\n")) {
        g_string_append(line, safe);
        return;
    }
    size_t start = line->len, length = csv_write(NULL, 0, safe, strlen(safe));
    g_string_set_size(line, start + length);
    csv_write(line->str + start, length, safe, strlen(safe));
}

void record_append_csv(GString *line, const json_t *value)
{
    if (json_is_string(value))
        append_csv_text(line, json_string_value(value));
    else if (value && !json_is_null(value))
        append_value(line, value);
}

static void write_line(json_t *columns, const json_t *flat, FILE *stream)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (void *column = json_object_iter(columns); column;) {
        const char *key = json_object_iter_key(column);
        if (flat)
            record_append_csv(line, json_object_get(flat, key));
        else
            append_csv_text(line, key);
        column = json_object_iter_next(columns, column);
        g_string_append_c(line, column ? ',' : '\n');
    }
    fputs(line->str, stream);
}

void record_write_csv_header(json_t *columns, FILE *stream)
{
    write_line(columns, NULL, stream);
}

void record_write_csv_row(json_t *columns, const json_t *flat, FILE *stream)
{
    write_line(columns, flat, stream);
}

void records_write_csv(json_t *records, FILE *stream)
{
    g_autoptr(json_t) columns = json_object();
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *flat = record_flatten(json_array_get(records, i));
        json_object_update_missing(columns, flat);
        json_array_append_new(rows, flat);
    }
    record_write_csv_header(columns, stream);
    for (size_t i = 0; i < json_array_size(rows); i++)
        record_write_csv_row(columns, json_array_get(rows, i), stream);
}

void record_write(json_t *record, Style style, FILE *stream)
{
    if (style == STYLE_JSON) {
        record_write_json(record, stream);
        return;
    }
    g_autoptr(json_t) one = json_pack("[O]", record);
    records_write_csv(one, stream);
}

bool records_save_csv(json_t *records, const char *path, GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    if (output)
        records_write_csv(records, output_stream(output));
    return output && output_commit(output, error);
}
