#include "rtl_model/engine/native/list.h"

#include <string.h>

#include "rtl_model/engine/native/call.h"
#include "rtl_model/engine/native/instruction_set.h"

enum { TILE_VECTORS = 56, TILE_BYTES = TILE_VECTORS * WIDEST_VECTOR };

struct List {
    const VectorPlan *plan;
    GArray *calls;
    guint prologue_length;
    GPtrArray *tiles;
    size_t positions[LAYOUT_AXES], origin;
};

/* The tiles that every list begins with. */
enum { TILE_OF_ONES, TILE_OF_ZEROS, TILE_IGNORED, FIRST_FREE_TILE };

/* A pointer that may move with the positions on some axes. */
typedef struct {
    char *base;
    Access moving;
    bool owned; /* it is a tile that only one instruction reads */
} Address;

typedef struct {
    List *list;
    const Frame *frame;
    const CallTable *table;
    size_t element_bytes;

    /* The tile being linked. Its axes have a position only if a loop steps from tile to tile along them. */
    Loop rows, columns;
    bool placed[LAYOUT_AXES];
    guint tiles_in_use;
} Linker;

static Call *call_at(const List *list, guint index)
{
    return &g_array_index(list->calls, Call, index);
}

static Address tile(List *list, guint number)
{
    while (list->tiles->len <= number)
        g_ptr_array_add(list->tiles, g_aligned_alloc0(1, TILE_BYTES, WIDEST_VECTOR));
    return (Address){.base = list->tiles->pdata[number]};
}

static Address fresh_tile(Linker *linker)
{
    return tile(linker->list, linker->tiles_in_use++);
}

static Address address_of(const Linker *linker, const Access *access)
{
    const VectorPlan *plan = linker->list->plan;
    size_t first = plan_array(plan, access->array)->first * plan->layout.lanes + access->offset;
    Address address = {.base = (char *)linker->frame->memory + first * linker->element_bytes};
    for (int i = 0; i < access->rank; i++)
        if (linker->placed[access->moves[i].axis])
            address.moving.moves[address.moving.rank++] = access->moves[i];
    return address;
}

/* ---- Calls that are alike on every instruction set ---- */

static Call *call_address(Call *call, const Frame *frame G_GNUC_UNUSED)
{
    char *address = call->pointers[0];
    for (size_t i = 0; i < call->count; i++)
        address += *call->moves[i].position * call->moves[i].bytes;
    call[call->inner].pointers[call->slot] = address;
    return call + 1;
}

static Call *call_for(Call *call, const Frame *frame)
{
    Call *end = call + 1 + call->inner;
    for (size_t pass = 0; pass < call->count; pass++) {
        *call->position = call->first + pass * call->step;
        run_calls(call + 1, end, frame);
    }
    return end;
}

/* Appends a call, after one more for each of its pointers that moves, and returns its index. */
static guint append(Linker *linker, Call call, const Address addresses[POINTERS])
{
    List *list = linker->list;
    guint first = list->calls->len;
    for (int slot = 0; slot < POINTERS; slot++) {
        const Access *moving = &addresses[slot].moving;
        call.pointers[slot] = addresses[slot].base ? addresses[slot].base : tile(list, TILE_OF_ZEROS).base;
        Call address = {call_address, moving->rank, {addresses[slot].base}, .slot = slot};
        for (int i = 0; i < moving->rank; i++) {
            address.moves[i].position = &list->positions[moving->moves[i].axis];
            address.moves[i].bytes = moving->moves[i].stride * linker->element_bytes;
        }
        if (moving->rank)
            g_array_append_val(list->calls, address);
    }
    for (guint i = first; i < list->calls->len; i++)
        call_at(list, i)->inner = list->calls->len - i;
    g_array_append_val(list->calls, call);
    return list->calls->len - 1;
}

static guint open_loop(Linker *linker, int axis, size_t first, size_t count, size_t step)
{
    linker->placed[axis] = true;
    Call call = {call_for, count, .position = &linker->list->positions[axis], .first = first, .step = step};
    return append(linker, call, (Address[POINTERS]){0});
}

static void close_body(Linker *linker, guint opening)
{
    call_at(linker->list, opening)->inner = linker->list->calls->len - opening - 1;
}

/* ---- Instructions ---- */

