/* The units around the nodes' statements, and the top module that joins and sequences them. */
#include "rtl_model/verilog/loops.h"

#include <inttypes.h>

static const char shift_down_function[] =
    "    // Drops low bits.\n"
    "    function [31:0] shift_down(input signed [31:0] word, input integer places);\n"
    "        shift_down = word >>> places;\n"
    "    endfunction\n\n";

static const char shift_up_function[] =
    "    // Appends zeros, and saturates.\n"
    "    function [31:0] shift_up(input signed [31:0] word, input integer places);\n"
    "        shift_up = word >>> (31 - places) == word >>> 31 ? word << places\n"
    "                 : word[31] ? 32'h80000000 : 32'h7fffffff;\n"
    "    endfunction\n\n";

static Bus *bus_at(const Emitter *emitter, guint i)
{
    return emitter->buses->pdata[i];
}

static bool leaves_its_owner(const Bus *bus)
{
    for (int unit = 0; unit < UNITS; unit++)
        if (bus->read_by[unit] && unit != bus->owner)
            return true;
    return false;
}

static const char *range(Emitter *emitter, uint64_t bits, Signal node)
{
    bool indexed = node && node->shape.rank > 0;
    return bits > 1 || indexed ? emitter_format(emitter, "[%" PRIu64 ":0] ", bits - 1) : "";
}

static const char *remark(Emitter *emitter, Signal node)
{
    return node ? emitter_format(emitter, " // %s", emitter_describe(emitter, node)) : "";
}

static void emit_port(Emitter *emitter, bool output, uint64_t bits, const char *name, Signal node, bool last)
{
    emit(emitter, "    %s wire %s%s%s%s", output ? "output" : "input ", range(emitter, bits, node), name,
         last ? "" : ",", remark(emitter, node));
}

/* ---- Units ---- */

/* The buses that are the unit's ports: its inputs, then its outputs. */
static GPtrArray *unit_ports(const Emitter *emitter, int unit)
{
    GPtrArray *ports = g_ptr_array_new();
    for (guint i = 0; i < emitter->buses->len; i++)
        if (bus_at(emitter, i)->owner != unit && bus_at(emitter, i)->read_by[unit])
            g_ptr_array_add(ports, bus_at(emitter, i));
    for (guint i = 0; i < emitter->buses->len; i++)
        if (bus_at(emitter, i)->owner == unit && leaves_its_owner(bus_at(emitter, i)))
            g_ptr_array_add(ports, bus_at(emitter, i));
    return ports;
}

static void emit_declarations(Emitter *emitter)
{
    const Needs *needs = &emitter->needs[emitter->unit];
    for (int id = 0; id < emitter->net->axis_count; id++) {
        Axis axis = emitter->net->axes[id];
        if (needs->sizes[id])
            emit(emitter, "localparam %s = %u;", emitter_size(emitter, axis), axis->size);
    }
    for (int id = 0; id < emitter->net->axis_count; id++)
        if (needs->counters[id])
            emit(emitter, "genvar %s;", emitter->counters[id]);
    emit_gap(emitter);
    g_string_append(emitter->text, needs->shift_down ? shift_down_function : "");
    g_string_append(emitter->text, needs->shift_up ? shift_up_function : "");
    for (guint i = 0; i < emitter->buses->len; i++) {
        const Bus *bus = bus_at(emitter, i);
        if (bus->owner == emitter->unit && bus->wanted && !leaves_its_owner(bus))
            emit(emitter, "wire %s%s;", declared_range(emitter, bus->node), bus->name);
    }
}

static void emit_unit(Emitter *emitter, const Module *module, const char *name, const GPtrArray *ports)
{
    emitter_begin_module(emitter, name, module->id);
    emit(emitter, "// The unit `%s` of %s.", module->name, emitter->top_name);
    emit(emitter, "module %s (", name);
    for (guint i = 0; i < ports->len; i++) {
        const Bus *bus = ports->pdata[i];
        emit_port(emitter, bus->owner == module->id, bus->bits, bus->name, bus->node, i + 1 == ports->len);
    }
    emit(emitter, ");");
    emitter->depth++;
    emit_declarations(emitter);
    FOR_EACH_NODE (node, emitter->net) {
        if (node->module != module || !emitter->nodes[node->id].text)
            continue;
        emit_gap(emitter);
        g_string_append(emitter->text, emitter->nodes[node->id].text->str);
    }
    g_string_append(emitter->text, "endmodule\n");
}

/* Writes the module's unit, unless nothing is in it, and adds an instance of it to `instances`. */
static void add_unit(Emitter *emitter, const Module *module, GString *instances)
{
    g_autoptr(GPtrArray) ports = unit_ports(emitter, module->id);
    if (!ports->len)
        return;
    const char *name = emitter_claim(emitter, emitter->net->name, module->name);
    emit_unit(emitter, module, name, ports);
    g_string_append_printf(instances, "\n    %s %s (\n", name, emitter_claim(emitter, "u", module->name));
    for (guint i = 0; i < ports->len; i++) {
        const char *port = ((const Bus *)ports->pdata[i])->name;
        g_string_append_printf(instances, "        .%s(%s)%s\n", port, port, i + 1 < ports->len ? "," : ");");
    }
}

/* ---- The top module ---- */

