/* Orders a table's rows for training. The order is random, but the same in every run, whatever --seed is. */
#pragma once

#include "workloads/dataset.h"

/* Rows out of `count` that train: the nearest to `share` that leaves one on each side. */
uint32_t split_train_count(uint32_t count, double share);

/* Shuffles the first `count` rows in the dataset's storage. */
void split_shuffle(Dataset *dataset, uint32_t count);

/* Brings `share` of each class, and at least one row of it, to the front, and counts them. */
uint32_t split_by_class(Dataset *dataset, uint32_t count, double share);
