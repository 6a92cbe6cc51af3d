#include "study/watch/gauge.h"

#include "rtl_model/waveform/lookout.h"

struct Gauge {
    const Selection *selection;
    const Circuit *circuit;
    Lookout *lookout;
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
    g_autofree Box *asked = demand_new(setup->circuit->net);
    for (size_t i = 0; i < selection->count; i++)
        demand_node(asked, selection->wires[i].node);
    Gauge gauge = {selection, setup->circuit, lookout_new(setup, asked, error)};
    return gauge.lookout ? g_memdup2(&gauge, sizeof gauge) : NULL;
}

void gauge_free(Gauge *gauge)
{
    if (!gauge)
        return;
    lookout_free(gauge->lookout);
    g_free(gauge);
}

/* The lookout stands in for a native engine that nothing else watches, and otherwise runs beside it. */
bool gauge_train(Gauge *gauge, const Span *span, Observer *observer, Engine *engine, Tally *tally,
                 Extremes *extremes, GError **error)
{
    bool stands_in = !observer && engine->type == &native_engine;
    lookout_take(gauge->lookout, engine);
    if (!lookout_train(gauge->lookout, span->phase, span->rows, span->cycles, stands_in ? tally : NULL,
                       error))
        return false;
    for (size_t i = 0; i < gauge->selection->count; i++) {
        const Wire *wire = &gauge->selection->wires[i];
        const ProbedNode *seen = lookout_seen(gauge->lookout, wire->node);
        extremes[i].least =
            fmin(extremes[i].least, circuit_real(gauge->circuit, wire->node, seen->least[wire->element]));
        extremes[i].greatest = fmax(extremes[i].greatest,
                                    circuit_real(gauge->circuit, wire->node, seen->greatest[wire->element]));
    }
    if (stands_in)
        lookout_give(gauge->lookout, engine);
    return stands_in || span_train(span, observer, engine, tally, error);
}
