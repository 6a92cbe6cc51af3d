#include "rtl_model/verilog/emitter.h"

#include <string.h>

/* A claimed name has an underscore, so only these keywords and names of the writer's own can be in its way.
 */
static const char reserved[] =
    "accept_on always_comb always_ff always_latch first_match ignore_bins illegal_bins join_any join_none "
    "pulsestyle_ondetect pulsestyle_onevent reject_on s_always s_eventually s_nexttime s_until s_until_with "
    "sync_accept_on sync_reject_on until_with wait_order "
    "state_address state_write state_in state_out last_tick shift_down shift_up";

static const char *const derived_endings[] = {
    "", "_each", "_result", "_delay", "_next", "_next_each", "_next_delay", "_result_each",
};

const char *emitter_format(Emitter *emitter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(emitter->strings, text);
}

void emit(Emitter *emitter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(emitter->text, "%*s", 4 * emitter->depth, "");
    g_string_append_vprintf(emitter->text, format, arguments);
    g_string_append_c(emitter->text, '\n');
    va_end(arguments);
}

void emit_gap(Emitter *emitter)
{
    if (!g_str_has_suffix(emitter->text->str, "\n\n"))
        g_string_append_c(emitter->text, '\n');
}

GString *emitter_add_module(Emitter *emitter, const char *name)
{
    g_ptr_array_add(emitter->modules, (char *)name);
    return file_set_add(emitter->files, "rtl/%s.v", name);
}

void emitter_begin_module(Emitter *emitter, const char *name, int unit)
{
    emitter->text = emitter_add_module(emitter, name);
    emitter->unit = unit;
    emitter->depth = 0;
}

static void take_name(Emitter *emitter, const char *name, const char *ending)
{
    g_hash_table_add(emitter->names, g_strconcat(name, ending, NULL));
}

static bool name_is_free(const Emitter *emitter, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(derived_endings); i++) {
        g_autofree char *derived = g_strconcat(name, derived_endings[i], NULL);
        if (g_hash_table_contains(emitter->names, derived))
            return false;
    }
    return true;
}

const char *emitter_claim(Emitter *emitter, const char *first, const char *second)
{
    /* Names that start with tacsim_ are the operators'. */
    const char *name = emitter_format(emitter, "%s_%s", first, second);
    if (g_str_has_prefix(name, "tacsim_"))
        name = emitter_format(emitter, "own_%s", name);
    while (!name_is_free(emitter, name))
        name = emitter_format(emitter, "%s_", name);
    for (size_t i = 0; i < G_N_ELEMENTS(derived_endings); i++)
        take_name(emitter, name, derived_endings[i]);
    return name;
}

const char *emitter_read(Emitter *emitter, Bus *bus)
{
    bus->wanted = bus->read_by[emitter->unit] = true;
    return bus->name;
}

Bus *emitter_bus(Emitter *emitter, Signal node, Tap tap)
{
    NodeBuses *own = &emitter->nodes[node->id];
    Bus *bus = &own->buses[own->ends_a_cycle ? tap : TAP_SETTLED];
    emitter_read(emitter, bus);
    return bus;
}

const char *emitter_size(Emitter *emitter, Axis axis)
{
    emitter->needs[emitter->unit].sizes[axis->id] = true;
    g_autofree char *capitals = g_ascii_strup(axis->name, -1);
    return g_string_chunk_insert_const(emitter->strings, capitals);
}

int emitter_bits(const Emitter *emitter, Signal node)
{
    return signal_bits(node, emitter->rtl->circuit->arithmetic.mult_bits);
}

const char *emitter_describe(Emitter *emitter, Signal node)
{
    const char *axes = "";
    for (int i = 0; i < node->shape.rank; i++)
        axes = emitter_format(emitter, "%s[%s]", axes, node->shape.axes[i]->name);
    return emitter_format(emitter, "%s%s%s", axes, *axes ? " " : "",
                          rtl_format(emitter->rtl->circuit, node).text);
}

