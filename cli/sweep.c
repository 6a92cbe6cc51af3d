#include "study/sweep/sweep.h"

#include <signal.h>

#include "cli/options.h"
#include "cli/progress.h"
#include "study/plot/plot.h"
#include "support/recycle.h"

/* GLib's options take one value each, so `--merge a b` becomes `--merge a --merge b`. */
static char **spread_merge(char **argv)
{
    g_autoptr(GStrvBuilder) spread = g_strv_builder_new();
    for (bool merging = false; *argv; argv++) {
        if (**argv == '-')
            merging = g_str_equal(*argv, "--merge") || g_str_has_prefix(*argv, "--merge=");
        else if (merging && !g_str_equal(argv[-1], "--merge"))
            g_strv_builder_add(spread, "--merge");
        g_strv_builder_add(spread, *argv);
    }
    return g_strv_builder_end(spread);
}

static void say_what_was_read(const Sweep *sweep)
{
    const char *hint = header_task_text(sweep->header, 0, "hint");
    if (*hint)
        say("%s", hint);
    if (sweep->journal && sweep->kept)
        say("%s has %s of %s already", sweep->request->journal, figure_of_count(sweep->kept).text,
            counted(sweep->planned, "point").text);
}

static bool work_out(Sweep *sweep, GError **error)
{
    SweepWatch watch = {.progress = progress_show, .interrupts = interrupts_catch()};
    bool done = sweep_run(sweep, &watch, error) && sweep_conclude(sweep, &watch, error);
    progress_erase();
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    return done;
}

/* The results so far are printed, but a script must be able to tell that they are not all. */
static bool check_whole(const Sweep *sweep, GError **error)
{
    const SweepRequest *request = sweep->request;
    Figure missing = figure_of_count(sweep->planned - MIN(sweep->kept, sweep->planned));
    Figure planned = counted(sweep->planned, "point");
    if (sweep->kept < sweep->planned && request->merge)
        return failure(error, "the journals lack %s of %s; is a shard missing or unfinished?", missing.text,
                       planned.text);
    if (sweep->kept < sweep->planned)
        return failure(error, "interrupted with %s of %s left; %s", missing.text, planned.text,
                       request->journal ? "the same command goes on from the journal"
                                        : "with --journal FILE a sweep can be resumed");
    if (sweep->findings->failed && !sweep->findings->done && sweep->shards == 1)
        return failure(error, "every point failed");
    if (sweep->findings->failed)
        say("%s of %s failed", figure_of_count(sweep->findings->failed).text, planned.text);
    return true;
}

static bool run(char **argv, GError **error)
{
    json_set_alloc_funcs(recycle_malloc, recycle_free);
    g_auto(SweepRequest) request = {0};
    g_autofree char *plot = NULL;
    gboolean dry_run = FALSE;
    const GOptionEntry own[] = {
        QUESTION_OPTIONS(&request.question),
        TEXT_OPTION("plot", &plot, "FILE", "Draw the scaling curves and the front, as .svg, .png or .pdf"),
        FLAG_OPTION("replay", &request.replay, "Give each point's own command"),
        FLAG_OPTION("dry-run", &dry_run, "Only count the points"),
        TEXT_OPTION("journal", &request.journal, "FILE",
                    "Record each point as it ends, and resume from there"),
        TEXT_OPTION("shard", &request.shard, "I/N", "Do only the I-th of N shares, from 1"),
        {"merge", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.merge,
         "Present the shards' journals as one sweep", "FILE..."},
        {0},
    };
    g_auto(GStrv) arguments = spread_merge(argv);
    unsigned groups = GROUP_DESIGN | GROUP_DATA | GROUP_RUN | GROUP_FORMAT;
    if (!options_parse(&request.options, &sweep_command, groups, own, arguments, error))
        return false;
    g_autoptr(Sweep) sweep = sweep_new(&request, error);
    if (!sweep || !plot_is_possible(plot, error))
        return false;
    if (dry_run) {
        sweep_write_count(sweep, stdout);
        return true;
    }
    if (!sweep_open(sweep, error))
        return false;
    say_what_was_read(sweep);
    if (!work_out(sweep, error) || !sweep_write(sweep, stdout, error))
        return false;
    if (fflush(stdout) != 0 || ferror(stdout))
        return true; /* main explains it, from errno */
    return (!plot || !sweep->findings->done || sweep_plot(sweep, plot, error)) && check_whole(sweep, error);
}

const Command sweep_command = {
    .name = "sweep",
    .operands = "[ARCH[,ARCH...]]",
    .summary = "Cost or train many designs, from lists such as 2,4,8 and ranges such as 1:64 or 2:256:x2",
    .examples = "tacsim sweep het -K 1:64 --baseline bp --plot scaling.svg\n"
                "tacsim sweep het,rbf,bp -K 4:32:x2 --hidden 8,16 --data letters --reach error_percent=5\n"
                "tacsim sweep het -K 2:64:x2 --data mackey-glass --runs 5 --shard 1/4 --journal 1.journal\n"
                "tacsim sweep --merge *.journal --plot front.pdf",
    .run = run,
};
