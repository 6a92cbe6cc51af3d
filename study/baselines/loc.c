/* The local models of the thesis's section 5.2.4. Every training sample has a Gaussian influence, whose
 * squared width is the squared distance to its nearest neighbour over kappa, and a linear model, fitted by
 * least squares under that influence. An output blends the models by their influence on the input. */
#include <lapacke.h>
#include <math.h>
#include <string.h>

#include "study/baselines/method.h"
#include "study/baselines/sample_tree.h"

enum {
    MOST_INPUTS = 32,
    MOST_OUTPUTS = 1024,
    SAMPLES_FOR_A_TERM = 16,
    MOST_NEIGHBOURS = SAMPLES_FOR_A_TERM * (MOST_INPUTS + 1),
};

/* An influence under exp(-FAINTEST) of the strongest is pruned. */
static const double FAINTEST = 12;

/* A fit leaves out directions whose singular value is below this share of the largest. */
static const double WEAKEST_DIRECTION = 1e-3;

static const double NARROWEST = 1e-24, MOST_SEARCH_STEPS = 1e11;

/* Rows with the same inputs are one sample, which weighs as much as they all. */
typedef struct {
    uint32_t count, inputs, outputs;
    double kappa;
    double *points, *goals, *repeats, *widths;
    double *models; /* for each sample and output: the value at the sample, and M slopes */
    SampleTree *tree;
} LocalModels;

static void gather_samples(LocalModels *local, const Dataset *dataset)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (size_t row = 0; row < dataset->train.count; row++) {
        double *point = local->points + (size_t)local->count * local->inputs;
        memcpy(point, dataset->train.x + row * local->inputs, local->inputs * sizeof(double));
        g_autoptr(GBytes) key = g_bytes_new_static(point, local->inputs * sizeof(double));
        void *number;
        if (!g_hash_table_lookup_extended(seen, key, NULL, &number)) {
            number = GUINT_TO_POINTER(local->count++);
            g_hash_table_insert(seen, g_bytes_ref(key), number);
        }
        size_t sample = GPOINTER_TO_UINT(number);
        double repeats = ++local->repeats[sample], *means = local->goals + sample * local->outputs;
        for (uint32_t n = 0; n < local->outputs; n++)
            means[n] += (goal_output(dataset, row, n) - means[n]) / repeats;
    }
}

static uint64_t numbers_for_a_sample(uint64_t inputs, uint64_t outputs)
{
    return inputs + 2 + outputs * (inputs + 1);
}

/* A search meets about 64 * 2^M samples, so a tree stops pruning as M grows. */
static bool check_size(double rows, uint32_t inputs, uint32_t outputs, GError **error)
{
    if (inputs > MOST_INPUTS || outputs > MOST_OUTPUTS)
        return misuse(error, "loc takes at most %d inputs and %d outputs, not %u and %u", MOST_INPUTS,
                      MOST_OUTPUTS, inputs, outputs);
    double fitting =
        (double)BASELINE_MOST_NUMBERS / (double)(numbers_for_a_sample(inputs, outputs) + outputs);
    double steps = MOST_SEARCH_STEPS / inputs, searchable = MAX(sqrt(steps), steps / ldexp(64, (int)inputs));
    if (rows > MIN(fitting, searchable))
        return misuse(error, "loc takes at most %.0f training rows of this size, not %.0f",
                      floor(MIN(fitting, searchable)), rows);
    return true;
}

static void *create(const Dataset *dataset, const BaselineSettings *settings, uint64_t seed G_GNUC_UNUSED,
                    GError **error)
{
    size_t rows = dataset->train.count;
    uint32_t inputs = dataset->scaling.inputs, outputs = dataset->scaling.outputs;
    if (!check_size((double)rows, inputs, outputs, error))
        return NULL;
    double *numbers = allocate_array(rows * (numbers_for_a_sample(inputs, outputs) + outputs), sizeof(double),
                                     "the local models", error);
    if (!numbers)
        return NULL;

    LocalModels *local = g_new(LocalModels, 1);
    *local = (LocalModels){.inputs = inputs, .outputs = outputs, .kappa = settings->kappa, .points = numbers};
    local->goals = local->points + rows * inputs;
    local->repeats = local->goals + rows * outputs;
    local->widths = local->repeats + rows;
    local->models = local->widths + rows;
    gather_samples(local, dataset);
    local->tree = sample_tree_new(local->points, local->count, inputs);
    return local;
}

static uint32_t most_neighbours(const LocalModels *local)
{
    return SAMPLES_FOR_A_TERM * (local->inputs + 1);
}

