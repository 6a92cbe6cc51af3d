#include "study/options.h"

#include <string.h>

#include "rtl_model/systemc/systemc.h"
#include "support/parse.h"

static const EngineType *const engines[] = {&native_engine, &reference_engine, &systemc_engine};

void entries_add(GArray *entries, const GOptionEntry *more)
{
    for (; more && more->long_name; more++)
        g_array_append_vals(entries, more, 1);
}

static void add_design(GArray *entries, Options *options, bool whole)
{
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingInfo *info = setting_info(setting);
        GOptionEntry entry =
            TEXT_OPTION(info->long_option, &options->settings[setting], info->placeholder, info->help);
        if (info->option[1] != '-')
            entry.short_name = info->option[1];
        if (whole || setting == SETTING_SCHEDULE)
            g_array_append_val(entries, entry);
    }
    entries_add(entries, (GOptionEntry[]){TEXT_OPTION("costs", &options->costs, "NAME|FILE",
                                                      "A cost library: thesis, 40nm or a file (thesis)"),
                                          {0}});
    if (whole)
        entries_add(entries, (GOptionEntry[]){
                                 FLAG_OPTION("classify", &options->classify,
                                             "Choose among N classes; text labels imply it"),
                                 FLAG_OPTION("serial", &options->serial, "Fold onto one operation at a time"),
                                 {0}});
}

GArray *options_entries(Options *options, unsigned groups)
{
    const GOptionEntry data[] = {
        TEXT_OPTION("data", &options->data, "NAME|FILE",
                    "A table of yours, or mackey-glass, letters, synthetic, ..."),
        TEXT_OPTION("test", &options->test, "FILE", "Test rows, in place of a split"),
        TEXT_OPTION("target", &options->target, "COLUMNS", "Names, or numbers from 1 (the last column)"),
        TEXT_OPTION("ignore", &options->ignore, "COLUMNS", "Columns to leave out, given likewise"),
        TEXT_OPTION("split", &options->split, "SHARE", "The share of rows that trains (0.8)"),
        TEXT_OPTION("horizon", &options->horizon, "STEPS", "How far ahead a series is predicted"),
        TEXT_OPTION("lags", &options->lags, "STEPS", "The steps back that are a series' inputs, as 0,6,12"),
        FLAG_OPTION("validate", &options->validate, "Test on the last fifth of the training rows instead"),
        {0},
    };
    const GOptionEntry run[] = {
        TEXT_OPTION("cycles", &options->cycles, "N|PHASE=N,...", "Training cycles of each phase (1e6)"),
        TEXT_OPTION("seed", &options->seed, "N", "The first run's seed (1)"),
        TEXT_OPTION("runs", &options->runs, "N", "Runs to average, with consecutive seeds (1)"),
        TEXT_OPTION("jobs", &options->jobs, "N", "Threads (one for each core)"),
        TEXT_OPTION("engine", &options->engine, "NAME", "native, reference or systemc (native)"),
        TEXT_OPTION("qformats", &options->qformats, "FILE", "Use these binary points, and skip calibration"),
        TEXT_OPTION("save-qformats", &options->save_qformats, "FILE", "Write the binary points"),
        {0},
    };
    const GOptionEntry format[] = {
        TEXT_OPTION("format", &options->format, "STYLE", "text, markdown, csv or json (text)"), {0}};
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    if (groups & (GROUP_DESIGN | GROUP_TIMING))
        add_design(entries, options, groups & GROUP_DESIGN);
    entries_add(entries, groups & GROUP_DATA ? data : NULL);
    entries_add(entries, groups & GROUP_RUN ? run : NULL);
    entries_add(entries, groups & GROUP_FORMAT ? format : NULL);
    return entries;
}

void options_clear(Options *options)
{
    g_autoptr(GArray) entries = options_entries(options, ~0U);
    FOR_EACH_ENTRY (entry, entries)
        entry_set(entry, NULL);
    g_free(options->operand);
}

const char *entry_text(const GOptionEntry *entry)
{
    if (entry->arg == G_OPTION_ARG_NONE)
        return *(gboolean *)entry->arg_data ? "" : NULL;
    return *(const char **)entry->arg_data;
}

