#include "cli/options.h"

#include <string.h>

#include "cli/clobber.h"
#include "support/parse.h"

static bool is_shared_option(const char *name)
{
    Options unused = {0};
    g_autoptr(GArray) entries =
        options_entries(&unused, GROUP_DESIGN | GROUP_DATA | GROUP_RUN | GROUP_FORMAT);
    FOR_EACH_ENTRY (entry, entries)
        if (g_str_equal(entry->long_name, name))
            return true;
    return false;
}

static bool unknown_option(const Command *command, const GArray *entries, const char *typed, GError **error)
{
    g_autofree const char **names = g_new0(const char *, entries->len + 1);
    for (unsigned i = 0; i < entries->len; i++)
        names[i] = g_array_index(entries, GOptionEntry, i).long_name;
    g_autofree char *name = g_strndup(typed, strcspn(typed, "="));
    const char *bare = name + strspn(name, "-");
    if (is_shared_option(bare) && !g_strv_contains(names, bare))
        return misuse(error, "%s takes no %s; `tacsim %s --help` lists its options", command->name, name,
                      command->name);
    const char *nearest = parse_nearest(bare, names);
    if (nearest)
        return misuse(error, "unknown option %s; did you mean --%s?", name, nearest);
    return misuse(error, "unknown option %s; `tacsim %s --help` lists the options", name, command->name);
}

/* What the parser left: unknown options, and operands. */
static bool take_rest(Options *options, const Command *command, const GArray *entries, char **rest,
                      GError **error)
{
    bool takes_operand = command->operands && *command->operands;
    for (; *rest; rest++) {
        if (**rest == '-' && (*rest)[1])
            return unknown_option(command, entries, *rest, error);
        if (options->operand || !takes_operand)
            return misuse(error, "unexpected argument '%s'", *rest);
        options->operand = g_strdup(*rest);
    }
    return options->operand || !takes_operand || *command->operands == '[' ||
           misuse(error, "%s needs %s; `tacsim %s --help` has examples", command->name, command->operands,
                  command->name);
}

static GOptionContext *context_for(const Command *command, const GArray *entries)
{
    g_autofree char *program = g_strconcat("tacsim ", command->name, NULL);
    g_set_prgname(program);
    GOptionContext *context = g_option_context_new(command->operands);
    g_autoptr(GString) examples = g_string_new("Examples:\n");
    g_string_append(examples, command->examples);
    g_strchomp(examples->str);
    g_string_set_size(examples, strlen(examples->str));
    g_string_replace(examples, "\n", "\n  ", 0);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples->str);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_option_context_add_main_entries(context, (const GOptionEntry *)entries->data, NULL);
    return context;
}

bool options_parse(Options *options, const Command *command, unsigned groups, const GOptionEntry *own,
                   char **argv, GError **error)
{
    g_autoptr(GArray) entries = options_entries(options, groups);
    entries_add(entries, own);
    g_autoptr(GOptionContext) context = context_for(command, entries);
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &arguments, &problem))
        return misuse(error, "%c%s", g_ascii_tolower(problem->message[0]), problem->message + 1);
    return take_rest(options, command, entries, arguments + 1, error) &&
           check_no_clobbering(entries, error) &&
           (!options->format || style_parse(options->format, &options->style, error));
}
