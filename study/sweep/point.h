/* What was found for one point of a sweep, before any question is asked of it. */
#pragma once

#include "study/print/records.h"
#include "workloads/score.h"

/* A point's state after some training, as means over the runs. Without data it is one presentation. */
typedef struct {
    double cycles;
    double longest_phase; /* its cycles */
    double time;          /* atu */
    double energy_pj;     /* or NAN */
    Score score;          /* all NAN without data */
} Milestone;

typedef struct {
    uint32_t number;
    char *failure; /* if set, there are no figures */
    uint32_t task; /* which of the sweep's datasets it learned */
    double area, cycle_time;
    GArray *milestones; /* the last is the end */
    json_t *record;     /* what JSON and CSV show, or NULL if nothing needs it */
} Point;

Point point_new(uint32_t number);
void point_clear(Point *point);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Point, point_clear)

/* A point as a journal keeps it. point_from_json fills a cleared point, and is false if it is malformed. */
json_t *point_to_json(const Point *point);
bool point_from_json(Point *point, json_t *json);
