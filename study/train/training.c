#include "study/train/training.h"

#include <string.h>

#include "study/train/divergence.h"

/* A training under way. */
typedef struct {
    const Model *model;
    Training *training;
    Pass usual; /* what each pass starts from */
} Course;

TrainOptions train_options_usual(void)
{
    return (TrainOptions){.cycles = cycles_alike(USUAL_CYCLES),
                          .seed = 1,
                          .runs = 1,
                          .jobs = g_get_num_processors(),
                          .engine = &native_engine};
}

/* ---- Ports: engines leave them out of the tally ---- */

static void tally_numbers(const Circuit *circuit, Signal port, const double *numbers, size_t count,
                          Tally *tally)
{
    if (!port || port->type != TYPE_NUMBER || !numbers)
        return;
    NodeTally seen = {0};
    for (size_t i = 0; i < count; i++)
        tally_see(&seen, numbers[i]);
    tally_see(&tally->of[port->id], seen.magnitude);
    int point = circuit->formats[port->id].point;
    if (circuit_is_fixed(circuit) && !word_holds(seen.magnitude, point))
        for (size_t i = 0; i < count; i++)
            tally->of[port->id].saturations += !word_holds(numbers[i], point);
}

void tally_ports(const Circuit *circuit, const Patterns *patterns, Tally *tally)
{
    tally_numbers(circuit, circuit->net->input, patterns->x, (size_t)patterns->count * patterns->inputs,
                  tally);
    tally_numbers(circuit, circuit->net->goal, patterns->goal, (size_t)patterns->count * patterns->goals,
                  tally);
}

static void tally_data(const Pass *pass)
{
    tally_ports(pass->circuit, &pass->plan.dataset->train, pass->tally);
    tally_ports(pass->circuit, &pass->plan.dataset->test, pass->tally);
}

/* ---- Passes ---- */

static bool run_pass(Course *course, Pass *pass, const char *label, Numbers numbers, GError **error)
{
    Training *training = course->training;
    Arithmetic arithmetic = course->model->settings.arithmetic;
    arithmetic.numbers = numbers;
    Circuit *previous = training->circuit; /* an observer may hold it until its next pass begins */
    *pass = course->usual;
    pass->label = label;
    pass->circuit = training->circuit = circuit_new(course->model->net, arithmetic, training->qformats);
    bool ran = pass_run(pass, error);
    circuit_free(previous);
    if (!ran)
        return false;
    training->interrupted |= pass->interrupted;
    if (numbers == NUMBERS_FIXED || pass->halted_at == NEVER)
        return true;
    explain_divergence(pass, error);
    return false;
}

static void keep_as_result(Training *training, Pass *pass)
{
    training->test = pass->result;
    training->last = pass->last;
    training->results = pass->results;
    if (circuit_is_fixed(pass->circuit))
        tally_data(pass);
    training->saturations = pass->tally;
    memcpy(training->measured, pass->measured, sizeof pass->measured);
    *pass = (Pass){0};
}

static bool run_as_given(Course *course, GError **error)
{
    g_auto(Pass) pass = {0};
    if (!run_pass(course, &pass, "training", course->model->settings.arithmetic.numbers, error))
        return false;
    keep_as_result(course->training, &pass);
    return true;
}

/* After Ctrl-C, later passes go only as far as this one came. */
static void stop_short(Course *course, const Pass *pass)
{
    course->usual.options.runs = MAX(pass->result.run_count, 1);
    course->usual.cycle_limit = MIN(course->usual.cycle_limit, pass->halted_at);
    if (pass->result.run_count)
        course->usual.cycle_limit = MIN(course->usual.cycle_limit, pass->last.position.cycle);
}

static bool calibrate(Course *course, GError **error)
{
    g_auto(Pass) pass = {0};
    if (!run_pass(course, &pass, "calibrating", NUMBERS_IDEAL, error))
        return false;
    tally_data(&pass);
    course->training->qformats = qformats_calibrate(course->model->net, pass.tally);
    course->training->ideal = pass.result;
    if (pass.interrupted)
        stop_short(course, &pass);
    pass.result = (PassResult){0};
    return true;
}

static bool widen(Training *training, const Pass *pass, GError **error)
{
    Signal saturated = NULL;
    FOR_EACH_NODE (node, pass->plan.net) {
        if (pass->tally->of[node->id].saturations) {
            training->widened[node->id]++;
            if (!saturated || training->widened[node->id] > training->widened[saturated->id])
                saturated = node;
        }
    }
    return qformats_widen(training->qformats, pass->tally) ||
           failure(error,
                   "the hardware diverged: %s saturates by cycle %" G_GUINT64_FORMAT
                   " however wide it is; try a lower --rate or more --mult-bits",
                   node_path(saturated).text, pass->halted_at);
}

