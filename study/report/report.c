#include "study/report/report.h"

#include "study/report/curves.h"
#include "study/report/exhibit.h"
#include "study/report/page.h"
#include "study/report/replica.h"
#include "study/tables/thesis.h"
#include "support/output.h"
#include "support/parse.h"
#include "support/program.h"

static bool show_thesis_tables(Report *report, GError **error)
{
    g_autoptr(GPtrArray) tables = paper_tables_new();
    return thesis_tables_add(tables, 6, &report->hardware, error) &&
           thesis_tables_add(tables, 7, &report->hardware, error) && show_tables(report, tables, error);
}

enum {
    USES_TIMING = USES_COSTS | USES_SCHEDULE,
    USES_LEARNING = USES_TASKS | USES_CURVES,
    ONE_REPLICA = ON_OWN_TASK | USES_SEED,
    REPLICAS = ONE_REPLICA | USES_RUNS | USES_LENGTH,
};

/* In the order of the page. */
static const Exhibit exhibits[] = {
    {"claims", "Which of the thesis's claims hold",
     "Each is judged on this report's own figures. Errors decide only if the runs' ranges would stay apart "
     "were a falling curve to keep its slope until the thesis's 10,000,000 presentations; a curve may "
     "steepen, so only --full settles them. Speed is the effort to reach the least error that Het and its "
     "rival both reach, and decides only by a quarter or more. The thesis's hand-written letters are lost.",
     USES_LEARNING | USES_TIMING, show_claims},
    {"results", "Test error at the end of training",
     "The error is the NMSE, or the share of wrong classes, of the fixed-point hardware: the runs' mean and "
     "range, "
     "and then the mean in double precision. Time and energy are those of the whole training.",
     USES_LEARNING | USES_TIMING, show_results},
    {"5.4a", "Figure 5.4a. Approximation error against presentations",
     "Lower and further left is better; the band spans the runs. RBF's point at n is a run of its own, with "
     "n "
     "presentations for the centres and n more for the heights.",
     USES_LEARNING, show_approximation},
    {"5.5", "Figure 5.5. Classification error against presentations",
     "The share of test rows that get the wrong class. A design has learnt nothing until it is under the "
     "dotted "
     "line.",
     USES_LEARNING, show_classification},
    {"6.1", "Figure 6.1. Error against serial time",
     "The same curves on a machine that does one operation at a time. Each moves right by the time of a "
     "presentation, which the legend gives.",
     USES_LEARNING | USES_COSTS, show_serial_time},
    {"7.35", "Figure 7.35. Error against parallel time",
     "With an operator for every operation, a presentation takes only its critical path, so size hardly "
     "matters.",
     USES_LEARNING | USES_TIMING, show_parallel_time},
    {"7.36", "Figure 7.36. Error against time-area complexity",
     "Time multiplied by area. Go across from the error that you need: the first curve that you meet gets "
     "there "
     "most cheaply.",
     USES_LEARNING | USES_TIMING, show_time_area},
    {"tables", "Tables 6.1 to 7.4",
     "Each value is counted from the netlists at the thesis's sizes, and stands beside the one that it "
     "prints.",
     USES_TIMING, show_thesis_tables},
    {"scaling", "Area and cycle time against K, M and N",
     "One size changes in each column, and the others stay. A straight line is a power of the size above, "
     "and its "
     "logarithm below. RBF's time is a centre cycle and a height cycle.",
     USES_TASKS | USES_TIMING, show_scaling},
    {"front", "From serial to fully parallel",
     "Each curve starts at the serial machine and about doubles its units at every point. Where it levels "
     "off, "
     "operations wait for each other and more units are wasted.",
     USES_TASKS | USES_TIMING, show_front},
    {"modules", "Area by module",
     "The longest bar is where to save area, and its colours say on which operator.", USES_TASKS | USES_COSTS,
     show_modules},
    {"schedule", "Schedule of a cycle",
     "A bar is a step, from its first operator's start to its last one's end. Only a step on the critical "
     "path can "
     "shorten the cycle; slack is how late another may be.",
     USES_TASKS | USES_TIMING, show_schedules},
    {"diagram", "Block diagrams",
     "A block is a step, with its operators and registers, and an arrow is the signals that it passes on. A "
     "dashed "
     "arrow is a step that waits for another only because the schedule says so.",
     USES_TASKS | USES_TIMING, show_diagrams},
    {"2.2", "Figure 2.2. Four linear experts on a parabola",
     "Plain k-means divides the inputs evenly, which for a parabola is also the best division.", REPLICAS,
     show_quadratic},
    {"3.3", "Figure 3.3. K-means rules on a line",
     "Ten centres. NTSV is the mean squared distance from the nearest centre, over the patterns' variance.",
     REPLICAS | USES_FULL, show_line_distributions},
    {"3.4", "Figure 3.4. Single runs on the Cantor set",
     "A run that levels off high is caught in a poor partition.", REPLICAS | USES_FULL | IS_SLOW,
     show_cantor_runs},
    {"3.5", "Figure 3.5. K-means rules on a plane",
     "Sixteen centres. The rules differ most where the patterns leave gaps.", REPLICAS | USES_FULL | IS_SLOW,
     show_plane_distributions},
    {"3.6", "Figure 3.6. Partitions of the Cantor set",
     "An ellipse gives the standard deviations of a centre's patterns.",
     ONE_REPLICA | USES_LENGTH | USES_FULL, show_cantor_partitions},
    {"3.7", "Figure 3.7. Partitions of the S-curve",
     "A centre that starts far from the curve never wins, unless the rule favours it.",
     ONE_REPLICA | USES_LENGTH | USES_FULL, show_curve_partitions},
    {"3.8", "Figure 3.8. Distributions that keep moving",
     "The error is measured on the distribution as it then lies. Trad1's rate is 0.1, and Trad2's 0.01.",
     REPLICAS | IS_SLOW, show_moving_distributions},
    {"3.9", "Figure 3.9. Centres that follow the rotating S-curve",
     "The curve turns anticlockwise, once in 20,000 presentations.", ONE_REPLICA | USES_LENGTH | IS_SLOW,
     show_rotating_partitions},
    {"3.10", "Figure 3.10. An abrupt change",
     "The S-curve is mirrored. Optm's rate rises by itself, and falls as the centres settle.",
     REPLICAS | IS_SLOW, show_abrupt_change},
    {"3.12", "Figure 3.12. Learning a picture's codebooks",
     "A synthetic picture stands for the thesis's photograph. Each quadrant's 32 codewords start as those of "
     "the one before.",
     ONE_REPLICA | IS_SLOW, show_coding_curves},
    {"3.13", "Figure 3.13. The coded picture, from a good start",
     "The first codewords are blocks of the picture.", ONE_REPLICA | IS_SLOW, show_coded_from_blocks},
    {"3.14", "Figure 3.14. The coded picture, from a poor start",
     "The first codewords are noise, and a rule may leave many of them unused.", ONE_REPLICA | IS_SLOW,
     show_coded_from_noise},
    {"4.1", "Figure 4.1. Het's rules on a quartic",
     "Two experts. The dashed curve in (c) is the least error that two straight lines can have with that "
     "boundary.",
     REPLICAS, show_quartic},
    {"4.2", "Figure 4.2. Het's rules on Mackey-Glass",
     "The thesis states a horizon of 85, but its errors are nearer to those of 6.",
     REPLICAS | USES_FULL | IS_SLOW, show_rules_on_series},
    {"5.4b", "Figure 5.4b. Het against lookup tables",
     "A table has 4, 8 or 16 levels along each of the four inputs.", REPLICAS | USES_FULL,
     show_lookup_tables},
    {"5.4c", "Figure 5.4c. Het against local models",
     "Local models are fitted to all the rows at once, so each has one level. The number is kappa, which "
     "narrows them.",
     REPLICAS | USES_FULL | IS_SLOW, show_local_models},
    {"cep", "The CEP paper's Figure 2. Hidden units that solve parity",
     "The paper made one run at each point. Runs differ here by the order of the patterns.",
     ONE_REPLICA | USES_RUNS | USES_FULL, show_cep_parity},
};

