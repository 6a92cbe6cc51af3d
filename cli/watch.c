#include "cli/watch.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "rtl_model/waveform/waveform.h"
#include "study/watch/signal_list.h"
#include "support/parse.h"

enum { LARGE_VCD_BYTES = 256 << 20 }; /* GTKWave warns from here on */

void watch_clear(Watch *watch)
{
    trace_free(watch->trace);
    g_free(watch->path);
    g_free(watch->from);
    g_free(watch->to);
    g_free(watch->signals);
}

static bool check_needs(const Watch *watch, GError **error)
{
    const struct {
        bool idle;
        const char *option, *needs;
    } rules[] = {
        {watch->from && !watch->path, "from", "--trace"},
        {watch->to && !watch->path, "to", "--trace"},
        {watch->signals && !watch->path && !watch->list, "signals", "--trace or --list-signals"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (rules[i].idle)
            return misuse(error, "--%s has no effect without %s", rules[i].option, rules[i].needs);
    return true;
}

bool watch_list(const Watch *watch, const Job *job, const Options *options, GError **error)
{
    if (watch->path)
        return misuse(error, "--trace has no effect with --list-signals, which does not train");
    return check_needs(watch, error) &&
           signal_list_write(job->model, watch->signals, options->style, stdout, error);
}

static bool parse_cycle(const char *text, const char *option, uint64_t *cycle, GError **error)
{
    return !text || parse_whole(text, option, 0, MOST_CYCLES, (int64_t *)cycle, error);
}

static bool begin_trace(Watch *watch, Job *job, GError **error)
{
    Window window = {0};
    if (!parse_cycle(watch->from, "--from", &window.from, error))
        return false;
    window.to = window.from + USUAL_TRACE_CYCLES - 1;
    if (!parse_cycle(watch->to, "--to", &window.to, error))
        return false;
    TraceRequest request = {watch->path, watch->signals, .window = watch->from || watch->to ? &window : NULL};
    if (!(watch->trace = trace_new(job->model, job->dataset, &job->run, &request, error)))
        return false;
    job->run.observer = trace_observer(watch->trace);
    return true;
}

bool watch_begin(Watch *watch, Job *job, const Options *options G_GNUC_UNUSED, GError **error)
{
    return check_needs(watch, error) && (!watch->path || begin_trace(watch, job, error));
}

static void say_traced(const Watch *watch, const TraceSummary *summary)
{
    g_autofree char *view_path = waveform_view_path(watch->path);
    g_autofree char *quoted = g_shell_quote(view_path);
    bool whole = summary->span.to - summary->span.from + 1 == summary->cycles;
    say("%s has %s of the design's %s signals in %s %" PRIu64 " to %" PRIu64 "; open it with: gtkwave %s",
        watch->path, figure_of_count(summary->wires).text, figure_of_count(summary->design_wires).text,
        whole ? "cycles" : "the first cycles of each phase, from", summary->span.from, summary->span.to,
        quoted);
    if (!summary->clock)
        say("so long a waveform has no clock, unless --signals names it");
    struct stat status;
    if (g_str_has_suffix(watch->path, ".vcd") && stat(watch->path, &status) == 0 &&
        status.st_size > LARGE_VCD_BYTES)
        say("%s is slow to open at %s MB: an .fst file is smaller and quicker", watch->path,
            figure_of_count(status.st_size / 1000000).text);
}

bool watch_end(Watch *watch, GError **error)
{
    TraceSummary summary;
    if (!watch->trace)
        return true;
    if (!trace_finish(watch->trace, &summary, error))
        return false;
    if (summary.cycles)
        say_traced(watch, &summary);
    else
        say("%s is not written: the run ended before its first cycle", watch->path);
    return true;
}
