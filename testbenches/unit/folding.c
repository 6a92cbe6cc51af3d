/* Folded schedules, checked operation by operation against the netlist itself. */
#include "rtl_model/timing/folding.h"
#include "rtl_model/netlist/activity.h"
#include "study/model.h"
#include "testbenches/support/running.h"

enum { TRIALS = 150, AMPLE = 1000000000 };

/* One cycle of a phase, with a value for each index. */
typedef struct {
    const Cost *cost;
    const Schedule *schedule;
    uint32_t turn;
    GArray *busy[OPERATOR_KINDS]; /* units at work, by tick */
    Counts operations;
} Cycle;

/* Indices into one axis differ, as a chosen class and the goal do on a mistake. */
static uint32_t position_of(const Cycle *cycle, Signal mask)
{
    uint32_t position = cycle->turn;
    FOR_EACH_NODE (node, cycle->cost->net)
        position += node->id < mask->id && node->kind == NODE_ONE_HOT && node->axis == mask->axis;
    return position % mask->axis->size;
}

static bool holds(const Cycle *cycle, Signal flag, uint32_t position)
{
    if (!flag || flag->kind == NODE_ONE_HOT)
        return !flag || position == position_of(cycle, flag);
    if (flag->kind == NODE_NOT)
        return !holds(cycle, flag->operands[0], position);
    return holds(cycle, flag->operands[0], position) || holds(cycle, flag->operands[1], position);
}

/* The element's number among the active ones, or -1. */
static int64_t active_number(const Cycle *cycle, Signal node, uint64_t element)
{
    Place place = shape_place(&node->shape, element);
    int64_t number = 0;
    for (int i = 0; i < node->shape.rank; i++) {
        ActivePositions active = active_positions(cycle->schedule->phase, node, node->shape.axes[i]);
        if (!holds(cycle, active.flag, place.at[i]))
            return -1;
        number *= (int64_t)active.count;
        for (uint32_t position = 0; position < place.at[i]; position++)
            number += holds(cycle, active.flag, position);
    }
    return number;
}

static uint64_t operands_ready(const Cycle *cycle, Signal node, uint64_t element);

static uint64_t element_ready(const Cycle *cycle, Signal node, uint64_t element)
{
    if (!active_operators(cycle->schedule->phase, node))
        return operands_ready(cycle, node, element);
    int64_t number = active_number(cycle, node, element);
    assert_true(number >= 0);
    return schedule_finish(cycle->schedule, node, node_levels(node), number);
}

static uint64_t operands_ready(const Cycle *cycle, Signal node, uint64_t element)
{
    bool selects = node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER;
    uint64_t ready = 0;
    for (int slot = 0; slot < node->operand_count; slot++) {
        uint64_t read = node_operand_element(node, slot, shape_place(&node->shape, element));
        if (selects && slot == 0)
            read +=
                position_of(cycle, node->operands[2]) * shape_stride(&node->operands[0]->shape, node->axis);
        uint64_t tick = element_ready(cycle, node->operands[slot], read);
        ready = MAX(ready, tick);
    }
    return ready;
}

static uint64_t check_operation(Cycle *cycle, Signal node, int level, uint64_t number, uint64_t ready)
{
    Operator kind = node_operator(node);
    uint64_t finish = schedule_finish(cycle->schedule, node, level, number);
    uint64_t delay = cycle->cost->hardware.library.operators[kind].delay;
    for (int i = 0; i < node->shape.rank; i++) {
        Signal chooser = active_positions(cycle->schedule->phase, node, node->shape.axes[i]).flag;
        uint64_t chosen = chooser ? element_ready(cycle, chooser, 0) : 0;
        ready = MAX(ready, chosen);
    }
    assert_in_range(finish, ready + delay, cycle->schedule->time);
    const NodeTime *time = &cycle->schedule->nodes[node->id];
    assert_in_range(finish, time->first + delay, time->start + level * delay);
    for (uint64_t tick = finish - delay; tick < finish; tick++)
        g_array_index(cycle->busy[kind], unsigned, tick)++;
    cycle->operations.of[kind]++;
    return finish;
}

static void check_tree(Cycle *cycle, Signal tree, uint64_t element, uint64_t number)
{
    uint64_t values = tree_leaves(tree);
    g_autofree uint64_t *ready = g_new0(uint64_t, values);
    uint64_t first = node_operand_element(tree, 0, shape_place(&tree->shape, element));
    for (uint32_t leaf = 0; leaf < tree->axis->size; leaf++)
        ready[leaf] = element_ready(cycle, tree->operands[0],
                                    first + leaf * shape_stride(&tree->operands[0]->shape, tree->axis));
    for (int level = 1; values > 1; level++, values = (values + 1) / 2) {
        for (uint64_t j = 0; j < values / 2; j++)
            ready[j] = check_operation(cycle, tree, level, number * (values / 2) + j,
                                       MAX(ready[2 * j], ready[2 * j + 1]));
        if (values % 2)
            ready[values / 2] = ready[values - 1];
    }
}

