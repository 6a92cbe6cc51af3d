#include "rtl_model/waveform/waveform.h"

#include <string.h>

#include "rtl_model/waveform/dump.h"
#include "rtl_model/waveform/sink.h"
#include "rtl_model/waveform/view.h"
#include "support/output.h"

#define TIMESCALE "100ps" /* so that a viewer's nanosecond is 1 atu, with room for the clock to fall */

enum { UNITS_PER_ATU = 10, PAUSE_ATU = 4, ABSENT = -1 };

/* A change of the sequencer's, at the same tick in every cycle of a phase. */
typedef struct {
    uint64_t tick;
    size_t variable;
    const char *text; /* or NULL for a flag */
    bool flag;
} Cue;

struct Waveform {
    WaveformSetup setup;
    Dump *dump;
    Output *view_file;
    View view;

    /* The dump's variables. */
    int clock, cycle_number, phase, step, row, output_error, first_step;
    size_t first_wire;
    size_t *real_of; /* by wire, for the words; NULL without reals */

    GArray *cues[MAX_PHASES]; /* in order, and ending with one that is never reached */
    CycleMark cycle;          /* its phase is NULL before the first */
    uint64_t origin;          /* where the cycle starts in the file, in atu */
    uint64_t tick;
    const Cue *next_cue;
};

char *waveform_view_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    return g_strdup_printf("%.*s.gtkw", (int)(dot ? dot - path : (ptrdiff_t)strlen(path)), path);
}

bool waveform_is_possible(const char *path, GError **error)
{
    g_autofree char *view_path = waveform_view_path(path);
    return sink_is_possible(path, error) && output_is_possible(view_path, error);
}

static int wire_bits(const Circuit *circuit, Signal node)
{
    bool real = node->type == TYPE_NUMBER && !circuit_is_fixed(circuit);
    return real ? DUMP_REAL : signal_bits(node, circuit->arithmetic.mult_bits);
}

static void describe(Waveform *waveform)
{
    const WaveformSetup *setup = &waveform->setup;
    if (setup->title)
        dump_comment(waveform->dump, "%s", setup->title);
    if (setup->replay)
        dump_comment(waveform->dump, "Replay: %s", setup->replay);
    dump_comment(waveform->dump, "1 ns stands for 1 atu.");
    const Wire *wires = setup->selection->wires;
    for (size_t i = 0; circuit_is_fixed(setup->circuit) && i < setup->selection->count; i++)
        if (wires[i].node->type == TYPE_NUMBER && (i == 0 || wires[i].node != wires[i - 1].node))
            dump_comment(waveform->dump, "%s has %d fraction bits.", node_path(wires[i].node).text,
                         setup->circuit->formats[wires[i].node->id].point);
}

static void declare_sequencer(Waveform *waveform)
{
    Dump *dump = waveform->dump;
    const Net *net = waveform->setup.circuit->net;
    Extras extras = waveform->setup.selection->extras;
    waveform->clock = extras.clock ? (int)dump_declare(dump, "clock", 1) : ABSENT;
    waveform->cycle_number = dump_declare(dump, "cycle", 64);
    waveform->phase = dump_declare(dump, "phase", DUMP_TEXT);
    waveform->step = dump_declare(dump, "step", DUMP_TEXT);
    waveform->first_step = 1 + (waveform->row = dump_declare(dump, "row", 32));
    if (extras.steps) {
        dump_enter_scope(dump, "steps");
        for (int id = 0; id < net->step_count; id++)
            dump_declare(dump, net->steps[id]->name, 1);
        dump_leave_scope(dump);
    }
    waveform->first_wire = waveform->first_step + (extras.steps ? net->step_count : 0);
    waveform->output_error = extras.output_error ? (int)waveform->first_wire++ : ABSENT;
    if (extras.output_error)
        dump_declare(dump, "output_error", DUMP_SHORT_REAL);
}

