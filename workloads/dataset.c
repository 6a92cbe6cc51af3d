#include "workloads/dataset.h"

#include <string.h>

#include "support/parse.h"
#include "workloads/scaling.h"
#include "workloads/source.h"
#include "workloads/table/cell.h"

/* What a source heeds in a request, besides -M and -N, and what it lacks. */
enum { TAKES_LAGS = 1, TAKES_CLASSIFY = 2, TAKES_TABLE_OPTIONS = 4, HAS_NO_TARGET = 8 };

typedef struct {
    const char *name, *title;
    Source *load;
    int variant;
    unsigned traits;
} SourceEntry;

static const SourceEntry builtins[] = {
    {"mackey-glass", "Mackey-Glass", mackey_glass_load, 0, TAKES_LAGS},
    {"letters", "synthetic letters", letters_load, 0, TAKES_CLASSIFY},
    {"synthetic", "synthetic function", synthetic_load, 0, TAKES_CLASSIFY},
    {"parity", "parity", parity_load, 0, 0},
    {"quadratic", "quadratic function", polynomial_load, POLYNOMIAL_QUADRATIC, 0},
    {"quartic", "quartic function", polynomial_load, POLYNOMIAL_QUARTIC, 0},
    {"steep-quartic", "steep quartic function", polynomial_load, POLYNOMIAL_STEEP_QUARTIC, 0},
    {"uniform", "uniform distribution", distribution_load, DISTRIBUTION_UNIFORM, HAS_NO_TARGET},
    {"square", "square distribution", distribution_load, DISTRIBUTION_SQUARE, HAS_NO_TARGET},
    {"cantor", "Cantor distribution", distribution_load, DISTRIBUTION_CANTOR, HAS_NO_TARGET},
    {"s-curve", "S-curve", distribution_load, DISTRIBUTION_CURVE, HAS_NO_TARGET},
    {"rotating", "rotating S-curve", distribution_load, DISTRIBUTION_ROTATING, HAS_NO_TARGET},
    {"translating", "translating S-curve", distribution_load, DISTRIBUTION_TRANSLATING, HAS_NO_TARGET},
    {"abrupt", "abruptly mirrored S-curve", distribution_load, DISTRIBUTION_ABRUPT, HAS_NO_TARGET},
    {"still-life", "synthetic still life", image_load, IMAGE_BUILT_IN, HAS_NO_TARGET},
};

