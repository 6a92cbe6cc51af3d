#include "cli/clobber.h"

#include <sys/stat.h>

static const char *const reading[] = {"data", "test", "costs", "qformats", "resume", "state", NULL};
static const char *const writing[] = {"save",      "save-qformats", "curve", "coded",   "trace",
                                      "probe-log", "dot",           "plot",  "journal", NULL};

static const char *path_in(const GOptionEntry *entry, const char *const *options)
{
    return g_strv_contains(options, entry->long_name) ? entry_text(entry) : NULL;
}

/* Writing a newer file of the same kind in place is what the user means. */
static bool renews(const char *writer, const char *reader)
{
    return (g_str_equal(writer, "save") && g_str_equal(reader, "resume")) ||
           (g_str_equal(writer, "save-qformats") && g_str_equal(reader, "qformats"));
}

static bool is_same_file(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool is_same_new_file(const char *one, const char *other)
{
    g_autofree char *a = g_canonicalize_filename(one, NULL);
    g_autofree char *b = g_canonicalize_filename(other, NULL);
    return g_str_equal(a, b) && !g_file_test(a, G_FILE_TEST_EXISTS);
}

bool check_no_clobbering(const GArray *entries, GError **error)
{
    FOR_EACH_ENTRY (writer, entries) {
        const char *path = path_in(writer, writing);
        FOR_EACH_ENTRY (other, entries) {
            if (!path || other == writer || renews(writer->long_name, other->long_name))
                continue;
            const char *read = path_in(other, reading), *written = path_in(other, writing);
            if ((read && is_same_file(path, read)) ||
                (written && (is_same_file(path, written) || is_same_new_file(path, written))))
                return misuse(error, "--%s would write over %s, the file of --%s", writer->long_name, path,
                              other->long_name);
        }
    }
    return true;
}
