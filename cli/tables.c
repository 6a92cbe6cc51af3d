#include "cli/options.h"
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

static bool run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    g_autofree char *chapter = NULL;
    const GOptionEntry own[] = {
        TEXT_OPTION("chapter", &chapter, "6|7", "The serial machine, or the parallel hardware (7)"),
        {0},
    };
    Settings settings;
    g_autoptr(GPtrArray) tables = paper_tables_new();
    if (!options_parse(&options, &tables_command, GROUP_TIMING | GROUP_FORMAT, own, argv, error) ||
        !options_settings(&options, &het_architecture, &settings, error) ||
        !add_chapter(tables, chapter, &settings, error))
        return false;
    paper_tables_write(tables, settings.hardware.library.name, options.style, stdout);
    return true;
}

const Command tables_command = {
    .name = "tables",
    .operands = "",
    .summary = "Derive the thesis's tables from the circuits, beside the printed values",
    .examples = "tacsim tables\n"
                "tacsim tables --chapter 6 --format markdown\n"
                "tacsim tables --costs 40nm --schedule dataflow",
    .run = run,
};
