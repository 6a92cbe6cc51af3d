/* The kernel list: a plan linked to its memory as calls, each of which runs one kernel over a tile of vectors
 * that fits the first cache. It needs no compiler, saturates exactly and allocates nothing as it runs. */
#pragma once

#include "rtl_model/engine/native/vector_plan.h"

typedef struct List List;

/* The list is bound to the frame's memory, saturations and magnitudes. */
List *list_new(const VectorPlan *plan, const Frame *frame);
void list_free(List *list);

/* The plan's prologue, whose saturations count in each of the frame's cycles. */
void list_prepare(List *list, const Frame *frame);
void list_run_cycles(List *list, const Frame *frame);
