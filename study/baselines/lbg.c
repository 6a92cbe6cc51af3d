/* Batch k-means (Linde, Buzo and Gray), as in the thesis's section 3.6. The codewords start at training rows
 * drawn at random. Each pass over all rows moves every codeword to the mean of those nearest to it. */
#include <math.h>
#include <string.h>

#include "study/baselines/method.h"
#include "support/random.h"

typedef struct {
    const Patterns *train;
    uint32_t count;
    uint64_t cycles_done;
    bool settled;
    double *codewords, *sums, *members; /* in one block */
    double *given;
} Codebook;

static void draw_codewords(Codebook *book, uint64_t seed)
{
    const Patterns *train = book->train;
    Random random = {.key = random_at(seed, 0)};
    /* Each row is taken with the chance that leaves every choice of distinct rows as likely. */
    for (size_t row = 0, taken = 0; taken < book->count; row++)
        if (random_below(random_next(&random), train->count - row) < book->count - taken)
            memcpy(book->codewords + taken++ * train->inputs, train->x + row * train->inputs,
                   train->inputs * sizeof(double));
}

static void *create(const Dataset *dataset, const BaselineSettings *settings, uint64_t seed, GError **error)
{
    const Patterns *train = &dataset->train;
    uint32_t count = settings->codewords;
    if (count > train->count) {
        misuse(error, "lbg cannot draw %u codewords from %u training rows; lower -K", count, train->count);
        return NULL;
    }
    if (settings->cycles < train->count) {
        misuse(error, "lbg learns in whole passes, so --cycles must be at least the %u training rows",
               train->count);
        return NULL;
    }
    size_t size = (size_t)count * train->inputs;
    double *numbers = allocate_array(2 * size + count, sizeof(double), "the codebook", error);
    if (!numbers)
        return NULL;
    Codebook *book = g_new(Codebook, 1);
    *book =
        (Codebook){train, count, .codewords = numbers, .sums = numbers + size, .members = numbers + 2 * size};
    book->given = settings->codebook;
    if (book->given)
        memcpy(book->codewords, book->given, size * sizeof(double));
    else
        draw_codewords(book, seed);
    return book;
}

static size_t nearest_codeword(const Codebook *book, const double *x)
{
    uint32_t size = book->train->inputs;
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t k = 0; k < book->count; k++) {
        double distance = squared_distance(x, book->codewords + k * size, size);
        nearest = distance < least ? k : nearest;
        least = MIN(distance, least);
    }
    return nearest;
}

/* A codeword that no row is nearest to stays where it is. */
static void make_pass(Codebook *book)
{
    uint32_t size = book->train->inputs;
    memset(book->sums, 0, sizeof(double) * book->count * size);
    memset(book->members, 0, sizeof(double) * book->count);
    for (size_t row = 0; row < book->train->count; row++) {
        const double *x = book->train->x + row * size;
        size_t k = nearest_codeword(book, x);
        book->members[k]++;
        for (uint32_t i = 0; i < size; i++)
            book->sums[k * size + i] += x[i];
    }
    book->settled = true;
    for (size_t k = 0; k < book->count; k++)
        for (size_t i = k * size; book->members[k] > 0 && i < (k + 1) * size; i++) {
            double mean = book->sums[i] / book->members[k];
            book->settled &= mean == book->codewords[i];
            book->codewords[i] = mean;
        }
}

static bool train(void *learner, uint64_t cycles, GError **error G_GNUC_UNUSED)
{
    Codebook *book = learner;
    for (; !book->settled && book->cycles_done + book->train->count <= cycles;
         book->cycles_done += book->train->count)
        make_pass(book);
    if (book->given)
        memcpy(book->given, book->codewords, sizeof(double) * book->count * book->train->inputs);
    return true;
}

static void recall(void *learner, const double *x, double *outputs)
{
    const Codebook *book = learner;
    uint32_t size = book->train->inputs;
    memcpy(outputs, book->codewords + nearest_codeword(book, x) * size, size * sizeof(double));
}

static uint64_t stored_numbers(const void *learner)
{
    const Codebook *book = learner;
    return (uint64_t)book->count * book->train->inputs;
}

static char *title(const BaselineSettings *settings)
{
    return g_strdup_printf("LBG, K=%u", settings->codewords);
}

static void destroy(void *learner)
{
    g_free(((Codebook *)learner)->codewords);
    g_free(learner);
}

const Baseline lbg_baseline = {
    .name = "lbg",
    .summary = "Find codewords by batch k-means, in software",
    .unsupervised = true,
    .usual = {.codewords = 16, .cycles = 1000000, .runs = 1},
    .method = &(const BaselineMethod){create, train, recall, stored_numbers, title, destroy},
};
