#include "rtl_model/waveform/sink.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/output.h"
#include "support/program.h"

struct Sink {
    char *path;
    Output *output;
    GSubprocess *converter; /* NULL for VCD */
    int socket;             /* to the converter, or -1. Unlike a pipe, it can break without a signal */
    int failure;            /* the first errno */
};

/* Ctrl-C is for the run, which then finishes its waveform. */
static void leave_terminal_group(void *unused G_GNUC_UNUSED)
{
    setpgid(0, 0);
}

static bool start_converter(Sink *sink, GError **error)
{
    const char *draft = output_draft_path(sink->output);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return failure(error, "cannot start vcd2fst: %s", g_strerror(errno));
    sink->socket = ends[0];
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_subprocess_launcher_set_child_setup(launcher, leave_terminal_group, NULL, NULL);
    g_autoptr(GError) cause = NULL;
    sink->converter = g_subprocess_launcher_spawn(launcher, &cause, "vcd2fst", "-v", "-", "-f", draft, NULL);
    return sink->converter || failure(error, "cannot start vcd2fst: %s", cause->message);
}

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

bool sink_is_possible(const char *path, GError **error)
{
    if (!has_ending(path, ".vcd") && !has_ending(path, ".fst"))
        return misuse(error, "a waveform's name must end in .vcd or .fst, and '%s' does not", path);
    if (has_ending(path, ".fst") && g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return failure(error, "cannot write %s: FST needs a regular file", path);
    if (has_ending(path, ".fst") && !program_is_installed("vcd2fst", "gtkwave", error))
        return false;
    return output_is_possible(path, error);
}

Sink *sink_open(const char *path, GError **error)
{
    if (!sink_is_possible(path, error))
        return NULL;
    g_autoptr(Sink) sink = g_new(Sink, 1);
    *sink = (Sink){.path = g_strdup(path), .output = output_open(path, error), .socket = -1};
    if (!sink->output || (has_ending(path, ".fst") && !start_converter(sink, error)))
        return NULL;
    return g_steal_pointer(&sink);
}

void sink_write(Sink *sink, const char *text, size_t length)
{
    while (length && !sink->failure) {
        ssize_t written = sink->converter ? send(sink->socket, text, length, MSG_NOSIGNAL)
                                          : write(fileno(output_stream(sink->output)), text, length);
        if (written >= 0) {
            text += written;
            length -= written;
        } else if (errno != EINTR) {
            sink->failure = errno;
        }
    }
}

static bool conversion_failed(const Sink *sink, GError **error)
{
    return failure(error, "cannot write %s: vcd2fst did not finish it; is the disk full?", sink->path);
}

bool sink_check(const Sink *sink, GError **error)
{
    if (!sink->failure)
        return true;
    return sink->converter ? conversion_failed(sink, error)
                           : failure(error, "cannot write %s: %s", sink->path, g_strerror(sink->failure));
}

static bool await_converter(Sink *sink)
{
    if (sink->socket >= 0)
        close(sink->socket);
    sink->socket = -1;
    return !sink->converter || g_subprocess_wait_check(sink->converter, NULL, NULL);
}

/* vcd2fst reports no failed write. An FST file is a chain of blocks, each a type and a big-endian length
 * that counts itself, and the block of names comes last. */
static bool is_whole_fst(const char *path)
{
    enum { NAMES_GZIP = 4, NAMES_LZ4 = 6, NAMES_LZ4_TWICE = 7 };
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    size_t left = file ? g_mapped_file_get_length(file) : 0;
    const char *block = left ? g_mapped_file_get_contents(file) : NULL;
    for (uint64_t length; left > sizeof length; block += 1 + length, left -= 1 + length) {
        memcpy(&length, block + 1, sizeof length);
        length = GUINT64_FROM_BE(length);
        if (length < sizeof length || length >= left)
            return false;
        if (1 + length == left)
            return *block == NAMES_GZIP || *block == NAMES_LZ4 || *block == NAMES_LZ4_TWICE;
    }
    return false;
}

bool sink_commit(Sink *sink, GError **error)
{
    if (!sink_check(sink, error))
        return false;
    if (sink->converter && !(await_converter(sink) && is_whole_fst(output_draft_path(sink->output))))
        return conversion_failed(sink, error);
    return output_commit(sink->output, error);
}

void sink_free(Sink *sink)
{
    if (!sink)
        return;
    if (!await_converter(sink)) {
        g_autofree char *names = g_strconcat(output_draft_path(sink->output), ".hier", NULL);
        unlink(names); /* vcd2fst's own draft */
    }
    g_clear_object(&sink->converter);
    output_free(sink->output);
    g_free(sink->path);
    g_free(sink);
}
