#include "study/tables/thesis.h"

#include <math.h>

#include "study/model.h"
#include "study/tables/printed.h"

typedef enum { ACTIVE_OPERATORS, CYCLE_TIME, ALL_OPERATORS, AREA, PATH_OPERATORS } Measure;

static const struct {
    const char *number, *title;
    int chapter;
    Measure measure;
} layouts[THESIS_TABLES] = {
    [TABLE_6_1] = {"6.1", "Operations in one training cycle", 6, ACTIVE_OPERATORS},
    [TABLE_6_2] = {"6.2", "Time of one training cycle, one operation at a time", 6, CYCLE_TIME},
    [TABLE_7_1] = {"7.1", "Operators of the parallel hardware", 7, ALL_OPERATORS},
    [TABLE_7_2] = {"7.2", "Area of the parallel hardware", 7, AREA},
    [TABLE_7_3] = {"7.3", "Operators on the critical path of a training cycle", 7, PATH_OPERATORS},
    [TABLE_7_4] = {"7.4", "Time of one training cycle of the parallel hardware", 7, CYCLE_TIME},
};

enum { DESIGNS = 3 };
static const Architecture *const designs[DESIGNS] = {&het_architecture, &rbf_architecture, &bp_architecture};
static const char *const task_names[THESIS_TASKS] = {"mackey-glass", "letters"};

/* The designs as the user asks for them, and as the thesis has them: only the latter can show a slip. */
typedef struct {
    Model *asked[THESIS_TASKS][DESIGNS], *thesis[THESIS_TASKS][DESIGNS];
    char *assumptions; /* "dataflow schedule, 40nm costs" */
} Models;

