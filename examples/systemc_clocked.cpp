/* Streams Mackey-Glass patterns through an untrained Het over the valid/ready handshake, and shows its error
 * falling as it learns. docs/systemc.md says how to build it. */
#include <cstdio>

#include "tacsim/clocked.hpp"

using namespace sc_core;
using tacsim::Word;

constexpr int PATTERNS = 20000, REPORT_EVERY = 5000;

SC_MODULE(Platform)
{
    sc_clock clock{"clock", 1, SC_NS};
    sc_signal<bool> low{"low", false}, high{"high", true};
    sc_signal<bool> pattern_ready{"pattern_ready"}, result_valid{"result_valid"};
    sc_signal<uint32_t> phase{"phase", 0};
    tacsim::Clocked het;
    sc_vector<sc_signal<Word>> x, goal, answer;

    const TacsimLayout &layout;
    TacsimRows rows;
    int sent = 0, received = 0;
    double squared_error = 0;

    SC_HAS_PROCESS(Platform);
    Platform(const sc_module_name &name, Tacsim *study)
        : sc_module(name), het("het", study), x("x", het.x.size()), goal("goal", het.goal.size()),
          answer("answer", het.answer.size()), layout(het.device.layout()), rows(tacsim_training_rows(study))
    {
        het.clock(clock);
        het.reset(low);
        het.pattern_valid(high); /* this platform always has a pattern, and always takes a result */
        het.pattern_ready(pattern_ready);
        het.learn(high);
        het.phase(phase);
        het.x(x);
        het.goal(goal);
        het.result_valid(result_valid);
        het.result_ready(high);
        het.answer(answer);
        het.device.forget();
        offer_pattern();
        SC_METHOD(on_clock);
        dont_initialize();
        sensitive << clock.posedge_event();
    }

    /* A stride that scatters the series. */
    size_t row_of(int pattern) const
    {
        return static_cast<size_t>(pattern) * 7919 % rows.count;
    }

    void offer_pattern()
    {
        for (size_t i = 0; i < x.size(); i++)
            x[i] = tacsim::to_word(rows.x[row_of(sent) * x.size() + i], layout.input_point);
        goal[0] = tacsim::to_word(rows.goal[row_of(sent)], layout.goal_point);
    }

    void take_result()
    {
        double miss = tacsim::to_real(answer[0], layout.answer_point) - rows.goal[row_of(received)];
        squared_error += miss * miss;
        if (++received % REPORT_EVERY == 0) {
            std::printf("%d patterns in %.0f clocks: mean squared error %.4f\n", received,
                        sc_time_stamp() / clock.period(), squared_error / REPORT_EVERY);
            squared_error = 0;
        }
        if (received == PATTERNS)
            sc_pause();
    }

    void on_clock()
    {
        if (result_valid)
            take_result();
        if (pattern_ready) {
            sent++;
            offer_pattern();
        }
    }
};

int sc_main(int, char **)
{
    /* The study's own training finds the binary points. */
    std::unique_ptr<Tacsim, void (*)(Tacsim *)> study(tacsim_new("het", nullptr), tacsim_free);
    tacsim_set(study.get(), "data", "mackey-glass");
    tacsim_set(study.get(), "cycles", "20000");
    Platform platform("platform", study.get());
    sc_start();
    return 0;
}
