/* A waveform read back through GTKWave's own converters, to be compared by meaning. */
#pragma once

#include "testbenches/support/testing.h"

typedef struct {
    double time;  /* in atu */
    double value; /* a vector's, unsigned; a text's GQuark; NAN if unknown */
} Change;

/* From each signal's full name, "het.partition.winner", to a GArray of its changes. */
typedef GHashTable Waves;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Waves, g_hash_table_unref)

/* A .vcd file goes through vcd2fst and fst2vcd, and an .fst file through the latter. */
Waves *waves_read(const char *path);

const GArray *waves_changes(Waves *waves, const char *name);
double waves_value_at(Waves *waves, const char *name, double time);
double waves_last_value(Waves *waves, const char *name);

/* Changes after `from` and before `to`. */
size_t waves_count_between(Waves *waves, const char *name, double from, double to);

void assert_same_wave(Waves *a, Waves *b, const char *name);
