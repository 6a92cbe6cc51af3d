/* Netlists drawn at random from every kind of node, for testing one reader of a netlist against another. */
#pragma once

#include "rtl_model/netlist/net.h"

/* A finished netlist of two phases with about `nodes` nodes, whose axes are at most `longest_axis` long. */
Net *random_net(uint64_t seed, int nodes, uint32_t longest_axis);
