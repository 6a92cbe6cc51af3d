#include "study/report/contest.h"

#include <math.h>

static const Architecture *const entered[] = {
    [ENTRANT_HET] = &het_architecture,
    [ENTRANT_RBF] = &rbf_architecture,
    [ENTRANT_BP] = &bp_architecture,
    &cep_architecture,
};

/* However briefly CEP trains, it passes over all the rows twice for each unit. */
enum { MOST_ROWS_FOR_CEP = 50000 };

/* The thesis states a horizon of 85, but its errors are nearer to those of 6. */
static const struct {
    const char *name, *title;
    DataRequest request;
    bool repeats_hardware;
} thesis_tasks[] = {
    {"mackey-glass", "Mackey-Glass", {.source = "mackey-glass"}, false},
    {"mackey-glass-6", "Mackey-Glass, 6 ahead", {.source = "mackey-glass", .horizon = 6}, true},
    {"letters", "Synthetic letters", {.source = "letters"}, false},
};

static void contest_free(Contest *contest)
{
    for (int i = 0; i < contest->entrant_count; i++) {
        model_free(contest->entrants[i].parallel);
        model_free(contest->entrants[i].serial);
        g_array_unref(contest->entrants[i].curve);
    }
    dataset_free(contest->dataset);
    g_free(contest->title);
    g_free(contest);
}

static bool enter(Contest *contest, const Architecture *architecture, const Hardware *hardware,
                  GError **error)
{
    Entrant *entrant = &contest->entrants[contest->entrant_count];
    *entrant = (Entrant){.title = architecture->title,
                         .colour = contest->entrant_count++,
                         .curve = g_array_new(FALSE, TRUE, sizeof(CurvePoint))};
    Settings settings = settings_new(architecture);
    settings.hardware = *hardware;
    if (!(entrant->parallel = model_new(&settings, contest->dataset, error)))
        return false;
    settings.hardware.serial = true;
    return (entrant->serial = model_new(&settings, contest->dataset, error));
}

static Contest *add_contest(GPtrArray *contests, const DataRequest *request, const Hardware *hardware,
                            GError **error)
{
    Contest *contest = g_new0(Contest, 1);
    g_ptr_array_add(contests, contest);
    if (!(contest->dataset = dataset_load(request, error)))
        return NULL;
    size_t count =
        contest->dataset->train.count <= MOST_ROWS_FOR_CEP ? G_N_ELEMENTS(entered) : THESIS_ENTRANTS;
    for (size_t i = 0; i < count; i++)
        if (!enter(contest, entered[i], hardware, error))
            return NULL;
    return contest;
}

GPtrArray *contests_new(const Options *options, const Hardware *hardware, GError **error)
{
    g_autoptr(GPtrArray) contests = g_ptr_array_new_with_free_func((GDestroyNotify)contest_free);
    if (options->data) {
        DataRequest request;
        if (!options_data_request(options, &request, error))
            return NULL;
        request.classify = options->classify;
        Contest *contest = add_contest(contests, &request, hardware, error);
        if (!contest)
            return NULL;
        contest->name = "data";
        contest->title = g_utf8_make_valid(contest->dataset->name, -1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(thesis_tasks) && !options->data; i++) {
        Contest *contest = add_contest(contests, &thesis_tasks[i].request, hardware, error);
        if (!contest)
            return NULL;
        contest->name = thesis_tasks[i].name;
        contest->title = g_strdup(thesis_tasks[i].title);
        contest->of_thesis = true;
        contest->repeats_hardware = thesis_tasks[i].repeats_hardware;
    }
    return g_steal_pointer(&contests);
}

double entrant_effort(const Entrant *entrant, const CurvePoint *point, Effort effort)
{
    const Cost *cost = (effort == EFFORT_SERIAL_TIME ? entrant->serial : entrant->parallel)->cost;
    if (effort != EFFORT_PRESENTATIONS)
        return cost_run_time(cost, point->cycles) * (effort == EFFORT_TIME_AREA ? cost->total.area : 1);
    double longest = 0, all = 0;
    for (int id = 0; id < cost->net->phase_count; id++) {
        longest = fmax(longest, point->cycles[id]);
        all += point->cycles[id];
    }
    return cost->net->program.done ? all : longest;
}

double entrant_effort_to_reach(const Entrant *entrant, double error, Effort effort)
{
    for (unsigned i = 0; i < entrant->curve->len; i++) {
        const CurvePoint *point = entrant_point(entrant, i);
        if (point->mean > error)
            continue;
        double after = entrant_effort(entrant, point, effort);
        if (i == 0 || after == 0)
            return after;
        double before = entrant_effort(entrant, point - 1, effort);
        return before * pow(after / before, (point[-1].mean - error) / (point[-1].mean - point->mean));
    }
    return INFINITY;
}

/* A pass over the rows in turn takes stock, and is no presentation. */
static bool is_shown_patterns(const Net *net, int phase)
{
    for (int i = 0; i < net->program.stage_count; i++)
        if (net->program.stages[i].phase->id == phase &&
            (net->program.stages[i].order == ORDER_RANDOM || net->program.stages[i].order == ORDER_SHUFFLED))
            return true;
    return false;
}

double presentation_time(const Model *model)
{
    double cycles[MAX_PHASES] = {0};
    for (int id = 0; id < model->net->phase_count; id++)
        cycles[id] = is_shown_patterns(model->net, id);
    return cost_run_time(model->cost, cycles);
}

Counts presentation_operations(const Model *model)
{
    Counts sum = {{0}};
    for (int id = 0; id < model->net->phase_count; id++)
        for (Operator kind = 0; kind < OPERATOR_KINDS && is_shown_patterns(model->net, id); kind++)
            sum.of[kind] += model->cost->phases[id].active.of[kind];
    return sum;
}

double contest_error(const Contest *contest, Score score)
{
    return contest->dataset->scaling.classify ? score.error_percent : score.nmse;
}

const char *contest_error_name(const Contest *contest)
{
    return contest->dataset->scaling.classify ? "Wrong (%)" : "NMSE";
}
