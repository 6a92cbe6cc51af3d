/* The flow chart's controller. It releases a step when the steps before it have delivered, and ends the
 * cycle when every unit has. It counts no time but the one tick that a cycle takes at least. */
#pragma once

#include "rtl_model/systemc/units.hpp"

namespace model
{

class Sequencer final : public sc_module
{
public:
    SC_HAS_PROCESS(Sequencer);

    /* Changes to a cycle's number at the end of that cycle: the registers' clock. */
    sc_signal<Cycle> latch{"latch"};

    Sequencer(const sc_module_name &name, const Net *of, bool wait_for_steps)
        : sc_module(name), net(of), steps_wait(wait_for_steps), steps(of->step_count + 1),
          enables("enable", of->node_count)
    {
        for (StepState &step : steps)
            step.countdown.reached_zero = &progress;
        SC_METHOD(advance);
        dont_initialize();
        sensitive << progress;
    }

    /* Takes charge of a node's units. They report to the countdown that this returns. */
    Countdown *enrol(Signal node, uint64_t units)
    {
        StepState &step = node_levels(node) > 0 ? steps[node->step->id] : steps.back();
        step.members.push_back({node, units});
        return &step.countdown;
    }

    sc_signal<Cycle> &enable(Signal node)
    {
        return enables[node->id];
    }

    /* Starts a cycle when the kernel next runs. */
    void begin(Phase next)
    {
        phase = next;
        cycle++;
        started = sc_time_stamp();
        for (StepState &step : steps)
            step.released = false;
        progress.notify(SC_ZERO_TIME);
    }

    Phase current_phase() const
    {
        return phase;
    }

    bool finished() const
    {
        return latch.read() == cycle;
    }

    /* From the cycle's beginning, in atu. */
    uint64_t elapsed(const sc_time &until = sc_time_stamp()) const
    {
        return (until - started).value();
    }

private:
    struct Member {
        Signal node;
        uint64_t units;
    };

    struct StepState {
        std::vector<Member> members;
        Countdown countdown;
        bool released = false;

        bool ended() const
        {
            return released && countdown.left == 0;
        }
    };

    const Net *net;
    bool steps_wait;
    std::vector<StepState> steps; /* by id; the last holds sources and wiring, which wait for no step */
    sc_vector<sc_signal<Cycle>> enables;
    sc_event progress;
    Phase phase = nullptr;
    Cycle cycle = 0;
    sc_time started;

    bool may_release(int id) const
    {
        if (steps_wait && id < net->step_count)
            for (Step before : net->steps[id]->after)
                if (before && !steps[before->id].ended())
                    return false;
        return true;
    }

    void release(StepState &step)
    {
        step.released = true;
        for (const Member &member : step.members) {
            if (!phase->roles[member.node->id].present)
                continue;
            step.countdown.left += member.units;
            enable(member.node).write(cycle);
        }
    }

    void advance()
    {
        bool all_ended = true;
        for (int id = 0; id <= net->step_count; id++) {
            if (!steps[id].released && may_release(id))
                release(steps[id]);
            all_ended &= steps[id].ended();
        }
        if (all_ended && elapsed() == 0)
            progress.notify(atu(1));
        else if (all_ended)
            latch.write(cycle);
    }
};

} // namespace model
