/* Section 3.6: each quadrant of a picture gets a codebook of its own, which starts as the one before. */
#include <string.h>

#include "study/baselines/baseline.h"
#include "study/report/replica.h"
#include "study/train/codebook.h"
#include "support/random.h"
#include "workloads/image.h"

enum {
    CODEWORDS = 32,
    BLOCK = 16,  /* pixels */
    ACROSS = 64, /* blocks along a quadrant's side */
    ROWS = ACROSS * ACROSS,
    QUADRANTS = 4,
    PASSES = 20,  /* over each */
    DETAIL = 160, /* pixels along the side of the part that is shown */
};

/* The last is the batch method, for which the job only holds the picture. */
static const Rule rules[] = {RULE_OPTM, RULE_CONS, RULE_TRAD, RULE_TRAD};
static const char *const names[] = {"Optm", "Cons", "Trad", "LBG"};
enum { METHODS = G_N_ELEMENTS(names), LBG = METHODS - 1 };

typedef enum { FROM_BLOCKS, FROM_NOISE } Start;

typedef struct {
    Job job;
    Dataset quadrant;
    double blocks[ROWS * BLOCK]; /* its rows */
    double codebook[CODEWORDS * BLOCK];
    CodebookSample samples[QUADRANTS][PASSES];
    double coded[QUADRANTS * ROWS * BLOCK];
    ImageQuality quality;
} Coding;

static void coding_free(Coding *coding)
{
    job_clear(&coding->job);
    g_free(coding);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coding, coding_free)

/* Where a quadrant's row begins among the whole picture's numbers. */
static size_t place_of(size_t quadrant, size_t row)
{
    size_t down = quadrant / 2 * ACROSS + row / ACROSS, along = quadrant % 2 * ACROSS + row % ACROSS;
    return (down * 2 * ACROSS + along) * BLOCK;
}

static void enter_quadrant(Coding *coding, int quadrant)
{
    for (size_t row = 0; row < ROWS; row++)
        memcpy(coding->blocks + row * BLOCK, coding->job.dataset->test.x + place_of(quadrant, row),
               sizeof(double[BLOCK]));
    coding->quadrant = *coding->job.dataset;
    coding->quadrant.train = coding->quadrant.test = (Patterns){ROWS, BLOCK, .x = coding->blocks};
    for (int pass = 0; pass < PASSES; pass++)
        coding->samples[quadrant][pass].cycle = (uint64_t)(pass + 1) * ROWS;
}

static void draw_codebook(Coding *coding, Start start)
{
    Random random = {.key = coding->job.run.seed};
    for (size_t k = 0; k < CODEWORDS; k++) {
        const double *block = coding->blocks + (size_t)random_below(random_next(&random), ROWS) * BLOCK;
        for (size_t i = 0; i < BLOCK; i++)
            coding->codebook[k * BLOCK + i] =
                start == FROM_BLOCKS ? block[i] : random_between(&random, -0.5, 0.5);
    }
}

/* The circuit keeps all its registers from one quadrant to the next. */
static bool learn_on_line(Coding *coding, CodebookSample *samples, GError **error)
{
    const Net *net = coding->job.model->net;
    Snapshot *start = &coding->job.start;
    if (!start->state) {
        g_autoptr(Circuit) circuit = circuit_new(net, coding->job.model->settings.arithmetic, NULL);
        start->state = g_new(Value, net->state_size);
        circuit_initial_state(circuit, 0, start->state);
        memcpy(start->state + net_find(net, "partition.centre")->first, coding->codebook,
               sizeof coding->codebook);
    }
    Job part = coding->job;
    part.dataset = &coding->quadrant;
    part.run.runs = 1;
    part.run.resume = start;
    if (!codebook_follow(&part, samples, PASSES, error))
        return false;
    g_autoptr(Training) training = part.training;
    g_autofree double *centres = codebook_centres(&part);
    memcpy(coding->codebook, centres, sizeof coding->codebook);
    memcpy(start->state, training->last.state, net->state_size * sizeof(Value));
    return true;
}

