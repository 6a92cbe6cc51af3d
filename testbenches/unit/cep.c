/* Cascade Error Projection. testbenches/long/sources.c runs the paper's Table II. */
#include <math.h>

#include "testbenches/support/experiments.h"

enum { BITS = 4, ROWS = 1 << BITS, UNITS = 4, EPOCHS = 100, INPUTS = BITS + 1 + UNITS };

/* The paper's algorithm on parity, as a textbook would write it. */
typedef struct {
    double z[ROWS][INPUTS]; /* the inputs, the bias and the units so far */
    double goal[ROWS], sum[ROWS];
} Textbook;

static double response(const double *weight, const double *z)
{
    double sum = 0;
    for (int i = 0; i < INPUTS; i++)
        sum += weight[i] * z[i];
    return tanh(sum);
}

static double residual(const Textbook *book, int row)
{
    return book->goal[row] - tanh(book->sum[row]);
}

static double slope(const Textbook *book, int row)
{
    return 1 - pow(tanh(book->sum[row]), 2);
}

static void train_unit(const Textbook *book, const Job *job, uint32_t unit, double *weight)
{
    const Design *design = &job->model->settings.design;
    double step = 0;
    for (int row = 0; row < ROWS; row++)
        step += design->weight_step * pow(residual(book, row), 2) / (0.64 * ROWS);
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        for (int turn = 0; turn < ROWS; turn++) {
            int row = (int)row_at(job, (Position){.round = unit, .stage_cycle = epoch * ROWS + turn});
            double h = response(weight, book->z[row]), rate = design->rate * (1 - 0.01 * epoch);
            double delta = 2 * rate * (residual(book, row) * slope(book, row) - h) *
                           (1 - h * h + (design->weight_bits ? 0.1 : 0));
            for (int i = 0; i < INPUTS; i++) {
                double change = delta * book->z[row][i];
                if (!design->weight_bits)
                    weight[i] += change;
                else if (fabs(round(weight[i] / step) + round(change / step)) <= exp2(design->weight_bits))
                    weight[i] += step * round(change / step);
            }
        }
    }
}

static void install_unit(Textbook *book, uint32_t unit, const double *weight)
{
    double correlation = 0, power = 0;
    for (int row = 0; row < ROWS; row++) {
        double h = book->z[row][BITS + 1 + unit] = response(weight, book->z[row]);
        correlation += residual(book, row) * slope(book, row) * h;
        power += pow(slope(book, row) * h, 2);
    }
    for (int row = 0; row < ROWS && power > 0; row++)
        book->sum[row] += correlation / power * book->z[row][BITS + 1 + unit];
}

static void assert_follows_textbook(const char *options)
{
    g_auto(Job) job = trained("cep --data parity -M %d --hidden %d --numbers ideal %s", BITS, UNITS, options);
    Textbook book = {0};
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < BITS; i++)
            book.z[row][i] = job.dataset->train.x[row * BITS + i];
        book.z[row][BITS] = 0.8;
        book.goal[row] = job.dataset->train.goal[row];
    }
    uint32_t units = 0;
    for (bool solved = false; !solved && units < UNITS; units++) {
        double weight[INPUTS] = {0};
        train_unit(&book, &job, units, weight);
        install_unit(&book, units, weight);
        solved = true;
        for (int row = 0; row < ROWS; row++)
            solved &= book.sum[row] * book.goal[row] > 0;
    }
    assert_true(units > 1);
    assert_int_equal(job.training->test.runs[0].rounds, units);
    for (int row = 0; row < ROWS; row++)
        assert_near(job.training->results[row], tanh(book.sum[row]), 1e-7);
}

TEST(ideal_numbers_follow_the_algorithm_as_written)
{
    assert_follows_textbook("--rate 0.1"); /* at the usual rate, rounding errors grow without bound */
    assert_follows_textbook("--weight-bits 2");
    assert_follows_textbook("--weight-bits 3");
    assert_follows_textbook("--weight-bits 5 --seed 2");
}

TEST(a_few_units_solve_five_bit_parity)
{
    g_auto(Job) job = trained("cep --data parity -M 5 --weight-bits 5 --hidden 6 --runs 5");
    assert_between(summary_median_rounds(&job.training->test), 2, 5);
    assert_between(summary_median_rounds(&job.training->ideal), 2, 5);
    assert_near(summary_at_end(&job.training->test).least.error_percent, 0, 0);
}

