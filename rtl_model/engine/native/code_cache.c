#include "rtl_model/engine/native/code_cache.h"

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { CHECKSUM_LENGTH = 64, MOST_CACHE_BYTES = 32 << 20, ABANDONED_SECONDS = 3600 };

/* The path of a name in the cache. NULL if others could put code there, which would run as this user. */
static char *cache_path(const char *name)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "tacsim", "code", NULL);
    GStatBuf status;
    if (g_mkdir_with_parents(folder, 0700) != 0 || g_stat(folder, &status) != 0 ||
        status.st_uid != geteuid() || status.st_mode & (S_IWGRP | S_IWOTH))
        return NULL;
    return g_build_filename(folder, name, NULL);
}

/* It covers the key, so that an entry under another's name is damaged too. */
static char *checksum_of(const char *key, const char *bytes, size_t size)
{
    return g_compute_hmac_for_data(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), (const guchar *)bytes,
                                   size);
}

void *code_cache_open(const char *key)
{
    g_autofree char *path = cache_path(key), *bytes = NULL;
    size_t size;
    if (!path || !g_file_get_contents(path, &bytes, &size, NULL) || size <= CHECKSUM_LENGTH)
        return NULL;
    g_autofree char *checksum = checksum_of(key, bytes, size - CHECKSUM_LENGTH);
    if (memcmp(checksum, bytes + size - CHECKSUM_LENGTH, CHECKSUM_LENGTH) != 0)
        return NULL;
    g_utime(path, NULL);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

char *code_cache_workshop(void)
{
    g_autofree char *workshop = cache_path("workshop-XXXXXX");
    return workshop && g_mkdtemp(workshop) ? g_steal_pointer(&workshop) : NULL;
}

void code_cache_discard(const char *workshop)
{
    g_autoptr(GDir) folder = g_dir_open(workshop, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(workshop, name, NULL);
        g_unlink(path);
    }
    g_rmdir(workshop);
}

typedef struct {
    char *path;
    time_t used;
    off_t size;
} Entry;

static int latest_first(const void *a, const void *b)
{
    time_t first = ((const Entry *)a)->used, second = ((const Entry *)b)->used;
    return (first < second) - (first > second);
}

/* It also clears away the workshops of processes that were killed. */
static void prune(const char *cache)
{
    g_autoptr(GDir) folder = g_dir_open(cache, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(cache, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            continue;
        if (!S_ISDIR(status.st_mode))
            g_array_append_vals(entries, &(Entry){g_steal_pointer(&path), status.st_mtime, status.st_size},
                                1);
        else if (time(NULL) - status.st_mtime > ABANDONED_SECONDS)
            code_cache_discard(path);
    }
    g_array_sort(entries, latest_first);
    off_t total = 0;
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if ((total += entry->size) > MOST_CACHE_BYTES)
            g_unlink(entry->path);
        g_free(entry->path);
    }
}

bool code_cache_add(const char *key, const char *object)
{
    g_autofree char *path = cache_path(key), *bytes = NULL;
    size_t size;
    if (!path || !g_file_get_contents(object, &bytes, &size, NULL))
        return false;
    g_autofree char *checksum = checksum_of(key, bytes, size), *cache = g_path_get_dirname(path);
    g_autoptr(GString) entry = g_string_append(g_string_new_len(bytes, (gssize)size), checksum);
    prune(cache);
    return g_file_set_contents_full(path, entry->str, (gssize)entry->len, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0600, NULL);
}
