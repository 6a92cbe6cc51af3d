/* A smooth function of any size. A few waves run through the input cube in random directions, and each
 * output is its own mixture of them; the class is the largest output. */
#include <math.h>

#include "support/random.h"
#include "workloads/source.h"

enum {
    WAVES = 4,
    DEFAULT_INPUTS = 4,
    DEFAULT_CLASSES = 4,
    MOST_ROWS = 2500,
    FEWEST_ROWS = 250,
    CACHED_NUMBERS = 1 << 19, /* wide tasks get fewer rows, so that they stay in cache */
};

/* `count` random vectors of length 1. */
static double *random_directions(Random *random, uint32_t count, uint32_t size)
{
    double *directions = g_new(double, (size_t)count *size);
    for (uint32_t i = 0; i < count; i++) {
        double *direction = directions + (size_t)i * size, square = 0;
        for (uint32_t j = 0; j < size; j++) {
            direction[j] = random_between(random, -1, 1);
            square += direction[j] * direction[j];
        }
        for (uint32_t j = 0; j < size; j++)
            direction[j] /= sqrt(square);
    }
    return directions;
}

static double dot(const double *a, const double *b, uint32_t size)
{
    double sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void write_goal(const Scaling *shape, const double *mixtures, const double *waves, double *goal)
{
    double largest = -INFINITY;
    for (uint32_t n = 0; n < shape->outputs; n++) {
        double output = dot(mixtures + n * WAVES, waves, WAVES);
        if (!shape->classify) {
            goal[n] = output;
        } else if (output > largest) {
            largest = output;
            *goal = n;
        }
    }
}

bool synthetic_load(Dataset *dataset, const DataRequest *request, int variant G_GNUC_UNUSED, GError **error)
{
    uint32_t inputs = request->inputs ? request->inputs : DEFAULT_INPUTS;
    uint32_t outputs = request->outputs ? request->outputs : request->classify ? DEFAULT_CLASSES : 1;
    if (inputs > DATA_MOST_COLUMNS || outputs > DATA_MOST_COLUMNS)
        return misuse(error, "-M and -N of the synthetic task are at most %d", DATA_MOST_COLUMNS);
    if (request->classify && outputs < 2)
        return misuse(error, "--classify needs at least 2 classes, not -N 1");
    dataset_set_shape(dataset, inputs, outputs, request->classify);
    uint32_t goals = dataset_goal_width(dataset);
    uint32_t rows = CLAMP(CACHED_NUMBERS / (inputs + goals), FEWEST_ROWS, MOST_ROWS);
    if (!dataset_allocate(dataset, rows - rows / 5, rows / 5, error))
        return false;

    Random random = {.key = 0x5eed};
    g_autofree double *directions = random_directions(&random, WAVES, inputs);
    g_autofree double *mixtures = random_directions(&random, outputs, WAVES);
    for (size_t row = 0; row < rows; row++) {
        double *x = dataset->x + row * inputs, waves[WAVES];
        for (uint32_t m = 0; m < inputs; m++)
            x[m] = random_between(&random, -1, 1);
        for (uint32_t i = 0; i < WAVES; i++)
            waves[i] = sin(2 * dot(directions + i * inputs, x, inputs) + 0.4 * i - 0.6);
        write_goal(&dataset->scaling, mixtures, waves, dataset->goal + row * goals);
    }
    dataset_describe(dataset, "a smooth function", NULL);
    return dataset_scale(dataset, error);
}
