/* The groups of options that commands share, as typed: NULL or false is "not given". */
#pragma once

#include "cli/command.h"
#include "study/print/grid.h"
#include "study/train/training.h"

enum {
    GROUP_DESIGN = 1 << 0, /* every setting, --classify and --costs */
    GROUP_TIMING = 1 << 1, /* of those, only --costs and --schedule */
    GROUP_DATA = 1 << 2,
    GROUP_RUN = 1 << 3,
    GROUP_FORMAT = 1 << 4,
};

typedef struct {
    char *operand; /* the one argument that is no option, if the command has one */
    char *format;
    Style style;

    char *settings[SETTING_COUNT];
    gboolean classify;
    char *costs;

    char *data, *test, *target, *ignore, *split, *horizon, *lags;
    char *cycles, *seed, *runs, *jobs, *engine, *qformats, *save_qformats;
} Options;

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* An entry of a command's own whose value is kept as typed. Release the value with g_free. */
#define TEXT_OPTION(name, target, placeholder, help)                 \
    {                                                                \
        name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder \
    }
#define FLAG_OPTION(name, target, help)                   \
    {                                                     \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL \
    }

/* Fills zeroed options. `own` is the command's own entries, or NULL. --help prints and exits. */
bool options_parse(Options *options, const Command *command, unsigned groups, const GOptionEntry *own,
                   char **argv, GError **error);

/* Each turns a group's text into what the library takes, and borrows from the options. */
bool options_settings(const Options *options, const Architecture *architecture, Settings *settings,
                      GError **error);
bool options_data_request(const Options *options, DataRequest *request, GError **error);

/* Seed, runs, jobs and engine. Cycles and binary points depend on the netlist: see job.h. */
bool options_run(const Options *options, TrainOptions *run, GError **error);
