/* The thesis's tables and figures, made again from the circuits, with one page that presents them. */
#pragma once

#include "study/options.h"

enum { REPORT_RUNS = 5, FULL_CYCLES = 10000000 };

typedef struct {
    const Options *options; /* of these: costs, schedule, data, cycles, seed, runs and jobs */
    const char *folder;
    const char *only; /* one exhibit's name, or NULL for all and the page */
    bool full;        /* train as long as the thesis did */

    void (*progress)(void *context, const char *label, double done); /* may be NULL */
    FILE *summary;                                                   /* gets the main results, as text */
} ReportRequest;

/* With `only`, learning curves that an earlier report left in the folder are used again, if they fit. */
bool report_write(const ReportRequest *request, GError **error);

/* "tables, 5.4a, ...". Release it with g_free. */
char *report_exhibit_names(void);
