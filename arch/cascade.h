/* A cascade of frozen tanh units, each of which reads the inputs and all earlier units. They are installed
 * one at a time, and a unit gives 0 until then. It has a multiplier for each connection and no more. */
#pragma once

#include "tacsim/modules.h"

enum { MOST_CASCADE_UNITS = 64 };

/* A trained unit, ready to be frozen. */
typedef struct {
    Signal weight;  /* [m] */
    Signal bias;    /* already multiplied by its input */
    Signal lateral; /* [h]: the weight from each earlier unit */
    Signal step;    /* what one level of those is worth; NULL if they are plain numbers */
    Signal sum, output;
} Unit;

typedef struct {
    Signal self; /* its position on the axis of all units */
    Signal installed;
    Signal sum, step, output;
    Signal lateral;     /* its weight in each later unit; NULL in the last, as are the next two */
    Signal next_reader; /* the position there of the unit that will be installed next */
    Signal pending;     /* the later units' sums so far */
} FrozenUnit;

typedef struct {
    Axis h;
    Signal next; /* the index of the unit that will be installed next */
    Signal weight, bias, step;
    Signal outputs; /* [h] */
    FrozenUnit units[MOST_CASCADE_UNITS];
} Cascade;

/* Adds the forward pass to the latest step. `h` has at most MOST_CASCADE_UNITS positions. */
void cascade_build(Net *net, Cascade *cascade, Axis h, const Pattern *pattern, bool stepped);

/* Makes the latest phase copy `unit` into the next free place. */
void cascade_install(Net *net, const Cascade *cascade, const Unit *unit);
