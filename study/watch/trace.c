#include "study/watch/trace.h"

#include <inttypes.h>

#include "rtl_model/waveform/recorder.h"

#define MOST_TRACE_ATU 1e15 /* viewers count picoseconds in 63 bits */
#define NO_WINDOW ((Window){1, 0})

struct Trace {
    Observer observer;
    const Model *model;
    const Dataset *dataset;
    char *path, *title, *replay;
    Selection *selection;
    bool windowed, floats;
    Window window;
    uint64_t focus;
    const Wire *cause;

    /* The pass under way. */
    const Circuit *circuit; /* NULL while calibrating */
    Recorder *recorder;     /* NULL until the first cycle recorded */
    Cycles recorded;
    TraceSummary summary;
};

/* ---- Recording ---- */

static bool begin_pass(Observer *observer, const EngineSetup *setup, GError **error G_GNUC_UNUSED)
{
    Trace *trace = (Trace *)observer;
    g_clear_pointer(&trace->recorder, recorder_free);
    trace->circuit = pass_is_in_own_numbers(setup, trace->model) ? setup->circuit : NULL;
    trace->recorded = (Cycles){{0}};
    trace->summary.cycles = 0;
    if (trace->floats)
        trace->window = NO_WINDOW;
    return true;
}

static CycleMark mark_of(const Trace *trace, const Span *cycle)
{
    const Net *net = trace->model->net;
    bool has_row = net->program.stages[cycle->start.stage].order != ORDER_NO_PATTERN;
    CycleMark mark = {cycle->phase, cycle->start.cycle, .row = has_row ? (int64_t)*cycle->rows : -1};
    for (int id = 0; id < net->phase_count; id++)
        mark.start += cycle->start.phase_cycles.of[id] * cost_time(trace->model->cost, &net->phases[id]);
    return mark;
}

static bool record(Trace *trace, Engine *engine, const Span *span, Tally *tally, GError **error)
{
    if (!trace->recorder) {
        WaveformSetup setup = {trace->path,  trace->circuit, trace->model->cost, trace->selection,
                               trace->title, trace->replay,  trace->cause,       trace->focus};
        if (!(trace->recorder = recorder_new(&setup, &trace->dataset->train, error)))
            return false;
        trace->summary.span.from = span->start.cycle;
    }
    CycleMark mark = mark_of(trace, span);
    for (size_t i = 0; i < span->cycles; i++) {
        if (mark.row >= 0)
            mark.row = span->rows[i];
        if (!recorder_train(trace->recorder, engine, &mark, tally, error))
            return false;
        trace->summary.span.to = mark.number++;
        mark.start += cost_time(trace->model->cost, span->phase);
    }
    trace->summary.cycles += span->cycles;
    trace->recorded.of[span->phase->id] += span->cycles;
    return true;
}

static bool train_span(Observer *observer, Engine *engine, const Span *span, Tally *tally, GError **error)
{
    Trace *trace = (Trace *)observer;
    Window window = trace->window;
    if (!trace->windowed) {
        uint64_t wanted = USUAL_TRACE_CYCLES - trace->recorded.of[span->phase->id];
        window = wanted ? (Window){span->start.cycle, span->start.cycle + wanted - 1} : NO_WINDOW;
    }
    SpanParts parts = span_cut(span, window);
    if (!trace->circuit || !parts.inside.cycles)
        return span_train(span, NULL, engine, tally, error);
    return span_train(&parts.before, NULL, engine, tally, error) &&
           record(trace, engine, &parts.inside, tally, error) &&
           span_train(&parts.after, NULL, engine, tally, error);
}

/* ---- What the request comes to ---- */

static bool check_time(const Trace *trace, const Plan *plan, GError **error)
{
    Cycles cycles = window_phase_cycles((Window){0, trace->window.to}, plan);
    double end = 0;
    for (int id = 0; id < plan->net->phase_count; id++)
        end += (double)cycles.of[id] * cost_time(trace->model->cost, &plan->net->phases[id]);
    return !trace->windowed || end <= MOST_TRACE_ATU ||
           misuse(error, "the window ends after %.3g atu, and a waveform's time ends at %.0e", end,
                  MOST_TRACE_ATU);
}

/* Decides on the clock, and checks that the waveform has something to show and not too much.
 * It has `most_each` cycles of a phase at most, and `most` in all. */
