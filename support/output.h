/* Files that appear whole or not at all. Text goes to a hidden file beside the target, which takes the
 * target's name on commit, so a failed write, a killed process or a rival writer never damages it.
 * A device or a pipe is written directly. */
#pragma once

#include <stdio.h>

#include "support/error.h"

typedef struct Output Output;

Output *output_open(const char *path, GError **error);

/* Write errors need no checking one by one: output_commit reports them. */
FILE *output_stream(const Output *output);

/* The file that the stream writes, for a child process that must write it by name. */
const char *output_draft_path(const Output *output);

bool output_commit(Output *output, GError **error);

/* Discards whatever was not committed. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* All of the above for a text that is already in memory. */
bool output_write_text(const char *path, const char *text, GError **error);

/* Makes a folder and its parents. */
bool output_make_folder(const char *path, GError **error);

/* Finds out before a long run whether its file can be made. NULL, for no file, is possible. */
bool output_is_possible(const char *path, GError **error);
