#include "study/baselines/method.h"

const Baseline *const baselines[] = {&tbl_baseline, &loc_baseline, &lbg_baseline, NULL};

const Baseline *baseline_find(const char *name)
{
    for (const Baseline *const *baseline = baselines; *baseline; baseline++)
        if (g_ascii_strcasecmp(name, (*baseline)->name) == 0)
            return *baseline;
    return NULL;
}

static bool complete(const Baseline *baseline, BaselineSettings *settings, GError **error)
{
    const BaselineSettings *usual = &baseline->usual;
    const char *idle = settings->levels && !usual->levels         ? "--levels"
                       : settings->kappa && !usual->kappa         ? "--kappa"
                       : settings->codewords && !usual->codewords ? "-K"
                       : settings->cycles && !usual->cycles       ? "--cycles"
                       : settings->runs && !usual->runs           ? "--runs"
                                                                  : NULL;
    if (idle)
        return misuse(error, "%s has no effect on %s", idle, baseline->name);
    settings->levels = settings->levels ? settings->levels : usual->levels;
    settings->kappa = settings->kappa ? settings->kappa : usual->kappa;
    settings->codewords = settings->codewords ? settings->codewords : usual->codewords;
    settings->cycles = settings->cycles ? settings->cycles : usual->cycles;
    settings->runs = settings->runs ? settings->runs : usual->runs;
    return true;
}

static GArray *plan_curve(const BaselineSettings *settings)
{
    GArray *curve = g_array_new(false, false, sizeof(BaselinePoint));
    BaselinePoint point = {.cycles = 1};
    for (int i = 0; settings->curve && point.cycles < settings->cycles; i++) {
        g_array_append_val(curve, point);
        point.cycles = i % 3 == 1 ? point.cycles / 2 * 5 : point.cycles * 2;
    }
    point.cycles = settings->cycles;
    return g_array_append_val(curve, point);
}

static double place_of_largest(const double *values, uint32_t count)
{
    uint32_t largest = 0;
    for (uint32_t i = 1; i < count; i++)
        if (values[i] > values[largest])
            largest = i;
    return largest;
}

static void recall_all(const BaselineMethod *method, void *learner, const Dataset *dataset, double *results)
{
    const Scaling *shape = &dataset->scaling;
    g_autofree double *likelihoods = g_new(double, shape->outputs);
    for (size_t row = 0; row < dataset->test.count; row++) {
        double *result = results + row * dataset_result_width(dataset);
        method->recall(learner, dataset->test.x + row * shape->inputs,
                       shape->classify ? likelihoods : result);
        if (shape->classify)
            *result = place_of_largest(likelihoods, shape->outputs);
    }
}

static bool add_run(const BaselineMethod *method, const Dataset *dataset, uint32_t run,
                    BaselineResult *result, GError **error)
{
    void *learner = method->create(dataset, &result->settings, result->settings.seed + run, error);
    if (!learner)
        return false;
    double share = 1.0 / MAX(result->settings.runs, 1);
    bool trained = true;
    for (uint32_t i = 0; i < result->curve->len; i++) {
        BaselinePoint *point = &g_array_index(result->curve, BaselinePoint, i);
        trained = method->train(learner, point->cycles, error);
        if (!trained)
            break;
        recall_all(method, learner, dataset, result->results);
        Score score = score_results(dataset, result->results);
        point->score.nmse += share * score.nmse;
        point->score.r2 += share * score.r2;
        point->score.error_percent += share * score.error_percent;
        result->score = point->score;
    }
    result->stored_numbers = method->stored_numbers(learner);
    method->destroy(learner);
    return trained;
}

static bool add_runs(const Baseline *baseline, const Dataset *dataset, BaselineResult *result, GError **error)
{
    if (baseline->unsupervised != (dataset_task(dataset) == TASK_QUANTISE))
        return misuse(error, "%s needs data %s a target", baseline->name,
                      baseline->unsupervised ? "without" : "with");
    if (!complete(baseline, &result->settings, error))
        return false;
    result->curve = plan_curve(&result->settings);
    result->results = allocate_array((size_t)dataset->test.count * dataset_result_width(dataset),
                                     sizeof(double), "the results", error);
    if (!result->results)
        return false;
    /* The first run goes last, so that its results remain. */
    for (uint32_t run = MAX(result->settings.runs, 1); run-- > 0;)
        if (!add_run(baseline->method, dataset, run, result, error))
            return false;
    return true;
}

BaselineResult *baseline_run(const Baseline *baseline, const BaselineSettings *settings,
                             const Dataset *dataset, GError **error)
{
    g_autoptr(BaselineResult) result = g_new0(BaselineResult, 1);
    result->settings = *settings;
    if (!add_runs(baseline, dataset, result, error))
        return NULL;
    g_autofree char *title = baseline->method->title(&result->settings);
    const Scaling *shape = &dataset->scaling;
    result->title = shape->outputs ? g_strdup_printf("%s, M=%u, N=%u", title, shape->inputs, shape->outputs)
                                   : g_strdup_printf("%s, M=%u", title, shape->inputs);
    return g_steal_pointer(&result);
}

void baseline_result_free(BaselineResult *result)
{
    if (!result)
        return;
    if (result->curve)
        g_array_unref(result->curve);
    g_free(result->title);
    g_free(result->results);
    g_free(result);
}
