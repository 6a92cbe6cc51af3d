/* `tacsim train tbl|loc|lbg`, which has options of its own, since a baseline has no circuit. */
#pragma once

#include "study/baselines/baseline.h"

/* argv[0] is the baseline's name. */
bool train_baseline(const Baseline *baseline, char **argv, GError **error);
