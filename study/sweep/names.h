/* How a sweep and its points are named in results. Release each text with g_free. */
#pragma once

#include "study/print/records.h"
#include "study/sweep/space.h"

/* "Sweep of Het and BP" */
char *space_title(const Space *space);

/* "M=4, runs=5": what was given and is not swept. */
char *space_fixed_values(const Space *space);

/* "Het K=8 mult_bits=12": what is swept, but for the dimension `except`, which may be NO_EFFECT. */
char *space_name(const Space *space, const Spot *spot, int except);

/* The `tacsim cost` or `tacsim train` line that gives the point again. */
char *space_command(const Space *space, const Spot *spot);

/* Adds the spot's value along each dimension from `first` on. */
void space_add_values(const Space *space, const Spot *spot, int first, json_t *record);

/* "1 point", "1,024 points" */
Figure counted(uint64_t count, const char *noun);
