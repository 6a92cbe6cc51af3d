#include "study/print/image_quality.h"

#include <math.h>

#include "workloads/image.h"

void image_quality_add(json_t *record, const Dataset *dataset, const double *results)
{
    if (!dataset_is_image(dataset))
        return;
    ImageQuality quality = image_quality(dataset, results);
    json_object_set_new(record, "image",
                        json_pack("{soso}", "snr_db", record_number(quality.snr_db), "psnr_db",
                                  record_number(quality.psnr_db)));
}

void image_quality_write(const Dataset *dataset, const double *results, Style style, FILE *stream)
{
    if (!dataset_is_image(dataset))
        return;
    ImageQuality quality = image_quality(dataset, results);
    if (isnan(quality.psnr_db))
        write_paragraph(style, stream, "The coded image is exact.");
    else
        write_paragraph(style, stream,
                        "Coded image: peak signal-to-noise ratio %.2f dB a pixel, %.2f dB a block.",
                        quality.psnr_db, quality.snr_db);
}
