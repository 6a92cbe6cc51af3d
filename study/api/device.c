/* An engine whose only row is the pattern that the caller presents. */
#include "study/api/handle.h"

#include <math.h>

struct TacsimDevice {
    Tacsim *tacsim;
    Saved *saved; /* if it starts from a file */
    Cost *cost;   /* the design on the study's hardware */
    const Circuit *circuit;
    uint64_t seed;
    Engine *engine;
    Tally *tally;
    double *numbers; /* x, then the goal */
    Patterns row;
    TacsimLayout layout;
    TacsimColumn *columns;
    TacsimPhase phases[MAX_PHASES];
};

static void describe_columns(TacsimDevice *device, const Scaling *scaling)
{
    device->columns = g_new(TacsimColumn, (size_t)scaling->inputs + scaling->outputs);
    for (size_t i = 0; i < (size_t)scaling->inputs + scaling->outputs; i++) {
        const Column *column =
            i < scaling->inputs ? &scaling->input_columns[i] : &scaling->output_columns[i - scaling->inputs];
        device->columns[i] = (TacsimColumn){column->name, column->offset, column->gain};
    }
    device->layout.input_columns = device->columns;
    device->layout.output_columns = device->columns + scaling->inputs;
}

static void describe(TacsimDevice *device)
{
    const Net *net = device->circuit->net;
    const Format *formats = device->circuit->formats;
    Signal answer = net->recall.output;
    for (int id = 0; id < net->phase_count; id++)
        device->phases[id] = (TacsimPhase){net->phases[id].name, cost_time(device->cost, &net->phases[id])};
    device->layout = (TacsimLayout){
        .inputs = net->input->shape.count,
        .goals = net->goal ? net->goal->shape.count : 0,
        .answers = answer->shape.count,
        .classes = axis_size(answer->indexed),
        .input_point = formats[net->input->id].point,
        .goal_point = net->goal ? formats[net->goal->id].point : 0,
        .answer_point = formats[answer->id].point,
        .phase_count = net->phase_count,
        .phases = device->phases,
        .recall_atu = cost_time(device->cost, &net->recall),
        .state_size = net->state_size,
        .ideal = !circuit_is_fixed(device->circuit),
    };
}

static bool start(TacsimDevice *device, const Model *model, const Scaling *scaling, const Value *state)
{
    GError **error = &device->tacsim->error;
    Settings typed;
    if (!options_settings(&device->tacsim->options, model->settings.architecture, &typed, error))
        return false;
    if (!(device->cost = cost_new(model->net, &typed.hardware, model->settings.arithmetic, error)))
        return false;
    describe(device);
    describe_columns(device, scaling);
    const TacsimLayout *layout = &device->layout;
    device->tally = tally_new(model->net);
    device->numbers = g_new0(double, (size_t)layout->inputs + layout->goals);
    device->row =
        (Patterns){1, layout->inputs, layout->goals, device->numbers, device->numbers + layout->inputs};
    EngineSetup setup = {
        .circuit = device->circuit, .train = &device->row, .test = &device->row, .copies = 1};
    if (!(device->engine = train_options_usual().engine->create(&setup, error)))
        return false;
    device->engine->type->load(device->engine, 0, state);
    return true;
}

static bool start_from_file(TacsimDevice *device)
{
    Tacsim *tacsim = device->tacsim;
    const Saved *saved = device->saved = saved_read(tacsim->saved_path, tacsim->architecture, &tacsim->error);
    if (!saved)
        return false;
    device->circuit = saved->circuit;
    device->seed = g_ascii_strtoull(saved->options.seed, NULL, 10);
    return start(device, saved->model, &saved->scaling, saved->snapshot.state);
}

static bool start_from_training(TacsimDevice *device)
{
    const Job *job = &device->tacsim->job;
    if (!tacsim_train(device->tacsim))
        return false;
    device->circuit = job->training->circuit;
    device->seed = job->run.seed;
    return start(device, job->model, &job->dataset->scaling, job->training->last.state);
}

