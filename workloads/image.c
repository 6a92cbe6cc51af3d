#include "workloads/image.h"

#include <math.h>

#include "workloads/pgm.h"
#include "workloads/scaling.h"
#include "workloads/source.h"
#include "workloads/still_life.h"

enum { SIDE = 4, BLOCK = SIDE * SIDE };

bool dataset_is_image(const Dataset *dataset)
{
    return dataset->image.width > 0;
}

static uint32_t blocks_along(uint32_t pixels)
{
    return (pixels + SIDE - 1) / SIDE;
}

/* Where a pixel lies among the numbers of the dataset's rows. */
static size_t place_of(const Dataset *dataset, size_t x, size_t y)
{
    size_t block = y / SIDE * blocks_along(dataset->image.width) + x / SIDE;
    return block * BLOCK + y % SIDE * SIDE + x % SIDE;
}

/* Unscaled blocks as test rows. Those that overhang the edge repeat its pixels. A NULL path is the built-in
 * picture. */
static bool read_blocks(Dataset *dataset, const char *path, GError **error)
{
    g_auto(Picture) picture = {0};
    if (!path)
        still_life_paint(&picture);
    else if (!pgm_read(path, &picture, error))
        return false;
    uint32_t across = blocks_along(picture.width), down = blocks_along(picture.height);
    if (!dataset_allocate(dataset, 0, across * down, error))
        return false;
    dataset->image.width = picture.width;
    dataset->image.height = picture.height;
    dataset->image.white = picture.white;
    for (size_t y = 0; y < down * SIDE; y++)
        for (size_t x = 0; x < across * SIDE; x++)
            dataset->x[place_of(dataset, x, y)] =
                picture.pixels[MIN(y, picture.height - 1) * picture.width + MIN(x, picture.width - 1)];
    return true;
}

/* Every pixel is scaled alike, to [-0.5, 0.5], so that distances stay those of the image. */
bool image_load(Dataset *dataset, const DataRequest *request, int variant, GError **error)
{
    dataset_set_shape(dataset, BLOCK, 0, false);
    if (!read_blocks(dataset, variant == IMAGE_BUILT_IN ? NULL : request->source, error))
        return false;
    for (int i = 0; i < BLOCK; i++) {
        dataset->scaling.input_columns[i].offset = dataset->image.white / 2.0;
        dataset->scaling.input_columns[i].gain = 1.0 / dataset->image.white;
    }
    scaling_apply(&dataset->scaling, dataset->test.count, dataset->x, NULL);
    dataset->train = dataset->test;
    g_autofree char *remark = g_strdup_printf("blocks of %d x %d pixels from %u x %u", SIDE, SIDE,
                                              dataset->image.width, dataset->image.height);
    dataset_describe(dataset, NULL, remark);
    return true;
}

bool image_load_new(Dataset *dataset, const char *path, GError **error)
{
    if (dataset->scaling.inputs != BLOCK || dataset->scaling.outputs != 0 || dataset->scaling.lags)
        return misuse(error, "%s is an image, but the model was not trained on one", path);
    return read_blocks(dataset, path, error);
}

static double grey_at(const Dataset *dataset, const double *rows, size_t place)
{
    double grey = round(column_restore(&dataset->scaling.input_columns[place % BLOCK], rows[place]));
    return fmin(fmax(grey, 0), dataset->image.white);
}

double image_grey(const Dataset *dataset, const double *rows, size_t x, size_t y)
{
    return grey_at(dataset, rows, place_of(dataset, x, y)) / dataset->image.white;
}

ImageQuality image_quality(const Dataset *dataset, const double *results)
{
    double errors = 0, peaks = 0;
    for (size_t y = 0; y < dataset->image.height; y++)
        for (size_t x = 0; x < dataset->image.width; x++) {
            size_t place = place_of(dataset, x, y);
            double difference = grey_at(dataset, results, place) - grey_at(dataset, dataset->test.x, place);
            errors += difference * difference;
            peaks += (double)dataset->image.white * dataset->image.white;
        }
    double psnr_db = errors > 0 ? 10 * log10(peaks / errors) : NAN;
    return (ImageQuality){psnr_db - 10 * log10(BLOCK), psnr_db};
}

bool image_write_coded(const Dataset *dataset, const double *results, const char *path, GError **error)
{
    g_auto(Picture) coded = {dataset->image.width, dataset->image.height, dataset->image.white, NULL};
    coded.pixels =
        allocate_array((size_t)coded.width * coded.height, sizeof(uint16_t), "the coded image", error);
    if (!coded.pixels)
        return false;
    for (size_t y = 0; y < coded.height; y++)
        for (size_t x = 0; x < coded.width; x++)
            coded.pixels[y * coded.width + x] = (uint16_t)grey_at(dataset, results, place_of(dataset, x, y));
    return pgm_write(path, &coded, error);
}
