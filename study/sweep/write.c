/* A sweep's results as JSON or CSV, a point at a time. docs/exploring.md lists the keys. */
#include "study/sweep/sweep.h"

#include <math.h>

#include "study/print/results.h"

static json_t *reach_record(const Question *question, const Answer *answer)
{
    const Milestone *reach = &answer->reach;
    double shown = answer->reached ? 1 : NAN;
    return json_pack("{sbsososososo}", "reached", answer->reached, "cycles",
                     record_number(shown * reach->cycles), "time_atu", record_number(shown * reach->time),
                     "time_area", record_number(shown * reach->time * answer->area), "energy_pj",
                     record_number(shown * reach->energy_pj), measure_keys[question->measure],
                     record_number(shown * score_measure(reach->score, question->measure)));
}

static json_t *ratio_record(Sweep *sweep, const Spot *spot, const Answer *answer)
{
    Answer baseline = baseline_answer(sweep->space, &sweep->question, sweep->store, spot);
    json_t *record = json_object();
    for (Quantity quantity = 0; quantity < (sweep->space->trained ? QUANTITIES : QUANTITY_ERROR); quantity++)
        json_object_set_new(record, quantity_keys[quantity],
                            record_number(answer_ratio(answer, &baseline, quantity)));
    return record;
}

/* What the sweep as a whole adds to a point's record. Every point has the same keys. */
static json_t *standing_record(Sweep *sweep, uint32_t point, const Answer *answer)
{
    Spot spot = space_spot(sweep->space, point);
    json_t *record = json_pack("{sb}", "pareto", is_pareto(sweep->findings, answer));
    if (sweep->question.chooses)
        json_object_set_new(record, "chosen",
                            json_boolean(sweep->findings->has_chosen && sweep->findings->chosen == point));
    if (sweep->question.reaches)
        json_object_set_new(record, "reach", reach_record(&sweep->question, answer));
    if (sweep->question.baseline)
        json_object_set_new(record, "ratio", ratio_record(sweep, &spot, answer));
    if (sweep->space->trained || sweep->request->replay) {
        g_autofree char *command = space_command(sweep->space, &spot);
        json_object_set_new(record, "command", record_text(command));
    }
    return record;
}

/* ---- JSON ---- */

/* Replaces `line` with the point's stored object, and the members of `more` after its own. */
static void point_line(Sweep *sweep, const Stored *stored, json_t *more, GString *line)
{
    store_read_text(sweep->store, stored, line);
    size_t joint = MAX(line->len, 1) - 1;
    record_append_json(g_string_truncate(line, joint), more);
    line->str[joint] = ',';
}

static json_t *crossover_records(Sweep *sweep)
{
    json_t *records = json_array();
    for (unsigned i = 0; i < sweep->findings->crossovers->len; i++) {
        const Crossover *crossover = &g_array_index(sweep->findings->crossovers, Crossover, i);
        Spot spot = space_spot(sweep->space, crossover->point);
        json_t *record =
            json_pack("{ssssssss}", "architecture", spot.block->base.architecture->name, "quantity",
                      quantity_keys[crossover->quantity], "goes", crossover->rises ? "above" : "below",
                      "along", sweep->space->dimensions[crossover->dimension].key);
        space_add_values(sweep->space, &spot, 0, record);
        json_array_append_new(records, record);
    }
    return records;
}

static void write_member(FILE *stream, const char *key, json_t *taken)
{
    g_autoptr(json_t) value = taken;
    g_autoptr(GString) line = g_string_new(NULL);
    record_append_json(line, value);
    fprintf(stream, "  \"%s\": %s,\n", key, line->str);
}

static void write_choice(Sweep *sweep, FILE *stream)
{
    const Findings *findings = sweep->findings;
    g_autoptr(GString) line = g_string_new("null");
    if (findings->has_chosen) {
        Stored stored = store_get(sweep->store, findings->chosen);
        g_autoptr(json_t) more = standing_record(sweep, findings->chosen, &stored.answer);
        if (sweep->test)
            json_object_update(more, sweep->test);
        else if (sweep->untested)
            json_object_set_new(more, "untested", record_text(sweep->untested->message));
        point_line(sweep, &stored, more, line);
    }
    fprintf(stream, "  \"best\": %s,\n  \"nearest_miss\": %s,\n", findings->meets_all ? line->str : "null",
            findings->meets_all ? "null" : line->str);
}

