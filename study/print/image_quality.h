/* The signal-to-noise ratios of a coded image. Both do nothing unless the dataset is an image. */
#pragma once

#include "study/print/grid.h"
#include "study/print/records.h"
#include "workloads/dataset.h"

/* Adds "image": {"snr_db", "psnr_db"}, which are null when the coding is exact. */
void image_quality_add(json_t *record, const Dataset *dataset, const double *results);
void image_quality_write(const Dataset *dataset, const double *results, Style style, FILE *stream);
