#include "cli/watch.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "rtl_model/waveform/waveform.h"
#include "study/print/results.h"
#include "study/replay.h"
#include "study/watch/signal_list.h"
#include "support/output.h"
#include "support/parse.h"

enum { LARGE_VCD_BYTES = 256 << 20 }; /* GTKWave warns from here on */

void watch_clear(Watch *watch)
{
    probe_free(watch->probe);
    trigger_free(watch->trigger);
    trace_free(watch->trace);
    char *texts[] = {watch->path,   watch->from,   watch->to,    watch->signals, watch->condition,
                     watch->around, watch->probed, watch->every, watch->log,     watch->replay};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}

static bool check_effects(const Watch *watch, GError **error)
{
    bool watches = watch->path || watch->probed;
    const struct {
        bool idle;
        const char *option, *when;
    } rules[] = {
        {watch->path && watch->list, "trace", "with --list-signals, which does not train"},
        {watch->probed && watch->list, "probe", "with --list-signals, which does not train"},
        {watch->say_replay && watch->list, "replay", "with --list-signals, which does not train"},
        {watch->condition && !watch->path, "trigger", "without --trace"},
        {watch->from && !watches, "from", "without --trace or --probe"},
        {watch->to && !watches, "to", "without --trace or --probe"},
        {watch->signals && !watch->path && !watch->list, "signals", "without --trace or --list-signals"},
        {watch->around && !watch->condition, "around", "without --trigger"},
        {watch->every && !watch->probed, "every", "without --probe"},
        {watch->log && !watch->probed, "probe-log", "without --probe"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (rules[i].idle)
            return misuse(error, "--%s has no effect %s", rules[i].option, rules[i].when);
    return !watch->probed || !watch->condition ||
           misuse(error,
                  "--probe and --trigger take a run each: probe first, and then trigger on what it shows");
}

bool watch_list(const Watch *watch, const Job *job, const Options *options, GError **error)
{
    return check_effects(watch, error) &&
           signal_list_write(job->model, watch->signals, options->style, stdout, error);
}

static char *replay_of(const Watch *watch, const Job *job, const Options *options, const char *resumed)
{
    g_autofree char *training = replay_command(options, &job->model->settings);
    GString *command = g_string_new(training);
    const char *own[][2] = {{"--resume", resumed},         {"--trace", watch->path},
                            {"--from", watch->from},       {"--to", watch->to},
                            {"--signals", watch->signals}, {"--trigger", watch->condition},
                            {"--around", watch->around},   {"--probe", watch->probed},
                            {"--every", watch->every},     {"--probe-log", watch->log}};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        replay_append(command, own[i][0], own[i][1]);
    return g_string_free(command, FALSE);
}

static bool parse_cycles(const char *text, const char *option, int64_t low, int64_t high, uint64_t *cycles,
                         GError **error)
{
    return !text || parse_whole(text, option, low, high, (int64_t *)cycles, error);
}

static bool begin_trace(Watch *watch, Job *job, Window window, GError **error)
{
    TraceRequest request = {watch->path, watch->signals, .replay = watch->replay};
    if (watch->condition) {
        TriggerRequest search = {watch->condition, window, USUAL_AROUND};
        if (parse_cycles(watch->around, "--around", 0, MOST_AROUND, &search.around, error))
            watch->trigger = trigger_new(job->model, job->dataset, &job->run, &search, &request, error);
        return watch->trigger && (job->run.observer = trigger_observer(watch->trigger));
    }
    if (!watch->to)
        window.to = window.from + USUAL_TRACE_CYCLES - 1;
    request.window = watch->from || watch->to ? &window : NULL;
    watch->trace = trace_new(job->model, job->dataset, &job->run, &request, error);
    return watch->trace && (job->run.observer = trace_observer(watch->trace));
}

static bool begin_probe(Watch *watch, Job *job, Window window, GError **error)
{
    ProbeRequest request = {watch->probed, window, .inner = job->run.observer,
                            .most_rows = watch->log ? MOST_PROBE_ROWS : MOST_PROBE_RECORDS};
    if (parse_cycles(watch->every, "--every", 1, MOST_CYCLES, &request.every, error) &&
        output_is_possible(watch->log, error))
        watch->probe = probe_new(job->model, job->dataset, &job->run, &request, error);
    return watch->probe && (job->run.observer = probe_observer(watch->probe));
}

bool watch_begin(Watch *watch, Job *job, const Options *options, const char *resumed, GError **error)
{
    Window window = WHOLE_RUN;
    watch->replay = replay_of(watch, job, options, resumed);
    return check_effects(watch, error) &&
           parse_cycles(watch->from, "--from", 0, MOST_CYCLES, &window.from, error) &&
           parse_cycles(watch->to, "--to", 0, MOST_CYCLES, &window.to, error) &&
           (!watch->path || begin_trace(watch, job, window, error)) &&
           (!watch->probed || begin_probe(watch, job, window, error));
}

static void say_traced(const Watch *watch, const TraceSummary *summary)
{
    g_autofree char *view_path = waveform_view_path(watch->path);
    g_autofree char *quoted = g_shell_quote(view_path);
    bool whole = summary->span.to - summary->span.from + 1 == summary->cycles;
    say("%s has %s of the design's %s signals in %s %" PRIu64 " to %" PRIu64 "; open it with: gtkwave %s",
        watch->path, figure_of_count(summary->wires).text, figure_of_count(summary->design_wires).text,
        whole ? "cycles" : "the first cycles of each phase, within cycles", summary->span.from,
        summary->span.to, quoted);
    if (!summary->clock)
        say("so long a waveform has no clock, unless --signals names it");
    struct stat status;
    if (g_str_has_suffix(watch->path, ".vcd") && stat(watch->path, &status) == 0 &&
        status.st_size > LARGE_VCD_BYTES)
        say("%s is slow to open at %s MB: an .fst file is smaller and quicker", watch->path,
            figure_of_count(status.st_size / 1000000).text);
}

static bool end_trace(const Watch *watch, GError **error)
{
    TraceSummary summary;
    if (!trace_finish(watch->trigger ? trigger_trace(watch->trigger) : watch->trace, &summary, error))
        return false;
    Firing firing = watch->trigger ? trigger_firing(watch->trigger) : (Firing){0};
    if (firing.fired)
        say("%s first holds in cycle %" PRIu64 ", where %s is %.10g", watch->condition, firing.cycle,
            firing.signal.text, firing.value);
    if (summary.cycles)
        say_traced(watch, &summary);
    else if (watch->trigger)
        say("%s is not written: %s never held", watch->path, watch->condition);
    else
        say("%s is not written: the run ended before its first cycle", watch->path);
    return true;
}

static bool save_log(const Watch *watch, GError **error)
{
    g_autoptr(Output) output = output_open(watch->log, error);
    if (output)
        probe_write(watch->probe, STYLE_CSV, output_stream(output));
    return output && output_commit(output, error);
}

bool watch_end(Watch *watch, GError **error)
{
    if ((watch->path && !end_trace(watch, error)) || (watch->log && !save_log(watch, error)))
        return false;
    if (watch->say_replay)
        say("replay it with: %s", watch->replay);
    return true;
}

void watch_write_results(const Watch *watch, const Job *job, Style style)
{
    const Probe *probe = watch->log ? NULL : watch->probe;
    if (probe && style == STYLE_JSON) {
        g_autoptr(json_t) record = cost_record(job->model);
        json_object_update_new(record, training_record(job->model, job->dataset, job->training));
        json_object_set_new(record, "probe", probe_records(probe));
        record_write_json(record, stdout);
        return;
    }
    if (!probe || style != STYLE_CSV)
        results_write(job->model, job->dataset, job->training, style, stdout);
    if (probe)
        probe_write(probe, style, stdout);
}
