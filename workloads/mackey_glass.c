/* The Mackey-Glass series of the thesis's section 5.3:
 * dx/dt = 0.2 x(t - 17) / (1 + x(t - 17)^10) - 0.1 x(t). */
#include "workloads/series.h"
#include "workloads/source.h"

enum {
    TRAIN_ROWS = 10000,
    TEST_ROWS = 500,
    STEPS_IN_UNIT = 10,
    DELAY_STEPS = 17 * STEPS_IN_UNIT,
    SETTLING_UNITS = 1000,
};

typedef struct {
    double now;
    double past[DELAY_STEPS]; /* a ring, with the oldest value at `oldest` */
    int oldest;
} Oscillator;

static double production(double delayed)
{
    double square = delayed * delayed, fourth = square * square;
    return 0.2 * delayed / (1 + fourth * fourth * square);
}

/* One step of classical Runge-Kutta. The delayed value in mid-step is the mean of its neighbours. */
static void advance(Oscillator *oscillator)
{
    const double step = 1.0 / STEPS_IN_UNIT;
    int next = (oscillator->oldest + 1) % DELAY_STEPS;
    double early = oscillator->past[oscillator->oldest], late = oscillator->past[next];
    double middle = production((early + late) / 2), x = oscillator->now;

    double k1 = production(early) - 0.1 * x;
    double k2 = middle - 0.1 * (x + step / 2 * k1);
    double k3 = middle - 0.1 * (x + step / 2 * k2);
    double k4 = production(late) - 0.1 * (x + step * k3);

    oscillator->past[oscillator->oldest] = x;
    oscillator->oldest = next;
    oscillator->now = x + step / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
}

static double *sample_series(uint32_t count)
{
    Oscillator oscillator = {.now = 1.2};
    for (int i = 0; i < DELAY_STEPS; i++)
        oscillator.past[i] = oscillator.now;

    double *values = g_new(double, count);
    for (int64_t time = -SETTLING_UNITS; time < count; time++) {
        if (time >= 0)
            values[time] = oscillator.now;
        for (int i = 0; i < STEPS_IN_UNIT; i++)
            advance(&oscillator);
    }
    return values;
}

bool mackey_glass_load(Dataset *dataset, const DataRequest *request, int variant G_GNUC_UNUSED,
                       GError **error)
{
    if (!series_set_shape(dataset, request, "x", 0, "0,6,12,18", 85, error) ||
        !dataset_allocate(dataset, TRAIN_ROWS, TEST_ROWS, error))
        return false;

    const Scaling *scaling = &dataset->scaling;
    uint32_t rows = TRAIN_ROWS + TEST_ROWS;
    g_autofree double *values = sample_series(series_longest_lag(scaling) + rows + scaling->horizon);
    series_unroll(scaling, values, rows, dataset->x, dataset->goal);
    dataset->centre_start = 0.93; /* the series' mean */

    g_autofree char *target = series_describe(scaling);
    dataset_describe(dataset, target, "split in time order");
    return true;
}
