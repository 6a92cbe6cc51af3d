#include "testbenches/support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *scratch_folder;

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                        struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *lasting_path(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("tacsim-test-XXXXXX", NULL);
        assert_non_null(scratch_folder);
        atexit(remove_scratch_folder);
    }
    return lasting_path(scratch_folder, name);
}

const char *scratch_file(const char *name, const char *text)
{
    const char *path = scratch_path(name);
    remove(path); /* GLib 2.74 does not truncate when it writes in place */
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
    return path;
}

const char *outside_data(const char *name)
{
    const char *path = lasting_path("../shared/data", name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        print_message("skipped: %s is absent\n", path);
        skip();
    }
    return path;
}

char *file_text(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    assert_no_error(error);
    return text;
}

void assert_no_error(const GError *error)
{
    if (error)
        fail_msg("unexpected error: %s", error->message);
}

void assert_error_says(GError **error, const char *text)
{
    assert_contains(*error ? (*error)->message : "(no error)", text);
    g_clear_error(error);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("expected '%s' in: %s", part, text);
}

void assert_between(double value, double low, double high)
{
    if (!(value >= low && value <= high))
        fail_msg("%.10g is not between %.10g and %.10g", value, low, high);
}

void assert_near(double value, double expected, double tolerance)
{
    assert_between(value, expected - tolerance, expected + tolerance);
}
