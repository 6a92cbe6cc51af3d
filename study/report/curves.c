#include "study/report/curves.h"

#include <math.h>

#include "study/print/results.h"
#include "study/train/pass.h"
#include "support/output.h"

/* Unless the user names a length, a run stops at one of these, so that a report takes well under a minute. */
#define BRIEF_CYCLES 500000
#define BRIEF_OPERATIONS 5e9

static uint64_t brief_length(const Entrant *entrant)
{
    Counts active = presentation_operations(entrant->parallel);
    double operations = 0;
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        operations += (double)active.of[kind];
    uint64_t cycles = 1000;
    while (cycles < BRIEF_CYCLES && (double)next_curve_point(cycles) * operations <= BRIEF_OPERATIONS)
        cycles = next_curve_point(cycles);
    /* A cascade is a chain, which leaves the vector lanes little to do. */
    return settings_has(&entrant->parallel->settings, SETTING_EPOCHS) ? cycles / 5 : cycles;
}

/* ---- Training ---- */

typedef struct {
    const ReportRequest *request;
    const char *subject;
} Teller;

static void tell(void *context, const char *pass, double done)
{
    const Teller *teller = context;
    g_autofree char *label = g_strconcat(teller->subject, ", ", pass, NULL);
    teller->request->progress(NULL, label, done);
}

static bool train_entrant(const Contest *contest, Entrant *entrant, const Report *report, GError **error)
{
    const ReportRequest *request = report->request;
    TrainOptions run = report->run;
    g_autofree char *subject = g_strconcat(entrant->title, " on ", contest->name, NULL);
    run.cycles = cycles_alike(report->cycles ?: brief_length(entrant));
    run.curve = true;
    run.progress = request->progress ? tell : NULL;
    run.context = &(Teller){request, subject};
    Settings settings = entrant->parallel->settings;
    if (settings_has(&settings, SETTING_EPOCHS))
        settings_share_cycles(&settings, run.cycles.of[0]);
    g_autoptr(Model) model = model_new(&settings, contest->dataset, error);
    g_autoptr(Training) training = model ? train(model, contest->dataset, &run, error) : NULL;
    if (!training) {
        g_prefix_error(error, "%s on %s: ", entrant->title, contest->title);
        return false;
    }
    g_array_set_size(entrant->curve, 0);
    for (size_t i = 0; i < summary_curve_length(&training->test); i++) {
        Summary test = summary_on_curve(&training->test, i);
        CurvePoint point = {.mean = contest_error(contest, test.mean),
                            .least = contest_error(contest, test.least),
                            .greatest = contest_error(contest, test.greatest),
                            .ideal =
                                contest_error(contest, summary_on_curve(training_ideal(training), i).mean)};
        memcpy(point.cycles, test.cycles, sizeof point.cycles);
        if (!isnan(point.mean + point.ideal)) /* a very short run may have failed */
            g_array_append_val(entrant->curve, point);
    }
    return entrant->curve->len ||
           failure(error, "%s has no test error to plot: every test target is 0", contest->title);
}

/* ---- The kept file ---- */

/* All that the curves depend on, but for the run. */
static json_t *subject_record(const Contest *contest)
{
    g_autofree char *digest = dataset_digest(contest->dataset);
    json_t *designs = json_array();
    for (int i = 0; i < contest->entrant_count; i++) {
        g_autofree char *title = model_title(contest->entrants[i].parallel);
        json_array_append_new(designs, json_string(title));
    }
    return json_pack("{ss ss so}", "tacsim", TACSIM_VERSION, "data", digest, "designs", designs);
}

static json_t *curve_record(const Entrant *entrant)
{
    json_t *points = json_array();
    for (unsigned i = 0; i < entrant->curve->len; i++) {
        const CurvePoint *point = entrant_point(entrant, i);
        json_t *cycles = json_array();
        for (int id = 0; id < entrant->parallel->net->phase_count; id++)
            json_array_append_new(cycles, record_number(point->cycles[id]));
        json_array_append_new(points,
                              json_pack("{so sf sf sf sf}", "cycles", cycles, "mean", point->mean, "least",
                                        point->least, "greatest", point->greatest, "ideal", point->ideal));
    }
    return points;
}

static bool save(const Contest *contest, const Report *report, const char *path, GError **error)
{
    json_t *curves = json_object();
    for (int i = 0; i < contest->entrant_count; i++)
        json_object_set_new(curves, contest->entrants[i].title, curve_record(&contest->entrants[i]));
    g_autoptr(json_t) record = json_pack("{so sI sI sI so}", "subject", subject_record(contest), "cycles",
                                         (json_int_t)report->cycles, "seed", (json_int_t)report->run.seed,
                                         "runs", (json_int_t)contest->runs, "curves", curves);
    g_autoptr(Output) output = output_open(path, error);
    if (output)
        json_dumpf(record, output_stream(output), JSON_INDENT(1));
    return output && output_commit(output, error);
}

static bool read_curve(Entrant *entrant, json_t *points)
{
    int phases = entrant->parallel->net->phase_count;
    for (size_t i = 0; i < json_array_size(points); i++) {
        CurvePoint point = {0};
        json_t *cycles = NULL;
        if (json_unpack(json_array_get(points, i), "{so sF sF sF sF}", "cycles", &cycles, "mean", &point.mean,
                        "least", &point.least, "greatest", &point.greatest, "ideal", &point.ideal) != 0 ||
            json_array_size(cycles) != (size_t)phases)
            return false;
        for (int id = 0; id < phases; id++)
            point.cycles[id] = json_number_value(json_array_get(cycles, id));
        g_array_append_val(entrant->curve, point);
    }
    return entrant->curve->len > 0;
}

/* A file that is missing or damaged simply does not fit. */
static bool take_kept(Contest *contest, const Report *report, const char *path)
{
    g_autoptr(json_t) record = json_load_file(path, 0, NULL), ours = subject_record(contest);
    const Options *options = report->request->options;
    const TrainOptions *run = &report->run;
    json_t *subject, *curves;
    json_int_t cycles, seed, runs;
    if (json_unpack(record, "{so sI sI sI so}", "subject", &subject, "cycles", &cycles, "seed", &seed, "runs",
                    &runs, "curves", &curves) != 0 ||
        !json_equal(subject, ours) || (report->cycles && (uint64_t)cycles != report->cycles) ||
        (options->seed && (uint64_t)seed != run->seed) || (options->runs && runs != run->runs))
        return false;
    for (int i = 0; i < contest->entrant_count; i++)
        if (!read_curve(&contest->entrants[i], json_object_get(curves, contest->entrants[i].title)))
            return false;
    contest->runs = runs;
    return true;
}

bool contest_find_curves(Contest *contest, const Report *report, GError **error)
{
    const ReportRequest *request = report->request;
    contest->runs = report->run.runs;
    g_autofree char *path = g_strdup_printf("%s/curves-%s.json", request->folder, contest->name);
    if (request->only && take_kept(contest, report, path))
        return true;
    if (!output_is_possible(path, error))
        return false;
    for (int i = 0; i < contest->entrant_count; i++)
        if (!train_entrant(contest, &contest->entrants[i], report, error))
            return false;
    return save(contest, report, path, error);
}
