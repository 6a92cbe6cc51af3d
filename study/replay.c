#include "study/replay.h"

#include <string.h>

#define PLAIN G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:=_"

void replay_append(GString *command, const char *option, const char *value)
{
    if (!value)
        return;
    g_autofree char *quoted = g_shell_quote(value);
    g_string_append_printf(command, " %s %s", option,
                           *value && !value[strspn(value, PLAIN)] ? value : quoted);
}

char *replay_command(const Options *options, const Settings *settings)
{
    GString *command = g_string_new("tacsim train ");
    g_string_append(command, settings->architecture->name);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        g_autofree char *text = settings_text(settings, setting);
        if (settings->given[setting] && settings_has(settings, setting))
            replay_append(command, setting_info(setting)->option, text);
    }
    Options shown = *options;
    memset(shown.settings, 0, sizeof shown.settings);
    shown.jobs = shown.save_qformats = NULL;
    shown.classify &= (settings->architecture->takes & TAKES_GOAL) != 0;
    g_autoptr(GArray) entries = options_entries(&shown, GROUP_DESIGN | GROUP_DATA | GROUP_RUN);
    FOR_EACH_ENTRY (entry, entries) {
        g_autofree char *option = g_strconcat("--", entry->long_name, NULL);
        if (entry->arg != G_OPTION_ARG_NONE)
            replay_append(command, option, entry_text(entry));
        else if (entry_text(entry))
            g_string_append_printf(command, " %s", option);
    }
    return g_string_free(command, FALSE);
}
