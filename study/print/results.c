#include "study/print/results.h"

void results_write(const Model *model, const Dataset *dataset, const Training *training, Style style,
                   FILE *stream)
{
    if (!style_is_for_people(style)) {
        g_autoptr(json_t) record = cost_record(model);
        if (training)
            json_object_update_new(record, training_record(model, dataset, training));
        record_write(record, style, stream);
    } else if (training) {
        training_write(model, dataset, training, style, stream);
    } else {
        cost_write(model, style, stream);
    }
}
