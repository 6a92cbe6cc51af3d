#include "rtl_model/diagram/diagram.h"

#include <inttypes.h>

#define RED "\"#C0392B\""
#define GREY "\"#667085\""

/* Blocks are numbered by their step's id. */
typedef struct {
    Phase phase; /* the first that has it, or NULL if it has no operator */
    Counts operators;
    GPtrArray *reads, *writes; /* ports and register banks */
    bool critical;
} Block;

typedef struct {
    int from, to;
    GPtrArray *signals; /* none where a step only waits for another */
    bool critical;
} Arrow;

typedef struct {
    const Cost *cost;
    Block *blocks;
    GArray *arrows;
    int *seen_by; /* by node id: 1 + the last block that was found to read it */
    GString *text;
} Diagram;

static void add_once(GPtrArray *signals, Signal signal)
{
    if (!g_ptr_array_find(signals, signal, NULL))
        g_ptr_array_add(signals, (void *)signal);
}

static Arrow *find_arrow(const Diagram *diagram, int from, int to)
{
    for (unsigned i = 0; i < diagram->arrows->len; i++) {
        Arrow *arrow = &g_array_index(diagram->arrows, Arrow, i);
        if (arrow->from == from && arrow->to == to)
            return arrow;
    }
    return NULL;
}

static Arrow *arrow_between(Diagram *diagram, int from, int to)
{
    if (!find_arrow(diagram, from, to))
        g_array_append_vals(diagram->arrows, &(Arrow){from, to, g_ptr_array_new(), false}, 1);
    return find_arrow(diagram, from, to);
}

/* Follows a signal back through wiring to the registers, ports and operators that it comes from. */
static void connect_signal(Diagram *diagram, Signal signal, int reader)
{
    if (diagram->seen_by[signal->id] == reader + 1)
        return;
    diagram->seen_by[signal->id] = reader + 1;
    if (node_family(signal) == FAMILY_SOURCE && signal->kind != NODE_CONSTANT)
        add_once(diagram->blocks[reader].reads, signal);
    else if (node_levels(signal) == 0)
        for (int slot = 0; slot < signal->operand_count; slot++)
            connect_signal(diagram, signal->operands[slot], reader);
    else if (signal->step->id != reader)
        add_once(arrow_between(diagram, signal->step->id, reader)->signals, signal);
}

static void find_blocks(Diagram *diagram)
{
    const Net *net = diagram->cost->net;
    for (int id = 0; id < net->step_count; id++) {
        Block *block = &diagram->blocks[id];
        *block = (Block){.reads = g_ptr_array_new(), .writes = g_ptr_array_new()};
        for (int phase = net->phase_count; phase >= 0; phase--)
            if (diagram->cost->phases[phase].schedule->steps[id].present)
                block->phase = net_phase_at(net, phase);
    }
    FOR_EACH_NODE (node, net) {
        if (node_levels(node) == 0)
            continue;
        diagram->blocks[node->step->id].operators.of[node_operator(node)] +=
            node_operators(node, node->shape.count);
        for (int slot = 0; slot < node->operand_count; slot++)
            connect_signal(diagram, node->operands[slot], node->step->id);
    }
}

static void connect_writes(Diagram *diagram, Phase phase)
{
    for (int i = 0; i < phase->write_count; i++) {
        const Write *write = &phase->writes[i];
        Step step = write->value->step;
        if (!step || !diagram->blocks[step->id].phase)
            continue;
        add_once(diagram->blocks[step->id].writes, write->bank);
        if (write->enable)
            connect_signal(diagram, write->enable, step->id);
    }
}

/* The path names only operators that take time, so it may pass through a block that takes none. */
static void mark_link(Diagram *diagram, const Schedule *schedule, int from, int to)
{
    for (int via = from + 1; via < to && !find_arrow(diagram, from, to); via++) {
        if (schedule->steps[via].start == schedule->steps[via].end && find_arrow(diagram, from, via) &&
            find_arrow(diagram, via, to)) {
            diagram->blocks[via].critical = find_arrow(diagram, from, via)->critical = true;
            from = via;
        }
    }
    arrow_between(diagram, from, to)->critical = true;
}

static void mark_path(Diagram *diagram, const Schedule *schedule)
{
    for (int i = 0; i < schedule->path_length; i++) {
        Step step = schedule->path[i]->step;
        diagram->blocks[step->id].critical = true;
        if (i > 0 && schedule->path[i - 1]->step != step)
            mark_link(diagram, schedule, schedule->path[i - 1]->step->id, step->id);
    }
}

/* ---- The text. A netlist's names need no escaping. ---- */

static unsigned namesakes(const GPtrArray *signals, unsigned count, Signal signal)
{
    unsigned found = 0;
    for (unsigned i = 0; i < count; i++)
        found += g_str_equal(((Signal)signals->pdata[i])->name, signal->name);
    return found;
}

/* "weight[8x4]", or "response (20)" for signals of one name in several modules. */
static void write_signals(GString *text, const GPtrArray *signals, const char *separator)
{
    for (unsigned i = 0; i < signals->len; i++) {
        Signal signal = signals->pdata[i];
        if (namesakes(signals, i, signal))
            continue;
        g_string_append_printf(text, "%s%s", i ? separator : "", signal->name);
        unsigned alike = namesakes(signals, signals->len, signal);
        if (alike > 1)
            g_string_append_printf(text, " (%u)", alike);
        for (int axis = 0; axis < signal->shape.rank && alike == 1; axis++)
            g_string_append_printf(text, "%s%u%s", axis ? "x" : "[", signal->shape.axes[axis]->size,
                                   axis + 1 == signal->shape.rank ? "]" : "");
    }
}

