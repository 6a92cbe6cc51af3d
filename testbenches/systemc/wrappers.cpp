/* The two wrappers against the C device that they wrap. SystemC elaborates once, so every module is made
 * first, and the tests step the kernel from outside it. */
#include <array>
#include <random>

#include "tacsim/clocked.hpp"
#include "tacsim/tlm_target.hpp"
#include <tlm_utils/simple_initiator_socket.h>

#include <csetjmp>
#include <cstdarg>
extern "C" {
#include <cmocka.h>
}

#define TEST(name) void name(void **)

namespace
{

using namespace sc_core;
using namespace tacsim;
using Study = std::unique_ptr<Tacsim, void (*)(Tacsim *)>;

Study study_of(const char *name, TacsimBuilder *build,
               std::initializer_list<std::array<const char *, 2>> options)
{
    Study study(tacsim_new(name, build), tacsim_free);
    tacsim_set(study.get(), "data", "synthetic");
    tacsim_set(study.get(), "cycles", "200");
    for (auto [option, value] : options)
        tacsim_set(study.get(), option, value);
    return study;
}

/* Answers with the goal before, in the shortest cycle that there can be, and counts to three. */
void build_echo(Net *net, const Design *design)
{
    Pattern pattern = pattern_ports(net, net_axis(net, "m", design->m), net_axis(net, "n", design->n), false);
    Signal count = net_index_register(net, "count", net_axis(net, "three", 3));
    Signal last = net_register(net, "last", Axes{{pattern.n}}, 0, 0);
    net_stage(net, net_phase(net, "copy"), ORDER_RANDOM, LENGTH_CHOSEN, 0);
    net_write(net, last, pattern.goal, nullptr);
    net_write(net, count, net_next(net, "next", count), nullptr);
    net_recall(net, last);
}

/* The plain C device, fed real numbers. */
struct Twin {
    Study study;
    std::unique_ptr<TacsimDevice, void (*)(TacsimDevice *)> device;
    const TacsimLayout &layout;
    TacsimRows rows;

    explicit Twin(Study of)
        : study(std::move(of)), device(tacsim_device_new(study.get()), tacsim_device_free),
          layout(*tacsim_device_layout(device.get())), rows(tacsim_training_rows(study.get()))
    {
    }

    static Words words(const double *reals, size_t count, int point)
    {
        Words result;
        for (size_t i = 0; i < count; i++)
            result.push_back(to_word(reals[i], point));
        return result;
    }

    Words x(size_t row) const
    {
        return words(rows.x + row * layout.inputs, layout.inputs, layout.input_point);
    }

    Words goal(size_t row) const
    {
        return words(rows.goal + row * layout.goals, layout.goals, layout.goal_point);
    }

    /* A phase of -1 is recall. */
    Words present(size_t row, int phase) const
    {
        std::vector<double> answer(layout.answers);
        assert_true(tacsim_device_recall(device.get(), rows.x + row * layout.inputs, answer.data()));
        if (phase >= 0)
            assert_true(tacsim_device_learn(device.get(), phase, rows.x + row * layout.inputs,
                                            rows.goal + row * layout.goals));
        return words(answer.data(), answer.size(), layout.answer_point);
    }

    uint64_t time(int phase) const
    {
        return phase < 0 ? layout.recall_atu : layout.phases[phase].time_atu;
    }

    Words state() const
    {
        std::vector<double> values(layout.state_size);
        tacsim_device_read_state(device.get(), values.data());
        return words(values.data(), values.size(), 0);
    }
};

struct ClockedRig {
    Twin twin;
    Clocked module;
    sc_signal<bool> clock, reset, pattern_valid, pattern_ready, learn, result_valid, result_ready;
    sc_signal<uint32_t> phase;
    sc_vector<sc_signal<Word>> x, goal, answer;

    explicit ClockedRig(Study study)
        : twin(std::move(study)), module(sc_gen_unique_name("clocked"), twin.study.get())
    {
        x.init(module.x.size());
        goal.init(module.goal.size());
        answer.init(module.answer.size());
        module.clock(clock);
        module.reset(reset);
        module.pattern_valid(pattern_valid);
        module.pattern_ready(pattern_ready);
        module.learn(learn);
        module.phase(phase);
        module.x(x);
        module.goal(goal);
        module.result_valid(result_valid);
        module.result_ready(result_ready);
        module.answer(answer);
    }

    void offer(size_t row, int in_phase)
    {
        std::copy_n(twin.x(row).begin(), x.size(), x.begin());
        std::copy_n(twin.goal(row).begin(), goal.size(), goal.begin());
        learn = in_phase >= 0;
        phase = in_phase;
    }

