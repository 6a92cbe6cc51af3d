#include "study/sweep/header.h"

enum { FORMAT = 1, SWEPT_GROUPS = GROUP_DESIGN | GROUP_DATA | GROUP_RUN };

static json_t *entries_record(const GOptionEntry *entry)
{
    json_t *record = json_object();
    for (; entry->long_name; entry++)
        if (entry_text(entry))
            json_object_set_new(record, entry->long_name, record_text(entry_text(entry)));
    return record;
}

json_t *header_new(const Options *options, const Bench *bench, const QuestionText *question,
                   const char *shard)
{
    Options kept = *options;
    kept.jobs = NULL;
    QuestionText asked = *question;
    g_autoptr(GArray) entries = options_entries(&kept, SWEPT_GROUPS);
    json_t *header = json_pack(
        "{si ss so so so ss?}", "tacsim_sweep", FORMAT, "version", TACSIM_VERSION, "architectures",
        record_text(options->operand), "options", entries_record((const GOptionEntry *)entries->data),
        "question", entries_record((GOptionEntry[]){QUESTION_OPTIONS(&asked), {0}}), "shard", shard);
    json_object_update_new(header, bench_record(bench));
    return header;
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool agree_on(const json_t *one, const json_t *other, const char *key)
{
    const json_t *left = json_object_get(one, key), *right = json_object_get(other, key);
    return left == right || json_equal(left, right);
}

/* Files are known by what they hold, and every engine gives the same values. */
static bool may_differ(const char *option)
{
    return g_strv_contains((const char *[]){"data", "test", "costs", "engine", NULL}, option);
}

static char *option_text(const json_t *options, const GOptionEntry *entry)
{
    g_autofree char *name = entry->short_name ? g_strdup_printf("-%c", entry->short_name)
                                              : g_strconcat("--", entry->long_name, NULL);
    const char *value = json_string_value(json_object_get(options, entry->long_name));
    if (g_str_equal(name, "--validate"))
        return g_strconcat(value ? "" : "no ", "validation rows (--reach, --minimise, ...)", NULL);
    return value ? g_strchomp(g_strjoin(" ", name, value, NULL)) : g_strconcat("no ", name, NULL);
}

static bool check_options(const json_t *found, const char *path, const json_t *wanted, GError **error)
{
    Options blank = {0};
    g_autoptr(GArray) entries = options_entries(&blank, SWEPT_GROUPS);
    FOR_EACH_ENTRY (entry, entries) {
        if (may_differ(entry->long_name) || agree_on(found, wanted, entry->long_name))
            continue;
        g_autofree char *there = option_text(found, entry), *here = option_text(wanted, entry);
        return failure(error, "%s was made with other settings: it has %s, and this sweep has %s", path,
                       there, here);
    }
    return true;
}

static bool have_same_data(const json_t *one, const json_t *other)
{
    const json_t *left = json_object_get(one, "tasks"), *right = json_object_get(other, "tasks");
    for (size_t task = 0; task < json_array_size(left); task++)
        if (!agree_on(json_array_get(left, task), json_array_get(right, task), "digest") ||
            !agree_on(json_array_get(left, task), json_array_get(right, task), "trivial"))
            return false;
    return json_array_size(left) == json_array_size(right);
}

static bool check_version(const json_t *header, const char *path, GError **error)
{
    return g_str_equal(text_at(header, "version"), TACSIM_VERSION) ||
           failure(error, "%s was made by tacsim %s, and this is " TACSIM_VERSION, path,
                   text_at(header, "version"));
}

bool header_check(json_t *found, const char *path, json_t *wanted, bool same_shard, GError **error)
{
    if (!check_version(found, path, error))
        return false;
    if (!agree_on(found, wanted, "architectures"))
        return failure(error, "%s was made with other settings: it sweeps %s, and this sweep %s", path,
                       text_at(found, "architectures"), text_at(wanted, "architectures"));
    if (!check_options(json_object_get(found, "options"), path, json_object_get(wanted, "options"), error))
        return false;
    if (!have_same_data(found, wanted))
        return failure(error, "%s was made with other data", path);
    if (!agree_on(json_object_get(found, "costs"), json_object_get(wanted, "costs"), "figures"))
        return failure(error, "%s was made with another cost library", path);
    return !same_shard || agree_on(found, wanted, "shard") ||
           failure(error, "%s was made with another --shard; --merge joins the journals of shards", path);
}

/* Sets those of the entries that the record has. */
static void restore_entries(const GOptionEntry *entry, const json_t *record)
{
    for (; entry->long_name; entry++)
        if (!entry_text(entry))
            entry_set(entry, json_string_value(json_object_get(record, entry->long_name)));
}

bool header_restore(json_t *header, const char *path, Options *options, QuestionText *question,
                    GError **error)
{
    if (!check_version(header, path, error))
        return false;
    Options given = *options;
    given.jobs = NULL;
    g_autoptr(GArray) given_entries = options_entries(&given, SWEPT_GROUPS);
    FOR_EACH_ENTRY (entry, given_entries)
        if (entry_text(entry))
            return misuse(error, "--merge takes the sweep from its journals, so --%s has no effect",
                          entry->long_name);
    options->operand = g_strdup(text_at(header, "architectures"));
    g_autoptr(GArray) entries = options_entries(options, SWEPT_GROUPS);
    restore_entries((const GOptionEntry *)entries->data, json_object_get(header, "options"));
    restore_entries((GOptionEntry[]){QUESTION_OPTIONS(question), {0}}, json_object_get(header, "question"));
    return true;
}

const char *header_library(const json_t *header)
{
    return text_at(json_object_get(header, "costs"), "name");
}

bool header_has_energy(const json_t *header)
{
    return json_is_true(json_object_get(json_object_get(header, "costs"), "has_energy"));
}

size_t header_task_count(const json_t *header)
{
    return json_array_size(json_object_get(header, "tasks"));
}

const char *header_task_text(const json_t *header, size_t task, const char *key)
{
    return text_at(json_array_get(json_object_get(header, "tasks"), task), key);
}

bool header_has_measure(const json_t *header, Measure measure)
{
    for (size_t task = 0; task < header_task_count(header); task++)
        if (json_object_get(
                json_object_get(json_array_get(json_object_get(header, "tasks"), task), "trivial"),
                measure_keys[measure]))
            return true;
    return false;
}
