#include "study/train/batch.h"

#include <string.h>

typedef struct {
    Batch *batch;
    Pass *pass;
    Engine *engine;
    Observer *observer; /* if it watches this batch */
    Position at;
    bool stopped, finished;
    size_t *runs; /* by copy: which of the batch's runs it makes. Several copies may make the same one */
    uint32_t *rows;
    Value *state;
    double *results;
} Walk;

uint64_t next_curve_point(uint64_t cycles)
{
    uint64_t decade = 1;
    while (decade * 10 <= cycles)
        decade *= 10;
    if (cycles < 2 * decade)
        return cycles ? 2 * decade : 1;
    return cycles < 5 * decade ? 5 * decade : 10 * decade;
}

bool curve_is_on_the_way(const Net *net)
{
    return net->program.done || net->program.stage_count == 1;
}

bool is_interrupted(const Shared *shared)
{
    const int *interrupts = shared->pass->options.interrupts;
    return interrupts && g_atomic_int_get(interrupts) != shared->interrupts_before;
}

Signal diverged_node(const Net *net, const Tally *tally)
{
    FOR_EACH_NODE (node, net)
        if (tally->of[node->id].magnitude > DIVERGED)
            return node;
    return NULL;
}

static RunResult *run_of(const Walk *walk, size_t copy)
{
    return &walk->pass->result.runs[walk->batch->first_run + walk->runs[copy]];
}

static uint64_t seed_of(const Walk *walk, size_t copy)
{
    return walk->pass->options.seed + walk->batch->first_run + walk->runs[copy];
}

static size_t results_per_run(const Pass *pass)
{
    return (size_t)pass->plan.dataset->test.count * dataset_result_width(pass->plan.dataset);
}

/* Tests every copy, and leaves each one's score as its `end`. */
static bool take_sample(Walk *walk, Tally *tally, GError **error)
{
    Dataset dataset = dataset_at(walk->pass->plan.dataset, walk->at.cycle, walk->batch->moving_x);
    if (dataset.motion)
        engine_reread(walk->engine);
    if (!walk->engine->type->recall(walk->engine, walk->results, tally, error))
        return false;
    for (size_t copy = 0; copy < walk->engine->copies; copy++) {
        RunResult *run = run_of(walk, copy);
        const double *results = walk->results + copy * results_per_run(walk->pass);
        run->end = (Sample){walk->at.phase_cycles, score_results(&dataset, results)};
        if (!run->curve)
            run->curve = g_array_new(FALSE, FALSE, sizeof(Sample));
        const Sample *latest =
            run->curve->len ? &g_array_index(run->curve, Sample, run->curve->len - 1) : NULL;
        if (!latest || memcmp(&latest->cycles, &run->end.cycles, sizeof(Cycles)) != 0)
            g_array_append_val(run->curve, run->end);
    }
    return true;
}

/* Its tally is dropped, so that asking for a curve changes no binary point. */
static bool sample_curve(Walk *walk, GError **error)
{
    g_autofree Tally *ignored = tally_new(walk->pass->plan.net);
    return take_sample(walk, ignored, error);
}

static void look_for_fault(Walk *walk, uint64_t cycle)
{
    Pass *pass = walk->pass;
    const Tally *tally = walk->batch->tally;
    uint64_t halted_at = pass->halted_at;
    if (diverged_node(pass->plan.net, tally) || (pass->halts_on_saturation && tally_saturations(tally))) {
        walk->batch->faulted_at = cycle;
        while (cycle < halted_at && !atomic_compare_exchange_weak(&pass->halted_at, &halted_at, cycle)) {
        }
    }
    walk->stopped |= cycle >= pass->halted_at;
}

static void report_progress(const Walk *walk, uint64_t cycles)
{
    const Pass *pass = walk->pass;
    walk->batch->shared->cycles_done += cycles * walk->engine->copies;
    uint64_t done = walk->batch->shared->cycles_done;
    uint64_t planned = plan_length(&pass->plan);
    double all = (double)MIN(planned, pass->cycle_limit) * pass->options.runs;
    if (walk->batch->reports_progress && pass->options.progress)
        pass->options.progress(pass->options.context, pass->label, (double)done / all);
}

static bool run_span(Walk *walk, Phase phase, size_t cycles, GError **error)
{
    Engine *engine = walk->engine;
    for (size_t copy = 0; copy < engine->copies; copy++)
        plan_rows(&walk->pass->plan, seed_of(walk, copy), &walk->at, cycles, walk->rows + copy * cycles);
    Span span = {phase, walk->at, walk->rows, cycles};
    walk->at.cycle += cycles;
    walk->at.stage_cycle += cycles;
    walk->at.phase_cycles.of[phase->id] += cycles;
    report_progress(walk, cycles);
    if (walk->observer)
        return walk->observer->train(walk->observer, engine, &span, walk->batch->tally, error);
    return engine->type->train(engine, phase, walk->rows, cycles, walk->batch->tally, error);
}

static bool run_stage(Walk *walk, GError **error)
{
    const Pass *pass = walk->pass;
    const Program *program = &pass->plan.net->program;
    Position *at = &walk->at;
    uint64_t length = plan_stage_length(&pass->plan, at->stage);
    bool samples = pass->options.curve && !program->done && program->stage_count == 1;
    while (at->stage_cycle < length && !walk->stopped) {
        uint64_t check = MIN(length, (at->stage_cycle / CHECK_INTERVAL + 1) * CHECK_INTERVAL);
        uint64_t sample = samples ? next_curve_point(at->stage_cycle) : NEVER;
        uint64_t cycles = MIN(check, sample) - at->stage_cycle;
        if (walk->engine->type->measure)
            cycles = MIN(cycles, SLOW_INTERVAL);
        if (!run_span(walk, program->stages[at->stage].phase, MIN(cycles, pass->cycle_limit - at->cycle),
                      error) ||
            (at->stage_cycle == sample && !sample_curve(walk, error)))
            return false;
        if (at->stage_cycle == check)
            look_for_fault(walk, at->cycle);
        walk->stopped |= at->cycle == pass->cycle_limit || is_interrupted(walk->batch->shared);
    }
    return true;
}

