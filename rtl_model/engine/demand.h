/* The part of a netlist that some chosen elements depend on within a cycle: for each node, a box of
 * elements that holds all that they read. A demand is an array of boxes by node id. */
#pragma once

#include "rtl_model/netlist/net.h"

/* Positions from `first` up to `end` along each axis. Past the node's rank they are 0 up to 1. */
typedef struct {
    Place first, end;
} Box;

static inline bool box_is_empty(const Box *box)
{
    return box->end.at[0] == 0;
}

static inline uint32_t box_extent(const Box *box, int axis)
{
    return box->end.at[axis] - box->first.at[axis];
}

Box box_of_all(const Shape *shape);

/* Asks for nothing. Release it with g_free. */
Box *demand_new(const Net *net);
void demand_element(Box *demand, Signal node, uint64_t element);
void demand_node(Box *demand, Signal node);

/* Adds what the elements asked for read, and so on back to the sources. */
void demand_complete(Box *demand, const Net *net);
