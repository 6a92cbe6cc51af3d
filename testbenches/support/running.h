/* Running the `tacsim` that $TACSIM names, as a user would. */
#pragma once

#include "study/print/records.h"
#include "testbenches/support/testing.h"

typedef struct {
    int status; /* 128 and the signal's number if one ended it */
    char *out, *err;
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* A bash script, in the scratch folder, with `tacsim` on the PATH and the project's root in $PROJECT. */
Outcome shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, which must succeed. Returns what it printed; release that with g_free. */
char *shell_output(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define assert_shell(...) g_free(shell_output(__VA_ARGS__))

/* `tacsim ARGUMENTS --format json`, flattened. */
json_t *tacsim_record(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Members of a flat record, which must be there. */
double number_in(const json_t *record, const char *key);
const char *text_in(const json_t *record, const char *key);

/* `tacsim ARGUMENTS` ends with the status, prints no result, and says one line that mentions `text`. */
void assert_refused(int status, const char *arguments, const char *text);
