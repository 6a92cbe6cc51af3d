/* A command of `tacsim`. Each has a file of its own, and a line in main.c. */
#pragma once

#include "support/error.h"

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them: "ARCH" */
    const char *summary;
    const char *examples; /* a command on each line */

    /* argv[0] is the command's name. main prints the error, and its code is the exit status. */
    bool (*run)(char **argv, GError **error);
} Command;

extern const Command cost_command;
extern const Command report_command;
extern const Command tables_command;
extern const Command train_command;
extern const Command sweep_command;
extern const Command export_command;
extern const Command predict_command;

/* A line on standard error, for anything that is no result. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);
