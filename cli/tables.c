#include "cli/options.h"
#include "cli/progress.h"
#include "study/tables/cep_paper.h"
#include "study/tables/thesis.h"
#include "support/parse.h"

static bool add_chapter(GPtrArray *tables, const char *chapter_text, const Settings *settings, GError **error)
{
    int64_t chapter = 7;
    if (chapter_text && !parse_whole(chapter_text, "--chapter", 6, 7, &chapter, error))
        return false;
    if (chapter == 6 && settings->given[SETTING_SCHEDULE])
        return misuse(error, "--schedule has no effect on chapter 6, whose machine is serial");
    return thesis_tables_add(tables, (int)chapter, &settings->hardware, error);
}

static bool add_cep(GPtrArray *tables, const Options *options, const Settings *settings, GError **error)
{
    if (options->costs || settings->given[SETTING_SCHEDULE])
        return misuse(error, "--%s has no effect on the CEP paper's table, which counts epochs",
                      options->costs ? "costs" : "schedule");
    CepRuns how = {.numbers =
                       settings->given[SETTING_NUMBERS] ? settings->arithmetic.numbers : NUMBERS_IDEAL};
    if (!options_run(options, &how.run, error))
        return false;
    how.run.runs = options->runs ? how.run.runs : CEP_USUAL_RUNS;
    how.run.progress = progress_show;
    bool added = cep_table_add(tables, &how, error);
    progress_erase();
    return added;
}

static bool add_paper(GPtrArray *tables, const char *paper, const char *chapter, const Options *options,
                      const Settings *settings, GError **error)
{
    int is_cep = 0;
    if (paper &&
        !parse_choice(paper, "--paper", (const char *const[]){"thesis", "cep", NULL}, &is_cep, error))
        return false;
    if (is_cep)
        return chapter ? misuse(error, "--chapter has no effect on the CEP paper")
                       : add_cep(tables, options, settings, error);
    if (options->runs || settings->given[SETTING_NUMBERS])
        return misuse(error, "--%s has no effect on the thesis's tables, which need no training",
                      options->runs ? "runs" : "numbers");
    return add_chapter(tables, chapter, settings, error);
}

static bool run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    g_autofree char *chapter = NULL;
    g_autofree char *paper = NULL;
    const GOptionEntry own[] = {
        TEXT_OPTION("paper", &paper, "thesis|cep", "Whose tables (thesis)"),
        TEXT_OPTION("runs", &options.runs, "COUNT", "Seeds for each cell of CEP's table (25)"),
        TEXT_OPTION("numbers", &options.settings[SETTING_NUMBERS], "ideal|fixed",
                    "For CEP's table (ideal, as in the paper)"),
        TEXT_OPTION("chapter", &chapter, "6|7", "The serial machine, or the parallel hardware (7)"),
        {0},
    };
    Settings settings;
    g_autoptr(GPtrArray) tables = paper_tables_new();
    if (!options_parse(&options, &tables_command, GROUP_TIMING | GROUP_FORMAT, own, argv, error) ||
        !options_settings(&options, &het_architecture, &settings, error) ||
        !add_paper(tables, paper, chapter, &options, &settings, error))
        return false;
    paper_tables_write(tables, settings.hardware.library.name, options.style, stdout);
    return true;
}

const Command tables_command = {
    .name = "tables",
    .operands = "",
    .summary = "Derive the sources' tables from the circuits, beside the printed values",
    .examples = "tacsim tables\n"
                "tacsim tables --chapter 6 --format markdown\n"
                "tacsim tables --paper cep\n"
                "tacsim tables --costs 40nm --schedule dataflow",
    .run = run,
};
