#include "study/print/baseline_results.h"

#include "study/print/image_quality.h"
#include "study/print/results.h"

static void add_unless_zero(json_t *record, const char *key, double number)
{
    if (number != 0)
        json_object_set_new(record, key, record_number(number));
}

json_t *baseline_record(const Baseline *baseline, const Dataset *dataset, const BaselineResult *result)
{
    const BaselineSettings *settings = &result->settings;
    json_t *record = json_pack("{ss}", "architecture", baseline->name);
    add_unless_zero(record, "levels", settings->levels);
    add_unless_zero(record, "kappa", settings->kappa);
    add_unless_zero(record, "K", settings->codewords);
    add_unless_zero(record, "M", dataset->scaling.inputs);
    add_unless_zero(record, "N", dataset->scaling.outputs);
    json_object_set_new(record, "data", record_text(dataset->name));
    add_unless_zero(record, "runs", settings->runs);
    add_unless_zero(record, "cycles", (double)settings->cycles);
    json_object_update_new(record, json_pack("{sososI}", "test", score_record(result->score), "trivial",
                                             score_record(score_trivial(dataset)), "stored_numbers",
                                             (json_int_t)result->stored_numbers));
    image_quality_add(record, dataset, result->results);
    return record;
}

void baseline_write(const Dataset *dataset, const BaselineResult *result, Style style, FILE *stream)
{
    write_heading(style, stream, "%s, in software", result->title);
    write_paragraph(style, stream, "%s: %s", dataset->name, dataset->description);
    g_autofree char *name = result->settings.runs > 1
                                ? g_strdup_printf("Ideal numbers, mean of %u runs", result->settings.runs)
                                : g_strdup("Ideal numbers");
    g_autoptr(Grid) grid = score_grid_new(dataset, result->score);
    score_grid_add(grid, result->score, name, result->score);
    score_grid_add(grid, result->score,
                   dataset->scaling.classify ? "Always the commonest class" : "Always the mean",
                   score_trivial(dataset));
    grid_write(grid, style, stream);
    image_quality_write(dataset, result->results, style, stream);
    write_paragraph(style, stream,
                    "It stores %s numbers. The thesis gives it no hardware, so it has no time or area.",
                    figure_of_count(result->stored_numbers).text);
}

json_t *baseline_curve_records(const BaselineResult *result)
{
    json_t *points = json_array();
    for (uint32_t i = 0; i < result->curve->len; i++) {
        const BaselinePoint *point = &g_array_index(result->curve, BaselinePoint, i);
        json_array_append_new(points, json_pack("{sIso}", "cycles", (json_int_t)point->cycles, "test",
                                                score_record(point->score)));
    }
    return points;
}
