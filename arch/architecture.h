/* The built-in designs. Each is one file that defines an Architecture, and a line in architecture.c. */
#pragma once

#include "tacsim/modules.h"

/* The fields of a Design that the user may set, beyond M. */
enum {
    TAKES_K = 1 << 0,
    TAKES_GOAL = 1 << 1, /* N and classify */
    TAKES_HIDDEN = 1 << 2,
    TAKES_ALPHA = 1 << 3,
    TAKES_RATE = 1 << 4,
    TAKES_RULE = 1 << 5,
    TAKES_EPOCHS = 1 << 6,
    TAKES_WEIGHT_BITS = 1 << 7,
    TAKES_WEIGHT_STEP = 1 << 8,
    TAKES_TABLES = 1 << 9, /* their entries */
};

typedef struct {
    const char *name;  /* on the command line */
    const char *title; /* in tables and plots */
    unsigned takes;
    Design usual[2]; /* its sizes and rate when the user gives none: to approximate, and to classify */
    void (*build)(Net *net, const Design *design);

    /* Either may be NULL. `ignores` gives those of `takes` that the user's other choices leave without
     * effect. `adapt` fits the usual values to the data and to those choices. */
    unsigned (*ignores)(const Design *design);
    void (*adapt)(Design *usual, const Design *design);
} Architecture;

extern const Architecture het_architecture, rbf_architecture, bp_architecture, cep_architecture,
    kmeans_architecture;

/* NULL-terminated. */
extern const Architecture *const architectures[];
