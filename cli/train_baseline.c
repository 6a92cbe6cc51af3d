#include "cli/train_baseline.h"

#include "cli/job.h"
#include "study/print/baseline_results.h"
#include "support/output.h"
#include "support/parse.h"
#include "workloads/image.h"

/* As typed. The seed, runs and cycles are in Options. */
typedef struct {
    char *levels, *kappa, *curve, *coded;
} OwnOptions;

static void own_options_clear(OwnOptions *own)
{
    g_free(own->levels);
    g_free(own->kappa);
    g_free(own->curve);
    g_free(own->coded);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OwnOptions, own_options_clear)

static GOptionEntry size_option(Options *options, Setting setting, const char *help)
{
    const SettingInfo *info = setting_info(setting);
    GOptionEntry entry = TEXT_OPTION(info->long_option, &options->settings[setting], "N", help);
    entry.short_name = info->option[1];
    return entry;
}

static bool parse(const Baseline *baseline, Options *options, OwnOptions *own, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        TEXT_OPTION("levels", &own->levels, "N", "tbl: steps along each input (8)"),
        TEXT_OPTION("kappa", &own->kappa, "X", "loc: how narrow a sample's influence is (1)"),
        size_option(options, SETTING_K, "lbg: codewords (16)"),
        size_option(options, SETTING_M, "Inputs, where the data does not set them"),
        size_option(options, SETTING_N, "Outputs, likewise"),
        FLAG_OPTION("classify", &options->classify, "Choose among N classes; text labels imply it"),
        TEXT_OPTION("cycles", &options->cycles, "N", "tbl, lbg: patterns to present (1e6)"),
        TEXT_OPTION("seed", &options->seed, "N", "tbl, lbg: the first run's seed (1)"),
        TEXT_OPTION("runs", &options->runs, "N", "tbl, lbg: runs to average (1)"),
        TEXT_OPTION("curve", &own->curve, "FILE.csv", "tbl, lbg: write the learning curve"),
        TEXT_OPTION("coded", &own->coded, "FILE.pgm", "lbg: write the coded image"),
        {0},
    };
    g_autofree char *name = g_strconcat("train ", baseline->name, NULL);
    Command command = {.name = name,
                       .summary = baseline->summary,
                       .examples = "tacsim train tbl --levels 16 --horizon 6\n"
                                   "tacsim train loc --kappa 7\n"
                                   "tacsim train lbg -K 32 --data photo.pgm --coded coded.pgm"};
    if (!options_parse(options, &command, GROUP_DATA | GROUP_FORMAT, entries, argv, error))
        return false;
    if (!baseline->usual.cycles && (options->seed || own->curve))
        return misuse(error, "%s has no effect on %s", options->seed ? "--seed" : "--curve", baseline->name);
    return output_is_possible(own->curve, error);
}

static bool read_size(const char *text, const char *option, uint32_t *size, GError **error)
{
    int64_t value = 0;
    bool read = !text || parse_whole(text, option, 1, INT32_MAX, &value, error);
    *size = (uint32_t)value;
    return read;
}

static bool read_settings(const Options *options, const OwnOptions *own, BaselineSettings *settings,
                          GError **error)
{
    TrainOptions run;
    if (!options_run(options, &run, error))
        return false;
    *settings =
        (BaselineSettings){.seed = run.seed, .runs = options->runs ? run.runs : 0, .curve = own->curve};
    return read_size(own->levels, "--levels", &settings->levels, error) &&
           read_size(options->settings[SETTING_K], "-K", &settings->codewords, error) &&
           (!own->kappa || parse_real(own->kappa, "--kappa", 0.01, 100, &settings->kappa, error)) &&
           (!options->cycles ||
            parse_whole(options->cycles, "--cycles", 1, MOST_CYCLES, (int64_t *)&settings->cycles, error));
}

static Dataset *load_data(const Baseline *baseline, const Options *options, GError **error)
{
    DataRequest request;
    if (!options_data_request(options, &request, error) ||
        !read_size(options->settings[SETTING_M], "-M", &request.inputs, error) ||
        !read_size(options->settings[SETTING_N], "-N", &request.outputs, error))
        return NULL;
    request.classify = options->classify;
    request.unsupervised = baseline->unsupervised;
    return job_load_request(request, error);
}

static bool save_files(const OwnOptions *own, const Dataset *dataset, const BaselineResult *result,
                       GError **error)
{
    g_autoptr(json_t) points = baseline_curve_records(result);
    return (!own->curve || records_save_csv(points, own->curve, error)) &&
           (!own->coded || image_write_coded(dataset, result->results, own->coded, error));
}

bool train_baseline(const Baseline *baseline, char **argv, GError **error)
{
    g_auto(Options) options = {0};
    g_auto(OwnOptions) own = {0};
    BaselineSettings settings;
    if (!parse(baseline, &options, &own, argv, error) || !read_settings(&options, &own, &settings, error))
        return false;
    g_autoptr(Dataset) dataset = load_data(baseline, &options, error);
    if (!dataset || !job_can_code_image(dataset, own.coded, error))
        return false;
    g_autoptr(BaselineResult) result = baseline_run(baseline, &settings, dataset, error);
    if (!result || !save_files(&own, dataset, result, error))
        return false;

    if (style_is_for_people(options.style)) {
        baseline_write(dataset, result, options.style, stdout);
        return true;
    }
    g_autoptr(json_t) record = baseline_record(baseline, dataset, result);
    record_write(record, options.style, stdout);
    return true;
}
