/* libtacsim through its public header. */
#include <math.h>

#include "tacsim/tacsim.h"
#include "testbenches/support/running.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tacsim, tacsim_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TacsimDevice, tacsim_device_free)

/* One linear unit for each output, shown the rows in turn. */
static void build_lms(Net *net, const Design *design)
{
    Axis n = net_axis(net, "n", design->n);
    Pattern pattern = pattern_ports(net, net_axis(net, "m", design->m), n, design->classify);
    Linear units = linear_new(net, "units", AXES(n), pattern.m, 0, 0.1);
    net_stage(net, net_phase(net, "train"), ORDER_IN_TURN, LENGTH_CHOSEN, 0);
    Step forward = net_step(net, "forward", NULL, NULL);
    Signal outputs = linear_output(net, &units, pattern.x);
    net_recall(net, outputs);
    net_step(net, "update", forward, NULL);
    Signal rate = net_constant(net, "rate", design->rate);
    Signal delta = net_mul(net, "delta", rate, net_sub(net, "residual", pattern.goal, outputs));
    linear_update(net, &units, pattern.x, delta, NULL);
}

static Tacsim *lms_study(void)
{
    Tacsim *study = tacsim_new("lms", build_lms);
    tacsim_set(study, "--cycles", "3000");
    return study;
}

static void assert_fails(Tacsim *study, const char *text)
{
    assert_non_null(tacsim_error(study));
    assert_contains(tacsim_error(study), text);
    assert_false(tacsim_train(study));
    assert_null(tacsim_results(study, "text"));
    assert_true(isnan(tacsim_figure(study, "area_aau")));
    assert_null(tacsim_device_new(study));
}

TEST(a_built_in_design_gives_the_commands_results)
{
    g_autoptr(Tacsim) study = tacsim_new("het", NULL);
    tacsim_set(study, "K", "3");
    tacsim_set(study, "cycles", "500");
    g_autofree char *cost = shell_output("tacsim cost het -K 3");
    assert_string_equal(tacsim_results(study, "text"), cost);
    assert_true(tacsim_train(study));
    g_autofree char *trained = shell_output("tacsim train het -K 3 --cycles 500 --format json");
    assert_string_equal(tacsim_results(study, "json"), trained);
}

TEST(a_design_of_ones_own_is_costed_trained_traced_and_exported)
{
    g_autoptr(Tacsim) study = lms_study();
    assert_near(tacsim_figure(study, "operators.multiplier"), 4 + 1 + 4, 0);
    assert_near(tacsim_figure(study, "phases.train.time_atu"), 2 + 3 + 1 + 2 + 2 + 1, 0);
    assert_true(tacsim_trace(study, scratch_path("lms.vcd"), 5, 6, "units.*"));
    assert_between(tacsim_figure(study, "test.nmse"), 0, tacsim_figure(study, "trivial.nmse"));
    assert_true(tacsim_export_verilog(study, scratch_path("rtl")));
    assert_shell("grep -q residual lms.vcd; grep -rq 'module lms' rtl");
}

static double *state_of(TacsimDevice *device)
{
    double *state = g_new(double, tacsim_device_layout(device)->state_size);
    tacsim_device_read_state(device, state);
    return state;
}

TEST(a_device_retraces_the_training)
{
    g_autoptr(Tacsim) study = lms_study();
    g_autoptr(TacsimDevice) device = tacsim_device_new(study);
    const TacsimLayout *layout = tacsim_device_layout(device);
    assert_int_equal(layout->phases[0].time_atu, 11);
    g_autofree double *trained = state_of(device);
    tacsim_device_reset(device);
    TacsimRows rows = tacsim_training_rows(study);
    for (size_t row = 0; row < 3000; row++)
        assert_true(tacsim_device_learn(device, 0, rows.x + row * layout->inputs, rows.goal + row));
    g_autofree double *retraced = state_of(device);
    assert_memory_equal(retraced, trained, layout->state_size * sizeof(double));
    assert_int_equal(tacsim_device_saturations(device), 0);
}

