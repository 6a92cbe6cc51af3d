#include "workloads/table/select.h"

#include <string.h>

#include "support/parse.h"

enum { NOT_FOUND = -1, AMBIGUOUS = -2 };

typedef enum { ROLE_INPUT, ROLE_TARGET, ROLE_IGNORED } Role;

/* Finds columns by name: in the same letter case if there is one, and otherwise in any. */
typedef struct {
    GHashTable *exact, *folded;
} NameIndex;

static void index_name(GHashTable *names, char *name, int column)
{
    g_hash_table_insert(names, name,
                        GINT_TO_POINTER(g_hash_table_contains(names, name) ? AMBIGUOUS : column));
}

static NameIndex name_index(const Table *table)
{
    NameIndex index = {g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (uint32_t i = 0; table->named && i < table->count; i++) {
        index_name(index.exact, table->columns[i].name, (int)i);
        index_name(index.folded, g_utf8_casefold(table->columns[i].name, -1), (int)i);
    }
    return index;
}

static void name_index_clear(NameIndex *index)
{
    g_hash_table_unref(index->exact);
    g_hash_table_unref(index->folded);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NameIndex, name_index_clear)

static int find_name(const NameIndex *index, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    void *column;
    if (g_hash_table_lookup_extended(index->exact, valid, NULL, &column) ||
        g_hash_table_lookup_extended(index->folded, folded, NULL, &column))
        return GPOINTER_TO_INT(column);
    return NOT_FOUND;
}

static int find_number(const Table *table, const char *text)
{
    guint64 number;
    if (g_ascii_string_to_unsigned(text, 10, 1, DATA_MOST_COLUMNS, &number, NULL))
        for (uint32_t i = 0; i < table->count; i++)
            if (table->columns[i].number == number)
                return (int)i;
    return NOT_FOUND;
}

static bool reject_unknown_column(const Table *table, const char *option, const char *item, GError **error)
{
    g_autofree const char **names = g_new0(const char *, table->count + 1);
    for (uint32_t i = 0; table->named && i < table->count; i++)
        names[i] = table->columns[i].name;
    const char *nearest = g_ascii_isdigit(*item) ? NULL : parse_nearest(item, names);
    if (nearest)
        return misuse(error, "%s: %s has no column '%s'; did you mean '%s'?", option, table->path, item,
                      nearest);
    return misuse(error, "%s: %s has no column '%s'; give %sa number from %u to %u", option, table->path,
                  item, table->named ? "a name from its header or " : "", table->columns[0].number,
                  table->columns[table->count - 1].number);
}

/* Gives `role` to each column in `list`, and appends it to `chosen`. */
static bool choose_columns(const Table *table, const char *option, const char *list, Role role, Role *roles,
                           GArray *chosen, GError **error)
{
    g_auto(NameIndex) index = name_index(table);
    bool one_name = !*list || find_name(&index, list) != NOT_FOUND; /* which may have commas in it */
    g_auto(GStrv) items = one_name ? g_strdupv((char *[]){(char *)list, NULL}) : g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        int column = find_name(&index, g_strstrip(*item));
        if (column == NOT_FOUND)
            column = find_number(table, *item);
        if (column == NOT_FOUND)
            return reject_unknown_column(table, option, *item, error);
        if (column == AMBIGUOUS)
            return misuse(error, "%s: %s has several columns named '%s'; give a number", option, table->path,
                          *item);
        if (roles[column] != ROLE_INPUT)
            return misuse(error, "%s: column '%s' is already chosen", option, *item);
        roles[column] = role;
        if (chosen)
            g_array_append_val(chosen, column);
    }
    return true;
}

static bool assign_roles(const Table *table, const DataRequest *request, bool needs_target, Role *roles,
                         GArray *targets, GError **error)
{
    if (request->ignore &&
        !choose_columns(table, "--ignore", request->ignore, ROLE_IGNORED, roles, NULL, error))
        return false;
    if (request->target)
        return choose_columns(table, "--target", request->target, ROLE_TARGET, roles, targets, error);
    for (uint32_t column = table->count; needs_target && targets->len == 0 && column-- > 0;)
        if (roles[column] == ROLE_INPUT) {
            roles[column] = ROLE_TARGET;
            g_array_append_val(targets, column);
        }
    return true;
}

