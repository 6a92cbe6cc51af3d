/* Any bytes as a data table, under the options that the first byte picks. What loads must be finite, and
 * its saved scaling must read back and serve for new rows. */
#include <math.h>

#include "testbenches/fuzz/fuzz.h"
#include "workloads/scaling_json.h"
#include "workloads/score.h"

static void check_rows(const Patterns *rows)
{
    g_assert(rows->count > 0);
    for (size_t i = 0; i < (size_t)rows->count * rows->inputs; i++)
        g_assert(isfinite(rows->x[i]));
    for (size_t i = 0; i < (size_t)rows->count * rows->goals; i++)
        g_assert(isfinite(rows->goal[i]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    static const char *const targets[] = {NULL, "1", "a", "2,3"};
    uint8_t choice = data[0];
    const char *path = fuzz_file("input.csv", data + 1, size - 1);
    DataRequest request = {
        .source = path,
        .target = targets[choice & 3],
        .classify = choice & 4,
        .unsupervised = choice & 8,
        .ignore = choice & 16 ? "1" : NULL,
        .test_file = choice & 32 ? path : NULL,
        .lags = choice & 128 ? "0,2" : NULL,
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Dataset) dataset = dataset_load(&request, &error);
    g_assert(!dataset != !error);
    if (!dataset) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    check_rows(&dataset->train);
    check_rows(&dataset->test);
    g_assert(!isinf(score_trivial(dataset).nmse));

    json_t *json = scaling_to_json(&dataset->scaling);
    g_auto(Scaling) scaling = {0};
    bool read_back = scaling_from_json(json, &scaling, NULL);
    g_assert(read_back);
    json_decref(json);
    g_autoptr(Dataset) again = dataset_load_new(&scaling, path, NULL);
    g_assert(again);
    check_rows(&again->test);
    return 0;
}
