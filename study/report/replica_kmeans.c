/* The k-means rules on the still and moving distributions of section 3.5. */
#include <math.h>

#include "study/report/replica.h"
#include "study/train/codebook.h"
#include "study/train/pass.h"

enum { RIVALS = 4, MOST_SAMPLES = 100, ROTATIONS_CYCLES = 160000, CHANGE_CYCLE = 800000 };

typedef struct {
    const char *name, *options;
} Rival;

static const Rival on_still[RIVALS] = {
    {"Optm", "optm"}, {"Cons", "cons"}, {"Sqrt", "sqrt"}, {"Trad", "trad"}};
static const Rival on_moving[RIVALS] = {
    {"Optm", "optm"}, {"Cons", "cons"}, {"Trad1", "trad --rate 0.1"}, {"Trad2", "trad"}};

static bool open_rival(const Report *report, Job *job, const char *task, const Rival *rival, uint64_t cycles,
                       GError **error)
{
    if (!replica_open(report, job, cycles, error, "kmeans --data %s --partition %s", task, rival->options))
        return false;
    job->run.runs = 1;
    return true;
}

/* ---- Curves ---- */

typedef struct {
    size_t count;
    double unit; /* presentations in one of the plot's */
    CodebookSample at[MOST_SAMPLES];
} Track;

static Track track_by_decades(uint64_t cycles)
{
    Track track = {.unit = 1};
    for (uint64_t cycle = 1; cycle < cycles; cycle = next_curve_point(cycle))
        track.at[track.count++].cycle = cycle;
    track.at[track.count++].cycle = cycles;
    return track;
}

static Track track_evenly(uint64_t after, uint64_t last)
{
    Track track = {.count = MIN(MOST_SAMPLES, last - after), .unit = 1000};
    for (size_t i = 0; i < track.count; i++)
        track.at[i].cycle = after + (last - after) * (i + 1) / track.count;
    return track;
}

static uint64_t track_end(const Track *track)
{
    return track->at[track->count - 1].cycle;
}

/* Either panel may be NULL. The last rival's rate is dashed, because it lies on Cons's. */
static void draw_track(const Track *track, Panel *errors, Panel *rates, const char *name, int colour)
{
    Series *error = errors ? panel_series(errors, name, MARK_LINE, colour) : NULL;
    Series *rate =
        rates ? panel_series(rates, name, colour < RIVALS - 1 ? MARK_LINE : MARK_DASHES, colour) : NULL;
    for (const CodebookSample *sample = track->at; sample < track->at + track->count; sample++) {
        if (error)
            series_point(error, (double)sample->cycle / track->unit, sample->ntsv);
        if (rate)
            series_point(rate, (double)sample->cycle / track->unit, sample->rate);
    }
}

/* Adds the mean of the report's runs to `mean`, and draws each on `each` unless that is NULL. */
static bool follow(const Report *report, const char *task, const Rival *rival, Track *mean, Panel *each,
                   GError **error)
{
    g_auto(Job) job = {0};
    if (!open_rival(report, &job, task, rival, track_end(mean), error))
        return false;
    uint32_t runs = report->run.runs;
    double least = INFINITY, greatest = 0;
    for (uint32_t run = 0; run < runs; run++, job.run.seed++) {
        Track track = *mean;
        if (!codebook_follow(&job, track.at, track.count, error))
            return false;
        for (size_t i = 0; i < track.count; i++) {
            mean->at[i].ntsv += track.at[i].ntsv / runs;
            mean->at[i].rate += track.at[i].rate / runs;
        }
        least = fmin(least, track.at[track.count - 1].ntsv);
        greatest = fmax(greatest, track.at[track.count - 1].ntsv);
        if (each)
            draw_track(&track, each, NULL, NULL, (int)run);
    }
    const CodebookSample *end = &mean->at[mean->count - 1];
    replica_say(report, "%s, %s: NTSV %.3g (%.3g to %.3g), rate %.2g.", task, rival->name, end->ntsv, least,
                greatest, end->rate);
    return true;
}

