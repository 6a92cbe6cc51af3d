/* Finds the command, and turns its error into a message and an exit status. */
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/progress.h"
#include "support/parse.h"

static const Command *const commands[] = {
    &tables_command, &cost_command,   &train_command,   &sweep_command,
    &export_command, &report_command, &predict_command,
};

void say(const char *format, ...)
{
    progress_erase();
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "tacsim: %s\n", text);
}

static void write_usage(FILE *stream)
{
    fputs("tacsim simulates parallel hardware that learns on line, to the cycle and to the bit.\n\n"
          "Usage: tacsim COMMAND [OPTION...]\n\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`tacsim COMMAND --help` lists a command's options, with examples; `tacsim --version` gives the "
          "version.\n",
          stream);
}

static bool dispatch(char **argv, GError **error)
{
    if (!argv[0]) {
        write_usage(stderr);
        return misuse(error, "name a command");
    }
    if (g_str_equal(argv[0], "help") && argv[1])
        return dispatch((char *[]){argv[1], "--help", NULL}, error);
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[0])) {
        write_usage(stdout);
        return true;
    }
    if (g_str_equal(argv[0], "--version")) {
        puts("tacsim " TACSIM_VERSION);
        return true;
    }
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        names[i] = commands[i]->name;
    int position;
    return parse_choice(argv[0], "command", names, &position, error) && commands[position]->run(argv, error);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    /* Only the character set follows the user's locale: numbers always have a decimal point. */
    setlocale(LC_CTYPE, "");
    /* A closed pipe or a file-size limit is then an error like any other, and drafts are cleared away. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    g_autoptr(GError) error = NULL;
    if (dispatch(argv + 1, &error) && (fflush(stdout) != 0 || ferror(stdout))) {
        if (errno == EPIPE)
            return ERROR_FAILURE;
        failure(&error, "cannot write the results: %s", g_strerror(errno));
    }
    progress_erase();
    if (!error)
        return 0;
    say("%s", error->message);
    return g_error_matches(error, TACSIM_ERROR, ERROR_USAGE) ? ERROR_USAGE : ERROR_FAILURE;
}
