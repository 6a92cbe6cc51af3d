/* Grey images in Netpbm's PGM format, raw (P5) or plain (P2). */
#pragma once

#include <stdint.h>

#include "support/error.h"

enum { PGM_MOST_PIXELS = 1 << 26 };

typedef struct {
    uint32_t width, height, white;
    uint16_t *pixels; /* row by row from the top left */
} Picture;

bool pgm_read(const char *path, Picture *picture, GError **error);
bool pgm_write(const char *path, const Picture *picture, GError **error);

void picture_clear(Picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_clear)
