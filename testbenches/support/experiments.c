#include "testbenches/support/experiments.h"

Job job_of(const char *format, ...)
{
    FORMATTED(words, format);
    Job job = {0};
    g_autoptr(GError) error = NULL;
    experiment_open(&job, words, &error);
    assert_no_error(error);
    return job;
}

Job trained(const char *format, ...)
{
    FORMATTED(words, format);
    Job job = job_of("%s", words);
    g_autoptr(GError) error = NULL;
    experiment_train(&job, &error);
    assert_no_error(error);
    return job;
}

void assert_experiment_refused(const char *arguments, const char *text)
{
    g_auto(Job) job = {0};
    GError *error = NULL;
    assert_false(experiment_open(&job, arguments, &error) && experiment_train(&job, &error));
    assert_error_says(&error, text);
}

double final_value(const Job *job, const char *path, size_t element)
{
    Signal bank = net_find(job->model->net, path);
    assert_non_null(bank);
    assert_true(element < bank->shape.count);
    return circuit_real(job->training->circuit, bank, job->training->last.state[bank->first + element]);
}

uint32_t row_at(const Job *job, Position at)
{
    uint32_t row;
    plan_rows(&(Plan){job->model->net, job->dataset, job->run.cycles}, job->run.seed, &at, 1, &row);
    return row;
}

double mean_nmse(const PassResult *pass)
{
    return summary_at_end(pass).mean.nmse;
}

void assert_nmse_below(const Job *job, double limit)
{
    assert_between(mean_nmse(&job->training->test), 0, limit);
    assert_between(mean_nmse(&job->training->ideal), 0, limit);
}
