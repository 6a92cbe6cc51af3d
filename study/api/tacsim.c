/* A study's life: its options, its training and its results. */
#include "study/api/handle.h"

#include <math.h>
#include <stdlib.h>

#include "study/print/results.h"

Tacsim *tacsim_new(const char *name, TacsimBuilder *build)
{
    Tacsim *tacsim = g_new0(Tacsim, 1);
    tacsim->strings = g_string_chunk_new(1024);
    name = g_string_chunk_insert(tacsim->strings, name);
    Design usual = {.k = 8, .layers = 1, .hidden = {10}, .rate = 0.01};
    unsigned takes = TAKES_K | TAKES_GOAL | TAKES_HIDDEN | TAKES_ALPHA | TAKES_RATE | TAKES_TABLES;
    tacsim->own =
        (Architecture){.name = name, .title = name, .takes = takes, .usual = {usual, usual}, .build = build};
    tacsim->architecture = build ? &tacsim->own : architecture_find(name, &tacsim->error);
    return tacsim;
}

void tacsim_free(Tacsim *tacsim)
{
    if (!tacsim)
        return;
    job_clear(&tacsim->job);
    options_clear(&tacsim->options);
    g_free(tacsim->saved_path);
    g_string_chunk_free(tacsim->strings);
    g_clear_error(&tacsim->error);
    g_free(tacsim);
}

const char *tacsim_error(const Tacsim *tacsim)
{
    return tacsim->error ? tacsim->error->message : NULL;
}

void tacsim_set(Tacsim *tacsim, const char *option, const char *value)
{
    if (!tacsim->error &&
        options_set(&tacsim->options, GROUP_DESIGN | GROUP_DATA | GROUP_RUN, option, value, &tacsim->error))
        job_clear(&tacsim->job);
}

bool tacsim_open(Tacsim *tacsim)
{
    if (tacsim->error || tacsim->job.model)
        return !tacsim->error;
    if (tacsim->saved_path)
        return job_resume(&tacsim->job, &tacsim->options, tacsim->saved_path, tacsim->architecture,
                          &tacsim->error);
    return job_open(&tacsim->job, &tacsim->options, tacsim->architecture, &tacsim->error);
}

bool tacsim_train(Tacsim *tacsim)
{
    return tacsim_open(tacsim) &&
           (tacsim->job.training || job_run(&tacsim->job, &tacsim->options, &tacsim->error));
}

/* Costing needs no data unless the data is to set the sizes. */
static Model *model_to_cost(Tacsim *tacsim)
{
    Settings settings;
    if (tacsim->options.data || tacsim->saved_path || tacsim->job.model)
        return tacsim_open(tacsim) ? model_new(&tacsim->job.model->settings, NULL, &tacsim->error) : NULL;
    if (tacsim->error || !options_settings(&tacsim->options, tacsim->architecture, &settings, &tacsim->error))
        return NULL;
    return model_new(&settings, NULL, &tacsim->error);
}

const char *tacsim_results(Tacsim *tacsim, const char *format)
{
    const Job *job = &tacsim->job;
    Style style;
    if (tacsim->error || !style_parse(format, &style, &tacsim->error))
        return NULL;
    g_autoptr(Model) untrained = job->training ? NULL : model_to_cost(tacsim);
    g_autofree char *text = NULL;
    size_t length;
    FILE *stream = tacsim->error ? NULL : open_memstream(&text, &length);
    if (!stream)
        return NULL;
    results_write(job->training ? job->model : untrained, job->dataset, job->training, style, stream);
    fclose(stream);
    return g_string_chunk_insert_const(tacsim->strings, text);
}

double tacsim_figure(Tacsim *tacsim, const char *name)
{
    const char *text = tacsim_results(tacsim, "json");
    if (!text)
        return NAN;
    g_autoptr(json_t) record = json_loads(text, 0, NULL);
    g_autoptr(json_t) flat = record_flatten(record);
    const json_t *figure = json_object_get(flat, name);
    if (json_is_number(figure))
        return json_number_value(figure);
    misuse(&tacsim->error, "the results have no number named '%s'%s", name,
           tacsim->job.training ? "" : " before tacsim_train");
    return NAN;
}

static TacsimRows rows_of(const Patterns *patterns)
{
    return (TacsimRows){patterns->count, patterns->x, patterns->goal};
}

TacsimRows tacsim_training_rows(Tacsim *tacsim)
{
    return tacsim_open(tacsim) ? rows_of(&tacsim->job.dataset->train) : (TacsimRows){0};
}

TacsimRows tacsim_test_rows(Tacsim *tacsim)
{
    return tacsim_open(tacsim) ? rows_of(&tacsim->job.dataset->test) : (TacsimRows){0};
}
