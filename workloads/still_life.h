/* A built-in picture for vector quantisation, in place of the thesis's photograph: lit spheres before a
 * sky, a striped wall, a tiled floor and a grainy one. So its quadrants differ, as a photograph's do. */
#pragma once

#include "workloads/pgm.h"

/* 512 x 512 pixels of 8 bits. */
void still_life_paint(Picture *picture);
