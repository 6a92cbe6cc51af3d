/* A plan as one C file that needs no header of ours: the kernels' source, and then the plan's loops with
 * every size, shift and table a constant. It defines SPECIALISED_NAME, a SpecialisedFunction. */
#pragma once

#include "rtl_model/engine/native/vector_plan.h"

#define SPECIALISED_NAME "run_cycles"

typedef struct {
    char *text;     /* release it with g_free */
    size_t kernels; /* calls of them in the text, which tell how long it takes to compile */
} Printed;

/* Code that `wraps` gives up on a saturation, and is quicker for it. */
Printed print_plan(const VectorPlan *plan, bool wraps);
