#include "workloads/still_life.h"

#include <math.h>

#include "support/random.h"

enum { SIZE = 512, WHITE = 255 };
#define HORIZON 0.55

/* Places and greys run from 0 to 1, from the top left and from black. */
static double background(double x, double y)
{
    if (y < HORIZON)
        return x < 0.55 ? 0.9 - 0.7 * y + 0.05 * sin(9 * x + 14 * y) : 0.5 + 0.12 * sin(110 * x + 25 * y);
    double depth = 0.5 / (y - HORIZON + 0.12);
    if (x > 0.6)
        return 0.1 + 0.3 * (y - HORIZON) + 0.06 * sin(40 * depth + 6 * sin(20 * x));
    return sin(9 * depth) * sin(16 * (x - 0.3) * depth) > 0 ? 0.75 - 0.08 * depth : 0.25;
}

static double grey_at(double x, double y)
{
    static const struct {
        double x, y, radius, grey;
    } spheres[] = {{0.62, 0.64, 0.11, 0.95}, {0.42, 0.44, 0.22, 0.75}, {0.82, 0.25, 0.1, 0.45}};
    for (size_t i = 0; i < G_N_ELEMENTS(spheres); i++) {
        double across = (x - spheres[i].x) / spheres[i].radius, down = (y - spheres[i].y) / spheres[i].radius;
        double facing = 1 - across * across - down * down;
        if (facing > 0) {
            double light = fmax(0.7 * sqrt(facing) - 0.5 * across - 0.5 * down, 0);
            return spheres[i].grey * (0.12 + 0.8 * light) + 0.25 * pow(light, 40);
        }
    }
    return background(x, y);
}

void still_life_paint(Picture *picture)
{
    *picture = (Picture){SIZE, SIZE, WHITE, g_new(uint16_t, (size_t)SIZE * SIZE)};
    Random random = {.key = 0x57111};
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            double grey =
                grey_at((double)x / SIZE, (double)y / SIZE) + random_between(&random, -0.015, 0.015);
            picture->pixels[y * SIZE + x] = (uint16_t)lround(WHITE * CLAMP(grey, 0, 1));
        }
    }
}
