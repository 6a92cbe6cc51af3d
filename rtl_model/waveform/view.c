#include "rtl_model/waveform/view.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* GTKWave's flags of a trace. */
enum {
    DECIMAL = 0x4,
    BINARY = 0x8,
    RIGHT = 0x20,
    LABEL = 0x200,
    SIGNED = 0x400,
    STEP_CURVE = 0x8000,
    TALLER = 0x20000,
    REAL = 0x80000,
    CLOSED = 0x400000,
    GROUP_START = 0x800000,
    GROUP_END = 0x1000000,
    COLLAPSED = 0x1000,
    FIXED_POINT = 0x40000000,
};

enum { PLAIN, RED, ORANGE, YELLOW, GREEN, BLUE, INDIGO, VIOLET };

enum {
    PICOSECONDS = 1000, /* in 1 atu; GTKWave counts in them */
    WAVE_PIXELS = 1080, /* of the window's 1600 */
    LETTER_PIXELS = 6,
    MARKERS = 26,
    FEW_WIRES = 48,     /* so many are all shown open */
    MODULE_WIRES = 600, /* a group's most; the signal tree has the rest */
    LONG_CYCLES = 64,   /* from so many cycles, the view opens on all of them and draws curves */
};

typedef struct {
    FILE *stream;
    const WaveformSetup *setup;
    const View *view;
    const char *top;
} Page;

/* Without a cause, the view opens on the longest phase that reads patterns, and there on the third cycle:
 * the first starts unknown. */
static bool takes_focus(const View *view, const WaveformSetup *setup, const CycleMark *cycle)
{
    if (setup->cause)
        return cycle->number == setup->focus;
    if (cycle->phase == view->focus_phase)
        return view->phase_cycles[cycle->phase->id] <= 3;
    return cycle->row >= 0 &&
           (view->cycles == view->patternless_cycles + 1 ||
            cost_time(setup->cost, cycle->phase) > cost_time(setup->cost, view->focus_phase));
}

void view_see_cycle(View *view, const WaveformSetup *setup, const CycleMark *cycle, uint64_t start)
{
    if (view->cycles++ == 0)
        view->start = start;
    view->end = start + cost_time(setup->cost, cycle->phase);
    view->phase_cycles[cycle->phase->id]++;
    view->patternless_cycles += cycle->row < 0;
    view->in_focus = view->cycles == 1 || takes_focus(view, setup, cycle);
    if (view->in_focus) {
        memset(view->moves, 0, setup->selection->count);
        view->focus_phase = cycle->phase;
        view->focus_start = start;
    }
}

static bool opens_on_all(const Page *page)
{
    return page->view->cycles >= LONG_CYCLES && !page->setup->cause;
}

/* They end the line of the zoom. A path too long for them has one at the end of each step. One whose name
 * would run into a neighbour's keeps its letter. */
static void write_markers(const Page *page, const Schedule *schedule, double pixels_per_atu)
{
    uint64_t ends[MARKERS];
    const char *names[MARKERS];
    int count = 0;
    bool by_step = schedule->path_length > MARKERS;
    for (int i = 0; i < schedule->path_length && count < MARKERS && !opens_on_all(page); i++) {
        Signal node = schedule->path[i];
        if (by_step && i + 1 < schedule->path_length && schedule->path[i + 1]->step == node->step)
            continue;
        ends[count] = schedule->nodes[node->id].end;
        names[count] = by_step ? node->step->name : node->name;
        fprintf(page->stream, " %" PRIu64, (page->view->focus_start + ends[count++]) * PICOSECONDS);
    }
    fputc('\n', page->stream);
    double taken = -INFINITY;
    for (int i = 0; i < count; i++) {
        double at = ends[i] * pixels_per_atu, half = LETTER_PIXELS * (strlen(names[i]) + 1) / 2.0;
        bool fits = at - half >= taken &&
                    (i + 1 == count || at + half + LETTER_PIXELS <= ends[i + 1] * pixels_per_atu);
        if (fits)
            fprintf(page->stream, "[markername] %c%s\n", 'A' + i, names[i]);
        taken = at + (fits ? half - LETTER_PIXELS / 2.0 : LETTER_PIXELS / 2.0);
    }
}

