/* Where the text of a value change dump goes: into a .vcd file, or through GTKWave's vcd2fst into an .fst
 * file. Either appears whole or not at all. */
#pragma once

#include "support/error.h"

typedef struct Sink Sink;

/* Tells at once of a wrong ending, a place that cannot be written or a missing vcd2fst. */
bool sink_is_possible(const char *path, GError **error);

Sink *sink_open(const char *path, GError **error);

/* A failure is kept for sink_check and sink_commit to report. */
void sink_write(Sink *sink, const char *text, size_t length);
bool sink_check(const Sink *sink, GError **error);
bool sink_commit(Sink *sink, GError **error);

void sink_free(Sink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)
