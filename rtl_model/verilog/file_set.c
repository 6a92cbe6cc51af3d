#include "rtl_model/verilog/file_set.h"

#include "support/output.h"

typedef struct {
    char *path;
    GString *text;
} File;

struct FileSet {
    GArray *list; /* of File */
};

static void file_clear(void *file)
{
    g_free(((File *)file)->path);
    g_string_free(((File *)file)->text, true);
}

FileSet *file_set_new(void)
{
    FileSet *files = g_new(FileSet, 1);
    files->list = g_array_new(false, false, sizeof(File));
    g_array_set_clear_func(files->list, file_clear);
    return files;
}

void file_set_free(FileSet *files)
{
    if (files)
        g_array_unref(files->list);
    g_free(files);
}

GString *file_set_add(FileSet *files, const char *path_format, ...)
{
    va_list arguments;
    va_start(arguments, path_format);
    File file = {g_strdup_vprintf(path_format, arguments), g_string_new(NULL)};
    va_end(arguments);
    g_array_append_val(files->list, file);
    return file.text;
}

bool file_set_is_new_to(const FileSet *files, const char *folder, GError **error)
{
    for (guint i = 0; i < files->list->len; i++) {
        g_autofree char *path = g_build_filename(folder, g_array_index(files->list, File, i).path, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return failure(error, "%s exists and is not from an earlier export; choose another folder", path);
    }
    return true;
}

bool file_set_write(const FileSet *files, const char *folder, GError **error)
{
    for (guint i = 0; i < files->list->len; i++) {
        const File *file = &g_array_index(files->list, File, i);
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!output_make_folder(parent, error) || !output_write_text(path, file->text->str, error))
            return false;
    }
    return true;
}
