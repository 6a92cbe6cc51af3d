/* A TacsimDevice for C++, in the hardware's 32-bit words: what the two SystemC wrappers share.
 * It needs no SystemC itself. docs/systemc.md describes all three. */
#pragma once

#include <cmath>
#include <memory>
#include <stdexcept>
#include <vector>

#include "tacsim/tacsim.h"

namespace tacsim
{

using Word = int32_t;
using Words = std::vector<Word>;

/* The nearest word that has `point` fraction bits, saturated. A class's number has a point of 0. */
inline Word to_word(double real, int point)
{
    return static_cast<Word>(std::fmin(std::fmax(std::rint(std::ldexp(real, point)), INT32_MIN), INT32_MAX));
}

inline double to_real(Word word, int point)
{
    return std::ldexp(word, -point);
}

/* Throws std::runtime_error when the study fails. A false result is a refusal, which changes nothing. */
class Device
{
public:
    /* Trains the study unless that is done or a model was loaded. The study must outlive the device. */
    explicit Device(Tacsim *of) : study(of), device(tacsim_device_new(of), tacsim_device_free)
    {
        check();
        if (layout().ideal)
            throw std::runtime_error("a device's ports carry words, so it needs fixed numbers");
        x.resize(layout().inputs);
        goal.resize(layout().goals);
        answer.resize(layout().answers);
        answer_reals.resize(layout().answers);
    }

    const TacsimLayout &layout() const
    {
        return *tacsim_device_layout(device.get());
    }

    /* The ports. Do not resize them. */
    Words x, goal, answer;

    void recall()
    {
        tacsim_device_recall(device.get(), reals(x, layout().input_point, x_reals), answer_reals.data());
        check();
        for (size_t i = 0; i < answer.size(); i++)
            answer[i] = to_word(answer_reals[i], layout().answer_point);
    }

    /* Whether the phase exists and the goal, if it is a class, does too. */
    bool can_learn(uint32_t phase) const
    {
        bool is_class = layout().classes && !goal.empty();
        return phase < static_cast<uint32_t>(layout().phase_count) &&
               (!is_class || static_cast<uint32_t>(goal[0]) < layout().classes);
    }

    /* One training cycle. `answer` is then the circuit's answer from before it learned. */
    bool learn(uint32_t phase)
    {
        if (!can_learn(phase))
            return false;
        uint64_t before = tacsim_device_saturations(device.get());
        recall();
        counted_twice += tacsim_device_saturations(device.get()) - before;
        tacsim_device_learn(device.get(), static_cast<int>(phase), x_reals.data(),
                            reals(goal, layout().goal_point, goal_reals));
        check();
        return true;
    }

    /* Back to the state from before training. */
    void forget()
    {
        tacsim_device_reset(device.get());
        counted_twice = 0;
    }

    Words state() const
    {
        std::vector<double> values(layout().state_size);
        tacsim_device_read_state(device.get(), values.data());
        return {values.begin(), values.end()};
    }

    /* Refuses a state of another size, and a flag or index out of its range. */
    bool load(const Words &words)
    {
        std::vector<double> values(words.begin(), words.end());
        return values.size() == layout().state_size && tacsim_device_can_load(device.get(), values.data()) &&
               tacsim_device_load_state(device.get(), values.data());
    }

    uint64_t saturations() const
    {
        return tacsim_device_saturations(device.get()) - counted_twice;
    }

private:
    Tacsim *study;
    std::unique_ptr<TacsimDevice, void (*)(TacsimDevice *)> device;
    std::vector<double> x_reals, goal_reals, answer_reals;
    uint64_t counted_twice = 0; /* saturations in the recall that gives a training cycle's answer */

    void check() const
    {
        if (tacsim_error(study))
            throw std::runtime_error(tacsim_error(study));
    }

    static const double *reals(const Words &words, int point, std::vector<double> &buffer)
    {
        buffer.resize(words.size());
        for (size_t i = 0; i < words.size(); i++)
            buffer[i] = to_real(words[i], point);
        return buffer.data();
    }
};

} // namespace tacsim