TEST(a_loaded_model_answers_as_the_saved_one)
{
    g_autoptr(Tacsim) study = lms_study();
    assert_true(tacsim_save(study, scratch_path("lms.json")));
    g_autoptr(Tacsim) loaded = tacsim_new("lms", build_lms);
    assert_true(tacsim_load(loaded, scratch_path("lms.json")));
    g_autoptr(TacsimDevice) original = tacsim_device_new(study);
    g_autoptr(TacsimDevice) copy = tacsim_device_new(loaded);
    double expected, answer;
    assert_true(tacsim_device_recall(original, tacsim_test_rows(study).x, &expected));
    assert_true(tacsim_device_recall(copy, tacsim_test_rows(study).x, &answer));
    assert_between(expected, 0.4, 1.4);
    assert_near(answer, expected, 0);
}

#define FAILS(text, ...)                       \
    do {                                       \
        g_autoptr(Tacsim) study = lms_study(); \
        __VA_ARGS__;                           \
        assert_fails(study, text);             \
    } while (0)

#define DEVICE g_autoptr(TacsimDevice) device = tacsim_device_new(study)

TEST(the_first_error_is_kept)
{
    const double x[] = {1, 1, 1, 1, 0.5}, infinite[] = {1, INFINITY, 1, 1};
    FAILS("did you mean 'cycles'?", tacsim_set(study, "cylces", "1"); tacsim_set(study, "colour", "1"));
    FAILS("no number named 'test.nmse' before tacsim_train", tacsim_figure(study, "test.nmse"));
    FAILS("does not fit", tacsim_set(study, "classify", ""); tacsim_train(study));
    FAILS("number 2 of the pattern is not finite", DEVICE; tacsim_device_learn(device, 0, infinite, x));
    FAILS("has no training phase 1", DEVICE; tacsim_device_learn(device, 1, x, x));
    FAILS("phase train needs a goal", DEVICE; tacsim_device_learn(device, 0, x, NULL));
    FAILS("0.5 does not fit a register of units.bias", DEVICE; tacsim_device_load_state(device, x));

    g_autoptr(Tacsim) study = tacsim_new("bp", NULL);
    tacsim_set(study, "data", "letters");
    tacsim_set(study, "cycles", "1");
    DEVICE;
    assert_false(tacsim_device_learn(device, 0, tacsim_test_rows(study).x, &(double){26}));
    assert_fails(study, "the goal 26 is not a class from 0 to 25");
}

/* What a multiplier rounds away is 0 in `ideal`. In `fixed` it is magnified past every format. */
static void build_magnifier(Net *net, const Design *design)
{
    build_lms(net, design);
    Signal third = net_constant(net, "third", 1.0 / 3);
    Signal rounded = net_mul(net, "rounded", third, net_constant(net, "unity", 1));
    Signal large = net_shift(net, "large", net_sub(net, "lost", third, rounded), 60);
    net_write(net, net_register(net, "kept", SCALAR, 0, 0), net_shift(net, "vast", large, 60), NULL);
}

TEST(hardware_that_no_width_can_hold_has_diverged)
{
    g_autoptr(Tacsim) study = tacsim_new("magnifier", build_magnifier);
    tacsim_set(study, "cycles", "2");
    assert_false(tacsim_train(study));
    assert_fails(study, "the hardware diverged: units.");
    assert_fails(study, "saturates by cycle 2 however wide it is");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_in_design_gives_the_commands_results),
        cmocka_unit_test(a_design_of_ones_own_is_costed_trained_traced_and_exported),
        cmocka_unit_test(a_device_retraces_the_training),
        cmocka_unit_test(a_loaded_model_answers_as_the_saved_one),
        cmocka_unit_test(the_first_error_is_kept),
        cmocka_unit_test(hardware_that_no_width_can_hold_has_diverged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