    /* What passed on a rising edge. */
    struct Edge {
        bool pattern, offered, result;
        Words answer;
    };

    Edge tick()
    {
        clock = false;
        sc_start(1, SC_NS);
        Edge edge = {pattern_valid && pattern_ready,
                     result_valid,
                     result_valid && result_ready,
                     {answer.begin(), answer.end()}};
        clock = true;
        sc_start(1, SC_NS);
        return edge;
    }

    /* Streams patterns in random phases, each side being willing on that share of the clocks. Returns the
     * clocks in which the circuit was not at work. */
    uint64_t stream(size_t patterns, double willing)
    {
        std::minstd_rand random(patterns);
        std::bernoulli_distribution is_willing(willing);
        uint64_t now = 0, due = 0, work = 0;
        Words expected;
        for (size_t sent = 0, received = 0; received < patterns; now++) {
            int in_phase = static_cast<int>(random() % (twin.layout.phase_count + 1)) - 1;
            offer(sent, in_phase);
            pattern_valid = sent < patterns && is_willing(random);
            result_ready = is_willing(random);
            Edge edge = tick();
            assert_int_equal(edge.offered, sent > received && now >= due);
            if (edge.offered)
                assert_true(edge.answer == expected);
            received += edge.result;
            if (edge.pattern) {
                assert_int_equal(sent, received);
                expected = twin.present(sent++, in_phase);
                due = now + twin.time(in_phase);
                work += twin.time(in_phase);
            }
        }
        assert_true(module.device.state() == twin.state());
        return now - 1 - work;
    }
};

struct TlmRig : sc_module {
    Twin twin;
    TlmTarget target;
    tlm_utils::simple_initiator_socket<TlmRig> socket{"socket"};
    sc_time local; /* the initiator runs this far ahead of the kernel */

    TlmRig(const sc_module_name &name, Study study)
        : sc_module(name), twin(std::move(study)),
          target("target", twin.study.get(), sc_time(10, SC_NS), sc_time(1, SC_NS))
    {
        socket(target.socket);
    }

    using Payload = tlm::tlm_generic_payload;

    static void fill(Payload &payload, tlm::tlm_command command, uint64_t address, Words &words)
    {
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char *>(words.data()));
        payload.set_data_length(words.size() * sizeof(Word));
        payload.set_streaming_width(words.size() * sizeof(Word));
    }

    tlm::tlm_response_status try_write(uint64_t address, Words words, void (*spoil)(Payload &) = nullptr)
    {
        Payload payload;
        fill(payload, tlm::TLM_WRITE_COMMAND, address, words);
        if (spoil)
            spoil(payload);
        socket->b_transport(payload, local);
        return payload.get_response_status();
    }

    void write(uint64_t address, const Words &words)
    {
        assert_int_equal(try_write(address, words), tlm::TLM_OK_RESPONSE);
    }

    Words read(uint64_t address, size_t count = 1)
    {
        Words words(count);
        Payload payload;
        fill(payload, tlm::TLM_READ_COMMAND, address, words);
        socket->b_transport(payload, local);
        assert_true(payload.is_response_ok());
        return words;
    }

    unsigned debug(tlm::tlm_command command, uint64_t address, Words &words)
    {
        Payload payload;
        fill(payload, command, address, words);
        return socket->transport_dbg(payload);
    }

    Words state()
    {
        write(REG_COMMAND, {COMMAND_SAVE_STATE});
        return read(REG_STATE, twin.layout.state_size);
    }
};

struct Rigs {
    ClockedRig rbf{study_of("rbf", nullptr, {{"K", "3"}, {"N", "2"}})};
    ClockedRig folded{study_of("het", nullptr, {{"K", "2"}, {"multipliers", "3"}})};
    ClockedRig echo{study_of("echo", build_echo, {})};
    TlmRig bus_rbf{"bus_rbf", study_of("rbf", nullptr, {{"K", "3"}, {"classify", "yes"}})};
    TlmRig bus_echo{"bus_echo", study_of("echo", build_echo, {})};
} * rigs;

TEST(a_stream_without_stalls_takes_exactly_the_scheduled_clocks)
{
    assert_int_equal(rigs->echo.twin.time(0), 1);
    for (ClockedRig *rig : {&rigs->rbf, &rigs->folded, &rigs->echo})
        assert_int_equal(rig->stream(100, 1), 0);
}

TEST(stalls_on_either_side_lose_nothing)
{
    for (ClockedRig *rig : {&rigs->rbf, &rigs->echo})
        assert_true(rig->stream(200, 0.4) > 0);
}

