/* What the sources of data share. A source fills in an empty Dataset: it allocates the rows, training rows
 * first, writes them in the user's units, names the columns, and then either scales them or leaves them.
 * Nothing outside workloads/ includes this. */
#pragma once

#include "workloads/dataset.h"

/* Fills `dataset`, which the caller frees even on failure. `variant` tells apart the tasks of one source. */
typedef bool Source(Dataset *dataset, const DataRequest *request, int variant, GError **error);

Source mackey_glass_load, synthetic_load, letters_load, parity_load;

/* Gives the dataset its shape, with columns x1, x2, ... and y1, y2, ... that scale by 1. Classes are
 * labelled 1, 2, ... */
void dataset_set_shape(Dataset *dataset, uint32_t inputs, uint32_t outputs, bool classify);

/* Numbers in each row of dataset->goal. */
uint32_t dataset_goal_width(const Dataset *dataset);

/* Zeroed rows of that shape. */
bool dataset_allocate(Dataset *dataset, uint32_t train_count, uint32_t test_count, GError **error);

/* Points train and test at rows that are already in dataset->x and dataset->goal. */
void dataset_divide(Dataset *dataset, uint32_t train_count, uint32_t test_count);

/* Fits the scaling to the training rows and applies it to all. */
bool dataset_scale(Dataset *dataset, GError **error);

/* Writes the description. `remark` is on where the rows came from or how they were split, or NULL. */
void dataset_describe(Dataset *dataset, const char *target, const char *remark);

void column_rename(Column *column, const char *name);
