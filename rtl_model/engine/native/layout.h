/* How a phase's arrays lie in memory. The axes have one order, and every array keeps its axes in that order,
 * so that an operand never needs transposing. An array's innermost axis lies across the vector lanes and is
 * padded to fill them. An array with no axis is one vector with the same number in every lane. */
#pragma once

#include "rtl_model/numbers/circuit.h"

/* Beyond the netlist's axes: independent runs, and the branches of a tree that remain in the lanes. */
enum { NO_AXIS = -1, AXIS_COPIES = MAX_AXES, AXIS_BRANCHES, LAYOUT_AXES };

typedef struct {
    int lanes;
    uint32_t sizes[LAYOUT_AXES];
    int depths[LAYOUT_AXES]; /* the deepest axis is the innermost */
    double cost;             /* of a cycle, roughly, in vector operations */
} Layout;

/* The cheapest layout that it finds. More than one copy go in the lanes. */
Layout layout_choose(const Circuit *circuit, Phase phase, int lanes, uint32_t copies);

/* A shape in a layout: its axes, outermost first, without those of size 1. */
typedef struct {
    int rank;
    int axes[MAX_RANK + 1];
} Extent;

Extent extent_of(const Layout *layout, const Shape *shape);
Extent extent_with(const Layout *layout, Extent extent, int axis);
Extent extent_without(Extent extent, int axis);
bool extent_has(const Extent *extent, int axis);
bool extent_includes(const Extent *whole, const Extent *part);

static inline int lane_axis(const Extent *extent)
{
    return extent->rank ? extent->axes[extent->rank - 1] : NO_AXIS;
}

/* Vectors along an axis of an extent. */
size_t vectors_along(const Layout *layout, const Extent *extent, int axis);

/* A double, as the count may be past all memory. */
double extent_vectors(const Layout *layout, const Extent *extent);
