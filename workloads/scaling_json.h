/* A Scaling as JSON, for saved models. docs/data.md describes it. */
#pragma once

#include <jansson.h>

#include "workloads/scaling.h"

/* A new reference. Written with Jansson's default precision, it reads back bit for bit. */
json_t *scaling_to_json(const Scaling *scaling);

/* Checks everything, so that the result is safe to use. On failure *scaling is left zeroed. */
bool scaling_from_json(json_t *json, Scaling *scaling, GError **error);
