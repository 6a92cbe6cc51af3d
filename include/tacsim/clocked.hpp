/* A design as a clocked SystemC module, on the fast engine. One clock is 1 atu.
 *
 * A pattern or a result passes on a rising edge at which its valid and ready both hold. A result is on offer
 * for the edge that comes the scheduled number of clocks after its pattern's. The next pattern can pass on
 * the edge that takes the result, so a stream that never stalls runs at the hardware's own rate. */
#pragma once

#include <systemc>

#include "tacsim/device.hpp"

namespace tacsim
{

class Clocked : public sc_core::sc_module
{
public:
    SC_HAS_PROCESS(Clocked);

    Device device; /* for the layout, and to read or load the state */

    sc_core::sc_in<bool> clock{"clock"};
    sc_core::sc_in<bool> reset{
        "reset"}; /* synchronous: drops the pattern under way, and keeps what was learned */

    sc_core::sc_in<bool> pattern_valid{"pattern_valid"};
    sc_core::sc_out<bool> pattern_ready{"pattern_ready"};
    sc_core::sc_in<bool> learn{"learn"};     /* else the pattern is only recalled */
    sc_core::sc_in<uint32_t> phase{"phase"}; /* in which it is learned */
    sc_core::sc_vector<sc_core::sc_in<Word>> x, goal;

    sc_core::sc_out<bool> result_valid{"result_valid"};
    sc_core::sc_in<bool> result_ready{"result_ready"};
    sc_core::sc_vector<sc_core::sc_out<Word>> answer;

    Clocked(const sc_core::sc_module_name &name, Tacsim *study)
        : sc_module(name), device(study), x("x", device.x.size()), goal("goal", device.goal.size()),
          answer("answer", device.answer.size())
    {
        SC_METHOD(on_clock);
        dont_initialize();
        sensitive << clock.pos();
        SC_METHOD(show_readiness);
        sensitive << reset << occupied << result_valid << result_ready;
    }

private:
    sc_core::sc_signal<bool> occupied{"occupied"}; /* from a pattern's edge to its result's */
    uint64_t clocks_left = 0;
    bool learning = false;
    uint32_t learning_phase = 0;

    void show_readiness()
    {
        pattern_ready = !reset && (!occupied || (result_valid && result_ready));
    }

    void take_pattern()
    {
        for (size_t i = 0; i < x.size(); i++)
            device.x[i] = x[i];
        for (size_t i = 0; i < goal.size(); i++)
            device.goal[i] = goal[i];
        learning = learn;
        learning_phase = phase;
        if (learning && !device.can_learn(learning_phase)) {
            SC_REPORT_ERROR("tacsim", "a pattern names a phase or a class that the design lacks");
            learning = false;
        }
        clocks_left = learning ? device.layout().phases[learning_phase].time_atu : device.layout().recall_atu;
        occupied = true;
    }

    void offer_result()
    {
        if (learning)
            device.learn(learning_phase);
        else
            device.recall();
        for (size_t i = 0; i < answer.size(); i++)
            answer[i] = device.answer[i];
        result_valid = true;
    }

    void on_clock()
    {
        if (reset || (result_valid && result_ready)) {
            clocks_left = 0;
            occupied = false;
            result_valid = false;
        }
        if (!reset && pattern_valid && pattern_ready)
            take_pattern();
        if (clocks_left && --clocks_left == 0)
            offer_result();
    }
};

} // namespace tacsim
