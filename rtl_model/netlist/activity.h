/* Which operators a cycle really needs. Parallel hardware runs them all, but a result matters only if it
 * reaches an enabled write or the output. Those are the active ones: an engine may skip the others, a
 * serial or folded machine never performs them, and ranges and saturations leave them out. */
#pragma once

#include "rtl_model/netlist/net.h"

/* Each node's role, by id. net_finish keeps it in the phase. */
Role *activity_find(const Net *net, Phase phase);

/* Adds a flag unless it is there. False if there is no room. */
bool guards_add(Guards *guards, Signal flag);

/* The positions along one of the node's axes at which it is active. */
typedef struct {
    uint64_t count;
    Signal flag; /* which chooses them; NULL if they are all */
} ActivePositions;

ActivePositions active_positions(Phase phase, Signal node, Axis axis);

/* Elements of the node that are active in a cycle. A one-hot mask holds at one position, an OR of two at
 * two, and its negation at all but one; any other flag is taken to hold everywhere. */
uint64_t active_elements(Phase phase, Signal node);

/* Operators behind those elements. A multiplexer is never active. */
uint64_t active_operators(Phase phase, Signal node);
