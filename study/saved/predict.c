#include "study/saved/predict.h"

#include <math.h>

static bool recall_rows(const Saved *saved, Prediction *prediction, GError **error)
{
    const Patterns *rows = &prediction->rows->test;
    size_t width = saved->model->net->recall.output->shape.count;
    Patterns none = {.inputs = rows->inputs, .goals = rows->goals};
    EngineSetup setup = {.circuit = saved->circuit, .train = &none, .test = rows, .copies = 1};
    if (!(prediction->results =
              allocate_array(rows->count * width, sizeof(double), "the predictions", error)))
        return false;
    g_autoptr(Engine) engine = train_options_usual().engine->create(&setup, error);
    if (!engine)
        return false;
    engine->type->load(engine, 0, saved->snapshot.state);
    if (!engine->type->recall(engine, prediction->results, prediction->saturations, error))
        return false;
    for (size_t i = 0; i < rows->count * width; i++)
        if (!isfinite(prediction->results[i]))
            return failure(error, "the answer to row %zu of %s overflows", i / width + 1,
                           prediction->rows->name);
    tally_ports(saved->circuit, &(Patterns){rows->count, rows->inputs, .x = rows->x},
                prediction->saturations);
    return true;
}

Prediction *predict(const Saved *saved, const char *rows_path, GError **error)
{
    g_autoptr(Prediction) prediction = g_new0(Prediction, 1);
    prediction->saturations = tally_new(saved->model->net);
    prediction->rows = dataset_load_new(&saved->scaling, rows_path, error);
    return prediction->rows && recall_rows(saved, prediction, error) ? g_steal_pointer(&prediction) : NULL;
}

void prediction_free(Prediction *prediction)
{
    if (!prediction)
        return;
    dataset_free(prediction->rows);
    g_free(prediction->results);
    g_free(prediction->saturations);
    g_free(prediction);
}