static bool compare(const Report *report, const char *task, const Rival *rivals, const Track *blank,
                    Panel *errors, Panel *rates, GError **error)
{
    for (int i = 0; i < RIVALS; i++) {
        Track mean = *blank;
        if (!follow(report, task, &rivals[i], &mean, NULL, error))
            return false;
        draw_track(&mean, errors, rates, rivals[i].name, i);
    }
    return true;
}

static uint64_t still_cycles(const Report *report)
{
    return replica_cycles(report, 50000, 1000000);
}

bool show_line_distributions(Report *report, GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    Track blank = track_by_decades(still_cycles(report));
    Panel *uniform = replica_panel(plot, "(a) Uniform", "NTSV");
    Panel *rates = replica_panel(plot, "(b) Uniform: learning rates", "Rate");
    return compare(report, "uniform -M 1 -K 10", on_still, &blank, uniform, rates, error) &&
           compare(report, "square -M 1 -K 10", on_still, &blank, replica_panel(plot, "(c) Square", "NTSV"),
                   NULL, error) &&
           compare(report, "cantor -M 1 -K 10", on_still, &blank, replica_panel(plot, "(d) Cantor", "NTSV"),
                   NULL, error) &&
           show_plot(report, plot, NULL, error);
}

bool show_cantor_runs(Report *report, GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, 0);
    for (int i = 0; i < RIVALS; i++) {
        Track mean = track_by_decades(still_cycles(report));
        Panel *panel = plot_panel(plot, on_still[i].name, plot_axis("Presentations", SCALE_LOG),
                                  (PlotAxis){"NTSV", SCALE_LOG, 5e-4, 0.1});
        if (!follow(report, "cantor -M 1 -K 10", &on_still[i], &mean, panel, error))
            return false;
    }
    return show_plot(report, plot, NULL, error);
}

bool show_plane_distributions(Report *report, GError **error)
{
    static const char *const tasks[][2] = {{"uniform", "(a) Uniform"},
                                           {"square", "(b) Square"},
                                           {"cantor", "(c) Cantor"},
                                           {"s-curve", "(d) S-curve"}};
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    Track blank = track_by_decades(still_cycles(report));
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++)
        if (!compare(report, tasks[i][0], on_still, &blank, replica_panel(plot, tasks[i][1], "NTSV"), NULL,
                     error))
            return false;
    return show_plot(report, plot, NULL, error);
}

static Panel *panel_in_time(Plot *plot, const char *title, const char *measure)
{
    return plot_panel(plot, title, plot_axis("Presentations (thousands)", SCALE_LINEAR),
                      plot_axis(measure, SCALE_LOG));
}

bool show_moving_distributions(Report *report, GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    Track blank = track_evenly(0, replica_cycles(report, ROTATIONS_CYCLES, ROTATIONS_CYCLES));
    Panel *rotating = panel_in_time(plot, "(a) Rotating", "NTSV");
    Panel *translating = panel_in_time(plot, "(b) Translating", "NTSV");
    return compare(report, "rotating", on_moving, &blank, rotating,
                   panel_in_time(plot, "(c) Rotating: learning rates", "Rate"), error) &&
           compare(report, "translating", on_moving, &blank, translating,
                   panel_in_time(plot, "(d) Translating: learning rates", "Rate"), error) &&
           show_plot(report, plot, NULL, error);
}

/* The length counts from the change. */
bool show_abrupt_change(Report *report, GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, report->run.runs);
    uint64_t after = replica_cycles(report, 360000, 360000);
    Track blank = track_evenly(CHANGE_CYCLE - MIN(after / 9, CHANGE_CYCLE), CHANGE_CYCLE + after);
    Panel *errors = panel_in_time(plot, "(a) Error", "NTSV");
    Panel *rates = panel_in_time(plot, "(b) Learning rates", "Rate");
    panel_guide_x(errors, CHANGE_CYCLE / blank.unit, "mirrored");
    return compare(report, "abrupt", on_moving, &blank, errors, rates, error) &&
           show_plot(report, plot, NULL, error);
}

