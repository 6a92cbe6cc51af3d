/* The statements of one node: an instance or an assignment in a loop over its elements. */
#include "rtl_model/verilog/loops.h"

#include <inttypes.h>

/* One element of a node, as it is being written. */
typedef struct {
    Signal node;
    const Format *format;
    Tap tap;      /* of its operands */
    bool repeats; /* the node's other tap is written too, and has the operator that is counted */
    const char *y;
} Element;

static const char *operand(Emitter *emitter, const Element *element, int slot)
{
    return aligned_element(emitter, element->node->operands[slot], element->tap,
                           element->format->shifts[slot]);
}

static void emit_assignment(Emitter *emitter, const Element *element, const char *value)
{
    emit(emitter, "assign %s = %s;", element->y, value);
}

/* An instance of a module whose inputs are a and, if the node has one, b. */
static void emit_instance(Emitter *emitter, const Element *element, const char *module,
                          const char *parameters)
{
    if (parameters)
        emit(emitter, "%s #(%s) unit (", module, parameters);
    else
        emit(emitter, "%s unit (", module);
    for (int slot = 0; slot < element->node->operand_count; slot++)
        emit(emitter, "    .%c(%s),", 'a' + slot, operand(emitter, element, slot));
    emit(emitter, "    .y(%s));", element->y);
}

static void emit_operand(Emitter *emitter, const Element *element)
{
    static const Format unshifted = {0};
    Element plain = *element;
    plain.format = &unshifted;
    emit_instance(emitter, &plain, emit_operator(emitter, "tacsim_operand"),
                  emitter_format(emitter, ".SHIFT(%d), .BITS(%d)", element->format->shifts[0],
                                 emitter_bits(emitter, element->node)));
}

/* Collects the first operand along the node's axis into the vector `name`, with room for `spare` more. */
static void gather(Emitter *emitter, const Element *element, const char *name, bool spare)
{
    Axis axis = element->node->axis;
    const char *size = emitter_size(emitter, axis);
    emit(emitter, spare ? "wire [(%s+1)*32-1:0] %s;" : "wire [%s*32-1:0] %s;", size, name);
    loop_open(emitter, axis, "gather");
    emit(emitter, "assign %s[%s*32 +: 32] = %s;", name, emitter->counters[axis->id],
         operand(emitter, element, 0));
    loop_close(emitter);
}

static uint32_t registers_after(const Emitter *emitter, Signal node)
{
    const Rtl *rtl = emitter->rtl;
    bool registered = rtl->clocking == CLOCK_EACH_ATU && node_levels(node) > 0;
    return registered ? node_delay(node, &rtl->cost->hardware.library) : 0;
}

static void emit_tree(Emitter *emitter, const Element *element)
{
    Signal tree = element->node;
    bool biased = tree->operand_count > 1;
    const char *size = emitter_size(emitter, tree->axis);
    gather(emitter, element, "leaves", biased);
    if (biased)
        emit(emitter, "assign leaves[%s*32 +: 32] = %s;", size, operand(emitter, element, 1));
    if (tree_leaves(tree) == 1) {
        if (tree->type == TYPE_INDEX)
            emit(emitter, "wire unused = &leaves;");
        emit_assignment(emitter, element, tree->type == TYPE_INDEX ? "1'b0" : "leaves");
        return;
    }
    uint32_t delay = registers_after(emitter, tree);
    emit(emitter, "%s #(.LEAVES(%s%s)%s%s%s) tree (",
         emit_operator(emitter, tree->kind == NODE_SUM ? "tacsim_sum_tree" : "tacsim_best_tree"), size,
         biased ? "+1" : "", delay ? emitter_format(emitter, ", .DELAY(%u)", delay) : "",
         tree->kind == NODE_ARGMAX ? ", .GREATEST(1)" : "", tree->type == TYPE_INDEX ? ", .INDEX(1)" : "");
    emit(emitter, "    .clock(%s), .leaves(leaves), .y(%s));", emitter_read(emitter, &emitter->clock),
         element->y);
}

