/* Keeping a command from writing over its own input, or two of its results over each other. */
#pragma once

#include "cli/options.h"

/* Looks at the files that the parsed entries name. */
bool check_no_clobbering(const GArray *entries, GError **error);
