#include "rtl_model/waveform/recorder.h"

#include "rtl_model/systemc/recording.h"
#include "rtl_model/waveform/lookout.h"
#include "rtl_model/waveform/ticks.h"

#define OUTPUT_ERROR UINT32_MAX /* in place of a wire's number */

enum { LOOKOUT_COST = 16 }; /* of watching an element, in elements that the evaluator settles */

/* A wire takes its value. */
typedef struct {
    uint64_t tick;
    const Value *value;
    uint32_t wire;
} Event;

/* What a cycle of one phase does. On folded hardware each cycle has its own events. */
typedef struct {
    Box *demand;
    Lookout *lookout; /* or NULL for the evaluator */
    GArray *events;   /* by tick; registers aside */
    GArray *trees;    /* of Run: the wires inside each tree */
} Script;

typedef struct {
    size_t first, end;
} Run;

struct Recorder {
    WaveformSetup setup;
    const Patterns *patterns;
    Waveform *waveform;
    Evaluator *evaluator;
    Script scripts[MAX_PHASES];
    GArray *registers; /* of Event */
    CycleMark last;    /* its phase is NULL before the first cycle */
    bool has_state;    /* the evaluator has the engine's */

    Value *insides;        /* by wire, for those inside trees */
    uint32_t *operator_of; /* likewise: wire_tree_operator */
    Branch *operators;     /* of one tree */
    bool opens_trees;
    Value output_error;
};

bool phase_has_output_error(const Net *net, Phase phase)
{
    return phase->output && net->goal && phase->roles[net->goal->id].present &&
           phase->output->type == net->goal->type && phase->output->shape.count == net->goal->shape.count;
}

static bool make_room_for_trees(Recorder *recorder, GError **error)
{
    const Selection *selection = recorder->setup.selection;
    uint64_t most_leaves = 0;
    recorder->insides = g_new(Value, selection->count);
    recorder->operator_of = g_new(uint32_t, selection->count);
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->wires[i].level) {
            recorder->operator_of[i] = wire_tree_operator(&selection->wires[i]);
            most_leaves = MAX(most_leaves, tree_leaves(selection->wires[i].node));
        }
    }
    recorder->opens_trees = most_leaves > 0;
    return (recorder->operators = allocate_array(most_leaves, sizeof(Branch), "a tree", error));
}

Recorder *recorder_new(const WaveformSetup *setup, const Patterns *patterns, GError **error)
{
    g_autoptr(Recorder) recorder = g_new(Recorder, 1);
    *recorder = (Recorder){
        .setup = *setup, .patterns = patterns, .registers = g_array_new(false, false, sizeof(Event))};
    if (!(recorder->waveform = waveform_open(setup, error)) ||
        !(recorder->evaluator = evaluator_new(setup->circuit, error)) ||
        !make_room_for_trees(recorder, error))
        return NULL;
    for (uint32_t i = 0; i < setup->selection->count; i++) {
        const Wire *wire = &setup->selection->wires[i];
        if (wire->node->kind == NODE_REGISTER) {
            Event event = {0, evaluator_values(recorder->evaluator, wire->node) + wire->element, i};
            g_array_append_val(recorder->registers, event);
        }
    }
    return g_steal_pointer(&recorder);
}

void recorder_free(Recorder *recorder)
{
    if (!recorder)
        return;
    for (Script *script = recorder->scripts; script < recorder->scripts + MAX_PHASES; script++) {
        g_free(script->demand);
        lookout_free(script->lookout);
        g_clear_pointer(&script->events, g_array_unref);
        g_clear_pointer(&script->trees, g_array_unref);
    }
    waveform_free(recorder->waveform);
    evaluator_free(recorder->evaluator);
    g_array_unref(recorder->registers);
    g_free(recorder->insides);
    g_free(recorder->operator_of);
    g_free(recorder->operators);
    g_free(recorder);
}

static bool settles_in(const Wire *wire, Phase phase)
{
    return wire->node->kind != NODE_REGISTER && is_probed_in(phase, wire->node);
}

static bool shows_error(const Recorder *recorder, Phase phase)
{
    return recorder->setup.selection->extras.output_error &&
           phase_has_output_error(recorder->setup.circuit->net, phase);
}