/* Either the wires themselves, or the real numbers that their words stand for. */
static void declare_wires(Waveform *waveform, bool reals)
{
    const Selection *selection = waveform->setup.selection;
    const Module *open = NULL;
    for (size_t i = 0; i < selection->count; i++) {
        const Wire *wire = &selection->wires[i];
        if (reals && wire->node->type != TYPE_NUMBER)
            continue;
        if (open && open != wire->node->module)
            dump_leave_scope(waveform->dump);
        if (open != wire->node->module)
            dump_enter_scope(waveform->dump, (open = wire->node->module)->name);
        int bits = reals ? DUMP_SHORT_REAL : wire_bits(waveform->setup.circuit, wire->node);
        size_t variable = dump_declare(waveform->dump, wire_name(wire).text, bits);
        if (reals)
            waveform->real_of[i] = variable;
    }
    if (open)
        dump_leave_scope(waveform->dump);
}

static void declare(Waveform *waveform)
{
    const char *design = waveform->setup.circuit->net->name;
    dump_enter_scope(waveform->dump, design);
    declare_sequencer(waveform);
    declare_wires(waveform, false);
    dump_leave_scope(waveform->dump);
    if (waveform->setup.selection->extras.reals) {
        g_autofree char *scope = g_strconcat(design, REAL_SCOPE_SUFFIX, NULL);
        waveform->real_of = g_new0(size_t, waveform->setup.selection->count);
        dump_enter_scope(waveform->dump, scope);
        declare_wires(waveform, true);
        dump_leave_scope(waveform->dump);
    }
    dump_end_declarations(waveform->dump);
}

static int compare_cues(const void *a, const void *b)
{
    const Cue *x = a, *y = b;
    return (x->tick > y->tick) - (x->tick < y->tick);
}

/* Steps overlap, so each has a flag, and `step` names the one that the critical path is in. Folded, an
 * array starts before the one that feeds it has ended, and the path is in the earlier one until then. */
static GArray *plan_cues(const Waveform *waveform, const Schedule *schedule)
{
    GArray *cues = g_array_new(false, false, sizeof(Cue));
    for (int i = 0; i < schedule->path_length; i++) {
        Signal node = schedule->path[i];
        const NodeTime *times = schedule->nodes;
        uint64_t entry = i ? MAX(times[node->id].first, times[schedule->path[i - 1]->id].end) : 0;
        Cue cue = {entry, waveform->step, .text = node->step->name};
        if (i == 0 || node->step != schedule->path[i - 1]->step)
            g_array_append_val(cues, cue);
    }
    for (int id = 0; waveform->setup.selection->extras.steps && id < schedule->net->step_count; id++) {
        const StepTime *time = &schedule->steps[id];
        size_t flag = waveform->first_step + id;
        bool works = time->present && time->end > time->start;
        g_array_append_vals(cues, &(Cue){0, flag, .flag = works && time->start == 0}, 1);
        if (works && time->start > 0)
            g_array_append_vals(cues, &(Cue){time->start, flag, .flag = true}, 1);
        if (works && time->end < schedule->time)
            g_array_append_vals(cues, &(Cue){time->end, flag, .flag = false}, 1);
    }
    g_array_sort(cues, compare_cues);
    return g_array_append_vals(cues, &(Cue){.tick = UINT64_MAX}, 1);
}

Waveform *waveform_open(const WaveformSetup *setup, GError **error)
{
    g_autoptr(Waveform) waveform = g_new0(Waveform, 1);
    waveform->setup = *setup;
    waveform->view.moves = g_new0(bool, setup->selection->count + 1);
    g_autofree char *view_path = waveform_view_path(setup->path);
    if (!(waveform->dump = dump_open(setup->path, TIMESCALE, error)) ||
        !(waveform->view_file = output_open(view_path, error)))
        return NULL;
    const Net *net = setup->circuit->net;
    describe(waveform);
    declare(waveform);
    for (int id = 0; id < net->phase_count; id++)
        waveform->cues[id] = plan_cues(waveform, setup->cost->phases[id].schedule);
    return g_steal_pointer(&waveform);
}

static void set_clock(Waveform *waveform, bool high)
{
    if (waveform->clock != ABSENT)
        dump_value(waveform->dump, waveform->clock, high);
}

static void give_cues(Waveform *waveform)
{
    const Cue *cue = waveform->next_cue;
    for (; cue->tick == waveform->tick; cue++) {
        if (cue->text)
            dump_text(waveform->dump, cue->variable, cue->text);
        else
            dump_value(waveform->dump, cue->variable, cue->flag);
    }
    waveform->next_cue = cue;
}

