#include "testbenches/support/datasets.h"

Dataset *load_dataset(DataRequest request)
{
    GError *error = NULL;
    Dataset *dataset = dataset_load(&request, &error);
    assert_no_error(error);
    return dataset;
}

void assert_dataset_refused(DataRequest request, const char *text)
{
    GError *error = NULL;
    g_autoptr(Dataset) dataset = dataset_load(&request, &error);
    if (dataset)
        fail_msg("expected '%s', but read %s", text, dataset->description);
    assert_error_says(&error, text);
}
