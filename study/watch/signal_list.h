/* The names that waveforms, triggers and probes know a design's signals by. */
#pragma once

#include "study/model.h"
#include "study/print/grid.h"

/* With `patterns`, the name of each signal that they match, one to a line. With NULL, a table with a row for
 * each array of signals. */
bool signal_list_write(const Model *model, const char *patterns, Style style, FILE *stream, GError **error);
