/* Exporting a job: trained from its seed, or as a saved model left it. */
#include "study/export/export.h"

Export export_of_job(const Job *job, VerilogOptions options)
{
    options.start = job->run.resume;
    return (Export){.model = job->model, .dataset = job->dataset, .run = &job->run, .options = options};
}

bool export_job(const Job *job, VerilogOptions options, const char *folder, GError **error)
{
    Export export = export_of_job(job, options);
    g_autoptr(Circuit) saved =
        job->training ? NULL : circuit_new(job->model->net, job->model->settings.arithmetic, job->qformats);
    export.circuit = job->training ? job->training->circuit : saved;
    export.trained = job->training ? job->training->last.state : job->start.state;
    return export_verilog(&export, folder, error);
}
