#include "testbenches/support/lockstep.h"

#include <string.h>

#include "rtl_model/systemc/systemc.h"
#include "testbenches/support/testing.h"

void need_systemc(void)
{
    g_autofree char *build = g_path_get_dirname(g_getenv("TACSIM"));
    g_autofree char *program = g_build_filename(build, "tacsim-systemc", NULL);
    g_setenv("TACSIM_SYSTEMC", program, true);
    if (!g_file_test(program, G_FILE_TEST_EXISTS)) {
        print_message("skipped: SystemC is not installed\n");
        skip();
    }
}

Dataset *trial_dataset(const Trial *trial)
{
    g_autoptr(GError) error = NULL;
    Dataset *dataset = dataset_load(&trial->data, &error);
    assert_no_error(error);
    if (trial->test_rows)
        dataset->test.count = MIN(dataset->test.count, trial->test_rows);
    return dataset;
}

Model *trial_model(const Trial *trial, const Dataset *dataset)
{
    g_autoptr(GError) error = NULL;
    Settings settings = settings_new(trial->own ? trial->own : architecture_find(trial->architecture, NULL));
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (trial->settings[setting])
            assert_true(settings_set(&settings, setting, trial->settings[setting], NULL));
    Model *model = model_new(&settings, dataset, &error);
    assert_no_error(error);
    return model;
}

static Engine *start_systemc(EngineSetup setup, const Hardware *hardware)
{
    g_autoptr(GError) error = NULL;
    setup.hardware = hardware;
    Engine *engine = systemc_engine.create(&setup, &error);
    assert_no_error(error);
    return engine;
}

static void assert_measures(Engine *engine, const Cost *cost)
{
    for (int id = 0; id <= cost->net->phase_count; id++) {
        uint64_t time = 0;
        assert_true(systemc_engine.measure(engine, net_phase_at(cost->net, id), &time, NULL));
        assert_int_equal(time, cost_time(cost, net_phase_at(cost->net, id)));
    }
}

void assert_times_agree(const Trial *trial)
{
    static const uint32_t delays[][OPERATOR_KINDS] = {{0}, {3, 2, 7, 5}, {11, 4, 1, 40}};
    need_systemc();
    g_autoptr(Dataset) dataset = trial_dataset(trial);
    g_autoptr(Model) model = trial_model(trial, dataset);
    g_autoptr(Circuit) circuit = circuit_new(model->net, (Arithmetic){.numbers = NUMBERS_IDEAL}, NULL);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(delays); i++) {
        Hardware hardware = {cost_library_of_thesis(),
                             .schedule = i % 2 ? SCHEDULE_DATAFLOW : SCHEDULE_THESIS};
        for (Operator kind = 0; kind < OPERATOR_KINDS && delays[i / 2][kind]; kind++)
            hardware.library.operators[kind].delay = delays[i / 2][kind];
        g_autoptr(Cost) cost = cost_new(model->net, &hardware, THESIS_ARITHMETIC, NULL);
        g_autoptr(Engine) engine = start_systemc((EngineSetup){.circuit = circuit, .copies = 1}, &hardware);
        assert_measures(engine, cost);
    }
}

typedef struct {
    Observer observer;
    const Trial *trial;
    const Model *model;
    Engine *systemc;
    Agreement agreement;
} Lockstep;

/* Flips a bit in one entry of a table, and a second call puts it back. */
static void damage(const Circuit *circuit, const char *table)
{
    const Lut *lut = table ? &circuit->formats[net_find(circuit->net, table)->id].lut : NULL;
    if (lut)
        lut->entries[1 << (lut->address_bits - 2)] ^= 1 << 20;
}

static bool begin(Observer *observer, const EngineSetup *setup, GError **error G_GNUC_UNUSED)
{
    Lockstep *lockstep = (Lockstep *)observer;
    assert_null(lockstep->systemc);
    damage(setup->circuit, lockstep->trial->damaged);
    lockstep->systemc = start_systemc(*setup, &lockstep->model->settings.hardware);
    damage(setup->circuit, lockstep->trial->damaged);
    return true;
}

/* The SystemC engine gets the first state only, and keeps its own from there. */
static bool step(Observer *observer, Engine *native, const Span *span, Tally *tally, GError **error)
{
    Lockstep *lockstep = (Lockstep *)observer;
    const Net *net = lockstep->model->net;
    Engine *engines[2] = {native, lockstep->systemc};
    g_autofree Value *states = g_new(Value, 2 * net->state_size);
    g_autofree Tally *expected = tally_new(net), *found = tally_new(net);
    if (lockstep->agreement.cycles == 0) {
        native->type->store(native, 0, states);
        systemc_engine.load(lockstep->systemc, 0, states);
    }
    for (size_t cycle = 0; cycle < span->cycles; cycle++, lockstep->agreement.cycles++) {
        for (int i = 0; i < 2; i++) {
            if (!engines[i]->type->train(engines[i], span->phase, span->rows + cycle, 1, i ? found : expected,
                                         error))
                return false;
            engines[i]->type->store(engines[i], 0, states + i * net->state_size);
        }
        lockstep->agreement.differences +=
            memcmp(states, states + net->state_size, net->state_size * sizeof(Value)) != 0 ||
            memcmp(expected->of, found->of, net->node_count * sizeof *found->of) != 0;
    }
    lockstep->agreement.saturations += tally_saturations(found);
    tally_merge(tally, expected);
    return true;
}

static Training *must_train(const Model *model, const Dataset *dataset, const TrainOptions *options)
{
    g_autoptr(GError) error = NULL;
    Training *training = train(model, dataset, options, &error);
    assert_no_error(error);
    return training;
}

Agreement trial_run(const Trial *trial)
{
    need_systemc();
    g_autoptr(Dataset) dataset = trial_dataset(trial);
    g_autoptr(Model) model = trial_model(trial, dataset);
    TrainOptions options = train_options_usual();
    options.cycles = cycles_alike(trial->cycles);
    g_autoptr(Training) calibration = must_train(model, dataset, &options);
    for (int id = 0; calibration->qformats && id < model->net->node_count; id++)
        calibration->qformats->integer_bits[id] -= trial->narrower;

    Lockstep lockstep = {.observer = {begin, step}, .trial = trial, .model = model};
    options.qformats = calibration->qformats;
    options.observer = &lockstep.observer;
    g_autoptr(Training) training = must_train(model, dataset, &options);
    g_autoptr(Engine) systemc = lockstep.systemc;

    size_t count = dataset->test.count * model->net->recall.output->shape.count;
    g_autofree double *answers = g_new(double, count);
    g_autofree Tally *tally = tally_new(model->net);
    assert_true(systemc_engine.recall(systemc, answers, tally, NULL));
    for (size_t i = 0; i < count; i++)
        lockstep.agreement.differences += answers[i] != training->results[i];
    assert_measures(systemc, model->cost);
    return lockstep.agreement;
}

void assert_engines_agree(const Trial *trial, uint64_t cycles)
{
    Agreement agreement = trial_run(trial);
    assert_in_range(agreement.cycles, cycles, UINT64_MAX);
    assert_int_equal(agreement.differences, 0);
}
