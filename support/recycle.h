/* malloc and free with a deeper cache of small blocks for each thread. A record is hundreds of such blocks,
 * made and freed together, and glibc's cache holds seven of a size. Blocks may pass freely between the two
 * pairs. */
#pragma once

#include <stddef.h>

void *recycle_malloc(size_t size);
void recycle_free(void *block);
