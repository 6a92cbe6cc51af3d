/* Binary points. Inputs, registers, single adders, roundings and multipliers' operands each have one of
 * their own, found by calibration or read from a file; every other node's follows from its operands'. */
#pragma once

#include "ops/numbers.h"
#include "rtl_model/netlist/net.h"
#include "rtl_model/numbers/tally.h"

enum { FEWEST_INTEGER_BITS = -200, MOST_INTEGER_BITS = 64 };

/* A node with i integer bits holds magnitudes below 2^i: its word has 31 - i fraction bits, or as an
 * operand mult_bits - 1 - i. */
typedef struct {
    const Net *net;
    int integer_bits[]; /* by node id */
} Qformats;

bool node_has_own_point(Signal node);

/* Release any Qformats with g_free. */
Qformats *qformats_new(const Net *net);
Qformats *qformats_copy(const Qformats *qformats);

/* Gives each node its largest magnitude in an `ideal` run, and one guard bit. */
Qformats *qformats_calibrate(const Net *net, const Tally *ranges);

/* Gives one more bit to each node that saturated. False if one of them can have no more. */
bool qformats_widen(Qformats *qformats, const Tally *saturations);

/* The text file of docs/numbers.md. It must name each node of this netlist that has a point of its own. */
Qformats *qformats_read(const Net *net, int mult_bits, const char *path, GError **error);
bool qformats_write(const Qformats *qformats, int mult_bits, const char *path, GError **error);
