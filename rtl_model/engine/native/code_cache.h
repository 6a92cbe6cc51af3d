/* Compiled circuits, kept under the user's cache folder by the hash of what they were compiled from.
 * An entry appears whole and ends with its own checksum, so processes may share the folder, and a damaged
 * entry counts as none. Nothing here is an error: without a cache, the list runs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The entry's handle from dlopen, or NULL. */
void *code_cache_open(const char *key);

/* A new, private folder to compile in, or NULL. code_cache_discard removes it with all that it holds. */
char *code_cache_workshop(void);
void code_cache_discard(const char *workshop);

/* Makes a shared object the entry for `key`, and drops the entries used longest ago to make room. */
bool code_cache_add(const char *key, const char *object);