static void models_clear(Models *models)
{
    for (int task = 0; task < THESIS_TASKS; task++) {
        for (int design = 0; design < DESIGNS; design++) {
            model_free(models->asked[task][design]);
            model_free(models->thesis[task][design]);
        }
    }
    g_free(models->assumptions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Models, models_clear)

static bool build_models(Models *models, int chapter, const Hardware *hardware, GError **error)
{
    for (int task = 0; task < THESIS_TASKS; task++) {
        for (int design = 0; design < DESIGNS; design++) {
            Settings settings = settings_new(designs[design]);
            settings.design.classify = task;
            settings.hardware.serial = chapter == 6;
            if (!(models->thesis[task][design] = model_new(&settings, NULL, error)))
                return false;
            settings.hardware.library = hardware->library;
            settings.hardware.schedule = hardware->schedule;
            if (!(models->asked[task][design] = model_new(&settings, NULL, error)))
                return false;
        }
    }
    models->assumptions = model_assumptions(models->asked[0][0]);
    return true;
}

static bool is_amount(Measure measure)
{
    return measure == CYCLE_TIME || measure == AREA;
}

static double measure_of(Measure measure, const Model *model, int phase, Operator kind)
{
    const Cost *cost = model->cost;
    switch (measure) {
    case ACTIVE_OPERATORS:
        return (double)cost->phases[phase].active.of[kind];
    case CYCLE_TIME:
        return (double)cost->phases[phase].schedule->time;
    case ALL_OPERATORS:
        return (double)cost->total.operators.of[kind];
    case AREA:
        return cost->total.area;
    default:
        return (double)cost->phases[phase].schedule->path_operators.of[kind];
    }
}

typedef struct {
    ThesisTable table;
    int task, design, phase, row, column;
} Spot;

static bool is_ratio(Spot spot)
{
    return is_amount(layouts[spot.table].measure) && spot.column == 1;
}

/* `of_task` is the three designs. A ratio to an area of 0 is NAN. */
static double value_at(Model *const *of_task, Spot spot)
{
    Measure measure = layouts[spot.table].measure;
    double value = measure_of(measure, of_task[spot.design], spot.phase, spot.column);
    double het = measure_of(measure, of_task[0], 0, spot.column);
    return !is_ratio(spot) ? value : het > 0 ? value / het : NAN;
}

/* Why the thesis's own design has `value` where it prints something else. */
static const char *reason_for(Spot spot, double value, const PaperCell *cell)
{
    if (is_ratio(spot))
        return cell->agrees ? "The printed ratio is cut off, not rounded."
                            : "The printed ratio is that of the printed amounts.";
    if (value - cell->printed == 0.5)
        return "The thesis drops the half unit.";
    return printed_slip(spot.table, spot.task, spot.row, spot.column);
}

static void add_cell(PaperTable *table, const Models *models, Spot spot, PaperCell cell)
{
    cell.value = value_at(models->asked[spot.task], spot);
    cell.printed = printed_values[spot.table][spot.task][spot.row][spot.column];
    cell.decimals = is_ratio(spot) ? 2 : 0;
    double scale = pow(10, cell.decimals), digits = round(cell.printed * scale);
    bool same = is_ratio(spot) ? round(cell.value * scale) == digits : cell.value == cell.printed;
    double thesis = value_at(models->thesis[spot.task], spot);
    cell.agrees = same || (cell.value == thesis && floor(cell.value * scale) == digits);
    g_autofree char *other_assumptions = g_strdup_printf(
        "The printed value is for the thesis's assumptions, not these (%s).", models->assumptions);
    if (!same)
        cell.note = cell.value == thesis ? reason_for(spot, thesis, &cell) : other_assumptions;
    paper_table_add(table, cell);
}

static void add_row(PaperTable *table, const Models *models, Spot spot, const char *name)
{
    static const char *const headings[] = {"Comparators", "Adders", "Multipliers", "LUTs"};
    static const char *const operations[] = {"Comparisons", "Additions", "Multiplications", "Look-ups"};
    Measure measure = layouts[spot.table].measure;
    PaperCell cell = {.task = task_names[spot.task], .row = name};
    for (spot.column = 0; spot.column < (is_amount(measure) ? 2 : OPERATOR_KINDS); spot.column++) {
        if (is_ratio(spot)) {
            cell.column = "ratio";
            cell.heading = "Ratio to Het";
        } else if (is_amount(measure)) {
            cell.column = measure == AREA ? "area_aau" : "time_atu";
            cell.heading = measure == AREA ? "Area (aau)" : "Time (atu)";
        } else {
            cell.column = operator_info[spot.column].name;
            cell.heading = (measure == ACTIVE_OPERATORS ? operations : headings)[spot.column];
        }
        add_cell(table, models, spot, cell);
    }
}

static void add_task(PaperTable *table, const Models *models, Spot spot)
{
    Measure measure = layouts[spot.table].measure;
    for (spot.design = 0; spot.design < DESIGNS; spot.design++) {
        const Net *net = models->asked[spot.task][spot.design]->net;
        int phases = measure == ALL_OPERATORS || measure == AREA ? 1 : net->phase_count;
        for (spot.phase = 0; spot.phase < phases; spot.phase++, spot.row++) {
            g_autofree char *name = g_strjoin(" ", designs[spot.design]->title,
                                              phases > 1 ? net->phases[spot.phase].name : NULL, NULL);
            add_row(table, models, spot, name);
        }
    }
}

bool thesis_tables_add(GPtrArray *tables, int chapter, const Hardware *hardware, GError **error)
{
    g_auto(Models) models = {0};
    if (!build_models(&models, chapter, hardware, error))
        return false;
    for (ThesisTable id = 0; id < THESIS_TABLES; id++) {
        if (layouts[id].chapter != chapter)
            continue;
        g_autofree char *title = g_strdup_printf("%s (%s)", layouts[id].title, models.assumptions);
        PaperTable *table = paper_table_new(layouts[id].number, title);
        g_ptr_array_add(tables, table);
        for (int task = 0; task < THESIS_TASKS; task++)
            add_task(table, &models, (Spot){.table = id, .task = task});
    }
    return true;
}
