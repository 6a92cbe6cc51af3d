/* What the reader and the writer of saved models agree on. */
#pragma once

#define SAVED_FORMAT "tacsim model"

/* Raise it when a change to the format, or to a built-in netlist's registers or named signals, would stop an
 * older file from opening, and migrate those files in read.c. */
enum { SAVED_VERSION = 1 };
