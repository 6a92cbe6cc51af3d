/* What `cost` and `train` report, as records and for people. docs/commands.md lists the keys. */
#pragma once

#include "study/print/grid.h"
#include "study/print/records.h"
#include "study/train/summary.h"

json_t *cost_record(const Model *model);
json_t *cost_record_without_paths(const Model *model);
void cost_write(const Model *model, Style style, FILE *stream);

/* The design, its schedule and its cost library. */
void model_write_heading(const Model *model, Style style, FILE *stream);

/* The measures that the score has. */
json_t *score_record(Score score);

/* Only what training adds to cost_record. */
json_t *training_record(const Model *model, const Dataset *dataset, const Training *training);
void training_write(const Model *model, const Dataset *dataset, const Training *training, Style style,
                    FILE *stream);

/* All that `train` prints in any style or, if `training` is NULL, all that `cost` does. */
void results_write(const Model *model, const Dataset *dataset, const Training *training, Style style,
                   FILE *stream);

/* The learning curve, a record for each point. */
json_t *curve_records(const Model *model, const Training *training);

/* The pass that was made in `ideal` numbers, or NULL. */
const PassResult *training_ideal(const Training *training);

/* A grid for the measures that `like` has, and a row of it. */
Grid *score_grid_new(const Dataset *dataset, Score like);
void score_grid_add(Grid *grid, Score like, const char *name, Score score);
