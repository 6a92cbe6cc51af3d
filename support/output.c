#include "support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    char *path;   /* as the user gave it */
    char *target; /* with symbolic links followed, so that they survive */
    char *draft;  /* NULL when writing directly, and once committed */
    FILE *stream;
};

static bool cannot_write(const char *path, GError **error)
{
    return failure(error, "cannot write %s: %s", path, g_strerror(errno ? errno : EIO));
}

/* `existing` is the file to be replaced, if any: the draft takes its permissions. */
static FILE *open_draft(Output *output, const struct stat *existing)
{
    if (existing && access(output->path, W_OK) != 0)
        return NULL;
    output->target = existing ? realpath(output->path, NULL) : g_strdup(output->path);
    if (!output->target)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *draft = g_build_filename(folder, ".tacsim-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    if (existing)
        fchmod(descriptor, existing->st_mode & 0777);
    output->draft = g_steal_pointer(&draft);
    return fdopen(descriptor, "w");
}

Output *output_open(const char *path, GError **error)
{
    g_autoptr(Output) output = g_new0(Output, 1);
    output->path = g_strdup(path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if ((exists && !S_ISREG(status.st_mode)) || !*path)
        output->stream = fopen(path, "we");
    else
        output->stream = open_draft(output, exists ? &status : NULL);
    if (!output->stream) {
        cannot_write(path, error);
        return NULL;
    }
    return g_steal_pointer(&output);
}

FILE *output_stream(const Output *output)
{
    return output->stream;
}

const char *output_draft_path(const Output *output)
{
    return output->draft ? output->draft : output->path;
}

bool output_commit(Output *output, GError **error)
{
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return cannot_write(output->path, error);
    if (!output->draft)
        return true;
    if (fsync(fileno(output->stream)) != 0 || rename(output->draft, output->target) != 0)
        return cannot_write(output->path, error);
    g_clear_pointer(&output->draft, g_free);
    return true;
}

void output_free(Output *output)
{
    if (!output)
        return;
    if (output->stream)
        fclose(output->stream);
    if (output->draft)
        unlink(output->draft);
    g_free(output->draft);
    g_free(output->target);
    g_free(output->path);
    g_free(output);
}

bool output_write_text(const char *path, const char *text, GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    fputs(text, output->stream);
    return output_commit(output, error);
}

bool output_make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           failure(error, "cannot make the folder %s: %s", path, g_strerror(errno));
}

bool output_is_possible(const char *path, GError **error)
{
    struct stat status;
    if (!path || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))) /* its reader would see an end */
        return true;
    g_autoptr(Output) trial = output_open(path, error);
    return trial;
}