static bool learn_in_batches(Coding *coding, CodebookSample *samples, GError **error)
{
    BaselineSettings settings = {.codewords = CODEWORDS, .cycles = ROWS, .codebook = coding->codebook};
    for (int pass = 0; pass < PASSES; pass++) {
        g_autoptr(BaselineResult) result =
            baseline_run(baseline_find("lbg"), &settings, &coding->quadrant, error);
        if (!result)
            return false;
        samples[pass].ntsv = result->score.nmse;
    }
    return true;
}

static void code_quadrant(Coding *coding, int quadrant)
{
    const Design *design = &coding->job.model->settings.design;
    for (size_t row = 0; row < ROWS; row++) {
        size_t nearest = codebook_nearest(design, coding->codebook, coding->blocks + row * BLOCK);
        memcpy(coding->coded + place_of(quadrant, row), coding->codebook + nearest * BLOCK,
               sizeof(double[BLOCK]));
    }
}

static Coding *code_picture(const Report *report, int method, Start start, GError **error)
{
    g_autoptr(Coding) coding = g_new0(Coding, 1);
    if (!replica_open(report, &coding->job, (uint64_t)PASSES * ROWS, error,
                      "kmeans --data still-life -K %d --partition %s", CODEWORDS, rule_names[rules[method]]))
        return NULL;
    for (int quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        enter_quadrant(coding, quadrant);
        if (quadrant == 0)
            draw_codebook(coding, start);
        if (!(method == LBG ? learn_in_batches : learn_on_line)(coding, coding->samples[quadrant], error))
            return NULL;
        code_quadrant(coding, quadrant);
    }
    coding->quality = image_quality(coding->job.dataset, coding->coded);
    replica_say(report, "%s, from %s: SNR %.2f dB.", names[method], start == FROM_BLOCKS ? "blocks" : "noise",
                coding->quality.snr_db);
    return g_steal_pointer(&coding);
}

bool show_coding_curves(Report *report, GError **error)
{
    static const char *const titles[] = {"(a) Starting from blocks of the picture",
                                         "(b) Starting from noise"};
    g_autoptr(Plot) plot = replica_plot(report, 0);
    for (Start start = FROM_BLOCKS; start <= FROM_NOISE; start++) {
        Panel *panel =
            plot_panel(plot, titles[start], plot_axis("Passes, 20 over each quadrant", SCALE_LINEAR),
                       plot_axis("NTSV", SCALE_LOG));
        for (int method = 0; method < METHODS; method++) {
            g_autoptr(Coding) coding = code_picture(report, method, start, error);
            if (!coding)
                return false;
            Series *series = panel_series(panel, names[method], MARK_LINE, method);
            for (int pass = 0; pass < QUADRANTS * PASSES; pass++)
                series_point(series, pass + 1, coding->samples[pass / PASSES][pass % PASSES].ntsv);
        }
    }
    return show_plot(report, plot, NULL, error);
}

static bool show_coded(Report *report, Start start, GError **error)
{
    g_autoptr(Plot) plot = replica_plot(report, 0);
    plot_note(plot,
              "The middle of the picture, where the four codebooks meet; the SNR is the whole picture's.");
    for (int method = 0; method < METHODS; method++) {
        g_autoptr(Coding) coding = code_picture(report, method, start, error);
        if (!coding)
            return false;
        const Dataset *picture = coding->job.dataset;
        int first = (int)(picture->image.width - DETAIL) / 2, end = first + DETAIL;
        g_autofree char *title = g_strdup_printf("%s: SNR %.2f dB", names[method], coding->quality.snr_db);
        Panel *panel = plot_panel(plot, title, (PlotAxis){"Column", SCALE_LINEAR, first - 0.5, end - 0.5},
                                  (PlotAxis){"Row", SCALE_LINEAR, end - 0.5, first - 0.5});
        Series *pixels = panel_series(panel, NULL, MARK_PIXELS, 0);
        for (int y = first; y < end; y++)
            for (int x = first; x < end; x++)
                series_pixel(pixels, x, y, image_grey(picture, coding->coded, x, y));
    }
    return show_plot(report, plot, NULL, error);
}

bool show_coded_from_blocks(Report *report, GError **error)
{
    return show_coded(report, FROM_BLOCKS, error);
}

bool show_coded_from_noise(Report *report, GError **error)
{
    return show_coded(report, FROM_NOISE, error);
}
