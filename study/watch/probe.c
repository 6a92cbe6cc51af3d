#include "study/watch/probe.h"

#include <inttypes.h>

#include "study/train/batch.h"
#include "study/watch/gauge.h"

/* What one pass saw. */
typedef struct {
    Extremes *extremes; /* [interval][wire]; NULL if the pass was not made */
    uint64_t end;       /* the cycle after its last */
} Log;

struct Probe {
    Observer observer;
    const Model *model;
    ProbeRequest request;
    Selection *selection;
    size_t rows;
    Log own, ideal;
    Log *log; /* of the pass under way */
    Gauge *gauge;
};

static Window interval_at(const Probe *probe, uint64_t number)
{
    uint64_t from = probe->request.window.from + number * probe->request.every;
    return (Window){from, MIN(from + probe->request.every - 1, probe->request.window.to)};
}

static bool begin_pass(Observer *observer, const EngineSetup *setup, GError **error)
{
    Probe *probe = (Probe *)observer;
    Log *log = probe->log = pass_is_in_own_numbers(setup, probe->model) ? &probe->own : &probe->ideal;
    g_free(log->extremes);
    *log = (Log){.extremes = allocate_array(probe->rows, sizeof(Extremes), "the probe's log", error)};
    if (!log->extremes)
        return false;
    for (size_t row = 0; row < probe->rows; row++)
        log->extremes[row] = NO_EXTREMES;
    gauge_free(probe->gauge);
    Observer *inner = probe->request.inner;
    return (probe->gauge = gauge_new(probe->selection, setup, error)) &&
           (!inner || inner->begin(inner, setup, error));
}

static bool train_span(Observer *observer, Engine *engine, const Span *span, Tally *tally, GError **error)
{
    Probe *probe = (Probe *)observer;
    const ProbeRequest *request = &probe->request;
    SpanParts parts = span_cut(span, request->window);
    probe->log->end = span->start.cycle + span->cycles;
    if (!span_train(&parts.before, request->inner, engine, tally, error))
        return false;
    for (Span rest = parts.inside; rest.cycles;) {
        uint64_t number = (rest.start.cycle - request->window.from) / request->every;
        SpanParts interval = span_cut(&rest, interval_at(probe, number));
        if (!gauge_train(probe->gauge, &interval.inside, request->inner, engine, tally,
                         probe->log->extremes + number * probe->selection->count, error))
            return false;
        rest = interval.after;
    }
    return span_train(&parts.after, request->inner, engine, tally, error);
}

Probe *probe_new(const Model *model, const Dataset *dataset, const TrainOptions *options,
                 const ProbeRequest *request, GError **error)
{
    g_autoptr(Probe) probe = g_new(Probe, 1);
    *probe = (Probe){.observer = {begin_pass, train_span}, .model = model, .request = *request};
    Plan plan = {model->net, dataset, options->cycles};
    Window *window = &probe->request.window;
    if (!window_fit(window, &plan, options, error) ||
        !(probe->selection = gauge_selection(request->signals, &plan, *window, error)))
        return NULL;
    if (!request->every)
        probe->request.every = next_curve_point((window->to - window->from) / USUAL_INTERVALS);
    uint64_t intervals = (window->to - window->from) / probe->request.every + 1;
    double rows = (double)intervals * probe->selection->count;
    if (rows > request->most_rows) {
        error_set(error, ERROR_USAGE,
                  "the probe would have %.0f rows, and the limit is %d, or %d with --probe-log: "
                  "raise --every, or name fewer signals",
                  rows, MOST_PROBE_RECORDS, MOST_PROBE_ROWS);
        return NULL;
    }
    probe->rows = rows;
    return g_steal_pointer(&probe);
}

void probe_free(Probe *probe)
{
    if (!probe)
        return;
    gauge_free(probe->gauge);
    selection_free(probe->selection);
    g_free(probe->own.extremes);
    g_free(probe->ideal.extremes);
    g_free(probe);
}

Observer *probe_observer(Probe *probe)
{
    return &probe->observer;
}

/* ---- Results ---- */

typedef struct {
    Window cycles;
    WireName signal;
    Extremes own, ideal; /* the latter NAN if there is none */
} ProbeRow;

static bool has_value(const Log *log, size_t row)
{
    return log->extremes && log->extremes[row].least <= log->extremes[row].greatest;
}

static ProbeRow row_at(const Probe *probe, size_t number)
{
    const Wire *wire = &probe->selection->wires[number % probe->selection->count];
    ProbeRow row = {interval_at(probe, number / probe->selection->count), wire_path(wire),
                    probe->own.extremes[number],
                    has_value(&probe->ideal, number) ? probe->ideal.extremes[number] : (Extremes){NAN, NAN}};
    row.cycles.to = MIN(row.cycles.to, probe->own.end - 1);
    return row;
}

static json_t *record_of(ProbeRow row)
{
    return json_pack("{sI sI ss so so so so}", "from", (json_int_t)row.cycles.from, "to",
                     (json_int_t)row.cycles.to, "signal", row.signal.text, "least",
                     record_number(row.own.least), "greatest", record_number(row.own.greatest), "ideal_least",
                     record_number(row.ideal.least), "ideal_greatest", record_number(row.ideal.greatest));
}

json_t *probe_records(const Probe *probe)
{
    json_t *records = json_array();
    for (size_t number = 0; number < probe->rows; number++)
        if (has_value(&probe->own, number))
            json_array_append_new(records, record_of(row_at(probe, number)));
    return records;
}

static void write_csv(const Probe *probe, FILE *stream)
{
    g_autoptr(json_t) columns = record_of((ProbeRow){0});
    record_write_csv_header(columns, stream);
    for (size_t number = 0; number < probe->rows && !ferror(stream); number++) {
        g_autoptr(json_t) record = has_value(&probe->own, number) ? record_of(row_at(probe, number)) : NULL;
        if (record)
            record_write_csv_row(columns, record, stream);
    }
}

static void add_extremes(Grid *grid, Extremes extremes)
{
    grid_text(grid, isnan(extremes.least) ? "-" : "%.6g", extremes.least);
    grid_text(grid, isnan(extremes.least) ? "-" : "%.6g", extremes.greatest);
}

void probe_write(const Probe *probe, Style style, FILE *stream)
{
    if (style == STYLE_CSV) {
        write_csv(probe, stream);
        return;
    }
    g_autoptr(Grid) grid =
        grid_new(probe->ideal.extremes ? ">From|>To|Signal|>Least|>Greatest|>Ideal least|>Ideal greatest"
                                       : ">From|>To|Signal|>Least|>Greatest");
    for (size_t number = 0; number < probe->rows; number++) {
        if (!has_value(&probe->own, number))
            continue;
        ProbeRow row = row_at(probe, number);
        grid_text(grid, "%" PRIu64, row.cycles.from);
        grid_text(grid, "%" PRIu64, row.cycles.to);
        grid_text(grid, "%s", row.signal.text);
        add_extremes(grid, row.own);
        if (probe->ideal.extremes)
            add_extremes(grid, row.ideal);
    }
    write_heading(style, stream, "Probe, every %s cycles", figure_of_count(probe->request.every).text);
    grid_write(grid, style, stream);
}
