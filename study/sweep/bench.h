/* Where a sweep's points are worked out. It holds the cost library and the datasets, and does not change, so
 * threads may share it. */
#pragma once

#include "study/sweep/names.h"
#include "study/sweep/point.h"

enum { MOST_TASKS = 256 };

typedef struct Bench Bench;

/* The space must outlive it. */
Bench *bench_new(const Space *space, GError **error);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

/* The options' seed, runs, jobs and engine. */
TrainOptions bench_run_options(const Bench *bench);

/* What was read from files: the library as `costs`, and each dataset in `tasks`. */
json_t *bench_record(const Bench *bench);

/* An estimate of a unit's time, to compare with others'. */
double bench_work(const Bench *bench, Unit unit);

/* Takes each point of a unit, and may keep or clear it. */
typedef void PointTaker(void *context, Point *point);

/* Hands over the unit's points, failed ones too, or none if it is interrupted. `run` supplies the jobs,
 * progress and interrupts. */
void bench_evaluate(const Bench *bench, Unit unit, const TrainOptions *run, bool with_records,
                    PointTaker *take, void *context);

/* Trains a point that was chosen on validation rows again, on all the training rows and only up to the
 * milestone, and tests it. The record has `test` and `test_command`. */
json_t *bench_test(const Bench *bench, uint32_t point, const Milestone *milestone, const TrainOptions *run,
                   GError **error);