static bool run_until_unsaturated(Course *course, GError **error)
{
    course->usual.halts_on_saturation = true;
    for (const char *label = "training";; label = "training, widened") {
        g_auto(Pass) pass = {0};
        if (!run_pass(course, &pass, label, NUMBERS_FIXED, error))
            return false;
        if (pass.halted_at == NEVER) {
            keep_as_result(course->training, &pass);
            return true;
        }
        if (pass.interrupted)
            stop_short(course, &pass);
        if (!widen(course->training, &pass, error))
            return false;
    }
}

static void drop_result(Training *training)
{
    pass_result_clear(&training->test);
    g_clear_pointer(&training->saturations, g_free);
    g_clear_pointer(&training->last.state, g_free);
    g_clear_pointer(&training->results, g_free);
}

/* An engine that simulates time is slow, so the usual one finds its binary points, unobserved. */
static bool calibrate_and_run(Course *course, GError **error)
{
    TrainOptions *options = &course->usual.options, asked = *options;
    if (!asked.engine->measure)
        return calibrate(course, error) && run_until_unsaturated(course, error);
    options->engine = train_options_usual().engine;
    options->observer = NULL;
    if (!calibrate_and_run(course, error))
        return false;
    if (course->training->interrupted)
        course->usual.cycle_limit = course->training->last.position.cycle;
    drop_result(course->training);
    options->engine = asked.engine;
    options->observer = asked.observer;
    course->usual.halts_on_saturation = false;
    return run_as_given(course, error);
}

/* ---- A curve whose points are runs of their own ---- */

static void insert_sample(PassResult *whole, const PassResult *shorter)
{
    for (uint32_t run = 0; run < MIN(whole->run_count, shorter->run_count); run++) {
        GArray *curve = whole->runs[run].curve;
        g_array_insert_val(curve, curve->len - 1, shorter->runs[run].end);
    }
}

/* One that fails leaves a gap in the curve, and is no fault of the whole run. */
static void add_shorter_runs(const Course *course)
{
    const Net *net = course->model->net;
    const Cycles *whole = &course->usual.options.cycles;
    TrainOptions options = course->usual.options;
    options.curve = false;
    options.observer = NULL;
    options.resume = NULL;
    uint64_t longest = 0;
    for (int id = 0; id < net->phase_count; id++)
        if (phase_length_is_chosen(net, &net->phases[id]))
            longest = MAX(longest, whole->of[id]);
    for (uint64_t point = 1; point < longest && !course->training->interrupted;
         point = next_curve_point(point)) {
        for (int id = 0; id < net->phase_count; id++)
            options.cycles.of[id] = MIN(point, whole->of[id]);
        g_autoptr(Training) shorter = train(course->model, course->usual.plan.dataset, &options, NULL);
        if (!shorter)
            continue;
        if (shorter->interrupted)
            break;
        insert_sample(&course->training->test, &shorter->test);
        insert_sample(&course->training->ideal, &shorter->ideal);
    }
}

/* ---- The whole ---- */

static bool check_fit(const Net *net, const Dataset *dataset, GError **error)
{
    bool classifies = dataset->scaling.classify;
    Signal goal = net->goal, answer = net->recall.output;
    bool goal_fits = !goal || (classifies ? goal->indexed && goal->indexed->size == dataset->scaling.outputs
                                          : !goal->indexed && goal->shape.count == dataset->train.goals);
    if (net->input->shape.count != dataset->train.inputs || !goal_fits ||
        answer->shape.count != dataset_result_width(dataset) || classifies != (answer->type == TYPE_INDEX))
        return misuse(error, "the input, goal or answer of %s does not fit %s", net->name, dataset->name);
    if (net->state_size > MOST_REGISTERS)
        return misuse(error,
                      "the design has %" G_GUINT64_FORMAT " registers, and at most %d can be simulated; "
                      "`tacsim cost` has no such limit",
                      net->state_size, MOST_REGISTERS);
    return true;
}

Training *train(const Model *model, const Dataset *dataset, const TrainOptions *options, GError **error)
{
    const Net *net = model->net;
    const Hardware *hardware = &model->settings.hardware;
    if ((options->engine->accepts && !options->engine->accepts(net, hardware, error)) ||
        !check_fit(net, dataset, error))
        return NULL;
    g_autoptr(Training) training = g_new0(Training, 1);
    training->widened = g_new0(int, net->node_count);
    training->qformats = options->qformats ? qformats_copy(options->qformats) : NULL;
    Course course = {model,
                     training,
                     {.plan = {net, dataset, options->cycles},
                      .hardware = hardware,
                      .options = *options,
                      .cycle_limit = NEVER}};
    bool calibrates = model->settings.arithmetic.numbers == NUMBERS_FIXED && !options->qformats;
    if (calibrates ? !calibrate_and_run(&course, error) : !run_as_given(&course, error))
        return NULL;
    if (training->interrupted)
        pass_result_clear(&training->ideal);
    if (options->curve && !curve_is_on_the_way(net))
        add_shorter_runs(&course);
    return g_steal_pointer(&training);
}

void training_free(Training *training)
{
    if (!training)
        return;
    drop_result(training);
    pass_result_clear(&training->ideal);
    circuit_free(training->circuit);
    g_free(training->qformats);
    g_free(training->widened);
    g_free(training);
}
