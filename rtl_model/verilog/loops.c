#include "rtl_model/verilog/loops.h"

#include <string.h>

void loop_open(Emitter *emitter, Axis axis, const char *label)
{
    const char *i = emitter->counters[axis->id];
    emitter->needs[emitter->unit].counters[axis->id] = true;
    emit(emitter, "for (%s = 0; %s < %s; %s = %s + 1) begin : %s", i, i, emitter_size(emitter, axis), i, i,
         label);
    emitter->depth++;
}

void loop_close(Emitter *emitter)
{
    emitter->depth--;
    emit(emitter, "end");
}

void loops_open(Emitter *emitter, const Shape *shape, const char *name)
{
    const char *label = emitter_format(emitter, "%s_each", name);
    if (shape->rank == 0) {
        emit(emitter, "if (1) begin : %s", label);
        emitter->depth++;
    }
    for (int i = 0; i < shape->rank; i++)
        loop_open(emitter, shape->axes[i], i ? "each" : label);
}

void loops_close(Emitter *emitter, const Shape *shape)
{
    for (int i = 0; i < MAX(shape->rank, 1); i++)
        loop_close(emitter);
}

static const char *factor(Emitter *emitter, const char *expression)
{
    return strchr(expression, ' ') ? emitter_format(emitter, "(%s)", expression) : expression;
}

const char *loops_index(Emitter *emitter, const Shape *shape, Axis moved, const char *position)
{
    const char *index = "0";
    for (int i = 0; i < shape->rank; i++) {
        Axis axis = shape->axes[i];
        const char *along =
            position && axis == moved ? factor(emitter, position) : emitter->counters[axis->id];
        index = i ? emitter_format(emitter, "%s*%s + %s", factor(emitter, index), emitter_size(emitter, axis),
                                   along)
                  : along;
    }
    return index;
}

const char *element_at(Emitter *emitter, const char *name, Signal node, const char *index)
{
    int bits = emitter_bits(emitter, node);
    if (node->shape.rank == 0)
        return name;
    if (bits == 1)
        return emitter_format(emitter, "%s[%s]", name, index);
    return emitter_format(emitter, "%s[%s*%d +: %d]", name, factor(emitter, index), bits, bits);
}

const char *element_of(Emitter *emitter, const char *name, Signal node)
{
    return element_at(emitter, name, node, loops_index(emitter, &node->shape, NULL, NULL));
}

const char *aligned_element(Emitter *emitter, Signal node, Tap tap, int shift)
{
    const char *element = element_of(emitter, emitter_bus(emitter, node, tap)->name, node);
    Needs *needs = &emitter->needs[emitter->unit];
    if (shift == 0)
        return element;
    *(shift > 0 ? &needs->shift_down : &needs->shift_up) = true;
    return emitter_format(emitter, "shift_%s(%s, %d)", shift > 0 ? "down" : "up", element,
                          MIN(abs(shift), WORD_BITS - 1));
}

const char *total_bits(Emitter *emitter, Signal node)
{
    const char *bits = emitter_format(emitter, "%d", emitter_bits(emitter, node));
    for (int i = node->shape.rank - 1; i >= 0; i--)
        bits = emitter_format(emitter, "%s*%s", emitter_size(emitter, node->shape.axes[i]), bits);
    return bits;
}

const char *declared_range(Emitter *emitter, Signal node)
{
    int bits = emitter_bits(emitter, node);
    if (node->shape.rank > 0)
        return emitter_format(emitter, "[%s-1:0] ", total_bits(emitter, node));
    return bits > 1 ? emitter_format(emitter, "[%d:0] ", bits - 1) : "";
}

const char *widened(Emitter *emitter, const char *value, Signal node, int bits)
{
    int missing = bits - emitter_bits(emitter, node);
    return missing > 0 ? emitter_format(emitter, "{%d'd0, %s}", missing, value) : value;
}