/* Lines run along a tree's axis, and otherwise the longer way. A tree along neither has but one row. */
static Walk walk_for(const Linker *linker, const Instruction *instruction)
{
    Loop rows = linker->rows, columns = linker->columns;
    bool down = rows.count > columns.count;
    if (instruction->kernel == KERNEL_TREE)
        down = instruction->along != columns.axis;
    Loop loops[2] = {down ? columns : rows, down ? rows : columns};
    Walk walk = {loops[0].count, loops[1].count, .level_stride = instruction->level_stride};
    walk.tile_stride[down] = columns.count * linker->list->plan->layout.lanes;
    walk.tile_stride[!down] = linker->list->plan->layout.lanes;
    walk.waiting_stride = access_stride(&instruction->waiting, loops[0].axis) * loops[0].step;
    for (int i = 0; i < 2; i++) {
        walk.array_stride[i] = access_stride(&instruction->access, loops[i].axis) * loops[i].step;
        walk.position_stride[i] = loops[i].axis == instruction->along ? loops[i].step : 0;
    }
    return walk;
}

/* Whether the tile's part of an array is laid out as a tile is. */
static bool lies_as_tile(const Linker *linker, const Instruction *instruction)
{
    Walk walk = walk_for(linker, instruction);
    return !instruction->access.broadcast &&
           (walk.lines == 1 || walk.array_stride[0] == walk.tile_stride[0]) &&
           (walk.length == 1 || walk.array_stride[1] == walk.tile_stride[1]);
}

static Call call_for_instruction(Linker *linker, const Instruction *instruction)
{
    List *list = linker->list;
    const Frame *frame = linker->frame;
    bool placed = instruction->along != NO_AXIS && linker->placed[instruction->along];
    Call call = {.run = instruction->access.broadcast ? linker->table->broadcast
                                                      : linker->table->kernels[instruction->kernel],
                 .count = linker->rows.count * linker->columns.count,
                 .watch = tile(list, TILE_IGNORED).base,
                 .position = placed ? &list->positions[instruction->along] : &list->origin,
                 .walk = walk_for(linker, instruction),
                 .settings = instruction->settings};
    if (instruction->watch != NONE && list->plan->ideal)
        call.watch = (char *)frame->magnitudes + instruction->watch * plan_vector_bytes(list->plan);
    else if (instruction->watch != NONE)
        call.watch = &frame->saturations[instruction->watch];
    return call;
}

/* Returns where the instruction's result is. `home`, if it has a base, is where that should be. */
static Address link_instruction(Linker *linker, const Instruction *instruction, const Address *values,
                                Address home)
{
    Address addresses[POINTERS] = {0};
    for (int slot = 0; slot < MAX_OPERANDS; slot++) {
        if (instruction->operands[slot] != NONE)
            addresses[slot] = values[instruction->operands[slot]];
        if (!home.base && addresses[slot].owned)
            home = addresses[slot];
    }
    addresses[POINTER_ACTIVE] =
        instruction->active == NONE ? tile(linker->list, TILE_OF_ONES) : values[instruction->active];
    if (instruction->kernel == KERNEL_LOAD || instruction->kernel == KERNEL_FOLD)
        addresses[0] = address_of(linker, &instruction->access);
    else if (instruction->access.array != NONE)
        home = address_of(linker, &instruction->access);
    if (instruction->waiting.array != NONE)
        addresses[POINTER_WAITING] = address_of(linker, &instruction->waiting);

    if (instruction->kernel == KERNEL_LOAD && lies_as_tile(linker, instruction))
        return addresses[0];
    if (!home.base) {
        home = fresh_tile(linker);
        home.owned = instruction->kernel != KERNEL_LOAD;
    }
    addresses[POINTER_RESULT] = home;
    append(linker, call_for_instruction(linker, instruction), addresses);
    return home;
}

/* A last kernel writes straight into its array if it can. */
static void link_tile(Linker *linker, const GArray *instructions)
{
    const Instruction *all = (const Instruction *)instructions->data, *last = &all[instructions->len - 1];
    bool direct =
        last->kernel == KERNEL_STORE && last[-1].kernel != KERNEL_LOAD && lies_as_tile(linker, last);
    g_autofree Address *values = g_new0(Address, instructions->len);
    linker->tiles_in_use = FIRST_FREE_TILE;
    for (guint i = 0; i < instructions->len - direct; i++) {
        Address home = direct && &all[i + 1] == last ? address_of(linker, &last->access) : (Address){0};
        values[i] = link_instruction(linker, &all[i], values, home);
    }
}

/* ---- Statements ---- */

