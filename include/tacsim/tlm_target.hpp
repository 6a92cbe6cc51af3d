/* A design as a loosely timed TLM-2.0 target, on the fast engine. docs/systemc.md has the register map.
 *
 * A command returns at once and leaves the circuit busy for its scheduled time. An access that needs the
 * circuit meanwhile has the rest of that time added to its delay. The target never calls wait. */
#pragma once

#include <algorithm>
#include <cstring>
#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "tacsim/device.hpp"

namespace tacsim
{

/* Byte offsets of 32-bit words. */
enum Register : uint64_t {
    REG_IDENTITY = 0x00,
    REG_COMMAND = 0x04,
    REG_BUSY = 0x08,
    REG_PHASE = 0x0c,
    REG_INPUTS = 0x10,
    REG_GOALS = 0x14,
    REG_ANSWERS = 0x18,
    REG_CLASSES = 0x1c,
    REG_PHASES = 0x20,
    REG_STATE_SIZE = 0x24,
    REG_INPUT_POINT = 0x28,
    REG_GOAL_POINT = 0x2c,
    REG_ANSWER_POINT = 0x30,
    REG_RECALL_ATU = 0x34,
    REG_LEARN_ATU = 0x38,
    REG_SATURATIONS = 0x3c,
    REG_X = 0x100000,
    REG_GOAL = 0x200000,
    REG_ANSWER = 0x300000,
    REG_STATE = 0x400000,
};

enum Command : Word {
    COMMAND_RECALL = 1,
    COMMAND_LEARN,
    COMMAND_FORGET,
    COMMAND_SAVE_STATE,
    COMMAND_LOAD_STATE
};

constexpr Word IDENTITY = 0x54414331; /* "TAC1" */

class TlmTarget : public sc_core::sc_module
{
public:
    tlm_utils::simple_target_socket<TlmTarget> socket{"socket"};
    Device device;

    /* `one_atu` is the circuit's unit of time, and each word that crosses the socket takes `one_word`. */
    TlmTarget(const sc_core::sc_module_name &name, Tacsim *study, const sc_core::sc_time &one_atu,
              const sc_core::sc_time &one_word)
        : sc_module(name), device(study), atu(one_atu), word_time(one_word), state(device.state())
    {
        socket.register_b_transport(this, &TlmTarget::transport);
        socket.register_transport_dbg(this, &TlmTarget::debug);
    }

private:
    using Payload = tlm::tlm_generic_payload;
    using Status = tlm::tlm_response_status;

    sc_core::sc_time atu, word_time, busy_until;
    uint32_t phase = 0;
    Words state, registers; /* the window that commands fill and load, and the registers' latest reading */

    static Word at_most_a_word(uint64_t count)
    {
        return static_cast<Word>(std::min<uint64_t>(count, UINT32_MAX));
    }

    void refresh_registers(const sc_core::sc_time &now)
    {
        const TacsimLayout &layout = device.layout();
        auto count = at_most_a_word;
        registers = {IDENTITY,
                     0,
                     now < busy_until,
                     count(phase),
                     count(layout.inputs),
                     count(layout.goals),
                     count(layout.answers),
                     count(layout.classes),
                     layout.phase_count,
                     count(layout.state_size),
                     layout.input_point,
                     layout.goal_point,
                     layout.answer_point,
                     count(layout.recall_atu),
                     count(layout.phases[phase].time_atu),
                     count(device.saturations())};
    }

    /* The words that an access covers, or null unless they lie in one window. */
    Word *locate(const Payload &payload, const sc_core::sc_time &now)
    {
        Words *const windows[] = {&registers, &device.x, &device.goal, &device.answer, &state};
        uint64_t number = std::min<uint64_t>(payload.get_address(), REG_STATE) / REG_X;
        uint64_t offset = payload.get_address() - number * REG_X;
        if (number == 0)
            refresh_registers(now);
        Words &window = *windows[number];
        bool fits = offset % sizeof(Word) == 0 &&
                    offset / sizeof(Word) + payload.get_data_length() / sizeof(Word) <= window.size();
        return fits ? window.data() + offset / sizeof(Word) : nullptr;
    }

    static bool is_whole_words(const Payload &payload)
    {
        return payload.get_data_length() > 0 && payload.get_data_length() % sizeof(Word) == 0;
    }

    static bool is_answer(uint64_t address)
    {
        return address >= REG_ANSWER && address < REG_STATE;
    }

    bool obey(Word command, const sc_core::sc_time &now)
    {
        uint64_t time = 0;
        if (command == COMMAND_RECALL) {
            device.recall();
            time = device.layout().recall_atu;
        } else if (command == COMMAND_LEARN && device.learn(phase)) {
            time = device.layout().phases[phase].time_atu;
        } else if (command == COMMAND_FORGET) {
            device.forget();
        } else if (command == COMMAND_SAVE_STATE) {
            std::copy_n(device.state().begin(), state.size(), state.begin());
        } else if (command != COMMAND_LOAD_STATE || !device.load(state)) {
            return false;
        }
        busy_until = now + sc_core::sc_time::from_value(time * atu.value());
        return true;
    }

    Status write_register(const Payload &payload, const sc_core::sc_time &now)
    {
        uint64_t address = payload.get_address();
        if (payload.get_data_length() != sizeof(Word) || (address != REG_COMMAND && address != REG_PHASE))
            return tlm::TLM_COMMAND_ERROR_RESPONSE;
        Word word;
        std::memcpy(&word, payload.get_data_ptr(), sizeof word);
        if (address == REG_COMMAND)
            return obey(word, now) ? tlm::TLM_OK_RESPONSE : tlm::TLM_GENERIC_ERROR_RESPONSE;
        if (word < 0 || word >= device.layout().phase_count)
            return tlm::TLM_GENERIC_ERROR_RESPONSE;
        phase = word;
        return tlm::TLM_OK_RESPONSE;
    }

    Status access(const Payload &payload, const sc_core::sc_time &now)
    {
        Word *words = locate(payload, now);
        if (!words)
            return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        if (payload.is_read())
            std::memcpy(payload.get_data_ptr(), words, payload.get_data_length());
        else if (payload.is_write() && payload.get_address() < REG_X)
            return write_register(payload, now);
        else if (payload.is_write() && is_answer(payload.get_address()))
            return tlm::TLM_COMMAND_ERROR_RESPONSE;
        else if (payload.is_write())
            std::memcpy(words, payload.get_data_ptr(), payload.get_data_length());
        return tlm::TLM_OK_RESPONSE;
    }

    void transport(Payload &payload, sc_core::sc_time &delay)
    {
        if (payload.get_byte_enable_ptr())
            return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        if (!is_whole_words(payload) || payload.get_streaming_width() < payload.get_data_length())
            return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
        uint64_t address = payload.get_address();
        sc_core::sc_time now = sc_core::sc_time_stamp() + delay;
        if (payload.is_write() ? address == REG_COMMAND : is_answer(address))
            now = std::max(now, busy_until);
        now += sc_core::sc_time::from_value(payload.get_data_length() / sizeof(Word) * word_time.value());
        payload.set_response_status(access(payload, now));
        delay = now - sc_core::sc_time_stamp();
    }

    /* A debugger reads anything, and writes the windows. It takes no time and gives no command. */
    unsigned debug(Payload &payload)
    {
        bool allowed = is_whole_words(payload) && (payload.is_read() || payload.get_address() >= REG_X);
        return allowed && access(payload, sc_core::sc_time_stamp()) == tlm::TLM_OK_RESPONSE
                   ? payload.get_data_length()
                   : 0;
    }
};

} // namespace tacsim