static void check_node(Cycle *cycle, Signal node)
{
    for (uint64_t element = 0; element < node->shape.count; element++) {
        int64_t number = active_number(cycle, node, element);
        if (number >= 0 && node_family(node) == FAMILY_TREE)
            check_tree(cycle, node, element, number);
        else if (number >= 0)
            check_operation(cycle, node, 1, number, operands_ready(cycle, node, element));
    }
}

static void check_units(const Cycle *cycle)
{
    const Hardware *hardware = &cycle->cost->hardware;
    Counts most = {{0}};
    for (uint64_t tick = 0; tick < cycle->schedule->time; tick++) {
        unsigned all = 0;
        for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
            all += g_array_index(cycle->busy[kind], unsigned, tick);
            most.of[kind] = MAX(most.of[kind], g_array_index(cycle->busy[kind], unsigned, tick));
        }
        assert_true(!hardware->serial || all <= 1);
    }
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
        assert_int_equal(most.of[kind], cycle->schedule->folding->units.of[kind]);
        assert_in_range(cycle->cost->total.operators.of[kind], most.of[kind],
                        hardware->limits.of[kind] ?: UINT64_MAX);
        assert_int_equal(cycle->operations.of[kind],
                         cycle->cost->phases[cycle->schedule->phase->id].active.of[kind]);
    }
}

static void check_phase(const Cost *cost, const Schedule *schedule, uint32_t turn)
{
    Cycle cycle = {.cost = cost, .schedule = schedule, .turn = turn};
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        cycle.busy[kind] = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(unsigned)), schedule->time);
    FOR_EACH_NODE (node, cost->net)
        if (active_operators(schedule->phase, node))
            check_node(&cycle, node);
    check_units(&cycle);
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        g_array_unref(cycle.busy[kind]);
}

static void set_size(Settings *settings, Setting setting, int size)
{
    g_autofree char *text = g_strdup_printf("%d", size);
    if (settings_has(settings, setting))
        assert_true(settings_set(settings, setting, text, NULL));
}

/* Large enough that some tasks have several operations in a batch. */
static Settings random_design(GRand *random, int trial)
{
    Settings settings = settings_new(architectures[trial % g_strv_length((char **)architectures)]);
    settings.design.classify = settings_has(&settings, SETTING_N) && g_rand_boolean(random);
    set_size(&settings, SETTING_K,
             g_rand_int_range(random, settings.architecture == &rbf_architecture ? 2 : 1, 12));
    set_size(&settings, SETTING_M, g_rand_int_range(random, 1, 30));
    set_size(&settings, SETTING_N, g_rand_int_range(random, 1 + settings.design.classify, 8));
    set_size(&settings, SETTING_HIDDEN, g_rand_int_range(random, 1, 12));
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        settings.hardware.library.operators[kind].delay = g_rand_int_range(random, 1, 5);
    return settings;
}

static Model *built(const Settings *settings)
{
    g_autoptr(GError) error = NULL;
    Model *model = model_new(settings, NULL, &error);
    assert_no_error(error);
    return model;
}

TEST(no_schedule_breaks_a_dependence_or_a_limit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < TRIALS; trial++) {
        Settings settings = random_design(random, trial);
        settings.hardware.serial = trial % 7 == 0;
        for (Operator kind = 0; kind < OPERATOR_KINDS && !settings.hardware.serial; kind++)
            settings.hardware.limits.of[kind] = g_rand_int_range(random, kind == ADDER, 2 << trial % 6);
        g_autoptr(Model) model = built(&settings);
        for (int id = 0; id <= model->net->phase_count; id++)
            check_phase(model->cost, model->cost->phases[id].schedule, trial);
    }
}

TEST(one_scarce_kind_keeps_the_time_between_its_bounds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < TRIALS; trial++) {
        Settings settings = random_design(random, trial);
        Operator scarce = g_rand_int_range(random, 0, OPERATOR_KINDS);
        settings.hardware.limits.of[scarce] = AMPLE;
        g_autoptr(Model) ample = built(&settings);
        uint64_t units = settings.hardware.limits.of[scarce] = g_rand_int_range(random, 1, 2 << trial % 6);
        g_autoptr(Model) model = built(&settings);
        for (int id = 0; id <= model->net->phase_count; id++) {
            const PhaseCost *phase = &model->cost->phases[id];
            uint64_t path = ample->cost->phases[id].schedule->time;
            uint64_t work = phase->active.of[scarce] * settings.hardware.library.operators[scarce].delay;
            assert_int_equal(phase->schedule->folding->ample_time, path);
            assert_in_range(phase->schedule->time, MAX(path, (work + units - 1) / units),
                            path + work / units);
        }
    }
}

