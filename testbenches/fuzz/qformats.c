/* Any bytes as Het's binary points. Those that are accepted must train without undefined arithmetic. */
#include "study/train/training.h"
#include "testbenches/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Dataset *dataset;
    static Model *model;
    if (!model) {
        Settings settings = settings_new(&het_architecture);
        dataset = dataset_load(&(DataRequest){.source = "parity", .inputs = 3}, NULL);
        model = model_new(&settings, dataset, NULL);
    }
    g_autofree Qformats *qformats =
        qformats_read(model->net, MOST_MULT_BITS, fuzz_file("input.ini", data, size), NULL);
    if (!qformats)
        return 0;
    TrainOptions options = train_options_usual();
    options.cycles = cycles_alike(5);
    options.qformats = qformats;
    g_autoptr(Training) training = train(model, dataset, &options, NULL);
    g_assert(training);
    return 0;
}
