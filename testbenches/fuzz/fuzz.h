/* What every libFuzzer harness includes. A harness runs in a folder of its own. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "support/error.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Puts the input in a new file, for a reader that takes a path. */
static inline const char *fuzz_file(const char *name, const uint8_t *data, size_t size)
{
    remove(name);
    gboolean written = g_file_set_contents_full(name, (const char *)data, (gssize)size,
                                                G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    g_assert(written);
    return name;
}