/* ---- Partitions of the plane ---- */

/* Equation 3.9: the standard deviations of a centre's rows. False if it has none. */
static bool draw_ellipse(Panel *panel, const Job *job, const double *centres, size_t k, int colour)
{
    enum { CORNERS = 24 };
    const Patterns *rows = &job->dataset->test;
    const double *centre = centres + 2 * k;
    double count = 0, across = 0, up = 0;
    for (const double *x = rows->x; x < rows->x + 2 * (size_t)rows->count; x += 2) {
        if (codebook_nearest(&job->model->settings.design, centres, x) == k) {
            count++;
            across += pow(x[0] - centre[0], 2);
            up += pow(x[1] - centre[1], 2);
        }
    }
    if (count == 0)
        return false;
    Series *outline = panel_series(panel, NULL, MARK_LINE, colour);
    for (int i = 0; i <= CORNERS; i++)
        series_point(outline, centre[0] + sqrt(across / count) * cos(2 * G_PI * i / CORNERS),
                     centre[1] + sqrt(up / count) * sin(2 * G_PI * i / CORNERS));
    return true;
}

static void draw_partition(const Report *report, Plot *plot, const Job *job, const char *name, int colour)
{
    double reach = job->dataset->streamed ? 0.75 : 0.55;
    Panel *panel = plot_panel(plot, name, (PlotAxis){"x", SCALE_LINEAR, -reach, reach},
                              (PlotAxis){"y", SCALE_LINEAR, -reach, reach});
    const Patterns *rows = &job->dataset->test;
    Series *patterns = panel_series(panel, "Patterns", MARK_FAINT_POINTS, COLOUR_GREY);
    for (size_t row = 0; row < rows->count; row += 4)
        series_point(patterns, rows->x[2 * row], rows->x[2 * row + 1]);
    g_autofree double *centres = codebook_centres(job);
    Series *used = panel_series(panel, "Centres", MARK_POINTS, colour);
    Series *unused = panel_series(panel, "Unused centres", MARK_RINGS, COLOUR_BLACK);
    int idle = 0;
    for (size_t k = 0; k < job->model->settings.design.k; k++) {
        bool has_rows = draw_ellipse(panel, job, centres, k, colour);
        series_point(has_rows ? used : unused, centres[2 * k], centres[2 * k + 1]);
        idle += !has_rows;
    }
    replica_say(report, "%s: NTSV %.3g, %d unused centres.", name, job->training->test.runs[0].end.score.nmse,
                idle);
}

static bool show_partitions(Report *report, const char *task, const Rival *rivals, uint64_t cycles,
                            GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, 0);
    plot_note(plot, "After %s presentations.", figure_of_count(cycles).text);
    for (int i = 0; i < RIVALS; i++) {
        g_auto(Job) job = {0};
        if (!open_rival(report, &job, task, &rivals[i], cycles, error) || !experiment_train(&job, error))
            return false;
        draw_partition(report, plot, &job, rivals[i].name, i);
    }
    return show_plot(report, plot, NULL, error);
}

bool show_cantor_partitions(Report *report, GError **error)
{
    return show_partitions(report, "cantor", on_still, still_cycles(report), error);
}

bool show_curve_partitions(Report *report, GError **error)
{
    return show_partitions(report, "s-curve", on_still, still_cycles(report), error);
}

bool show_rotating_partitions(Report *report, GError **error)
{
    return show_partitions(report, "rotating", on_moving,
                           replica_cycles(report, ROTATIONS_CYCLES, ROTATIONS_CYCLES), error);
}
