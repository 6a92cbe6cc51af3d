/* The exhibits that vary a design without training it: its sizes, and how far it is folded. */
#include "arch/cascade.h"
#include "study/report/exhibit.h"

#include <math.h>

enum { LARGEST_SIZE = 1024 };

/* ---- Sizes ---- */

/* Where a design has no K, the width of its hidden layers stands for it. */
static Model *resized(const Model *model, Setting setting, uint32_t size, GError **error)
{
    Settings settings = model->settings;
    Design *design = &settings.design;
    settings.given[SETTING_M] = settings.given[SETTING_N] = true;
    if (settings_has(&settings, setting)) {
        g_autofree char *text = g_strdup_printf("%u", size);
        if (!settings_set(&settings, setting, text, error))
            return NULL;
    } else {
        settings.given[SETTING_HIDDEN] = true;
        for (int layer = 0; layer < design->layers; layer++)
            design->hidden[layer] = size;
    }
    return model_new(&settings, NULL, error);
}

static bool add_sizes(Panel *areas, Panel *times, const Entrant *entrant, Setting setting, GError **error)
{
    Series *area = panel_series(areas, NULL, MARK_LINE_POINTS, entrant->colour);
    Series *time = panel_series(times, entrant->title, MARK_LINE_POINTS, entrant->colour);
    bool is_cascade = setting == SETTING_K && entrant->parallel->settings.architecture == &cep_architecture;
    for (uint32_t size = 2; size <= (is_cascade ? MOST_CASCADE_UNITS : LARGEST_SIZE); size *= 2) {
        g_autoptr(Model) model = resized(entrant->parallel, setting, size, error);
        if (!model)
            return false;
        series_point(area, size, model->cost->total.area);
        series_point(time, size, presentation_time(model));
    }
    return true;
}

static bool show_sizes(Report *report, const Contest *contest, GError **error)
{
    static const char *const names[] = {[SETTING_K] = "K, or units in each hidden layer",
                                        [SETTING_M] = "M, inputs",
                                        [SETTING_N] = "N, outputs"};
    g_autoptr(Plot) plot = exhibit_plot(report, contest->title);
    Panel *areas[G_N_ELEMENTS(names)];
    for (Setting setting = 0; setting < G_N_ELEMENTS(names); setting++)
        areas[setting] =
            plot_panel(plot, NULL, plot_axis(names[setting], SCALE_LOG2), plot_axis("Area (aau)", SCALE_LOG));
    for (Setting setting = 0; setting < G_N_ELEMENTS(names); setting++) {
        Panel *times = plot_panel(plot, NULL, plot_axis(names[setting], SCALE_LOG2),
                                  plot_axis("Time per presentation (atu)", SCALE_LINEAR));
        for (int i = 0; i < contest->entrant_count; i++)
            if (!add_sizes(areas[setting], times, &contest->entrants[i], setting, error))
                return false;
    }
    return show_plot(report, plot, contest->name, error);
}

bool show_scaling(Report *report, GError **error)
{
    return show_each_hardware(report, show_sizes, error);
}

/* ---- Folding ---- */

/* Just enough units of each kind to do a presentation's work in `time`, if nothing had to wait. */
static Model *folded_for(const Model *model, double time, GError **error)
{
    Settings settings = model->settings;
    settings.given[SETTING_M] = settings.given[SETTING_N] = true;
    Counts operations = presentation_operations(model);
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
        double work = (double)operations.of[kind] * settings.hardware.library.operators[kind].delay;
        settings.hardware.limits.of[kind] = (uint64_t)fmax(1, ceil(work / time));
    }
    return model_new(&settings, NULL, error);
}

static void add_model(Series *series, const Model *model)
{
    series_point(series, model->cost->total.area, presentation_time(model));
}

/* More units are shown only where they save time. */
static bool add_front(Panel *panel, const Entrant *entrant, GError **error)
{
    Series *series = panel_series(panel, entrant->title, MARK_LINE_POINTS, entrant->colour);
    add_model(series, entrant->serial);
    double serial = presentation_time(entrant->serial), shortest = serial;
    for (int halvings = 0; ldexp(serial, -halvings) >= 1; halvings++) {
        g_autoptr(Model) model = folded_for(entrant->parallel, ldexp(serial, -halvings), error);
        if (!model)
            return false;
        if (presentation_time(model) < shortest) {
            shortest = presentation_time(model);
            add_model(series, model);
        }
    }
    add_model(panel_series(panel, NULL, MARK_POINTS, entrant->colour), entrant->parallel);
    return true;
}

bool show_front(Report *report, GError **error)
{
    g_autoptr(Plot) plot = exhibit_plot(report, NULL);
    plot_note(plot, "Area leaves out multiplexers and control.");
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        if (contest->repeats_hardware)
            continue;
        Panel *panel = plot_panel(plot, contest->title, plot_axis("Area (aau)", SCALE_LOG),
                                  plot_axis("Time per presentation (atu)", SCALE_LOG));
        for (int j = 0; j < contest->entrant_count; j++)
            if (!add_front(panel, &contest->entrants[j], error))
                return false;
        Series *rings = panel_series(panel, "fully parallel", MARK_RINGS, COLOUR_BLACK);
        for (int j = 0; j < contest->entrant_count; j++)
            add_model(rings, contest->entrants[j].parallel);
    }
    return show_plot(report, plot, NULL, error);
}
