/* A design as a folder that stands alone: its RTL, a bench with the simulator's results, and an interface
 * sheet. docs/verilog.md lists the files. */
#pragma once

#include "rtl_model/verilog/verilog.h"
#include "study/job.h"

enum { USUAL_BENCH_CYCLES = 1000, MOST_BENCH_CYCLES = 20000000 };

typedef struct {
    Clocking clocking;
    uint64_t bench_cycles; /* the bench runs at most so many cycles of each stage, in each round */
    bool check_last_only;  /* it compares the state once training has ended, not after every cycle */
    const Snapshot *start; /* it runs the program from this state; NULL for the seed's initial one */
} VerilogOptions;

#define USUAL_VERILOG_OPTIONS ((VerilogOptions){CLOCK_EACH_ATU, USUAL_BENCH_CYCLES, false, NULL})

/* It borrows what it points to. */
typedef struct {
    const Model *model;
    const Dataset *dataset;
    const TrainOptions *run; /* of it, the bench takes the cycles, seed, engine and interrupts */
    const Circuit *circuit;  /* the model's, as a Training has it */
    const Value *trained;    /* the state for trained.hex, or NULL for no such file */
    VerilogOptions options;
} Export;

/* Tells at once, before there is a circuit, whether the design and the bench's length can be exported. */
bool export_is_possible(const Export *job, GError **error);

/* Makes the folder if need be. It replaces an earlier export's files there, and no others. */
bool export_verilog(const Export *job, const char *folder, GError **error);

/* The same for a job, which must be trained or resumed. A resumed one's bench starts from the saved state. */
Export export_of_job(const Job *job, VerilogOptions options);
bool export_job(const Job *job, VerilogOptions options, const char *folder, GError **error);