static const char **exhibit_names(void)
{
    const char **names = g_new0(const char *, G_N_ELEMENTS(exhibits) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(exhibits); i++)
        names[i] = exhibits[i].name;
    return names;
}

char *report_exhibit_names(void)
{
    g_autofree const char **names = exhibit_names();
    return g_strjoinv(", ", (char **)names);
}

/* ---- Before anything is written ---- */

static bool check_effects(const ReportRequest *request, unsigned uses, GError **error)
{
    const Options *options = request->options;
    const struct {
        const char *option;
        bool given;
        unsigned needs;
    } effects[] = {
        {"--costs", options->costs, USES_COSTS},
        {"--schedule", options->settings[SETTING_SCHEDULE], USES_SCHEDULE},
        {"--data", options->data, USES_TASKS},
        {"--full", request->full, USES_CURVES | USES_FULL},
        {"--cycles", options->cycles, USES_CURVES | USES_LENGTH},
        {"--seed", options->seed, USES_CURVES | USES_SEED},
        {"--runs", options->runs, USES_CURVES | USES_RUNS},
        {"--jobs", options->jobs, USES_CURVES | USES_RUNS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++)
        if (effects[i].given && !(uses & effects[i].needs))
            return misuse(error, "%s has no effect on --only %s", effects[i].option, request->only);
    if (request->full && options->cycles)
        return misuse(error, "--full has no effect with --cycles: give one of them");

    const char *of_data = options->classify ? "classify" : options_first_given(options, GROUP_DATA);
    return options->data || !of_data || misuse(error, "--%s has no effect without --data", of_data);
}

static bool prepare(Report *report, unsigned uses, GError **error)
{
    const ReportRequest *request = report->request;
    const Options *options = request->options;
    Settings settings;
    if (!check_effects(request, uses, error) ||
        !options_settings(options, &het_architecture, &settings, error) ||
        !options_run(options, &report->run, error))
        return false;
    report->hardware = settings.hardware;
    report->run.runs = options->runs ? report->run.runs : REPORT_RUNS;
    report->run.progress = request->progress;
    int64_t cycles = request->full ? FULL_CYCLES : 0;
    if (options->cycles && !parse_whole(options->cycles, "--cycles", 1, MOST_CYCLES, &cycles, error))
        return false;
    report->cycles = cycles;
    if (uses & USES_TASKS && !(report->contests = contests_new(options, &report->hardware, error)))
        return false;
    return (request->only || (program_is_installed("gnuplot", "gnuplot-nox", error) &&
                              program_is_installed("dot", "graphviz", error))) &&
           output_make_folder(request->folder, error);
}

/* ---- The page ---- */

static void write_preface(Report *report)
{
    const Contest *first = report->contests->pdata[0];
    g_autofree char *assumptions = model_assumptions(first->entrants[0].parallel);
    show_text(
        report,
        "Made by tacsim " TACSIM_VERSION " (%s). Tables, figures and sections are numbered as in C. "
        "Chinrungrueng's thesis, Evaluation of Heterogeneous Architectures for Artificial Neural Networks. "
        "Times are in atu and areas in aau; in the thesis's library, those of one adder.",
        assumptions);
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        show_text(report, "%s: %s. %s", contest->title, contest->dataset->description,
                  contest->dataset->hint ?: "");
    }
}

