/* A node of the netlist: an array of like operators, trees, registers or wires. */
#pragma once

#include "ops/operator.h"
#include "rtl_model/netlist/shape.h"

/* Comments give the operands, a, b and c, where tacsim/netlist.h does not make them plain. */
typedef enum {
    NODE_INPUT,
    NODE_GOAL, /* numbers, or a class's index */
    NODE_CONSTANT,
    NODE_REGISTER,

    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY, /* a and b are NODE_OPERANDs, and the same one in a square */
    NODE_DIVIDE,   /* likewise */
    NODE_DECAY,
    NODE_TABLE,
    NODE_LESS,
    NODE_MULTIPLEXER, /* as NODE_SELECT */

    NODE_SUM, /* b, if there is one, is each tree's last leaf */
    NODE_MINIMUM,
    NODE_ARGMIN,
    NODE_ARGMAX,

    NODE_OPERAND, /* a, rounded for multipliers; a signal has at most one */
    NODE_SELECT,  /* a at index b; c is b's one-hot mask, which says what part of a is active */
    NODE_CHOOSE,  /* b where flag a holds, else c */
    NODE_ONE_HOT,
    NODE_EQUAL,
    NODE_NEXT,
    NODE_AND,
    NODE_OR,
    NODE_NOT,
    NODE_SPREAD,
    NODE_SHIFT,
    NODE_ROUND,
    NODE_CLAMP,
    NODE_ALL_BUT_SELF,
    NODE_KINDS
} NodeKind;

typedef enum { FAMILY_SOURCE, FAMILY_OPERATOR, FAMILY_TREE, FAMILY_WIRING } NodeFamily;
typedef enum { TYPE_NUMBER, TYPE_FLAG, TYPE_INDEX } SignalType;

typedef struct {
    const char *name;
    NodeFamily family;
    Operator counts_as; /* or NO_OPERATOR */
} NodeKindInfo;

extern const NodeKindInfo node_kinds[NODE_KINDS];

typedef struct {
    int id;
    char name[NAME_SIZE];
} Module;

struct NetStep {
    int id;
    char name[NAME_SIZE];
    Step after[2]; /* earlier steps, or NULL */
};

enum { MAX_OPERANDS = 3 };

typedef struct Node {
    int id; /* operands have lower ids */
    NodeKind kind;
    SignalType type;
    char name[NAME_SIZE];
    const Module *module;
    Step step;   /* NULL before the first step, where only sources and wiring may stand */
    Shape shape; /* of the result */
    int operand_count;
    Signal operands[MAX_OPERANDS];
    Axis axis; /* the one that a tree reduces, a selection picks along, or all-but-self leaves self out of */
    Axis indexed; /* of an index: the axis that it points into */
    Signal twin;  /* calibration gives both one binary point, if each has its own; or NULL */
    union {
        double constant;
        struct {
            double start, spread;
            uint64_t first; /* a register bank's place in the state */
        };
        double beta; /* a decay's 1 - alpha */
        Table table;
        int places; /* of a shift */
        struct {
            double low, high;
        };
        Axis others; /* of all-but-self */
    };
} Node;

static inline NodeFamily node_family(Signal node)
{
    return node_kinds[node->kind].family;
}

static inline Operator node_operator(Signal node)
{
    return node_kinds[node->kind].counts_as;
}

/* Of each of a tree node's trees. */
static inline uint64_t tree_leaves(Signal tree)
{
    return (uint64_t)tree->axis->size + (tree->operand_count > 1);
}

/* Operators in series: a tree's levels, 1 for an operator array, and 0 for the rest. */
int node_levels(Signal node);

/* Operators in each tree at `level`, from 1. Operator j of a level takes values 2j and 2j + 1 of the level
 * before, and a last value without a partner passes up. */
uint64_t tree_level_operators(Signal tree, int level);

/* Operators that make `elements` of the node's elements. It fits 64 bits, as an operand's count does. */
uint64_t node_operators(Signal node, uint64_t elements);

/* The element of operand `slot` that feeds the node's element at `place`. Where the node reads along its
 * axis, as trees and selections do, this is position 0, and shape_stride leads to the others. */
uint64_t node_operand_element(Signal node, int slot, Place place);