/* Sets the sample's width, and lists itself and the nearest of those that it has an influence on. */
static uint32_t find_neighbours(LocalModels *local, uint32_t sample, Neighbour *found)
{
    Reach reach = {
        .factor = 1 + FAINTEST / local->kappa, .most = most_neighbours(local) - 1, .except = sample};
    found[0] = (Neighbour){sample, 0};
    uint32_t others =
        sample_tree_search(local->tree, local->points + (size_t)sample * local->inputs, reach, found + 1);
    local->widths[sample] = (others ? MAX(found[1].remoteness, NARROWEST) : 1) / local->kappa;
    return others + 1;
}

static bool fit_model(LocalModels *local, uint32_t sample, GError **error)
{
    Neighbour found[MOST_NEIGHBOURS];
    uint32_t count = find_neighbours(local, sample, found);
    uint32_t terms = local->inputs + 1, height = MAX(count, terms);
    g_autofree double *design = g_new0(double, (size_t)height *terms);
    g_autofree double *goals = g_new0(double, (size_t)height * local->outputs);
    const double *centre = local->points + (size_t)sample * local->inputs;
    double unit = sqrt(local->widths[sample] * local->kappa); /* of length, so that all terms are alike */
    for (uint32_t row = 0; row < count; row++) {
        const Neighbour *neighbour = &found[row];
        size_t other = neighbour->sample;
        double weight = sqrt(local->repeats[other] * exp(-neighbour->remoteness / local->widths[sample]));
        design[row] = weight;
        for (uint32_t i = 0; i < local->inputs; i++)
            design[(i + 1) * height + row] =
                weight * (local->points[other * local->inputs + i] - centre[i]) / unit;
        for (uint32_t n = 0; n < local->outputs; n++)
            goals[n * height + row] = weight * local->goals[other * local->outputs + n];
    }

    double singular_values[MOST_INPUTS + 1];
    lapack_int rank;
    if (LAPACKE_dgelss(LAPACK_COL_MAJOR, height, terms, local->outputs, design, height, goals, height,
                       singular_values, WEAKEST_DIRECTION, &rank) != 0)
        return failure(error, "loc: the least-squares fit around a sample did not converge");
    double *model = local->models + (size_t)sample * local->outputs * terms;
    for (uint32_t n = 0; n < local->outputs; n++)
        for (uint32_t term = 0; term < terms; term++)
            *model++ = goals[n * height + term] / (term ? unit : 1);
    return true;
}

static bool train(void *learner, uint64_t cycles G_GNUC_UNUSED, GError **error)
{
    LocalModels *local = learner;
    for (uint32_t sample = 0; sample < local->count; sample++)
        if (!fit_model(local, sample, error))
            return false;
    sample_tree_set_widths(local->tree, local->widths);
    return true;
}

/* Influences are taken relative to the strongest, since far from all samples each would round to 0. */
static void recall(void *learner, const double *x, double *outputs)
{
    LocalModels *local = learner;
    Reach reach = {.factor = 1, .margin = FAINTEST, .most = most_neighbours(local), .except = -1};
    Neighbour neighbours[MOST_NEIGHBOURS];
    uint32_t count = sample_tree_search(local->tree, x, reach, neighbours);
    memset(outputs, 0, local->outputs * sizeof(double));
    double total = 0;
    for (const Neighbour *neighbour = neighbours; neighbour < neighbours + count; neighbour++) {
        size_t sample = neighbour->sample;
        const double *centre = local->points + sample * local->inputs;
        const double *model = local->models + sample * local->outputs * (local->inputs + 1);
        double influence = local->repeats[sample] * exp(neighbours->remoteness - neighbour->remoteness);
        total += influence;
        for (uint32_t n = 0; n < local->outputs; n++) {
            double value = *model++;
            for (uint32_t i = 0; i < local->inputs; i++)
                value += *model++ * (x[i] - centre[i]);
            outputs[n] += influence * value;
        }
    }
    for (uint32_t n = 0; n < local->outputs; n++)
        outputs[n] /= total;
}

static uint64_t stored_numbers(const void *learner)
{
    const LocalModels *local = learner;
    return local->count * numbers_for_a_sample(local->inputs, local->outputs);
}

static char *title(const BaselineSettings *settings)
{
    return g_strdup_printf("Loc, kappa=%g", settings->kappa);
}

static void destroy(void *learner)
{
    LocalModels *local = learner;
    sample_tree_free(local->tree);
    g_free(local->points);
    g_free(local);
}

const Baseline loc_baseline = {
    .name = "loc",
    .summary = "Fit a linear model around each training sample, in software",
    .usual = {.kappa = 1},
    .method = &(const BaselineMethod){create, train, recall, stored_numbers, title, destroy},
};
