/* Any bytes as a saved model. One that is accepted must be safe to predict with. */
#include "study/saved/predict.h"
#include "testbenches/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t rows[] = "a,b,y\n1,2,3\n4,0,1\n";
    g_autoptr(Saved) saved = saved_read(fuzz_file("input.json", data, size), NULL, NULL);
    if (saved)
        prediction_free(predict(saved, fuzz_file("input.csv", rows, sizeof rows - 1), NULL));
    return 0;
}
