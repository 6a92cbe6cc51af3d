/* A processor's driver for a Het classifier on a TLM-2.0 bus: it teaches the accelerator through the register
 * map, and tests it before and after. docs/systemc.md says how to build it. */
#include <cstdio>

#include "tacsim/tlm_target.hpp"
#include <tlm_utils/simple_initiator_socket.h>

using namespace sc_core;
using namespace tacsim;

constexpr int EPOCHS = 5;

SC_MODULE(Processor)
{
    tlm_utils::simple_initiator_socket<Processor> socket{"socket"};
    TacsimRows training, test;
    Words x;
    int input_point = 0;

    SC_HAS_PROCESS(Processor);
    Processor(const sc_module_name &name, Tacsim *study)
        : sc_module(name), training(tacsim_training_rows(study)), test(tacsim_test_rows(study))
    {
        SC_THREAD(run);
    }

    void transfer(tlm::tlm_command command, uint64_t address, Word * words, size_t count)
    {
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char *>(words));
        payload.set_data_length(count * sizeof(Word));
        payload.set_streaming_width(count * sizeof(Word));
        sc_time delay;
        socket->b_transport(payload, delay);
        if (payload.is_response_error())
            SC_REPORT_ERROR("processor", payload.get_response_string().c_str());
        wait(delay);
    }

    Word read(uint64_t address)
    {
        Word word = 0;
        transfer(tlm::TLM_READ_COMMAND, address, &word, 1);
        return word;
    }

    void write(uint64_t address, Word word)
    {
        transfer(tlm::TLM_WRITE_COMMAND, address, &word, 1);
    }

    void present(const TacsimRows &rows, size_t row)
    {
        for (size_t i = 0; i < x.size(); i++)
            x[i] = to_word(rows.x[row * x.size() + i], input_point);
        transfer(tlm::TLM_WRITE_COMMAND, REG_X, x.data(), x.size());
    }

    /* Reading the answer waits for the circuit, so nothing need poll REG_BUSY. */
    void examine(const char *when)
    {
        unsigned wrong = 0;
        for (size_t row = 0; row < test.count; row++) {
            present(test, row);
            write(REG_COMMAND, COMMAND_RECALL);
            wrong += read(REG_ANSWER) != test.goal[row];
        }
        std::printf("%s: %u of %u wrong, at %s\n", when, wrong, test.count,
                    sc_time_stamp().to_string().c_str());
    }

    /* Each pattern crosses the bus while the circuit still learns the one before. */
    void teach()
    {
        for (size_t row = 0; row < training.count; row++) {
            present(training, row);
            write(REG_GOAL, static_cast<Word>(training.goal[row]));
            write(REG_COMMAND, COMMAND_LEARN);
        }
    }

    void run()
    {
        x.resize(read(REG_INPUTS));
        input_point = read(REG_INPUT_POINT);
        write(REG_COMMAND, COMMAND_FORGET);
        examine("untrained");
        for (int epoch = 0; epoch < EPOCHS; epoch++)
            teach();
        examine("trained");
    }
};

int sc_main(int, char **)
{
    /* The study's own training finds the binary points. */
    std::unique_ptr<Tacsim, void (*)(Tacsim *)> study(tacsim_new("het", nullptr), tacsim_free);
    tacsim_set(study.get(), "data", "synthetic");
    tacsim_set(study.get(), "classify", "yes");
    tacsim_set(study.get(), "cycles", "10000");
    TlmTarget accelerator("accelerator", study.get(), sc_time(1, SC_NS), sc_time(2, SC_NS));
    Processor processor("processor", study.get());
    processor.socket(accelerator.socket);
    sc_start();
    return 0;
}
