/* The partitioning rules of kmeans and het, against their definitions and the thesis's chapters 2 to 4.
 * testbenches/long/sources.c runs those experiments at their full length. */
#include <math.h>

#include "testbenches/support/experiments.h"

enum { K = 5, CYCLES = 3000 };
#define ALPHA 0.999
#define RATE 0.02

/* Every rule for one input and one output, as a textbook would write it. */
typedef struct {
    Rule rule;
    double centre[K], goal_centre[K], variation[K], share[K], wins[K];
    double slope[K], intercept[K];
} Textbook;

static int winner_of(const Textbook *book, double x, const double *goal)
{
    int winner = 0;
    double least = INFINITY;
    for (int k = 0; k < K; k++) {
        double deviation = pow(x - book->centre[k], 2) + (goal ? pow(*goal - book->goal_centre[k], 2) : 0);
        if (book->rule == RULE_OPTM || book->rule == RULE_VWGT)
            deviation *= book->variation[k];
        if (book->rule == RULE_CONS)
            deviation -= 10 * (1.0 / K - book->share[k]);
        winner = deviation < least ? k : winner;
        least = fmin(least, deviation);
    }
    return winner;
}

static double entropy_rate(const Textbook *book)
{
    double total = 0, entropy = 0;
    for (int k = 0; k < K; k++)
        total += book->variation[k];
    for (int k = 0; k < K; k++)
        entropy -= book->variation[k] / total * log(book->variation[k] / total);
    return 1 - entropy / log(K);
}

static void present(Textbook *book, double x, double goal, double stable_rate)
{
    int expert = winner_of(book, x, NULL);
    int winner = book->rule == RULE_EXTD ? winner_of(book, x, &goal) : expert;
    double residual = goal - (book->slope[expert] * x + book->intercept[expert]);
    double rate = RATE, expert_rate = RATE;
    if (book->rule == RULE_OPTM || book->rule == RULE_VWGT) {
        rate = entropy_rate(book);
        expert_rate = fmin(rate + RATE, stable_rate);
    } else if (book->rule == RULE_SQRT) {
        rate = 1 / sqrt(++book->wins[winner]);
    } else if (book->rule == RULE_ERRD) {
        rate *= residual * residual;
    }
    for (int k = 0; k < K; k++) {
        double won = k == winner;
        book->variation[k] += (1 - ALPHA) * (won * pow(x - book->centre[k], 2) - book->variation[k]);
        book->share[k] += (1 - ALPHA) * (won - book->share[k]);
    }
    book->centre[winner] += rate * (x - book->centre[winner]);
    book->goal_centre[winner] += rate * (goal - book->goal_centre[winner]);
    book->slope[expert] += expert_rate * residual * x;
    book->intercept[expert] += expert_rate * residual;
}

static void assert_follows_textbook(const char *design)
{
    g_auto(Job) start = trained("%s -K %d --numbers ideal --cycles 0", design, K);
    g_auto(Job) job = trained("%s -K %d --numbers ideal --cycles %d", design, K, CYCLES);
    Textbook book = {.rule = job.model->settings.design.rule};
    for (int k = 0; k < K; k++) {
        book.goal_centre[k] = book.centre[k] = final_value(&start, "partition.centre", k);
        book.variation[k] = book.slope[k] = book.intercept[k] = 1e-10;
        book.share[k] = 1.0 / K;
    }
    const Patterns *rows = &job.dataset->train;
    for (uint64_t cycle = 0; cycle < CYCLES; cycle++) {
        uint32_t row = row_at(&job, (Position){.stage_cycle = cycle});
        present(&book, rows->x[row], rows->goals ? rows->goal[row] : 0, 0.5);
    }
    for (int k = 0; k < K; k++) {
        assert_near(final_value(&job, "partition.centre", k), book.centre[k], 1e-7);
        if (rows->goals) {
            assert_near(final_value(&job, "experts.weight", k), book.slope[k], 1e-7);
            assert_near(final_value(&job, "experts.bias", k), book.intercept[k], 1e-7);
        }
    }
}

TEST(ideal_numbers_follow_each_rule_as_written)
{
    assert_follows_textbook("kmeans --data square -M 1 --partition optm --alpha 0.999");
    assert_follows_textbook("kmeans --data square -M 1 --partition cons --alpha 0.999 --rate 0.02");
    assert_follows_textbook("kmeans --data square -M 1 --partition sqrt");
    assert_follows_textbook("kmeans --data square -M 1 --partition trad --rate 0.02");
    assert_follows_textbook("het --data quartic --partition vwgt --alpha 0.999 --rate 0.02");
    assert_follows_textbook("het --data quartic --partition extd --rate 0.02");
    assert_follows_textbook("het --data quartic --partition errd --rate 0.02");
    assert_follows_textbook("het --data quartic --partition trad --rate 0.02");
}

