#include "study/settings.h"

#include <string.h>

#include "study/baselines/baseline.h"
#include "support/parse.h"

enum { LARGEST_SIZE = 1000000000 };

/* How a setting's field is stored. A count is any 32-bit integer, and a choice an enumeration.
 * A limit has 64 bits, and is 0 for "unlimited". */
typedef enum {
    FIELD_COUNT,
    FIELD_POWER_OF_TWO,
    FIELD_REAL,
    FIELD_CHOICE,
    FIELD_LAYERS,
    FIELD_LIMIT
} FieldType;

typedef struct {
    SettingInfo info;
    size_t offset;
    FieldType type;
    double low, high;
    const char *const *choices;
    bool fixed_only;
} Field;

#define AT(member) offsetof(Settings, member)
#define CHOICES(...)                 \
    .choices = (const char *const[]) \
    {                                \
        __VA_ARGS__, NULL            \
    }

/* clang-format off */
#define LIMIT(kind, key, things) {                                                                   \
    {key, "--" key, key, "COUNT", "Fold onto this many " things " (unlimited)", .timing_only = true, \
     .numeric = true},                                                                               \
    AT(hardware.limits.of[kind]), FIELD_LIMIT, .low = 1, .high = 1e15}

static const Field fields[SETTING_COUNT] = {
    [SETTING_K] = {
        {"K", "-K", "regions", "COUNT", "Experts, Gaussians or centres", TAKES_K, .numeric = true},
        AT(design.k), FIELD_COUNT, .low = 1, .high = LARGEST_SIZE},
    [SETTING_M] = {
        {"M", "-M", "inputs", "COUNT", "Inputs, unless the data sets them", .numeric = true},
        AT(design.m), FIELD_COUNT, .low = 1, .high = LARGEST_SIZE},
    [SETTING_N] = {
        {"N", "-N", "outputs", "COUNT", "Outputs or classes, unless the data sets them", TAKES_GOAL, .numeric = true},
        AT(design.n), FIELD_COUNT, .low = 1, .high = LARGEST_SIZE},
    [SETTING_HIDDEN] = {
        {"hidden", "--hidden", "hidden", "SIZES", "Hidden units; 20x20 is two layers", .needs = TAKES_HIDDEN},
        AT(design.hidden), FIELD_LAYERS, .low = 1, .high = LARGEST_SIZE},
    [SETTING_ALPHA] = {
        {"alpha", "--alpha", "alpha", "NUMBER", "Memory of the running averages (0.9999)", TAKES_ALPHA, .numeric = true},
        AT(design.alpha), FIELD_REAL, .low = 0.01, .high = 0.9999999},
    [SETTING_RATE] = {
        {"rate", "--rate", "rate", "NUMBER", "Learning rate; for Het its floor, for CEP its start", TAKES_RATE, .numeric = true},
        AT(design.rate), FIELD_REAL, .low = 0, .high = 1000},
    [SETTING_PARTITION] = {
        {"partition", "--partition", "partition", "RULE", "het: ewgt|vwgt|extd|errd|trad; kmeans: optm|cons|sqrt|trad",
         .needs = TAKES_RULE},
        AT(design.rule), FIELD_CHOICE, .choices = rule_names},
    [SETTING_EPOCHS] = {
        {"epochs", "--epochs", "epochs", "NUMBER", "CEP's passes over the rows for each unit (up to 100)", TAKES_EPOCHS,
         .numeric = true},
        AT(design.epochs), FIELD_REAL, .low = 0, .high = 1e11},
    [SETTING_WEIGHT_BITS] = {
        {"weight_bits", "--weight-bits", "weight-bits", "BITS", "Of CEP's hidden weights, sign aside (0: whole words)",
         TAKES_WEIGHT_BITS, .numeric = true},
        AT(design.weight_bits), FIELD_COUNT, .low = 0, .high = 12},
    [SETTING_WEIGHT_STEP] = {
        {"weight_step", "--weight-step", "weight-step", "NUMBER", "Between their levels, in the first unit",
         TAKES_WEIGHT_STEP, .conditional = true, .numeric = true},
        AT(design.weight_step), FIELD_REAL, .low = 1e-6, .high = 16},
    [SETTING_NUMBERS] = {
        {"numbers", "--numbers", "numbers", "fixed|ideal", "The hardware's words, or doubles (fixed)", .needs = 0},
        AT(arithmetic.numbers), FIELD_CHOICE, CHOICES("fixed", "ideal")},
    [SETTING_MULT_BITS] = {
        {"mult_bits", "--mult-bits", "mult-bits", "BITS", "Width of a multiplier's operands (16)", .numeric = true},
        AT(arithmetic.mult_bits), FIELD_COUNT, .low = FEWEST_MULT_BITS, .high = MOST_MULT_BITS, .fixed_only = true},
    [SETTING_LUT_ENTRIES] = {
        {"lut_entries", "--lut-entries", "lut-entries", "COUNT", "Entries of each table (256)", TAKES_TABLES, .numeric = true},
        AT(arithmetic.lut_entries), FIELD_POWER_OF_TWO, .low = FEWEST_LUT_ENTRIES, .high = MOST_LUT_ENTRIES,
        .fixed_only = true},
    [SETTING_SCHEDULE] = {
        {"schedule", "--schedule", "schedule", "thesis|dataflow", "Step by step, or as operands arrive (thesis)",
         .timing_only = true, .conditional = true},
        AT(hardware.schedule), FIELD_CHOICE, CHOICES("thesis", "dataflow")},
    [SETTING_COMPARATORS] = LIMIT(COMPARATOR, "comparators", "comparators"),
    [SETTING_ADDERS] = LIMIT(ADDER, "adders", "adders"),
    [SETTING_MULTIPLIERS] = LIMIT(MULTIPLIER, "multipliers", "multipliers"),
    [SETTING_LUTS] = LIMIT(LUT, "luts", "tables"),
};
/* clang-format on */