static bool select_goals(const Table *table, const DataRequest *request, GArray *targets,
                         Selection *selection, GError **error)
{
    selection->goals = targets->len;
    selection->goal_columns = g_array_steal(targets, NULL);
    bool labels = request->classify;
    for (uint32_t i = 0; i < selection->goals; i++)
        labels |= table->columns[selection->goal_columns[i]].kind == COLUMN_TEXT;
    if (labels && selection->goals > 1)
        return misuse(error, "classifying takes one column of labels, but --target names %u",
                      selection->goals);
    if (labels) {
        selection->classes = classes_new();
        selection->classes->allow_marks = request->classify;
    }
    return true;
}

bool select_as_requested(const Table *table, const DataRequest *request, bool series, Selection *selection,
                         GError **error)
{
    g_autofree Role *roles = g_new0(Role, table->count);
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(uint32_t));
    if (!assign_roles(table, request, series || !request->unsupervised, roles, targets, error))
        return false;
    if (series && targets->len > 1)
        return misuse(error, "a series is one column, but --target names %u", targets->len);

    selection->input_columns = g_new(uint32_t, table->count);
    for (uint32_t column = 0; column < table->count; column++)
        if (roles[column] == (series ? ROLE_TARGET : ROLE_INPUT))
            selection->input_columns[selection->inputs++] = column;
    if (selection->inputs == 0)
        return misuse(error, "no column of %s is left as an input", table->path);
    return series || request->unsupervised || select_goals(table, request, targets, selection, error);
}

/* Where columns share a name, the one in the old place is meant. */
static int find_as_before(const Table *table, const NameIndex *index, const Column *wanted)
{
    int column = find_name(index, wanted->name);
    if (column == AMBIGUOUS && wanted->place < table->count &&
        strcmp(table->columns[wanted->place].name, wanted->name) == 0)
        return (int)wanted->place;
    return column;
}

static bool match_names(const Table *table, const Column *wanted, uint32_t count, uint32_t *columns,
                        GError **error)
{
    g_auto(NameIndex) index = name_index(table);
    for (uint32_t i = 0; i < count; i++) {
        int column = find_as_before(table, &index, &wanted[i]);
        if (column < 0)
            return failure(error, "%s needs one column named '%s', as in the training data", table->path,
                           wanted[i].name);
        columns[i] = (uint32_t)column;
    }
    return true;
}

static bool match_places(const Table *table, const Scaling *scaling, const Column *goals, bool need_goals,
                         Selection *selection, GError **error)
{
    bool whole = table->count == scaling->table_width;
    if (!whole && scaling->lags && table->count > 1)
        return failure(
            error,
            "%s has %u columns, but the inputs are lags of one series; give it as one column, oldest first",
            table->path, table->count);
    if (!whole && (table->count != selection->inputs || (need_goals && selection->goals)))
        return failure(error, "%s has %u columns, but the training data had %u, of which %u gave inputs",
                       table->path, table->count, scaling->table_width, selection->inputs);
    if (!whole)
        selection->goals = 0;
    for (uint32_t i = 0; i < selection->inputs; i++)
        selection->input_columns[i] = whole ? scaling->input_columns[i].place : i;
    for (uint32_t i = 0; i < selection->goals; i++)
        selection->goal_columns[i] = goals[i].place;
    return true;
}

static Classes *known_classes(const Scaling *scaling)
{
    Classes *classes = classes_new();
    for (uint32_t i = 0; i < scaling->outputs; i++)
        classes_add(classes, scaling->output_columns[i].name);
    classes->closed = true;
    return classes;
}

bool select_as_before(const Table *table, const Scaling *scaling, bool need_goals, Selection *selection,
                      GError **error)
{
    const Column *goals = scaling->classify ? &scaling->label_column : scaling->output_columns;
    selection->inputs = scaling->lags ? 1 : scaling->inputs;
    selection->goals = scaling->lags ? 0 : scaling->classify ? 1 : scaling->outputs;
    selection->input_columns = g_new0(uint32_t, selection->inputs);
    selection->goal_columns = g_new0(uint32_t, selection->goals);

    if (!table->named || !scaling->named) {
        if (!match_places(table, scaling, goals, need_goals, selection, error))
            return false;
    } else if (!match_names(table, scaling->input_columns, selection->inputs, selection->input_columns,
                            error)) {
        return false;
    } else if (!match_names(table, goals, selection->goals, selection->goal_columns,
                            need_goals ? error : NULL)) {
        if (need_goals)
            return false;
        selection->goals = 0;
    }

    for (uint32_t i = 0; !need_goals && i < selection->goals; i++)
        if (table->columns[selection->goal_columns[i]].kind == COLUMN_EMPTY)
            selection->goals = 0;
    if (scaling->classify && selection->goals)
        selection->classes = known_classes(scaling);
    return true;
}
