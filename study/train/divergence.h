/* Saying where a run diverged. */
#pragma once

#include "study/train/pass.h"

/* Replays an `ideal` pass that halted, a cycle at a time near its end, and sets an error that names the first
 * signal and cycle to pass DIVERGED. */
void explain_divergence(const Pass *halted, GError **error);
