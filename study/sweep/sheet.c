#include "study/sweep/sheet.h"

#include <string.h>

/* Keys and cells are each followed by a NUL. */
typedef struct {
    GString *keys;
    GArray *columns; /* each key's; empty until the layout is added */
} Layout;

struct Sheet {
    GMutex lock;
    GPtrArray *layouts;
    json_t *columns; /* from key to position */
    GPtrArray *row;
    GString *line;
};

static void layout_free(void *pointer)
{
    Layout *layout = pointer;
    g_string_free(layout->keys, TRUE);
    g_array_unref(layout->columns);
    g_free(layout);
}

Sheet *sheet_new(void)
{
    Sheet *sheet = g_new0(Sheet, 1);
    g_mutex_init(&sheet->lock);
    sheet->layouts = g_ptr_array_new_with_free_func(layout_free);
    sheet->columns = json_object();
    sheet->row = g_ptr_array_new();
    sheet->line = g_string_new(NULL);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    if (!sheet)
        return;
    g_mutex_clear(&sheet->lock);
    g_ptr_array_unref(sheet->layouts);
    json_decref(sheet->columns);
    g_ptr_array_unref(sheet->row);
    g_string_free(sheet->line, TRUE);
    g_free(sheet);
}

typedef struct {
    GString *keys, *cells;
} Encoding;

static void encode_cell(void *context, const GString *key, json_t *value)
{
    Encoding *encoding = context;
    g_string_append_len(encoding->keys, key->str, (gssize)key->len + 1);
    record_append_csv(encoding->cells, value);
    g_string_append_c(encoding->cells, '\0');
}

uint32_t sheet_encode(Sheet *sheet, json_t *record, GString *cells)
{
    g_autoptr(GString) keys = g_string_sized_new(cells->allocated_len);
    record_visit(record, encode_cell, &(Encoding){keys, g_string_truncate(cells, 0)});
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&sheet->lock);
    for (uint32_t number = sheet->layouts->len; number-- > 0;) {
        const GString *known = ((const Layout *)sheet->layouts->pdata[number])->keys;
        if (known->len == keys->len && memcmp(known->str, keys->str, keys->len) == 0)
            return number;
    }
    Layout layout = {g_steal_pointer(&keys), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    g_ptr_array_add(sheet->layouts, g_memdup2(&layout, sizeof layout));
    return sheet->layouts->len - 1;
}

void sheet_add_column(Sheet *sheet, const char *key)
{
    if (json_object_get(sheet->columns, key))
        return;
    json_object_set_new(sheet->columns, key, json_integer(sheet->row->len));
    g_ptr_array_add(sheet->row, NULL);
}

void sheet_add_layout(Sheet *sheet, uint32_t number)
{
    Layout *layout = sheet->layouts->pdata[number];
    if (layout->columns->len)
        return;
    for (const char *key = layout->keys->str; key < layout->keys->str + layout->keys->len;
         key += strlen(key) + 1) {
        sheet_add_column(sheet, key);
        uint32_t column = json_integer_value(json_object_get(sheet->columns, key));
        g_array_append_val(layout->columns, column);
    }
}

void sheet_write_header(const Sheet *sheet, FILE *stream)
{
    record_write_csv_header(sheet->columns, stream);
}

void sheet_fill(Sheet *sheet, uint32_t layout, const GString *cells)
{
    const GArray *columns = ((const Layout *)sheet->layouts->pdata[layout])->columns;
    char *cell = cells->str;
    for (unsigned i = 0; i < columns->len; i++, cell += strlen(cell) + 1)
        sheet->row->pdata[g_array_index(columns, uint32_t, i)] = cell;
}

void sheet_write_row(Sheet *sheet, FILE *stream)
{
    GString *line = g_string_truncate(sheet->line, 0);
    for (unsigned column = 0; column < sheet->row->len; column++) {
        for (const char *letter = g_steal_pointer(&sheet->row->pdata[column]); letter && *letter; letter++)
            g_string_append_c(line, *letter);
        g_string_append_c(line, column + 1 < sheet->row->len ? ',' : '\n');
    }
    fwrite(line->str, 1, line->len, stream);
}