static bool check_size(Trace *trace, const Cycles *cycles, uint64_t most_each, double most, GError **error)
{
    const Net *net = trace->model->net;
    double wire_changes = 0, changes = 0, ticks = 0, all = 0;
    for (Phase phase = net->phases; phase < net->phases + net->phase_count; phase++) {
        double count = MIN(cycles->of[phase->id], most_each);
        all += count;
        wire_changes += count * selection_count_in(trace->selection, phase);
        changes += count * trace->model->cost->phases[phase->id].schedule->path_length;
        ticks += count * cost_time(trace->model->cost, phase);
    }
    if (trace->selection->count && !wire_changes)
        return misuse(error, "none of these signals works in the phases of cycles %" PRIu64 " to %" PRIu64,
                      trace->window.from, trace->window.to);
    double share = MIN(1, most / all);
    trace->selection->extras.clock |= share * ticks <= MOST_CLOCKED_ATU;
    changes = share * (changes + wire_changes + (trace->selection->extras.clock ? 2 * ticks : 0));
    trace->selection->extras.reals = trace->model->settings.arithmetic.numbers == NUMBERS_FIXED &&
                                     share * wire_changes <= MOST_REAL_CHANGES;
    return changes <= MOST_TRACE_CHANGES ||
           misuse(error,
                  "the waveform could have %.3g value changes, and the limit is %.3g: ask for fewer "
                  "cycles or signals, or use --probe",
                  changes, (double)MOST_TRACE_CHANGES);
}

static bool has_output_error(const Net *net, const Cycles *cycles)
{
    for (int id = 0; id < net->phase_count; id++)
        if (cycles->of[id] && phase_has_output_error(net, &net->phases[id]))
            return true;
    return false;
}

static char *title_of(const Model *model, const Dataset *dataset, const TrainOptions *options)
{
    g_autofree char *design = model_title(model);
    return g_strdup_printf("%s, on %s, seed %" PRIu64 "; costs: %s", design, dataset->name, options->seed,
                           model->settings.hardware.library.name);
}

Trace *trace_new(const Model *model, const Dataset *dataset, const TrainOptions *options,
                 const TraceRequest *request, GError **error)
{
    g_autoptr(Trace) trace = g_new(Trace, 1);
    *trace = (Trace){.observer = {begin_pass, train_span},
                     .model = model,
                     .dataset = dataset,
                     .path = g_strdup(request->path),
                     .title = title_of(model, dataset, options),
                     .replay = g_strdup(request->replay),
                     .windowed = request->window || request->floating,
                     .floats = request->floating,
                     .window = request->window ? *request->window : WHOLE_RUN};
    Plan plan = {model->net, dataset, options->cycles};
    if (!waveform_is_possible(request->path, error) || !window_fit(&trace->window, &plan, options, error) ||
        !check_time(trace, &plan, error))
        return NULL;
    Cycles cycles = window_phase_cycles(trace->window, &plan);
    trace->selection = request->signals ? selection_matching(model->net, request->signals, error)
                                        : selection_usual(model->net);
    uint64_t most = request->floating ? request->floating : UINT64_MAX;
    if (!trace->selection ||
        !check_size(trace, &cycles, trace->windowed ? most : USUAL_TRACE_CYCLES, most, error))
        return NULL;
    if (!request->signals)
        trace->selection->extras.output_error = has_output_error(model->net, &cycles);
    return g_steal_pointer(&trace);
}

void trace_free(Trace *trace)
{
    if (!trace)
        return;
    recorder_free(trace->recorder);
    selection_free(trace->selection);
    g_free(trace->path);
    g_free(trace->title);
    g_free(trace->replay);
    g_free(trace);
}

Observer *trace_observer(Trace *trace)
{
    return &trace->observer;
}

void trace_aim(Trace *trace, Window window, uint64_t focus, const Wire *cause)
{
    selection_add(trace->selection, cause);
    trace->cause = cause;
    trace->window = window;
    trace->focus = focus;
}

bool trace_finish(Trace *trace, TraceSummary *summary, GError **error)
{
    *summary = trace->summary;
    summary->wires = trace->selection->count;
    summary->design_wires = net_wire_count(trace->model->net);
    summary->clock = trace->selection->extras.clock;
    g_autoptr(Recorder) recorder = g_steal_pointer(&trace->recorder);
    return !recorder || recorder_close(recorder, error);
}
