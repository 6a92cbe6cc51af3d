/* tacsim-systemc: elaborates the circuit that comes over the link and runs batches of cycles on it.
 * SystemC elaborates once in a process, which is why this is a program of its own. */
#include <csignal>
#include <unistd.h>

#include "rtl_model/systemc/design.hpp"

namespace
{

template <typename Item> void send(Link &link, const std::vector<Item> &items)
{
    link_send(&link, items.data(), items.size() * sizeof(Item));
}

template <typename Item> bool receive(Link &link, std::vector<Item> &items)
{
    return link_receive(&link, items.data(), items.size() * sizeof(Item));
}

void run_batch(Link &link, model::Design &design, Phase phase, const Request &request)
{
    std::vector<Tap> taps(request.taps);
    std::vector<Reading> readings;
    uint64_t length = 0;
    std::fill(design.tally.begin(), design.tally.end(), NodeTally{});
    receive(link, taps);
    receive(link, design.storage.state);
    for (uint32_t cycle = 0; cycle < request.cycles && receive(link, design.storage.pattern); cycle++) {
        length = design.run_cycle(phase);
        for (const Tap &tap : taps)
            readings.push_back(design.read(tap));
    }
    link_send(&link, &length, sizeof length);
    send(link, design.storage.state);
    send(link, design.tally);
    send(link, readings);
}

/* Leaves without unwinding, and the engine passes the reason on. */
[[noreturn]] void give_up(const char *reason)
{
    std::cerr << reason << '\n';
    _exit(1);
}

void serve(Link &link)
{
    GError *error = nullptr;
    const Circuit *circuit = link_receive_circuit(&link, &error);
    if (!circuit)
        give_up(error->message);
    Annotation annotation = {};
    link_receive(&link, &annotation, sizeof annotation);

    /* Never destroyed: SystemC takes quadratic time to take modules apart, and the process is about to end.
     */
    static auto &design = *new model::Design(circuit->net->name, circuit, annotation);
    for (Request request; link_receive(&link, &request, sizeof request);)
        run_batch(link, design, net_phase_at(circuit->net, request.phase), request);
}

} // namespace

int sc_main(int, char **)
{
    /* A signal to the whole group is for the parent, which still needs the model to score what it has. */
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    std::set_new_handler([] { give_up("not enough memory; use --engine native, or fewer --jobs"); });
    Link link = {STDIN_FILENO, false};
    try {
        serve(link);
    } catch (const std::exception &problem) {
        give_up(problem.what());
    }
    _exit(0);
}
