/* What `cost` and `train` report, as records and for people. docs/commands.md lists the keys. */
#pragma once

#include "study/print/grid.h"
#include "study/print/records.h"
#include "study/train/summary.h"

json_t *cost_record(const Model *model);
void cost_write(const Model *model, Style style, FILE *stream);

/* The measures that the score has. */
json_t *score_record(Score score);

/* Only what training adds to cost_record. */
json_t *training_record(const Model *model, const Dataset *dataset, const Training *training);
void training_write(const Model *model, const Dataset *dataset, const Training *training, Style style,
                    FILE *stream);

/* The learning curve, a record for each point. */
json_t *curve_records(const Model *model, const Training *training);
