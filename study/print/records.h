/* Results for programs to read. They are built as JSON, and CSV is the same with the names flattened. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "study/print/grid.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* null for NAN, and a whole number where it is one. */
json_t *record_number(double number);

/* Any bytes as a string. */
json_t *record_text(const char *text);

void record_write_json(const json_t *record, FILE *stream);

/* Appends JSON on one line, or a plain value as a cell of CSV. */
void record_append_json(GString *line, json_t *value);
void record_append_csv(GString *line, const json_t *value);

/* An object of plain values, with keys such as "phases.train.time_atu": an item of an array goes by its
 * "name", or else by its number from 1. */
json_t *record_flatten(json_t *record);

/* Meets the same keys and values in order, without building the object. */
typedef void RecordVisitor(void *context, const GString *key, json_t *value);
void record_visit(json_t *record, RecordVisitor *visit, void *context);

/* One line of CSV: the keys of the flat object `columns`, or the flat record's values for them.
 * Text that a spreadsheet would take for a formula gets a leading apostrophe. */
void record_write_csv_header(json_t *columns, FILE *stream);
void record_write_csv_row(json_t *columns, const json_t *flat, FILE *stream);

/* An array of records, with a column for every key that any of them has. */
void records_write_csv(json_t *records, FILE *stream);
bool records_save_csv(json_t *records, const char *path, GError **error);

/* A single record, in STYLE_JSON or STYLE_CSV. */
void record_write(json_t *record, Style style, FILE *stream);
