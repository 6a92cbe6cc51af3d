#include "rtl_model/verilog/stimulus.h"

enum { LEARN = 1, CHECK_ANSWER = 2, CHECK_STATE = 4 };

struct Stimulus {
    const Circuit *circuit;
    GString *cycles, *patterns, *expected;
    Value *known; /* the state as the bench last heard it */
    uint32_t cycle_count, pattern_count;
    uint64_t changes;
};

/* printf would take most of an export's time. */
static void append_hex(GString *text, uint64_t number, int digits, char after)
{
    char characters[17];
    characters[digits] = after;
    for (int i = digits - 1; i >= 0; i--, number >>= 4)
        characters[i] = "0123456789abcdef"[number & 15];
    g_string_append_len(text, characters, digits + 1);
}

static void append_word(GString *text, Value value, char after)
{
    append_hex(text, (uint32_t)(int64_t)value, WORD_BITS / 4, after);
}

void append_state(GString *text, const Net *net, const Value *state)
{
    for (uint64_t i = 0; i < net->state_size; i++)
        append_word(text, state[i], '\n');
}

Stimulus *stimulus_new(const Circuit *circuit, const Value *state, FileSet *files, GError **error)
{
    const Net *net = circuit->net;
    Stimulus stimulus = {.circuit = circuit};
    if (!(stimulus.known = allocate_array(net->state_size, sizeof(Value), "the registers", error)))
        return NULL;
    memcpy(stimulus.known, state, net->state_size * sizeof(Value));
    append_state(file_set_add(files, "bench/state.hex"), net, state);
    stimulus.cycles = file_set_add(files, "bench/cycles.hex");
    stimulus.patterns = file_set_add(files, "bench/patterns.hex");
    stimulus.expected = file_set_add(files, "bench/expected.hex");
    return g_memdup2(&stimulus, sizeof stimulus);
}

void stimulus_free(Stimulus *stimulus)
{
    if (stimulus)
        g_free(stimulus->known);
    g_free(stimulus);
}

uint32_t stimulus_add_pattern(Stimulus *stimulus, const Patterns *patterns, uint32_t row)
{
    const Circuit *circuit = stimulus->circuit;
    Signal input = circuit->net->input, goal = circuit->net->goal;
    for (uint64_t i = goal ? goal->shape.count : 0; i-- > 0;)
        append_word(stimulus->patterns,
                    circuit_value(circuit, goal, patterns->goal[(uint64_t)row * patterns->goals + i]), '_');
    for (uint64_t i = input->shape.count; i-- > 0;)
        append_word(stimulus->patterns,
                    circuit_value(circuit, input, patterns->x[(uint64_t)row * patterns->inputs + i]),
                    i ? '_' : '\n');
    return stimulus->pattern_count++;
}

static void expect_state(Stimulus *stimulus, const Value *state)
{
    uint64_t size = stimulus->circuit->net->state_size, changes = 0;
    for (uint64_t i = 0; i < size; i++)
        changes += state[i] != stimulus->known[i];
    stimulus->changes += changes;
    append_word(stimulus->expected, changes, '\n');
    for (uint64_t i = 0; i < size; i++) {
        if (state[i] == stimulus->known[i])
            continue;
        append_word(stimulus->expected, i, ' ');
        append_word(stimulus->expected, stimulus->known[i] = state[i], '\n');
    }
}

void stimulus_add_cycle(Stimulus *stimulus, const BenchCycle *cycle)
{
    Signal output = stimulus->circuit->net->recall.output;
    uint64_t flags =
        (cycle->learn ? LEARN : 0) | (cycle->answer ? CHECK_ANSWER : 0) | (cycle->state ? CHECK_STATE : 0);
    append_hex(stimulus->cycles, flags << 36 | (uint64_t)cycle->phase->id << 28 | cycle->pattern, 10, '\n');
    stimulus->cycle_count++;
    for (uint64_t i = 0; cycle->answer && i < output->shape.count; i++)
        append_word(stimulus->expected, circuit_value(stimulus->circuit, output, cycle->answer[i]), '\n');
    if (cycle->state)
        expect_state(stimulus, cycle->state);
}

void stimulus_finish(const Stimulus *stimulus, FileSet *files)
{
    g_string_printf(file_set_add(files, "bench/lengths.vh"),
                    "localparam CYCLES = %u;\nlocalparam PATTERNS = %u;\n", stimulus->cycle_count,
                    stimulus->pattern_count);
}

uint64_t stimulus_changes(const Stimulus *stimulus)
{
    return stimulus->changes;
}
