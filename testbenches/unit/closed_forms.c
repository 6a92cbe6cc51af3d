/* The netlists' counts and times against the formulas of the thesis's chapter 7, over random sizes. */
#include "study/model.h"
#include "support/random.h"
#include "testbenches/support/testing.h"

enum { TRIALS = 300 };

static Random sizes = {.key = 7};

/* The smallest sizes come often. */
static uint64_t any_size(uint32_t least)
{
    uint32_t span = random_next(&sizes) % 2 ? 3 : 200;
    return least + random_below(random_next(&sizes), span);
}

static Model *model_of(const Architecture *architecture, Design design)
{
    Settings settings = settings_new(architecture);
    design.alpha = settings.design.alpha;
    settings.design = design;
    settings.given[SETTING_M] = settings.given[SETTING_N] = true;
    settings.given[design.layers ? SETTING_HIDDEN : SETTING_K] = true;
    g_autoptr(GError) error = NULL;
    Model *model = model_new(&settings, NULL, &error);
    assert_no_error(error);
    return model;
}

static void assert_counts(const Model *model, uint64_t comparators, uint64_t adders, uint64_t multipliers,
                          uint64_t luts)
{
    const uint64_t *counts = model->cost->total.operators.of;
    assert_int_equal(counts[COMPARATOR], comparators);
    assert_int_equal(counts[ADDER], adders);
    assert_int_equal(counts[MULTIPLIER], multipliers);
    assert_int_equal(counts[LUT], luts);
    assert_near(model->cost->total.area, comparators / 2.0 + adders + 7 * multipliers + 13 * luts, 0);
}

static uint64_t phase_time(const Model *model, int id)
{
    return cost_time(model->cost, &model->net->phases[id]);
}

static uint64_t longer(uint64_t a, uint64_t b)
{
    return MAX(a, b);
}

#define lg ceiling_log2

TEST(het)
{
    for (int i = 0; i < TRIALS; i++) {
        bool classify = i % 2;
        uint64_t k = any_size(1), m = any_size(1), n = any_size(1 + classify);
        g_autoptr(Model) model = model_of(&het_architecture, (Design){k, m, n, .classify = classify});
        assert_counts(model, k - 1 + (classify ? n - 1 : 0), 2 * k * m * n + 5 * k * m + 3 * k * n + k + 1,
                      2 * k * m * n + 3 * k * m + 2 * k * n + 9 * k + 1, k + 1);
        uint64_t answer = longer(5 + lg(m) + lg(k), 2 + lg(m + 1)) + (classify ? lg(n) : 0);
        uint64_t update = longer(6 + lg(m), 5 + !classify + lg(n));
        assert_int_equal(phase_time(model, 0), longer(answer, 8 + lg(k)) + update);
    }
}

TEST(rbf)
{
    for (int i = 0; i < TRIALS; i++) {
        bool classify = i % 2;
        uint64_t k = any_size(2), m = any_size(1), n = any_size(1 + classify);
        g_autoptr(Model) model = model_of(&rbf_architecture, (Design){k, m, n, .classify = classify});
        assert_counts(model, k * k - k - 1 + (classify ? n - 1 : 0),
                      2 * k * k * m - k * k + 3 * k * m + 2 * k * n + 4 * k - 3,
                      k * k * m + 2 * k * m + 2 * k * n + 6 * k + 2 * n + 2, 2 * k + 1);
        assert_int_equal(phase_time(model, 0), longer(5 + lg(m), 7) + lg(k) + 6 + lg(m));
        assert_int_equal(phase_time(model, 1), 5 + lg(m) + lg(k - 1) + lg(k));
        assert_int_equal(phase_time(model, 2), 17 + lg(m) + lg(k) + (classify ? lg(n) : 0));
    }
}

TEST(bp_approximating_with_two_layers)
{
    for (int i = 0; i < TRIALS; i++) {
        uint64_t m = any_size(1), n = any_size(1), first = any_size(1), second = any_size(1);
        g_autoptr(Model) model =
            model_of(&bp_architecture, (Design){0, m, n, .layers = 2, .hidden = {first, second}});
        uint64_t weights = 3 * first * second + 2 * first * m + 3 * second * n;
        assert_counts(model, 0, weights + first + second + 2 * n, weights + 2 * first + 2 * second + n,
                      first + second);
        uint64_t forward = 10 + lg(m + 1) + lg(first + 1) + lg(second + 1);
        assert_int_equal(phase_time(model, 0), forward + 20 + longer(lg(n), 3) + longer(lg(second), 3));
    }
}

TEST(bp_classifying_with_one_layer)
{
    for (int i = 0; i < TRIALS; i++) {
        uint64_t m = any_size(1), n = any_size(2), h = any_size(1);
        g_autoptr(Model) model =
            model_of(&bp_architecture, (Design){0, m, n, .layers = 1, .hidden = {h}, .classify = true});
        assert_counts(model, n - 1, 2 * h * m + 3 * h * n + h + 3 * n, 2 * h * m + 3 * h * n + 2 * h + 3 * n,
                      h + n);
        assert_int_equal(phase_time(model, 0), 8 + lg(m + 1) + lg(h + 1) + lg(n) + 15 + longer(lg(n), 3));
    }
}

TEST(counts_beyond_a_double_are_exact)
{
    uint64_t k = 1000003, m = 999983, n = 101;
    g_autoptr(Model) model = model_of(&rbf_architecture, (Design){k, m, n, .classify = false});
    assert_int_equal(model->cost->total.operators.of[ADDER],
                     2 * k * k * m - k * k + 3 * k * m + 2 * k * n + 4 * k - 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(het),
        cmocka_unit_test(rbf),
        cmocka_unit_test(bp_approximating_with_two_layers),
        cmocka_unit_test(bp_classifying_with_one_layer),
        cmocka_unit_test(counts_beyond_a_double_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
