#include "rtl_model/systemc/recording.h"

#include <inttypes.h>

#include "rtl_model/waveform/recorder.h"

#define OUTPUT_ERROR SIZE_MAX /* in place of a wire's number */

typedef struct {
    Reading reading;
    size_t wire;
} Change;

static int compare_ticks(const void *a, const void *b)
{
    const Change *x = a, *y = b;
    return (x->reading.tick > y->reading.tick) - (x->reading.tick < y->reading.tick);
}

/* Adds a tap, and a change that waits for its reading, for each wire that works in the phase. */
static void tap_wires(const Selection *selection, Phase phase, GArray *taps, GArray *changes)
{
    for (size_t i = 0; i < selection->count; i++) {
        const Wire *wire = &selection->wires[i];
        if (wire->node->kind == NODE_REGISTER || !is_probed_in(phase, wire->node))
            continue;
        Tap tap = {wire->element, wire->node->id, wire->level ? (int32_t)wire_tree_operator(wire) : -1};
        g_array_append_val(taps, tap);
        g_array_append_vals(changes, &(Change){.wire = i}, 1);
    }
}

static void tap_node(Signal node, GArray *taps)
{
    for (uint64_t i = 0; i < node->shape.count; i++)
        g_array_append_vals(taps, &(Tap){i, node->id, -1}, 1);
}

/* From the readings of the output and then of the goal. */
static Change error_change(const Circuit *circuit, Signal output, const Reading *readings)
{
    uint64_t count = output->shape.count;
    g_autofree Value *values = g_new0(Value, 2 * count);
    for (uint64_t i = 0; i < 2 * count; i++)
        values[i] = readings[i].value;
    return (Change){{readings->tick, output_error(circuit, output, values, values + count)}, OUTPUT_ERROR};
}

static bool check_length(Engine *engine, const Cost *cost, Phase phase, GError **error)
{
    uint64_t length;
    return engine->type->measure(engine, phase, &length, error) &&
           (length == cost_time(cost, phase) ||
            failure(error, "a cycle of %s takes %" PRIu64 " atu in SystemC, but %" PRIu64 " in the schedule",
                    phase->name, length, cost_time(cost, phase)));
}

bool systemc_record(Engine *engine, Waveform *waveform, const WaveformSetup *setup, Phase phase, uint32_t row,
                    Tally *tally, GError **error)
{
    const Net *net = setup->circuit->net;
    g_autoptr(GArray) taps = g_array_new(false, false, sizeof(Tap));
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    tap_wires(setup->selection, phase, taps, changes);
    bool shows_error = setup->selection->extras.output_error && phase_has_output_error(net, phase);
    if (shows_error) {
        tap_node(phase->output, taps);
        tap_node(net->goal, taps);
    }
    g_autofree Reading *readings = g_new(Reading, taps->len + 1);
    if (!systemc_watch(engine, phase, row, (const Tap *)taps->data, taps->len, readings, tally, error) ||
        !check_length(engine, setup->cost, phase, error))
        return false;

    for (size_t i = 0; i < changes->len; i++)
        g_array_index(changes, Change, i).reading = readings[i];
    if (shows_error) {
        Change change = error_change(setup->circuit, phase->output, readings + changes->len);
        g_array_append_val(changes, change);
    }
    g_array_sort(changes, compare_ticks);
    for (size_t i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->wire == OUTPUT_ERROR)
            waveform_change_error(waveform, change->reading.tick, change->reading.value);
        else
            waveform_change(waveform, change->wire, change->reading.tick, change->reading.value);
    }
    return true;
}
