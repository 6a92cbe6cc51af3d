/* The evaluator as an engine. */
#include "rtl_model/engine/engine.h"
#include "rtl_model/engine/evaluator.h"

#include <string.h>

typedef struct {
    Engine engine;
    EngineSetup setup;
    Evaluator *evaluator;
} Reference;

static Engine *create(const EngineSetup *setup, GError **error)
{
    Reference reference = {{&reference_engine, 1}, *setup, evaluator_new(setup->circuit, error)};
    return reference.evaluator ? g_memdup2(&reference, sizeof reference) : NULL;
}

static void destroy(Engine *engine)
{
    evaluator_free(((Reference *)engine)->evaluator);
    g_free(engine);
}

static size_t state_bytes(const Reference *reference)
{
    return reference->setup.circuit->net->state_size * sizeof(Value);
}

static void load(Engine *engine, size_t copy G_GNUC_UNUSED, const Value *state)
{
    Reference *reference = (Reference *)engine;
    memcpy(evaluator_state(reference->evaluator), state, state_bytes(reference));
}

static void store(Engine *engine, size_t copy G_GNUC_UNUSED, Value *state)
{
    Reference *reference = (Reference *)engine;
    memcpy(state, evaluator_state(reference->evaluator), state_bytes(reference));
}

static void widen_probes(const Reference *reference, Phase phase)
{
    Probes *probes = reference->setup.probes;
    for (size_t i = 0; probes && i < probes->count; i++) {
        Signal node = probes->of[i].node;
        const Value *values = evaluator_values(reference->evaluator, node);
        for (uint64_t element = 0; is_probed_in(phase, node) && element < node->shape.count; element++)
            probe_widen(&probes->of[i], element, values[element], values[element]);
    }
}

static bool train(Engine *engine, Phase phase, const uint32_t *rows, size_t cycles, Tally *tally,
                  GError **error)
{
    Reference *reference = (Reference *)engine;
    for (size_t cycle = 0; cycle < cycles; cycle++) {
        if (!evaluator_settle(reference->evaluator, phase, reference->setup.train, rows[cycle], error))
            return false;
        widen_probes(reference, phase);
        evaluator_commit(reference->evaluator, phase, tally);
    }
    return true;
}

static bool recall(Engine *engine, double *results, Tally *tally, GError **error)
{
    Reference *reference = (Reference *)engine;
    const Circuit *circuit = reference->setup.circuit;
    Phase phase = &circuit->net->recall;
    for (uint32_t row = 0; row < reference->setup.test->count; row++) {
        if (!evaluator_settle(reference->evaluator, phase, reference->setup.test, row, error))
            return false;
        evaluator_commit(reference->evaluator, phase, tally);
        const Value *answer = evaluator_values(reference->evaluator, phase->output);
        for (uint64_t i = 0; i < phase->output->shape.count; i++)
            *results++ = circuit_real(circuit, phase->output, answer[i]);
    }
    return true;
}

const EngineType reference_engine = {"reference", create, destroy, load, store, train, .recall = recall};
