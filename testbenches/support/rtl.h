/* Exporting a Trial's design, and running the tools on the result. */
#pragma once

#include "study/export/export.h"
#include "testbenches/support/lockstep.h"

#define OSU_CELLS "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"

typedef struct {
    Trial trial;
    Clocking clocking;
    const char *costs; /* a cost library's text, or NULL */
    uint64_t rough;    /* unless 0, the seed of arbitrary binary points and an arbitrary first state */
} RtlTrial;

/* A user's netlist with every kind of node, and with names that are keywords or that collide when joined. */
extern const Architecture awkward_architecture;

/* The folder, a scratch one. The bench has trial.cycles of each stage. */
const char *rtl_export(const RtlTrial *trial);

/* Runs a shell command in the project's root, with $1 set to `folder`. Returns all that it printed, to be
 * released with g_free. It must succeed, or else fail, as `succeeds` says. */
char *shell_on(const char *folder, const char *command, bool succeeds);

/* What the export's default target prints. The programs share one build of Verilator's runtime. */
char *rtl_verilate(const char *folder, bool succeeds);

/* Asserts that `output` is a bench's pass, with the state compared at least `checks` times. */
void assert_bench_passed(const char *output, uint64_t checks);

/* Lints the design, and asserts that Verilator agrees with the simulator after each of `checks` cycles. */
void assert_verilator_agrees(const RtlTrial *trial, uint64_t checks);

/* Replaces the one place where `pattern`, a regular expression, matches a file of the export. */
void rtl_edit(const char *folder, const char *file, const char *pattern, const char *replacement);
