/* A waveform of a circuit's training cycles, as VCD or FST, with a GTKWave view beside it.
 *
 * The caller begins each cycle and gives its wires' values in order of time. The waveform adds the clock and
 * the sequencer's signals, and drops a value that is no change. A wire is unknown until its first value.
 * The files appear on waveform_close, whole, or not at all. */
#pragma once

#include "rtl_model/timing/cost.h"
#include "rtl_model/waveform/selection.h"

typedef struct Waveform Waveform;

/* The waveform borrows what this points to. */
typedef struct {
    const char *path; /* ends in .vcd or .fst */
    const Circuit *circuit;
    const Cost *cost;
    const Selection *selection;
    const char *title;  /* for the header, or NULL */
    const char *replay; /* likewise: the command that makes this waveform again */
    const Wire *cause;  /* of a triggered waveform, or NULL. The view shows it, and opens on */
    uint64_t focus;     /* this cycle */
} WaveformSetup;

typedef struct {
    Phase phase;
    uint64_t number; /* from 0, through all phases */
    uint64_t start;  /* the simulated time, in atu */
    int64_t row;     /* the training row, or -1 for none */
} CycleMark;

/* Tells at once why a waveform and its view could not be written there. */
bool waveform_is_possible(const char *path, GError **error);

Waveform *waveform_open(const WaveformSetup *setup, GError **error);

/* Ends the cycle before. The first cycle stands at its simulated time. Cycles left out after that shrink to
 * a short pause, in which every signal is unknown. */
void waveform_begin_cycle(Waveform *waveform, const CycleMark *cycle);

/* Wire number `wire` of the selection takes `value`, `tick` atu into the cycle. Ticks never go back, and
 * reach the phase's time at most. Inside a tree, the value is scalar_root of the operator's branch. */
void waveform_change(Waveform *waveform, size_t wire, uint64_t tick, Value value);

/* The same for the signal `output_error`. */
void waveform_change_error(Waveform *waveform, uint64_t tick, double output_error);

/* False once a write has failed, so that a long run need not go on to waveform_close to learn of it. */
bool waveform_check(const Waveform *waveform, GError **error);

/* Ends the last cycle, of at least one, and commits the files. */
bool waveform_close(Waveform *waveform, GError **error);

/* Discards whatever was not closed. */
void waveform_free(Waveform *waveform);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Waveform, waveform_free)

/* The view's file: `path` with .gtkw for its ending. Release it with g_free. */
char *waveform_view_path(const char *path);
