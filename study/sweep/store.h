/* Every point's answer and printed record, by number. They are kept in nameless temporary files, so memory
 * does not grow with the sweep. One thread uses a store at a time. */
#pragma once

#include "study/sweep/question.h"

typedef struct Store Store;

typedef struct {
    Answer answer;
    uint32_t layout; /* of a CSV row: see sheet.h */
    uint32_t length;
    uint64_t offset;
} Stored;

Store *store_new(GError **error);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

void store_put(Store *store, uint32_t point, const Answer *answer, uint32_t layout, const GString *text);

/* A point that was never put is ANSWER_MISSING. */
Stored store_get(Store *store, uint32_t point);

/* Replaces `text` with what was put. */
void store_read_text(Store *store, const Stored *stored, GString *text);

/* Whether every read and write so far has worked. */
bool store_check(Store *store, GError **error);
