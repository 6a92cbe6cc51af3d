#include "study/train/summary.h"

#include <math.h>
#include <stdlib.h>

#include "support/random.h"

static Score combine(Score a, Score b, double (*measure)(double, double))
{
    return (Score){.nmse = measure(a.nmse, b.nmse),
                   .r2 = measure(a.r2, b.r2),
                   .error_percent = measure(a.error_percent, b.error_percent)};
}

static double add(double a, double b)
{
    return a + b;
}

static double divide(double a, double b)
{
    return a / b;
}

Summary summary_on_curve(const PassResult *pass, size_t point)
{
    Summary summary = {0};
    double runs = pass->run_count;
    for (uint32_t run = 0; run < pass->run_count; run++) {
        const GArray *curve = pass->runs[run].curve;
        const Sample *sample = &g_array_index(curve, Sample, MIN(point, curve->len - 1));
        summary.mean = combine(summary.mean, sample->score, add);
        summary.least = run ? combine(summary.least, sample->score, fmin) : sample->score;
        summary.greatest = run ? combine(summary.greatest, sample->score, fmax) : sample->score;
        for (int id = 0; id < MAX_PHASES; id++)
            summary.cycles[id] += (double)sample->cycles.of[id];
    }
    summary.mean = combine(summary.mean, (Score){.nmse = runs, .r2 = runs, .error_percent = runs}, divide);
    for (int id = 0; id < MAX_PHASES; id++)
        summary.total_cycles += summary.cycles[id] /= runs;
    return summary;
}

Summary summary_at_end(const PassResult *pass)
{
    return summary_on_curve(pass, SIZE_MAX);
}

size_t summary_curve_length(const PassResult *pass)
{
    size_t length = 0;
    for (uint32_t run = 0; run < pass->run_count; run++)
        length = MAX(length, pass->runs[run].curve->len);
    return length;
}

static int compare_rounds(const void *a, const void *b)
{
    uint32_t left = ((const RunResult *)a)->rounds, right = ((const RunResult *)b)->rounds;
    return (left > right) - (left < right);
}

double summary_median_rounds(const PassResult *pass)
{
    g_autofree RunResult *sorted = g_memdup2(pass->runs, pass->run_count * sizeof *sorted);
    qsort(sorted, pass->run_count, sizeof *sorted, compare_rounds);
    uint32_t lower = sorted[(pass->run_count - 1) / 2].rounds, upper = sorted[pass->run_count / 2].rounds;
    return (lower + upper) / 2.0;
}

uint64_t summary_state_hash(const PassResult *pass)
{
    uint64_t hash = pass->runs[0].state_hash;
    for (uint32_t run = 1; run < pass->run_count; run++)
        hash = random_at(hash ^ pass->runs[run].state_hash, run);
    return hash;
}
