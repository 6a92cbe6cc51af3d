/* The conversation between the engine and the program tacsim-systemc, over a socket that is the program's
 * standard input. Both are built from one source, so structures travel as they lie in memory.
 *
 *     engine:  the circuit and the Annotation; then a Request, its Taps, the state and each cycle's pattern
 *     program: the last cycle's length, the state, the Tally's nodes and each cycle's Reading of each Tap
 *
 * The program keeps nothing from one request to the next, and ends when the socket closes. */
#pragma once

#include "ops/cost_library.h"
#include "rtl_model/numbers/circuit.h"

/* After one transfer has failed, `broken` stays set and the others do nothing. */
typedef struct {
    int socket;
    bool broken;
} Link;

bool link_send(Link *link, const void *bytes, size_t size);
bool link_receive(Link *link, void *bytes, size_t size);

/* All that the model learns about time. */
typedef struct {
    uint32_t delays[OPERATOR_KINDS];
    bool steps_wait; /* for the steps before them */
} Annotation;

typedef struct {
    uint32_t phase; /* its id */
    uint32_t cycles;
    uint64_t taps;
} Request;

/* A unit to watch: the one that gives an element of a node, or an operator inside that element's tree. */
typedef struct {
    uint64_t element;
    int32_t node;  /* its id; the node is present in the phase */
    int32_t inner; /* the operator's number in its tree, level by level, or -1 */
} Tap;

/* The unit's result in a cycle, and when it came. */
typedef struct {
    uint64_t tick;
    Value value;
} Reading;

/* Values in a pattern: the input's, then the goal's. */
static inline uint64_t pattern_size(const Net *net)
{
    return net->input->shape.count + (net->goal ? net->goal->shape.count : 0);
}

/* Units that make one element of the node. */
static inline uint64_t units_per_element(Signal node)
{
    return node_family(node) == FAMILY_TREE ? MAX(tree_leaves(node) - 1, 1) : 1;
}

bool link_send_circuit(Link *link, const Circuit *circuit);

/* NULL if the link broke or the sender is another version. The caller owns the circuit and its netlist. */
Circuit *link_receive_circuit(Link *link, GError **error);
