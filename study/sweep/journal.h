/* A sweep's points on disk as they finish: lines of JSON, the header first and then a point on each.
 * It only grows, so a kill can at worst leave the last line unfinished, and that line is ignored. */
#pragma once

#include "study/sweep/point.h"

typedef struct Journal Journal;

Journal *journal_open_to_read(const char *path, GError **error);

/* Makes the journal with this header, unless it exists; it is then left as it is. Only one process may hold
 * it. */
Journal *journal_open_to_write(const char *path, json_t *header, GError **error);

void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

json_t *journal_header(const Journal *journal);

/* Fills a cleared point with the next one, whose number and task must be below these counts.
 * False at the end, and with an error for a damaged line. */
bool journal_read(Journal *journal, uint32_t points, uint32_t tasks, Point *point, GError **error);

/* The line for a point. Release it with g_free. */
char *journal_line(const Point *point);

/* Adds a line, once journal_read has come to the end. */
bool journal_append(Journal *journal, const char *line, GError **error);

/* Waits until the lines would survive a power cut. */
bool journal_sync(Journal *journal, GError **error);
