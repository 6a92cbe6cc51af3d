/* CSV whose rows are printed before its columns are known, since architectures differ in their keys.
 * A row is kept as its cells and the number of its layout, which is its list of keys. */
#pragma once

#include "study/print/records.h"

typedef struct Sheet Sheet;

Sheet *sheet_new(void);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* Replaces `cells` with the record's, and returns its layout. Threads may call it at once. */
uint32_t sheet_encode(Sheet *sheet, json_t *record, GString *cells);

/* Columns stand in the order in which they are first added. */
void sheet_add_column(Sheet *sheet, const char *key);
void sheet_add_layout(Sheet *sheet, uint32_t number);

void sheet_write_header(const Sheet *sheet, FILE *stream);

/* Puts cells of an added layout in the next row. They must last until it is written. */
void sheet_fill(Sheet *sheet, uint32_t layout, const GString *cells);
void sheet_write_row(Sheet *sheet, FILE *stream);
