/* Loads a dataset from the fields of a request, as in LOAD(.source = "parity", .inputs = 6). */
#pragma once

#include "testbenches/support/testing.h"
#include "workloads/dataset.h"

Dataset *load_dataset(DataRequest request);
void assert_dataset_refused(DataRequest request, const char *text);

#define LOAD(...) load_dataset((DataRequest){__VA_ARGS__})

/* Checks that loading fails with a message that mentions `text`. */
#define REFUSE(text, ...) assert_dataset_refused((DataRequest){__VA_ARGS__}, text)
