/* One entry of the kernel list: a kernel over a tile of vectors, or a step of control. list.c links them, and
 * calls.c, which is compiled for each instruction set and number system, performs them. */
#pragma once

#include "rtl_model/engine/native/contract.h"

typedef struct Call Call;

/* Returns the call that comes next. */
typedef Call *CallFunction(Call *call, const Frame *frame);

/* The first three are the operands. Each points to `count` vectors, except where it is an array's. */
enum { POINTER_ACTIVE = 3, POINTER_RESULT, POINTER_WAITING, POINTERS };

enum { MOST_MOVES = 4 };

/* The tile's shape, as `lines` of `length` vectors, for a kernel that does not just run through it. */
typedef struct {
    size_t lines, length;
    size_t tile_stride[2], array_stride[2], waiting_stride; /* between lines, and within one; in elements */
    size_t position_stride[2];
    size_t level_stride;
} Walk;

struct Call {
    CallFunction *run;
    size_t count; /* of a tile's vectors, a loop's passes or an address's moves */
    void *pointers[POINTERS];
    void *watch; /* or NULL */
    size_t *position;
    size_t first, step; /* of a loop */
    size_t inner;       /* calls in a body; or, for an address, how far on its call is */
    int slot;           /* the pointer that an address sets */
    union {
        Walk walk;
        struct {
            const size_t *position;
            size_t bytes;
        } moves[MOST_MOVES];
    };
    Settings settings;
};

typedef struct {
    CallFunction *kernels[KERNEL_STORE + 1];
    CallFunction *broadcast, *at, *test;
} CallTable;

static inline void run_calls(Call *call, const Call *end, const Frame *frame)
{
    while (call < end)
        call = call->run(call, frame);
}