TEST(runs_that_share_an_engine_end_as_they_would_alone)
{
    const char *design = "cep --data parity -M 5 --weight-bits 3 --hidden 6 --epochs 30 --numbers ideal";
    g_auto(Job) together = trained("%s --runs 8 --jobs 1", design);
    unsigned lengths = 0;
    for (int run = 0; run < 8; run++) {
        g_auto(Job) alone = trained("%s --seed %d", design, 1 + run);
        const RunResult *own = alone.training->test.runs, *shared = &together.training->test.runs[run];
        assert_int_equal(shared->state_hash, own->state_hash);
        assert_int_equal(shared->rounds, own->rounds);
        assert_near(shared->end.score.nmse, own->end.score.nmse, 0);
        lengths |= 1U << own->rounds;
    }
    assert_true(lengths & (lengths - 1)); /* they differ */
}

TEST(frozen_weights_are_whole_levels_within_their_bits)
{
    g_auto(Job) job = trained("cep --data parity -M 5 --weight-bits 2 --hidden 3");
    double largest = 0;
    for (size_t i = 0; i < 15; i++) {
        double level = final_value(&job, "cascade.weight", i);
        assert_near(level, round(level), 0);
        largest = fmax(largest, fabs(level));
    }
    assert_between(largest, 1, 4);
}

TEST(hidden_units_improve_on_the_linear_fit)
{
    g_auto(Job) linear = trained("cep --data quadratic --hidden 1 --epochs 1");
    g_auto(Job) grown = trained("cep --data quadratic --hidden 5 --epochs 1");
    assert_int_equal(grown.training->test.runs[0].rounds, 5);
    assert_nmse_below(&grown, mean_nmse(&linear.training->ideal) / 3);
}

TEST(it_separates_two_classes_that_no_line_does)
{
    g_autoptr(GString) table = g_string_new(NULL);
    for (int i = 0; i < 100; i++) {
        int x = i % 10, y = i / 10;
        g_string_append_printf(table, "%d,%d,%s\n", x, y, (x < 5) == (y < 5) ? "alike" : "unlike");
    }
    const char *path = scratch_file("quadrants.csv", table->str);
    g_auto(Job) job = trained("cep --data '%s' --test '%s' --hidden 6", path, path);
    assert_between(summary_at_end(&job.training->test).mean.error_percent, 0, 20);
    assert_between(summary_at_end(&job.training->ideal).mean.error_percent, 0, 20);
}

TEST(the_units_share_the_cycles_that_are_asked_for)
{
    g_auto(Job) job = trained("cep -M 2 --hidden 3 --cycles 1000 --numbers ideal");
    assert_int_equal(job.training->last.position.phase_cycles.of[0], 999);
}

TEST(the_cascade_has_one_multiplier_for_each_connection)
{
    g_auto(Job) job = {0};
    assert_true(experiment_open(&job, "cep --data parity -M 5 --hidden 64", NULL));
    const Net *net = job.model->net;
    uint64_t multipliers = 0;
    for (int id = 0; id < net->module_count; id++)
        if (g_str_has_prefix(net->modules[id]->name, "unit"))
            multipliers += job.model->cost->modules[id].operators.of[MULTIPLIER];
    assert_int_equal(multipliers, 64 * 63 / 2);
}

TEST(wrong_sizes_and_idle_settings_are_refused)
{
    assert_experiment_refused("cep --hidden 65", "the most units that it may grow, up to 64");
    assert_experiment_refused("cep --hidden 4x4", "one number for --hidden");
    assert_experiment_refused("cep --cycles 100 --epochs 1", "both set the length of training");
    assert_experiment_refused("cep --cycles 19", "give each of the 20 units at least one");
    assert_experiment_refused("cep --cycles 1e13", "at most 1e+11 cycles");
    assert_experiment_refused("cep --weight-step 0.1", "no effect on cep with --weight-bits 0");
    assert_experiment_refused("het --weight-bits 4", "--weight-bits has no effect on het");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ideal_numbers_follow_the_algorithm_as_written),
        cmocka_unit_test(a_few_units_solve_five_bit_parity),
        cmocka_unit_test(runs_that_share_an_engine_end_as_they_would_alone),
        cmocka_unit_test(frozen_weights_are_whole_levels_within_their_bits),
        cmocka_unit_test(hidden_units_improve_on_the_linear_fit),
        cmocka_unit_test(it_separates_two_classes_that_no_line_does),
        cmocka_unit_test(the_units_share_the_cycles_that_are_asked_for),
        cmocka_unit_test(the_cascade_has_one_multiplier_for_each_connection),
        cmocka_unit_test(wrong_sizes_and_idle_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
