/* Single values as users type them. `what` names the option or key in the error, which is a usage error. */
#pragma once

#include <stdint.h>

#include "support/error.h"

/* A finite number in [low, high]. */
bool parse_real(const char *text, const char *what, double low, double high, double *value, GError **error);

/* A whole number in [low, high], which may be written as 1e6. The bounds are at most 2^53. */
bool parse_whole(const char *text, const char *what, int64_t low, int64_t high, int64_t *value,
                 GError **error);

/* The position of `text`, in any letter case, in the NULL-terminated `choices`. The error suggests the
 * nearest. */
bool parse_choice(const char *text, const char *what, const char *const *choices, int *position,
                  GError **error);

/* The choice that `text` may be a slip for, or NULL. */
const char *parse_nearest(const char *text, const char *const *choices);

/* A short text that reads back as exactly this number. Release it with g_free. */
char *real_text(double real);

/* One line of valid UTF-8, whatever names from the user `text` holds. Release it with g_free. */
char *line_text(const char *text);
