#include "testbenches/support/running.h"

#include <string.h>
#include <sys/wait.h>

void outcome_clear(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
}

Outcome shell(const char *format, ...)
{
    FORMATTED(script, format);
    assert_non_null(g_getenv("TACSIM"));
    g_autofree char *build = g_path_get_dirname(g_getenv("TACSIM"));
    g_autofree char *path = g_strconcat(build, ":", g_getenv("PATH"), NULL);
    g_autofree char *project = g_get_current_dir();
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    environment = g_environ_setenv(environment, "PROJECT", project, TRUE);
    char *command[] = {"/bin/bash", "-e", "-o", "pipefail", "-c", script, NULL};
    Outcome outcome = {0};
    g_autoptr(GError) error = NULL;
    int status;
    g_spawn_sync(scratch_path(""), command, environment, 0, NULL, NULL, &outcome.out, &outcome.err, &status,
                 &error);
    assert_no_error(error);
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

char *shell_output(const char *format, ...)
{
    FORMATTED(script, format);
    g_auto(Outcome) outcome = shell("%s", script);
    if (outcome.status != 0)
        fail_msg("status %d from: %.600s\n%.300s", outcome.status, script, outcome.err);
    return g_steal_pointer(&outcome.out);
}

json_t *tacsim_record(const char *format, ...)
{
    FORMATTED(words, format);
    g_autofree char *text = shell_output("tacsim %s --format json", words);
    g_autoptr(json_t) record = json_loads(text, 0, NULL);
    assert_non_null(record);
    return record_flatten(record);
}

double number_in(const json_t *record, const char *key)
{
    if (!json_is_number(json_object_get(record, key)))
        fail_msg("no number '%s' in the record", key);
    return json_number_value(json_object_get(record, key));
}

const char *text_in(const json_t *record, const char *key)
{
    if (!json_is_string(json_object_get(record, key)))
        fail_msg("no text '%s' in the record", key);
    return json_string_value(json_object_get(record, key));
}

void assert_refused(int status, const char *arguments, const char *text)
{
    g_auto(Outcome) outcome = shell("tacsim %s", arguments);
    assert_contains(outcome.err, text);
    if (outcome.status != status || *outcome.out || strcspn(outcome.err, "\n") + 1 != strlen(outcome.err))
        fail_msg("tacsim %s: status %d, output '%.80s', messages '%s'", arguments, outcome.status,
                 outcome.out, outcome.err);
}
