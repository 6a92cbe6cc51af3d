/* Which terms get an array. The others are fused into the loops of their one reader, so that a product goes
 * straight into its tree, and a change into its register. */
#pragma once

#include "rtl_model/engine/native/terms.h"

typedef struct {
    bool live, stored;
    int readers;
    int depth;          /* below its root */
    const Term *reader; /* the last one found */
    const Term *root;   /* the stored term whose loops evaluate it; itself if it is stored */

    /* A large array with one reader is made a row at a time along this axis, inside the loop of `consumer`.
     */
    int streamed;
    const Term *consumer;
} Fusion;

/* By term id. Release it with g_free. */
Fusion *fusion_find(const Terms *terms, const Layout *layout);
