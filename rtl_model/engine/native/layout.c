#include "rtl_model/engine/native/layout.h"

#include <math.h>

#include "rtl_model/netlist/activity.h"

bool extent_has(const Extent *extent, int axis)
{
    for (int i = 0; i < extent->rank; i++)
        if (extent->axes[i] == axis)
            return true;
    return false;
}

bool extent_includes(const Extent *whole, const Extent *part)
{
    for (int i = 0; i < part->rank; i++)
        if (!extent_has(whole, part->axes[i]))
            return false;
    return true;
}

Extent extent_with(const Layout *layout, Extent extent, int axis)
{
    if (layout->sizes[axis] == 1 || extent_has(&extent, axis))
        return extent;
    int i = extent.rank++;
    for (; i > 0 && layout->depths[extent.axes[i - 1]] > layout->depths[axis]; i--)
        extent.axes[i] = extent.axes[i - 1];
    extent.axes[i] = axis;
    return extent;
}

Extent extent_without(Extent extent, int axis)
{
    Extent rest = {0};
    for (int i = 0; i < extent.rank; i++)
        if (extent.axes[i] != axis)
            rest.axes[rest.rank++] = extent.axes[i];
    return rest;
}

Extent extent_of(const Layout *layout, const Shape *shape)
{
    Extent extent = extent_with(layout, (Extent){0}, AXIS_COPIES);
    for (int i = 0; i < shape->rank; i++)
        extent = extent_with(layout, extent, shape->axes[i]->id);
    return extent;
}

size_t vectors_along(const Layout *layout, const Extent *extent, int axis)
{
    size_t size = layout->sizes[axis];
    return axis == lane_axis(extent) ? (size + layout->lanes - 1) / layout->lanes : size;
}

double extent_vectors(const Layout *layout, const Extent *extent)
{
    double vectors = 1;
    for (int i = 0; i < extent->rank; i++)
        vectors *= (double)vectors_along(layout, extent, extent->axes[i]);
    return vectors;
}

/* ---- The choice. Costs are in units of one plain kernel on one vector. ---- */

#define TABLE_COST 6.0
#define FOLD_COST 1.5  /* for each result of a tree across the lanes */
#define FOLD_DELAY 6.0 /* and for the wait at its end */
#define PICK_DELAY 1.0 /* of an address that depends on an index */

static bool is_constant_mask(Signal flag)
{
    return flag->kind == NODE_ONE_HOT && flag->operands[0]->kind == NODE_CONSTANT;
}

/* Vectors of `shape` that a cycle visits for `node`. Runs in the lanes seldom agree on what to skip. */
static double visited_vectors(const Layout *layout, Phase phase, Signal node, const Shape *shape)
{
    Extent extent = extent_of(layout, shape);
    double vectors = 1, delay = 0;
    for (int i = 0; i < shape->rank; i++) {
        int axis = shape->axes[i]->id;
        size_t all = vectors_along(layout, &extent, axis);
        ActivePositions positions = active_positions(phase, node, shape->axes[i]);
        uint64_t active = positions.count;
        bool skips = active < all && (layout->sizes[AXIS_COPIES] == 1 || is_constant_mask(positions.flag)) &&
                     (active == 1 || axis != lane_axis(&extent));
        vectors *= (double)(skips ? active : all);
        delay += skips * PICK_DELAY;
    }
    return vectors + delay;
}

static double node_cost(const Circuit *circuit, const Layout *layout, Phase phase, Signal node)
{
    bool reduces =
        node_family(node) == FAMILY_TREE || node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER;
    const Shape *shape = reduces ? &node->operands[0]->shape : &node->shape;
    Extent extent = extent_of(layout, shape);
    if (node->kind == NODE_ALL_BUT_SELF && lane_axis(&extent) == node->others->id)
        return INFINITY; /* its lanes would come from different rows */
    double vectors = visited_vectors(layout, phase, node, shape);
    if (reduces && lane_axis(&extent) == node->axis->id)
        return vectors * (circuit_is_fixed(circuit) ? 1 : 1 + FOLD_COST) +
               FOLD_COST * (double)active_elements(phase, node) + FOLD_DELAY;
    if (reduces && node_family(node) != FAMILY_TREE &&
        (layout->sizes[AXIS_COPIES] == 1 || is_constant_mask(node->operands[2])))
        return vectors / node->axis->size;
    return node->kind == NODE_TABLE ? TABLE_COST * vectors : vectors;
}

static double cycle_cost(const Circuit *circuit, const Layout *layout, Phase phase)
{
    double cost = 0;
    FOR_EACH_NODE (node, circuit->net)
        if (phase->roles[node->id].needed && node_family(node) != FAMILY_SOURCE)
            cost += node_cost(circuit, layout, phase, node);
    return cost;
}

/* Tries one axis just inside another, and keeps the change if it is a gain. */
static bool try_inside(const Circuit *circuit, Phase phase, Layout *layout, int inner, int outer)
{
    int from = layout->depths[inner], to = layout->depths[outer];
    if (from > to)
        return false;
    Layout trial = *layout;
    for (int axis = 0; axis < circuit->net->axis_count; axis++)
        trial.depths[axis] -= trial.depths[axis] > from && trial.depths[axis] <= to;
    trial.depths[inner] = to;
    trial.cost = cycle_cost(circuit, &trial, phase);
    if (trial.cost >= layout->cost)
        return false;
    *layout = trial;
    return true;
}

/* Only a change of some array's lane axis can matter. */
static bool improve(const Circuit *circuit, Phase phase, Layout *layout)
{
    bool tried[MAX_AXES][MAX_AXES] = {0}, improved = false;
    FOR_EACH_NODE (node, circuit->net) {
        Extent extent = extent_of(layout, &node->shape);
        for (int i = 0; phase->roles[node->id].needed && i < extent.rank - 1; i++) {
            int axis = extent.axes[i], lanes = lane_axis(&extent);
            if (!tried[axis][lanes])
                improved |= try_inside(circuit, phase, layout, axis, lanes);
            tried[axis][lanes] = true;
        }
    }
    return improved;
}

Layout layout_choose(const Circuit *circuit, Phase phase, int lanes, uint32_t copies)
{
    const Net *net = circuit->net;
    Layout layout = {.lanes = lanes, .sizes[AXIS_COPIES] = copies, .sizes[AXIS_BRANCHES] = lanes};
    layout.depths[AXIS_COPIES] = AXIS_COPIES;
    layout.depths[AXIS_BRANCHES] = AXIS_BRANCHES;

    /* The search starts with the longer axes inside. */
    for (int axis = 0; axis < net->axis_count; axis++) {
        layout.sizes[axis] = net->axes[axis]->size;
        for (int other = 0; other < axis; other++)
            layout.depths[layout.sizes[other] > layout.sizes[axis] ? other : axis]++;
    }
    layout.cost = cycle_cost(circuit, &layout, phase);
    while (copies == 1 && improve(circuit, phase, &layout)) {
    }
    return layout;
}
