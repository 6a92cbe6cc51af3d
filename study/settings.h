/* All that the user chooses about a design, and a table that reads and writes each choice as text.
 * Options, sweeps, results and saved models all go through that table. Settings are a plain value. */
#pragma once

#include "arch/architecture.h"
#include "rtl_model/timing/cost.h"
#include "workloads/dataset.h"

typedef enum {
    SETTING_K,
    SETTING_M,
    SETTING_N,
    SETTING_HIDDEN,
    SETTING_ALPHA,
    SETTING_RATE,
    SETTING_PARTITION,
    SETTING_EPOCHS,
    SETTING_WEIGHT_BITS,
    SETTING_WEIGHT_STEP,
    SETTING_NUMBERS,
    SETTING_MULT_BITS,
    SETTING_LUT_ENTRIES,
    SETTING_SCHEDULE,
    SETTING_COMPARATORS, /* the limits, in the order of Operator */
    SETTING_ADDERS,
    SETTING_MULTIPLIERS,
    SETTING_LUTS,
    SETTING_COUNT
} Setting;

typedef struct {
    const Architecture *architecture;
    Design design;
    Arithmetic arithmetic;
    Hardware hardware;
    bool given[SETTING_COUNT];
} Settings;

typedef struct {
    const char *key;    /* in results and files: "K", "mult_bits" */
    const char *option; /* as typed: "-K", "--mult-bits" */
    const char *long_option, *placeholder, *help;
    unsigned needs;   /* what the architecture must take (TAKES_...), or 0 */
    bool timing_only; /* it changes no value that the circuit computes */
    bool conditional; /* it has an effect only beside some values of a numeric setting */
    bool numeric;
} SettingInfo;

const SettingInfo *setting_info(Setting setting);

/* NULL with an error if there is none of that name. */
const Architecture *architecture_find(const char *name, GError **error);

Settings settings_new(const Architecture *architecture);

/* Whether the setting has an effect on this architecture in these numbers. */
bool settings_has(const Settings *settings, Setting setting);

bool settings_set(Settings *settings, Setting setting, const char *text, GError **error);

/* The text that settings_set reads back exactly. Release it with g_free. */
char *settings_text(const Settings *settings, Setting setting);

/* Fills in what was not given, from the dataset (which may be NULL) and the architecture's usual sizes.
 * Fails if something given has no effect. */
bool settings_complete(Settings *settings, const Dataset *dataset, GError **error);

/* A design that grows has its length built in, because its rate falls over it. This sets the epochs of
 * complete settings so that the units that it may grow share `cycles`, with at least one each unless it is 0.
 */
void settings_share_cycles(Settings *settings, uint64_t cycles);

/* Sets the request's M, N and task from the settings. */
void settings_shape_request(const Settings *settings, DataRequest *request);
