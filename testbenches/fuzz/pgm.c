/* Any bytes as a PGM image. One that loads must be coded exactly by its own blocks. */
#include <math.h>

#include "testbenches/fuzz/fuzz.h"
#include "workloads/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    DataRequest request = {.source = fuzz_file("input.pgm", data, size), .unsupervised = true};
    g_autoptr(GError) error = NULL;
    g_autoptr(Dataset) dataset = dataset_load(&request, &error);
    g_assert(!dataset != !error);
    if (!dataset)
        return 0;
    for (size_t i = 0; i < (size_t)dataset->test.count * dataset->test.inputs; i++)
        g_assert(fabs(dataset->test.x[i]) < 0.5001);
    g_assert(isnan(image_quality(dataset, dataset->test.x).psnr_db));
    return 0;
}