static bool measure_phases(Walk *walk, GError **error)
{
    const Net *net = walk->pass->plan.net;
    Engine *engine = walk->engine;
    for (int id = 0; engine->type->measure && id <= net->phase_count; id++)
        if (!engine->type->measure(engine, net_phase_at(net, id), &walk->pass->measured[id], error))
            return false;
    return true;
}

static bool make_room(Walk *walk, GError **error)
{
    size_t results = walk->engine->copies * results_per_run(walk->pass);
    return (walk->state =
                allocate_array(walk->pass->plan.net->state_size, sizeof(Value), "the registers", error)) &&
           (walk->results = allocate_array(results, sizeof(double), "the test results", error));
}

/* The copies are stored last to first, which leaves the first one's state in the walk. */
static bool finish(Walk *walk, GError **error)
{
    Pass *pass = walk->pass;
    walk->finished = true;
    if (walk->at.cycle >= pass->halted_at)
        return true;
    if (!take_sample(walk, walk->batch->tally, error))
        return false;
    look_for_fault(walk, walk->at.cycle + 1);
    for (size_t copy = walk->engine->copies; copy-- > 0;) {
        walk->engine->type->store(walk->engine, copy, walk->state);
        run_of(walk, copy)->state_hash = circuit_state_hash(pass->circuit, walk->state);
        run_of(walk, copy)->rounds = walk->at.round + 1;
    }
    if (run_of(walk, 0) != pass->result.runs)
        return true;
    pass->last = (Snapshot){walk->at, g_steal_pointer(&walk->state)};
    pass->results = g_steal_pointer(&walk->results);
    return measure_phases(walk, error) && (walk->engine->copies == 1 || make_room(walk, error));
}

static bool is_done(const Net *net, const Value *states, size_t copy)
{
    return states[copy * net->state_size + net->program.done->first] != 0;
}

/* Leaves in the engine only the runs that are done, or only the others. The remaining copies repeat one of
 * them, and so add no range or fault to the tally that runs on their own would not. */
static void regroup(Walk *walk, const Value *states, const size_t *runs, bool done)
{
    const Net *net = walk->pass->plan.net;
    size_t model = 0;
    while (is_done(net, states, model) != done)
        model++;
    for (size_t copy = 0; copy < walk->engine->copies; copy++) {
        size_t source = is_done(net, states, copy) == done ? copy : model;
        walk->runs[copy] = runs[source];
        walk->engine->type->load(walk->engine, copy, states + source * net->state_size);
    }
}

/* Between rounds: finishes the runs that are done. */
static bool retire_runs(Walk *walk, GError **error)
{
    const Net *net = walk->pass->plan.net;
    size_t copies = walk->engine->copies, done = 0;
    g_autofree Value *states =
        allocate_array(net->state_size, copies * sizeof(Value), "the registers", error);
    if (!states)
        return false;
    for (size_t copy = 0; copy < copies; copy++) {
        walk->engine->type->store(walk->engine, copy, states + copy * net->state_size);
        done += is_done(net, states, copy);
    }
    if (done == 0 || done == copies)
        return !done || finish(walk, error);
    g_autofree size_t *runs = g_memdup2(walk->runs, copies * sizeof *runs);
    regroup(walk, states, runs, true);
    if (!finish(walk, error))
        return false;
    regroup(walk, states, runs, false);
    walk->finished = walk->stopped;
    return true;
}

/* The position stays in the last stage that ran, so that a longer run can go on from it. */
static bool run_program(Walk *walk, GError **error)
{
    Position *at = &walk->at;
    for (;; at->stage_cycle = 0) {
        if (!run_stage(walk, error))
            return false;
        const Program *program = &walk->pass->plan.net->program;
        bool ends_round = at->stage + 1 == program->stage_count;
        if (walk->stopped || (ends_round && at->round + 1 >= program->most_rounds))
            return finish(walk, error);
        if (ends_round && !retire_runs(walk, error))
            return false;
        if (walk->finished)
            return true;
        if (ends_round && walk->pass->options.curve && !sample_curve(walk, error))
            return false;
        at->round += ends_round;
        at->stage = ends_round ? 0 : at->stage + 1;
    }
}

static void start(Walk *walk)
{
    const Snapshot *resume = walk->pass->options.resume;
    if (resume)
        walk->at = resume->position;
    for (size_t copy = 0; copy < walk->engine->copies; copy++) {
        walk->runs[copy] = copy;
        if (!resume)
            circuit_initial_state(walk->pass->circuit, seed_of(walk, copy), walk->state);
        walk->engine->type->load(walk->engine, copy, resume ? resume->state : walk->state);
    }
}

bool batch_run(Batch *batch, GError **error)
{
    Pass *pass = batch->shared->pass;
    size_t copies = batch->engine->copies;
    Walk walk = {.batch = batch, .pass = pass, .engine = batch->engine};
    walk.observer = batch->first_run == 0 ? pass->options.observer : NULL;
    batch->faulted_at = NEVER;
    walk.rows = g_new(uint32_t, copies * CHECK_INTERVAL);
    walk.runs = g_new0(size_t, copies);
    bool ran = make_room(&walk, error);
    if (ran)
        start(&walk);
    ran = ran && run_program(&walk, error);
    g_free(walk.runs);
    g_free(walk.rows);
    g_free(walk.state);
    g_free(walk.results);
    return ran;
}
