/* A progress bar with the time left, on standard error if that is a terminal, and Ctrl-C. */
#pragma once

/* Fits TrainOptions.progress; `unused` is its context. A new label starts a new bar. */
void progress_show(void *unused, const char *label, double done);
void progress_erase(void);

/* From now on Ctrl-C and SIGTERM raise the counter that this returns, so that work can stop in good order.
 * A third Ctrl-C ends the program, as does a SIGTERM after ten seconds. */
const int *interrupts_catch(void);
