/* A phase as loops over vectors: what the list runs, and what specialised C spells out. It is made once,
 * and says where every array lies in one block of memory. */
#pragma once

#include "rtl_model/engine/native/request.h"

enum { NONE = -1 };

/* Where an element is: an offset, and a stride for the position on each of some axes, all in elements. */
typedef struct {
    int array; /* or NONE */
    size_t offset;
    int rank;
    struct {
        int axis;
        size_t stride;
    } moves[MAX_RANK + 1];
    bool broadcast; /* one element fills the lanes; otherwise a vector starts there */
} Access;

typedef struct {
    size_t first, vectors; /* in the plan's memory */
    Access whole;
    bool lasting, written; /* it outlasts a call, which may change it */
} Array;

/* One kernel on one vector. Operands are earlier instructions of the same sweep, or NONE. */
typedef struct {
    Kernel kernel;
    Settings settings;
    int operands[MAX_OPERANDS];
    int watch, active; /* or NONE */
    bool covered;      /* code that wraps around needs no watch here */
    int along;
    Access access;  /* of a load, a store, a tree's result or a fold's branches */
    Access waiting; /* of a tree in `ideal` */
    size_t level_stride;
} Instruction;

/* The positions 0, step, 2 step... of an axis; one pass if that is NO_AXIS. */
typedef struct {
    int axis;
    size_t count, step;
} Loop;

typedef enum {
    STATEMENT_FOR,   /* the body at each position of `loop` */
    STATEMENT_AT,    /* the body at the one whose step holds the index at `subject` */
    STATEMENT_IF,    /* the body if the flag at `subject` holds */
    STATEMENT_SWEEP, /* the instructions at each position of `loop`, within each of `rows` */
} StatementKind;

typedef struct {
    StatementKind kind;
    Loop rows, loop;
    Access subject;
    GPtrArray *body;
    GArray *instructions;
} Statement;

typedef struct {
    int extremes[2]; /* arrays, or NONE if the node is not in the phase */
} ProbeArrays;

typedef struct {
    bool ideal;
    Layout layout;
    GPtrArray *prologue, *cycle; /* statements: once in a call, and then in each cycle */
    GArray *arrays;
    size_t vectors;     /* of memory */
    GPtrArray *watched; /* each watch's node */
    int *banks;         /* arrays by node id, or NONE */
    int output;         /* recall's array */
    ProbeArrays *probes;
    size_t probe_count;
} VectorPlan;

VectorPlan *vector_plan_new(const PlanRequest *request);
void vector_plan_free(VectorPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VectorPlan, vector_plan_free)

static inline const Array *plan_array(const VectorPlan *plan, int array)
{
    return &g_array_index(plan->arrays, Array, array);
}

static inline size_t plan_vector_bytes(const VectorPlan *plan)
{
    return plan->layout.lanes * (plan->ideal ? sizeof(double) : sizeof(int32_t));
}

/* Of a Frame's rows. */
static inline size_t plan_rows_per_cycle(const VectorPlan *plan)
{
    return plan->layout.sizes[AXIS_COPIES] > 1 ? plan->layout.lanes : 1;
}

/* Elements between neighbours along an axis; 0 if the access does not move with it. */
size_t access_stride(const Access *access, int axis);
