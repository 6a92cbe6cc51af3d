/* The instruction sets that the kernels are built for, and the choice among them. */
#pragma once

#include "rtl_model/engine/native/call.h"
#include "support/error.h"

enum { NARROWEST_VECTOR = 16, WIDEST_VECTOR = 64 }; /* bytes */

typedef struct {
    const char *name;
    size_t vector_bytes;
    const char *compiler_flags;
} InstructionSet;

/* The widest that this processor has, or the one that TACSIM_VECTORS names. */
const InstructionSet *instruction_set_choose(GError **error);

/* The vectors may be narrower than the chosen instruction set's. */
const CallTable *calls_for_vectors(size_t vector_bytes, bool ideal);
