#include "study/tables/cep_paper.h"

#include <math.h>
#include <stdlib.h>

#include "study/experiment.h"

enum { EPOCHS_A_UNIT = 100 };

const int cep_weight_bits[CEP_RESOLUTIONS] = {3, 4, 5, 6, 0};

/* Nothing is computed from these. */
static const double printed_epochs[CEP_RESOLUTIONS][CEP_PROBLEMS] = {
    {700, 1200, 900, INFINITY}, {300, 500, 600, 1200}, {300, 400, 400, 1100},
    {300, 400, 400, 700},       {300, 400, 400, 600},
};

static int compare_units(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static const char *numbers_name(const CepRuns *how)
{
    return how->numbers == NUMBERS_FIXED ? "fixed" : "ideal";
}

bool cep_outcome(int problem, int resolution, const CepRuns *how, CepOutcome *outcome, GError **error)
{
    g_autofree char *arguments = g_strdup_printf(
        "cep --data parity -M %d --weight-bits %d --hidden %d --numbers %s", CEP_FEWEST_BITS + problem,
        cep_weight_bits[resolution], CEP_MOST_UNITS, numbers_name(how));
    g_auto(Job) job = {0};
    if (!experiment_open(&job, arguments, error))
        return false;
    job.run = how->run;
    if (!experiment_train(&job, error))
        return false;
    uint32_t runs = job.training->test.run_count;
    g_autofree double *units = g_new(double, runs);
    uint32_t solved = 0;
    for (uint32_t i = 0; i < runs; i++) {
        const RunResult *run = &job.training->test.runs[i];
        units[i] = run->end.score.error_percent == 0 ? (double)run->rounds : INFINITY;
        solved += isfinite(units[i]) != 0;
    }
    qsort(units, runs, sizeof *units, compare_units);
    *outcome = (CepOutcome){(units[(runs - 1) / 2] + units[runs / 2]) / 2, units[0], units[runs - 1], solved,
                            printed_epochs[resolution][problem] / EPOCHS_A_UNIT};
    return true;
}

static double epochs_of(double units)
{
    return isfinite(units) ? units * EPOCHS_A_UNIT : NAN;
}

static const char *note_on(const CepOutcome *outcome)
{
    if (outcome->median == outcome->printed)
        return NULL;
    if (outcome->least <= outcome->printed && outcome->printed <= outcome->greatest)
        return "The paper's single run differs from the median, but lies within the range of the seeds.";
    return "This cell does not reproduce: the paper's run lies outside the range of the seeds.";
}

static void add_row(PaperTable *table, int problem, int resolution, const CepOutcome *outcome,
                    Numbers numbers)
{
    int whole = numbers == NUMBERS_FIXED ? WORD_BITS : 64;
    g_autofree char *task = g_strdup_printf("%d-bit parity", CEP_FEWEST_BITS + problem);
    g_autofree char *row = g_strdup_printf("%d-bit weights", cep_weight_bits[resolution] ?: whole);
    const char *note = note_on(outcome);
    const PaperCell cells[] = {
        {task, row, "epochs", "Median", epochs_of(outcome->median), epochs_of(outcome->printed),
         .agrees = !note, .note = note},
        {task, row, "least", "Least", epochs_of(outcome->least), NAN, .agrees = true},
        {task, row, "greatest", "Greatest", epochs_of(outcome->greatest), NAN, .agrees = true},
        {task, row, "solved", "Runs solved", outcome->solved, NAN, .agrees = true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        paper_table_add(table, cells[i]);
}

bool cep_table_add(GPtrArray *tables, const CepRuns *how, GError **error)
{
    g_autofree char *title = g_strdup_printf(
        "CEP's epochs to solve parity, %d a unit; - is unsolved at %d units (%u seeds, %s numbers)",
        EPOCHS_A_UNIT, CEP_MOST_UNITS, how->run.runs, numbers_name(how));
    PaperTable *table = paper_table_new("II", title);
    table->row_heading = "Weights";
    g_ptr_array_add(tables, table);
    for (int problem = 0; problem < CEP_PROBLEMS; problem++) {
        for (int resolution = 0; resolution < CEP_RESOLUTIONS; resolution++) {
            CepOutcome outcome;
            if (!cep_outcome(problem, resolution, how, &outcome, error))
                return false;
            add_row(table, problem, resolution, &outcome, how->numbers);
        }
    }
    return true;
}
