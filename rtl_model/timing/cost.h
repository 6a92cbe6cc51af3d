/* What a netlist costs in a technology: operators and area by module, and each phase's schedule.
 * It takes time in proportion to the nodes, however many operators they stand for. */
#pragma once

#include "ops/numbers.h"
#include "rtl_model/timing/schedule.h"

/* How the netlist is built, beyond what it computes. */
typedef struct {
    CostLibrary library;
    ScheduleKind schedule;
    Counts limits; /* units of each kind that the operations are folded onto; 0 is no limit */
    bool serial;   /* one operation at a time */
} Hardware;

typedef struct {
    Counts operators;
    double area; /* aau */
} Footprint;

typedef struct {
    Schedule *schedule;
    Counts active;
} PhaseCost;

typedef struct {
    const Net *net; /* borrowed */
    Hardware hardware;
    Footprint total;
    Footprint *modules;               /* by id */
    PhaseCost phases[MAX_PHASES + 1]; /* by id, so recall is last */
} Cost;

/* Fails if a count passes 63 bits. */
Cost *cost_new(const Net *net, const Hardware *hardware, Arithmetic arithmetic, GError **error);
void cost_free(Cost *cost);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cost, cost_free)

static inline uint64_t cost_time(const Cost *cost, Phase phase)
{
    return cost->phases[phase->id].schedule->time;
}

/* The atu that a run takes, from its cycles of each training phase. */
double cost_run_time(const Cost *cost, const double cycles[MAX_PHASES]);
