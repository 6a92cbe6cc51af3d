/* A k-d tree that finds the samples near a point without looking at distant ones. It does the work of the
 * thesis's bumptree: each sample may have a width, and its remoteness from a point is their squared distance
 * over that width. */
#pragma once

#include <stdint.h>

typedef struct SampleTree SampleTree;

typedef struct {
    uint32_t sample;
    double remoteness;
} Neighbour;

/* Samples are wanted up to a remoteness of least * factor + margin, where least is that of the nearest. */
typedef struct {
    double factor, margin;
    uint32_t most;  /* only so many of the nearest */
    int64_t except; /* a sample to leave out, or -1 */
} Reach;

/* Keeps `points`, which are `count` rows of `size`. Every width is 1. */
SampleTree *sample_tree_new(const double *points, uint32_t count, uint32_t size);
void sample_tree_free(SampleTree *tree);

/* Keeps `widths`, one for each sample. */
void sample_tree_set_widths(SampleTree *tree, const double *widths);

/* Lists them in `found`, nearest first, and counts them. */
uint32_t sample_tree_search(const SampleTree *tree, const double *point, Reach reach, Neighbour *found);
