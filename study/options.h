/* A study as the user types it, on the command line or through tacsim_set: NULL or false is "not given". */
#pragma once

#include "study/print/grid.h"
#include "study/train/training.h"

enum {
    GROUP_DESIGN = 1 << 0, /* every setting, --classify, --serial and --costs */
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
    gboolean classify, serial;
    char *costs;

    char *data, *test, *target, *ignore, *split, *horizon, *lags;
    gboolean validate;
    char *cycles, *seed, *runs, *jobs, *engine, *qformats, *save_qformats;
} Options;

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* An entry whose value is kept as typed. Release the value with g_free. */
#define TEXT_OPTION(name, target, placeholder, help)                 \
    {                                                                \
        name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder \
    }
#define FLAG_OPTION(name, target, help)                   \
    {                                                     \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL \
    }

/* The GOptionEntry of each option in the groups, pointing into `options`, with a zeroed one after the last.
 */
GArray *options_entries(Options *options, unsigned groups);
void entries_add(GArray *entries, const GOptionEntry *more);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_ENTRY(entry, entries) \
    for (const GOptionEntry *entry = (const GOptionEntry *)(entries)->data; entry->long_name; entry++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* An entry's value as options_set takes it: NULL if it is not given, and "" for a flag that is. */
const char *entry_text(const GOptionEntry *entry);
void entry_set(const GOptionEntry *entry, const char *text);

/* Sets an option of the groups by its name, with or without dashes. NULL clears it, and any value sets a
 * flag. */
bool options_set(Options *options, unsigned groups, const char *name, const char *value, GError **error);

/* The name, without dashes, of an option of the groups that was given, or NULL. */
const char *options_first_given(const Options *options, unsigned groups);

/* Each turns a group's text into what the library takes, and borrows from the options. */
bool options_settings(const Options *options, const Architecture *architecture, Settings *settings,
                      GError **error);
bool options_data_request(const Options *options, DataRequest *request, GError **error);

/* Seed, runs, jobs and engine. Cycles and binary points depend on the netlist: see job.h. */
bool options_run(const Options *options, TrainOptions *run, GError **error);

/* Its source or, without one, the thesis's task of that kind, or `synthetic` if M or N is given. */
const char *request_source(const DataRequest *request);

/* The data options' dataset, shaped for the settings. */
Dataset *options_dataset(const Options *options, const Settings *settings, GError **error);
