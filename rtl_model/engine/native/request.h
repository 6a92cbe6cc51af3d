/* All that the plan of a phase depends on. */
#pragma once

#include "rtl_model/engine/native/contract.h"
#include "rtl_model/engine/native/layout.h"
#include "rtl_model/engine/probes.h"

typedef struct {
    double low, high;
} Bounds;

typedef struct {
    const Circuit *circuit;
    Phase phase;
    Layout layout;
    Bounds ports[PORTS]; /* in `fixed`, of the patterns' words */
    Probes *probes;      /* or NULL */
} PlanRequest;