static void emit_all_but_self(Emitter *emitter, const Element *element)
{
    Signal node = element->node, a = node->operands[0];
    const char *self = emitter->counters[node->axis->id], *other = emitter->counters[node->others->id];
    const char *position = emitter_format(emitter, "%s < %s ? %s : %s + 1", other, self, other, other);
    const char *index = loops_index(emitter, &a->shape, node->axis, position);
    emit_assignment(emitter, element,
                    element_at(emitter, emitter_bus(emitter, a, element->tap)->name, a, index));
}

/* The value of a node that needs no module. */
static const char *expression(Emitter *emitter, const Element *element)
{
    Signal node = element->node;
    int bits = emitter_bits(emitter, node);
    const char *values[MAX_OPERANDS] = {"", "", ""};
    for (int slot = 0; slot < node->operand_count; slot++)
        values[slot] = operand(emitter, element, slot);
    const char *a = values[0], *b = values[1];
    switch (node->kind) {
    case NODE_CONSTANT:
        return node->type == TYPE_NUMBER
                   ? emitter_format(emitter, "32'h%08x", (uint32_t)element->format->word)
                   : emitter_format(emitter, "%d'd%.0f", bits, node->constant);
    case NODE_CHOOSE:
        return emitter_format(emitter, "%s ? %s : %s", a, b, values[2]);
    case NODE_ONE_HOT:
        return emitter_format(emitter, "%s == %s", widened(emitter, a, node->operands[0], WORD_BITS),
                              emitter->counters[node->axis->id]);
    case NODE_EQUAL:
        bits = MAX(emitter_bits(emitter, node->operands[0]), emitter_bits(emitter, node->operands[1]));
        return emitter_format(emitter, "%s == %s", widened(emitter, a, node->operands[0], bits),
                              widened(emitter, b, node->operands[1], bits));
    case NODE_NEXT:
        return emitter_format(emitter, "%s == %d'd%u ? %d'd0 : %s + %d'd1", a, bits, node->indexed->size - 1,
                              bits, a, bits);
    case NODE_AND:
        return emitter_format(emitter, "%s && %s", a, b);
    case NODE_OR:
        return emitter_format(emitter, "%s || %s", a, b);
    case NODE_NOT:
        return emitter_format(emitter, "!%s", a);
    default: /* a spread, or a shift, which moves only the binary point */
        return a;
    }
}

static void emit_element(Emitter *emitter, const Element *element)
{
    static const char *const modules[NODE_KINDS] = {
        [NODE_ADD] = "tacsim_add",           [NODE_SUBTRACT] = "tacsim_subtract",
        [NODE_MULTIPLY] = "tacsim_multiply", [NODE_DIVIDE] = "tacsim_divide",
        [NODE_DECAY] = "tacsim_decay",       [NODE_LESS] = "tacsim_compare",
        [NODE_ROUND] = "tacsim_round",       [NODE_CLAMP] = "tacsim_clamp",
    };
    Signal node = element->node;
    const Format *format = element->format;
    const char *parameters = NULL;
    if (node->kind == NODE_MULTIPLY || node->kind == NODE_DIVIDE)
        parameters = emitter_format(emitter, ".BITS(%d)", emitter_bits(emitter, node->operands[0]));
    else if (node->kind == NODE_DECAY)
        parameters = emitter_format(emitter, ".BETA(%d)", format->word);
    else if (node->kind == NODE_ROUND)
        parameters = emitter_format(emitter, ".POINT(%d)", format->point);
    else if (node->kind == NODE_CLAMP)
        parameters = emitter_format(emitter, ".LOW(32'sh%08x), .HIGH(32'sh%08x)", (uint32_t)format->low,
                                    (uint32_t)format->high);

    if (modules[node->kind])
        emit_instance(emitter, element, emit_operator(emitter, modules[node->kind]), parameters);
    else if (node->kind == NODE_TABLE)
        emit_instance(emitter, element, emit_table(emitter, node), NULL);
    else if (node->kind == NODE_OPERAND)
        emit_operand(emitter, element);
    else if (node->kind == NODE_ALL_BUT_SELF)
        emit_all_but_self(emitter, element);
    else if (node_family(node) == FAMILY_TREE)
        emit_tree(emitter, element);
    else
        emit_assignment(emitter, element, expression(emitter, element));
}

