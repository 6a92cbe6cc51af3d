/* The kernels as calls. mk/engine.mk compiles this file once more for each wider instruction set and for
 * `ideal`, under the name CALL_TABLE. */
#ifndef CALL_TABLE
#define CALL_TABLE fixed_calls_16
#define VECTOR_BYTES 16
#define IDEAL 0
#endif
#if IDEAL
#define LANES (VECTOR_BYTES / 8)
#else
#define LANES (VECTOR_BYTES / 4)
#endif

#include "rtl_model/engine/native/call.h"
#include "rtl_model/engine/native/kernels.h"

#define CALL(name) static Call *name(Call *call, UNUSED const Frame *frame)

#define DEFINE_LANEWISE(NAME, name)                                                          \
    CALL(call_##name)                                                                        \
    {                                                                                        \
        const Settings settings = call->settings;                                            \
        const Vector *a = call->pointers[0], *b = call->pointers[1], *c = call->pointers[2]; \
        const Vector *active = call->pointers[POINTER_ACTIVE];                               \
        Vector *result = call->pointers[POINTER_RESULT];                                     \
        Watch watch = *(Watch *)call->watch;                                                 \
        for (size_t i = 0, count = call->count; i < count; i++) {                            \
            Vector seen = {0}, value = kernel_##name(&settings, a[i], b[i], c[i], &seen);    \
            if (is_watched(KERNEL_##NAME))                                                   \
                watch_lanes(&settings, &watch, seen, active[i]);                             \
            result[i] = value;                                                               \
        }                                                                                    \
        if (is_watched(KERNEL_##NAME))                                                       \
            *(Watch *)call->watch = watch;                                                   \
        return call + 1;                                                                     \
    }

INLINE bool is_watched(Kernel kernel)
{
    return kernel == KERNEL_ALIGN || kernel == KERNEL_ADD || kernel == KERNEL_SUBTRACT ||
           kernel == KERNEL_OPERAND || kernel == KERNEL_ROUND;
}

LANEWISE_KERNELS(DEFINE_LANEWISE)

/* Declares `line` and `i`, and takes them over the call's tile. */
#define FOR_EACH_VECTOR(walk)                          \
    for (size_t line = 0; line < (walk).lines; line++) \
        for (size_t i = 0; i < (walk).length; i++)

#define OFFSET(strides) (line * (strides)[0] + i * (strides)[1])
#define AT(elements, strides) (*(Vector *)((elements) + OFFSET(strides)))

CALL(call_load)
{
    const Walk walk = call->walk;
    Element *array = call->pointers[0], *tile = call->pointers[POINTER_RESULT];
    FOR_EACH_VECTOR(walk)
    AT(tile, walk.tile_stride) = AT(array, walk.array_stride);
    return call + 1;
}

CALL(call_broadcast)
{
    const Walk walk = call->walk;
    Element *array = call->pointers[0], *tile = call->pointers[POINTER_RESULT];
    FOR_EACH_VECTOR(walk)
    AT(tile, walk.tile_stride) = vector_of(array[OFFSET(walk.array_stride)]);
    return call + 1;
}

CALL(call_store)
{
    const Walk walk = call->walk;
    Element *tile = call->pointers[0], *array = call->pointers[POINTER_RESULT];
    FOR_EACH_VECTOR(walk)
    AT(array, walk.array_stride) = AT(tile, walk.tile_stride);
    return call + 1;
}

CALL(call_position)
{
    const Walk walk = call->walk;
    Element *tile = call->pointers[POINTER_RESULT];
    FOR_EACH_VECTOR(walk)
    AT(tile, walk.tile_stride) = kernel_position(*call->position + OFFSET(walk.position_stride));
    return call + 1;
}

CALL(call_fetch)
{
    const Walk walk = call->walk;
    const Settings settings = call->settings;
    Element *tile = call->pointers[POINTER_RESULT];
    FOR_EACH_VECTOR(walk)
    AT(tile, walk.tile_stride) = kernel_fetch(&settings, &frame->ports[settings.port], frame->rows,
                                              *call->position + OFFSET(walk.position_stride));
    return call + 1;
}

INLINE void fold_tile(const Call *call, const Settings *settings)
{
    const Walk walk = call->walk;
    Element *array = call->pointers[0], *tile = call->pointers[POINTER_RESULT];
    FOR_EACH_VECTOR(walk)
    AT(tile, walk.tile_stride) =
        kernel_fold(settings, &AT(array, walk.array_stride), *call->position + OFFSET(walk.position_stride));
}

/* Each line is a part of one tree, so its result can stay in a register. */
INLINE void tree_tile(const Call *call, const Settings *settings)
{
    const Walk walk = call->walk;
    Element *leaves = call->pointers[0], *bias = call->pointers[1];
    Element *results = call->pointers[POINTER_RESULT], *waiting = call->pointers[POINTER_WAITING];
    for (size_t line = 0, first = *call->position; line < walk.lines; line++) {
        Vector *home = (Vector *)(results + line * walk.array_stride[0]), result = *home;
        Branches branches = {&result, (Vector *)(waiting + line * walk.waiting_stride), walk.level_stride};
        for (size_t i = 0; i < walk.length; i++)
            kernel_tree(settings, branches, first + i * walk.position_stride[1], AT(leaves, walk.tile_stride),
                        AT(bias, walk.tile_stride));
        *home = result;
    }
}

/* Sums, which are most trees, get loops of their own that do not ask which kind they are. */
#define DEFINE_TREE_CALL(name, loops)             \
    CALL(name)                                    \
    {                                             \
        const Settings settings = call->settings; \
        Settings sum = settings;                  \
        sum.tree = TREE_SUM;                      \
        if (settings.tree == TREE_SUM)            \
            loops(call, &sum);                    \
        else                                      \
            loops(call, &settings);               \
        return call + 1;                          \
    }

DEFINE_TREE_CALL(call_tree, tree_tile)
DEFINE_TREE_CALL(call_fold, fold_tile)

CALL(call_at)
{
    *call->position = (size_t) * (const Element *)call->pointers[0] & -call->step;
    return call + 1;
}

CALL(call_test)
{
    return call + 1 + (*(const Element *)call->pointers[0] != 0 ? 0 : call->inner);
}

#define AS_ENTRY(NAME, name) [KERNEL_##NAME] = call_##name,

const CallTable CALL_TABLE = {{[KERNEL_POSITION] = call_position,
                               [KERNEL_FETCH] = call_fetch,
                               [KERNEL_TREE] = call_tree,
                               [KERNEL_FOLD] = call_fold,
                               [KERNEL_LOAD] = call_load,
                               [KERNEL_STORE] = call_store,
                               LANEWISE_KERNELS(AS_ENTRY)},
                              call_broadcast,
                              call_at,
                              call_test};
