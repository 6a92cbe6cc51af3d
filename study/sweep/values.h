/* The values that one option takes in a sweep: a list such as 2,4,8 whose items may be the ranges 1:64,
 * 0:1:0.25 or 2:256:x2. A long range is not spelled out, so it costs no memory. */
#pragma once

#include <stdint.h>

#include "support/error.h"

enum { MOST_POINTS = 10000000 };

typedef struct Values Values;

/* Whether a value suits the option is for the caller to check. A repeat is dropped, except in a long range.
 */
Values *values_parse(const char *text, const char *option, GError **error);
void values_free(Values *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Values, values_free)

uint32_t values_count(const Values *values);

/* Release it with g_free. */
char *values_text(const Values *values, uint32_t position);

/* NAN for a value that is no number, such as 20x20. */
double values_number(const Values *values, uint32_t position);

/* For visiting every value but the middle of a long range: the position to visit after this one. */
uint32_t values_next_sample(const Values *values, uint32_t position);