static void emit_tick_counter(Emitter *emitter, int phase_bits)
{
    const Net *net = emitter->net;
    uint64_t longest = 2;
    for (int id = 0; id <= net->phase_count; id++)
        longest = MAX(longest, rtl_clocks(emitter->rtl, net_phase_at(net, id)));
    int bits = ceiling_log2(longest);
    emit(emitter,
         "// The pattern and the state hold still while a cycle's clocks carry them through the operators.");
    emit(emitter, "reg [%d:0] tick;", bits - 1);
    emit(emitter, "wire [%d:0] last_tick =", bits - 1);
    for (int id = 0; id < net->phase_count; id++)
        emit(emitter, "    phase == %d'd%d ? %d'd%" PRIu64 " : // %s", phase_bits, id, bits,
             rtl_clocks(emitter->rtl, &net->phases[id]) - 1, net->phases[id].name);
    emit(emitter, "    %d'd%" PRIu64 "; // recall", bits, rtl_clocks(emitter->rtl, &net->recall) - 1);
    emit(emitter, "assign ready = !reset && !state_write && tick == last_tick;");
    emit(emitter, "always @(posedge clock)");
    emit(emitter, "    tick <= reset || state_write || !valid || ready ? %d'd0 : tick + %d'd1;", bits, bits);
}

static void emit_sequencer(Emitter *emitter)
{
    const Net *net = emitter->net;
    int phase_bits = ceiling_log2(net->phase_count + 1);
    if (emitter->rtl->clocking == CLOCK_EACH_ATU)
        emit_tick_counter(emitter, phase_bits);
    else
        emit(emitter, "assign ready = !reset && !state_write;");
    for (int id = 0; id < net->phase_count; id++)
        if (emitter->commits[id].wanted)
            emit(emitter, "wire %s = valid && ready && learn && phase == %d'd%d;", emitter->commits[id].name,
                 phase_bits, id);
}

const char *state_word(Emitter *emitter, const char *scope, const char *address)
{
    g_autoptr(GString) choice = g_string_new(NULL);
    FOR_EACH_NODE (bank, emitter->net) {
        if (bank->kind != NODE_REGISTER)
            continue;
        const char *name =
            emitter_format(emitter, "%s%s", scope, emitter_bus(emitter, bank, TAP_SETTLED)->name);
        const char *index =
            bank->first ? emitter_format(emitter, "%s - %" PRIu64, address, bank->first) : address;
        g_string_append_printf(choice, "\n        %s < %" PRIu64 " ? %s :", address,
                               bank->first + bank->shape.count,
                               widened(emitter, element_at(emitter, name, bank, index), bank, WORD_BITS));
    }
    return emitter_format(emitter, "%s\n        32'd0", choice->str);
}

/* The statements that drive the output ports. They are the first readers of all. */
static void read_outputs(Emitter *emitter, const GArray *ports, GString *statements)
{
    emitter->unit = TOP;
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        if (port->output && port->node)
            g_string_append_printf(statements, "    assign %s = %s;\n", port->name,
                                   emitter_bus(emitter, port->node, TAP_EARLY)->name);
    }
    g_string_append_printf(statements, "    assign state_out =%s;\n",
                           state_word(emitter, "", "state_address"));
}

/* A netlist need not use all that its ports offer. */
static void emit_unused_inputs(Emitter *emitter)
{
    bool learns = false;
    for (int id = 0; id < emitter->net->phase_count; id++)
        learns |= emitter->commits[id].wanted;
    bool reads = emitter->nodes[emitter->net->input->id].buses->wanted;
    Signal goal = emitter->net->goal;
    if (!learns || !reads || (goal && !emitter->nodes[goal->id].buses->wanted))
        emit(emitter, "wire unused = &{clock, valid, phase, learn, state_address, state_in, x%s};",
             goal ? ", goal" : "");
}

static void emit_top(Emitter *emitter, const GArray *ports, const GString *body)
{
    emitter_begin_module(emitter, emitter->top_name, TOP);
    emit(emitter, "// The top module. README.md is its interface sheet.");
    emit(emitter, "module %s (", emitter->top_name);
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        emit_port(emitter, port->output, port->bits, port->name, port->node, i + 1 == ports->len);
    }
    emit(emitter, ");");
    emitter->depth++;
    emit_sequencer(emitter);
    emit_unused_inputs(emitter);
    emit_gap(emitter);
    for (guint i = 0; i < emitter->buses->len; i++) {
        const Bus *bus = bus_at(emitter, i);
        if (bus->owner != TOP && leaves_its_owner(bus))
            emit(emitter, "wire %s%s;%s", range(emitter, bus->bits, bus->node), bus->name,
                 remark(emitter, bus->node));
    }
    emit_gap(emitter);
    g_string_append_printf(emitter->text, "%sendmodule\n", body->str);
}

void emit_modules(Emitter *emitter)
{
    const Net *net = emitter->net;
    g_autoptr(GArray) ports = rtl_ports(emitter->rtl);
    g_autoptr(GString) body = g_string_new(NULL);
    read_outputs(emitter, ports, body);
    FOR_EACH_NODE (node, net)
        if (node->kind == NODE_REGISTER)
            emit_bank(emitter, node);
    for (int id = net->node_count - 1; id >= 0; id--)
        if (net->nodes[id]->kind != NODE_REGISTER)
            emit_node(emitter, net->nodes[id]);
    for (int id = 0; id < net->module_count; id++)
        add_unit(emitter, net->modules[id], body);
    emit_top(emitter, ports, body);
}