TEST(reset_drops_the_pattern_and_keeps_the_state)
{
    ClockedRig &rig = rigs->rbf;
    rig.offer(0, 2);
    rig.pattern_valid = true;
    assert_true(rig.tick().pattern);
    rig.reset = true;
    for (uint64_t i = 0; i < 2 * rig.twin.time(2); i++) {
        ClockedRig::Edge edge = rig.tick();
        assert_false(edge.pattern || edge.offered);
    }
    rig.reset = false;
    assert_int_equal(rig.stream(3, 1), 0);
}

TEST(a_pattern_in_no_phase_is_reported_and_only_recalled)
{
    ClockedRig &rig = rigs->echo;
    sc_report_handler::set_actions("tacsim", SC_CACHE_REPORT);
    rig.offer(0, 1);
    rig.pattern_valid = rig.result_ready = true;
    assert_true(rig.tick().pattern);
    rig.pattern_valid = false;
    assert_true(rig.tick().result);
    assert_int_equal(sc_report_handler::get_count("tacsim"), 1);
    assert_true(rig.module.device.state() == rig.twin.state());
}

TEST(the_registers_describe_the_design)
{
    TlmRig &rig = rigs->bus_rbf;
    const TacsimLayout &layout = rig.twin.layout;
    rig.write(REG_PHASE, {2});
    const std::pair<Register, int64_t> expected[] = {{REG_IDENTITY, IDENTITY},
                                                     {REG_BUSY, 0},
                                                     {REG_PHASE, 2},
                                                     {REG_INPUTS, 4},
                                                     {REG_GOALS, 1},
                                                     {REG_ANSWERS, 1},
                                                     {REG_CLASSES, 4},
                                                     {REG_PHASES, 3},
                                                     {REG_STATE_SIZE, layout.state_size},
                                                     {REG_INPUT_POINT, layout.input_point},
                                                     {REG_GOAL_POINT, 0},
                                                     {REG_ANSWER_POINT, 0},
                                                     {REG_RECALL_ATU, layout.recall_atu},
                                                     {REG_LEARN_ATU, layout.phases[2].time_atu},
                                                     {REG_SATURATIONS, 0}};
    for (auto [address, value] : expected)
        assert_int_equal(rig.read(address)[0], value);
}

TEST(commands_give_the_devices_answers_after_the_scheduled_time)
{
    TlmRig &rig = rigs->bus_rbf;
    for (int row = 0; row < 200; row++) {
        int phase = row % 4 - 1;
        rig.write(REG_X, rig.twin.x(row));
        rig.write(REG_GOAL, rig.twin.goal(row));
        rig.write(REG_PHASE, {std::max(phase, 0)});
        rig.write(REG_COMMAND, {phase < 0 ? COMMAND_RECALL : COMMAND_LEARN});
        sc_time commanded = rig.local;
        assert_int_equal(rig.read(REG_BUSY)[0], 1);
        assert_true(rig.local - commanded == sc_time(1, SC_NS));
        assert_true(rig.read(REG_ANSWER) == rig.twin.present(row, phase));
        assert_true(rig.local - commanded == sc_time(10.0 * rig.twin.time(phase) + 1, SC_NS));
        assert_int_equal(rig.read(REG_BUSY)[0], 0);
    }
    assert_true(rig.state() == rig.twin.state());
}

TEST(a_command_waits_for_the_one_before)
{
    TlmRig &rig = rigs->bus_rbf;
    rig.write(REG_COMMAND, {COMMAND_RECALL});
    sc_time commanded = rig.local;
    rig.write(REG_COMMAND, {COMMAND_RECALL});
    assert_true(rig.local - commanded == sc_time(10.0 * rig.twin.time(-1) + 1, SC_NS));
}

TEST(the_state_is_saved_forgotten_and_loaded)
{
    TlmRig &rig = rigs->bus_rbf;
    Words learned = rig.state();
    rig.write(REG_COMMAND, {COMMAND_FORGET});
    tacsim_device_reset(rig.twin.device.get());
    assert_true(rig.state() == rig.twin.state() && rig.state() != learned);
    rig.write(REG_STATE, learned);
    rig.write(REG_COMMAND, {COMMAND_LOAD_STATE});
    assert_true(rig.target.device.state() == learned);
}

