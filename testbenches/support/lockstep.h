/* Training a design on the native engine with the SystemC engine in step beside it. */
#pragma once

#include "study/train/training.h"

typedef struct {
    const char *architecture; /* a built-in one's name, */
    const Architecture *own;  /* or this */
    DataRequest data;
    const char *settings[SETTING_COUNT];
    uint64_t cycles;     /* of each phase whose length is chosen */
    uint32_t test_rows;  /* the most to answer; 0 for all */
    int narrower;        /* integer bits to take from each calibrated node, which makes it saturate */
    const char *damaged; /* a table of which the SystemC model gets one wrong entry, or NULL */
} Trial;

typedef struct {
    uint64_t cycles;      /* that were compared */
    uint64_t saturations; /* in them */
    uint64_t differences; /* cycles after which the state or the tally differed, and wrong answers */
} Agreement;

/* Tells the engine where the build's tacsim-systemc is, or skips the test where SystemC is not installed. */
void need_systemc(void);

Model *trial_model(const Trial *trial, const Dataset *dataset);
Dataset *trial_dataset(const Trial *trial);

/* Also asserts that each phase takes its scheduled time in the kernel. */
Agreement trial_run(const Trial *trial);

/* Asserts that at least `cycles` were compared, with no difference. */
void assert_engines_agree(const Trial *trial, uint64_t cycles);

/* Asserts that the kernel measures the scheduler's time for each phase, under both schedules, with the
 * thesis's delays and with two other sets. */
void assert_times_agree(const Trial *trial);