static void enter_tick(Waveform *waveform, uint64_t tick)
{
    waveform->tick = tick;
    dump_time(waveform->dump, (waveform->origin + tick) * UNITS_PER_ATU);
    set_clock(waveform, true);
}

static void enter_half_tick(Waveform *waveform)
{
    dump_time(waveform->dump, (waveform->origin + waveform->tick) * UNITS_PER_ATU + UNITS_PER_ATU / 2);
    set_clock(waveform, false);
}

static void run_to(Waveform *waveform, uint64_t tick)
{
    while (waveform->tick < tick) {
        if (waveform->clock != ABSENT)
            enter_half_tick(waveform);
        enter_tick(waveform,
                   waveform->clock != ABSENT ? waveform->tick + 1 : MIN(tick, waveform->next_cue->tick));
        give_cues(waveform);
    }
}

static void end_cycle(Waveform *waveform)
{
    run_to(waveform, cost_time(waveform->setup.cost, waveform->cycle.phase));
    waveform->origin += waveform->tick;
    waveform->tick = 0;
}

static void pause_for_gap(Waveform *waveform)
{
    enter_half_tick(waveform);
    dump_time(waveform->dump, (waveform->origin + 1) * UNITS_PER_ATU);
    dump_all_unknown(waveform->dump);
    waveform->origin += PAUSE_ATU;
}

void waveform_begin_cycle(Waveform *waveform, const CycleMark *cycle)
{
    bool is_first = !waveform->cycle.phase,
         follows = !is_first && cycle->number == waveform->cycle.number + 1;
    if (is_first)
        waveform->origin = cycle->start;
    else
        end_cycle(waveform);
    if (!is_first && !follows)
        pause_for_gap(waveform);
    if (!follows)
        enter_tick(waveform, 0);
    waveform->cycle = *cycle;
    view_see_cycle(&waveform->view, &waveform->setup, cycle, waveform->origin);

    dump_value(waveform->dump, waveform->cycle_number, cycle->number);
    dump_text(waveform->dump, waveform->phase, cycle->phase->name);
    if (cycle->row >= 0)
        dump_value(waveform->dump, waveform->row, cycle->row);
    else
        dump_unknown(waveform->dump, waveform->row);
    waveform->next_cue = (const Cue *)waveform->cues[cycle->phase->id]->data;
    give_cues(waveform);
}

void waveform_change(Waveform *waveform, size_t wire, uint64_t tick, Value value)
{
    if (tick > waveform->tick)
        run_to(waveform, tick);
    if (!dump_value(waveform->dump, waveform->first_wire + wire, value))
        return;
    if (waveform->view.in_focus)
        waveform->view.moves[wire] = true;
    if (waveform->real_of && waveform->real_of[wire])
        dump_value(waveform->dump, waveform->real_of[wire],
                   circuit_real(waveform->setup.circuit, waveform->setup.selection->wires[wire].node, value));
}

void waveform_change_error(Waveform *waveform, uint64_t tick, double output_error)
{
    run_to(waveform, tick);
    if (waveform->output_error != ABSENT)
        dump_value(waveform->dump, waveform->output_error, output_error);
}

bool waveform_check(const Waveform *waveform, GError **error)
{
    return dump_check(waveform->dump, error);
}

bool waveform_close(Waveform *waveform, GError **error)
{
    end_cycle(waveform);
    enter_half_tick(waveform); /* so that the registers' last values can be seen */
    view_write(&waveform->view, &waveform->setup, output_stream(waveform->view_file));
    /* A view that cannot be written fails here, before either file has its name. */
    if (fflush(output_stream(waveform->view_file)) != 0)
        return output_commit(waveform->view_file, error);
    return dump_commit(waveform->dump, error) && output_commit(waveform->view_file, error);
}

void waveform_free(Waveform *waveform)
{
    if (!waveform)
        return;
    for (int id = 0; id < MAX_PHASES; id++)
        g_clear_pointer(&waveform->cues[id], g_array_unref);
    output_free(waveform->view_file);
    dump_free(waveform->dump);
    g_free(waveform->view.moves);
    g_free(waveform->real_of);
    g_free(waveform);
}
