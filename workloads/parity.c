/* The parity problem of the Cascade Error Projection paper. Every pattern both trains and tests. */
#include "workloads/source.h"

enum { DEFAULT_BITS = 5, MOST_BITS = 20 };

static double level(uint32_t bit)
{
    return bit ? 0.8 : -0.8;
}

bool parity_load(Dataset *dataset, const DataRequest *request, int variant G_GNUC_UNUSED, GError **error)
{
    uint32_t bits = request->inputs ? request->inputs : DEFAULT_BITS;
    if (bits > MOST_BITS)
        return misuse(error, "parity has at most %d bits, not -M %u", MOST_BITS, bits);
    uint32_t count = 1U << bits;
    dataset_set_shape(dataset, bits, 1, false);
    if (!dataset_allocate(dataset, count, 0, error))
        return false;

    for (uint32_t pattern = 0; pattern < count; pattern++) {
        for (uint32_t bit = 0; bit < bits; bit++)
            dataset->x[pattern * bits + bit] = level(pattern >> bit & 1);
        dataset->goal[pattern] = level(__builtin_parity(pattern));
    }
    dataset->test = dataset->train;
    dataset->signs = true;
    dataset->name = g_strdup_printf("%u-bit parity", bits);
    dataset_describe(dataset, "their parity", NULL);
    return true;
}
