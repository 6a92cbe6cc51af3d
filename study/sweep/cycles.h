/* --cycles in a sweep, where each architecture has phases of its own. */
#pragma once

#include "study/model.h"

/* Gives each of the takers that is not NULL the part of `text` that it can use; release the parts with
 * g_free, even on failure. Fails if there is a part that none can use. */
bool cycles_share_out(const char *text, const Architecture *const *takers, unsigned count, char **parts,
                      GError **error);

/* The --cycles that ends a run of `whole` where no phase has had more than `most`. It is `whole`, which may
 * be NULL, if the program sets its own length. Release it with g_free. */
char *cycles_cut_short(const Net *net, const char *whole, uint64_t most);