const char **dataset_builtin_names(void)
{
    const char **names = g_new0(const char *, G_N_ELEMENTS(builtins) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        names[i] = builtins[i].name;
    return names;
}

static bool is_image_path(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && g_ascii_strcasecmp(extension, ".pgm") == 0;
}

static char *file_title(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return cell_printable(name);
}

static bool find_source(const char *name, SourceEntry *source, GError **error)
{
    g_autofree const char **names = dataset_builtin_names();
    int position;
    /* A bare word that is no file was probably meant as a task, and gets that error. */
    if (parse_choice(name, "task", names, &position, NULL) ||
        (!strpbrk(name, "./") && !g_file_test(name, G_FILE_TEST_EXISTS))) {
        if (!parse_choice(name, "task or file", names, &position, error))
            return false;
        *source = builtins[position];
        return true;
    }
    if (is_image_path(name))
        *source = (SourceEntry){name, NULL, image_load, IMAGE_FILE, HAS_NO_TARGET};
    else
        *source = (SourceEntry){name, NULL, table_load, 0, TAKES_LAGS | TAKES_CLASSIFY | TAKES_TABLE_OPTIONS};
    return true;
}

static bool check_request(const DataRequest *request, const SourceEntry *source, GError **error)
{
    const struct {
        const char *name;
        unsigned needs;
        bool given;
    } options[] = {
        {"--test", TAKES_TABLE_OPTIONS, request->test_file != NULL},
        {"--target", TAKES_TABLE_OPTIONS, request->target != NULL},
        {"--ignore", TAKES_TABLE_OPTIONS, request->ignore != NULL},
        {"--split", TAKES_TABLE_OPTIONS, request->split != 0},
        {"--lags", TAKES_LAGS, request->lags != NULL},
        {"--horizon", TAKES_LAGS, request->horizon != 0},
        {"--classify", TAKES_CLASSIFY, request->classify},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (options[i].given && !(source->traits & options[i].needs))
            return misuse(error, "%s has no effect on %s", options[i].name, source->name);
    if (source->traits & HAS_NO_TARGET && !request->unsupervised)
        return misuse(error, "%s has no target to learn; it is for kmeans and lbg", source->name);
    if (request->unsupervised && (request->classify || request->horizon || request->outputs))
        return misuse(error, "%s has no effect on a design that has no target",
                      request->classify  ? "--classify"
                      : request->horizon ? "--horizon"
                                         : "-N");
    return true;
}

static bool check_shape(const Dataset *dataset, const DataRequest *request, GError **error)
{
    const Scaling *shape = &dataset->scaling;
    if (request->inputs && request->inputs != shape->inputs)
        return misuse(error, "-M %u disagrees with %s, where M is %u", request->inputs, dataset->name,
                      shape->inputs);
    if (request->outputs && request->outputs != shape->outputs)
        return misuse(error, "-N %u disagrees with %s, where N is %u", request->outputs, dataset->name,
                      shape->outputs);
    return true;
}

static void drop_goals(Dataset *dataset)
{
    Scaling *scaling = &dataset->scaling;
    while (scaling->outputs)
        g_free(scaling->output_columns[--scaling->outputs].name);
    scaling->classify = dataset->signs = false;
    dataset->train.goals = dataset->test.goals = 0;
}

Dataset *dataset_load(const DataRequest *request, GError **error)
{
    SourceEntry source;
    if (!find_source(request->source ? request->source : builtins[0].name, &source, error) ||
        !check_request(request, &source, error))
        return NULL;

    g_autoptr(Dataset) dataset = g_new0(Dataset, 1);
    dataset->unsupervised = request->unsupervised;
    if (!source.load(dataset, request, source.variant, error))
        return NULL;
    if (!dataset->name)
        dataset->name = source.title ? g_strdup(source.title) : file_title(source.name);
    if (dataset->unsupervised)
        drop_goals(dataset);
    if (!check_shape(dataset, request, error))
        return NULL;
    return request->validate ? dataset_for_validation(dataset, error) : g_steal_pointer(&dataset);
}

Dataset *dataset_load_new(const Scaling *scaling, const char *path, GError **error)
{
    g_autoptr(Dataset) dataset = g_new0(Dataset, 1);
    scaling_copy(&dataset->scaling, scaling);
    dataset->unsupervised = scaling->outputs == 0;
    if (!(is_image_path(path) ? image_load_new : table_load_new)(dataset, path, error) ||
        !dataset_scale_test_rows(dataset, error))
        return NULL;
    dataset->name = file_title(path);
    dataset->description = g_strdup_printf("%u rows, %s", dataset->test.count,
                                           dataset->test.goals ? "with targets" : "without targets");
    return g_steal_pointer(&dataset);
}

void dataset_free(Dataset *dataset)
{
    if (!dataset)
        return;
    scaling_clear(&dataset->scaling);
    g_free(dataset->name);
    g_free(dataset->description);
    g_free(dataset->hint);
    g_free(dataset->x);
    g_free(dataset->goal);
    g_free(dataset);
}

/* Sources leave their training rows shuffled, or in time order, so the last fifth is fit to hold out. */
Dataset *dataset_for_validation(const Dataset *dataset, GError **error)
{
    const Patterns *rows = &dataset->train;
    if (rows->count < 2) {
        failure(error, "%s has too few training rows to hold some out for validation", dataset->name);
        return NULL;
    }
    g_autoptr(Dataset) part = g_new0(Dataset, 1);
    part->name = g_strdup(dataset->name);
    part->hint = g_strdup(dataset->hint);
    part->centre_start = dataset->centre_start;
    part->streamed = dataset->streamed;
    part->unsupervised = dataset->unsupervised;
    part->motion = dataset->motion;
    part->signs = dataset->signs;
    scaling_copy(&part->scaling, &dataset->scaling);

    bool all_rows_test = dataset->test.x == rows->x;
    uint32_t held_out = all_rows_test ? 0 : MAX(rows->count / 5, 1);
    if (!dataset_allocate(part, rows->count - held_out, held_out, error))
        return NULL;
    memcpy(part->x, rows->x, sizeof(double) * rows->count * rows->inputs);
    memcpy(part->goal, rows->goal, sizeof(double) * rows->count * rows->goals);
    if (all_rows_test)
        part->test = part->train;
    part->validates = !all_rows_test;
    part->description = all_rows_test
                            ? g_strdup(dataset->description)
                            : g_strdup_printf("%s. The last %u training rows are held out to validate",
                                              dataset->description, held_out);
    return g_steal_pointer(&part);
}

static void digest_rows(GChecksum *checksum, const Patterns *rows)
{
    uint32_t shape[] = {rows->count, rows->inputs, rows->goals};
    g_checksum_update(checksum, (const guchar *)shape, sizeof shape);
    for (size_t row = 0; row < rows->count; row++) {
        g_checksum_update(checksum, (const guchar *)(rows->x + row * rows->inputs),
                          sizeof(double) * rows->inputs);
        g_checksum_update(checksum, (const guchar *)(rows->goal + row * rows->goals),
                          sizeof(double) * rows->goals);
    }
}

char *dataset_digest(const Dataset *dataset)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    digest_rows(checksum, &dataset->train);
    digest_rows(checksum, &dataset->test);
    return g_strdup(g_checksum_get_string(checksum));
}
