/* Which signals a waveform or a probe records. docs/waveforms.md has the patterns' rules.
 * Choosing takes time in proportion to the wires chosen and the axes' sizes, however large the design. */
#pragma once

#include "rtl_model/waveform/wire.h"

enum { MOST_WIRES = 10000000 };

/* Signals that a waveform may do without. It always has the cycle, phase, step and row. */
typedef struct {
    bool clock, output_error, steps;
    bool reals; /* in `fixed`, each word again as a real number, under a second top scope */
} Extras;

typedef struct {
    size_t count;
    Wire *wires; /* in the order of wire_compare, each once */
    Extras extras;
} Selection;

/* What matches any of the comma-separated patterns. Each must match something. */
Selection *selection_matching(const Net *net, const char *patterns, GError **error);

/* All of a small design. Of a large one, the first elements of each node and of each tree level. */
Selection *selection_usual(const Net *net);

void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

/* Adds a wire unless it is there. */
void selection_add(Selection *selection, const Wire *wire);

/* Its wires that have values in the phase. */
size_t selection_count_in(const Selection *selection, Phase phase);

/* Wires that the node has in training, those inside its trees included, and the sum over all nodes. */
uint64_t node_wire_count(const Net *net, Signal node);
double net_wire_count(const Net *net);