static Box *find_asked(const Recorder *recorder, Phase phase)
{
    const Net *net = recorder->setup.circuit->net;
    const Selection *selection = recorder->setup.selection;
    Box *demand = demand_new(net);
    for (size_t i = 0; i < selection->count; i++)
        if (settles_in(&selection->wires[i], phase))
            demand_element(demand, selection->wires[i].node, selection->wires[i].element);
    if (shows_error(recorder, phase)) {
        demand_node(demand, phase->output);
        demand_node(demand, net->goal);
    }
    return demand;
}

/* A lookout gives whole nodes, but not the inside of a tree, nor flags to the evaluator for folded ticks. */
static bool lookout_pays(const Recorder *recorder, const Box *asked, const Box *demand)
{
    double watched = 0, settled = 0;
    FOR_EACH_NODE (node, recorder->setup.circuit->net) {
        const Box *box = &demand[node->id];
        watched += box_is_empty(&asked[node->id]) ? 0 : node->shape.count;
        settled += (double)box_extent(box, 0) * box_extent(box, 1) * box_extent(box, 2) *
                   (node_family(node) != FAMILY_SOURCE);
    }
    return !recorder->opens_trees && !hardware_is_folded(&recorder->setup.cost->hardware) &&
           settled > LOOKOUT_COST * watched;
}

static bool begin_script(Recorder *recorder, Script *script, Phase phase, GError **error)
{
    const Circuit *circuit = recorder->setup.circuit;
    g_autofree Box *asked = find_asked(recorder, phase);
    script->demand = g_memdup2(asked, circuit->net->node_count * sizeof *asked);
    demand_for_ticks(script->demand, recorder->setup.cost->phases[phase->id].schedule);
    demand_complete(script->demand, circuit->net);
    script->events = g_array_new(false, false, sizeof(Event));
    script->trees = g_array_new(false, false, sizeof(Run));
    EngineSetup setup = {.circuit = circuit, .train = recorder->patterns, .test = recorder->patterns};
    return !lookout_pays(recorder, asked, script->demand) ||
           (script->lookout = lookout_new(&setup, asked, error));
}

static const Value *values_of(const Recorder *recorder, const Script *script, Signal node)
{
    return script->lookout ? lookout_seen(script->lookout, node)->least
                           : evaluator_values(recorder->evaluator, node);
}

static int compare_events(const void *a, const void *b)
{
    const Event *x = a, *y = b;
    return (x->tick > y->tick) - (x->tick < y->tick);
}

static void add_to_trees(GArray *trees, const Wire *wires, size_t i)
{
    Run *last = trees->len ? &g_array_index(trees, Run, trees->len - 1) : NULL;
    if (last && wires[last->first].node == wires[i].node && wires[last->first].element == wires[i].element)
        last->end = i + 1;
    else
        g_array_append_vals(trees, &(Run){i, i + 1}, 1);
}

static void list_events(Recorder *recorder, Script *script, Phase phase)
{
    const Schedule *schedule = recorder->setup.cost->phases[phase->id].schedule;
    const Wire *wires = recorder->setup.selection->wires;
    g_array_set_size(script->events, 0);
    g_array_set_size(script->trees, 0);
    for (uint32_t i = 0; i < recorder->setup.selection->count; i++) {
        uint64_t tick =
            settles_in(&wires[i], phase) ? wire_tick(schedule, recorder->evaluator, &wires[i]) : NO_TICK;
        if (tick == NO_TICK)
            continue;
        Event event = {tick, &recorder->insides[i], i};
        if (wires[i].level)
            add_to_trees(script->trees, wires, i);
        else
            event.value = values_of(recorder, script, wires[i].node) + wires[i].element;
        g_array_append_val(script->events, event);
    }
    if (shows_error(recorder, phase)) {
        Event event = {schedule->nodes[phase->output->id].end, &recorder->output_error, OUTPUT_ERROR};
        g_array_append_val(script->events, event);
    }
    g_array_sort(script->events, compare_events);
}

static void open_trees(Recorder *recorder, const GArray *trees)
{
    for (size_t t = 0; t < trees->len; t++) {
        Run run = g_array_index(trees, Run, t);
        const Wire *wire = &recorder->setup.selection->wires[run.first];
        evaluator_tree(recorder->evaluator, wire->node, shape_place(&wire->node->shape, wire->element),
                       recorder->operators);
        for (size_t i = run.first; i < run.end; i++)
            recorder->insides[i] = scalar_root(wire->node, recorder->operators[recorder->operator_of[i]]);
    }
}

