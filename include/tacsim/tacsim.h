/* libtacsim: cost, train, trace and export a built-in design, or a circuit of your own.
 *
 * A Tacsim is one study. It takes the options of `tacsim train` by name, and does each piece of work when it
 * is first needed. It keeps its first error, after which calls do nothing and give false, NULL or NAN, so
 * checking tacsim_error at the end is enough. The library never prints or exits. One thread uses a Tacsim at
 * a time, and the strings that it returns last until it is freed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "tacsim/modules.h"

typedef struct Tacsim Tacsim;
typedef void TacsimBuilder(Net *net, const Design *design);

/* `build` makes the netlist of a design of your own, or is NULL if `name` is a built-in one's. */
Tacsim *tacsim_new(const char *name, TacsimBuilder *build);
void tacsim_free(Tacsim *tacsim);

/* NULL, or the first error. */
const char *tacsim_error(const Tacsim *tacsim);

/* Sets a design, data or run option, as ("K", "16") or ("data", "letters"), and forgets any training.
 * NULL unsets it, and any value sets a flag such as "classify". */
void tacsim_set(Tacsim *tacsim, const char *option, const char *value);

bool tacsim_train(Tacsim *tacsim);

/* What `tacsim cost` prints or, once trained, `tacsim train`: as "text", "markdown", "csv" or "json". */
const char *tacsim_results(Tacsim *tacsim, const char *format);

/* One of those results by its CSV name: "area_aau", "phases.train.time_atu", "test.nmse". */
double tacsim_figure(Tacsim *tacsim, const char *name);

/* Trains, and writes a waveform (.vcd or .fst) of the cycles `from` to `to`, with a GTKWave view beside it.
 * `signals` is patterns as for --signals, or NULL for the usual ones. */
bool tacsim_trace(Tacsim *tacsim, const char *path, uint64_t from, uint64_t to, const char *signals);

/* Writes RTL, its self-checking bench and its interface sheet. It trains first, unless a model was loaded. */
bool tacsim_export_verilog(Tacsim *tacsim, const char *folder);

/* Stores the trained hardware, and takes it up again. After tacsim_load, tacsim_train goes on from the
 * stored state; a device starts from it, and needs no data. */
bool tacsim_save(Tacsim *tacsim, const char *path);
bool tacsim_load(Tacsim *tacsim, const char *path);

/* ---- A device: the trained circuit, one pattern at a time, in the circuit's own (scaled) units ---- */

typedef struct TacsimDevice TacsimDevice;

/* A column of the user's data: circuit value = (user's value - offset) * gain. */
typedef struct {
    const char *name;
    double offset, gain;
} TacsimColumn;

typedef struct {
    const char *name;
    uint64_t time_atu;
} TacsimPhase;

typedef struct {
    uint32_t inputs;                           /* numbers in x */
    uint32_t goals;                            /* numbers in a goal: N, one class number from 0, or none */
    uint32_t answers;                          /* numbers in an answer, likewise */
    uint32_t classes;                          /* 0 unless it classifies */
    int input_point, goal_point, answer_point; /* fraction bits of their words; 0 in `ideal` */
    const TacsimColumn *input_columns, *output_columns; /* a class's name is its label */
    int phase_count;
    const TacsimPhase *phases; /* the training phases */
    uint64_t recall_atu;
    uint64_t state_size;
    bool ideal; /* its numbers are doubles, not words */
} TacsimLayout;

/* Trains first, unless that is done or a model was loaded. Errors go to the Tacsim, which must outlive the
 * device and may not be changed or trained while it lives. */
TacsimDevice *tacsim_device_new(Tacsim *tacsim);
void tacsim_device_free(TacsimDevice *device);
const TacsimLayout *tacsim_device_layout(const TacsimDevice *device);

/* Back to the state from before training. */
void tacsim_device_reset(TacsimDevice *device);

/* One cycle of recall, or of a training phase. */
bool tacsim_device_recall(TacsimDevice *device, const double *x, double *answer);
bool tacsim_device_learn(TacsimDevice *device, int phase, const double *x, const double *goal);

/* Every register in turn, as whole words in `fixed`. */
void tacsim_device_read_state(TacsimDevice *device, double *state);
bool tacsim_device_load_state(TacsimDevice *device, const double *state);

/* Whether every value fits its register. Unlike a failed load, a "no" is not an error. */
bool tacsim_device_can_load(const TacsimDevice *device, const double *state);

uint64_t tacsim_device_saturations(const TacsimDevice *device);

/* The study's own rows, scaled, to feed a device with: `count` rows of x and of goals. */
typedef struct {
    uint32_t count;
    const double *x, *goal;
} TacsimRows;

TacsimRows tacsim_training_rows(Tacsim *tacsim);
TacsimRows tacsim_test_rows(Tacsim *tacsim);

#ifdef __cplusplus
}
#endif