const SettingInfo *setting_info(Setting setting)
{
    return &fields[setting].info;
}

const Architecture *architecture_find(const char *name, GError **error)
{
    const Baseline *baseline = baseline_find(name);
    if (baseline) {
        misuse(error, "the thesis gives %s no hardware; `tacsim train %s` reports its error and storage",
               baseline->name, baseline->name);
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const Architecture *const *architecture = architectures; *architecture; architecture++)
        g_ptr_array_add(names, (char *)(*architecture)->name);
    int position;
    bool found = parse_choice(name, "architecture", (const char *const *)names->pdata, &position, error);
    return found ? architectures[position] : NULL;
}

Settings settings_new(const Architecture *architecture)
{
    return (Settings){
        .architecture = architecture,
        .design = {.alpha = 0.9999, .rule = architecture->usual[0].rule},
        .arithmetic = THESIS_ARITHMETIC,
        .hardware = {.library = cost_library_of_thesis()},
    };
}

static bool architecture_takes(const Settings *settings, Setting setting)
{
    return (settings->architecture->takes & fields[setting].info.needs) == fields[setting].info.needs;
}

static bool architecture_ignores(const Settings *settings, Setting setting)
{
    const Architecture *architecture = settings->architecture;
    return architecture->ignores && architecture->ignores(&settings->design) & fields[setting].info.needs;
}

bool settings_has(const Settings *settings, Setting setting)
{
    if (setting == SETTING_SCHEDULE)
        return !hardware_is_folded(&settings->hardware);
    if (fields[setting].type == FIELD_LIMIT)
        return !settings->hardware.serial;
    return architecture_takes(settings, setting) && !architecture_ignores(settings, setting) &&
           !(fields[setting].fixed_only && settings->arithmetic.numbers != NUMBERS_FIXED);
}