static void write_sources(GString *text, const char *verb, const GPtrArray *sources)
{
    if (!sources->len)
        return;
    g_string_append_printf(text, "<br/><font color=" GREY " point-size=\"10\">%s ", verb);
    write_signals(text, sources, ", ");
    g_string_append(text, "</font>");
}

static void write_block(const Diagram *diagram, int id)
{
    const Block *block = &diagram->blocks[id];
    const StepTime *time = &diagram->cost->phases[block->phase->id].schedule->steps[id];
    GString *text = diagram->text;
    g_string_append_printf(text, "    block%d [label=<<b>%s</b><br/>ticks %" PRIu64 " to %" PRIu64, id,
                           diagram->cost->net->steps[id]->name, time->start, time->end);
    int written = 0;
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
        uint64_t count = block->operators.of[kind];
        if (count)
            g_string_append_printf(text, "%s%" PRIu64 " %s%s", written++ % 2 ? ", " : "<br/>", count,
                                   operator_info[kind].name, count > 1 ? "s" : "");
    }
    write_sources(text, "reads", block->reads);
    write_sources(text, "writes", block->writes);
    g_string_append(text,
                    block->critical ? ">, color=" RED ", penwidth=2, fillcolor=\"#FDEDEC\"]\n" : ">]\n");
}

static void write_phase(const Diagram *diagram, Phase phase)
{
    g_string_append_printf(diagram->text,
                           "  subgraph cluster_%d {\n    label=\"%s: %" PRIu64
                           " atu\"; labeljust=l; fontsize=12\n"
                           "    style=rounded; color=\"#D0D5DD\"\n",
                           phase->id, phase->name, cost_time(diagram->cost, phase));
    for (int id = 0; id < diagram->cost->net->step_count; id++)
        if (diagram->blocks[id].phase == phase)
            write_block(diagram, id);
    g_string_append(diagram->text, "  }\n");
}

static void write_arrow(const Diagram *diagram, const Arrow *arrow)
{
    GString *text = diagram->text;
    g_string_append_printf(text, "  block%d -> block%d [label=\" ", arrow->from, arrow->to);
    write_signals(text, arrow->signals, "\\n ");
    g_string_append(text, arrow->signals->len ? "\"" : "then\", style=dashed");
    g_string_append(text, arrow->critical ? ", color=" RED ", penwidth=2, weight=8]\n" : "]\n");
}

static void write_diagram(const Diagram *diagram, const char *title)
{
    const Net *net = diagram->cost->net;
    g_autofree char *safe = g_markup_escape_text(title, -1);
    g_autoptr(GString) label = g_string_new(safe);
    g_string_replace(label, "\\", "\\\\", 0);
    g_string_append_printf(
        diagram->text,
        "digraph design {\n"
        "  label=<%s<br/><font point-size=\"11\" color=" RED ">The critical path is red.</font>%s>\n"
        "  labelloc=t; fontname=Helvetica; fontsize=15; nodesep=0.3; ranksep=0.35; newrank=true\n"
        "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#F2F4F7\", color=" GREY
        ", fontname=Helvetica, fontsize=11, margin=\"0.18,0.08\"]\n"
        "  edge [color=" GREY ", fontcolor=" GREY ", fontname=Helvetica, fontsize=9, arrowsize=0.7]\n",
        label->str,
        hardware_is_folded(&diagram->cost->hardware)
            ? "<br/><font point-size=\"11\">Ticks are folded; operators are counted before folding.</font>"
            : "");
    for (int id = 0; id <= net->phase_count; id++)
        write_phase(diagram, net_phase_at(net, id));
    for (unsigned i = 0; i < diagram->arrows->len; i++)
        write_arrow(diagram, &g_array_index(diagram->arrows, Arrow, i));
    g_string_append(diagram->text, "}\n");
}

char *diagram_dot(const Cost *cost, const char *title)
{
    const Net *net = cost->net;
    g_autofree Block *blocks = g_new0(Block, net->step_count + 1);
    g_autofree int *seen_by = g_new0(int, net->node_count);
    g_autoptr(GArray) arrows = g_array_new(FALSE, FALSE, sizeof(Arrow));
    Diagram diagram = {cost, blocks, arrows, seen_by, g_string_new(NULL)};
    find_blocks(&diagram);
    for (int id = 0; id < net->phase_count; id++)
        connect_writes(&diagram, &net->phases[id]);
    for (int id = 0; id < net->phase_count; id++)
        mark_path(&diagram, cost->phases[id].schedule);
    write_diagram(&diagram, title);

    for (int id = 0; id < net->step_count; id++) {
        g_ptr_array_unref(blocks[id].reads);
        g_ptr_array_unref(blocks[id].writes);
    }
    for (unsigned i = 0; i < arrows->len; i++)
        g_ptr_array_unref(g_array_index(arrows, Arrow, i).signals);
    return g_string_free(diagram.text, FALSE);
}
