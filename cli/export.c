#include "study/export/export.h"
#include "cli/job.h"
#include "support/output.h"
#include "support/parse.h"

/* The command's own options, as typed. */
typedef struct {
    char *verilog, *clock, *bench_cycles, *check, *state, *dot;
} Wishes;

static void wishes_clear(Wishes *wishes)
{
    g_free(wishes->verilog);
    g_free(wishes->clock);
    g_free(wishes->bench_cycles);
    g_free(wishes->check);
    g_free(wishes->state);
    g_free(wishes->dot);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wishes, wishes_clear)

static bool read_verilog_options(const Wishes *wishes, VerilogOptions *options, GError **error)
{
    static const char *const clockings[] = {[CLOCK_EACH_ATU] = "atu", [CLOCK_EACH_CYCLE] = "cycle", NULL};
    static const char *const checks[] = {"every", "last", NULL};
    int clocking = CLOCK_EACH_ATU, last_only = false;
    int64_t cycles = USUAL_BENCH_CYCLES;
    bool read = (!wishes->clock || parse_choice(wishes->clock, "--clock", clockings, &clocking, error)) &&
                (!wishes->check || parse_choice(wishes->check, "--check", checks, &last_only, error)) &&
                (!wishes->bench_cycles ||
                 parse_whole(wishes->bench_cycles, "--bench-cycles", 0, MOST_BENCH_CYCLES, &cycles, error));
    *options = (VerilogOptions){clocking, cycles, last_only, NULL};
    return read;
}

static bool write_verilog(const Wishes *wishes, Options *options, GError **error)
{
    g_auto(Job) job = {0};
    VerilogOptions verilog;
    if (wishes->state && (options->cycles || options->save_qformats))
        return misuse(error, "--%s has no effect with --state, which does not train",
                      options->cycles ? "cycles" : "save-qformats");
    if (!read_verilog_options(wishes, &verilog, error) ||
        !job_prepare_or_resume(&job, options, wishes->state, error))
        return false;
    Export export = export_of_job(&job, verilog);
    if (!export_is_possible(&export, error) || (!wishes->state && !job_train(&job, options, error)))
        return false;
    if (job.training && job.training->interrupted)
        return failure(error, "interrupted, so nothing was exported");
    if (!export_job(&job, verilog, wishes->verilog, error))
        return false;
    say("wrote %s: README.md there is the interface sheet, and `make` runs the bench", wishes->verilog);
    return true;
}

/* Data only sizes the design: nothing is trained. */
static bool write_dot(const Wishes *wishes, const Options *options, GError **error)
{
    const char *idle = wishes->verilog        ? "verilog"
                       : wishes->state        ? "state"
                       : wishes->clock        ? "clock"
                       : wishes->bench_cycles ? "bench-cycles"
                       : wishes->check        ? "check"
                                              : options_first_given(options, GROUP_RUN);
    if (idle)
        return misuse(error, "--%s has no effect with --dot, which only draws the design", idle);
    if (!options->operand)
        return misuse(error, "--dot needs an architecture, such as het");
    const Architecture *architecture = architecture_find(options->operand, error);
    Settings settings;
    g_autoptr(Dataset) dataset = NULL;
    if (!architecture || !options_settings(options, architecture, &settings, error) ||
        (options_first_given(options, GROUP_DATA) && !(dataset = job_load_data(options, &settings, error))))
        return false;
    g_autoptr(Model) model = model_new(&settings, dataset, error);
    g_autofree char *dot = model ? model_diagram(model) : NULL;
    return dot && output_write_text(wishes->dot, dot, error);
}

static bool run(char **argv, GError **error)
{
    g_auto(Wishes) wishes = {0};
    const GOptionEntry own[] = {
        TEXT_OPTION("verilog", &wishes.verilog, "DIR", "Write RTL, its bench and its interface sheet"),
        TEXT_OPTION("state", &wishes.state, "FILE", "Start it from what `train --save` stored"),
        TEXT_OPTION("clock", &wishes.clock, "atu|cycle", "What one clock of the RTL is (atu)"),
        TEXT_OPTION("bench-cycles", &wishes.bench_cycles, "N",
                    "The most cycles of each stage in the bench (1000)"),
        TEXT_OPTION("check", &wishes.check, "every|last",
                    "The cycles after which it compares the state (every)"),
        TEXT_OPTION("dot", &wishes.dot, "FILE", "Write its block diagram for Graphviz instead"),
        {0},
    };
    g_auto(Options) options = {0};
    if (!options_parse(&options, &export_command, GROUP_DESIGN | GROUP_DATA | GROUP_RUN, own, argv, error))
        return false;
    if (wishes.dot)
        return write_dot(&wishes, &options, error);
    if (!wishes.verilog)
        return misuse(error, "export needs --verilog DIR or --dot FILE");
    return write_verilog(&wishes, &options, error);
}

const Command export_command = {
    .name = "export",
    .operands = "[ARCH]",
    .summary = "Write a design as Verilog, or as a block diagram",
    .examples = "tacsim export het --data mackey-glass --verilog het && make -C het\n"
                "tacsim export bp --data flowers.csv --hidden 8 --clock cycle --verilog flowers\n"
                "tacsim export rbf --dot rbf.dot && dot -Tsvg -O rbf.dot",
    .run = run,
};