TEST(the_serial_machine_adds_up_the_delays)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        Settings settings = random_design(random, trial);
        settings.hardware.serial = true;
        g_autoptr(Model) model = built(&settings);
        for (int id = 0; id <= model->net->phase_count; id++) {
            uint64_t sum = 0;
            for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
                sum +=
                    model->cost->phases[id].active.of[kind] * settings.hardware.library.operators[kind].delay;
            assert_int_equal(model->cost->phases[id].schedule->time, MAX(sum, 1));
        }
    }
}

static double figure(const char *arguments, const char *key)
{
    g_autoptr(json_t) record = tacsim_record("cost %s", arguments);
    return number_in(record, key);
}

TEST(ample_hardware_waits_only_for_operands_and_indices)
{
    const char *time = "phases.train.time_atu";
    assert_int_equal(figure("het --adders 1e9", time), 21);
    assert_int_equal(figure("het --classify --multipliers 1e9", time), 35);
    assert_int_equal(figure("bp --luts 1e9", time), figure("bp --schedule dataflow", time));
    assert_int_equal(figure("het --serial", time), 294);
    assert_int_equal(figure("het --multipliers unlimited", time), 19);
}

/* Were each array to end before the next began, the time would be the sum of the two kinds' work. */
TEST(adders_work_while_multipliers_do)
{
    g_autoptr(json_t) record =
        tacsim_record("cost rbf --classify --multipliers 8 --adders 8 --comparators 1 --luts 1");
    assert_between(number_in(record, "phases.width.use.multiplier"), 0.95, 1);
    assert_between(number_in(record, "phases.width.use.adder"), 0.95, 1);
    assert_near(number_in(record, "area_aau"), 8 * 7 + 8 + 0.5 + 13, 0);
    assert_near(number_in(record, "parallel.area_aau"), 15017808, 0);
    assert_contains(text_in(record, "area_omits"), "multiplexers and control");
}

/* x[4] times w[4], summed: with ample units the four products wait together, and the sum is kept. */
TEST(storage_counts_the_results_that_wait)
{
    g_autoptr(Net) net = net_new("dot");
    net_module(net, "dot");
    Axis m = net_axis(net, "m", 4);
    Signal x = net_input(net, "x", m), w = net_register(net, "w", AXES(m), 1, 0);
    net_stage(net, net_phase(net, "train"), ORDER_RANDOM, LENGTH_CHOSEN, 0);
    net_step(net, "all", NULL, NULL);
    net_recall(net, net_sum(net, "sum", net_mul(net, "product", x, w), m));
    assert_true(net_finish(net, NULL));
    Hardware hardware = {.library = cost_library_of_thesis(), .limits.of[ADDER] = AMPLE};
    g_autoptr(Cost) ample = cost_new(net, &hardware, THESIS_ARITHMETIC, NULL);
    assert_int_equal(ample->storage.state_bits, 4 * 32);
    assert_int_equal(ample->storage.buffer_bits, 4 * 32);

    /* One at a time, the first two are added before the others are made. */
    hardware = (Hardware){.library = cost_library_of_thesis(), .serial = true};
    g_autoptr(Cost) serial = cost_new(net, &hardware, THESIS_ARITHMETIC, NULL);
    assert_int_equal(serial->storage.buffer_bits, 3 * 32);
}

TEST(folding_changes_times_and_no_value)
{
    g_autoptr(json_t) parallel = tacsim_record("train het --cycles 300");
    g_autoptr(json_t) serial = tacsim_record("train het --cycles 300 --serial");
    assert_string_equal(text_in(serial, "state_hash"), text_in(parallel, "state_hash"));
    assert_int_equal(number_in(serial, "simulated_atu"), 300 * 294);
    g_autofree char *text = shell_output("tacsim cost het --multipliers 4");
    assert_contains(text, "leaves out multiplexers and control");
}

TEST(wrong_limits_are_refused)
{
    assert_refused(2, "cost het --multipliers 0", "--multipliers");
    assert_refused(2, "cost het --luts many", "--luts");
    assert_refused(2, "cost het --serial --adders 2", "--adders has no effect with --serial");
    assert_refused(2, "cost het --adders 2 --schedule thesis", "no effect on folded hardware");
    assert_refused(2, "cost rbf -K 1e6 -M 4e6 --serial", "too large to fold");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_schedule_breaks_a_dependence_or_a_limit),
        cmocka_unit_test(one_scarce_kind_keeps_the_time_between_its_bounds),
        cmocka_unit_test(the_serial_machine_adds_up_the_delays),
        cmocka_unit_test(ample_hardware_waits_only_for_operands_and_indices),
        cmocka_unit_test(adders_work_while_multipliers_do),
        cmocka_unit_test(storage_counts_the_results_that_wait),
        cmocka_unit_test(folding_changes_times_and_no_value),
        cmocka_unit_test(wrong_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
