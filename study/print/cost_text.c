#include "study/print/results.h"

#include <math.h>

#include "rtl_model/timing/folding.h"

static void add_footprint(Grid *grid, const char *name, const Footprint *footprint)
{
    grid_text(grid, "%s", name);
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        grid_count(grid, footprint->operators.of[kind]);
    grid_amount(grid, footprint->area);
}

static void write_modules(const Cost *cost, Style style, FILE *stream)
{
    g_autoptr(Grid) grid = grid_new("Module|>Comparators|>Adders|>Multipliers|>LUTs|>Area (aau)");
    for (int id = 0; id < cost->net->module_count; id++) {
        const uint64_t *counts = cost->modules[id].operators.of;
        if (counts[COMPARATOR] || counts[ADDER] || counts[MULTIPLIER] || counts[LUT])
            add_footprint(grid, cost->net->modules[id]->name, &cost->modules[id]);
    }
    bool folded = hardware_is_folded(&cost->hardware);
    add_footprint(grid, folded ? "Fully parallel" : "Total", &cost->parallel);
    if (folded)
        add_footprint(grid, "Folded onto", &cost->total);
    grid_write(grid, style, stream);
}

static void write_path(const Schedule *schedule, Style style, FILE *stream)
{
    g_autoptr(Grid) grid = grid_new(">Start|>End|Critical path|Operator|Step");
    for (int i = 0; i < schedule->path_length; i++) {
        Signal node = schedule->path[i];
        const NodeTime *time = &schedule->nodes[node->id];
        for (int level = 1; level <= node_levels(node); level++) {
            grid_count(grid, time->start + (uint64_t)(level - 1) * time->delay);
            grid_count(grid, time->start + (uint64_t)level * time->delay);
            if (node_family(node) == FAMILY_TREE)
                grid_text(grid, "%s, level %d", node_path(node).text, level);
            else
                grid_text(grid, "%s", node_path(node).text);
            grid_text(grid, "%s", operator_info[node_operator(node)].name);
            grid_text(grid, "%s", node->step->name);
        }
    }
    grid_write(grid, style, stream);
}

static void write_steps(const Schedule *schedule, Style style, FILE *stream)
{
    g_autoptr(Grid) grid = grid_new(schedule->folding ? ">Start|>End|Step" : ">Start|>End|>Slack|Step");
    for (int id = 0; id < schedule->net->step_count; id++) {
        const StepTime *step = &schedule->steps[id];
        if (!step->present)
            continue;
        grid_count(grid, step->start);
        grid_count(grid, step->end);
        if (!schedule->folding)
            grid_count(grid, step->slack);
        grid_text(grid, "%s", schedule->net->steps[id]->name);
    }
    grid_write(grid, style, stream);
}

static void write_use(const Cost *cost, Phase phase, Style style, FILE *stream)
{
    g_autoptr(Grid) grid = grid_new("Kind|>Operations|>Units|>In use (%)");
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
        if (!cost->total.operators.of[kind])
            continue;
        grid_text(grid, "%s", operator_info[kind].name);
        grid_count(grid, cost->phases[phase->id].active.of[kind]);
        grid_count(grid, cost->total.operators.of[kind]);
        grid_text(grid, "%.1f", 100 * cost_use(cost, phase, kind));
    }
    grid_write(grid, style, stream);
}

/* "19 atu", and then " (19 ns)" if the library says how long that is. "not given" has no unit. */
static char *quantity(double amount, const char *unit, double factor, const char *real_unit)
{
    GString *text = g_string_new(figure_of_amount(amount).text);
    if (!isnan(amount))
        g_string_append_printf(text, " %s", unit);
    if (!isnan(amount * factor))
        g_string_append_printf(text, " (%s %s)", figure_of_amount(amount * factor).text, real_unit);
    return g_string_free(text, FALSE);
}

static void write_area(const Cost *cost, Style style, FILE *stream)
{
    double aau_um2 = cost->hardware.library.aau_um2;
    const Storage *storage = &cost->storage;
    g_autofree char *operators = quantity(cost->total.area, "aau", aau_um2, "um2");
    g_autofree char *registers = quantity(storage->area, "aau", aau_um2, "um2");
    Figure state = figure_of_count(storage->state_bits);
    if (hardware_is_folded(&cost->hardware)) {
        write_paragraph(style, stream, "Area of the units: %s. This leaves out multiplexers and control.",
                        operators);
        write_paragraph(style, stream,
                        "Storage: %s bits of state and %s for results that wait. Register area: %s.",
                        state.text, figure_of_count(storage->buffer_bits).text, registers);
    } else {
        write_paragraph(style, stream, "Operator area: %s. Storage: %s bits. Register area: %s.", operators,
                        state.text, registers);
    }
}

static void write_phase(const Cost *cost, const PhaseCost *phase, Style style, FILE *stream)
{
    const Schedule *schedule = phase->schedule;
    g_autofree char *time = quantity((double)schedule->time, "atu", cost->hardware.library.atu_ns, "ns");
    g_autofree char *energy = quantity(phase->energy_pj, "pJ", NAN, NULL);
    if (schedule->phase == &cost->net->recall) {
        write_paragraph(style, stream, "Recall takes %s, energy %s.", time, energy);
        return;
    }
    write_heading(style, stream, "Phase %s: %s, energy %s", schedule->phase->name, time, energy);
    if (schedule->folding) {
        write_use(cost, schedule->phase, style, stream);
        write_paragraph(style, stream, "With units to spare it would take %s atu.",
                        figure_of_count(schedule->folding->ample_time).text);
    } else {
        write_path(schedule, style, stream);
    }
    write_steps(schedule, style, stream);
}

void model_write_heading(const Model *model, Style style, FILE *stream)
{
    g_autofree char *title = model_title(model);
    g_autofree char *assumptions = model_assumptions(model);
    write_heading(style, stream, "%s (%s)", title, assumptions);
}

void cost_write(const Model *model, Style style, FILE *stream)
{
    const Cost *cost = model->cost;
    model_write_heading(model, style, stream);
    write_modules(cost, style, stream);
    write_area(cost, style, stream);
    for (int id = 0; id <= model->net->phase_count; id++)
        write_phase(cost, &cost->phases[id], style, stream);
}
