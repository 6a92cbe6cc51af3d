#include "study/print/results.h"

#include <inttypes.h>
#include <math.h>

#include "study/print/image_quality.h"

Grid *score_grid_new(const Dataset *dataset, Score like)
{
    g_autofree char *headings = g_strconcat(
        dataset->validates ? "On the validation rows" : "On the test rows", isnan(like.nmse) ? "" : "|>NMSE",
        isnan(like.r2) ? "" : "|>R2", isnan(like.error_percent) ? "" : "|>Wrong (%)", NULL);
    return grid_new(headings);
}

void score_grid_add(Grid *grid, Score like, const char *name, Score score)
{
    grid_text(grid, "%s", name);
    if (!isnan(like.nmse))
        grid_amount(grid, score.nmse);
    if (!isnan(like.r2))
        grid_amount(grid, score.r2);
    if (!isnan(like.error_percent))
        grid_amount(grid, score.error_percent);
}

static void write_scores(const Dataset *dataset, const Training *training, Style style, FILE *stream)
{
    Summary test = summary_at_end(&training->test);
    g_autoptr(Grid) grid = score_grid_new(dataset, test.mean);
    g_autofree char *mean_of = g_strdup_printf(", mean of %u runs", training->test.run_count);
    g_autofree char *name = g_strconcat(circuit_is_fixed(training->circuit) ? "Hardware" : "Ideal numbers",
                                        training->test.run_count > 1 ? mean_of : "", NULL);
    score_grid_add(grid, test.mean, name, test.mean);
    if (training->test.run_count > 1) {
        score_grid_add(grid, test.mean, "  least", test.least);
        score_grid_add(grid, test.mean, "  greatest", test.greatest);
    }
    if (training->ideal.run_count)
        score_grid_add(grid, test.mean, "Ideal numbers", summary_at_end(&training->ideal).mean);
    score_grid_add(grid, test.mean,
                   dataset->scaling.classify ? "Always the commonest class" : "Always the mean",
                   score_trivial(dataset));
    grid_write(grid, style, stream);
}

static void write_rounds(const Program *program, const Training *training, Style style, FILE *stream)
{
    g_autofree char *title = g_strdelimit(g_strdup(program->rounds_name), "_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    write_paragraph(style, stream, "%s: %g%s.", title, summary_median_rounds(&training->test),
                    training->test.run_count > 1 ? " (the median)" : "");
}

static void write_time(const Model *model, const Training *training, Style style, FILE *stream)
{
    Summary end = summary_at_end(&training->test);
    g_autoptr(Grid) grid = grid_new(training->measured[0] ? "Phase|>Cycles|>atu a cycle, measured|>atu"
                                                          : "Phase|>Cycles|>atu a cycle|>atu");
    for (int id = 0; id < model->net->phase_count; id++) {
        uint64_t cycle_time = cost_time(model->cost, &model->net->phases[id]);
        grid_text(grid, "%s", model->net->phases[id].name);
        grid_amount(grid, end.cycles[id]);
        grid_count(grid, cycle_time);
        grid_amount(grid, end.cycles[id] * (double)cycle_time);
    }
    grid_write(grid, style, stream);
    double time = cost_run_time(model->cost, end.cycles), area = model->cost->total.area;
    write_paragraph(style, stream, "Simulated time %s atu, area %s aau, time-area product %.4g atu x aau.",
                    figure_of_amount(time).text, figure_of_amount(area).text, time * area);
    double energy = cost_run_energy(model->cost, end.cycles);
    if (!isnan(energy))
        write_paragraph(style, stream, "The active operators use %.4g pJ.", energy);
    if (hardware_is_folded(&model->cost->hardware))
        write_paragraph(style, stream, "The area leaves out multiplexers and control.");
}

static void write_saturations(const Net *net, const Tally *tally, Style style, FILE *stream)
{
    g_autoptr(Grid) grid = grid_new("Signal|>Saturations");
    FOR_EACH_NODE (node, net) {
        if (tally->of[node->id].saturations) {
            grid_text(grid, "%s", node_path(node).text);
            grid_count(grid, tally->of[node->id].saturations);
        }
    }
    grid_write(grid, style, stream);
}

void training_write(const Model *model, const Dataset *dataset, const Training *training, Style style,
                    FILE *stream)
{
    const Program *program = &model->net->program;
    model_write_heading(model, style, stream);
    write_paragraph(style, stream, "%s: %s", dataset->name, dataset->description);
    if (training->interrupted)
        write_paragraph(style, stream, "Interrupted: these are the results so far.");
    write_scores(dataset, training, style, stream);
    image_quality_write(dataset, training->results, style, stream);
    if (program->done)
        write_rounds(program, training, style, stream);
    write_time(model, training, style, stream);
    uint64_t saturations = tally_saturations(training->saturations);
    if (saturations)
        write_saturations(model->net, training->saturations, style, stream);
    write_paragraph(style, stream, "Saturations %s, state hash %016" PRIx64 ".",
                    figure_of_count(saturations).text, summary_state_hash(&training->test));
}
