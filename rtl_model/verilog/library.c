/* The modules below the units: the fixed ones of operators/, and a table for each table node. */
#include "rtl_model/verilog/emitter.h"

#include <string.h>

#include "support/embed.h"

/* clang-format off */
#define OPERATORS(EACH)                                                                              \
    EACH(tacsim_add) EACH(tacsim_best_tree) EACH(tacsim_bin) EACH(tacsim_clamp) EACH(tacsim_compare) \
    EACH(tacsim_decay) EACH(tacsim_delay) EACH(tacsim_divide) EACH(tacsim_halving) EACH(tacsim_log)  \
    EACH(tacsim_multiplexer) EACH(tacsim_multiply) EACH(tacsim_operand) EACH(tacsim_register)        \
    EACH(tacsim_round) EACH(tacsim_s_curve) EACH(tacsim_select) EACH(tacsim_subtract)                \
    EACH(tacsim_sum_tree) EACH(tacsim_tree_add)
/* clang-format on */

#define EMBED_OPERATOR(name) EMBED(name##_source, "rtl_model/verilog/operators/" #name ".v");
OPERATORS(EMBED_OPERATOR)

#define LIST_OPERATOR(name) {#name, name##_source},
static const struct {
    const char *name, *source;
} operators[] = {OPERATORS(LIST_OPERATOR)};

static const char *source_of(const char *name)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(operators) && strcmp(operators[i].name, name) != 0)
        i++;
    return operators[i].source;
}

const char *emit_operator(Emitter *emitter, const char *name)
{
    if (g_ptr_array_find_with_equal_func(emitter->modules, name, g_str_equal, NULL))
        return name;
    const char *source = source_of(name);
    g_string_append(emitter_add_module(emitter, name), source);
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (strstr(source, emitter_format(emitter, "  %s ", operators[i].name)))
            emit_operator(emitter, operators[i].name);
    return name;
}

/* The module that turns an argument into an address and an entry into a result, with its parameters. */
static const char *table_logic(Emitter *emitter, const Lut *lut)
{
    const char *module = "tacsim_s_curve", *shift = emitter_format(emitter, ".SHIFT(%d)", lut->shift);
    const char *parameters = shift;
    if (lut->function == TABLE_LOG) {
        module = "tacsim_log";
        parameters = emitter_format(emitter, ".OCTAVE(32'h%08x)", (uint32_t)lut->octave);
    } else if (lut->function == TABLE_HALVING) {
        module = "tacsim_halving";
    } else if (lut->function == TABLE_SIGMOID) {
        parameters = emitter_format(emitter, "%s, .ENDS(32'h%08x)", shift, 1U << UNIT_POINT);
    }
    return emitter_format(emitter, "%s #(.ADDRESS_BITS(%d), %s)", emit_operator(emitter, module),
                          lut->address_bits, parameters);
}

static const char *table_function(Emitter *emitter, Table table)
{
    static const char *const functions[] = {
        [TABLE_HALVING] = "2^-a", [TABLE_SIGMOID] = "1 / (1 + e^-a)", [TABLE_TANH] = "tanh(a)"};
    return table.function == TABLE_LOG ? emitter_format(emitter, "%g * ln(a) + %g", table.scale, table.offset)
                                       : functions[table.function];
}

const char *emit_table(Emitter *emitter, Signal node)
{
    const Lut *lut = &emitter->rtl->circuit->formats[node->id].lut;
    const char *name = emitter_format(emitter, "tacsim_table_%s_%s", emitter->net->name,
                                      emitter->nodes[node->id].buses->name);
    const char *logic = table_logic(emitter, lut);
    GString *text = emitter_add_module(emitter, name);
    g_string_append_printf(text,
                           "// The table %s: y = %s.\n"
                           "module %s (\n"
                           "    input  wire [31:0] a, // %s\n"
                           "    output wire [31:0] y  // %s\n"
                           ");\n"
                           "    wire [%d:0] address;\n"
                           "    reg [31:0] entry;\n"
                           "    %s unit (\n"
                           "        .a(a), .address(address), .entry(entry), .y(y));\n\n"
                           "    always @*\n"
                           "        case (address)\n",
                           node_path(node).text, table_function(emitter, node->table), name,
                           rtl_format(emitter->rtl->circuit, node->operands[0]).text,
                           rtl_format(emitter->rtl->circuit, node).text, lut->address_bits - 1, logic);
    for (int address = 0; address < 1 << lut->address_bits; address++)
        g_string_append_printf(text, "            %d'd%d: entry = 32'h%08x;\n", lut->address_bits, address,
                               (uint32_t)lut->entries[address]);
    g_string_append(text, "        endcase\nendmodule\n");
    return name;
}
