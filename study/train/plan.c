#include "study/train/plan.h"

#include <string.h>

#include "ops/numbers.h"
#include "support/parse.h"
#include "support/random.h"

Cycles cycles_alike(uint64_t count)
{
    Cycles cycles;
    for (int id = 0; id < MAX_PHASES; id++)
        cycles.of[id] = count;
    return cycles;
}

bool phase_length_is_chosen(const Net *net, Phase phase)
{
    for (int i = 0; i < net->program.stage_count; i++)
        if (net->program.stages[i].phase == phase && net->program.stages[i].unit == LENGTH_CHOSEN)
            return true;
    return false;
}

static bool parse_count(const char *text, uint64_t *count, GError **error)
{
    return parse_whole(text, "--cycles", 0, MOST_CYCLES, (int64_t *)count, error);
}

bool cycles_parse(Cycles *cycles, const Net *net, const char *text, GError **error)
{
    *cycles = cycles_alike(USUAL_CYCLES);
    return cycles_amend(cycles, net, text, error);
}

bool cycles_amend(Cycles *cycles, const Net *net, const char *text, GError **error)
{
    if (!text)
        return true;
    const char *names[MAX_PHASES + 1] = {0};
    int ids[MAX_PHASES], count = 0;
    for (int id = 0; id < net->phase_count; id++) {
        if (phase_length_is_chosen(net, &net->phases[id])) {
            ids[count] = id;
            names[count++] = net->phases[id].name;
        }
    }
    if (!count)
        return misuse(error, "--cycles has no effect on %s, whose program sets its own length", net->name);
    if (!strchr(text, '=')) {
        bool read = parse_count(text, &cycles->of[0], error);
        *cycles = cycles_alike(cycles->of[0]);
        return read;
    }
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++) {
        char *equals = strchr(*item, '=');
        if (!equals)
            return misuse(error, "--cycles takes a number or PHASE=NUMBER,..., not '%s'", text);
        *equals = '\0';
        int position;
        if (!parse_choice(*item, "--cycles phase", names, &position, error) ||
            !parse_count(equals + 1, &cycles->of[ids[position]], error))
            return false;
    }
    return true;
}

uint64_t plan_stage_length(const Plan *plan, int stage)
{
    const Stage *planned = &plan->net->program.stages[stage];
    if (planned->unit == LENGTH_CHOSEN)
        return plan->cycles.of[planned->phase->id];
    return planned->count * (planned->unit == LENGTH_EPOCHS ? plan->dataset->train.count : 1);
}

Cycles plan_phase_lengths(const Plan *plan)
{
    const Program *program = &plan->net->program;
    Cycles lengths = {{0}};
    for (int stage = 0; stage < program->stage_count; stage++)
        lengths.of[program->stages[stage].phase->id] += plan_stage_length(plan, stage) * program->most_rounds;
    return lengths;
}

uint64_t plan_length(const Plan *plan)
{
    Cycles lengths = plan_phase_lengths(plan);
    uint64_t length = 0;
    for (int id = 0; id < MAX_PHASES; id++)
        length += lengths.of[id];
    return length;
}

/* Where a keyed permutation of `count` rows sends `row`: a Feistel network over the next even power of two,
 * applied again while the result is out of range. */
static uint32_t shuffled(uint64_t key, uint64_t row, uint32_t count)
{
    int half = (ceiling_log2(count) + 1) / 2;
    uint64_t mask = ((uint64_t)1 << half) - 1;
    do {
        for (uint64_t round = 0; round < 4; round++)
            row = (row & mask) << half | ((row >> half ^ random_at(key, (row & mask) << 2 | round)) & mask);
    } while (row >= count);
    return (uint32_t)row;
}

void plan_rows(const Plan *plan, uint64_t seed, const Position *at, size_t count, uint32_t *rows)
{
    uint32_t all = plan->dataset->train.count;
    uint64_t key = random_at(random_at(random_at(0, seed), 1), (uint64_t)at->round * MAX_STAGES + at->stage);
    uint64_t first = at->stage_cycle;
    Order order = plan->net->program.stages[at->stage].order;
    if (order == ORDER_NO_PATTERN)
        memset(rows, 0, count * sizeof *rows);
    else if (order == ORDER_IN_TURN || plan->dataset->streamed)
        for (size_t i = 0; i < count; i++)
            rows[i] = (first + i) % all;
    else if (order == ORDER_SHUFFLED)
        for (size_t i = 0; i < count; i++)
            rows[i] = shuffled(random_at(key, (first + i) / all), (first + i) % all, all);
    else
        random_fill_below(key, first, all, rows, count);
}
