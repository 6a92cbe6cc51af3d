#include "rtl_model/engine/native/compilation.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rtl_model/engine/native/code_cache.h"
#include "rtl_model/engine/native/printer.h"

/* The code is in vectors already, and nothing unwinds through it. */
#define FLAGS                                                                                         \
    "-std=c11 -O2 -ffp-contract=off -fwrapv -fno-tree-vectorize -fno-stack-protector -w -pipe -fPIC " \
    "-shared "                                                                                        \
    "-nostdlib -o circuit.so circuit.c -lgcc"

/* These are worth a quarter of a small circuit's time, but only GCC knows them: keep constants in memory, and
 * interleave the circuit's chains of operators. If the compiler fails with them, it is asked again without.
 */
#define TUNING                                                                              \
    "-mtune=native -mtune-ctrl=^inter_unit_moves_to_vec -fschedule-insns -fsched-pressure " \
    "-fno-tree-reassoc -fno-tree-ter -fno-tree-pre -fno-code-hoisting"

enum { POLL_MICROSECONDS = 1000 };

struct Compilation {
    char *key, *source, *flags;
    int users; /* under the registry's lock; the rest is under its own */
    GMutex lock;
    int attempts;
    GPid compiler; /* or 0 */
    char *workshop;
    void *library;
};

G_LOCK_DEFINE_STATIC(registry);
static GSList *registry;

static int has_key(const void *compilation, const void *key)
{
    return g_strcmp0(((const Compilation *)compilation)->key, key);
}

Compilation *compilation_find(const char *source, const InstructionSet *instruction_set)
{
    struct utsname system = {0};
    uname(&system);
    g_autofree char *flags = g_strconcat(FLAGS " ", instruction_set->compiler_flags, NULL);
    g_autofree char *content = g_strjoin("\n", system.machine, flags, TUNING, source, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, content, -1);

    G_LOCK(registry);
    GSList *known = g_slist_find_custom(registry, key, has_key);
    Compilation *compilation = known ? known->data : g_new0(Compilation, 1);
    if (!known) {
        *compilation =
            (Compilation){g_strdup(key), g_strdup(source), g_strdup(flags), .library = code_cache_open(key)};
        g_mutex_init(&compilation->lock);
        registry = g_slist_prepend(registry, compilation);
    }
    compilation->users++;
    G_UNLOCK(registry);
    return compilation;
}

/* In a group of its own, the compiler can be ended together with the programs that it starts. */
static void lead_own_group(void *unused G_GNUC_UNUSED)
{
    setpgid(0, 0);
}

static bool spawn_compiler(Compilation *compilation)
{
    g_autofree char *line = g_strjoin(" ", compilation->attempts++ ? "" : TUNING, compilation->flags, NULL);
    const char *named = g_getenv("TACSIM_CC");
    g_autofree char *found = g_find_program_in_path(named && *named ? named : "cc");
    if (!found || !(compilation->workshop = code_cache_workshop()))
        return false;
    g_autofree char *path = g_build_filename(compilation->workshop, "circuit.c", NULL);
    g_autofree char *program = g_canonicalize_filename(found, NULL);
    g_auto(GStrv) flags = g_strsplit(g_strstrip(line), " ", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, program);
    g_strv_builder_addv(words, (const char **)flags);
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", compilation->workshop, TRUE);
    return g_file_set_contents_full(path, compilation->source, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL) &&
           g_spawn_async(compilation->workshop, command, environment,
                         G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                         lead_own_group, NULL, &compilation->compiler, NULL);
}

static void leave_workshop(Compilation *compilation)
{
    if (compilation->workshop)
        code_cache_discard(compilation->workshop);
    g_clear_pointer(&compilation->workshop, g_free);
    compilation->compiler = 0;
}

static void start_compiler(Compilation *compilation)
{
    if (!spawn_compiler(compilation))
        leave_workshop(compilation);
}

void compilation_start(Compilation *compilation)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&compilation->lock);
    if (!compilation->library && !compilation->attempts)
        start_compiler(compilation);
}

/* `options` are waitpid's. False if the compiler is still at work. */
static bool collect(Compilation *compilation, int options)
{
    int status;
    pid_t ended;
    while ((ended = waitpid(compilation->compiler, &status, options)) < 0 && errno == EINTR) {
    }
    if (!ended)
        return false;
    g_autofree char *object = g_build_filename(compilation->workshop, "circuit.so", NULL);
    if (ended > 0 && g_spawn_check_wait_status(status, NULL) && code_cache_add(compilation->key, object))
        compilation->library = code_cache_open(compilation->key);
    leave_workshop(compilation);
    return true;
}

static bool is_at_work(Compilation *compilation)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&compilation->lock);
    if (compilation->compiler && collect(compilation, WNOHANG) && !compilation->library &&
        compilation->attempts == 1)
        start_compiler(compilation);
    return compilation->compiler;
}

SpecialisedFunction *compilation_await(Compilation *compilation, double seconds)
{
    gint64 start = g_get_monotonic_time();
    while (is_at_work(compilation) && (double)(g_get_monotonic_time() - start) < seconds * G_USEC_PER_SEC)
        g_usleep(POLL_MICROSECONDS);
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&compilation->lock);
    return compilation->library ? (SpecialisedFunction *)dlsym(compilation->library, SPECIALISED_NAME) : NULL;
}

void compilation_release(Compilation *compilation)
{
    if (!compilation)
        return;
    G_LOCK(registry);
    bool last = --compilation->users == 0;
    if (last)
        registry = g_slist_remove(registry, compilation);
    G_UNLOCK(registry);
    if (!last)
        return;
    if (compilation->compiler) {
        kill(-compilation->compiler, SIGKILL);
        collect(compilation, 0);
    }
    if (compilation->library)
        dlclose(compilation->library);
    g_mutex_clear(&compilation->lock);
    g_free(compilation->key);
    g_free(compilation->source);
    g_free(compilation->flags);
    g_free(compilation);
}