TEST(a_training_cycle_counts_each_saturation_once)
{
    TlmRig &rig = rigs->bus_rbf;
    std::vector<double> x(4, to_real(INT32_MAX, rig.twin.layout.input_point));
    tacsim_device_reset(rig.twin.device.get());
    assert_true(tacsim_device_learn(rig.twin.device.get(), 0, x.data(), nullptr));
    rig.write(REG_COMMAND, {COMMAND_FORGET});
    rig.write(REG_PHASE, {0});
    rig.write(REG_X, Words(4, INT32_MAX));
    rig.write(REG_COMMAND, {COMMAND_LEARN});
    assert_true(rig.read(REG_SATURATIONS)[0] > 0);
    assert_int_equal(rig.read(REG_SATURATIONS)[0], tacsim_device_saturations(rig.twin.device.get()));
}

TEST(a_bad_access_gets_its_error_and_changes_nothing)
{
    using Payload = TlmRig::Payload;
    TlmRig &rig = rigs->bus_rbf;
    Words before = rig.state();
    for (uint64_t address :
         {REG_SATURATIONS + 4UL, REG_X + 2UL, REG_X + 16UL, REG_STATE + 4 * before.size(), UINT64_MAX - 3})
        assert_int_equal(rig.try_write(address, {0}), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_X, Words(5)), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_INPUTS, {1}), tlm::TLM_COMMAND_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_ANSWER, {1}), tlm::TLM_COMMAND_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_COMMAND, {COMMAND_FORGET, 0}), tlm::TLM_COMMAND_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_COMMAND, {99}), tlm::TLM_GENERIC_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_PHASE, {3}), tlm::TLM_GENERIC_ERROR_RESPONSE);
    rig.write(REG_GOAL, {4});
    assert_int_equal(rig.try_write(REG_COMMAND, {COMMAND_LEARN}), tlm::TLM_GENERIC_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_X, {0}, [](Payload &p) { p.set_data_length(2); }),
                     tlm::TLM_BURST_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_X, {0, 0}, [](Payload &p) { p.set_streaming_width(4); }),
                     tlm::TLM_BURST_ERROR_RESPONSE);
    assert_int_equal(rig.try_write(REG_X, {0}, [](Payload &p) { p.set_byte_enable_ptr(p.get_data_ptr()); }),
                     tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    assert_true(rig.state() == before);

    TlmRig &echo = rigs->bus_echo;
    echo.write(REG_STATE, {3});
    assert_int_equal(echo.try_write(REG_COMMAND, {COMMAND_LOAD_STATE}), tlm::TLM_GENERIC_ERROR_RESPONSE);
    echo.write(REG_COMMAND, {COMMAND_LEARN});
    assert_false(echo.target.device.load({}));
}

TEST(a_debugger_reads_and_writes_but_gives_no_command)
{
    TlmRig &rig = rigs->bus_rbf;
    Words x = {1, 2, 3, 4}, seen(4), command = {COMMAND_FORGET};
    assert_int_equal(rig.debug(tlm::TLM_WRITE_COMMAND, REG_X, x), 16);
    assert_int_equal(rig.debug(tlm::TLM_READ_COMMAND, REG_X, seen), 16);
    assert_true(seen == x);
    assert_int_equal(rig.debug(tlm::TLM_WRITE_COMMAND, REG_COMMAND, command), 0);
}

std::string failure_of(const Study &study)
{
    try {
        Device device(study.get());
    } catch (const std::runtime_error &problem) {
        return problem.what();
    }
    return "";
}

TEST(a_study_that_gives_no_device_throws)
{
    assert_true(failure_of(study_of("het", nullptr, {{"numbers", "ideal"}})).find("needs fixed numbers") !=
                std::string::npos);
    assert_true(failure_of(study_of("het", nullptr, {{"K", "0"}})).find("-K") != std::string::npos);
}

} // namespace

int sc_main(int, char **)
{
    Rigs all;
    rigs = &all;
    sc_start(SC_ZERO_TIME);
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_without_stalls_takes_exactly_the_scheduled_clocks),
        cmocka_unit_test(stalls_on_either_side_lose_nothing),
        cmocka_unit_test(reset_drops_the_pattern_and_keeps_the_state),
        cmocka_unit_test(a_pattern_in_no_phase_is_reported_and_only_recalled),
        cmocka_unit_test(the_registers_describe_the_design),
        cmocka_unit_test(commands_give_the_devices_answers_after_the_scheduled_time),
        cmocka_unit_test(a_command_waits_for_the_one_before),
        cmocka_unit_test(the_state_is_saved_forgotten_and_loaded),
        cmocka_unit_test(a_training_cycle_counts_each_saturation_once),
        cmocka_unit_test(a_bad_access_gets_its_error_and_changes_nothing),
        cmocka_unit_test(a_debugger_reads_and_writes_but_gives_no_command),
        cmocka_unit_test(a_study_that_gives_no_device_throws),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
