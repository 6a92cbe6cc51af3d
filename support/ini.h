/* INI files as editors save them: UTF-8 with or without a byte-order mark, any line ends, any letter case,
 * indented or quoted or not, with comments after '#' or ';'. Sections, keys and values come back in lower
 * case. */
#pragma once

#include "support/error.h"

enum { LARGEST_INI_FILE = 1 << 20 };

/* `place` is "FILE: [section] key", to start a message with. */
typedef struct {
    const char *section, *key, *value, *place;
} IniEntry;

typedef bool IniVisitor(void *context, const IniEntry *entry, GError **error);

/* Visits each key, in order, until a visit fails. A key given twice is an error, and every error is a failure
 * rather than a misuse. */
bool ini_read(const char *path, IniVisitor *visit, void *context, GError **error);
