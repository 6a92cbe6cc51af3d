/* Gives a contest's entrants their learning curves, and keeps them in the report's folder as
 * curves-NAME.json. A curve counts cycles, not time, so it serves any cost library and schedule. */
#pragma once

#include "study/report/exhibit.h"

/* Takes the kept ones if the request is for one exhibit, and they are of the same data and designs, and of
 * any length, seed and runs that it names. Otherwise it trains. */
bool contest_find_curves(Contest *contest, const Report *report, GError **error);
