#include "study/print/results.h"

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
    add_footprint(grid, "Total", &cost->total);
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
    g_autoptr(Grid) grid = grid_new(">Start|>End|>Slack|Step");
    for (int id = 0; id < schedule->net->step_count; id++) {
        const StepTime *step = &schedule->steps[id];
        if (!step->present)
            continue;
        grid_count(grid, step->start);
        grid_count(grid, step->end);
        grid_count(grid, step->slack);
        grid_text(grid, "%s", schedule->net->steps[id]->name);
    }
    grid_write(grid, style, stream);
}

void model_write_heading(const Model *model, Style style, FILE *stream)
{
    g_autofree char *title = model_title(model);
    g_autofree char *schedule = settings_text(&model->settings, SETTING_SCHEDULE);
    write_heading(style, stream, "%s (%s schedule, %s costs)", title, schedule,
                  model->settings.hardware.library.name);
}

void cost_write(const Model *model, Style style, FILE *stream)
{
    const Cost *cost = model->cost;
    model_write_heading(model, style, stream);
    write_modules(cost, style, stream);
    for (int id = 0; id < model->net->phase_count; id++) {
        const Schedule *schedule = cost->phases[id].schedule;
        write_heading(style, stream, "Phase %s: %s atu", schedule->phase->name,
                      figure_of_count(schedule->time).text);
        write_path(schedule, style, stream);
        write_steps(schedule, style, stream);
    }
    write_paragraph(style, stream, "Recall takes %s atu.",
                    figure_of_count(cost_time(cost, &model->net->recall)).text);
}
