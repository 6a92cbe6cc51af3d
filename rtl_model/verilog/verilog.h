/* A circuit as synthesizable Verilog-2005, with a bench and a Makefile. docs/verilog.md describes the result.
 * It takes time and space in proportion to the nodes, however many operators they stand for. */
#pragma once

#include "rtl_model/numbers/circuit.h"
#include "rtl_model/timing/cost.h"
#include "rtl_model/verilog/file_set.h"

typedef enum {
    CLOCK_EACH_ATU,   /* every operator is registered, and a cycle takes its scheduled time */
    CLOCK_EACH_CYCLE, /* only the state is registered */
} Clocking;

/* It borrows what it points to. */
typedef struct {
    const Circuit *circuit;
    const Cost *cost;
    Clocking clocking;
} Rtl;

/* The file that lists the RTL's sources. Its first line marks a folder as an export. */
#define RTL_LIST "rtl.f"
#define RTL_MARK "// Written by tacsim"

/* The top module's name is the netlist's with this after it. */
#define RTL_TOP_ENDING "_top"

/* Fails if the design can have no RTL. The functions below need it to have succeeded. */
bool verilog_accepts(const Cost *cost, Arithmetic arithmetic, GError **error);

/* Clocks that a cycle of the phase takes. */
uint64_t rtl_clocks(const Rtl *rtl, Phase phase);

/* Whether the port `answer` is valid in a cycle of the phase. */
bool rtl_answers(const Net *net, Phase phase);

/* What one element of a node is: "Q2.29", "flag" or "index into k". */
typedef struct {
    char text[2 * NAME_SIZE];
} FormatText;

FormatText rtl_format(const Circuit *circuit, Signal node);

/* A port of the top module. */
typedef struct {
    char name[2 * NAME_SIZE];
    bool output;
    uint64_t bits;
    Signal node; /* whose elements it carries, the first in the lowest bits; NULL for a control */
    const char *meaning;
} Port;

/* An array of Port. */
GArray *rtl_ports(const Rtl *rtl);

/* Adds RTL_LIST, and then the RTL, the bench's sources and the Makefile. */
void verilog_write(const Rtl *rtl, FileSet *files);