static void write_frame(const Page *page)
{
    const View *view = page->view;
    g_autofree char *name = g_strdelimit(g_path_get_basename(page->setup->path), "\n\r", '?');
    g_autofree char *view_name = waveform_view_path(name);
    fprintf(page->stream, "[dumpfile] \"%s\"\n[savefile] \"%s\"\n", name, view_name);
    fprintf(page->stream, "[size] 1600 1000\n[sst_expanded] 0\n[signals_width] 440\n[treeopen] %s.\n",
            page->top);

    const Schedule *schedule = page->setup->cost->phases[view->focus_phase->id].schedule;
    double margin = schedule->time / 12.0;
    double from = opens_on_all(page) ? view->start : fmax(view->start, view->focus_start - margin);
    double to = opens_on_all(page) ? view->end : view->focus_start + schedule->time + 2 * margin;
    fprintf(page->stream, "[timestart] %.0f\n", from * PICOSECONDS);
    char zoom[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(zoom, sizeof zoom, "%.4f", -log2((to - from) * PICOSECONDS * 200 / WAVE_PIXELS));
    fprintf(page->stream, "*%s %" PRIu64, zoom, (view->focus_start + schedule->time) * PICOSECONDS - 1);

    write_markers(page, schedule, WAVE_PIXELS / (to - from));
}

static void begin_group(const Page *page, const char *name, bool open)
{
    fprintf(page->stream, "@%x\n-%s\n", GROUP_START | LABEL | (open ? 0 : CLOSED), name);
}

static void end_group(const Page *page, const char *name, bool open)
{
    fprintf(page->stream, "@%x\n-%s\n", GROUP_END | LABEL | (open ? 0 : CLOSED | COLLAPSED), name);
}

static void write_style(const Page *page, unsigned flags, int colour)
{
    fprintf(page->stream, "@%x\n[color] %d\n", flags | RIGHT, colour);
}

static void write_height(const Page *page, unsigned flags)
{
    if (flags & STEP_CURVE)
        fprintf(page->stream, "@%x\n-\n-\n", TALLER);
}

static void write_trace(const Page *page, unsigned flags, int colour, const char *name)
{
    write_style(page, flags, colour);
    fprintf(page->stream, "%s.%s\n", page->top, name);
    write_height(page, flags);
}

/* GTKWave can scale a word itself, but only by 1 to 63 places, and then it shows 0 for less than 0.0001.
 * So the view takes the real number where the file has one. `label` goes before the name, or is NULL. */
static void write_wire(const Page *page, const Wire *wire, int colour, const char *label)
{
    const Circuit *circuit = page->setup->circuit;
    int bits = signal_bits(wire->node, circuit->arithmetic.mult_bits);
    int point = circuit->formats[wire->node->id].point;
    bool number = wire->node->type == TYPE_NUMBER, twin = number && page->setup->selection->extras.reals;
    unsigned flags = bits == 1 ? BINARY : DECIMAL;
    if (number && (twin || !circuit_is_fixed(circuit)))
        flags = REAL;
    else if (number)
        flags = SIGNED | (point > 0 && point < 64 ? FIXED_POINT : 0);
    if (number && opens_on_all(page))
        flags |= STEP_CURVE;
    write_style(page, flags, colour);
    if (flags & FIXED_POINT)
        fprintf(page->stream, "[fpshift_count] %d\n", point);
    if (label)
        fprintf(page->stream, "+{%s %s} ", label, wire_name(wire).text);
    fprintf(page->stream, "%s%s.%s", page->top, twin ? REAL_SCOPE_SUFFIX : "", wire_path(wire).text);
    if (bits > 1 && !(flags & REAL))
        fprintf(page->stream, "[%d:0]", bits - 1);
    fputc('\n', page->stream);
    write_height(page, flags);
}

/* The first of a node's wires at that level that changes in the cycle in focus, or else the first. Folded,
 * it is the last that changes, as the marker stands where the whole array ends. */
static const Wire *telling_wire(const Page *page, Signal node, uint32_t level)
{
    const Selection *selection = page->setup->selection;
    bool folded = hardware_is_folded(&page->setup->cost->hardware);
    const Wire *telling = NULL;
    for (size_t i = 0; i < selection->count; i++) {
        const Wire *wire = &selection->wires[i];
        if (wire->node != node || wire->level != level)
            continue;
        if (page->view->moves[i] && !folded)
            return wire;
        if (page->view->moves[i] || !telling)
            telling = wire;
    }
    return telling;
}

static void write_port(const Page *page, Signal node, const char *label)
{
    const Wire *wire = node ? telling_wire(page, node, 0) : NULL;
    if (wire && page->setup->selection->count > FEW_WIRES)
        write_wire(page, wire, BLUE, label);
}

static void write_sequencer(const Page *page)
{
    Extras extras = page->setup->selection->extras;
    if (extras.clock)
        write_trace(page, BINARY, PLAIN, "clock");
    write_trace(page, DECIMAL, PLAIN, "cycle[63:0]");
    write_trace(page, DECIMAL, PLAIN, "row[31:0]");
    write_trace(page, 0, YELLOW, "phase");
    write_trace(page, 0, YELLOW, "step");
    if (page->setup->cause)
        write_wire(page, page->setup->cause, RED, "trigger:");
    write_port(page, page->setup->circuit->net->goal, "wanted:");
    write_port(page, page->view->focus_phase->output, "answer:");
    if (extras.output_error)
        write_trace(page, REAL | STEP_CURVE, ORANGE, "output_error");
}

/* If no step has slack, `step` tells it all, and the group starts closed. */
static void write_steps(const Page *page, const Schedule *schedule, bool in_focus)
{
    bool open = in_focus && schedule->folding;
    for (int id = 0; id < schedule->net->step_count; id++)
        open |= in_focus && schedule->steps[id].present && schedule->steps[id].slack;
    g_autofree char *title = g_strdup_printf("steps of %s", schedule->phase->name);
    begin_group(page, title, open);
    for (int id = 0; id < schedule->net->step_count; id++) {
        g_autofree char *name = g_strconcat("steps.", schedule->net->steps[id]->name, NULL);
        if (schedule->steps[id].present)
            write_trace(page, BINARY, schedule->steps[id].slack ? PLAIN : YELLOW, name);
    }
    end_group(page, title, open);
}

/* One operator of each level of each node on the path. A long path that opens shows only those that change.
 */
static void write_critical_path(const Page *page, const Schedule *schedule, bool open)
{
    static const int colours[] = {
        [COMPARATOR] = VIOLET, [ADDER] = GREEN, [MULTIPLIER] = ORANGE, [LUT] = BLUE};
    g_autofree char *title =
        g_strdup_printf("critical path of %s, %" PRIu64 " atu", schedule->phase->name, schedule->time);
    bool busy_only = open && schedule->path_length > MARKERS;
    begin_group(page, title, open);
    for (int i = 0; i < schedule->path_length; i++) {
        Signal node = schedule->path[i];
        for (int level = 1; level <= node_levels(node); level++) {
            const Wire *wire = telling_wire(page, node, level % node_levels(node));
            if (wire && (!busy_only || page->view->moves[wire - page->setup->selection->wires]))
                write_wire(page, wire, colours[node_operator(node)], node->module->name);
        }
    }
    end_group(page, title, open);
}

static void write_phases(const Page *page, bool open)
{
    const Cost *cost = page->setup->cost;
    for (int id = 0; id < cost->net->phase_count; id++) {
        bool in_focus = open && id == page->view->focus_phase->id;
        if (page->view->phase_cycles[id] && page->setup->selection->extras.steps)
            write_steps(page, cost->phases[id].schedule, in_focus);
        if (page->view->phase_cycles[id] && page->setup->selection->count > FEW_WIRES)
            write_critical_path(page, cost->phases[id].schedule, in_focus);
    }
}

/* A large module shows a share of each node. */
static void write_module(const Page *page, const Wire *first, const Wire *end, bool open)
{
    size_t nodes = 1;
    for (const Wire *wire = first + 1; wire < end; wire++)
        nodes += wire->node != wire[-1].node;
    size_t share = end - first <= MODULE_WIRES ? MODULE_WIRES : MAX(MODULE_WIRES / nodes, 1), shown = 0;
    begin_group(page, first->node->module->name, open);
    for (const Wire *wire = first; wire < end; wire++) {
        if (wire > first && wire->node != wire[-1].node)
            shown = 0;
        if (shown++ < share)
            write_wire(page, wire, PLAIN, NULL);
    }
    end_group(page, first->node->module->name, open);
}

void view_write(const View *view, const WaveformSetup *setup, FILE *stream)
{
    Page page = {stream, setup, view, setup->circuit->net->name};
    const Selection *selection = setup->selection;
    write_frame(&page);
    write_sequencer(&page);
    write_phases(&page, !opens_on_all(&page));
    for (size_t first = 0, end = 0; first < selection->count; first = end) {
        while (end < selection->count &&
               selection->wires[end].node->module == selection->wires[first].node->module)
            end++;
        write_module(&page, selection->wires + first, selection->wires + end, selection->count <= FEW_WIRES);
    }
}
