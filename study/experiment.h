/* A job written as the arguments of `tacsim train`, such as "kmeans --data cantor -M 1 -K 10". A built-in
 * experiment is then a command that a reader can run too. */
#pragma once

#include "study/job.h"

/* Fills a zeroed job, all but `training`. Words are split as a shell splits them. */
bool experiment_open(Job *job, const char *arguments, GError **error);

/* Trains an opened job, again if it has been trained. */
bool experiment_train(Job *job, GError **error);
