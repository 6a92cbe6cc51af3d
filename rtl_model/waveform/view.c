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
    REAL = 0x40000,
    CLOSED = 0x400000,
    GROUP_START = 0x800000,
    GROUP_END = 0x1000000,
    COLLAPSED = 0x1000,
    FIXED_POINT = 0x40000000,
};

enum { PLAIN, RED, ORANGE, YELLOW, GREEN, BLUE, INDIGO, VIOLET };

enum {
    PICOSECONDS = 1000, /* in 1 atu; GTKWave counts in them */
    WAVE_PIXELS = 1240, /* of the window's 1600 */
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

/* Without a focus given, it is the second cycle of the last phase, since a first one starts unknown. */
void view_see_cycle(View *view, const WaveformSetup *setup, const CycleMark *cycle, uint64_t start)
{
    if (view->cycles++ == 0)
        view->start = start;
    view->end = start + cost_time(setup->cost, cycle->phase);
    uint64_t seen = ++view->phase_cycles[cycle->phase->id];
    if (view->cycles == 1 || (setup->focus ? cycle->number == setup->focus : seen <= 2)) {
        view->focus_phase = cycle->phase;
        view->focus_start = start;
    }
}

static bool opens_on_all(const Page *page)
{
    return page->view->cycles >= LONG_CYCLES && !page->setup->focus;
}

static void write_frame(const Page *page)
{
    const View *view = page->view;
    g_autofree char *name = g_strdelimit(g_path_get_basename(page->setup->path), "\n\r", '?');
    g_autofree char *view_name = waveform_view_path(name);
    fprintf(page->stream, "[dumpfile] \"%s\"\n[savefile] \"%s\"\n", name, view_name);
    fprintf(page->stream, "[size] 1600 1000\n[sst_expanded] 0\n[signals_width] 330\n[treeopen] %s.\n",
            page->top);

    const Schedule *schedule = page->setup->cost->phases[view->focus_phase->id].schedule;
    double margin = schedule->time / 12.0;
    double from = opens_on_all(page) ? view->start : fmax(view->start, view->focus_start - margin);
    double to = opens_on_all(page) ? view->end : view->focus_start + schedule->time + margin;
    fprintf(page->stream, "[timestart] %.0f\n", from * PICOSECONDS);
    char zoom[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(zoom, sizeof zoom, "%.4f", -log2((to - from) * PICOSECONDS * 200 / WAVE_PIXELS / 100));
    fprintf(page->stream, "*%s %" PRIu64, zoom, (view->focus_start + schedule->time) * PICOSECONDS - 1);

    int markers = opens_on_all(page) ? 0 : MIN(schedule->path_length, MARKERS);
    for (int i = 0; i < markers; i++)
        fprintf(page->stream, " %" PRIu64,
                (view->focus_start + schedule->nodes[schedule->path[i]->id].end) * PICOSECONDS);
    fputc('\n', page->stream);
    for (int i = 0; i < markers; i++)
        fprintf(page->stream, "[markername] %c%s\n", 'A' + i, schedule->path[i]->name);
}

static void begin_group(const Page *page, const char *name, bool open)
{
    fprintf(page->stream, "@%x\n-%s\n", GROUP_START | LABEL | (open ? 0 : CLOSED), name);
}

static void end_group(const Page *page, const char *name, bool open)
{
    fprintf(page->stream, "@%x\n-%s\n", GROUP_END | LABEL | (open ? 0 : CLOSED | COLLAPSED), name);
}

static void write_trace(const Page *page, unsigned flags, int colour, const char *name)
{
    fprintf(page->stream, "@%x\n[color] %d\n%s.%s\n", flags, colour, page->top, name);
    if (flags & STEP_CURVE)
        fprintf(page->stream, "@%x\n-\n-\n", TALLER);
}

static void write_wire(const Page *page, const Wire *wire, int colour, bool curve)
{
    const Circuit *circuit = page->setup->circuit;
    int bits = signal_bits(wire->node, circuit->arithmetic.mult_bits);
    int point = circuit->formats[wire->node->id].point;
    unsigned flags = bits == 1 ? BINARY : DECIMAL;
    if (wire->node->type == TYPE_NUMBER && !circuit_is_fixed(circuit)) {
        flags = REAL;
        bits = 1;
    } else if (wire->node->type == TYPE_NUMBER) {
        flags = SIGNED | (point > 0 && point < 64 ? FIXED_POINT : 0); /* GTKWave can shift no further */
    }
    if (flags & FIXED_POINT)
        fprintf(page->stream, "[fpshift_count] %d\n", point);
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%s.%s", wire->node->module->name, wire_name(wire).text);
    if (bits > 1)
        g_string_append_printf(name, "[%d:0]", bits - 1);
    write_trace(page, flags | RIGHT | (curve && wire->node->type == TYPE_NUMBER ? STEP_CURVE : 0), colour,
                name->str);
}

static void write_sequencer(const Page *page)
{
    Extras extras = page->setup->selection->extras;
    if (extras.clock)
        write_trace(page, BINARY | RIGHT, PLAIN, "clock");
    write_trace(page, DECIMAL | RIGHT, PLAIN, "cycle[63:0]");
    write_trace(page, DECIMAL | RIGHT, PLAIN, "row[31:0]");
    write_trace(page, RIGHT, YELLOW, "phase");
    write_trace(page, RIGHT, YELLOW, "step");
    if (extras.output_error)
        write_trace(page, REAL | STEP_CURVE | RIGHT, ORANGE, "output_error");
}

static void write_steps(const Page *page, const Schedule *schedule, bool open)
{
    g_autofree char *title = g_strdup_printf("steps of %s", schedule->phase->name);
    begin_group(page, title, open);
    for (int id = 0; id < schedule->net->step_count; id++) {
        g_autofree char *name = g_strconcat("steps.", schedule->net->steps[id]->name, NULL);
        if (schedule->steps[id].present)
            write_trace(page, BINARY | RIGHT, schedule->steps[id].slack ? PLAIN : YELLOW, name);
    }
    end_group(page, title, open);
}

static const Wire *first_wire(const Selection *selection, Signal node, uint32_t level)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->wires[i].node == node && selection->wires[i].level == level)
            return &selection->wires[i];
    return NULL;
}

/* One operator of each level of each node on the path. */
static void write_critical_path(const Page *page, const Schedule *schedule, bool open)
{
    static const int colours[] = {
        [COMPARATOR] = VIOLET, [ADDER] = GREEN, [MULTIPLIER] = ORANGE, [LUT] = BLUE};
    g_autofree char *title =
        g_strdup_printf("critical path of %s, %" PRIu64 " atu", schedule->phase->name, schedule->time);
    begin_group(page, title, open);
    for (int i = 0; i < schedule->path_length; i++) {
        Signal node = schedule->path[i];
        for (int level = 1; level <= node_levels(node); level++) {
            const Wire *wire = first_wire(page->setup->selection, node, level % node_levels(node));
            if (wire)
                write_wire(page, wire, colours[node_operator(node)], false);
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
            write_wire(page, wire, PLAIN, opens_on_all(page));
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
