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

static inline bool hardware_is_folded(const Hardware *hardware)
{
    const uint64_t *limits = hardware->limits.of;
    return hardware->serial || limits[COMPARATOR] || limits[ADDER] || limits[MULTIPLIER] || limits[LUT];
}

typedef struct {
    Counts operators;
    double area; /* aau */
} Footprint;

typedef struct {
    Schedule *schedule;
    Counts active;
    double energy_pj; /* of the active operators in a cycle; NAN if the library lacks a figure for one */
} PhaseCost;

typedef struct {
    uint64_t state_bits;  /* the registers of the netlist */
    uint64_t buffer_bits; /* results that wait for a unit; none unless folded */
    double area;          /* aau, and no part of any Footprint; NAN if the library does not give it */
} Storage;

typedef struct {
    const Net *net;     /* borrowed */
    Hardware hardware;  /* its library is scaled to the arithmetic */
    Footprint total;    /* what is built: when folded, the units that the phases share */
    Footprint parallel; /* an operator for every operation; the same unless folded */
    Footprint *modules; /* by id; they add up to `parallel` */
    Storage storage;
    PhaseCost phases[MAX_PHASES + 1]; /* by id, so recall is last */
} Cost;

/* Fails if a count, or a folded time, passes 63 bits. */
Cost *cost_new(const Net *net, const Hardware *hardware, Arithmetic arithmetic, GError **error);
void cost_free(Cost *cost);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cost, cost_free)

static inline uint64_t cost_time(const Cost *cost, Phase phase)
{
    return cost->phases[phase->id].schedule->time;
}

/* The share of the phase's time for which the units of a kind work, on average. NAN if there are none. */
double cost_use(const Cost *cost, Phase phase, Operator kind);

/* The atu that a run takes, and its pJ or NAN, from its cycles of each training phase. */
double cost_run_time(const Cost *cost, const double cycles[MAX_PHASES]);
double cost_run_energy(const Cost *cost, const double cycles[MAX_PHASES]);
