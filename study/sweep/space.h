/* The points of a sweep, numbered in the order of its table. It follows from the options alone: no file is
 * read.
 *
 * A dimension is an option that may take a list. A block is an architecture with one value of each option
 * that can switch others off, such as --numbers; its points are the product of the dimensions that affect it.
 * A unit is the work that one thread takes: a point, or a training and all the points that share it. */
#pragma once

#include "study/options.h"
#include "study/sweep/values.h"

enum { MOST_TRAININGS = 100000 };

/* The first dimensions are the settings, by their own numbers. */
enum { DIMENSION_HORIZON = SETTING_COUNT, DIMENSION_SPLIT, DIMENSIONS };

enum { NO_EFFECT = -1 };

typedef struct {
    const char *key, *option;
    Values *values; /* NULL if not given */
} Dimension;

typedef struct {
    Settings base;
    char *cycles;                /* the part of --cycles that it has, or NULL */
    int32_t fixed[DIMENSIONS];   /* its first point's position along each dimension, or NO_EFFECT */
    uint32_t stride[DIMENSIONS]; /* from one position to the next, or 0 if it has only one */
    uint32_t first, count;       /* points */
    uint32_t first_unit, unit_size;
} Block;

typedef struct {
    const Options *options; /* borrowed */
    bool trained;
    Dimension dimensions[DIMENSIONS];
    GArray *blocks;
    uint32_t points, units;
} Space;

typedef struct {
    const Block *block;
    int32_t at[DIMENSIONS];
} Spot;

typedef struct {
    uint32_t first, count;
} Unit;

/* The operand lists the architectures. Refuses a bad value, an option that affects none, and too many points.
 */
Space *space_new(const Options *options, GError **error);
void space_free(Space *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_free)

static inline const Block *space_block(const Space *space, unsigned number)
{
    return &g_array_index(space->blocks, Block, number);
}

/* Whether the dimension has several values. */
bool space_sweeps(const Space *space, int dimension);

/* Whether it has limits on units, or --serial. */
bool space_folds(const Space *space);

Unit space_unit(const Space *space, uint32_t number);
Spot space_spot(const Space *space, uint32_t point);

/* The architecture's point that agrees with the spot on all they share, and has the first value of the rest.
 */
uint32_t space_counterpart(const Space *space, const Spot *spot, const Architecture *architecture);

/* The spot's settings, with the thesis's cost library. Even on failure they hold the values that were good.
 */
bool space_settings(const Space *space, const Spot *spot, Settings *settings, GError **error);

/* A block can have points without use for one of its dimensions, as folded ones have none for --schedule.
 * Those past its first value repeat another point. They keep their numbers, and results leave them out.
 * Both ask about one point if `along` is NO_EFFECT, and otherwise about its line along that dimension. */
bool space_uses(const Space *space, const Spot *spot, int dimension, int along);
bool space_repeats(const Space *space, uint32_t point, int along);

/* The sweep's options with the spot's own data and cycles. It owns nothing. */
Options space_options(const Space *space, const Spot *spot);
