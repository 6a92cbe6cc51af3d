/* The signals of a waveform, and their names. A wire is one element of a node, or the output of one operator
 * inside a tree.
 *
 * A name is the node's with the element's position along each axis, "offset_3_1". An operator inside a tree
 * adds its level and its position there, "distance_3_L1_0". A tree's top operator gives its result, and has
 * the result's name. */
#pragma once

#include "rtl_model/engine/probes.h"

typedef struct {
    Signal node;
    uint64_t element;
    uint32_t level;    /* inside a tree, from 1 to node_levels - 1; otherwise 0 */
    uint32_t position; /* in that level */
} Wire;

typedef struct {
    char text[2 * NAME_SIZE + 56];
} WireName;

/* Without its module, and with it: "partition.offset_3_1". */
WireName wire_name(const Wire *wire);
WireName wire_path(const Wire *wire);

/* For a wire inside a tree, its operator's number when the tree's operators are listed level by level. */
uint64_t wire_tree_operator(const Wire *wire);

/* Orders wires by module, node, element, level and position. */
int wire_compare(const void *a, const void *b);
