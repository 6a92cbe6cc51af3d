#include "study/print/results.h"

#include <inttypes.h>
#include <math.h>

#include "study/print/image_quality.h"

json_t *score_record(Score score)
{
    json_t *record = json_object();
    if (!isnan(score.nmse))
        json_object_set_new(record, "nmse", record_number(score.nmse));
    if (!isnan(score.r2))
        json_object_set_new(record, "r2", record_number(score.r2));
    if (!isnan(score.error_percent))
        json_object_set_new(record, "error_percent", record_number(score.error_percent));
    return record;
}

const PassResult *training_ideal(const Training *training)
{
    if (!circuit_is_fixed(training->circuit))
        return &training->test;
    return training->ideal.run_count ? &training->ideal : NULL;
}

/* How long the runs had trained at one point of their curve, and how well they did. */
static json_t *point_record(const Model *model, const Training *training, size_t point)
{
    Summary test = summary_on_curve(&training->test, point);
    const PassResult *ideal = training_ideal(training);
    double time = cost_run_time(model->cost, test.cycles);
    json_t *record = json_pack(
        "{sosososo}", "cycles", record_number(test.total_cycles), "simulated_atu", record_number(time),
        "time_area", record_number(time * model->cost->total.area), "test", score_record(test.mean));
    json_object_set_new(record, "energy_pj", record_number(cost_run_energy(model->cost, test.cycles)));
    if (ideal)
        json_object_set_new(record, "ideal", score_record(summary_on_curve(ideal, point).mean));
    if (training->test.run_count > 1)
        json_object_update_new(record, json_pack("{soso}", "least", score_record(test.least), "greatest",
                                                 score_record(test.greatest)));
    return record;
}

json_t *curve_records(const Model *model, const Training *training)
{
    json_t *points = json_array();
    for (size_t point = 0; point < summary_curve_length(&training->test); point++)
        json_array_append_new(points, point_record(model, training, point));
    return points;
}

static json_t *saturation_record(const Net *net, const Tally *tally)
{
    json_t *record = json_object();
    FOR_EACH_NODE (node, net)
        if (tally->of[node->id].saturations)
            json_object_set_new(record, node_path(node).text,
                                json_integer((json_int_t)tally->of[node->id].saturations));
    return record;
}

json_t *training_record(const Model *model, const Dataset *dataset, const Training *training)
{
    const Program *program = &model->net->program;
    json_t *record =
        json_pack("{sosi}", "data", record_text(dataset->name), "runs", (int)training->test.run_count);
    json_object_update_new(record, point_record(model, training, SIZE_MAX));
    if (!training_ideal(training))
        json_object_set_new(record, "ideal", json_null());
    json_object_set_new(record, "trivial", score_record(score_trivial(dataset)));
    image_quality_add(record, dataset, training->results);
    if (program->done)
        json_object_set_new(record, program->rounds_name,
                            record_number(summary_median_rounds(&training->test)));
    json_object_update_new(
        record, json_pack("{sIsososb}", "saturations", (json_int_t)tally_saturations(training->saturations),
                          "saturated", saturation_record(model->net, training->saturations), "state_hash",
                          json_sprintf("%016" PRIx64, summary_state_hash(&training->test)), "interrupted",
                          training->interrupted));
    return record;
}
