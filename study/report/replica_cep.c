/* The CEP paper's Figure 2. */
#include <math.h>

#include "study/report/replica.h"
#include "study/tables/cep_paper.h"

/* Where an unsolved run is drawn, and the unquantised weights. */
enum { UNSOLVED = CEP_MOST_UNITS + 2, WHOLE_WORDS = 7 };

static void draw_problem(Plot *plot, int problem, const CepOutcome *outcomes)
{
    g_autofree char *title = g_strdup_printf("%d-bit parity", CEP_FEWEST_BITS + problem);
    Panel *panel =
        plot_panel(plot, title, (PlotAxis){"Weight bits (7 stands for 64)", SCALE_LINEAR, 2.5, 7.5},
                   (PlotAxis){"Hidden units", SCALE_LINEAR, 0, UNSOLVED + 1});
    panel_guide_y(panel, CEP_MOST_UNITS + 0.5, "unsolved above");
    Series *ours = panel_series(panel, "Median and range", MARK_LINE_POINTS, 0);
    Series *paper = panel_series(panel, "The paper", MARK_RINGS, 1);
    for (int i = 0; i < CEP_RESOLUTIONS; i++) {
        const CepOutcome *outcome = &outcomes[i];
        double bits = cep_weight_bits[i] ?: WHOLE_WORDS;
        series_spread(ours, bits, fmin(outcome->median, UNSOLVED), fmin(outcome->least, UNSOLVED),
                      fmin(outcome->greatest, UNSOLVED));
        series_point(paper, bits, fmin(outcome->printed, UNSOLVED));
    }
}

bool show_cep_parity(Report *report, GError **error)
{
    const ReportRequest *request = report->request;
    CepRuns runs = {NUMBERS_IDEAL, report->run};
    if (!request->options->runs)
        runs.run.runs = request->full ? CEP_USUAL_RUNS : 3;
    if (!request->options->jobs && !request->full) /* so few runs fit in one engine's lanes */
        runs.run.jobs = 1;
    g_autoptr(Plot) plot = replica_plot(report, 0);
    plot_note(plot, "Seeds at each point: %u.", runs.run.runs);
    bool brief = !request->full && !request->only;
    if (brief)
        plot_note(plot, "--full adds 8-bit parity.");
    for (int problem = 0; problem < CEP_PROBLEMS - brief; problem++) {
        CepOutcome outcomes[CEP_RESOLUTIONS];
        for (int i = 0; i < CEP_RESOLUTIONS; i++)
            if (!cep_outcome(problem, i, &runs, &outcomes[i], error))
                return false;
        draw_problem(plot, problem, outcomes);
    }
    return show_plot(report, plot, NULL, error);
}
