#include "study/saved/predict.h"
#include "cli/options.h"
#include "study/print/results.h"
#include "workloads/scaling.h"

/* One row's answer, in the user's units and labels. A quantiser answers in the inputs' columns. */
static json_t *answer_record(const Prediction *prediction, size_t row)
{
    const Scaling *scaling = &prediction->rows->scaling;
    uint32_t width = dataset_result_width(prediction->rows);
    const double *results = prediction->results + row * width;
    json_t *record = json_object();
    if (scaling->classify) {
        const char *label = scaling->output_columns[(size_t)*results].name;
        json_object_set_new(record, scaling->label_column.name, record_text(label));
        return record;
    }
    const Column *columns = scaling->outputs ? scaling->output_columns : scaling->input_columns;
    for (uint32_t i = 0; i < width; i++) {
        g_autofree char *renamed = g_strdup_printf("%s (%u)", columns[i].name, i + 1);
        const char *name = json_object_get(record, columns[i].name) ? renamed : columns[i].name;
        json_object_set_new(record, name, record_number(column_restore(&columns[i], results[i])));
    }
    return record;
}

static void print_csv(const Prediction *prediction)
{
    g_autoptr(json_t) columns = answer_record(prediction, 0);
    record_write_csv_header(columns, stdout);
    for (size_t row = 0; row < prediction->rows->test.count && !ferror(stdout); row++) {
        g_autoptr(json_t) record = answer_record(prediction, row);
        record_write_csv_row(columns, record, stdout);
    }
}

static json_t *test_record(const Prediction *prediction)
{
    if (!prediction->rows->test.goals)
        return json_null();
    return score_record(score_results(prediction->rows, prediction->results));
}

static void print_json(const Prediction *prediction)
{
    json_t *answers = json_array();
    for (size_t row = 0; row < prediction->rows->test.count; row++)
        json_array_append_new(answers, answer_record(prediction, row));
    g_autoptr(json_t) record =
        json_pack("{sosIso}", "test", test_record(prediction), "saturations",
                  (json_int_t)tally_saturations(prediction->saturations), "predictions", answers);
    record_write_json(record, stdout);
}

static Grid *answer_grid_new(const Prediction *prediction)
{
    g_autoptr(json_t) columns = answer_record(prediction, 0);
    g_auto(GStrv) headings = g_new0(char *, json_object_size(columns) + 2);
    char **next = headings;
    *next++ = g_strdup(">Row");
    for (void *column = json_object_iter(columns); column; column = json_object_iter_next(columns, column))
        *next++ = g_strconcat(">", json_object_iter_key(column), NULL);
    return grid_new_from_list(headings);
}

static void print_grids(const Prediction *prediction, Style style)
{
    g_autoptr(Grid) answers = answer_grid_new(prediction);
    for (size_t row = 0; row < prediction->rows->test.count; row++) {
        g_autoptr(json_t) record = answer_record(prediction, row);
        grid_count(answers, row + 1);
        for (void *cell = json_object_iter(record); cell; cell = json_object_iter_next(record, cell)) {
            const json_t *value = json_object_iter_value(cell);
            if (json_is_string(value))
                grid_text(answers, "%s", json_string_value(value));
            else
                grid_text(answers, "%.7g", json_number_value(value));
        }
    }
    grid_write(answers, style, stdout);
    if (!prediction->rows->test.goals)
        return;
    Score score = score_results(prediction->rows, prediction->results);
    g_autoptr(Grid) scores = score_grid_new(prediction->rows, score);
    score_grid_add(scores, score, "The saved model", score);
    grid_write(scores, style, stdout);
}

static bool run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    g_autofree char *data = NULL;
    const GOptionEntry own[] = {TEXT_OPTION("data", &data, "FILE", "New rows, with or without their targets"),
                                {0}};
    if (!options_parse(&options, &predict_command, GROUP_FORMAT, own, argv, error))
        return false;
    if (!data)
        return misuse(error, "predict needs the new rows, as --data FILE");
    g_autoptr(Saved) saved = saved_read(options.operand, NULL, error);
    g_autoptr(Prediction) prediction = saved ? predict(saved, data, error) : NULL;
    if (!prediction)
        return false;
    say("%s", prediction->rows->description);
    FOR_EACH_NODE (node, saved->model->net)
        if (prediction->saturations->of[node->id].saturations)
            say("%s saturated %s times: these rows lie outside the range that the hardware was built for",
                node_path(node).text,
                figure_of_count(prediction->saturations->of[node->id].saturations).text);
    if (options.style == STYLE_CSV)
        print_csv(prediction);
    else if (options.style == STYLE_JSON)
        print_json(prediction);
    else
        print_grids(prediction, options.style);
    return true;
}

const Command predict_command = {
    .name = "predict",
    .operands = "MODEL",
    .summary = "Answer new rows with hardware that `train --save` stored",
    .examples = "tacsim predict flowers.json --data new.csv\n"
                "tacsim predict flowers.json --data new.csv --format csv > answers.csv",
    .run = run,
};
