#include "testbenches/support/watching.h"

TraceSummary trace_job(Job *job, TraceRequest request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Trace) trace = trace_new(job->model, job->dataset, &job->run, &request, &error);
    assert_no_error(error);
    job->run.observer = trace_observer(trace);
    TraceSummary summary = {0};
    if (experiment_train(job, &error))
        trace_finish(trace, &summary, &error);
    assert_no_error(error);
    return summary;
}

void assert_same_results(const Job *a, const Job *b)
{
    const Training *one = a->training, *other = b->training;
    for (uint32_t run = 0; run < one->test.run_count; run++) {
        assert_int_equal(one->test.runs[run].state_hash, other->test.runs[run].state_hash);
        assert_memory_equal(&one->test.runs[run].end, &other->test.runs[run].end, sizeof(Sample));
    }
    assert_int_equal(tally_saturations(one->saturations), tally_saturations(other->saturations));
    if (one->qformats)
        assert_memory_equal(one->qformats->integer_bits, other->qformats->integer_bits,
                            a->model->net->node_count * sizeof(int));
}