TacsimDevice *tacsim_device_new(Tacsim *tacsim)
{
    TacsimDevice *device = g_new0(TacsimDevice, 1);
    device->tacsim = tacsim;
    bool from_file = tacsim->saved_path && !tacsim->job.training;
    if (!tacsim->error && (from_file ? start_from_file(device) : start_from_training(device)))
        return device;
    tacsim_device_free(device);
    return NULL;
}

void tacsim_device_free(TacsimDevice *device)
{
    if (!device)
        return;
    engine_free(device->engine);
    cost_free(device->cost);
    saved_free(device->saved);
    g_free(device->tally);
    g_free(device->numbers);
    g_free(device->columns);
    g_free(device);
}

const TacsimLayout *tacsim_device_layout(const TacsimDevice *device)
{
    return &device->layout;
}

void tacsim_device_reset(TacsimDevice *device)
{
    g_autofree Value *state = g_new(Value, device->layout.state_size);
    circuit_initial_state(device->circuit, device->seed, state);
    device->engine->type->load(device->engine, 0, state);
    tally_clear(device->tally);
}

/* `goal` is NULL in recall. */
static bool present(TacsimDevice *device, const double *x, const double *goal)
{
    const TacsimLayout *layout = &device->layout;
    GError **error = &device->tacsim->error;
    size_t goals = goal ? layout->goals : 0;
    if (*error)
        return false;
    for (size_t i = 0; i < layout->inputs + goals; i++) {
        double number = i < layout->inputs ? x[i] : goal[i - layout->inputs];
        if (!isfinite(number))
            return misuse(error, "number %zu of the pattern is not finite", i + 1);
        if (i >= layout->inputs && layout->classes &&
            !circuit_can_hold(device->circuit, device->circuit->net->goal, number))
            return misuse(error, "the goal %g is not a class from 0 to %u", number, layout->classes - 1);
        device->numbers[i] = number;
    }
    Patterns presented = device->row;
    presented.goals = goals;
    tally_ports(device->circuit, &presented, device->tally);
    engine_reread(device->engine);
    return true;
}

bool tacsim_device_recall(TacsimDevice *device, const double *x, double *answer)
{
    return present(device, x, NULL) &&
           device->engine->type->recall(device->engine, answer, device->tally, &device->tacsim->error);
}

bool tacsim_device_learn(TacsimDevice *device, int phase, const double *x, const double *goal)
{
    const Net *net = device->circuit->net;
    GError **error = &device->tacsim->error;
    if (!present(device, x, goal))
        return false;
    if (phase < 0 || phase >= net->phase_count)
        return misuse(error, "%s has no training phase %d", net->name, phase);
    if (!goal && net->goal && net->phases[phase].roles[net->goal->id].present)
        return misuse(error, "phase %s needs a goal", net->phases[phase].name);
    return device->engine->type->train(device->engine, &net->phases[phase], (uint32_t[]){0}, 1, device->tally,
                                       error);
}

void tacsim_device_read_state(TacsimDevice *device, double *state)
{
    device->engine->type->store(device->engine, 0, state);
}

static bool check_state(const Circuit *circuit, const double *state, GError **error)
{
    FOR_EACH_NODE (bank, circuit->net)
        for (uint64_t i = 0; bank->kind == NODE_REGISTER && i < bank->shape.count; i++)
            if (!circuit_can_hold(circuit, bank, state[bank->first + i]))
                return misuse(error, "%g does not fit a register of %s", state[bank->first + i],
                              node_path(bank).text);
    return true;
}

bool tacsim_device_can_load(const TacsimDevice *device, const double *state)
{
    return check_state(device->circuit, state, NULL);
}

bool tacsim_device_load_state(TacsimDevice *device, const double *state)
{
    if (device->tacsim->error || !check_state(device->circuit, state, &device->tacsim->error))
        return false;
    device->engine->type->load(device->engine, 0, state);
    return true;
}

uint64_t tacsim_device_saturations(const TacsimDevice *device)
{
    return tally_saturations(device->tally);
}
