/* Reading a command's arguments. */
#pragma once

#include "cli/command.h"
#include "study/options.h"

/* Fills zeroed options from the groups' entries and the command's `own`, which may be NULL.
 * --help prints and exits. */
bool options_parse(Options *options, const Command *command, unsigned groups, const GOptionEntry *own,
                   char **argv, GError **error);