TEST(the_hardware_of_each_rule_keeps_up_with_ideal_numbers)
{
    static const char *const designs[] = {
        "kmeans --data uniform -M 1 --partition optm", "kmeans --data uniform -M 1 --partition cons",
        "kmeans --data uniform -M 1 --partition sqrt", "kmeans --data uniform -M 1 --partition trad",
        "het --data quartic --partition vwgt",         "het --data quartic --partition extd",
        "het --data quartic --partition errd",         "het --data quartic --partition trad",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        g_auto(Job) job = trained("%s -K 3 --cycles 1e4", designs[i]);
        assert_between(mean_nmse(&job.training->test), 0, 1.05 * mean_nmse(&job.training->ideal));
        assert_nmse_below(&job, 0.15);
    }
}

TEST(optm_finds_the_cantor_set_where_trad_leaves_centres_idle)
{
    g_auto(Job) optm = trained("kmeans --data cantor -M 1 -K 10 --cycles 3e4");
    g_auto(Job) trad = trained("kmeans --data cantor -M 1 -K 10 --cycles 3e4 --partition trad");
    assert_nmse_below(&optm, 0.001);
    assert_between(mean_nmse(&trad.training->test), 0.002, 1);
}

TEST(weighting_by_error_fits_the_quartic_better)
{
    g_auto(Job) ewgt = trained("het --data quartic -K 2 --cycles 3e4");
    g_auto(Job) vwgt = trained("het --data quartic -K 2 --cycles 3e4 --partition vwgt");
    assert_nmse_below(&ewgt, fmin(0.025, mean_nmse(&vwgt.training->test) / 3));
}

TEST(the_extended_rule_uses_more_than_one_expert_on_unscaled_goals)
{
    g_auto(Job) job = trained("het --partition extd -K 4 --cycles 2000 --numbers ideal");
    for (size_t k = 0; k < 4; k++)
        assert_true(fabs(final_value(&job, "experts.bias", k)) > 0.01);
}

TEST(every_rule_of_het_classifies)
{
    for (const char *const *rule = (const char *const[]){"vwgt", "extd", "errd", "trad", NULL}; *rule;
         rule++) {
        g_auto(Job) job = trained("het -M 2 -N 2 --classify -K 3 --cycles 5000 --partition %s", *rule);
        assert_between(summary_at_end(&job.training->test).mean.error_percent, 0,
                       score_trivial(job.dataset).error_percent / 2);
    }
}

TEST(plain_k_means_costs_its_distances_a_winner_and_its_moves)
{
    g_auto(Job) job = trained("kmeans --partition trad --data uniform -M 3 -K 4 --cycles 0");
    const Counts *operators = &job.model->cost->total.operators;
    assert_int_equal(operators->of[COMPARATOR], 3);
    assert_int_equal(operators->of[MULTIPLIER], 2 * 4 * 3);
    assert_int_equal(operators->of[ADDER], 3 * 4 * 3 + 4 * 2 + 1); /* the last is the multiplexer */
    assert_int_equal(operators->of[LUT], 0);
}

TEST(wrong_rules_and_idle_settings_are_refused)
{
    assert_experiment_refused("kmeans --partition ewgt", "kmeans takes --partition optm, cons, sqrt or trad");
    assert_experiment_refused("het --partition sqrt", "het takes --partition ewgt, vwgt, extd, errd or trad");
    assert_experiment_refused("rbf --partition trad", "--partition has no effect on rbf");
    assert_experiment_refused("kmeans --rate 0.1", "--rate has no effect on kmeans with --partition optm");
    assert_experiment_refused("kmeans --partition cons --lut-entries 64", "--lut-entries has no effect");
    assert_experiment_refused("het --partition errd --lut-entries 64", "--lut-entries has no effect");
    assert_experiment_refused("het --partition trad --alpha 0.9", "no effect on het with --partition trad");
    assert_experiment_refused("kmeans --partition trad --rate 2", "--rate of at most 1");
    assert_experiment_refused("het --data steep-quartic -K 2 --partition errd --cycles 1e4", "diverged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ideal_numbers_follow_each_rule_as_written),
        cmocka_unit_test(the_hardware_of_each_rule_keeps_up_with_ideal_numbers),
        cmocka_unit_test(optm_finds_the_cantor_set_where_trad_leaves_centres_idle),
        cmocka_unit_test(weighting_by_error_fits_the_quartic_better),
        cmocka_unit_test(the_extended_rule_uses_more_than_one_expert_on_unscaled_goals),
        cmocka_unit_test(every_rule_of_het_classifies),
        cmocka_unit_test(plain_k_means_costs_its_distances_a_winner_and_its_moves),
        cmocka_unit_test(wrong_rules_and_idle_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
