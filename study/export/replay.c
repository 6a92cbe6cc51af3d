/* The bench's run, made on the simulator: the program with its stages cut short, each training phase with
 * learning off, and recall. */
#include "rtl_model/verilog/stimulus.h"
#include "study/export/parts.h"

enum {
    SPAN = 4096, /* cycles whose rows are drawn together */
    MOST_RECALLS = 100,
    IDLE_CYCLES = 4, /* of each phase */

    /* Past this many listed words of state, only the end of each stage is compared. */
    MOST_CHANGES = 4000000,
};

typedef struct {
    const Export *job;
    const Net *net;
    Plan plan;
    Patterns test;
    Engine *engine;
    Tally *tally;
    Stimulus *stimulus;
    Value *state;
    uint32_t *patterns; /* by training row: 1 more than its number in the stimulus, or 0 */
    Replay *replay;
} Player;

static void player_clear(Player *player)
{
    engine_free(player->engine);
    stimulus_free(player->stimulus);
    g_free(player->tally);
    g_free(player->state);
    g_free(player->patterns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, player_clear)

static Plan plan_of(const Export *job)
{
    return (Plan){job->model->net, job->dataset, job->run->cycles};
}

static uint64_t stage_length(const Export *job, int stage)
{
    Plan plan = plan_of(job);
    return MIN(plan_stage_length(&plan, stage), job->options.bench_cycles);
}

Cycles replay_lengths(const Export *job)
{
    const Program *program = &job->model->net->program;
    Cycles lengths = {{0}};
    for (int stage = 0; stage < program->stage_count; stage++)
        lengths.of[program->stages[stage].phase->id] += stage_length(job, stage) * program->most_rounds;
    return lengths;
}

static uint32_t pattern_of(Player *player, uint32_t row)
{
    if (!player->patterns[row])
        player->patterns[row] = stimulus_add_pattern(player->stimulus, &player->job->dataset->train, row) + 1;
    return player->patterns[row] - 1;
}

static bool checks_each_cycle(const Player *player)
{
    return !player->job->options.check_last_only && stimulus_changes(player->stimulus) < MOST_CHANGES;
}

/* With `check`, the bench compares the state after the last of the cycles. */
static bool play_cycles(Player *player, Phase phase, const uint32_t *rows, size_t count, bool check,
                        GError **error)
{
    Engine *engine = player->engine;
    const int *interrupts = player->job->run->interrupts;
    if (interrupts && g_atomic_int_get(interrupts))
        return failure(error, "interrupted, so nothing was exported");
    if (!engine->type->train(engine, phase, rows, count, player->tally, error))
        return false;
    if (check)
        engine->type->store(engine, 0, player->state);
    for (size_t i = 0; i < count; i++) {
        BenchCycle cycle = {phase, pattern_of(player, rows[i]), .learn = true};
        cycle.state = check && i + 1 == count ? player->state : NULL;
        stimulus_add_cycle(player->stimulus, &cycle);
    }
    player->replay->training_cycles += count;
    player->replay->checked_cycles += check;
    return true;
}

static bool play_stage(Player *player, Position at, GError **error)
{
    const Export *job = player->job;
    Phase phase = player->net->program.stages[at.stage].phase;
    uint64_t length = stage_length(job, at.stage);
    while (at.stage_cycle < length) {
        uint32_t rows[SPAN];
        bool singly = checks_each_cycle(player);
        size_t count = singly ? 1 : MIN(length - at.stage_cycle, SPAN);
        plan_rows(&player->plan, job->run->seed, &at, count, rows);
        at.stage_cycle += count;
        bool check = singly || (at.stage_cycle == length && !job->options.check_last_only);
        if (!play_cycles(player, phase, rows, count, check, error))
            return false;
    }
    return true;
}

static bool play_program(Player *player, GError **error)
{
    const Program *program = &player->net->program;
    for (Position at = {0}; at.round < program->most_rounds; at.round++) {
        for (at.stage = 0; at.stage < program->stage_count; at.stage++)
            if (!play_stage(player, at, error))
                return false;
        player->engine->type->store(player->engine, 0, player->state);
        if (program->done && player->state[program->done->first] != 0)
            break;
    }
    return true;
}

/* `learn` is high in recall, which must ignore it. */
static bool play_tests(Player *player, GError **error)
{
    const Net *net = player->net;
    uint64_t width = net->recall.output->shape.count;
    g_autofree double *answers =
        allocate_array(player->test.count * width, sizeof(double), "the answers", error);
    if (!answers || !player->engine->type->recall(player->engine, answers, player->tally, error))
        return false;
    uint32_t patterns[MOST_RECALLS];
    for (uint32_t row = 0; row < player->test.count; row++)
        patterns[row] = stimulus_add_pattern(player->stimulus, &player->test, row);
    for (int id = 0; id <= net->phase_count; id++) {
        Phase phase = net_phase_at(net, id);
        bool recalls = phase == &net->recall;
        uint32_t count = MIN(player->test.count, recalls ? MOST_RECALLS : IDLE_CYCLES);
        for (uint32_t row = 0; row < count; row++) {
            BenchCycle cycle = {phase, patterns[row], recalls,
                                rtl_answers(net, phase) ? answers + row * width : NULL,
                                row + 1 == count ? player->state : NULL};
            stimulus_add_cycle(player->stimulus, &cycle);
        }
        *(recalls ? &player->replay->recall_cycles : &player->replay->idle_cycles) += count;
    }
    return true;
}

static bool begin(Player *player, FileSet *files, GError **error)
{
    const Export *job = player->job;
    const Net *net = player->net;
    EngineSetup setup = {job->circuit, &job->dataset->train, &player->test, 1,
                         .hardware = &job->model->cost->hardware};
    Cycles lengths = replay_lengths(job);
    memcpy(setup.expected_cycles, lengths.of, sizeof lengths.of);
    if (!(player->state = allocate_array(net->state_size, sizeof(Value), "the registers", error)) ||
        !(player->patterns = allocate_array(setup.train->count, sizeof(uint32_t), "the rows", error)) ||
        !(player->engine = job->run->engine->create(&setup, error)))
        return false;
    if (job->options.start)
        memcpy(player->state, job->options.start->state, net->state_size * sizeof(Value));
    else
        circuit_initial_state(job->circuit, job->run->seed, player->state);
    player->engine->type->load(player->engine, 0, player->state);
    return (player->stimulus = stimulus_new(job->circuit, player->state, files, error));
}

bool replay_write(const Export *job, FileSet *files, Replay *replay, GError **error)
{
    const Net *net = job->model->net;
    g_auto(Player)
        player = {job, net, plan_of(job), job->dataset->test, .tally = tally_new(net), .replay = replay};
    player.test.count = MIN(player.test.count, MOST_RECALLS);
    if (!begin(&player, files, error) || !play_program(&player, error) || !play_tests(&player, error))
        return false;
    stimulus_finish(player.stimulus, files);
    return true;
}
