/* Using an installed tacsim. */
#pragma once

#include "testbenches/support/running.h"

/* Runs `tables`, `train --trace` and a report from the tree at `prefix`, in the scratch folder, and builds
 * and runs the library's example against it. */
void assert_installation_works(const char *prefix, const char *report_options);
