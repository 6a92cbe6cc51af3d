#include "support/recycle.h"

#include <glib.h>
#include <malloc.h>

/* Bin b holds blocks of at least b * GRAIN bytes. */
enum { GRAIN = 8, BINS = 20, DEPTH = 1024 };

typedef struct {
    unsigned counts[BINS];
    void *blocks[BINS][DEPTH];
} Cache;

static _Thread_local Cache *cache;

static void cache_free(void *pointer)
{
    Cache *ending = pointer;
    cache = NULL;
    for (unsigned bin = 0; bin < BINS; bin++)
        while (ending->counts[bin])
            free(ending->blocks[bin][--ending->counts[bin]]);
    g_free(ending);
}

/* glibc's blocks have an odd number of grains, and at least three. */
void *recycle_malloc(size_t size)
{
    if (size > (BINS - 1) * GRAIN)
        return malloc(size);
    size_t bin = MAX((size + GRAIN - 1) / GRAIN, 3) | 1;
    return cache && cache->counts[bin] ? cache->blocks[bin][--cache->counts[bin]] : malloc(bin * GRAIN);
}

void recycle_free(void *block)
{
    static GPrivate owner = G_PRIVATE_INIT(cache_free);
    if (!cache)
        g_private_set(&owner, cache = g_new0(Cache, 1));
    size_t bin = malloc_usable_size(block) / GRAIN;
    if (bin < BINS && cache->counts[bin] < DEPTH)
        cache->blocks[bin][cache->counts[bin]++] = block;
    else
        free(block);
}
