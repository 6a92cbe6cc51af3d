/* Het, RBF and BP in `ideal` numbers against plain loops of their algorithms, on the same patterns. */
#include <math.h>

#include "testbenches/support/watching.h"

enum { MOST = 8, CYCLES = 400 };

/* The loop's own state, in the netlist's layout, and the pattern that it is shown. */
typedef struct {
    const Job *job;
    Design design;
    Value *state;
    const double *x;
    double goal[MOST];
    int goal_class;
} Loop;

static double *bank(const Loop *loop, const char *path)
{
    return loop->state + net_find(loop->job->model->net, path)->first;
}

static void present(Loop *loop, int stage, uint64_t cycle)
{
    const Job *job = loop->job;
    const Patterns *train = &job->dataset->train;
    uint32_t row;
    plan_rows(&(Plan){job->model->net, job->dataset, job->run.cycles}, job->run.seed,
              &(Position){.stage = stage, .stage_cycle = cycle}, 1, &row);
    loop->x = train->x + (size_t)row * train->inputs;
    loop->goal_class = loop->design.classify ? (int)train->goal[row] : -1;
    for (int n = 0; n < (int)loop->design.n; n++)
        loop->goal[n] = loop->design.classify ? n == loop->goal_class : train->goal[row * train->goals + n];
}

static double distance(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void add_scaled(double *weights, double scale, const double *x, size_t count)
{
    for (size_t i = 0; i < count; i++)
        weights[i] += scale * x[i];
}

static int largest(const double *values, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (values[i] > values[best])
            best = i;
    return (int)best;
}

/* A classifier mends the rows of the chosen class and the goal's, and only if they differ. */
static bool row_learns(const Loop *loop, const double *outputs, int n)
{
    int chosen = largest(outputs, loop->design.n);
    return !loop->design.classify || (chosen != loop->goal_class && (n == chosen || n == loop->goal_class));
}

static double entropy_rate(const double *variation, size_t regions)
{
    double total = 0, entropy = 0;
    for (size_t k = 0; k < regions; k++)
        total += variation[k];
    for (size_t k = 0; k < regions; k++)
        entropy -= variation[k] / total * log(variation[k] / total);
    return fmin(fmax(1 - entropy / log((double)regions), 0), 1);
}

/* One step of adaptive k-means, weighted by `errors` if there are any. Returns the winner. */
static size_t kmeans_step(const Loop *loop, const double *errors)
{
    size_t regions = loop->design.k, m = loop->design.m;
    double *centres = bank(loop, "partition.centre"), *variation = bank(loop, "partition.variation");
    double closeness[MOST] = {0}, rate = entropy_rate(variation, regions);
    for (size_t k = 0; k < regions; k++)
        closeness[k] = -(errors ? errors[k] : 1) * variation[k] * distance(loop->x, centres + k * m, m);
    size_t winner = largest(closeness, regions);
    for (size_t k = 0; k < regions; k++)
        variation[k] *= loop->design.alpha;
    double *centre = centres + winner * m;
    variation[winner] +=
        (1 - loop->design.alpha) * (errors ? errors[winner] : 1) * distance(loop->x, centre, m);
    for (size_t i = 0; i < m; i++)
        centre[i] += rate * (loop->x[i] - centre[i]);
    return winner;
}

static void het_loop(Loop *loop)
{
    const Design *design = &loop->design;
    double *errors = bank(loop, "partition.error"), stable = 1;
    while (stable > (1 + 1e-9) / (1 + design->largest_square))
        stable /= 2;
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        present(loop, 0, cycle);
        double rate = fmin(entropy_rate(bank(loop, "partition.variation"), design->k) + design->rate, stable);
        size_t winner = kmeans_step(loop, errors), m = design->m;
        double *weights = bank(loop, "experts.weight") + winner * design->n * m;
        double *bias = bank(loop, "experts.bias") + winner * design->n, outputs[MOST] = {0};
        for (size_t n = 0; n < design->n; n++)
            outputs[n] = bias[n] + dot(weights + n * m, loop->x, m);
        for (size_t n = 0; n < design->n; n++) {
            double delta = row_learns(loop, outputs, (int)n) ? rate * (loop->goal[n] - outputs[n]) : 0;
            add_scaled(weights + n * m, delta, loop->x, m);
            bias[n] += delta;
        }
        double error = design->classify ? 1 : distance(loop->goal, outputs, design->n);
        if (!design->classify || largest(outputs, design->n) != loop->goal_class)
            errors[winner] = design->alpha * errors[winner] + (1 - design->alpha) * error;
    }
}

static double squared_width(const double *centres, size_t regions, size_t m)
{
    double total = 0;
    for (size_t k = 0; k < regions; k++) {
        double nearest = INFINITY;
        for (size_t other = 0; other < regions; other++)
            if (other != k)
                nearest = fmin(nearest, distance(centres + k * m, centres + other * m, m));
        total += nearest;
    }
    return total / (double)regions;
}