/* One instance selects the whole array, as the cost model counts one multiplexer. */
static void emit_selection(Emitter *emitter, const Element *whole)
{
    Signal node = whole->node, index = node->operands[1];
    const char *ways = emitter_size(emitter, node->axis), *width = total_bits(emitter, node);
    loops_open(emitter, &SCALAR_SHAPE, whole->y);
    emit(emitter, "wire [%s*%s-1:0] ways;", ways, width);
    loop_open(emitter, node->axis, "gather");
    for (int i = 0; i < node->shape.rank; i++)
        loop_open(emitter, node->shape.axes[i], "each");
    const char *within =
        emitter_format(emitter, " + (%s)*32", loops_index(emitter, &node->shape, NULL, NULL));
    emit(emitter, "assign ways[%s*%s%s +: 32] = %s;", emitter->counters[node->axis->id], width,
         node->shape.rank ? within : "", operand(emitter, whole, 0));
    for (int i = 0; i <= node->shape.rank; i++)
        loop_close(emitter);
    bool counted = node->kind == NODE_MULTIPLEXER && !whole->repeats;
    emit(emitter, "%s #(.WAYS(%s), .WIDTH(%s), .INDEX_BITS(%d)) unit (",
         emit_operator(emitter, counted ? "tacsim_multiplexer" : "tacsim_select"), ways, width,
         emitter_bits(emitter, index));
    emit(emitter, "    .ways(ways), .index(%s), .y(%s));", operand(emitter, whole, 1), whole->y);
    loops_close(emitter, &SCALAR_SHAPE);
}

/* Drives the vector `name` from the operands' buses at `tap`. */
static void emit_array(Emitter *emitter, Signal node, const char *name, Tap tap, bool repeats)
{
    Element element = {node, &emitter->rtl->circuit->formats[node->id], tap, repeats, name};
    if (node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER) {
        emit_selection(emitter, &element);
        return;
    }
    loops_open(emitter, &node->shape, name);
    element.y = element_of(emitter, name, node);
    emit_element(emitter, &element);
    loops_close(emitter, &node->shape);
}

static void emit_delay(Emitter *emitter, const Bus *to, const char *from, uint32_t clocks)
{
    emit(emitter, "%s #(.WIDTH(%s), .CLOCKS(%u)) %s_delay (", emit_operator(emitter, "tacsim_delay"),
         total_bits(emitter, to->node), clocks, to->name);
    emit(emitter, "    .clock(%s), .d(%s), .q(%s));", emitter_read(emitter, &emitter->clock), from, to->name);
}

static void emit_registered(Emitter *emitter, Signal node, Bus *settled, Bus *early, uint32_t clocks)
{
    const char *tail = early->name;
    if (!early->wanted || clocks > 1) {
        tail = emitter_format(emitter, "%s_result", settled->name);
        emit(emitter, "wire %s%s;", declared_range(emitter, node), tail);
    }
    emit_array(emitter, node, tail, TAP_SETTLED, false);
    if (early->wanted) {
        if (clocks > 1)
            emit_delay(emitter, early, tail, clocks - 1);
        tail = early->name;
        clocks = 1;
    }
    if (settled->wanted)
        emit_delay(emitter, settled, tail, clocks);
}

