/* What the planner and the kernels agree on. Specialised C includes it too, so it uses no library. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "ops/lut_contents.h"

/* The kernels that make each lane of their result from the same lane of up to three operands. */
#define LANEWISE_KERNELS(X) \
    X(CONSTANT, constant)   \
    X(ALIGN, align)         \
    X(ADD, add)             \
    X(SUBTRACT, subtract)   \
    X(OPERAND, operand)     \
    X(MULTIPLY, multiply)   \
    X(DIVIDE, divide)       \
    X(DECAY, decay)         \
    X(TABLE, table)         \
    X(ROUND, round)         \
    X(CLAMP, clamp)         \
    X(LESS, less)           \
    X(EQUAL, equal)         \
    X(NEXT, next)           \
    X(CHOOSE, choose)       \
    X(AND, and)             \
    X(OR, or)               \
    X(NOT, not )            \
    X(EXTREME, extreme)

#define AS_ENUMERATOR(NAME, name) KERNEL_##NAME,

typedef enum {
    LANEWISE_KERNELS(AS_ENUMERATOR)

    /* These also know their position along one axis. */
    KERNEL_POSITION,
    KERNEL_FETCH,
    KERNEL_TREE,
    KERNEL_FOLD,

    KERNEL_LOAD,
    KERNEL_STORE,
} Kernel;

/* The last finds the first flag that holds, within one vector and in `fixed` only. */
typedef enum { TREE_SUM, TREE_MINIMUM, TREE_MAXIMUM, TREE_FIRST } TreeKind;

/* Specialised C writes out enough of an `ideal` tree's loop that the pairs of so many levels are constant. */
enum { KNOWN_LEVELS = 2 };

typedef enum { PORT_INPUT, PORT_GOAL, PORTS } PortId;

/* All that is constant about one use of a kernel. Numbers are Values (ops/numbers.h). */
typedef struct {
    int shifts[3]; /* fixed_align's, for each operand */
    int bits;      /* of a multiplier's operand, or a rounding's binary point */
    double value;  /* a constant, a decay's beta, or a clamp's lower bound */
    double high;   /* a clamp's upper bound */
    uint32_t size; /* of the axis that the kernel works along */
    bool across;   /* that axis lies across the lanes */
    bool uniform;  /* every lane of the result is the same */
    bool biased;   /* a tree has one more leaf */
    TreeKind tree; /* also which extreme */
    PortId port;
    Table table;
    Lut lut;
} Settings;

/* Rows of patterns, one after another, as the kernels' elements. Words have a vector to spare at the end. */
typedef struct {
    const void *elements;
    size_t count, width; /* in all, and in a row */
} Port;

/* One call's work. A watch is an instruction whose results go to the tally. */
typedef struct {
    void *memory; /* the plan's arrays */
    Port ports[PORTS];
    const uint32_t *rows; /* [cycle][copy], with a cycle to spare; runs in the lanes count as LANES copies */
    size_t cycles;
    uint64_t *saturations; /* by watch, in `fixed`; zero on entry */
    void *magnitudes;      /* a vector for each watch, in `ideal` */
} Frame;

/* Specialised C's one function. False if it wrapped around, which spoils the registers. */
typedef bool SpecialisedFunction(const Frame *frame);
