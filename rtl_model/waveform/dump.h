/* The value change dump format (IEEE 1364), with GTKWave's addition of text variables.
 * Comments, scopes and variables come first; then times, in rising order, and the values at each. */
#pragma once

#include <stdint.h>

#include "support/error.h"

/* Widths of variables that are no vector of bits. A real is exact. A short real has ten digits, which tell
 * any two words apart. */
enum { DUMP_REAL = 0, DUMP_SHORT_REAL = -1, DUMP_TEXT = -2 };

typedef struct Dump Dump;

Dump *dump_open(const char *path, const char *timescale, GError **error);

/* Any text is safe. */
void dump_comment(Dump *dump, const char *format, ...) G_GNUC_PRINTF(2, 3);
void dump_enter_scope(Dump *dump, const char *name);
void dump_leave_scope(Dump *dump);

/* Returns the variable's number; they count up from 0. */
size_t dump_declare(Dump *dump, const char *name, int bits);
void dump_end_declarations(Dump *dump);

void dump_time(Dump *dump, uint64_t time);

/* Each writes nothing if the variable has that value already, and dump_value is then false. A vector's value
 * is a whole number, which is written in two's complement. A text is a name that outlives the dump. */
bool dump_value(Dump *dump, size_t number, double value);
void dump_text(Dump *dump, size_t number, const char *text);
void dump_unknown(Dump *dump, size_t number);
void dump_all_unknown(Dump *dump);

/* False once a write has failed. */
bool dump_check(const Dump *dump, GError **error);
bool dump_commit(Dump *dump, GError **error);

/* Discards the file unless it was committed. */
void dump_free(Dump *dump);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dump, dump_free)
