/* Patterns as the kernels read them: where they are in `ideal`, and in `fixed` a copy in words, which is made
 * when it is first needed. A feed starts as `{.patterns = patterns}`. */
#pragma once

#include "rtl_model/engine/native/request.h"
#include "rtl_model/patterns.h"

typedef struct {
    const Patterns *patterns;
    Port ports[PORTS];
    int32_t *words[PORTS];
    Bounds bounds[PORTS]; /* of all the words that it has held */
    bool ready;
    bool has_widened; /* its bounds, and then only its owner clears this */
} Feed;

bool feed_prepare(Feed *feed, const Circuit *circuit, GError **error);

/* Releases the copy, so that feed_prepare reads the patterns again. */
void feed_clear(Feed *feed);
