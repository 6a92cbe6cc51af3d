/* Vector quantisation of a grey image, as in the thesis's section 3.6. The dataset of a PGM file has a row
 * for each block of 4 x 4 pixels, and every block both trains and tests. */
#pragma once

#include "workloads/dataset.h"

/* Both are NAN when the coded image is exact. */
typedef struct {
    double snr_db;  /* the thesis's equation 3.10: white squared over the squared error of a block */
    double psnr_db; /* the usual measure, over that of a pixel, which is 12 dB more */
} ImageQuality;

bool dataset_is_image(const Dataset *dataset);

/* A pixel of the image whose blocks are `rows`, from 0 for black to 1 for white. */
double image_grey(const Dataset *dataset, const double *rows, size_t x, size_t y);

/* In both, `results` has each block's codeword, as for score_results. */
ImageQuality image_quality(const Dataset *dataset, const double *results);
bool image_write_coded(const Dataset *dataset, const double *results, const char *path, GError **error);
