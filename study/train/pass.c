#include "study/train/batch.h"

/* A thread, and its share of the runs. */
typedef struct {
    Shared *shared;
    uint32_t first_run, end_run;
    GThread *thread;
    Tally *tally;
    uint64_t faulted_at;
    GError *error;
} Worker;

/* Merges tallies, except that an earlier fault displaces all else. */
static void keep_earliest(Tally *kept, uint64_t *kept_at, const Tally *other, uint64_t other_at)
{
    if (other_at < *kept_at) {
        tally_clear(kept);
        *kept_at = other_at;
    }
    if (other_at == *kept_at)
        tally_merge(kept, other);
}

static EngineSetup setup_for(const Pass *pass, size_t copies)
{
    const Dataset *dataset = pass->plan.dataset;
    EngineSetup setup = {.circuit = pass->circuit,
                         .train = &dataset->train,
                         .test = &dataset->test,
                         .copies = copies,
                         .hardware = pass->hardware};
    Cycles lengths = plan_phase_lengths(&pass->plan);
    for (int id = 0; id < MAX_PHASES; id++)
        setup.expected_cycles[id] = MIN(lengths.of[id], pass->cycle_limit);
    return setup;
}

static bool run_share(Worker *worker)
{
    Pass *pass = worker->shared->pass;
    Patterns test = pass->plan.dataset->test;
    size_t moving_bytes = pass->plan.dataset->motion ? sizeof(double) * test.count * test.inputs : 0;
    g_autofree double *moving_x = g_memdup2(test.x, moving_bytes);
    if (moving_x)
        test.x = moving_x;
    g_autoptr(Engine) engine = NULL;
    g_autofree Tally *tally = tally_new(pass->plan.net);
    for (uint32_t run = worker->first_run; run < worker->end_run; run += engine->copies) {
        if (run > 0 && is_interrupted(worker->shared))
            break;
        /* An observed run goes alone. So do runs that may end after different rounds, if saturations are to
         * be counted: a copy whose run has ended repeats another's. */
        bool counts = circuit_is_fixed(pass->circuit) && !pass->halts_on_saturation;
        bool alone = (pass->plan.net->program.done && counts) || (run == 0 && pass->options.observer);
        EngineSetup setup = setup_for(pass, alone ? 1 : worker->end_run - run);
        setup.test = &test;
        if (!engine || engine->copies > setup.copies) {
            engine_free(engine);
            if (!(engine = pass->options.engine->create(&setup, &worker->error)))
                return false;
        }
        Batch batch = {worker->shared,       engine,        run, .reports_progress = worker->first_run == 0,
                       .moving_x = moving_x, .tally = tally};
        tally_clear(tally);
        if (!batch_run(&batch, &worker->error))
            return false;
        keep_earliest(worker->tally, &worker->faulted_at, tally, batch.faulted_at);
    }
    return true;
}

static void *work(void *worker)
{
    if (!run_share(worker))
        ((Worker *)worker)->shared->pass->halted_at = 0;
    return NULL;
}

static bool run_workers(Shared *shared, GError **error)
{
    Pass *pass = shared->pass;
    uint32_t runs = pass->options.runs, count = MIN(pass->options.jobs, runs);
    g_autofree Worker *workers = g_new(Worker, count);
    for (uint32_t i = 0; i < count; i++) {
        workers[i] = (Worker){shared, runs * i / count, runs * (i + 1) / count,
                              .tally = tally_new(pass->plan.net), .faulted_at = NEVER};
        if (i > 0)
            workers[i].thread = g_thread_try_new("tacsim run", work, &workers[i], NULL);
    }
    uint64_t faulted_at = NEVER;
    bool ran = true;
    for (Worker *worker = workers; worker < workers + count; worker++) {
        if (worker->thread)
            g_thread_join(worker->thread);
        else
            work(worker);
        keep_earliest(pass->tally, &faulted_at, worker->tally, worker->faulted_at);
        g_free(worker->tally);
        if (ran && worker->error) {
            g_propagate_error(error, g_steal_pointer(&worker->error));
            ran = false;
        }
        g_clear_error(&worker->error);
    }
    return ran;
}

static void drop_runs_from(PassResult *result, uint32_t first)
{
    for (; result->run_count > first; result->run_count--)
        g_clear_pointer(&result->runs[result->run_count - 1].curve, g_array_unref);
}

bool pass_run(Pass *pass, GError **error)
{
    const TrainOptions *options = &pass->options;
    pass->halted_at = NEVER;
    pass->tally = tally_new(pass->plan.net);
    pass->result = (PassResult){options->runs, g_new0(RunResult, options->runs)};
    Shared shared = {.pass = pass,
                     .interrupts_before = options->interrupts ? g_atomic_int_get(options->interrupts) : 0};
    EngineSetup setup = setup_for(pass, 1);
    if ((options->observer && !options->observer->begin(options->observer, &setup, error)) ||
        !run_workers(&shared, error))
        return false;
    pass->interrupted = is_interrupted(&shared);
    uint32_t begun = 0;
    while (begun < options->runs && pass->result.runs[begun].rounds)
        begun++;
    drop_runs_from(&pass->result, begun);
    return true;
}

void pass_result_clear(PassResult *result)
{
    drop_runs_from(result, 0);
    g_clear_pointer(&result->runs, g_free);
}

void pass_clear(Pass *pass)
{
    pass_result_clear(&pass->result);
    g_clear_pointer(&pass->tally, g_free);
    g_clear_pointer(&pass->last.state, g_free);
    g_clear_pointer(&pass->results, g_free);
}