static void rbf_loop(Loop *loop)
{
    size_t regions = loop->design.k, m = loop->design.m;
    double *centres = bank(loop, "partition.centre"), *heights = bank(loop, "output.height");
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        present(loop, 0, cycle);
        kmeans_step(loop, NULL);
    }
    double width = squared_width(centres, regions, m);
    *bank(loop, "width.sharpness") = M_LOG2E / width;
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        present(loop, 2, cycle);
        double phi[MOST], total = 0, outputs[MOST] = {0};
        for (size_t k = 0; k < regions; k++)
            total += phi[k] = exp(-distance(loop->x, centres + k * m, m) / width);
        for (size_t n = 0; n < loop->design.n; n++)
            outputs[n] = dot(heights + n * regions, phi, regions) / total;
        for (size_t n = 0; n < loop->design.n; n++)
            if (row_learns(loop, outputs, (int)n))
                add_scaled(heights + n * regions, loop->design.rate * (loop->goal[n] - outputs[n]), phi,
                           regions);
    }
}

typedef struct {
    size_t units, inputs;
    double *weights, *bias;
    const double *x;
    double z[MOST], blame[MOST];
} Layer;

static void bp_cycle(const Loop *loop, Layer *layers, Layer *last)
{
    bool classify = loop->design.classify;
    for (Layer *layer = layers; layer <= last; layer++) {
        layer->x = layer == layers ? loop->x : layer[-1].z;
        for (size_t i = 0; i < layer->units; i++) {
            double sum = layer->bias[i] + dot(layer->weights + i * layer->inputs, layer->x, layer->inputs);
            layer->z[i] = layer < last || classify ? 1 / (1 + exp(-sum)) : sum;
            layer->blame[i] = layer == last ? loop->design.rate * (loop->goal[i] - layer->z[i]) : 0;
        }
    }
    if (classify && largest(last->z, last->units) == loop->goal_class)
        return;
    for (ptrdiff_t depth = last - layers; depth >= 0; depth--) {
        Layer *layer = layers + depth;
        for (size_t i = 0; i < layer->units; i++) {
            double delta = layer->blame[i] * (layer < last || classify ? layer->z[i] * (1 - layer->z[i]) : 1);
            if (depth > 0)
                add_scaled(layer[-1].blame, delta, layer->weights + i * layer->inputs, layer->inputs);
            add_scaled(layer->weights + i * layer->inputs, delta, layer->x, layer->inputs);
            layer->bias[i] += delta;
        }
    }
}

static void bp_loop(Loop *loop)
{
    const Design *design = &loop->design;
    Layer layers[MOST] = {{0}};
    for (int i = 0; i <= design->layers; i++) {
        bool hidden = i < design->layers;
        g_autofree char *weights =
            hidden ? g_strdup_printf("hidden%d.weight", i + 1) : g_strdup("output.weight");
        g_autofree char *bias = hidden ? g_strdup_printf("hidden%d.bias", i + 1) : g_strdup("output.bias");
        layers[i] = (Layer){hidden ? design->hidden[i] : design->n, i ? design->hidden[i - 1] : design->m,
                            .weights = bank(loop, weights), .bias = bank(loop, bias)};
    }
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        present(loop, 0, cycle);
        bp_cycle(loop, layers, layers + design->layers);
    }
}

static void assert_agrees(const char *words, void (*run_loop)(Loop *loop))
{
    g_auto(Job) job = job_of("%s --numbers ideal --cycles %d", words, CYCLES);
    g_autoptr(GError) error = NULL;
    job_run(&job, &(Options){0}, &error);
    assert_no_error(error);
    g_autofree Value *state = g_new(Value, job.model->net->state_size);
    circuit_initial_state(job.training->circuit, job.run.seed, state);
    run_loop(&(Loop){.job = &job, .design = job.model->settings.design, .state = state});
    for (size_t i = 0; i < job.model->net->state_size; i++)
        assert_near(job.training->last.state[i], state[i], 1e-7 * fabs(state[i]) + 1e-16);
}

TEST(het)
{
    assert_agrees("het --data mackey-glass", het_loop);
    assert_agrees("het -K 3 -M 5 -N 2 --alpha 0.99", het_loop);
    assert_agrees("het -K 5 -M 3 -N 4 --classify yes", het_loop);
}

TEST(rbf)
{
    assert_agrees("rbf -K 7 --data mackey-glass", rbf_loop);
    assert_agrees("rbf -K 2 -M 5 -N 2 --rate 0.1", rbf_loop);
    assert_agrees("rbf -K 5 -M 3 -N 4 --classify yes", rbf_loop);
}

TEST(bp)
{
    assert_agrees("bp --hidden 6x5 --data mackey-glass", bp_loop);
    assert_agrees("bp --hidden 3x1x4 -M 5 -N 2 --rate 0.1", bp_loop);
    assert_agrees("bp --hidden 5 -M 3 -N 4 --classify yes", bp_loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(het), cmocka_unit_test(rbf), cmocka_unit_test(bp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