double output_error(const Circuit *circuit, Signal output, const Value *outputs, const Value *goals)
{
    if (output->type != TYPE_NUMBER)
        return *outputs != *goals;
    double sum = 0;
    for (uint64_t i = 0; i < output->shape.count; i++) {
        double miss =
            circuit_real(circuit, output, outputs[i]) - circuit_real(circuit, circuit->net->goal, goals[i]);
        sum += miss * miss;
    }
    return sum / output->shape.count;
}

static void fetch_state(Recorder *recorder, Engine *engine)
{
    if (!recorder->has_state)
        engine->type->store(engine, 0, evaluator_state(recorder->evaluator));
    recorder->has_state = true;
}

static bool follows_last(const Recorder *recorder, const CycleMark *cycle)
{
    return recorder->last.phase && cycle->number == recorder->last.number + 1;
}

static bool find_values(Recorder *recorder, Script *script, Engine *engine, const CycleMark *cycle,
                        GError **error)
{
    uint32_t row = MAX(cycle->row, 0);
    if (!script->lookout) {
        fetch_state(recorder, engine);
        return evaluator_settle_part(recorder->evaluator, script->demand, recorder->patterns, row, error);
    }
    if (!follows_last(recorder, cycle) || cycle->phase != recorder->last.phase)
        lookout_take(script->lookout, engine);
    return lookout_train(script->lookout, cycle->phase, &row, 1, NULL, error);
}

static bool record_operators(Recorder *recorder, Engine *engine, const CycleMark *cycle, GError **error)
{
    const Circuit *circuit = recorder->setup.circuit;
    Phase phase = cycle->phase;
    Script *script = &recorder->scripts[phase->id];
    bool is_new = !script->demand;
    if ((is_new && !begin_script(recorder, script, phase, error)) ||
        !find_values(recorder, script, engine, cycle, error))
        return false;
    if (is_new || hardware_is_folded(&recorder->setup.cost->hardware))
        list_events(recorder, script, phase);
    open_trees(recorder, script->trees);
    if (shows_error(recorder, phase))
        recorder->output_error =
            output_error(circuit, phase->output, values_of(recorder, script, phase->output),
                         values_of(recorder, script, circuit->net->goal));
    for (size_t i = 0; i < script->events->len; i++) {
        const Event *event = &g_array_index(script->events, Event, i);
        if (event->wire == OUTPUT_ERROR)
            waveform_change_error(recorder->waveform, event->tick, *event->value);
        else
            waveform_change(recorder->waveform, event->wire, event->tick, *event->value);
    }
    return true;
}

static void record_registers(Recorder *recorder, Engine *engine, uint64_t tick)
{
    if (recorder->registers->len)
        fetch_state(recorder, engine);
    for (size_t i = 0; i < recorder->registers->len; i++) {
        const Event *event = &g_array_index(recorder->registers, Event, i);
        waveform_change(recorder->waveform, event->wire, tick, *event->value);
    }
}

bool recorder_train(Recorder *recorder, Engine *engine, const CycleMark *cycle, Tally *tally, GError **error)
{
    uint32_t row = MAX(cycle->row, 0);
    recorder->has_state &= follows_last(recorder, cycle);
    waveform_begin_cycle(recorder->waveform, cycle);
    if (!follows_last(recorder, cycle))
        record_registers(recorder, engine, 0);
    bool ran =
        engine->type == &systemc_engine
            ? systemc_record(engine, recorder->waveform, &recorder->setup, cycle->phase, row, tally, error)
            : record_operators(recorder, engine, cycle, error) &&
                  engine->type->train(engine, cycle->phase, &row, 1, tally, error);
    if (!ran)
        return false;
    recorder->last = *cycle;
    recorder->has_state = false;
    record_registers(recorder, engine, cost_time(recorder->setup.cost, cycle->phase));
    return waveform_check(recorder->waveform, error);
}

bool recorder_close(Recorder *recorder, GError **error)
{
    return waveform_close(recorder->waveform, error);
}
