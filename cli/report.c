#include "study/report/report.h"
#include "cli/options.h"
#include "cli/progress.h"

static bool run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    g_autofree char *folder = NULL, *only = NULL, *names = report_exhibit_names();
    g_autofree char *only_help = g_strconcat("Redraw one of ", names, NULL);
    gboolean full = false;
    const GOptionEntry own[] = {
        FLAG_OPTION("classify", &options.classify, "The target is a class; text labels imply it"),
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write into (reports)", "DIR"},
        TEXT_OPTION("only", &only, "FIGURE", only_help),
        FLAG_OPTION("full", &full, "Train for the thesis's 1e7 cycles"),
        TEXT_OPTION("cycles", &options.cycles, "N", "Training cycles of each phase (what fits in a minute)"),
        TEXT_OPTION("seed", &options.seed, "N", "The first run's seed (1)"),
        TEXT_OPTION("runs", &options.runs, "N", "Runs behind each curve (5)"),
        TEXT_OPTION("jobs", &options.jobs, "N", "Threads (one for each core)"),
        {0},
    };
    if (!options_parse(&options, &report_command, GROUP_TIMING | GROUP_DATA, own, argv, error))
        return false;

    /* The summary waits until the progress bar has gone. */
    g_autofree char *summary = NULL;
    size_t size = 0;
    ReportRequest request = {&options, folder ?: "reports", only,
                             full,     progress_show,       open_memstream(&summary, &size)};
    bool written = report_write(&request, error);
    fclose(request.summary);
    progress_erase();
    if (!written)
        return false;
    fputs(summary, stdout);
    fflush(stdout);
    if (only)
        say("wrote %s into %s; any index.html there is as it was", only, request.folder);
    else
        say("wrote %s/index.html", request.folder);
    return true;
}

const Command report_command = {
    .name = "report",
    .operands = "",
    .summary = "Make the thesis's tables and figures again, with a page that presents them",
    .examples = "tacsim report -o reports\n"
                "tacsim report --only 7.36 --costs 40nm\n"
                "tacsim report --data flowers.csv -o flowers",
    .run = run,
};
