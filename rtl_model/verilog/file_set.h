/* Text files that are made in memory and then written to a folder together. */
#pragma once

#include "support/error.h"

typedef struct FileSet FileSet;

FileSet *file_set_new(void);
void file_set_free(FileSet *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileSet, file_set_free)

/* The text of a new, empty file, which the set owns. Its path is relative to the folder. */
GString *file_set_add(FileSet *files, const char *path_format, ...) G_GNUC_PRINTF(2, 3);

/* Fails, naming the file, if writing would replace one. */
bool file_set_is_new_to(const FileSet *files, const char *folder, GError **error);

/* Writes the files in the order of their adding, each whole or not at all, and makes their folders. */
bool file_set_write(const FileSet *files, const char *folder, GError **error);
