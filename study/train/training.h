/* Training a model on a dataset: calibration, the runs themselves, and their scores.
 * The result does not depend on the engine, the number of jobs, the curve or the observer. */
#pragma once

#include "study/model.h"
#include "study/train/observer.h"
#include "workloads/score.h"

enum { MOST_RUNS = 10000, MOST_JOBS = 1024, MOST_REGISTERS = 1 << 28 };

/* A run stopped between two cycles. */
typedef struct {
    Position position;
    Value *state;
} Snapshot;

typedef struct {
    Cycles cycles;
    uint64_t seed; /* of the first run; the others count up from it */
    uint32_t runs, jobs;
    const EngineType *engine;
    const Qformats *qformats; /* NULL to calibrate */
    const Snapshot *resume;   /* where the only run starts, or NULL; in `fixed` it needs qformats */
    bool curve;
    Observer *observer; /* or NULL */

    /* Called often, on the caller's thread, with the pass's name and the share of it that is done. */
    void (*progress)(void *context, const char *pass, double done);
    void *context;

    /* Each rise of this counter ends the pass under way, and the results are those so far. May be NULL. */
    const int *interrupts;
} TrainOptions;

/* One run, seed 1, USUAL_CYCLES, on the native engine. */
TrainOptions train_options_usual(void);

/* A run's test score after some cycles. */
typedef struct {
    Cycles cycles;
    Score score;
} Sample;

typedef struct {
    Sample end;
    uint32_t rounds;
    uint64_t state_hash;
    GArray *curve; /* of Sample, ending with `end`: at 1, 2, 5, 10... cycles a phase, or after each round */
} RunResult;

typedef struct {
    uint32_t run_count; /* 0 for a pass that was not made */
    RunResult *runs;
} PassResult;

typedef struct {
    Circuit *circuit;
    Qformats *qformats; /* NULL in `ideal` */
    PassResult test;    /* in the model's numbers */
    PassResult ideal;   /* the calibration's; absent in `ideal`, with given binary points or if interrupted */
    Tally *saturations; /* over all runs; none unless binary points were given */
    int *widened;       /* by node id: the bits added after calibration because the node saturated */
    bool interrupted;
    uint64_t measured[MAX_PHASES + 1]; /* by phase id: atu a cycle, or 0 unless the engine simulates time */

    Snapshot last;   /* the first run's end */
    double *results; /* its answer to each test row */
} Training;

/* The model must outlive the result. */
Training *train(const Model *model, const Dataset *dataset, const TrainOptions *options, GError **error);
void training_free(Training *training);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Training, training_free)

/* Adds the patterns to the tally of the circuit's input and goal, each number once. */
void tally_ports(const Circuit *circuit, const Patterns *patterns, Tally *tally);
