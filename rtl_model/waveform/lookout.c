#include "rtl_model/waveform/lookout.h"

struct Lookout {
    Engine *engine;
    Probes *probes;
    Value *state;
    Tally *spare;
    int places[]; /* among the probes, by node id */
};

Lookout *lookout_new(const EngineSetup *setup, const Box *asked, GError **error)
{
    const Net *net = setup->circuit->net;
    Lookout *lookout = g_malloc0(sizeof *lookout + net->node_count * sizeof *lookout->places);
    g_autofree Signal *nodes = g_new(Signal, net->node_count);
    int count = 0;
    FOR_EACH_NODE (node, net)
        if (!box_is_empty(&asked[node->id]))
            nodes[lookout->places[node->id] = count++] = node;
    lookout->spare = tally_new(net);
    EngineSetup probing = *setup;
    probing.copies = 1;
    if ((lookout->state = allocate_array(net->state_size, sizeof(Value), "the registers", error)) &&
        (probing.probes = lookout->probes = probes_new(nodes, count, error)) &&
        (lookout->engine = native_engine.create(&probing, error)))
        return lookout;
    lookout_free(lookout);
    return NULL;
}

void lookout_free(Lookout *lookout)
{
    if (!lookout)
        return;
    engine_free(lookout->engine);
    probes_free(lookout->probes);
    g_free(lookout->state);
    g_free(lookout->spare);
    g_free(lookout);
}

static void pass_state(Engine *from, Engine *to, Value *state)
{
    from->type->store(from, 0, state);
    to->type->load(to, 0, state);
}

void lookout_take(Lookout *lookout, Engine *engine)
{
    pass_state(engine, lookout->engine, lookout->state);
}

void lookout_give(Lookout *lookout, Engine *engine)
{
    pass_state(lookout->engine, engine, lookout->state);
}

bool lookout_train(Lookout *lookout, Phase phase, const uint32_t *rows, size_t cycles, Tally *tally,
                   GError **error)
{
    probes_clear(lookout->probes);
    return native_engine.train(lookout->engine, phase, rows, cycles, tally ? tally : lookout->spare, error);
}

const ProbedNode *lookout_seen(const Lookout *lookout, Signal node)
{
    return &lookout->probes->of[lookout->places[node->id]];
}
