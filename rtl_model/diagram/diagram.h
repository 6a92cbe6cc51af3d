/* A block diagram for Graphviz. A block is a step of the flow chart, with its operators, its ticks and the
 * ports and registers that it reads and writes; an arrow is the signals that pass between two. Each training
 * phase's critical path is red. The diagram's size follows the steps, not the operators. */
#pragma once

#include "rtl_model/timing/cost.h"

/* The text of a DOT file. `title` is any UTF-8. Release it with g_free. */
char *diagram_dot(const Cost *cost, const char *title);