static bool read_count(const Field *field, const char *text, uint32_t *count, GError **error)
{
    int64_t whole;
    if (!parse_whole(text, field->info.option, (int64_t)field->low, (int64_t)field->high, &whole, error))
        return false;
    *count = (uint32_t)whole;
    return field->type != FIELD_POWER_OF_TWO || !(whole & (whole - 1)) ||
           misuse(error, "%s must be a power of two, not %s", field->info.option, text);
}

static bool read_limit(const Field *field, const char *text, int64_t *limit, GError **error)
{
    *limit = 0;
    return g_str_equal(text, "unlimited") ||
           parse_whole(text, field->info.option, (int64_t)field->low, (int64_t)field->high, limit, error);
}

static bool read_layers(const Field *field, const char *text, Design *design, GError **error)
{
    g_auto(GStrv) sizes = g_strsplit_set(text, "xX", MAX_LAYERS + 1);
    design->layers = (int)g_strv_length(sizes);
    if (design->layers < 1 || design->layers > MAX_LAYERS)
        return misuse(error, "%s takes from 1 to %d layers, such as 10 or 20x20", field->info.option,
                      MAX_LAYERS);
    for (int i = 0; i < design->layers; i++)
        if (!read_count(field, sizes[i], &design->hidden[i], error))
            return false;
    return true;
}

bool settings_set(Settings *settings, Setting setting, const char *text, GError **error)
{
    const Field *field = &fields[setting];
    void *value = (char *)settings + field->offset;
    settings->given[setting] = true;
    switch (field->type) {
    case FIELD_REAL:
        return parse_real(text, field->info.option, field->low, field->high, value, error);
    case FIELD_CHOICE:
        return parse_choice(text, field->info.option, field->choices, value, error);
    case FIELD_LAYERS:
        return read_layers(field, text, &settings->design, error);
    case FIELD_LIMIT:
        return read_limit(field, text, value, error);
    default:
        return read_count(field, text, value, error);
    }
}

static char *layers_text(const Design *design)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < design->layers; i++)
        g_string_append_printf(text, i ? "x%u" : "%u", design->hidden[i]);
    return g_string_free(text, FALSE);
}

char *settings_text(const Settings *settings, Setting setting)
{
    const Field *field = &fields[setting];
    const void *value = (const char *)settings + field->offset;
    switch (field->type) {
    case FIELD_REAL:
        return real_text(*(const double *)value);
    case FIELD_CHOICE:
        return g_strdup(field->choices[*(const int *)value]);
    case FIELD_LAYERS:
        return layers_text(&settings->design);
    case FIELD_LIMIT:
        return *(const uint64_t *)value ? g_strdup_printf("%" G_GUINT64_FORMAT, *(const uint64_t *)value)
                                        : g_strdup("unlimited");
    default:
        return g_strdup_printf("%u", *(const uint32_t *)value);
    }
}

static bool check_folding(const Settings *settings, GError **error)
{
    const Hardware *hardware = &settings->hardware;
    for (Setting setting = SETTING_COMPARATORS; setting <= SETTING_LUTS; setting++)
        if (settings->given[setting] && hardware->serial)
            return misuse(error, "%s has no effect with --serial, which has one unit of each kind",
                          fields[setting].info.option);
    if (settings->given[SETTING_SCHEDULE] && hardware->schedule == SCHEDULE_THESIS &&
        hardware_is_folded(hardware))
        return misuse(error,
                      "--schedule thesis has no effect on folded hardware, which follows the dataflow");
    return true;
}

/* Why a setting that the architecture takes has no effect. Release it with g_free. */
static char *idle_reason(const Settings *settings, Setting setting)
{
    if (!architecture_ignores(settings, setting))
        return g_strdup(architecture_takes(settings, setting) ? " with --numbers ideal" : "");
    Setting cause = architecture_takes(settings, SETTING_PARTITION) ? SETTING_PARTITION : SETTING_WEIGHT_BITS;
    g_autofree char *text = settings_text(settings, cause);
    return g_strdup_printf(" with %s %s", fields[cause].info.option, text);
}

