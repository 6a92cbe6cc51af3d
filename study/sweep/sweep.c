#include "study/sweep/sweep.h"

#include <math.h>
#include <string.h>

#include "support/parse.h"

void sweep_request_clear(SweepRequest *request)
{
    options_clear(&request->options);
    question_text_clear(&request->question);
    g_free(request->shard);
    g_free(request->journal);
    g_strfreev(request->merge);
}

/* ---- The request ---- */

static bool read_shard(Sweep *sweep, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 2);
    int64_t shard, shards;
    if (g_strv_length(parts) != 2)
        return misuse(error, "--shard takes I/N, such as 2/8, not '%s'", text);
    if (!parse_whole(parts[1], "N in --shard I/N", 1, MOST_POINTS, &shards, error) ||
        !parse_whole(parts[0], "I in --shard I/N", 1, shards, &shard, error))
        return false;
    sweep->shard = shard - 1;
    sweep->shards = shards;
    return true;
}

/* How many units of this shard have a number below `end`. */
static uint32_t units_below(const Sweep *sweep, uint32_t end)
{
    return (end + sweep->shards - 1 - sweep->shard) / sweep->shards;
}

static void count_share(Sweep *sweep)
{
    for (unsigned i = 0; i < sweep->space->blocks->len; i++) {
        const Block *block = space_block(sweep->space, i);
        uint32_t end = block->first_unit + block->count / block->unit_size;
        sweep->planned +=
            (units_below(sweep, end) - units_below(sweep, block->first_unit)) * block->unit_size;
    }
    sweep->planned_units = units_below(sweep, sweep->space->units);
}

static bool lists(const char *names, const Architecture *architecture)
{
    g_auto(GStrv) listed = g_strsplit(names, ",", -1);
    for (char **name = listed; *name; name++)
        if (architecture_find(g_strstrip(*name), NULL) == architecture)
            return true;
    return false;
}

/* A baseline is swept too, and a choice is made on validation rows. */
static void complete_options(Options *options, const Question *question)
{
    options->validate |= options->data && question->chooses;
    if (question->baseline && !lists(options->operand, question->baseline)) {
        g_autofree char *listed = options->operand;
        options->operand = g_strconcat(listed, ",", question->baseline->name, NULL);
    }
}

static bool check_question_fits(const Options *options, const Question *question, GError **error)
{
    if (!options->data && (question->reaches || question->minimise == QUANTITY_ERROR))
        return misuse(error, "%s needs --data: without it no point is trained",
                      question->reaches ? "--reach" : "--minimise error");
    if (options->data && question->chooses && !options->validate)
        return misuse(error, "the journals hold errors on the test rows, and a choice must not see those; "
                             "run the shards with --reach or --validate");
    return !question->baseline || lists(options->operand, question->baseline) ||
           misuse(error, "the journals have no points of the baseline %s", question->baseline->name);
}

static bool take_from_journal(Sweep *sweep, SweepRequest *request, GError **error)
{
    g_autoptr(Journal) journal = journal_open_to_read(request->merge[0], error);
    if (!journal)
        return false;
    sweep->header = json_incref(journal_header(journal));
    return header_restore(sweep->header, request->merge[0], &request->options, &request->question, error);
}

static bool read_request(Sweep *sweep, SweepRequest *request, GError **error)
{
    if (request->merge && (request->shard || request->journal))
        return misuse(error, "--%s has no effect with --merge, which works out no point",
                      request->shard ? "shard" : "journal");
    if (!request->merge && !request->options.operand)
        return misuse(error, "sweep needs ARCH[,ARCH...] or --merge; `tacsim sweep --help` has examples");
    if ((!request->options.operand && !take_from_journal(sweep, request, error)) ||
        !question_parse(&sweep->question, &request->question, error))
        return false;
    if (!sweep->header)
        complete_options(&request->options, &sweep->question);
    TrainOptions run;
    return check_question_fits(&request->options, &sweep->question, error) &&
           read_shard(sweep, request->shard, error) && options_run(&request->options, &run, error) &&
           (sweep->space = space_new(&request->options, error));
}

Sweep *sweep_new(SweepRequest *request, GError **error)
{
    g_autoptr(Sweep) sweep = g_new0(Sweep, 1);
    sweep->request = request;
    if (!read_request(sweep, request, error))
        return NULL;
    count_share(sweep);
    return g_steal_pointer(&sweep);
}

void sweep_free(Sweep *sweep)
{
    if (!sweep)
        return;
    g_clear_error(&sweep->untested);
    json_decref(sweep->test);
    findings_free(sweep->findings);
    sheet_free(sweep->sheet);
    store_free(sweep->store);
    journal_free(sweep->journal);
    bench_free(sweep->bench);
    json_decref(sweep->header);
    space_free(sweep->space);
    g_free(sweep);
}

/* ---- Files ---- */

