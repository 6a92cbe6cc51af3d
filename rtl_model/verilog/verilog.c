/* The RTL's interface, and the passes that write it. */
#include "rtl_model/verilog/emitter.h"

#include <inttypes.h>
#include <stdio.h>

/* Verilog counts a vector's bits in a signed 32-bit integer. */
enum { MOST_ELEMENTS = INT32_MAX / WORD_BITS };

bool verilog_accepts(const Cost *cost, Arithmetic arithmetic, GError **error)
{
    if (hardware_is_folded(&cost->hardware))
        return misuse(error, "a folded design has no RTL yet; leave out --serial and the limits on units");
    if (arithmetic.numbers != NUMBERS_FIXED)
        return misuse(error, "RTL computes in fixed point; leave out --numbers ideal");
    FOR_EACH_NODE (node, cost->net)
        if (node->shape.count > MOST_ELEMENTS)
            return misuse(error, "%s has %" PRIu64 " elements, and a Verilog vector holds at most %d",
                          node_path(node).text, node->shape.count, MOST_ELEMENTS);
    return true;
}

uint64_t rtl_clocks(const Rtl *rtl, Phase phase)
{
    return rtl->clocking == CLOCK_EACH_ATU ? cost_time(rtl->cost, phase) : 1;
}

bool rtl_is_last(const Rtl *rtl, Phase phase, Signal node)
{
    const Schedule *schedule = rtl->cost->phases[phase->id].schedule;
    return rtl->clocking == CLOCK_EACH_ATU && phase->roles[node->id].present &&
           schedule->nodes[node->id].end == schedule->time;
}

bool rtl_answers(const Net *net, Phase phase)
{
    return phase->output == net->recall.output;
}

FormatText rtl_format(const Circuit *circuit, Signal node)
{
    FormatText format = {"flag"};
    int point = circuit->formats[node->id].point, bits = signal_bits(node, circuit->arithmetic.mult_bits);
    if (node->type == TYPE_NUMBER)
        snprintf(format.text, sizeof format.text, "Q%d.%d", bits - 1 - point, point);
    else if (node->type == TYPE_INDEX)
        snprintf(format.text, sizeof format.text, "index into %s", node->indexed->name);
    return format;
}

static void add_control(GArray *ports, const char *name, bool output, uint64_t bits, const char *meaning)
{
    Port port = {.output = output, .bits = bits, .meaning = meaning};
    g_strlcpy(port.name, name, sizeof port.name);
    g_array_append_val(ports, port);
}

static void add_data(GArray *ports, const Rtl *rtl, const char *name, bool output, Signal node,
                     const char *meaning)
{
    if (!node)
        return;
    add_control(ports, name, output,
                node->shape.count * signal_bits(node, rtl->circuit->arithmetic.mult_bits), meaning);
    g_array_index(ports, Port, ports->len - 1).node = node;
}

GArray *rtl_ports(const Rtl *rtl)
{
    const Net *net = rtl->circuit->net;
    GArray *ports = g_array_new(false, false, sizeof(Port));
    add_control(ports, "clock", false, 1, "Everything happens on its rising edge");
    add_control(ports, "reset", false, 1,
                "Synchronous. It abandons the cycle under way, and keeps the state");
    add_control(ports, "valid", false, 1, "A cycle is asked for");
    add_control(ports, "ready", true, 1, "This is the cycle's last clock");
    add_control(ports, "phase", false, ceiling_log2(net->phase_count + 1), "The kind of cycle");
    add_control(ports, "learn", false, 1, "The cycle may change the state");
    add_data(ports, rtl, "x", false, net->input, "The pattern's inputs");
    add_data(ports, rtl, "goal", false, net->goal, "What the answer should be. Recall ignores it");
    add_data(ports, rtl, "answer", true, net->recall.output, "The circuit's answer");
    for (int id = 0; id < net->phase_count; id++) {
        g_autofree char *name = g_strconcat("shown_in_", net->phases[id].name, NULL);
        if (!rtl_answers(net, &net->phases[id]))
            add_data(ports, rtl, name, true, net->phases[id].output,
                     "That phase's own output, timed as the answer is");
    }
    add_data(ports, rtl, "done", true, net->program.done, "No more rounds are needed");
    add_control(ports, "state_address", false, WORD_BITS, "A word of the state");
    add_control(ports, "state_out", true, WORD_BITS, "That word, in the same clock; 0 past the last one");
    add_control(ports, "state_write", false, 1, "Stores state_in there, and restarts the cycle under way");
    add_control(ports, "state_in", false, WORD_BITS, "The word to store");
    return ports;
}

void verilog_write(const Rtl *rtl, FileSet *files)
{
    g_autoptr(Emitter) emitter = emitter_new(rtl, files);
    GString *list = file_set_add(files, RTL_LIST);
    emit_modules(emitter);
    g_string_append(list, RTL_MARK " " TACSIM_VERSION "\n");
    for (guint i = 0; i < emitter->modules->len; i++)
        g_string_append_printf(list, "rtl/%s.v\n", (const char *)emitter->modules->pdata[i]);
    emit_bench(emitter);
}
