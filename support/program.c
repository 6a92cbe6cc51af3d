#include "support/program.h"

#include <gio/gio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool program_is_installed(const char *name, const char *package, GError **error)
{
    g_autofree char *path = g_find_program_in_path(name);
    return path || failure(error, "%s is missing; install the package %s", name, package);
}

static void set_complaint(const char *name, GBytes *complaints, GError **error)
{
    size_t length = 0;
    const char *bytes = g_bytes_get_data(complaints, &length);
    g_autofree char *text = g_strstrip(g_utf8_make_valid(length ? bytes : "", (gssize)length));
    char *last_break = strrchr(text, '\n');
    error_set(error, ERROR_FAILURE, "%s failed%s%s", name, *text ? ": " : "",
              g_strchug(last_break ? last_break : text));
}

/* A file in memory, unlike a pipe, raises no SIGPIPE if the program stops reading. */
static int file_holding(const char *text)
{
    int file = memfd_create("input", MFD_CLOEXEC);
    size_t length = strlen(text);
    if (file < 0 || pwrite(file, text, length, 0) == (ssize_t)length)
        return file;
    close(file);
    return -1;
}

GBytes *program_filter(const char *const *command, const char *package, const char *input, GError **error)
{
    if (!program_is_installed(command[0], package, error))
        return NULL;
    int file = file_holding(input);
    if (file < 0) {
        error_set(error, ERROR_FAILURE, "cannot run %s: no room for its input", command[0]);
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_take_stdin_fd(launcher, file);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) printed = NULL, complaints = NULL;
    g_autoptr(GSubprocess) child = g_subprocess_launcher_spawnv(launcher, command, &cause);
    if (!child || !g_subprocess_communicate(child, NULL, NULL, &printed, &complaints, &cause))
        error_set(error, ERROR_FAILURE, "cannot run %s: %s", command[0], cause->message);
    else if (!g_subprocess_get_successful(child))
        set_complaint(command[0], complaints, error);
    else
        return g_steal_pointer(&printed);
    return NULL;
}
