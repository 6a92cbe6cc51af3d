#include "study/print/records.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "support/output.h"

enum { DIGITS = 15 };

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

static void flatten(json_t *value, GString *path, json_t *flat);

static void flatten_member(const char *name, json_t *value, GString *path, json_t *flat)
{
    size_t length = path->len;
    g_string_append(length ? g_string_append_c(path, '.') : path, name);
    flatten(value, path, flat);
    g_string_truncate(path, length);
}

static void flatten_item(json_t *item, size_t number, GString *path, json_t *flat)
{
    const char *name = json_string_value(json_object_get(item, "name"));
    g_autofree char *key = name ? g_strdup(name) : g_strdup_printf("%zu", number);
    flatten_member(key, item, path, flat);
    if (name) {
        g_autofree char *repeated = g_strconcat(path->str, ".", name, ".name", NULL);
        json_object_del(flat, repeated);
    }
}

static void flatten(json_t *value, GString *path, json_t *flat)
{
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        flatten_member(json_object_iter_key(member), json_object_iter_value(member), path, flat);
    for (size_t i = 0; i < json_array_size(value); i++)
        flatten_item(json_array_get(value, i), i + 1, path, flat);
    if (!json_is_object(value) && !json_is_array(value))
        json_object_set(flat, path->str, value);
}

json_t *record_flatten(json_t *record)
{
    json_t *flat = json_object();
    g_autoptr(GString) path = g_string_new(NULL);
    flatten(record, path, flat);
    return flat;
}

static void write_text(const char *text, FILE *stream)
{
    char *end;
    g_ascii_strtod(text, &end);
    bool formula = *text && strchr("=+-@\t\r", *text) && *end;
    g_autofree char *safe = g_strconcat(formula ? "'" : "", text, NULL);
    if (strpbrk(safe, ",;\"\t\r\n"))
        csv_fwrite(stream, safe, strlen(safe));
    else
        fputs(safe, stream);
}

static void write_line(json_t *columns, const json_t *flat, FILE *stream)
{
    for (void *column = json_object_iter(columns); column;) {
        const char *key = json_object_iter_key(column);
        const json_t *value = json_object_get(flat, key);
        if (!flat || json_is_string(value))
            write_text(flat ? json_string_value(value) : key, stream);
        else if (value && !json_is_null(value))
            json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS));
        column = json_object_iter_next(columns, column);
        fputc(column ? ',' : '\n', stream);
    }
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
