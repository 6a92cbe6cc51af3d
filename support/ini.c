#include "support/ini.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static char *read_text(const char *path, GError **error)
{
    FILE *file = fopen(path, "re");
    g_autofree char *text = g_malloc(LARGEST_INI_FILE + 2);
    size_t length = file ? fread(text, 1, LARGEST_INI_FILE + 1, file) : 0;
    text[length] = '\0';
    bool read = false;
    if (!file || ferror(file))
        failure(error, "cannot read %s: %s", path, g_strerror(errno));
    else if (length > LARGEST_INI_FILE)
        failure(error, "%s is larger than the limit of 1 MB", path);
    else
        read = strlen(text) == length || failure(error, "%s is not UTF-8 text: save it as UTF-8", path);
    if (file)
        fclose(file);
    return read ? g_utf8_make_valid(text, -1) : NULL;
}

/* Leaves only what GKeyFile reads. */
static char *plain_lines(const char *text)
{
    if (g_str_has_prefix(text, "\xef\xbb\xbf"))
        text += 3;
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL); /* no-break spaces become plain */
    g_auto(GStrv) lines = g_strsplit_set(g_strdelimit(normal, "\"", ' '), "\r\n", -1);
    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, "#;")] = '\0';
        g_strstrip(*line);
    }
    g_autofree char *joined = g_strjoinv("\n", lines);
    return g_ascii_strdown(joined, -1);
}

static bool visit_section(GKeyFile *file, const char *path, const char *section, IniVisitor *visit,
                          void *context, GError **error)
{
    g_auto(GStrv) keys = g_key_file_get_keys(file, section, NULL, NULL);
    g_autofree char *trimmed = g_strstrip(g_strdup(section));
    for (char **key = keys; *key; key++) {
        g_autofree char *place = g_strdup_printf("%s: [%s] %s", path, trimmed, *key);
        g_autofree char *value = g_key_file_get_value(file, section, *key, NULL);
        if (!visit(context, &(IniEntry){trimmed, *key, value, place}, error))
            return false;
        if (g_strv_contains((const char *const *)key + 1, *key))
            return failure(error, "%s is given twice", place);
    }
    return true;
}

bool ini_read(const char *path, IniVisitor *visit, void *context, GError **error)
{
    g_autofree char *text = read_text(path, error);
    if (!text)
        return false;
    g_autofree char *lines = plain_lines(text);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) problem = NULL;
    if (!g_key_file_load_from_data(file, lines, -1, G_KEY_FILE_KEEP_TRANSLATIONS, &problem))
        return failure(error, "%s is not an INI file: %.200s", path, problem->message);
    g_auto(GStrv) sections = g_key_file_get_groups(file, NULL);
    if (!*sections)
        return failure(error, "%s is empty", path);
    for (char **section = sections; *section; section++)
        if (!visit_section(file, path, *section, visit, context, &problem))
            return failure(error, "%s", problem->message);
    return true;
}
