/* The lookup table of the thesis's section 5.2.3. A grid covers the smallest box around the training rows,
 * and each cell answers with the mean of the goals that it has seen, or with 0. */
#include <math.h>
#include <string.h>

#include "study/baselines/method.h"
#include "support/random.h"

typedef struct {
    const Dataset *dataset;
    uint32_t levels;
    uint64_t seed, cycles_done, stored_numbers;
    double *low, *high; /* the box */
    double *cells;      /* each is a count and N means */
} Grid;

static void find_box(Grid *grid)
{
    const Patterns *train = &grid->dataset->train;
    grid->low = g_memdup2(train->x, train->inputs * sizeof(double));
    grid->high = g_memdup2(train->x, train->inputs * sizeof(double));
    for (size_t row = 1; row < train->count; row++)
        for (uint32_t i = 0; i < train->inputs; i++) {
            grid->low[i] = MIN(grid->low[i], train->x[row * train->inputs + i]);
            grid->high[i] = MAX(grid->high[i], train->x[row * train->inputs + i]);
        }
}

static void *create(const Dataset *dataset, const BaselineSettings *settings, uint64_t seed, GError **error)
{
    const Scaling *shape = &dataset->scaling;
    double numbers = pow(settings->levels, shape->inputs) * (shape->outputs + 1);
    if (numbers > BASELINE_MOST_NUMBERS) {
        misuse(error,
               "tbl cannot fit: %u^%u cells of %u numbers are over the limit of %d numbers; use fewer "
               "--levels or inputs",
               settings->levels, shape->inputs, shape->outputs + 1, BASELINE_MOST_NUMBERS);
        return NULL;
    }
    double *cells = allocate_array((size_t)numbers, sizeof(double), "the lookup table", error);
    if (!cells)
        return NULL;
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){dataset, settings->levels, seed, .stored_numbers = (uint64_t)numbers, .cells = cells};
    find_box(grid);
    return grid;
}

/* A point outside the box falls in the nearest cell. */
static double *cell_of(const Grid *grid, const double *x)
{
    const Scaling *shape = &grid->dataset->scaling;
    size_t cell = 0;
    for (uint32_t i = 0; i < shape->inputs; i++) {
        double range = grid->high[i] - grid->low[i];
        double level = range > 0 ? (x[i] - grid->low[i]) / range * grid->levels : 0;
        cell = cell * grid->levels + (size_t)CLAMP(level, 0, grid->levels - 1);
    }
    return grid->cells + cell * (shape->outputs + 1);
}

static bool train(void *learner, uint64_t cycles, GError **error G_GNUC_UNUSED)
{
    Grid *grid = learner;
    const Dataset *dataset = grid->dataset;
    uint64_t key = random_at(grid->seed, 0);
    for (; grid->cycles_done < cycles; grid->cycles_done++) {
        size_t row = random_below(random_at(key, grid->cycles_done), dataset->train.count);
        double *cell = cell_of(grid, dataset->train.x + row * dataset->train.inputs);
        double seen = ++cell[0], *means = cell + 1;
        for (uint32_t n = 0; n < dataset->scaling.outputs; n++)
            means[n] += (goal_output(dataset, row, n) - means[n]) / seen;
    }
    return true;
}

static void recall(void *learner, const double *x, double *outputs)
{
    const Grid *grid = learner;
    memcpy(outputs, cell_of(grid, x) + 1, grid->dataset->scaling.outputs * sizeof(double));
}

static uint64_t stored_numbers(const void *learner)
{
    return ((const Grid *)learner)->stored_numbers;
}

static char *title(const BaselineSettings *settings)
{
    return g_strdup_printf("Tbl, levels=%u", settings->levels);
}

static void destroy(void *learner)
{
    Grid *grid = learner;
    g_free(grid->low);
    g_free(grid->high);
    g_free(grid->cells);
    g_free(grid);
}

const Baseline tbl_baseline = {
    .name = "tbl",
    .summary = "Train a lookup table over a regular grid, in software",
    .usual = {.levels = 8, .cycles = 1000000, .runs = 1},
    .method = &(const BaselineMethod){create, train, recall, stored_numbers, title, destroy},
};
