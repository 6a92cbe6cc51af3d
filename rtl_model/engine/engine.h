/* An engine runs a circuit, a training cycle at a time. All engines hold the same state and give the same
 * tally, bit for bit. One thread uses an engine at a time. */
#pragma once

#include "rtl_model/engine/probes.h"
#include "rtl_model/patterns.h"
#include "rtl_model/timing/cost.h"

/* The engine borrows what this points to. It rounds patterns with circuit_value. */
typedef struct {
    const Circuit *circuit;
    const Patterns *train, *test;
    size_t copies;                        /* independent runs on offer, at least 1 */
    uint64_t expected_cycles[MAX_PHASES]; /* by phase id: tells what preparation will pay */
    const Hardware *hardware;             /* only an engine that can `measure` needs it */

    /* NULL, or what `train` widens in the native and the reference engine, which then take one copy. The
     * caller may read and clear them between calls. They cost the inactive operators behind them, so a run
     * that needs them for a window only can pass its state to a second engine for that. */
    Probes *probes;
} EngineSetup;

typedef struct EngineType EngineType;

/* The first member of each engine's own structure. */
typedef struct {
    const EngineType *type;
    size_t copies; /* runs that it advances together: from 1 to those on offer */
} Engine;

struct EngineType {
    const char *name;
    Engine *(*create)(const EngineSetup *setup, GError **error);
    void (*destroy)(Engine *engine);

    /* One copy's net->state_size values, in and out. */
    void (*load)(Engine *engine, size_t copy, const Value *state);
    void (*store)(Engine *engine, size_t copy, Value *state);

    /* Runs a training phase on the training rows rows[copy * cycles + cycle], and adds to the tally. */
    bool (*train)(Engine *engine, Phase phase, const uint32_t *rows, size_t cycles, Tally *tally,
                  GError **error);

    /* Answers every test row with real numbers, results[copy][row][element], and adds to the tally. */
    bool (*recall)(Engine *engine, double *results, Tally *tally, GError **error);

    /* NULL except in an engine that simulates time. Such an engine is slow, so a training uses it for its
     * last pass alone. `accepts` tells at once whether `create` could succeed, and `measure` gives the atu
     * that a cycle of any phase takes in it. */
    bool (*accepts)(const Net *net, const Hardware *hardware, GError **error);
    bool (*measure)(Engine *engine, Phase phase, uint64_t *time, GError **error);

    /* The numbers behind the setup's patterns have changed, in place. NULL in an engine that keeps no copy.
     */
    void (*reread)(Engine *engine);
};

/* One operator at a time, all of them, in the plainest way: what the others are tested against. */
extern const EngineType reference_engine;

/* Vector kernels on the active operators only, compiled for the circuit when a run is long. */
extern const EngineType native_engine;

static inline void engine_reread(Engine *engine)
{
    if (engine->type->reread)
        engine->type->reread(engine);
}

static inline void engine_free(Engine *engine)
{
    if (engine)
        engine->type->destroy(engine);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_free)
