/* A sweep: many designs costed or trained, and compared. Its steps are sweep_new, sweep_open, sweep_run and
 * sweep_conclude, and then it can be written and plotted. The results depend on neither the number of jobs
 * nor how the work was sharded, interrupted or resumed. */
#pragma once

#include "study/sweep/findings.h"
#include "study/sweep/header.h"
#include "study/sweep/journal.h"
#include "study/sweep/sheet.h"
#include "study/sweep/store.h"

/* As typed. */
typedef struct {
    Options options; /* the operand lists the architectures */
    QuestionText question;
    char *shard, *journal;
    char **merge; /* journals to present, in place of any work */
    gboolean replay;
} SweepRequest;

void sweep_request_clear(SweepRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SweepRequest, sweep_request_clear)

typedef struct {
    const SweepRequest *request;
    Space *space;
    Question question;
    uint32_t shard, shards; /* it does the units whose number leaves this remainder */
    uint32_t planned, planned_units;

    json_t *header;
    Bench *bench; /* NULL when only journals are read */
    Journal *journal;
    Store *store;
    Sheet *sheet;
    uint32_t kept; /* points in the store */

    Findings *findings;
    json_t *test;     /* from bench_test, if a point was chosen on validation rows */
    GError *untested; /* or why there is none */
} Sweep;

/* Checks the request and counts its points, without reading data. It completes the request, which must
 * outlive the sweep. */
Sweep *sweep_new(SweepRequest *request, GError **error);
void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

/* Reads the data, the cost library and the journals. */
bool sweep_open(Sweep *sweep, GError **error);

/* Progress and interrupts, as in TrainOptions. Neither may be NULL. */
typedef struct {
    void (*progress)(void *context, const char *label, double done);
    void *context;
    const int *interrupts;
} SweepWatch;

/* Works out the missing points. An interrupt leaves some missing, and is no failure. */
bool sweep_run(Sweep *sweep, const SweepWatch *watch, GError **error);

/* Finds the front, the crossovers and the best point, which it tests. */
bool sweep_conclude(Sweep *sweep, const SweepWatch *watch, GError **error);

/* In the request's style, as is the count that --dry-run asks for. */
bool sweep_write(Sweep *sweep, FILE *stream, GError **error);
void sweep_write_count(const Sweep *sweep, FILE *stream);

bool sweep_plot(Sweep *sweep, const char *path, GError **error);

/* ---- For this folder ---- */

/* The text that the store keeps for a point, and its layout. Threads may call it at once. */
uint32_t sweep_encode(const Sweep *sweep, const Point *point, GString *text);

/* Stores a point, unless it is there already. */
void sweep_keep(Sweep *sweep, const Point *point, uint32_t layout, const GString *text);

void sweep_write_text(Sweep *sweep, FILE *stream);
