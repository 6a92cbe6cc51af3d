/* A sweep's header: JSON that says which sweep it is. It is a journal's first line, and has all that is
 * needed to present the points without the data or the cost library. */
#pragma once

#include "study/sweep/bench.h"
#include "study/sweep/question.h"

/* Every header's text starts so. */
#define HEADER_START "{\"tacsim_sweep\":"

/* `shard` may be NULL. */
json_t *header_new(const Options *options, const Bench *bench, const QuestionText *question,
                   const char *shard);

/* Fails, naming the first difference, unless the points of both are those of one sweep. `found` came from
 * `path`, and may be any JSON. */
bool header_check(json_t *found, const char *path, json_t *wanted, bool same_shard, GError **error);

/* Sets the options, and the parts of the question that are not given, as the header has them. */
bool header_restore(json_t *header, const char *path, Options *options, QuestionText *question,
                    GError **error);

const char *header_library(const json_t *header);
bool header_has_energy(const json_t *header);
size_t header_task_count(const json_t *header);

/* A task's "name", "description" or "hint"; empty if it has none. */
const char *header_task_text(const json_t *header, size_t task, const char *key);

/* Whether any task has this measure of error. */
bool header_has_measure(const json_t *header, Measure measure);
