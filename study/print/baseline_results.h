/* What `train` reports for a baseline, as records and for people. docs/baselines.md lists the keys. */
#pragma once

#include "study/baselines/baseline.h"
#include "study/print/grid.h"
#include "study/print/records.h"

json_t *baseline_record(const Baseline *baseline, const Dataset *dataset, const BaselineResult *result);
void baseline_write(const Dataset *dataset, const BaselineResult *result, Style style, FILE *stream);
json_t *baseline_curve_records(const BaselineResult *result);
