/* What an exhibit of the report is given, and how it shows things. To add one, write its function and give
 * it a line in report.c. */
#pragma once

#include "study/plot/plot.h"
#include "study/report/contest.h"
#include "study/report/report.h"
#include "study/tables/paper_table.h"

typedef struct Report Report;

/* The options that have an effect on an exhibit. */
enum {
    USES_COSTS = 1 << 0,
    USES_SCHEDULE = 1 << 1,
    USES_TASKS = 1 << 2,  /* report->contests is there */
    USES_CURVES = 1 << 3, /* and its entrants have their curves */
    USES_SEED = 1 << 4,   /* it trains by itself, with report->run's seed, */
    USES_RUNS = 1 << 5,   /* and its runs and jobs, */
    USES_LENGTH = 1 << 6, /* and report->cycles */
    USES_FULL = 1 << 7,   /* --full makes it do more */

    /* The whole report leaves these out: the first with --data, the second without --full. */
    ON_OWN_TASK = 1 << 8,
    IS_SLOW = 1 << 9,
};

typedef struct {
    const char *name; /* for --only, and in its files' names */
    const char *title;
    const char *reading; /* a line on how to read it */
    unsigned uses;
    bool (*show)(Report *report, GError **error); /* one that shows nothing is left out */
} Exhibit;

struct Report {
    const ReportRequest *request;
    Hardware hardware;
    TrainOptions run;    /* its seed, runs, jobs and progress */
    uint64_t cycles;     /* that --cycles or --full ask for, or 0 */
    GPtrArray *contests; /* of Contest */

    const Exhibit *exhibit; /* the one being made */
    GString *html;          /* what it has shown */
};

/* A plot with the exhibit's title, and then `subject` unless that is NULL. It names what it `uses`. */
Plot *exhibit_plot(const Report *report, const char *subject);

/* Each writes files into the report's folder, and adds to the page. A picture's file is
 * figure-EXHIBIT.svg, or figure-EXHIBIT-PART.svg where `part` is not NULL. */
bool show_plot(Report *report, const Plot *plot, const char *part, GError **error);
bool show_diagram(Report *report, const char *dot, const char *part, GError **error);
bool show_tables(Report *report, const GPtrArray *paper_tables,
                 GError **error);                                 /* table-NUMBER.md and .csv */
bool show_grid(Report *report, const Grid *grid, GError **error); /* EXHIBIT.md */
bool save_grid(Report *report, const Grid *grid, GError **error); /* the same, with only a link on the page */

/* Only on the page. */
void show_text(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shows a contest's part of an exhibit, for each contest whose hardware is not an earlier one's. */
typedef bool ShowContest(Report *report, const Contest *contest, GError **error);
bool show_each_hardware(Report *report, ShowContest *show, GError **error);

/* claims.c */
bool show_claims(Report *report, GError **error);

/* learning.c */
bool show_results(Report *report, GError **error);
bool show_approximation(Report *report, GError **error);
bool show_classification(Report *report, GError **error);
bool show_serial_time(Report *report, GError **error);
bool show_parallel_time(Report *report, GError **error);
bool show_time_area(Report *report, GError **error);

/* design_space.c */
bool show_scaling(Report *report, GError **error);
bool show_front(Report *report, GError **error);

/* structure.c */
bool show_modules(Report *report, GError **error);
bool show_schedules(Report *report, GError **error);
bool show_diagrams(Report *report, GError **error);
