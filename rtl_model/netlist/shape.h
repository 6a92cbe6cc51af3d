/* The axes of an array, and walking over its elements. Elements are numbered with the last axis fastest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "tacsim/netlist.h"

enum { MAX_RANK = 3, NAME_SIZE = 48 };

struct NetAxis {
    int id;
    char name[NAME_SIZE];
    uint32_t size;
};

/* Axes stand in the order of their ids. */
typedef struct {
    int rank;
    Axis axes[MAX_RANK];
    uint64_t count; /* of elements */
} Shape;

#define SCALAR_SHAPE ((Shape){.count = 1})

/* Where `axis` stands in the shape, or -1. */
int shape_find(const Shape *shape, Axis axis);
bool shape_includes(const Shape *whole, const Shape *part);

/* Adds an axis unless it is there. False if the rank would pass MAX_RANK, or the count 64 bits. */
bool shape_add(Shape *shape, Axis axis);
Shape shape_without(const Shape *shape, Axis axis);

/* Elements between neighbours along `axis`; 0 if the shape lacks it. */
uint64_t shape_stride(const Shape *shape, Axis axis);

/* An element's position along each axis. */
typedef struct {
    uint32_t at[MAX_RANK];
} Place;

typedef struct {
    uint64_t along[MAX_RANK];
} Strides;

Place shape_place(const Shape *shape, uint64_t element);

/* How the element of `read` moves as a place moves along each axis of `walked`. */
Strides shape_strides(const Shape *walked, const Shape *read);

static inline void place_advance(Place *place, const Shape *shape)
{
    for (int i = shape->rank - 1; i >= 0 && ++place->at[i] == shape->axes[i]->size; i--)
        place->at[i] = 0;
}

static inline uint64_t place_element(Place place, Strides strides)
{
    return place.at[0] * strides.along[0] + place.at[1] * strides.along[1] + place.at[2] * strides.along[2];
}
