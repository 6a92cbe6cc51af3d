#include "workloads/split.h"

#include <math.h>

#include "support/random.h"
#include "workloads/source.h"

uint32_t split_train_count(uint32_t count, double share)
{
    return (uint32_t)CLAMP(round(count * share), 1, count - 1.0);
}

static void swap_in(double *rows, uint32_t width, size_t a, size_t b)
{
    for (uint32_t i = 0; i < width; i++) {
        double kept = rows[a * width + i];
        rows[a * width + i] = rows[b * width + i];
        rows[b * width + i] = kept;
    }
}

static void swap_rows(Dataset *dataset, size_t a, size_t b)
{
    swap_in(dataset->x, dataset->scaling.inputs, a, b);
    swap_in(dataset->goal, dataset_goal_width(dataset), a, b);
}

void split_shuffle(Dataset *dataset, uint32_t count)
{
    for (uint32_t row = 1; row < count; row++)
        swap_rows(dataset, row, random_below(random_at(0x5b117, row), row + 1));
}

uint32_t split_by_class(Dataset *dataset, uint32_t count, double share)
{
    g_autofree uint32_t *quotas = g_new0(uint32_t, dataset->scaling.outputs);
    for (uint32_t row = 0; row < count; row++)
        quotas[(uint32_t)dataset->goal[row]]++;

    double owed = 0; /* what rounding took from the classes so far */
    for (uint32_t label = 0; label < dataset->scaling.outputs; label++) {
        double due = quotas[label] * share;
        quotas[label] = (uint32_t)CLAMP(round(due + owed), MAX(floor(due), 1), MAX(ceil(due), 1));
        owed += due - quotas[label];
    }

    uint32_t chosen = 0;
    for (uint32_t row = 0; row < count; row++) {
        uint32_t *quota = &quotas[(uint32_t)dataset->goal[row]];
        if (*quota) {
            --*quota;
            swap_rows(dataset, chosen++, row);
        }
    }
    return chosen;
}
