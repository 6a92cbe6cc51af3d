#include "study/train/codebook.h"

#include <math.h>
#include <string.h>

#include "rtl_model/engine/evaluator.h"
#include "study/experiment.h"

typedef struct {
    Observer observer;
    const Job *job;
    CodebookSample *samples;
    size_t count, taken;
    const Circuit *circuit;
} Follower;

size_t codebook_nearest(const Design *design, const double *centres, const double *x)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t k = 0; k < design->k; k++) {
        double distance = 0;
        for (uint32_t i = 0; i < design->m; i++, centres++)
            distance += (x[i] - *centres) * (x[i] - *centres);
        nearest = distance < least ? k : nearest;
        least = MIN(distance, least);
    }
    return nearest;
}

static double *centres_in(const Circuit *circuit, const Value *state)
{
    Signal bank = net_find(circuit->net, "partition.centre");
    double *centres = g_new0(double, bank->shape.count);
    for (size_t i = 0; i < bank->shape.count; i++)
        centres[i] = circuit_real(circuit, bank, state[bank->first + i]);
    return centres;
}

double *codebook_centres(const Job *job)
{
    return centres_in(job->training->circuit, job->training->last.state);
}

static double ntsv_at(const Job *job, const double *centres, uint64_t cycle)
{
    const Design *design = &job->model->settings.design;
    size_t numbers = (size_t)job->dataset->test.count * design->m;
    g_autofree double *moved = g_new(double, numbers);
    g_autofree double *codewords = g_new(double, numbers);
    Dataset view = dataset_at(job->dataset, cycle, moved);
    for (size_t i = 0; i < numbers; i += design->m)
        memcpy(codewords + i, centres + codebook_nearest(design, centres, view.test.x + i) * design->m,
               design->m * sizeof(double));
    return score_results(&view, codewords).nmse;
}

static bool take_sample(Follower *follower, Engine *engine, const Span *span, GError **error)
{
    const Circuit *circuit = follower->circuit;
    g_autoptr(Evaluator) evaluator = evaluator_new(circuit, error);
    if (!evaluator)
        return false;
    engine->type->store(engine, 0, evaluator_state(evaluator));
    if (!evaluator_settle(evaluator, span->phase, &follower->job->dataset->train, span->rows[0], error))
        return false;
    Signal rate = net_find(circuit->net, "rate.eta_km");
    rate = rate ? rate : net_find(circuit->net, "rate.eta");
    g_autofree double *centres = centres_in(circuit, evaluator_state(evaluator));
    CodebookSample *sample = &follower->samples[follower->taken++];
    sample->rate = circuit_real(circuit, rate, *evaluator_values(evaluator, rate));
    sample->ntsv = ntsv_at(follower->job, centres, sample->cycle);
    return true;
}

static bool begin(Observer *observer, const EngineSetup *setup, GError **error G_GNUC_UNUSED)
{
    Follower *follower = (Follower *)observer;
    follower->circuit = setup->circuit;
    follower->taken = 0;
    return true;
}

static bool train_span(Observer *observer, Engine *engine, const Span *span, Tally *tally, GError **error)
{
    Follower *follower = (Follower *)observer;
    for (size_t done = 0; done < span->cycles;) {
        uint64_t due =
            follower->taken < follower->count ? follower->samples[follower->taken].cycle : UINT64_MAX;
        size_t stop = MIN(due - span->start.cycle, span->cycles);
        if (!engine->type->train(engine, span->phase, span->rows + done, stop - done, tally, error) ||
            (span->start.cycle + stop == due && !take_sample(follower, engine, span, error)))
            return false;
        done = stop;
    }
    return true;
}

bool codebook_follow(Job *job, CodebookSample *samples, size_t count, GError **error)
{
    Follower follower = {{begin, train_span}, job, samples, .count = count};
    job->run.observer = &follower.observer;
    bool trained = experiment_train(job, error);
    job->run.observer = NULL;
    return trained;
}
