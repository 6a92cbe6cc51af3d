/* Generate loops over a shape, and the element of a bus that each turn of them reads. */
#pragma once

#include "rtl_model/verilog/emitter.h"

/* Opens a loop for each axis, or for a scalar a plain block. `name` labels the outermost. */
void loops_open(Emitter *emitter, const Shape *shape, const char *name);
void loops_close(Emitter *emitter, const Shape *shape);

/* One more loop, inside those. */
void loop_open(Emitter *emitter, Axis axis, const char *label);
void loop_close(Emitter *emitter);

/* The number of the element at the loops' position, "i_k*M + i_m". Along `moved`, unless that is NULL, the
 * position is `position` instead. */
const char *loops_index(Emitter *emitter, const Shape *shape, Axis moved, const char *position);

/* "name[(index)*32 +: 32]" of a vector of the node's elements; of a scalar, the name. */
const char *element_at(Emitter *emitter, const char *name, Signal node, const char *index);

/* The same at the loops' position. */
const char *element_of(Emitter *emitter, const char *name, Signal node);

/* A bus's element at the loops' position, moved by fixed_align's `shift`. */
const char *aligned_element(Emitter *emitter, Signal node, Tap tap, int shift);

/* The bits of all the node's elements, "K*M*32". */
const char *total_bits(Emitter *emitter, Signal node);

/* The range in a declaration of them, with a space after it; nothing for a single flag. */
const char *declared_range(Emitter *emitter, Signal node);

/* `value`, which is an element of the node, with zeros above it to make `bits`. */
const char *widened(Emitter *emitter, const char *value, Signal node, int bits);
