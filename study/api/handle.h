/* What stands behind tacsim/tacsim.h. */
#pragma once

#include "study/saved/saved.h"
#include "tacsim/tacsim.h"

struct Tacsim {
    const Architecture *architecture;
    Architecture own; /* if the design is the user's */
    Options options;
    char *saved_path; /* after tacsim_load */
    Job job;          /* empty until it is needed */
    GStringChunk *strings;
    GError *error;
};

/* True if there is no error, and the job has its model and data. */
bool tacsim_open(Tacsim *tacsim);
