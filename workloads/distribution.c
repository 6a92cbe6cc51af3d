/* The test distributions of the thesis's section 3.5, and the functions of its sections 2.3 and 4.4. All run
 * unscaled. */
#include <inttypes.h>
#include <math.h>

#include "support/random.h"
#include "workloads/source.h"

enum {
    ROWS = 2000,
    MOST_DIMENSIONS = 64,
    FUNCTION_ROWS = 10000,
    DEFAULT_STREAM = 1000000,
    LONGEST_STREAM = 20000000,
    TURN_PRESENTATIONS = 20000,
    UNIT_PRESENTATIONS = 100000,
    MIRROR_PRESENTATIONS = 800000,
};

enum { TRAIN_KEY = 0xd157, TEST_KEY = 0x7e57 };

/* The unit interval without its middle third, and so on for three levels. */
static double draw_cantor(Random *random)
{
    double start = -0.5, length = 1;
    for (int level = 0; level < 3; level++) {
        length /= 3;
        start += 2 * length * random_below(random_next(random), 2);
    }
    return random_between(random, start, start + length);
}

static double draw_coordinate(Distribution distribution, Random *random)
{
    if (distribution == DISTRIBUTION_CANTOR)
        return draw_cantor(random);
    double even = random_between(random, -1, 1);
    return (distribution == DISTRIBUTION_SQUARE ? cbrt(even) : even) / 2;
}

/* A point of the S-shaped curve, where it lies after `time` presentations. */
static void draw_on_curve(Distribution distribution, uint64_t time, Random *random, double *point)
{
    double x = random_between(random, -0.5, 0.5), y = 8 * x * x * x - x;
    point[0] = x;
    point[1] = y;
    if (distribution == DISTRIBUTION_ROTATING) {
        double angle = 2 * G_PI * (double)(time % TURN_PRESENTATIONS) / TURN_PRESENTATIONS;
        point[0] = x * cos(angle) - y * sin(angle);
        point[1] = x * sin(angle) + y * cos(angle);
    } else if (distribution == DISTRIBUTION_TRANSLATING) {
        point[0] += (double)time / UNIT_PRESENTATIONS;
    } else if (distribution == DISTRIBUTION_ABRUPT && time > MIRROR_PRESENTATIONS) {
        point[1] = -y;
    }
}

static void draw_rows(Distribution distribution, uint64_t key, uint64_t time, bool time_passes,
                      const Patterns *shape, double *x)
{
    Random random = {.key = key};
    for (size_t row = 0; row < shape->count; row++, x += shape->inputs) {
        time += time_passes;
        if (distribution >= DISTRIBUTION_CURVE)
            draw_on_curve(distribution, time, &random, x);
        else
            for (uint32_t i = 0; i < shape->inputs; i++)
                x[i] = draw_coordinate(distribution, &random);
    }
}

Dataset dataset_at(const Dataset *dataset, uint64_t presentations, double *test_x)
{
    Dataset view = *dataset;
    if (dataset->motion) {
        draw_rows(dataset->motion, TEST_KEY, presentations, false, &dataset->test, test_x);
        view.test.x = test_x;
    }
    return view;
}

bool distribution_load(Dataset *dataset, const DataRequest *request, int variant, GError **error)
{
    Distribution distribution = variant;
    uint32_t dimensions = distribution < DISTRIBUTION_CURVE && request->inputs ? request->inputs : 2;
    if (dimensions > MOST_DIMENSIONS)
        return misuse(error, "%s has at most %d dimensions, not -M %u", request->source, MOST_DIMENSIONS,
                      dimensions);
    dataset->streamed = distribution > DISTRIBUTION_CURVE;
    dataset->motion = dataset->streamed ? variant : 0;
    uint64_t rows = !dataset->streamed       ? ROWS
                    : request->presentations ? request->presentations
                                             : DEFAULT_STREAM;
    if (rows > LONGEST_STREAM)
        return misuse(error, "%s lasts at most %d cycles, not %" PRIu64, request->source, LONGEST_STREAM,
                      rows);

    dataset_set_shape(dataset, dimensions, 0, false);
    if (!dataset_allocate(dataset, (uint32_t)rows, ROWS, error))
        return false;
    draw_rows(distribution, TRAIN_KEY, 0, true, &dataset->train, dataset->x);
    draw_rows(distribution, TEST_KEY, rows, false, &dataset->test, dataset->x + rows * dimensions);
    dataset_describe(dataset, NULL, dataset->streamed ? "presented in order, and tested as it ends" : NULL);
    return true;
}

static const struct {
    const char *formula;
    double factor;
    int power;
    double low, high, centre_start;
} polynomials[] = {
    [POLYNOMIAL_QUADRATIC] = {"4 x^2", 4, 2, -0.5, 0.5, 0},
    [POLYNOMIAL_QUARTIC] = {"1.5 x^4", 1.5, 4, -0.5, 1, 0.5},
    [POLYNOMIAL_STEEP_QUARTIC] = {"150 x^4", 150, 4, -0.5, 1, 0.5},
};

bool polynomial_load(Dataset *dataset, const DataRequest *request G_GNUC_UNUSED, int variant, GError **error)
{
    dataset_set_shape(dataset, 1, 1, false);
    if (!dataset_allocate(dataset, FUNCTION_ROWS, ROWS, error))
        return false;
    double low = polynomials[variant].low, high = polynomials[variant].high;
    for (uint32_t row = 0; row < FUNCTION_ROWS + ROWS; row++) {
        double share = row < FUNCTION_ROWS ? random_fraction(random_at(TRAIN_KEY, row))
                                           : (row - FUNCTION_ROWS + 0.5) / ROWS;
        dataset->x[row] = low + (high - low) * share;
        dataset->goal[row] = polynomials[variant].factor;
        for (int i = 0; i < polynomials[variant].power; i++)
            dataset->goal[row] *= dataset->x[row];
    }
    dataset->centre_start = polynomials[variant].centre_start;
    dataset_describe(dataset, polynomials[variant].formula, "tested at even steps");
    return true;
}
