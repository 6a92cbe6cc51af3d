#include "study/sweep/bench.h"

#include <math.h>
#include <string.h>

#include "study/job.h"
#include "study/print/results.h"
#include "study/replay.h"
#include "study/sweep/cycles.h"

/* All that decides which dataset a point learns. */
typedef struct {
    int32_t inputs, outputs, horizon, split, has_goal;
} TaskKey;

struct Bench {
    const Space *space;
    CostLibrary library;
    TrainOptions run;
    uint32_t task_count;
    TaskKey keys[MOST_TASKS];
    Dataset *datasets[MOST_TASKS];
};

static TaskKey key_of(const Spot *spot)
{
    return (TaskKey){spot->at[SETTING_M], spot->at[SETTING_N], spot->at[DIMENSION_HORIZON],
                     spot->at[DIMENSION_SPLIT], (spot->block->base.architecture->takes & TAKES_GOAL) != 0};
}

/* task_count if it is not loaded. */
static uint32_t task_of(const Bench *bench, const Spot *spot)
{
    TaskKey key = key_of(spot);
    uint32_t task = 0;
    while (task < bench->task_count && memcmp(&key, &bench->keys[task], sizeof key) != 0)
        task++;
    return task;
}

static bool settings_at(const Bench *bench, const Spot *spot, Settings *settings, GError **error)
{
    bool read = space_settings(bench->space, spot, settings, error);
    settings->hardware.library = bench->library;
    return read;
}

static bool load_datasets(Bench *bench, GError **error)
{
    const Space *space = bench->space;
    g_autofree Spot *spots = g_new(Spot, MOST_TASKS);
    for (uint32_t unit = 0; unit < space->units; unit++) {
        Spot spot = space_spot(space, space_unit(space, unit).first);
        uint32_t task = task_of(bench, &spot);
        if (task == MOST_TASKS)
            return misuse(error, "-M, -N, --horizon and --split make more than %d datasets", MOST_TASKS);
        spots[task] = spot;
        bench->keys[task] = key_of(&spot);
        bench->task_count += task == bench->task_count;
    }
    for (uint32_t task = 0; task < bench->task_count; task++) {
        Options options = space_options(space, &spots[task]);
        options.cycles = space->options->cycles;
        Settings settings;
        if (!settings_at(bench, &spots[task], &settings, error) ||
            !(bench->datasets[task] = options_dataset(&options, &settings, error)))
            return false;
    }
    return true;
}

Bench *bench_new(const Space *space, GError **error)
{
    g_autoptr(Bench) bench = g_new0(Bench, 1);
    bench->space = space;
    bench->library = cost_library_of_thesis();
    const Options *options = space->options;
    bool loaded = options_run(options, &bench->run, error) &&
                  (!options->costs || cost_library_load(&bench->library, options->costs, error)) &&
                  (!space->trained || load_datasets(bench, error));
    return loaded ? g_steal_pointer(&bench) : NULL;
}

void bench_free(Bench *bench)
{
    for (uint32_t task = 0; bench && task < bench->task_count; task++)
        dataset_free(bench->datasets[task]);
    g_free(bench);
}

TrainOptions bench_run_options(const Bench *bench)
{
    return bench->run;
}

/* ---- What was read ---- */

static json_t *library_record(const CostLibrary *library)
{
    json_t *figures = json_pack("[ooo]", record_number(library->atu_ns), record_number(library->aau_um2),
                                record_number(library->register_bit_area));
    bool has_energy = false;
    for (const OperatorCost *cost = library->operators; cost < library->operators + OPERATOR_KINDS; cost++) {
        json_array_append_new(figures, json_pack("[ooo]", record_number(cost->delay),
                                                 record_number(cost->area), record_number(cost->energy_pj)));
        has_energy |= !isnan(cost->energy_pj);
    }
    return json_pack("{sososb}", "name", record_text(library->name), "figures", figures, "has_energy",
                     has_energy);
}

static json_t *task_record(const Dataset *dataset)
{
    g_autofree char *digest = dataset_digest(dataset);
    return json_pack("{sososo*ssso}", "name", record_text(dataset->name), "description",
                     record_text(dataset->description), "hint",
                     dataset->hint ? record_text(dataset->hint) : NULL, "digest", digest, "trivial",
                     score_record(score_trivial(dataset)));
}