static void write_json(Sweep *sweep, FILE *stream)
{
    fputs("{\n", stream);
    write_member(stream, "costs", json_string(header_library(sweep->header)));
    write_member(stream, "failed", json_integer(sweep->findings->failed));
    write_member(stream, "missing", json_integer(sweep->planned - MIN(sweep->kept, sweep->planned)));
    if (sweep->question.baseline) {
        write_member(stream, "baseline", json_string(sweep->question.baseline->name));
        write_member(stream, "crossovers", crossover_records(sweep));
    }
    if (sweep->question.chooses)
        write_choice(sweep, stream);
    fputs("  \"points\": [", stream);
    g_autoptr(GString) line = g_string_new(NULL);
    for (uint32_t point = 0; point < sweep->space->points && !ferror(stream); point++) {
        Stored stored = store_get(sweep->store, point);
        if (!answer_is_listed(&stored.answer))
            continue;
        fputs(line->len ? ",\n    " : "\n    ", stream);
        g_autoptr(json_t) more = standing_record(sweep, point, &stored.answer);
        point_line(sweep, &stored, more, line);
        fwrite(line->str, 1, line->len, stream);
    }
    fputs("\n  ]\n}\n", stream);
}

/* ---- CSV ---- */

/* The chosen point's row also has its test scores. */
static uint32_t encode_standing(Sweep *sweep, uint32_t point, const Answer *answer, GString *cells)
{
    g_autoptr(json_t) record = standing_record(sweep, point, answer);
    if (sweep->test && point == sweep->findings->chosen)
        json_object_set(record, "test", json_object_get(sweep->test, "test"));
    return sheet_encode(sweep->sheet, record, cells);
}

/* What tells the points apart comes first. */
static void add_columns(Sweep *sweep)
{
    Sheet *sheet = sweep->sheet;
    sheet_add_column(sheet, "architecture");
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (space_sweeps(sweep->space, dimension))
            sheet_add_column(sheet, sweep->space->dimensions[dimension].key);
    sheet_add_column(sheet, "area_aau");
    sheet_add_column(sheet, "cycle_atu");
    g_autoptr(GString) cells = g_string_new(NULL);
    sheet_add_layout(sheet, encode_standing(sweep, sweep->findings->chosen, &(Answer){0}, cells));
    for (uint32_t point = 0; point < sweep->space->points; point++) {
        Stored stored = store_get(sweep->store, point);
        if (stored.answer.state != ANSWER_MISSING)
            sheet_add_layout(sheet, stored.layout);
    }
}

static void write_csv(Sweep *sweep, FILE *stream)
{
    add_columns(sweep);
    sheet_write_header(sweep->sheet, stream);
    g_autoptr(GString) cells = g_string_new(NULL), standing = g_string_new(NULL);
    for (uint32_t point = 0; point < sweep->space->points && !ferror(stream); point++) {
        Stored stored = store_get(sweep->store, point);
        if (!answer_is_listed(&stored.answer))
            continue;
        store_read_text(sweep->store, &stored, cells);
        sheet_fill(sweep->sheet, stored.layout, cells);
        uint32_t layout = encode_standing(sweep, point, &stored.answer, standing);
        sheet_add_layout(sweep->sheet, layout);
        sheet_fill(sweep->sheet, layout, standing);
        sheet_write_row(sweep->sheet, stream);
    }
}

bool sweep_write(Sweep *sweep, FILE *stream, GError **error)
{
    Style style = sweep->request->options.style;
    if (style == STYLE_JSON)
        write_json(sweep, stream);
    else if (style == STYLE_CSV)
        write_csv(sweep, stream);
    else
        sweep_write_text(sweep, stream);
    return store_check(sweep->store, error);
}

void sweep_write_count(const Sweep *sweep, FILE *stream)
{
    const Options *options = &sweep->request->options;
    TrainOptions run;
    options_run(options, &run, NULL);
    json_int_t trainings = sweep->space->trained ? sweep->planned_units : 0;
    if (!style_is_for_people(options->style)) {
        g_autoptr(json_t) record = json_pack("{sIsIsI}", "points", (json_int_t)sweep->planned, "trainings",
                                             trainings, "runs", trainings * run.runs);
        record_write(record, options->style, stream);
        return;
    }
    fputs(counted(sweep->planned, "point").text, stream);
    if (sweep->shards > 1)
        fprintf(stream, " of %s", figure_of_count(sweep->space->points).text);
    if (sweep->space->trained)
        fprintf(stream, ", from %s of %s", counted(trainings, "training").text,
                counted(run.runs, "run").text);
    fputc('\n', stream);
}