static void begin_node(Emitter *emitter, Signal node)
{
    emitter->text = emitter->nodes[node->id].text = g_string_new(NULL);
    emitter->unit = node->module->id;
    emitter->depth = 1;
    const char *what = node_kinds[node->kind].name;
    if (node->kind == NODE_CONSTANT)
        what = emitter_format(emitter, "constant %g", node->constant);
    const char *step = node_levels(node) ? emitter_format(emitter, "; step %s", node->step->name) : "";
    emit(emitter, "// %s: %s; %s%s", node->name, what, emitter_describe(emitter, node), step);
}

void emit_node(Emitter *emitter, Signal node)
{
    Bus *buses = emitter->nodes[node->id].buses, *settled = &buses[TAP_SETTLED], *early = &buses[TAP_EARLY];
    if (settled->owner == TOP || !(settled->wanted || early->wanted))
        return;
    begin_node(emitter, node);
    uint32_t clocks = registers_after(emitter, node);
    if (clocks) {
        emit_registered(emitter, node, settled, early, clocks);
        return;
    }
    if (settled->wanted)
        emit_array(emitter, node, settled->name, TAP_SETTLED, false);
    if (early->wanted)
        emit_array(emitter, node, early->name, TAP_EARLY, settled->wanted);
}

/* ---- Register banks ---- */

static const char *written_element(Emitter *emitter, Phase phase, Signal node, int shift)
{
    return aligned_element(emitter, node, rtl_is_last(emitter->rtl, phase, node) ? TAP_EARLY : TAP_SETTLED,
                           shift);
}

/* Declares the enable of each write, and adds to the list of enables and to the choice of values. */
static void emit_writes(Emitter *emitter, Signal bank, GString *enables, GString *values)
{
    int count = 0;
    /* Where enables overlap, the simulator's later write wins. */
    for (int id = 0; id < emitter->net->phase_count; id++) {
        Phase phase = &emitter->net->phases[id];
        for (int i = phase->write_count - 1; i >= 0; i--) {
            const Write *write = &phase->writes[i];
            if (write->bank != bank)
                continue;
            const char *enable = write->enable ? written_element(emitter, phase, write->enable, 0) : NULL;
            emit(emitter, "wire write%d = %s%s%s;", ++count, emitter_read(emitter, &emitter->commits[id]),
                 enable ? " && " : "", enable ? enable : "");
            int shift = circuit_write_shift(emitter->rtl->circuit, write);
            g_string_append_printf(enables, " || write%d", count);
            g_string_append_printf(values, "write%d ? %s\n%*s: ", count,
                                   written_element(emitter, phase, write->value, shift),
                                   4 * emitter->depth + 5, "");
        }
    }
}

void emit_bank(Emitter *emitter, Signal bank)
{
    begin_node(emitter, bank);
    const char *name = emitter_bus(emitter, bank, TAP_SETTLED)->name;
    const char *loaded = emitter_read(emitter, &emitter->state_in);
    int bits = emitter_bits(emitter, bank);
    loops_open(emitter, &bank->shape, name);
    emit(emitter, "wire load = %s && %s == %" PRIu64 " + %s;", emitter_read(emitter, &emitter->state_write),
         emitter_read(emitter, &emitter->state_address), bank->first,
         loops_index(emitter, &bank->shape, NULL, NULL));
    if (bits < WORD_BITS) {
        emit(emitter, "wire unused = &%s;", loaded);
        loaded = emitter_format(emitter, "%s[%d:0]", loaded, bits - 1);
    }
    g_autoptr(GString) enables = g_string_new("load");
    g_autoptr(GString) values = g_string_new(NULL);
    emit_writes(emitter, bank, enables, values);
    emit(emitter, "%s #(.BITS(%d)) unit (", emit_operator(emitter, "tacsim_register"), bits);
    emit(emitter, "    .clock(%s), .write(%s),", emitter_read(emitter, &emitter->clock), enables->str);
    emit(emitter, "    .d(%s%s),", values->str, loaded);
    emit(emitter, "    .q(%s));", element_of(emitter, name, bank));
    loops_close(emitter, &bank->shape);
}
