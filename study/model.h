/* A design, built and costed. It does not change, so threads may share it. */
#pragma once

#include "study/settings.h"

typedef struct {
    Settings settings; /* complete */
    Net *net;
    Cost *cost;
} Model;

/* `dataset` may be NULL for a model that will not be trained. It is not kept. */
Model *model_new(const Settings *settings, const Dataset *dataset, GError **error);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* "Het, K=8, M=4, N=1". Release it with g_free. */
char *model_title(const Model *model);

/* What its times and areas rest on: "thesis schedule, 40nm costs". Release it with g_free. */
char *model_assumptions(const Model *model);

/* Its block diagram, as the text of a DOT file. Release it with g_free. */
char *model_diagram(const Model *model);