/* Afterwards report->html is what the exhibit showed. */
static bool make_exhibit(Report *report, const Exhibit *exhibit, GError **error)
{
    report->exhibit = exhibit;
    g_string_truncate(report->html, 0);
    return exhibit->show(report, error);
}

static bool is_left_out(const ReportRequest *request, const Exhibit *exhibit)
{
    return (exhibit->uses & ON_OWN_TASK && request->options->data) ||
           (exhibit->uses & IS_SLOW && !request->full);
}

static bool write_page(Report *report, GError **error)
{
    g_autoptr(GString) contents = g_string_new(NULL), sections = g_string_new(NULL);
    write_preface(report);
    g_autofree char *preface = g_strdup(report->html->str);
    for (const Exhibit *exhibit = exhibits; exhibit < exhibits + G_N_ELEMENTS(exhibits); exhibit++) {
        if (is_left_out(report->request, exhibit))
            continue;
        if (!make_exhibit(report, exhibit, error))
            return false;
        if (!report->html->len)
            continue;
        page_append(contents, "<a href=\"#%s\">%s</a>\n", exhibit->name, exhibit->title);
        page_append(sections, "<h2 id=\"%s\">%s</h2>\n<p>%s</p>\n", exhibit->name, exhibit->title,
                    exhibit->reading);
        g_string_append(sections, report->html->str);
    }
    g_autofree char *page = page_whole(preface, contents->str, sections->str);
    g_autofree char *path = g_build_filename(report->request->folder, "index.html", NULL);
    return output_write_text(path, page, error);
}

static void report_clear(Report *report)
{
    g_clear_pointer(&report->contests, g_ptr_array_unref);
    g_string_free(report->html, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)

bool report_write(const ReportRequest *request, GError **error)
{
    g_autofree const char **names = exhibit_names();
    int only = 0;
    if (request->only && !parse_choice(request->only, "figure", names, &only, error))
        return false;
    unsigned uses = request->only ? exhibits[only].uses : ~0U;
    g_auto(Report) report = {.request = request, .html = g_string_new(NULL)};
    if (!prepare(&report, uses, error))
        return false;
    for (unsigned i = 0; uses & USES_CURVES && i < report.contests->len; i++)
        if (!contest_find_curves(report.contests->pdata[i], &report, error))
            return false;
    if (!request->only)
        return write_page(&report, error);
    return make_exhibit(&report, &exhibits[only], error) &&
           (report.html->len || misuse(error, "--only %s has nothing to show for this data", request->only));
}
