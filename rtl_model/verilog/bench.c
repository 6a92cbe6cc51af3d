/* The bench's sources: the fixed ones of bench/, and what they need to know of this design. */
#include "rtl_model/verilog/emitter.h"

#include <inttypes.h>

#include "support/embed.h"

EMBED(bench_source, "rtl_model/verilog/bench/bench.v");
EMBED(bench_main_source, "rtl_model/verilog/bench/main.cpp.in");
EMBED(bench_rules, "rtl_model/verilog/bench/rules.mk");

enum { MOST_EXPANDED_ELEMENTS = 4096 };

static uint64_t port_bits(const Emitter *emitter, Signal node)
{
    return node ? node->shape.count * emitter_bits(emitter, node) : 0;
}

static void emit_sizes(Emitter *emitter)
{
    const Net *net = emitter->net;
    const struct {
        const char *name;
        uint64_t value;
    } sizes[] = {
        {"STATE_WORDS", net->state_size},
        {"PHASE_BITS", ceiling_log2(net->phase_count + 1)},
        {"X_BITS", port_bits(emitter, net->input)},
        {"PATTERN_BITS", WORD_BITS * (net->input->shape.count + (net->goal ? net->goal->shape.count : 0))},
        {"ANSWERS", net->recall.output->shape.count},
        {"ANSWER_BITS", emitter_bits(emitter, net->recall.output)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        emit(emitter, "localparam %s = %" PRIu64 ";", sizes[i].name, sizes[i].value);
}

static void emit_design(Emitter *emitter)
{
    g_autoptr(GArray) ports = rtl_ports(emitter->rtl);
    emit(emitter, "%s dut (", emitter->top_name);
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        const char *wire = port->name;
        if (port->node && !port->output)
            wire = emitter_format(emitter, "pattern[%s +: %" PRIu64 "]",
                                  port->node == emitter->net->input ? "0" : "X_BITS", port->bits);
        else if (port->node && !g_str_equal(port->name, "answer"))
            wire = "";
        emit(emitter, "    .%s(%s)%s", port->name, wire, i + 1 < ports->len ? "," : ");");
    }
}

static void emit_look_ups(Emitter *emitter)
{
    const Net *net = emitter->net;
    emit(emitter, "\nfunction [63:0] scheduled_clocks(input [PHASE_BITS-1:0] code);");
    emit(emitter, "    case (code)");
    for (int id = 0; id < net->phase_count; id++)
        emit(emitter, "        %d: scheduled_clocks = 64'd%" PRIu64 ";", id,
             rtl_clocks(emitter->rtl, &net->phases[id]));
    emit(emitter, "        default: scheduled_clocks = 64'd%" PRIu64 ";",
         rtl_clocks(emitter->rtl, &net->recall));
    emit(emitter, "    endcase\nendfunction");

    emit(emitter, "\nfunction [31:0] state_word(input [31:0] address);");
    emit(emitter, "    state_word =%s;\nendfunction", state_word(emitter, "dut.", "address"));

    emit(emitter, "\ntask name_word(input [31:0] address);");
    FOR_EACH_NODE (bank, net)
        if (bank->kind == NODE_REGISTER)
            emit(emitter, "    if (address < %" PRIu64 ") $write(\"%s[%%0d]\", address - %" PRIu64 "); else",
                 bank->first + bank->shape.count, node_path(bank).text, bank->first);
    emit(emitter, "    $write(\"word %%0d\", address);\nendtask");
}

/* Verilator gives up on a generate loop that is 16 times as long as its --unroll-count, and the time that it
 * takes to expand a vector into words grows as the square of the width. */
static const char *size_flags(Emitter *emitter)
{
    uint64_t longest = 0, widest = 0;
    FOR_EACH_NODE (node, emitter->net) {
        widest = MAX(widest, node->shape.count);
        for (int i = 0; i < node->shape.rank; i++)
            longest = MAX(longest, node->shape.axes[i]->size);
    }
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        longest = MAX(longest, emitter->rtl->cost->hardware.library.operators[kind].delay);
    return emitter_format(emitter, "--unroll-count %" PRIu64 "%s", MAX(longest / 16 + 1, 64),
                          widest > MOST_EXPANDED_ELEMENTS ? " -fno-expand" : "");
}

void emit_bench(Emitter *emitter)
{
    FileSet *files = emitter->files;
    emitter->depth = 0;
    emitter->text = file_set_add(files, "bench/sizes.vh");
    emit_sizes(emitter);
    emitter->text = file_set_add(files, "bench/design.vh");
    emit_design(emitter);
    emit_look_ups(emitter);
    g_string_append(file_set_add(files, "bench/bench.v"), bench_source);
    g_string_append(file_set_add(files, "bench/main.cpp"), bench_main_source);
    g_string_append_printf(file_set_add(files, "Makefile"), "TOP        := %s\nSIZE_FLAGS := %s\n\n%s",
                           emitter->top_name, size_flags(emitter), bench_rules);
}