static bool check_effects(const Settings *settings, GError **error)
{
    const char *name = settings->architecture->name;
    for (Setting setting = 0; setting < SETTING_SCHEDULE; setting++) {
        if (settings->given[setting] && !settings_has(settings, setting)) {
            g_autofree char *reason = idle_reason(settings, setting);
            return misuse(error, "%s has no effect on %s%s", fields[setting].info.option, name, reason);
        }
    }
    if (settings->design.classify && !(settings->architecture->takes & TAKES_GOAL))
        return misuse(error, "--classify has no effect on %s", name);
    return true;
}

/* A moving distribution is taken as it first lies. */
static double input_reach(const Dataset *dataset)
{
    size_t rows = dataset->streamed ? MIN(dataset->train.count, 1000) : dataset->train.count;
    double reach = 0;
    for (size_t i = 0; i < rows * dataset->train.inputs; i++)
        reach = MAX(reach, ABS(dataset->train.x[i] - dataset->centre_start));
    return reach;
}

static void take_from_data(Design *design, const Dataset *dataset)
{
    const Patterns *train = &dataset->train;
    design->m = dataset->scaling.inputs;
    design->n = dataset->scaling.outputs;
    design->classify = dataset->scaling.classify;
    design->centre_start = dataset->centre_start;
    design->centre_spread = input_reach(dataset);
    design->rows = train->count;
    design->signs = dataset->signs;
    design->largest_square = 0;
    for (const double *x = train->x; x < train->x + (size_t)train->count * train->inputs;
         x += train->inputs) {
        double square = 0;
        for (uint32_t i = 0; i < train->inputs; i++)
            square += x[i] * x[i];
        design->largest_square = MAX(design->largest_square, square);
    }
}

/* The sizes of the thesis's two tasks. */
static void take_usual_task(Settings *settings)
{
    Design *design = &settings->design;
    if (!settings->given[SETTING_M])
        design->m = design->classify ? 100 : 4;
    if (!settings->given[SETTING_N])
        design->n = design->classify ? 26 : 1;
}

static void take_usual_design(Settings *settings)
{
    Design *design = &settings->design;
    Design adapted = settings->architecture->usual[design->classify], *usual = &adapted;
    if (settings->architecture->adapt)
        settings->architecture->adapt(usual, design);
    if (!settings->given[SETTING_EPOCHS])
        design->epochs = usual->epochs;
    if (!settings->given[SETTING_WEIGHT_STEP])
        design->weight_step = usual->weight_step;
    if (!settings->given[SETTING_K])
        design->k = usual->k;
    if (!settings->given[SETTING_RATE])
        design->rate = usual->rate;
    if (!settings->given[SETTING_HIDDEN]) {
        design->layers = usual->layers;
        memcpy(design->hidden, usual->hidden, sizeof design->hidden);
    }
}

bool settings_complete(Settings *settings, const Dataset *dataset, GError **error)
{
    if (!check_effects(settings, error) || !check_folding(settings, error))
        return false;
    if (dataset)
        take_from_data(&settings->design, dataset);
    else
        take_usual_task(settings);
    take_usual_design(settings);
    return !settings->design.classify || settings->design.n >= 2 ||
           misuse(error, "--classify needs -N of at least 2 classes");
}

void settings_share_cycles(Settings *settings, uint64_t cycles)
{
    Design *design = &settings->design;
    uint64_t each = MAX(cycles / design->hidden[0], cycles > 0);
    design->epochs = (double)each / design->rows;
    settings->given[SETTING_EPOCHS] = true;
}

void settings_shape_request(const Settings *settings, DataRequest *request)
{
    request->inputs = settings->given[SETTING_M] ? settings->design.m : 0;
    request->outputs = settings->given[SETTING_N] ? settings->design.n : 0;
    request->classify = settings->design.classify;
    request->unsupervised = !(settings->architecture->takes & TAKES_GOAL);
}
