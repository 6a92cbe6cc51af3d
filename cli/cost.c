#include "cli/options.h"
#include "study/print/results.h"

static bool run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    if (!options_parse(&options, &cost_command, GROUP_DESIGN | GROUP_FORMAT, NULL, argv, error))
        return false;
    const Architecture *architecture = architecture_find(options.operand, error);
    Settings settings;
    if (!architecture || !options_settings(&options, architecture, &settings, error))
        return false;
    g_autoptr(Model) model = model_new(&settings, NULL, error);
    if (!model)
        return false;
    results_write(model, NULL, NULL, options.style, stdout);
    return true;
}

const Command cost_command = {
    .name = "cost",
    .operands = "ARCH",
    .summary = "Count a design's operators and area, and find each phase's critical path",
    .examples = "tacsim cost het\n"
                "tacsim cost rbf -K 128 -M 100 -N 26 --classify\n"
                "tacsim cost bp --hidden 32x16 --schedule dataflow --format json",
    .run = run,
};
