/* What the parts of the Verilog writer share: the design's buses, and lines of text that read them.
 *
 * Each module of the netlist becomes a unit, and the top module joins the units. A bus is written only once
 * something has read it, so text is made from the outputs back to the inputs; who read what gives the ports.
 * Every string returned here lasts as long as the emitter. */
#pragma once

#include "rtl_model/verilog/verilog.h"

enum { TOP = MAX_MODULES, UNITS }; /* the other units go by their modules' ids */

/* One Verilog vector: a node's elements, the first in the lowest bits, or a control from the top module. */
typedef struct {
    const char *name;
    Signal node;
    uint64_t bits;
    int owner; /* the unit that drives it */
    bool wanted;
    bool read_by[UNITS];
} Bus;

/* A register bank captures at the clock that would load its last operator's last register, so it reads that
 * register's input: the early tap. Wiring between the two is repeated on the early side. */
typedef enum { TAP_SETTLED, TAP_EARLY, TAPS } Tap;

typedef struct {
    Bus buses[TAPS];
    bool ends_a_cycle; /* in some phase; only then has it an early tap */
    GString *text;     /* the statements that drive them; NULL if neither is wanted */
} NodeBuses;

/* What a unit's text needs declared. */
typedef struct {
    bool sizes[MAX_AXES], counters[MAX_AXES];
    bool shift_down, shift_up;
} Needs;

typedef struct {
    const Rtl *rtl;
    const Net *net;
    FileSet *files;
    GStringChunk *strings;
    GHashTable *names;  /* every identifier that is taken */
    GPtrArray *modules; /* the names of those written so far */
    GPtrArray *buses;   /* all of them, in the order of their declaration */
    NodeBuses *nodes;   /* by id */
    Bus clock, state_address, state_write, state_in;
    Bus commits[MAX_PHASES]; /* high in the clock that ends a cycle of the phase, when learning */
    Needs needs[UNITS];
    const char *counters[MAX_AXES]; /* the genvar of each axis */
    const char *top_name;

    /* Where lines go. */
    GString *text;
    int unit, depth;
} Emitter;

Emitter *emitter_new(const Rtl *rtl, FileSet *files);
void emitter_free(Emitter *emitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Emitter, emitter_free)

const char *emitter_format(Emitter *emitter, const char *format, ...) G_GNUC_PRINTF(2, 3);
void emit(Emitter *emitter, const char *format, ...) G_GNUC_PRINTF(2, 3);
void emit_gap(Emitter *emitter);

/* The text of the new file rtl/NAME.v. */
GString *emitter_add_module(Emitter *emitter, const char *name);

/* Sends the unit's lines to such a file. */
void emitter_begin_module(Emitter *emitter, const char *name, int unit);

/* "first_second", with underscores added if that is a keyword or taken. A claim covers the names that
 * emit_node and emit_bank derive from it. */
const char *emitter_claim(Emitter *emitter, const char *first, const char *second);

/* Each of these records that the current unit reads the bus. */
const char *emitter_read(Emitter *emitter, Bus *bus);
Bus *emitter_bus(Emitter *emitter, Signal node, Tap tap);

/* The name of an axis's size in the current unit. */
const char *emitter_size(Emitter *emitter, Axis axis);

/* Bits of one element. */
int emitter_bits(const Emitter *emitter, Signal node);

/* "[k][m], Q2.29", for a comment. */
const char *emitter_describe(Emitter *emitter, Signal node);

/* Whether the node's result comes at the very end of a cycle of the phase, so that only its early tap is in
 * time. */
bool rtl_is_last(const Rtl *rtl, Phase phase, Signal node);

/* ---- The parts ---- */

/* arrays.c: the statements that drive a bank, and those that drive the wanted buses of any other node. */
void emit_bank(Emitter *emitter, Signal bank);
void emit_node(Emitter *emitter, Signal node);

/* modules.c: the file of each unit, once all that they read is written, and the top module's. */
void emit_modules(Emitter *emitter);

/* modules.c: an expression for the word of the state at `address`. `scope` leads to the top module. */
const char *state_word(Emitter *emitter, const char *scope, const char *address);

/* library.c: a fixed module's name, once its file and those that it uses are added. */
const char *emit_operator(Emitter *emitter, const char *name);

/* library.c: the name of a new module that is the node's table. */
const char *emit_table(Emitter *emitter, Signal node);

/* bench.c */
void emit_bench(Emitter *emitter);
