/* The command that repeats a training bit for bit. */
#pragma once

#include "study/options.h"

/* A `tacsim train` line for a POSIX shell: the given `settings`, and the options' cost library, data and run.
 * Options that only write files or share out the work are left off. Release it with g_free. */
char *replay_command(const Options *options, const Settings *settings);

/* Appends " OPTION VALUE", quoted where a shell needs it, or nothing if `value` is NULL. */
void replay_append(GString *command, const char *option, const char *value);
