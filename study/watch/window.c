#include "study/watch/window.h"

#include <inttypes.h>

bool window_fit(Window *window, const Plan *plan, const TrainOptions *options, GError **error)
{
    uint64_t first = options->resume ? options->resume->position.cycle : 0, length = plan_length(plan);
    if (length <= first)
        return misuse(error, "the run has no cycle to watch");
    if (window->to < window->from)
        return misuse(error, "the window ends at cycle %" PRIu64 ", before it starts at %" PRIu64, window->to,
                      window->from);
    if (window->from >= length || window->to < first)
        return misuse(error,
                      "the window from cycle %" PRIu64 " is outside the run, whose cycles are %" PRIu64
                      " to %" PRIu64,
                      window->from, first, length - 1);
    *window = (Window){MAX(window->from, first), MIN(window->to, length - 1)};
    return true;
}

/* The cycles of one stage among the run's first `count`. */
static uint64_t stage_cycles_in_first(const Plan *plan, int stage, uint64_t count)
{
    uint64_t round = plan_length(plan) / plan->net->program.most_rounds, start = 0;
    for (int earlier = 0; earlier < stage; earlier++)
        start += plan_stage_length(plan, earlier);
    uint64_t length = plan_stage_length(plan, stage), rest = count % round;
    return count / round * length + (rest > start ? MIN(rest - start, length) : 0);
}

Cycles window_phase_cycles(Window window, const Plan *plan)
{
    const Program *program = &plan->net->program;
    Cycles cycles = {{0}};
    for (int stage = 0; stage < program->stage_count; stage++)
        cycles.of[program->stages[stage].phase->id] += stage_cycles_in_first(plan, stage, window.to + 1) -
                                                       stage_cycles_in_first(plan, stage, window.from);
    return cycles;
}

static Span span_part(const Span *span, size_t first, size_t end)
{
    Span part = {span->phase, span->start, span->rows + first, end - first};
    part.start.cycle += first;
    part.start.stage_cycle += first;
    part.start.phase_cycles.of[span->phase->id] += first;
    return part;
}

static size_t cycles_before(const Span *span, uint64_t cycle)
{
    return cycle < span->start.cycle ? 0 : MIN(cycle - span->start.cycle, span->cycles);
}

SpanParts span_cut(const Span *span, Window window)
{
    size_t first = cycles_before(span, window.from), end = MAX(cycles_before(span, window.to + 1), first);
    return (SpanParts){span_part(span, 0, first), span_part(span, first, end),
                       span_part(span, end, span->cycles)};
}

bool span_train(const Span *span, Observer *observer, Engine *engine, Tally *tally, GError **error)
{
    if (!span->cycles)
        return true;
    return observer ? observer->train(observer, engine, span, tally, error)
                    : engine->type->train(engine, span->phase, span->rows, span->cycles, tally, error);
}

bool pass_is_in_own_numbers(const EngineSetup *setup, const Model *model)
{
    return setup->circuit->arithmetic.numbers == model->settings.arithmetic.numbers;
}
