/* What the sources of data share. A source fills in an empty Dataset: it allocates the rows, training rows
 * first, writes them in the user's units, names the columns, and then either scales them or leaves them.
 * Nothing outside workloads/ includes this. */
#pragma once

#include "workloads/dataset.h"

/* Fills `dataset`, which the caller frees even on failure. `variant` tells apart the tasks of one source. */
typedef bool Source(Dataset *dataset, const DataRequest *request, int variant, GError **error);

Source mackey_glass_load, synthetic_load, letters_load, parity_load, distribution_load, polynomial_load,
    table_load, image_load;

/* Those from the curve on have two dimensions, and those after it move. */
typedef enum {
    DISTRIBUTION_UNIFORM,
    DISTRIBUTION_SQUARE,
    DISTRIBUTION_CANTOR,
    DISTRIBUTION_CURVE,
    DISTRIBUTION_ROTATING,
    DISTRIBUTION_TRANSLATING,
    DISTRIBUTION_ABRUPT,
} Distribution;

enum { IMAGE_FILE, IMAGE_BUILT_IN };
enum { POLYNOMIAL_QUADRATIC, POLYNOMIAL_QUARTIC, POLYNOMIAL_STEEP_QUARTIC };

/* These fill a dataset that has its scaling with test rows, which they leave unscaled. */
bool table_load_new(Dataset *dataset, const char *path, GError **error);
bool image_load_new(Dataset *dataset, const char *path, GError **error);

/* Gives the dataset its shape, with columns x1, x2, ... and y1, y2, ... that scale by 1. Classes are
 * labelled 1, 2, ... */
void dataset_set_shape(Dataset *dataset, uint32_t inputs, uint32_t outputs, bool classify);

/* Numbers in each row of dataset->goal. */
uint32_t dataset_goal_width(const Dataset *dataset);

/* Makes the storage hold `count` rows of that shape, and keeps those that it has. */
bool dataset_resize(Dataset *dataset, size_t count, GError **error);

/* Resizes and divides. */
bool dataset_allocate(Dataset *dataset, uint32_t train_count, uint32_t test_count, GError **error);

/* Points train and test at rows that are already in dataset->x and dataset->goal. */
void dataset_divide(Dataset *dataset, uint32_t train_count, uint32_t test_count);

/* Fits the scaling to the training rows and applies it to all. */
bool dataset_scale(Dataset *dataset, GError **error);

/* Applies the scaling to the test rows alone. */
bool dataset_scale_test_rows(Dataset *dataset, GError **error);

/* Writes the description. `remark` is on where the rows came from or how they were split, or NULL. */
void dataset_describe(Dataset *dataset, const char *target, const char *remark);

/* Resizes one array of rows, or leaves it as it was and is false. */
bool rows_resize(double **rows, size_t count, uint32_t width);

void column_rename(Column *column, const char *name);
void column_set_source(Column *column, const char *name, uint32_t place);
