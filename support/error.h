/* How the library fails: a function that takes GError ** returns false or NULL and sets a message.
 * A message starts in lower case, names the cause and the place, and gives a hint where one helps. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

#define TACSIM_ERROR g_quark_from_static_string("tacsim")

/* Each code is also the program's exit status. */
typedef enum { ERROR_FAILURE = 1, ERROR_USAGE = 2 } ErrorCode;

void error_set(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool error_false(void)
{
    return false;
}

/* Both set *error and are false, so that a caller can write `return failure(...)`. */
#define failure(error, ...) (error_set(error, ERROR_FAILURE, __VA_ARGS__), error_false())
#define misuse(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), error_false())

/* Zeroed memory for an array whose size the user chose; release it with g_free. `what` names it in the error.
 */
void *allocate_array(size_t count, size_t size, const char *what, GError **error);
