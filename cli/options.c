#include "cli/options.h"

#include <string.h>

#include "rtl_model/systemc/systemc.h"
#include "support/parse.h"

static const EngineType *const engines[] = {&reference_engine, &systemc_engine};

static void add_entries(GArray *entries, const GOptionEntry *more)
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
    add_entries(entries,
                (GOptionEntry[]){
                    TEXT_OPTION("costs", &options->costs, "NAME|FILE", "The cost library (thesis)"), {0}});
    if (whole)
        add_entries(entries, (GOptionEntry[]){FLAG_OPTION("classify", &options->classify,
                                                          "Choose among N classes; text labels imply it"),
                                              {0}});
}

/* Every entry of the groups, NULL-terminated. */
static GArray *entries_for(Options *options, unsigned groups)
{
    const GOptionEntry data[] = {
        TEXT_OPTION("data", &options->data, "NAME|FILE",
                    "A table of yours, or mackey-glass, letters, synthetic, ..."),
        TEXT_OPTION("test", &options->test, "FILE", "Test rows, in place of a split"),
        TEXT_OPTION("target", &options->target, "COLUMNS", "Names, or numbers from 1 (the last column)"),
        TEXT_OPTION("ignore", &options->ignore, "COLUMNS", "Columns that are neither input nor target"),
        TEXT_OPTION("split", &options->split, "SHARE", "The share of rows that trains (0.8)"),
        TEXT_OPTION("horizon", &options->horizon, "STEPS", "How far ahead a series is predicted"),
        TEXT_OPTION("lags", &options->lags, "STEPS", "The steps back that are a series' inputs, as 0,6,12"),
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
    add_entries(entries, groups & GROUP_DATA ? data : NULL);
    add_entries(entries, groups & GROUP_RUN ? run : NULL);
    add_entries(entries, groups & GROUP_FORMAT ? format : NULL);
    return entries;
}

void options_clear(Options *options)
{
    g_autoptr(GArray) entries = entries_for(options, ~0U);
    for (const GOptionEntry *entry = (GOptionEntry *)entries->data; entry->long_name; entry++)
        if (entry->arg == G_OPTION_ARG_FILENAME)
            g_free(*(char **)entry->arg_data);
    g_free(options->operand);
}

static bool unknown_option(const Command *command, const GArray *entries, const char *typed, GError **error)
{
    g_autofree const char **names = g_new0(const char *, entries->len + 1);
    for (unsigned i = 0; i < entries->len; i++)
        names[i] = g_array_index(entries, GOptionEntry, i).long_name;
    g_autofree char *name = g_strndup(typed, strcspn(typed, "="));
    const char *nearest = parse_nearest(name + strspn(name, "-"), names);
    if (nearest)
        return misuse(error, "unknown option %s; did you mean --%s?", name, nearest);
    return misuse(error, "unknown option %s; `tacsim %s --help` lists the options", name, command->name);
}

/* What the parser left: unknown options, and operands. */
static bool take_rest(Options *options, const Command *command, const GArray *entries, char **rest,
                      GError **error)
{
    bool takes_operand = command->operands && *command->operands;
    for (; *rest; rest++) {
        if (**rest == '-' && (*rest)[1])
            return unknown_option(command, entries, *rest, error);
        if (options->operand || !takes_operand)
            return misuse(error, "unexpected argument '%s'", *rest);
        options->operand = g_strdup(*rest);
    }
    return options->operand || !takes_operand || *command->operands == '[' ||
           misuse(error, "%s needs %s; `tacsim %s --help` has examples", command->name, command->operands,
                  command->name);
}

static GOptionContext *context_for(const Command *command, const GArray *entries)
{
    g_autofree char *program = g_strconcat("tacsim ", command->name, NULL);
    g_set_prgname(program);
    GOptionContext *context = g_option_context_new(command->operands);
    g_autoptr(GString) examples = g_string_new("Examples:\n");
    g_string_append(examples, command->examples);
    g_strchomp(examples->str);
    g_string_set_size(examples, strlen(examples->str));
    g_string_replace(examples, "\n", "\n  ", 0);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples->str);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_option_context_add_main_entries(context, (const GOptionEntry *)entries->data, NULL);
    return context;
}

bool options_parse(Options *options, const Command *command, unsigned groups, const GOptionEntry *own,
                   char **argv, GError **error)
{
    g_autoptr(GArray) entries = entries_for(options, groups);
    add_entries(entries, own);
    g_autoptr(GOptionContext) context = context_for(command, entries);
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &arguments, &problem))
        return misuse(error, "%c%s", g_ascii_tolower(problem->message[0]), problem->message + 1);
    static const char *const styles[] = {"text", "markdown", "csv", "json", NULL};
    return take_rest(options, command, entries, arguments + 1, error) &&
           (!options->format ||
            parse_choice(options->format, "--format", styles, (int *)&options->style, error));
}

bool options_settings(const Options *options, const Architecture *architecture, Settings *settings,
                      GError **error)
{
    *settings = settings_new(architecture);
    settings->design.classify = options->classify;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (options->settings[setting] && !settings_set(settings, setting, options->settings[setting], error))
            return false;
    return !options->costs || cost_library_load(&settings->hardware.library, options->costs, error);
}

/* For data that must last the run. A wrong --cycles is reported later, once the phases are known. */
static uint64_t cycles_asked(const char *text)
{
    int64_t cycles;
    const char *equals = text ? strrchr(text, '=') : NULL;
    return text && parse_whole(equals ? equals + 1 : text, "--cycles", 0, MOST_CYCLES, &cycles, NULL) ? cycles
                                                                                                      : 0;
}

bool options_data_request(const Options *options, DataRequest *request, GError **error)
{
    *request = (DataRequest){.source = options->data,
                             .test_file = options->test,
                             .target = options->target,
                             .ignore = options->ignore,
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
