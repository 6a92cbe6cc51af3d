/* The rows of a text file as lists of fields, with their line numbers. libcsv splits and unquotes them.
 * The file is read once, so it may be a pipe; its start is kept, and can be read again with another
 * separator, until records_stop_keeping. */
#pragma once

#include <stdint.h>

#include "support/error.h"

enum { RECORD_MOST_BYTES = 4 << 20 };

typedef struct {
    uint64_t line;  /* from 1 */
    uint32_t count; /* fields up to the last one that is not empty; 0 at the end of the file */
    uint32_t count_with_empty;
    char **fields; /* without the spaces around them */
} Record;

typedef struct Records Records;

Records *records_open(const char *path, GError **error);
void records_free(Records *records);

/* Goes back to the first line. A space as separator stands for any run of spaces and tabs. */
void records_restart(Records *records, char separator);
void records_stop_keeping(Records *records);

/* The share of the file that has been read so far, or 1 if its size is unknown. */
double records_share_read(const Records *records);

/* The next row that is not blank. Its fields last until the next call. */
bool records_next(Records *records, Record *record, GError **error);
