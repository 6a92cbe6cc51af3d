/* The native engine. Each phase has a machine with a layout of its own, made when it first runs. The state
 * is in the machine that ran last, and passes to the next through plain Values. */
#include "rtl_model/engine/engine.h"

#include <string.h>

#include "rtl_model/engine/native/feed.h"
#include "rtl_model/engine/native/machine.h"

/* Runs share the lanes only if their registers stay in the second cache, and each gains this much. */
enum { MOST_BYTES_IN_LANES = 256 * 1024 };
#define LEAST_GAIN_IN_LANES 1.25

typedef struct {
    Engine engine;
    EngineSetup setup;
    Target target;
    Feed train, test;
    Value *states; /* [copy][state_size] */
    Machine *machines[MAX_PHASES + 1];
    Machine *current; /* has the state, or NULL */
    bool changed;     /* and `states` is behind it */
} Native;

/* ---- Lanes ---- */

static int lanes_for(const Native *native, size_t longest_axis)
{
    size_t element_bytes = circuit_is_fixed(native->setup.circuit) ? sizeof(int32_t) : sizeof(double);
    size_t bytes = native->target.instruction_set->vector_bytes;
    if (bytes == WIDEST_VECTOR && longest_axis * element_bytes <= bytes / 2)
        bytes /= 2;
    return (int)(bytes / element_bytes);
}

static Layout layout_for(const Native *native, Phase phase, size_t copies)
{
    const Net *net = native->setup.circuit->net;
    size_t longest = copies;
    for (int axis = 0; copies == 1 && axis < net->axis_count; axis++)
        longest = MAX(longest, net->axes[axis]->size);
    return layout_choose(native->setup.circuit, phase, lanes_for(native, longest), copies);
}

static double training_cost(const Native *native, size_t copies)
{
    const Net *net = native->setup.circuit->net;
    double cost = 0;
    for (int id = 0; id < net->phase_count; id++)
        cost += layout_for(native, &net->phases[id], copies).cost *
                ((double)native->setup.expected_cycles[id] + 1);
    return cost / (double)copies;
}

static bool can_be_gathered(const Patterns *patterns)
{
    return !patterns || (uint64_t)patterns->count * MAX(patterns->inputs, patterns->goals) <= INT32_MAX;
}

static size_t copies_worth_taking(const Native *native)
{
    size_t copies = MIN(native->setup.copies, (size_t)lanes_for(native, native->setup.copies));
    if (copies == 1 || native->setup.probes || !can_be_gathered(native->setup.train) ||
        !can_be_gathered(native->setup.test) ||
        native->setup.circuit->net->state_size >
            MOST_BYTES_IN_LANES / native->target.instruction_set->vector_bytes)
        return 1;
    return training_cost(native, copies) * LEAST_GAIN_IN_LANES <= training_cost(native, 1) ? copies : 1;
}

/* ---- The engine ---- */

static void reread(Engine *engine)
{
    feed_clear(&((Native *)engine)->train);
    feed_clear(&((Native *)engine)->test);
}

static void drop_machines(Native *native)
{
    for (size_t id = 0; id < G_N_ELEMENTS(native->machines); id++)
        g_clear_pointer(&native->machines[id], machine_free);
    native->current = NULL;
}

static void destroy(Engine *engine)
{
    Native *native = (Native *)engine;
    reread(engine);
    drop_machines(native);
    g_free(native->states);
    g_free(native);
}

static Engine *create(const EngineSetup *setup, GError **error)
{
    Native *native = g_new0(Native, 1);
    *native =
        (Native){{&native_engine, 1}, *setup, .train.patterns = setup->train, .test.patterns = setup->test};
    g_autoptr(Engine) engine = &native->engine;
    if (!target_choose(&native->target, error))
        return NULL;
    engine->copies = copies_worth_taking(native);
    native->states = allocate_array(setup->circuit->net->state_size, engine->copies * sizeof(Value),
                                    "the registers", error);
    return native->states ? g_steal_pointer(&engine) : NULL;
}

/* Brings `states` up to date. */
static Value *state_of(Native *native, size_t copy)
{
    if (native->changed)
        machine_store(native->current, native->states);
    native->changed = false;
    return native->states + copy * native->setup.circuit->net->state_size;
}

static void load(Engine *engine, size_t copy, const Value *state)
{
    Native *native = (Native *)engine;
    memcpy(state_of(native, copy), state, native->setup.circuit->net->state_size * sizeof(Value));
    native->current = NULL;
}

static void store(Engine *engine, size_t copy, Value *state)
{
    Native *native = (Native *)engine;
    memcpy(state, state_of(native, copy), native->setup.circuit->net->state_size * sizeof(Value));
}

static Machine *make_machine(const Native *native, Phase phase, const Feed *feed, GError **error)
{
    PlanRequest request = {native->setup.circuit, phase, layout_for(native, phase, native->engine.copies),
                           .ports = {feed->bounds[PORT_INPUT], feed->bounds[PORT_GOAL]}};
    if (feed == &native->test)
        return machine_new(&request, native->target, 0, error);
    request.probes = native->setup.probes;
    return machine_new(&request, native->target, native->setup.expected_cycles[phase->id], error);
}

/* The plans rely on the patterns' bounds, which patterns that were read again may pass. */
static bool enter_phase(Native *native, Phase phase, Feed *feed, GError **error)
{
    if (!feed_prepare(feed, native->setup.circuit, error))
        return false;
    if (feed->has_widened) {
        state_of(native, 0);
        drop_machines(native);
        feed->has_widened = false;
    }
    Machine **machine = &native->machines[phase->id];
    if (!*machine && !(*machine = make_machine(native, phase, feed, error)))
        return false;
    if (native->current != *machine)
        machine_load(*machine, state_of(native, 0));
    native->current = *machine;
    return true;
}

static bool train(Engine *engine, Phase phase, const uint32_t *rows, size_t cycles, Tally *tally,
                  GError **error)
{
    Native *native = (Native *)engine;
    if (!enter_phase(native, phase, &native->train, error))
        return false;
    native->changed = true;
    return !cycles || machine_train(native->current, native->train.ports, rows, cycles, tally, error);
}

static bool recall(Engine *engine, double *results, Tally *tally, GError **error)
{
    Native *native = (Native *)engine;
    const Circuit *circuit = native->setup.circuit;
    if (!enter_phase(native, &circuit->net->recall, &native->test, error))
        return false;
    if (native->setup.test->count)
        machine_recall(native->current, native->test.ports, native->setup.test->count, results, tally);
    return true;
}

const EngineType native_engine = {"native", create, destroy, load, store, train, recall, .reread = reread};
