#include "study/watch/trigger.h"

#include <string.h>

#include "study/watch/gauge.h"
#include "support/parse.h"

struct Trigger {
    Observer observer;
    const Model *model;
    Window window;
    uint64_t around;
    Selection *selection;
    Extremes wanted; /* the condition holds from the one value to the other */
    Trace *trace;

    /* The pass under way. */
    Gauge *gauge; /* NULL while calibrating, and once fired */
    Extremes *seen;
    Firing firing;
    Value *older, *newer; /* the state before the history's first span, and before the one from newer_cycle */
    uint64_t newer_cycle;
    GQueue history; /* of Span, each followed by its rows; it reaches at least `around` cycles back */
};

/* ---- The condition ---- */

static bool read_condition(Trigger *trigger, const char *condition, char **patterns, GError **error)
{
    size_t name_length = strcspn(condition, "<>=");
    const char *sign = condition + name_length;
    if (!*sign || !name_length)
        return misuse(error,
                      "a trigger is a signal, one of > >= < <= =, and a number, as 'rate.eta_km<0.01', "
                      "not '%s'; a shell needs the quotes",
                      condition);
    bool inclusive = sign[0] == '=' || sign[1] == '=';
    g_autofree char *number = g_strstrip(g_strdup(sign + 1 + (sign[1] == '=')));
    double value;
    if (!parse_real(number, "the trigger's value", -1e300, 1e300, &value, error))
        return false;
    trigger->wanted.least = *sign == '<' ? -INFINITY : inclusive ? value : nextafter(value, INFINITY);
    trigger->wanted.greatest = *sign == '>' ? INFINITY : inclusive ? value : nextafter(value, -INFINITY);
    *patterns = g_strndup(condition, name_length);
    return true;
}

/* Trains, and finds a wire that may have met the condition, or NULL. Over one cycle it surely did. */
static bool watch(Trigger *trigger, const Span *span, Engine *engine, Tally *tally, const Wire **found,
                  GError **error)
{
    for (size_t i = 0; i < trigger->selection->count; i++)
        trigger->seen[i] = NO_EXTREMES;
    if (span->cycles && !gauge_train(trigger->gauge, span, NULL, engine, tally, trigger->seen, error))
        return false;
    *found = NULL;
    for (size_t i = 0; i < trigger->selection->count && !*found; i++) {
        Extremes seen = trigger->seen[i];
        if (fmax(seen.least, trigger->wanted.least) <= fmin(seen.greatest, trigger->wanted.greatest))
            *found = &trigger->selection->wires[i];
    }
    return true;
}

/* ---- Going back ---- */

static void remember(Trigger *trigger, const Span *span, Engine *engine)
{
    size_t state_bytes = trigger->model->net->state_size * sizeof(Value);
    bool is_first = g_queue_is_empty(&trigger->history);
    if (is_first || span->start.cycle - trigger->newer_cycle > trigger->around) {
        while (!g_queue_is_empty(&trigger->history) &&
               ((Span *)g_queue_peek_head(&trigger->history))->start.cycle < trigger->newer_cycle)
            g_free(g_queue_pop_head(&trigger->history));
        if (is_first)
            engine->type->store(engine, 0, trigger->newer);
        memcpy(trigger->older, trigger->newer, state_bytes);
        engine->type->store(engine, 0, trigger->newer);
        trigger->newer_cycle = span->start.cycle;
    }
    Span *copy = g_malloc(sizeof *copy + span->cycles * sizeof *span->rows);
    *copy = *span;
    copy->rows = memcpy(copy + 1, span->rows, span->cycles * sizeof *span->rows);
    g_queue_push_tail(&trigger->history, copy);
}

/* Runs the history again, from its start up to the cycle `end`. */
static bool repeat(Trigger *trigger, uint64_t end, Observer *observer, Engine *engine, Tally *spare,
                   GError **error)
{
    engine->type->load(engine, 0, trigger->older);
    for (GList *link = trigger->history.head; link; link = link->next) {
        Span part = span_cut(link->data, (Window){end, end}).before;
        if (!span_train(&part, observer, engine, spare, error))
            return false;
    }
    return true;
}

