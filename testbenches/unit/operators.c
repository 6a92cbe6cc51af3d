/* Each operator's fixed-point arithmetic against wide integers and the exact functions. */
#include <math.h>

#include "ops/adder.h"
#include "ops/lut.h"
#include "ops/multiplier.h"
#include "ops/numbers.h"
#include "support/random.h"
#include "testbenches/support/testing.h"

enum { TRIALS = 20000 };

/* Words of every size, and often the extremes. */
static int32_t any_word(Random *random)
{
    static const int32_t edges[] = {0, 1, -1, INT32_MAX, INT32_MIN, INT32_MAX - 1, INT32_MIN + 1, 1 << 30};
    uint64_t bits = random_next(random);
    return bits % 4 == 0 ? edges[(bits >> 8) % G_N_ELEMENTS(edges)]
                         : (int32_t)(bits >> 32) >> (bits >> 8) % 32;
}

static void assert_saturates_to(Words result, Words saturated, double exact, int bits)
{
    double limit = ldexp(1, bits - 1), held = fmin(fmax(exact, -limit), limit - 1);
    assert_near(result[0], held, 0);
    assert_int_equal(saturated[0] != 0, held != exact);
}

TEST(adders_saturate)
{
    Random random = {.key = 1};
    for (int i = 0; i < TRIALS; i++) {
        int32_t a = any_word(&random), b = any_word(&random);
        Words high = {0}, low = {0};
        Words sum = fixed_add(words_of(a), words_of(b), &high);
        Words difference = fixed_subtract(words_of(a), words_of(b), &low);
        assert_saturates_to(sum, high, (double)a + b, WORD_BITS);
        assert_saturates_to(difference, low, (double)a - b, WORD_BITS);
    }
}

TEST(operands_round_halves_up_and_saturate)
{
    Random random = {.key = 2};
    for (int i = 0; i < TRIALS; i++) {
        int32_t a = any_word(&random);
        int shift = (int)random_below(random_next(&random), 60) - 20;
        int bits = FEWEST_MULT_BITS + (int)random_below(random_next(&random), 13);
        Words saturated = {0};
        Words operand = fixed_operand(words_of(a), shift, bits, &saturated);
        assert_saturates_to(operand, saturated, floor(ldexp(a, -shift) + 0.5), bits);
    }
}

TEST(products_and_quotients_are_exact)
{
    Random random = {.key = 3};
    for (int i = 0; i < TRIALS; i++) {
        int bits = FEWEST_MULT_BITS + i % 13;
        int32_t a = any_word(&random) >> (WORD_BITS - bits), b = any_word(&random) >> (WORD_BITS - bits);
        assert_near(fixed_multiply(words_of(a), words_of(b), bits)[0], ldexp(a * b, product_shift(bits)), 0);
        int64_t quotient = b ? (int64_t)ldexp(a, quotient_shift(bits)) / b : 0;
        assert_int_equal(fixed_divide(words_of(a), words_of(b), bits)[0], quotient);
    }
}

TEST(decay_works_on_the_whole_word)
{
    Random random = {.key = 4};
    int32_t beta = word_from_real(1e-4, DECAY_POINT);
    for (int i = 0; i < TRIALS; i++) {
        int32_t a = any_word(&random);
        assert_near(fixed_decay(words_of(a), beta)[0], a - ldexp((double)a * beta, -DECAY_POINT), 0.5);
    }
}

TEST(rounding_takes_halves_away_from_zero)
{
    Words saturated = {0};
    for (int quarters = -40; quarters <= 40; quarters++)
        assert_near(fixed_round(words_of(quarters), 2, &saturated)[0], 4 * round(quarters / 4.0), 0);
    assert_int_equal(saturated[0], 0);
    fixed_round(words_of(INT32_MAX), 2, &saturated);
    assert_int_not_equal(saturated[0], 0);
}

/* The largest error over arguments of every size. */
static double table_error(Table table, int entries, int point)
{
    Lut lut = lut_make(table, entries, point);
    Random random = {.key = 5};
    double worst = 0;
    for (int i = 0; i < TRIALS; i++) {
        int32_t word = any_word(&random);
        double argument = ldexp(table.function == TABLE_LOG ? MAX(word, 1) : word, -point);
        double exact = ideal_look_up(table, reals_of(argument))[0];
        worst = fmax(worst, fabs(ldexp(fixed_look_up(&lut, words_of(word))[0], -lut.point) - exact));
    }
    g_free(lut.entries);
    return worst;
}

/* Each bound is half a bin times the function's steepest slope, and what lies beyond the last bin.
 * An S-curve takes |a| as the ones' complement, which may add a step of the argument. */
TEST(tables_err_by_half_a_bin_at_most)
{
    for (int entries = 16; entries <= 1024; entries *= 4) {
        for (int point = 4; point <= 28; point += 12) {
            double half = 0.5 / entries, step = ldexp(1, -point);
            assert_between(table_error((Table){TABLE_LOG, 1, 3}, entries, point), half / 2, half * 1.01);
            assert_between(table_error((Table){.function = TABLE_HALVING}, entries, point), half / 2,
                           half * M_LN2);
            assert_between(table_error((Table){.function = TABLE_SIGMOID}, entries, point), half / 2,
                           half + step / 4 + 4e-4);
            assert_between(table_error((Table){.function = TABLE_TANH}, entries, point), half,
                           2 * half + step + 8e-4);
        }
    }
}

TEST(ideal_functions_are_the_exact_ones)
{
    for (int i = -200; i <= 200; i++) {
        double a = i / 7.0;
        Reals argument = reals_of(a);
        assert_near(ideal_look_up((Table){TABLE_LOG, 2, 1}, reals_of(exp(a)))[0], 2 * a + 1, 1e-13);
        assert_near(ideal_look_up((Table){.function = TABLE_HALVING}, argument)[0], exp2(-fmax(a, 0)), 1e-14);
        assert_near(ideal_look_up((Table){.function = TABLE_SIGMOID}, argument)[0], 1 / (1 + exp(-a)), 1e-14);
        assert_near(ideal_look_up((Table){.function = TABLE_TANH}, argument)[0], tanh(a), 1e-14);
    }
    assert_near(ideal_divide(reals_of(3), reals_of(0))[0], 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adders_saturate),
        cmocka_unit_test(operands_round_halves_up_and_saturate),
        cmocka_unit_test(products_and_quotients_are_exact),
        cmocka_unit_test(decay_works_on_the_whole_word),
        cmocka_unit_test(rounding_takes_halves_away_from_zero),
        cmocka_unit_test(tables_err_by_half_a_bin_at_most),
        cmocka_unit_test(ideal_functions_are_the_exact_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
