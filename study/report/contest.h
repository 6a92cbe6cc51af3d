/* A task and the designs that the report compares on it, with their learning curves. */
#pragma once

#include "study/options.h"

typedef struct {
    double cycles[MAX_PHASES];    /* so far, by phase */
    double mean, least, greatest; /* of the runs' test errors: per cent wrong if classifying, else NMSE */
    double ideal;                 /* the mean in ideal numbers */
} CurvePoint;

typedef struct {
    const char *title;
    int colour;
    Model *parallel, *serial;
    GArray *curve; /* of CurvePoint; never empty once it is trained */
} Entrant;

/* The thesis's designs come first. */
enum { ENTRANT_HET, ENTRANT_RBF, ENTRANT_BP, THESIS_ENTRANTS, MOST_ENTRANTS = 8 };

typedef struct {
    const char *name; /* in files' names */
    char *title;      /* valid UTF-8 */
    Dataset *dataset;
    bool of_thesis;        /* and not the user's */
    bool repeats_hardware; /* its designs are those of the contest before */
    int entrant_count;
    Entrant entrants[MOST_ENTRANTS];
    uint32_t runs; /* behind the curves */
} Contest;

/* Contests on the thesis's tasks, or one on the options' data. They have no curves yet. */
GPtrArray *contests_new(const Options *options, const Hardware *hardware, GError **error);

/* What is spent on the way to an error. */
typedef enum { EFFORT_PRESENTATIONS, EFFORT_SERIAL_TIME, EFFORT_PARALLEL_TIME, EFFORT_TIME_AREA } Effort;

/* Presentations are those of the longest phase, as the thesis counts RBF's. A design that grows counts all.
 */
double entrant_effort(const Entrant *entrant, const CurvePoint *point, Effort effort);

/* The effort at which the mean error first falls to `error`, interpolated on a log scale, or INFINITY. */
double entrant_effort_to_reach(const Entrant *entrant, double error, Effort effort);

static inline const CurvePoint *entrant_point(const Entrant *entrant, unsigned index)
{
    return &g_array_index(entrant->curve, CurvePoint, index);
}

static inline const CurvePoint *entrant_end(const Entrant *entrant)
{
    return entrant_point(entrant, entrant->curve->len - 1);
}

/* A cycle of each phase that is shown a pattern: its atu, and its active operators. */
double presentation_time(const Model *model);
Counts presentation_operations(const Model *model);

double contest_error(const Contest *contest, Score score);
const char *contest_error_name(const Contest *contest);
