/* The experiments of the thesis's chapters 2 to 4 and of the CEP paper at their full length, in `fixed` and
 * in `ideal`. docs/sources.md has their figures. */
#include <math.h>

#include "study/train/codebook.h"
#include "testbenches/support/experiments.h"
#include "testbenches/support/running.h"

static const char *const number_systems[] = {"fixed", "ideal"};

TEST(four_experts_share_the_quadratic_evenly)
{
    for (int i = 0; i < 2; i++) {
        g_auto(Job) job =
            trained("het --data quadratic -K 4 --partition trad --numbers %s", number_systems[i]);
        assert_between(mean_nmse(&job.training->test), 0, 0.0025);
        g_autofree double *centres = codebook_centres(&job);
        for (int quarter = 0; quarter < 4; quarter++) {
            double middle = 0.25 * quarter - 0.375;
            assert_near(centres[codebook_nearest(&job.model->settings.design, centres, &middle)], middle,
                        0.04);
        }
    }
}

static void assert_optm_leads(const char *task, double limit)
{
    g_auto(Job) optm = trained("kmeans %s --runs 5", task);
    assert_nmse_below(&optm, limit);
    for (const char *const *rule = (const char *const[]){"cons", "sqrt", "trad", NULL}; *rule; rule++) {
        g_auto(Job) other = trained("kmeans %s --runs 5 --partition %s", task, *rule);
        assert_between(mean_nmse(&optm.training->test), 0, mean_nmse(&other.training->test));
        assert_between(mean_nmse(&optm.training->ideal), 0, mean_nmse(&other.training->ideal));
    }
}

TEST(optm_leads_on_the_distributions_with_bad_minima)
{
    assert_optm_leads("--data cantor -M 1 -K 10", 0.001);
    assert_optm_leads("--data cantor -M 2 -K 16", 0.013);
    assert_optm_leads("--data s-curve -K 16", 0.012);
}

TEST(optm_leaves_no_centre_dead_on_the_s_curve)
{
    for (int i = 0; i < 2; i++) {
        g_auto(Job) job = trained("kmeans --data s-curve -K 16 --numbers %s", number_systems[i]);
        g_autofree double *centres = codebook_centres(&job);
        unsigned used = 0;
        for (size_t row = 0; row < job.dataset->test.count; row++)
            used |=
                1U << codebook_nearest(&job.model->settings.design, centres, job.dataset->test.x + 2 * row);
        assert_int_equal(used, 0xffff);
    }
}

TEST(optm_raises_its_rate_after_an_abrupt_change_and_recovers)
{
    enum { CHANGE = 800000, SAMPLES = 401 };
    for (int i = 0; i < 2; i++) {
        g_autofree char *arguments = g_strconcat("kmeans --data abrupt --numbers ", number_systems[i], NULL);
        g_auto(Job) job = {0};
        CodebookSample samples[SAMPLES];
        for (int s = 0; s < SAMPLES; s++)
            samples[s].cycle = CHANGE + 500 * s;
        assert_true(experiment_open(&job, arguments, NULL) && codebook_follow(&job, samples, SAMPLES, NULL));
        double peak = 0;
        for (int s = 0; s < SAMPLES; s++)
            peak = fmax(peak, samples[s].rate);
        assert_between(samples[0].rate, 0, 0.02);
        assert_between(peak, 0.04, 1);
        assert_between(samples[SAMPLES - 1].ntsv, 0, 0.014);
        assert_near(samples[SAMPLES - 1].ntsv, mean_nmse(&job.training->test), 1e-6);
    }
}

/* Where the weighted distances from two centres on a line are equal. */
static double boundary(const Job *job)
{
    double pull[2];
    for (int k = 0; k < 2; k++)
        pull[k] = sqrt(final_value(job, "partition.error", k) * final_value(job, "partition.variation", k));
    return (pull[0] * final_value(job, "partition.centre", 0) +
            pull[1] * final_value(job, "partition.centre", 1)) /
           (pull[0] + pull[1]);
}

TEST(ewgt_divides_the_quartic_near_the_best_place)
{
    for (int i = 0; i < 2; i++) {
        const char *task = "het --data quartic -K 2 --runs 5";
        g_auto(Job) ewgt = trained("%s --numbers %s", task, number_systems[i]);
        g_auto(Job) vwgt = trained("%s --numbers %s --partition vwgt", task, number_systems[i]);
        assert_between(mean_nmse(&ewgt.training->test), 0, fmin(0.025, mean_nmse(&vwgt.training->test) / 3));
        assert_between(boundary(&ewgt), 0.49, 0.64);
    }
}

TEST(cep_solves_parity_with_five_and_six_bit_weights)
{
    for (int weight_bits = 5; weight_bits <= 6; weight_bits++) {
        for (int bits = 5; bits <= 8; bits++) {
            g_auto(Job) job =
                trained("cep --data parity -M %d --weight-bits %d --runs 25", bits, weight_bits);
            assert_between(summary_median_rounds(&job.training->test), 2, bits < 8 ? 5 : 11);
            assert_between(summary_median_rounds(&job.training->ideal), 2, bits < 8 ? 5 : 11);
        }
    }
}

TEST(cep_beats_a_linear_fit_on_mackey_glass_and_learns_the_letters)
{
    g_auto(Job) linear = trained("het -K 1");
    g_auto(Job) series = trained("cep --runs 3");
    assert_nmse_below(&series, 0.9 * mean_nmse(&linear.training->ideal));
    g_auto(Job) letters = trained("cep --data letters");
    assert_between(summary_at_end(&letters.training->test).mean.error_percent, 0, 10);
    assert_between(summary_at_end(&letters.training->ideal).mean.error_percent, 0, 10);
}

TEST(the_papers_table_has_each_median_beside_the_printed_value)
{
    g_autofree char *cells = shell_output("tacsim tables --paper cep --runs 3 --format csv");
    assert_contains(cells, "II,6-bit parity,6-bit weights,epochs,400,400,true");
    assert_contains(cells, "II,8-bit parity,4-bit weights,epochs,,1200,false");
}

TEST(the_slow_exhibits_are_drawn)
{
    assert_shell("for name in 3.4 3.5 3.6 3.9 3.10 3.12 3.13 3.14 5.4c cep; do"
                 "    tacsim report --only $name -o slow && test -s slow/figure-$name.svg || exit; done");
    assert_shell("tacsim report --only 4.2 -o slow && test -s slow/figure-4.2-6-ahead.svg");
    assert_shell("grep -q '<image' slow/figure-3.14.svg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_experts_share_the_quadratic_evenly),
        cmocka_unit_test(optm_leads_on_the_distributions_with_bad_minima),
        cmocka_unit_test(optm_leaves_no_centre_dead_on_the_s_curve),
        cmocka_unit_test(optm_raises_its_rate_after_an_abrupt_change_and_recovers),
        cmocka_unit_test(ewgt_divides_the_quartic_near_the_best_place),
        cmocka_unit_test(cep_solves_parity_with_five_and_six_bit_weights),
        cmocka_unit_test(cep_beats_a_linear_fit_on_mackey_glass_and_learns_the_letters),
        cmocka_unit_test(the_papers_table_has_each_median_beside_the_printed_value),
        cmocka_unit_test(the_slow_exhibits_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
