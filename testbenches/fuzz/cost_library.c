/* Any bytes as a cost library. One that is accepted must cost a design. */
#include "study/model.h"
#include "testbenches/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Settings settings = settings_new(&het_architecture);
    if (cost_library_load(&settings.hardware.library, fuzz_file("input.ini", data, size), NULL)) {
        g_autoptr(Model) model = model_new(&settings, NULL, NULL);
        g_assert(model && model->cost->total.area >= 0);
    }
    return 0;
}
