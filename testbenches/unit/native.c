/* The native engine against the reference: its list on each instruction set, and its specialised code. */
#include "arch/architecture.h"
#include "rtl_model/engine/native/vector_plan.h"
#include "support/random.h"
#include "testbenches/support/agreement.h"
#include "testbenches/support/random_net.h"
#include "testbenches/support/testing.h"

TEST(the_list_agrees_on_random_netlists)
{
    Coverage coverage = {0};
    for (uint64_t seed = 0; seed < 120; seed++)
        assert_random_net_agrees(seed, "never", &coverage);
    assert_true(coverage.saturations > 1000);
    assert_in_range(coverage.diverged, 0, 20);
    assert_true(coverage.in_lanes > 3);
}

/* With saturations, code that wraps around is compiled first, and exact code after it. */
TEST(specialised_code_agrees_on_random_netlists)
{
    Coverage coverage = {0};
    for (uint64_t seed = 2; seed < 6; seed++)
        assert_random_net_agrees(seed, "always", &coverage);
    assert_true(coverage.saturations > 0);
}

static Net *build(const Architecture *architecture, Design design)
{
    Net *net = net_new(architecture->name);
    architecture->build(net, &design);
    GError *error = NULL;
    net_finish(net, &error);
    assert_no_error(error);
    return net;
}

static Design design_of(const Architecture *architecture, uint32_t k, uint32_t m, uint32_t n, bool classify)
{
    Design design = architecture->usual[classify];
    design.k = design.hidden[0] = k;
    design.m = m;
    design.n = n;
    design.classify = classify;
    design.alpha = 0.9;
    design.largest_square = m;
    design.rows = 7;
    return design;
}

TEST(the_list_agrees_on_the_designs_at_random_sizes)
{
    const Architecture *const designs[] = {&het_architecture, &rbf_architecture, &bp_architecture};
    Coverage coverage = {0};
    for (uint64_t seed = 0; seed < 36; seed++) {
        const Architecture *architecture = designs[seed / 3 % 3];
        Random random = {.key = seed};
        bool classify = seed % 2;
        uint32_t k = 2 + random_below(random_next(&random), 35),
                 m = 1 + random_below(random_next(&random), 35);
        uint32_t n = 1 + classify + random_below(random_next(&random), 18);
        g_autoptr(Net) net = build(architecture, design_of(architecture, k, m, n, classify));
        steer_native_engine(seed, "never");
        assert_native_agrees(
            net, (Match){seed, seed % 5 ? 1 : 4, 3, 2 * (seed % 4 == 0), 16, 256, .rereads = seed % 7 == 0},
            &coverage);
    }
    assert_int_equal(coverage.diverged, 0);
}

TEST(the_list_agrees_on_the_longest_chain)
{
    g_autoptr(Net) net = net_new("chain");
    Axis m = net_axis(net, "m", 5);
    net_module(net, "chain");
    net_step(net, "chain", NULL, NULL);
    Signal bank = net_register(net, "bank", AXES(m), 0, 1), link = net_input(net, "x", m);
    for (int i = 2; i < MAX_NODES; i++) {
        g_autofree char *name = g_strdup_printf("link%d", i);
        link = i % 2 ? net_sub(net, name, bank, link) : net_decay(net, name, link, 0.9);
    }
    net_stage(net, net_phase(net, "train"), ORDER_RANDOM, LENGTH_CHOSEN, 0);
    net_write(net, bank, link, NULL);
    net_recall(net, link);
    assert_true(net_finish(net, NULL));
    steer_native_engine(2, "never");
    assert_native_agrees(net, (Match){.copies = 1, .cycles = 2, .mult_bits = 16, .lut_entries = 256},
                         &(Coverage){0});
}

/* An argument this coarse is shifted left to address the table, and far past its end. */
TEST(specialised_code_holds_a_huge_argument_at_the_end_of_its_table)
{
    g_autoptr(Net) net = net_new("huge");
    Axis m = net_axis(net, "m", 5);
    net_module(net, "huge");
    net_step(net, "huge", NULL, NULL);
    Signal argument = net_shift(net, "argument", net_input(net, "x", m), 30);
    Signal squashed = net_table(net, "squashed", argument, (Table){.function = TABLE_SIGMOID});
    net_stage(net, net_phase(net, "train"), ORDER_RANDOM, LENGTH_CHOSEN, 0);
    net_write(net, net_register(net, "bank", AXES(m), 0, 0), squashed, NULL);
    net_recall(net, squashed);
    assert_true(net_finish(net, NULL));
    steer_native_engine(2, "always");
    assert_native_agrees(net, (Match){.copies = 1, .cycles = 4, .mult_bits = 16, .lut_entries = 256},
                         &(Coverage){0});
}

static VectorPlan *plan_of(const Net *net, int phase_id)
{
    g_autofree Qformats *qformats = qformats_new(net);
    g_autoptr(Circuit) circuit = circuit_new(net, THESIS_ARITHMETIC, qformats);
    Phase phase = &net->phases[phase_id];
    return vector_plan_new(
        &(PlanRequest){circuit, phase, layout_choose(circuit, phase, 16, 1), .probes = NULL});
}

TEST(the_width_phase_streams_its_distances)
{
    g_autoptr(Net) net = build(&rbf_architecture, design_of(&rbf_architecture, 20000, 40, 1, false));
    g_autoptr(VectorPlan) plan = plan_of(net, 1);
    assert_true(plan->vectors * plan_vector_bytes(plan) < 3 * net->state_size * sizeof(int32_t));
}

static bool stores_to(const Statement *sweep, int array)
{
    return g_array_index(sweep->instructions, Instruction, sweep->instructions->len - 1).access.array ==
           array;
}

/* Vectors of `array` that a cycle writes outside any test of a flag, and in all. */
static void count_writes(const GPtrArray *block, int array, size_t passes, bool tested, size_t counts[2])
{
    for (guint i = 0; i < block->len; i++) {
        const Statement *statement = block->pdata[i];
        if (statement->kind != STATEMENT_SWEEP) {
            size_t inner = statement->kind == STATEMENT_FOR ? statement->loop.count : 1;
            count_writes(statement->body, array, passes * inner, tested || statement->kind == STATEMENT_IF,
                         counts);
        } else if (stores_to(statement, array)) {
            size_t vectors = passes * statement->rows.count * statement->loop.count;
            counts[0] += tested ? 0 : vectors;
            counts[1] += vectors;
        }
    }
}

TEST(a_classifier_updates_one_expert_and_only_after_a_mistake)
{
    g_autoptr(Net) net = build(&het_architecture, design_of(&het_architecture, 8, 100, 26, true));
    g_autoptr(VectorPlan) plan = plan_of(net, 0);
    int weights = plan->banks[net_find(net, "experts.weight")->id];
    size_t counts[2] = {0};
    count_writes(plan->cycle, weights, 1, false, counts);
    assert_int_equal(counts[0], 0);
    assert_int_equal(counts[1], plan_array(plan, weights)->vectors / 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_agrees_on_random_netlists),
        cmocka_unit_test(specialised_code_agrees_on_random_netlists),
        cmocka_unit_test(the_list_agrees_on_the_designs_at_random_sizes),
        cmocka_unit_test(the_list_agrees_on_the_longest_chain),
        cmocka_unit_test(specialised_code_holds_a_huge_argument_at_the_end_of_its_table),
        cmocka_unit_test(the_width_phase_streams_its_distances),
        cmocka_unit_test(a_classifier_updates_one_expert_and_only_after_a_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