/* Cuts the tile's `loop` into pieces of `most`, and a last one of what remains. */
static void link_pieces(Linker *linker, const GArray *instructions, Loop *loop, size_t most)
{
    size_t all = loop->count, done = 0;
    while (done < all) {
        loop->count = MIN(most, all - done);
        size_t pieces = (all - done) / loop->count;
        guint opening = open_loop(linker, loop->axis, done * loop->step, pieces, loop->count * loop->step);
        link_tile(linker, instructions);
        close_body(linker, opening);
        done += pieces * loop->count;
    }
    linker->placed[loop->axis] = false;
}

static void link_sweep(Linker *linker, const Statement *sweep)
{
    const Instruction *last = &g_array_index(sweep->instructions, Instruction, sweep->instructions->len - 1);
    bool outer_tree =
        last->kernel == KERNEL_TREE && last->along != sweep->rows.axis && last->along != sweep->loop.axis;
    linker->rows = sweep->rows;
    linker->columns = sweep->loop;
    if (sweep->rows.count > 1 && (sweep->loop.count > TILE_VECTORS || outer_tree)) {
        Statement row = {STATEMENT_SWEEP, {NO_AXIS, 1, 1}, sweep->loop, .instructions = sweep->instructions};
        guint opening = open_loop(linker, sweep->rows.axis, 0, sweep->rows.count, 1);
        link_sweep(linker, &row);
        close_body(linker, opening);
        linker->placed[sweep->rows.axis] = false;
    } else if (sweep->loop.count > TILE_VECTORS) {
        link_pieces(linker, sweep->instructions, &linker->columns, TILE_VECTORS);
    } else if (sweep->rows.count * sweep->loop.count > TILE_VECTORS) {
        link_pieces(linker, sweep->instructions, &linker->rows, TILE_VECTORS / sweep->loop.count);
    } else {
        link_tile(linker, sweep->instructions);
    }
}

static guint open_statement(Linker *linker, const Statement *statement)
{
    Loop loop = statement->loop;
    if (statement->kind == STATEMENT_FOR)
        return open_loop(linker, loop.axis, 0, loop.count, loop.step);
    Address addresses[POINTERS] = {address_of(linker, &statement->subject)};
    if (statement->kind == STATEMENT_IF)
        return append(linker, (Call){.run = linker->table->test}, addresses);
    linker->placed[loop.axis] = true;
    Call call = {linker->table->at, .position = &linker->list->positions[loop.axis], .step = loop.step};
    return append(linker, call, addresses);
}

static void link_block(Linker *linker, const GPtrArray *block)
{
    for (guint i = 0; i < block->len; i++) {
        const Statement *statement = block->pdata[i];
        if (statement->kind == STATEMENT_SWEEP) {
            link_sweep(linker, statement);
            continue;
        }
        guint opening = open_statement(linker, statement);
        link_block(linker, statement->body);
        close_body(linker, opening);
        if (statement->kind != STATEMENT_IF)
            linker->placed[statement->loop.axis] = false;
    }
}

List *list_new(const VectorPlan *plan, const Frame *frame)
{
    List *list = g_new0(List, 1);
    list->plan = plan;
    list->calls = g_array_new(FALSE, FALSE, sizeof(Call));
    list->tiles = g_ptr_array_new_with_free_func(g_aligned_free);
    memset(tile(list, TILE_OF_ONES).base, 0xff, TILE_BYTES);
    size_t bytes = plan_vector_bytes(plan);
    Linker linker = {list, frame, calls_for_vectors(bytes, plan->ideal),
                     .element_bytes = bytes / plan->layout.lanes};
    link_block(&linker, plan->prologue);
    list->prologue_length = list->calls->len;
    link_block(&linker, plan->cycle);
    return list;
}

void list_free(List *list)
{
    if (!list)
        return;
    g_array_unref(list->calls);
    g_ptr_array_unref(list->tiles);
    g_free(list);
}

void list_prepare(List *list, const Frame *frame)
{
    if (list->prologue_length)
        run_calls(call_at(list, 0), call_at(list, list->prologue_length), frame);
    for (guint watch = 0; watch < list->plan->watched->len; watch++)
        frame->saturations[watch] *= frame->cycles;
}

void list_run_cycles(List *list, const Frame *frame)
{
    Frame now = *frame;
    for (size_t cycle = 0; cycle < frame->cycles && list->calls->len; cycle++) {
        run_calls(call_at(list, list->prologue_length), call_at(list, list->calls->len), &now);
        now.rows += plan_rows_per_cycle(list->plan);
    }
}
