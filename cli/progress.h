/* A progress bar with the time left, on standard error if that is a terminal, and Ctrl-C. */
#pragma once

/* Fits TrainOptions.progress; `unused` is its context. A new label starts a new bar. */
void progress_show(void *unused, const char *label, double done);
void progress_erase(void);

/* From now on Ctrl-C and SIGTERM raise the counter that this returns, and do not end the program. */
const int *interrupts_catch(void);
