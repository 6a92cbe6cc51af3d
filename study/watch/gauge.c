#include "study/watch/gauge.h"

#include "rtl_model/engine/evaluator.h"

struct Gauge {
    const Selection *selection;
    EngineSetup setup;
    Evaluator *evaluator;
    Box *demands[MAX_PHASES];
};

Selection *gauge_selection(const char *patterns, const Plan *plan, Window window, GError **error)
{
    g_autoptr(Selection) selection = selection_matching(plan->net, patterns, error);
    if (!selection)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < selection->count; i++)
        if (!selection->wires[i].level)
            selection->wires[count++] = selection->wires[i];
    selection->count = count;
    Cycles cycles = window_phase_cycles(window, plan);
    for (int id = 0; id < plan->net->phase_count; id++)
        if (cycles.of[id] && selection_count_in(selection, &plan->net->phases[id]))
            return g_steal_pointer(&selection);
    error_set(error, ERROR_USAGE,
              "'%s' matches no register or result that works in these cycles; only a waveform "
              "has the sequencer and the inside of a tree",
              patterns);
    return NULL;
}

Gauge *gauge_new(const Selection *selection, const EngineSetup *setup, GError **error)
{
    const Net *net = setup->circuit->net;
    Gauge gauge = {selection, *setup, .evaluator = evaluator_new(setup->circuit, error)};
    if (!gauge.evaluator)
        return NULL;
    for (int id = 0; id < net->phase_count; id++) {
        gauge.demands[id] = demand_new(net);
        for (const Wire *wire = selection->wires; wire < selection->wires + selection->count; wire++)
            if (node_shows_in(wire->node, &net->phases[id]))
                demand_element(gauge.demands[id], wire->node, wire->element);
        demand_complete(gauge.demands[id], net);
    }
    return g_memdup2(&gauge, sizeof gauge);
}

void gauge_free(Gauge *gauge)
{
    if (!gauge)
        return;
    for (int id = 0; id < MAX_PHASES; id++)
        g_free(gauge->demands[id]);
    evaluator_free(gauge->evaluator);
    g_free(gauge);
}

bool gauge_train(Gauge *gauge, const Span *span, Observer *observer, Engine *engine, Tally *tally,
                 Extremes *extremes, GError **error)
{
    for (uint64_t cycle = span->start.cycle; cycle < span->start.cycle + span->cycles; cycle++) {
        Span one = span_cut(span, (Window){cycle, cycle}).inside;
        engine->type->store(engine, 0, evaluator_state(gauge->evaluator));
        if (!evaluator_settle_part(gauge->evaluator, gauge->demands[span->phase->id], gauge->setup.train,
                                   *one.rows, error) ||
            !span_train(&one, observer, engine, tally, error))
            return false;
        for (size_t i = 0; i < gauge->selection->count; i++) {
            const Wire *wire = &gauge->selection->wires[i];
            if (!node_shows_in(wire->node, span->phase))
                continue;
            double real = circuit_real(gauge->setup.circuit, wire->node,
                                       evaluator_values(gauge->evaluator, wire->node)[wire->element]);
            extremes[i] = (Extremes){fmin(extremes[i].least, real), fmax(extremes[i].greatest, real)};
        }
    }
    return true;
}