static void add_control(Emitter *emitter, Bus *bus, const char *name, int bits)
{
    *bus = (Bus){.name = name, .bits = bits, .owner = TOP};
    g_ptr_array_add(emitter->buses, bus);
}

static bool ends_a_cycle(const Rtl *rtl, Signal node)
{
    bool ends = false;
    for (int id = 0; id <= rtl->cost->net->phase_count; id++)
        ends |= rtl_is_last(rtl, net_phase_at(rtl->cost->net, id), node);
    return ends;
}

static void add_node(Emitter *emitter, Signal node)
{
    NodeBuses *own = &emitter->nodes[node->id];
    Bus bus = {.node = node, .bits = node->shape.count * emitter_bits(emitter, node), .owner = TOP};
    if (node->kind == NODE_INPUT || node->kind == NODE_GOAL) {
        bus.name = node->kind == NODE_INPUT ? "x" : "goal";
    } else {
        bus.name = emitter_claim(emitter, node->module->name, node->name);
        bus.owner = node->module->id;
    }
    own->ends_a_cycle = ends_a_cycle(emitter->rtl, node);
    own->buses[TAP_SETTLED] = own->buses[TAP_EARLY] = bus;
    own->buses[TAP_EARLY].name = emitter_format(emitter, "%s_next", bus.name);
    g_ptr_array_add(emitter->buses, &own->buses[TAP_EARLY]);
    g_ptr_array_add(emitter->buses, &own->buses[TAP_SETTLED]);
}

static void reserve_names(Emitter *emitter)
{
    g_auto(GStrv) words = g_strsplit(reserved, " ", -1);
    for (char **word = words; *word; word++)
        take_name(emitter, *word, "");
    g_autoptr(GArray) ports = rtl_ports(emitter->rtl);
    for (guint i = 0; i < ports->len; i++)
        take_name(emitter, g_array_index(ports, Port, i).name, "");
    emitter->top_name = emitter_format(emitter, "%s" RTL_TOP_ENDING, emitter->net->name);
    take_name(emitter, emitter->top_name, "");
}

Emitter *emitter_new(const Rtl *rtl, FileSet *files)
{
    const Net *net = rtl->circuit->net;
    Emitter *emitter = g_new0(Emitter, 1);
    emitter->rtl = rtl;
    emitter->net = net;
    emitter->files = files;
    emitter->strings = g_string_chunk_new(4096);
    emitter->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    emitter->modules = g_ptr_array_new();
    emitter->buses = g_ptr_array_new();
    emitter->nodes = g_new0(NodeBuses, net->node_count);
    reserve_names(emitter);

    add_control(emitter, &emitter->clock, "clock", 1);
    add_control(emitter, &emitter->state_address, "state_address", WORD_BITS);
    add_control(emitter, &emitter->state_write, "state_write", 1);
    add_control(emitter, &emitter->state_in, "state_in", WORD_BITS);
    for (int id = 0; id < net->phase_count; id++)
        add_control(emitter, &emitter->commits[id], emitter_claim(emitter, "commit", net->phases[id].name),
                    1);
    for (int id = 0; id < net->axis_count; id++)
        emitter->counters[id] = emitter_claim(emitter, "i", net->axes[id]->name);
    FOR_EACH_NODE (node, net)
        add_node(emitter, node);
    return emitter;
}

void emitter_free(Emitter *emitter)
{
    if (!emitter)
        return;
    FOR_EACH_NODE (node, emitter->net)
        if (emitter->nodes[node->id].text)
            g_string_free(emitter->nodes[node->id].text, true);
    g_string_chunk_free(emitter->strings);
    g_hash_table_unref(emitter->names);
    g_ptr_array_unref(emitter->modules);
    g_ptr_array_unref(emitter->buses);
    g_free(emitter->nodes);
    g_free(emitter);
}