static void fire(Trigger *trigger, const Wire *wire, uint64_t cycle)
{
    trigger->firing =
        (Firing){true, cycle, wire_path(wire), trigger->seen[wire - trigger->selection->wires].least};
    trace_aim(trigger->trace, (Window){cycle - MIN(cycle, trigger->around), cycle + trigger->around}, cycle,
              wire);
    g_clear_pointer(&trigger->gauge, gauge_free);
}

/* Steps through a span that the engine has run already, and leaves it after the span again. Those cycles
 * are in the run's tally, so they now go to a spare one. */
static bool look_closer(Trigger *trigger, const Span *span, Engine *engine, GError **error)
{
    g_autofree Tally *spare = tally_new(trigger->model->net);
    uint64_t end = span->start.cycle + span->cycles;
    if (!repeat(trigger, span->start.cycle, NULL, engine, spare, error))
        return false;
    for (uint64_t cycle = span->start.cycle; cycle < end; cycle++) {
        Span one = span_cut(span, (Window){cycle, cycle}).inside;
        const Wire *found;
        if (!watch(trigger, &one, engine, spare, &found, error))
            return false;
        if (found) {
            fire(trigger, found, cycle);
            return repeat(trigger, end, trace_observer(trigger->trace), engine, spare, error);
        }
    }
    return true;
}

/* ---- The observer ---- */

static bool begin_pass(Observer *observer, const EngineSetup *setup, GError **error)
{
    Trigger *trigger = (Trigger *)observer;
    Observer *trace = trace_observer(trigger->trace);
    trigger->firing.fired = false;
    g_queue_clear_full(&trigger->history, g_free);
    g_clear_pointer(&trigger->gauge, gauge_free);
    return trace->begin(trace, setup, error) &&
           (!pass_is_in_own_numbers(setup, trigger->model) ||
            (trigger->gauge = gauge_new(trigger->selection, setup, error)));
}

static bool train_span(Observer *observer, Engine *engine, const Span *span, Tally *tally, GError **error)
{
    Trigger *trigger = (Trigger *)observer;
    Observer *trace = trace_observer(trigger->trace);
    if (!trigger->gauge)
        return span_train(span, trace, engine, tally, error);
    remember(trigger, span, engine);
    SpanParts parts = span_cut(span, trigger->window);
    const Wire *found;
    return span_train(&parts.before, NULL, engine, tally, error) &&
           watch(trigger, &parts.inside, engine, tally, &found, error) &&
           (!found || look_closer(trigger, &parts.inside, engine, error)) &&
           span_train(&parts.after, trace, engine, tally, error);
}

Trigger *trigger_new(const Model *model, const Dataset *dataset, const TrainOptions *options,
                     const TriggerRequest *request, const TraceRequest *waveform, GError **error)
{
    g_autoptr(Trigger) trigger = g_new(Trigger, 1);
    *trigger = (Trigger){{begin_pass, train_span}, model, request->window, .around = request->around};
    Plan plan = {model->net, dataset, options->cycles};
    g_autofree char *patterns = NULL;
    if (!read_condition(trigger, request->condition, &patterns, error) ||
        !window_fit(&trigger->window, &plan, options, error) ||
        !(trigger->selection = gauge_selection(patterns, &plan, trigger->window, error)))
        return NULL;
    TraceRequest floating = *waveform;
    floating.window = &trigger->window;
    floating.floating = 2 * request->around + 1;
    trigger->seen = g_new(Extremes, trigger->selection->count);
    size_t registers = model->net->state_size;
    if (!(trigger->trace = trace_new(model, dataset, options, &floating, error)) ||
        !(trigger->older = allocate_array(2 * registers, sizeof(Value), "the trigger's states", error)))
        return NULL;
    trigger->newer = trigger->older + registers;
    return g_steal_pointer(&trigger);
}

void trigger_free(Trigger *trigger)
{
    if (!trigger)
        return;
    trace_free(trigger->trace);
    gauge_free(trigger->gauge);
    selection_free(trigger->selection);
    g_queue_clear_full(&trigger->history, g_free);
    g_free(trigger->seen);
    g_free(trigger->older);
    g_free(trigger);
}

Observer *trigger_observer(Trigger *trigger)
{
    return &trigger->observer;
}

Firing trigger_firing(const Trigger *trigger)
{
    return trigger->firing;
}

Trace *trigger_trace(const Trigger *trigger)
{
    return trigger->trace;
}