json_t *bench_record(const Bench *bench)
{
    json_t *tasks = json_array();
    for (uint32_t task = 0; task < bench->task_count; task++)
        json_array_append_new(tasks, task_record(bench->datasets[task]));
    return json_pack("{soso}", "costs", library_record(&bench->library), "tasks", tasks);
}

/* ---- Evaluating ---- */

/* What the points of a unit share. */
typedef struct {
    uint32_t task;
    const Dataset *dataset;
    Model *model; /* on unlimited hardware if it is trained, as its points' hardware differs */
    TrainOptions run;
    Training *training;
    GError *error;
} Shared;

static void shared_clear(Shared *shared)
{
    training_free(shared->training);
    model_free(shared->model);
    g_clear_error(&shared->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shared, shared_clear)

static bool build(const Bench *bench, Unit unit, const TrainOptions *run, Shared *shared)
{
    Spot spot = space_spot(bench->space, unit.first);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (unit.count > 1 && setting_info(setting)->timing_only)
            spot.at[setting] = NO_EFFECT;
    shared->task = bench->space->trained ? task_of(bench, &spot) : 0;
    shared->dataset = bench->datasets[shared->task];
    shared->run = *run;
    shared->run.curve = bench->space->options->validate;
    Settings settings;
    return settings_at(bench, &spot, &settings, &shared->error) &&
           (shared->model = job_model(settings, shared->dataset, spot.block->cycles, &shared->run.cycles,
                                      &shared->error));
}

double bench_work(const Bench *bench, Unit unit)
{
    enum { WORK_OF_AN_EMPTY_CYCLE = 200 };
    g_auto(Shared) shared = {0};
    if (!build(bench, unit, &bench->run, &shared))
        return 1;
    Cycles lengths = plan_phase_lengths(&(Plan){shared.model->net, shared.dataset, shared.run.cycles});
    double work = 1;
    for (int id = 0; id < shared.model->net->phase_count; id++) {
        double operations = WORK_OF_AN_EMPTY_CYCLE;
        for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
            operations += (double)shared.model->cost->phases[id].active.of[kind];
        work += operations * (double)lengths.of[id];
    }
    bool calibrates = shared.model->settings.arithmetic.numbers == NUMBERS_FIXED;
    return calibrates ? 2 * work : work;
}

static Milestone milestone_of(const Cost *cost, const Summary *summary)
{
    Milestone milestone = {.cycles = summary->total_cycles,
                           .time = cost_run_time(cost, summary->cycles),
                           .energy_pj = cost_run_energy(cost, summary->cycles),
                           .score = summary->mean};
    for (int id = 0; id < cost->net->phase_count; id++)
        if (phase_length_is_chosen(cost->net, &cost->net->phases[id]))
            milestone.longest_phase = MAX(milestone.longest_phase, summary->cycles[id]);
    return milestone;
}

/* One cycle of each phase that takes a pattern. */
static Milestone one_presentation(const Cost *cost)
{
    Summary summary = {.total_cycles = 1, .mean = {.nmse = NAN, .r2 = NAN, .error_percent = NAN}};
    const Program *program = &cost->net->program;
    for (const Stage *stage = program->stages; stage < program->stages + program->stage_count; stage++)
        if (stage->order != ORDER_NO_PATTERN)
            summary.cycles[stage->phase->id] = 1;
    return milestone_of(cost, &summary);
}

static void take_figures(Point *point, const Model *model, const Shared *shared)
{
    Milestone presentation = one_presentation(model->cost);
    point->task = shared->task;
    point->area = model->cost->total.area;
    point->cycle_time = presentation.time;
    if (!shared->training) {
        g_array_append_val(point->milestones, presentation);
        return;
    }
    for (size_t i = 0; i < summary_curve_length(&shared->training->test); i++) {
        Summary summary = summary_on_curve(&shared->training->test, i);
        Milestone milestone = milestone_of(model->cost, &summary);
        g_array_append_val(point->milestones, milestone);
    }
}

static json_t *record_of(const Bench *bench, const Point *point, const Model *model, const Shared *shared)
{
    json_t *record = cost_record_without_paths(model);
    json_object_set_new(record, "cycle_atu", record_number(point->cycle_time));
    if (shared->training)
        json_object_update_new(record, training_record(model, shared->dataset, shared->training));
    if (bench->space->options->validate) {
        json_object_set(record, "validation", json_object_get(record, "test"));
        json_object_del(record, "test");
    }
    return record;
}

/* The shared netlist on the spot's own hardware. The model owns only its cost. */
static bool retime(const Bench *bench, const Spot *spot, const Model *shared, Model *model, GError **error)
{
    *model = (Model){.net = shared->net};
    Settings *settings = &model->settings;
    if (!settings_at(bench, spot, settings, error) || !settings_complete(settings, NULL, error))
        return false;
    settings->design = shared->settings.design;
    return (model->cost = cost_new(model->net, &settings->hardware, settings->arithmetic, error));
}

static Point finish_point(const Bench *bench, Unit unit, uint32_t number, const Shared *shared,
                          bool with_record)
{
    Point point = point_new(number);
    Spot spot = space_spot(bench->space, number);
    g_autoptr(GError) error = shared->error ? g_error_copy(shared->error) : NULL;
    Model retimed = {0};
    const Model *model = unit.count > 1 ? &retimed : shared->model;
    if (!error && (unit.count == 1 || retime(bench, &spot, shared->model, &retimed, &error))) {
        take_figures(&point, model, shared);
        point.record = with_record ? record_of(bench, &point, model, shared) : NULL;
    } else {
        point.failure = g_strdup(error->message);
        point.record = json_pack("{ssso}", "architecture", spot.block->base.architecture->name, "error",
                                 record_text(point.failure));
    }
    if (point.record)
        space_add_values(bench->space, &spot, point.failure ? 0 : SETTING_COUNT, point.record);
    cost_free(retimed.cost);
    return point;
}

void bench_evaluate(const Bench *bench, Unit unit, const TrainOptions *run, bool with_records,
                    PointTaker *take, void *context)
{
    g_auto(Shared) shared = {0};
    int interrupts = g_atomic_int_get(run->interrupts);
    if (build(bench, unit, run, &shared) && shared.dataset)
        shared.training = train(shared.model, shared.dataset, &shared.run, &shared.error);
    if (shared.dataset && g_atomic_int_get(run->interrupts) != interrupts)
        return;
    for (uint32_t number = unit.first; number < unit.first + unit.count; number++) {
        g_auto(Point) point = finish_point(bench, unit, number, &shared, with_records);
        take(context, &point);
    }
}

/* ---- The test of a choice ---- */

json_t *bench_test(const Bench *bench, uint32_t point, const Milestone *milestone, const TrainOptions *run,
                   GError **error)
{
    Spot spot = space_spot(bench->space, point);
    g_auto(Shared) validated = {0};
    Settings settings;
    if (!build(bench, (Unit){point, 1}, run, &validated) || !settings_at(bench, &spot, &settings, error)) {
        g_propagate_error(error, g_steal_pointer(&validated.error));
        return NULL;
    }
    g_autofree char *cycles = cycles_cut_short(validated.model->net, spot.block->cycles,
                                               (uint64_t)MIN(milestone->longest_phase, MOST_CYCLES));
    Options options = space_options(bench->space, &spot);
    options.validate = false;
    options.cycles = cycles;
    TrainOptions whole = *run;
    g_autoptr(Dataset) dataset = options_dataset(&options, &settings, error);
    g_autoptr(Model) model = dataset ? job_model(settings, dataset, cycles, &whole.cycles, error) : NULL;
    g_autoptr(Training) training = model ? train(model, dataset, &whole, error) : NULL;
    if (!training || (training->interrupted && !failure(error, "interrupted")))
        return NULL;
    g_autoptr(json_t) record = training_record(model, dataset, training);
    g_autofree char *command = replay_command(&options, &settings);
    return json_pack("{sOso}", "test", json_object_get(record, "test"), "test_command", record_text(command));
}
