/* The GTKWave save file that goes beside a waveform: the sequencer, the critical path with a marker where
 * each of its operators ends, and a group for each module, with real values in place of words. */
#pragma once

#include <stdio.h>

#include "rtl_model/waveform/waveform.h"

#define REAL_SCOPE_SUFFIX "_real"

/* What the view needs to know of the cycles in the file. It starts zeroed. Times are the file's, in atu. */
typedef struct {
    uint64_t cycles, patternless_cycles, start, end;
    uint64_t phase_cycles[MAX_PHASES];
    Phase focus_phase; /* of the cycle that the view opens on */
    uint64_t focus_start;
    bool in_focus; /* the cycle under way is that one, so far */
    bool *moves;   /* by wire: it changes in that cycle. The waveform makes it and sets it */
} View;

void view_see_cycle(View *view, const WaveformSetup *setup, const CycleMark *cycle, uint64_t start);
void view_write(const View *view, const WaveformSetup *setup, FILE *stream);
