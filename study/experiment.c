#include "study/experiment.h"

static bool read_options(Options *options, char **words, GError **error)
{
    while (*words) {
        const char *name = *words++;
        const char *value = *words && **words != '-' ? *words++ : "";
        if (!options_set(options, GROUP_DESIGN | GROUP_DATA | GROUP_RUN, name, value, error))
            return false;
    }
    return true;
}

bool experiment_open(Job *job, const char *arguments, GError **error)
{
    g_auto(GStrv) words = NULL;
    g_auto(Options) options = {0};
    if (!g_shell_parse_argv(arguments, NULL, &words, error))
        return false;
    const Architecture *architecture = architecture_find(words[0], error);
    return architecture && read_options(&options, words + 1, error) &&
           job_open(job, &options, architecture, error);
}

bool experiment_train(Job *job, GError **error)
{
    g_clear_pointer(&job->training, training_free);
    return job_run(job, &(Options){0}, error);
}