void entry_set(const GOptionEntry *entry, const char *text)
{
    if (entry->arg == G_OPTION_ARG_NONE) {
        *(gboolean *)entry->arg_data = text != NULL;
        return;
    }
    g_free(*(char **)entry->arg_data);
    *(char **)entry->arg_data = g_strdup(text);
}

bool options_set(Options *options, unsigned groups, const char *name, const char *value, GError **error)
{
    g_autoptr(GArray) entries = options_entries(options, groups);
    g_autofree const char **names = g_new0(const char *, entries->len + 1);
    name += strspn(name, "-");
    for (unsigned i = 0; i < entries->len; i++) {
        const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, i);
        names[i] = entry->long_name;
        if (entry->short_name && name[0] == entry->short_name && !name[1])
            name = entry->long_name;
    }
    int position;
    if (!parse_choice(name, "option", names, &position, error))
        return false;
    entry_set(&g_array_index(entries, GOptionEntry, position), value);
    return true;
}

bool options_settings(const Options *options, const Architecture *architecture, Settings *settings,
                      GError **error)
{
    *settings = settings_new(architecture);
    settings->design.classify = options->classify;
    settings->hardware.serial = options->serial;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (options->settings[setting] && !settings_set(settings, setting, options->settings[setting], error))
            return false;
    return !options->costs || cost_library_load(&settings->hardware.library, options->costs, error);
}

/* For data that must last the run. A wrong --cycles is reported later, once the phases are known. */
static uint64_t cycles_asked(const char *cycles)
{
    int64_t count = 0;
    const char *equals = cycles ? strrchr(cycles, '=') : NULL;
    if (cycles)
        parse_whole(equals ? equals + 1 : cycles, "--cycles", 0, MOST_CYCLES, &count, NULL);
    return count;
}

bool options_data_request(const Options *options, DataRequest *request, GError **error)
{
    *request = (DataRequest){.source = options->data,
                             .test_file = options->test,
                             .target = options->target,
                             .ignore = options->ignore,
                             .validate = options->validate,
                             .lags = options->lags,
                             .presentations = cycles_asked(options->cycles)};
    return (!options->split || parse_real(options->split, "--split", 0.001, 0.999, &request->split, error)) &&
           (!options->horizon ||
            parse_whole(options->horizon, "--horizon", 1, INT32_MAX, &request->horizon, error));
}

static bool choose_engine(const char *name, const EngineType **engine, GError **error)
{
    const char *names[G_N_ELEMENTS(engines) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(engines); i++)
        names[i] = engines[i]->name;
    int position;
    if (!parse_choice(name, "--engine", names, &position, error))
        return false;
    *engine = engines[position];
    return true;
}

bool options_run(const Options *options, TrainOptions *run, GError **error)
{
    *run = train_options_usual();
    int64_t seed = (int64_t)run->seed, runs = run->runs, jobs = run->jobs;
    bool read = (!options->seed || parse_whole(options->seed, "--seed", 0, MOST_CYCLES, &seed, error)) &&
                (!options->runs || parse_whole(options->runs, "--runs", 1, MOST_RUNS, &runs, error)) &&
                (!options->jobs || parse_whole(options->jobs, "--jobs", 1, MOST_JOBS, &jobs, error)) &&
                (!options->engine || choose_engine(options->engine, &run->engine, error));
    run->seed = seed;
    run->runs = runs;
    run->jobs = jobs;
    return read;
}

const char *request_source(const DataRequest *request)
{
    if (request->source)
        return request->source;
    if (request->inputs || request->outputs)
        return "synthetic";
    return request->classify ? "letters" : "mackey-glass";
}

Dataset *options_dataset(const Options *options, const Settings *settings, GError **error)
{
    DataRequest request;
    if (!options_data_request(options, &request, error))
        return NULL;
    settings_shape_request(settings, &request);
    request.source = request_source(&request);
    return dataset_load(&request, error);
}

const char *options_first_given(const Options *options, unsigned groups)
{
    Options copy = *options;
    g_autoptr(GArray) entries = options_entries(&copy, groups);
    FOR_EACH_ENTRY (entry, entries)
        if (entry_text(entry))
            return entry->long_name;
    return NULL;
}
