/* Outside programs, found on the PATH and run without a shell. `package` is the Debian package that has one.
 */
#pragma once

#include "support/error.h"

/* Finds out before a long run whether the program is there. The error names the package. */
bool program_is_installed(const char *name, const char *package, GError **error);

/* Gives `input` to the NULL-terminated command and returns all that it prints. If it fails, the error quotes
 * its last complaint. */
GBytes *program_filter(const char *const *command, const char *package, const char *input, GError **error);
