#include "study/train/divergence.h"

#include <inttypes.h>

#include "study/train/batch.h"

typedef struct {
    Observer observer;
    const Pass *halted;
} Finder;

static bool diverged(Signal node, const char *when, GError **error)
{
    return failure(error, "the run diverged: %s passed %g %s; try a lower --rate", node_path(node).text,
                   DIVERGED, when);
}

static bool begin(Observer *observer G_GNUC_UNUSED, const EngineSetup *setup G_GNUC_UNUSED,
                  GError **error G_GNUC_UNUSED)
{
    return true;
}

static bool step_through(Observer *observer, Engine *engine, const Span *span, Tally *tally, GError **error)
{
    const Pass *halted = ((Finder *)observer)->halted;
    if (span->start.cycle + span->cycles < halted->halted_at)
        return engine->type->train(engine, span->phase, span->rows, span->cycles, tally, error);
    for (size_t i = 0; i < span->cycles; i++) {
        if (!engine->type->train(engine, span->phase, span->rows + i, 1, tally, error))
            return false;
        Signal node = diverged_node(halted->plan.net, tally);
        if (node) {
            g_autofree char *when = g_strdup_printf("in cycle %" PRIu64, span->start.cycle + i);
            return diverged(node, when, error);
        }
    }
    return true;
}

void explain_divergence(const Pass *halted, GError **error)
{
    Finder finder = {{begin, step_through}, halted};
    for (uint32_t run = 0; run < halted->options.runs; run++) {
        g_auto(Pass)
            replay = {.circuit = halted->circuit, .plan = halted->plan, .cycle_limit = halted->halted_at};
        replay.options = (TrainOptions){.seed = halted->options.seed + run,
                                        .runs = 1,
                                        .jobs = 1,
                                        .engine = halted->options.engine,
                                        .resume = halted->options.resume,
                                        .observer = &finder.observer};
        if (!pass_run(&replay, error))
            return;
    }
    diverged(diverged_node(halted->plan.net, halted->tally), "on the test rows", error);
}