/* The checks that need the data or the library. Points that learn different data cannot be ranked. */
static bool settle_question(Sweep *sweep, GError **error)
{
    Question *question = &sweep->question;
    const json_t *header = sweep->header;
    if (!question->reaches)
        question->measure =
            header_has_measure(header, MEASURE_ERROR_PERCENT) ? MEASURE_ERROR_PERCENT : MEASURE_NMSE;
    else if (!header_has_measure(header, question->measure))
        return misuse(
            error, "%s has no measure %s; use --reach %s=VALUE", header_task_text(header, 0, "name"),
            measure_keys[question->measure],
            measure_keys[header_has_measure(header, MEASURE_NMSE) ? MEASURE_NMSE : MEASURE_ERROR_PERCENT]);
    if (question->minimise == QUANTITY_ENERGY && !header_has_energy(header))
        return misuse(error, "--minimise energy needs a cost library with energies, and %s has none",
                      header_library(header));
    if (header_task_count(header) <= 1)
        return true;
    question->chooses = false;
    return (isinf(question->max_area) && isinf(question->max_time) && !sweep->request->question.minimise) ||
           misuse(error, "the points learn %zu different datasets, so none can be chosen as the best",
                  header_task_count(header));
}

uint32_t sweep_encode(const Sweep *sweep, const Point *point, GString *text)
{
    Style style = sweep->request->options.style;
    if (style == STYLE_CSV)
        return sheet_encode(sweep->sheet, point->record, text);
    g_string_truncate(text, 0);
    if (style == STYLE_JSON)
        record_append_json(text, point->record);
    else if (point->failure)
        g_string_append(text, point->failure);
    return 0;
}

void sweep_keep(Sweep *sweep, const Point *point, uint32_t layout, const GString *text)
{
    if (store_get(sweep->store, point->number).answer.state != ANSWER_MISSING)
        return;
    Answer answer = question_ask(&sweep->question, point);
    answer.repeats = space_repeats(sweep->space, point->number, NO_EFFECT);
    store_put(sweep->store, point->number, &answer, layout, text);
    sweep->kept++;
}

static bool read_points(Sweep *sweep, Journal *journal, const char *path, GError **error)
{
    if (!header_check(journal_header(journal), path, sweep->header, !sweep->request->merge, error))
        return false;
    uint32_t tasks = CLAMP(header_task_count(sweep->header), 1, MOST_TASKS);
    g_autoptr(GString) text = g_string_new(NULL);
    for (GError *damage = NULL;;) {
        g_auto(Point) point = {0};
        if (!journal_read(journal, sweep->space->points, tasks, &point, &damage)) {
            if (damage)
                g_propagate_error(error, damage);
            return !damage;
        }
        sweep_keep(sweep, &point, sweep_encode(sweep, &point, text), text);
    }
}

bool sweep_open(Sweep *sweep, GError **error)
{
    const SweepRequest *request = sweep->request;
    if (!sweep->header) {
        if (!(sweep->bench = bench_new(sweep->space, error)))
            return false;
        sweep->header = header_new(&request->options, sweep->bench, &request->question, request->shard);
    }
    sweep->sheet = sheet_new();
    if (!settle_question(sweep, error) || !(sweep->store = store_new(error)))
        return false;
    for (char **path = request->merge; path && *path; path++) {
        g_autoptr(Journal) journal = journal_open_to_read(*path, error);
        if (!journal || !read_points(sweep, journal, *path, error))
            return false;
    }
    return !request->journal ||
           ((sweep->journal = journal_open_to_write(request->journal, sweep->header, error)) &&
            read_points(sweep, sweep->journal, request->journal, error));
}

/* ---- The conclusion ---- */

/* A merge reads the data only now, and only for this. */
static bool find_bench(Sweep *sweep, GError **error)
{
    if (sweep->bench)
        return true;
    const SweepRequest *request = sweep->request;
    if (!(sweep->bench = bench_new(sweep->space, error)))
        return false;
    g_autoptr(json_t) header = header_new(&request->options, sweep->bench, &request->question, NULL);
    return header_check(sweep->header, request->merge[0], header, false, error);
}

static void test_choice(Sweep *sweep, const SweepWatch *watch)
{
    if (sweep->kept < sweep->space->points) {
        error_set(&sweep->untested, ERROR_FAILURE, "that waits until every point of the sweep is done");
        return;
    }
    if (!find_bench(sweep, &sweep->untested))
        return;
    TrainOptions run = bench_run_options(sweep->bench);
    run.progress = watch->progress;
    run.context = watch->context;
    run.interrupts = watch->interrupts;
    Answer chosen = store_get(sweep->store, sweep->findings->chosen).answer;
    sweep->test = bench_test(sweep->bench, sweep->findings->chosen, &chosen.reach, &run, &sweep->untested);
}

bool sweep_conclude(Sweep *sweep, const SweepWatch *watch, GError **error)
{
    sweep->findings = findings_new(sweep->space, &sweep->question, sweep->store);
    if (sweep->findings->has_chosen && sweep->space->trained)
        test_choice(sweep, watch);
    return store_check(sweep->store, error);
}
