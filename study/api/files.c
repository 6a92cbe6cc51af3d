/* The files that a study can write, and the one that it can take up again. */
#include "study/api/handle.h"

#include "study/export/export.h"
#include "study/watch/trace.h"

bool tacsim_trace(Tacsim *tacsim, const char *path, uint64_t from, uint64_t to, const char *signals)
{
    Job *job = &tacsim->job;
    if (!tacsim_open(tacsim))
        return false;
    TraceRequest request = {.path = path, .signals = signals, .window = &(Window){from, to}};
    g_autoptr(Trace) trace = trace_new(job->model, job->dataset, &job->run, &request, &tacsim->error);
    if (!trace)
        return false;
    g_clear_pointer(&job->training, training_free);
    job->run.observer = trace_observer(trace);
    TraceSummary summary;
    bool traced = tacsim_train(tacsim) && trace_finish(trace, &summary, &tacsim->error);
    job->run.observer = NULL;
    return traced &&
           (summary.cycles || failure(&tacsim->error, "the run ended before the first cycle of %s", path));
}

bool tacsim_export_verilog(Tacsim *tacsim, const char *folder)
{
    return (tacsim->saved_path ? tacsim_open(tacsim) : tacsim_train(tacsim)) &&
           export_job(&tacsim->job, USUAL_VERILOG_OPTIONS, folder, &tacsim->error);
}

bool tacsim_save(Tacsim *tacsim, const char *path)
{
    return tacsim_train(tacsim) && saved_write(&tacsim->job, &tacsim->options, path, &tacsim->error);
}

bool tacsim_load(Tacsim *tacsim, const char *path)
{
    g_autoptr(Saved) saved = tacsim->error ? NULL : saved_read(path, tacsim->architecture, &tacsim->error);
    if (!saved)
        return false;
    job_clear(&tacsim->job);
    g_free(tacsim->saved_path);
    tacsim->saved_path = g_strdup(path);
    return true;
}
