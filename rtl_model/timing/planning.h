/* Shared by the files that make a schedule. */
#pragma once

#include "rtl_model/timing/schedule.h"

/* The longest way to some point of the cycle. */
typedef struct {
    uint64_t time;
    Counts operators;
    Signal last; /* its last operator node, or NULL */
} Arrival;

static inline void arrival_keep_later(Arrival *kept, const Arrival *other)
{
    int64_t lead = (int64_t)(other->time - kept->time);
    for (Operator kind = COMPARATOR; kind <= ADDER && lead == 0; kind++)
        lead = (int64_t)(other->operators.of[kind] - kept->operators.of[kind]);
    if (lead > 0)
        *kept = *other;
}

Schedule *schedule_blank(const Net *net, Phase phase);

/* `previous` gives, by id, the operator node before each one on its longest way. */
void schedule_trace_path(Schedule *schedule, const Arrival *finish, const Signal *previous);

/* Fills in the steps from the nodes. */
void schedule_span_steps(Schedule *schedule);
