#include "study/sweep/findings.h"

#include <math.h>

/* ---- The front ---- */

/* The front holds each distinct set of figures once, not the points. */
typedef struct {
    double area, time, error;
} Figures;

static Figures figures_of(const Answer *answer)
{
    double error = answer_quantity(answer, QUANTITY_ERROR);
    return (Figures){answer->area, answer->end.time, isnan(error) ? INFINITY : error};
}

static bool is_no_worse(Figures one, Figures other)
{
    return one.area <= other.area && one.time <= other.time && one.error <= other.error;
}

/* Neighbouring points are alike, so the search starts from the latest. */
static const Figures *find_no_worse(const GArray *front, Figures figures)
{
    for (unsigned i = front->len; i-- > 0;)
        if (is_no_worse(g_array_index(front, Figures, i), figures))
            return &g_array_index(front, Figures, i);
    return NULL;
}

static void offer_to_front(Findings *findings, const Answer *answer)
{
    GArray **front = &findings->fronts[answer->task];
    if (!*front)
        *front = g_array_new(FALSE, FALSE, sizeof(Figures));
    Figures figures = figures_of(answer);
    if (find_no_worse(*front, figures))
        return;
    for (unsigned i = (*front)->len; i-- > 0;)
        if (is_no_worse(figures, g_array_index(*front, Figures, i)))
            g_array_remove_index_fast(*front, i);
    g_array_append_val(*front, figures);
}

bool is_pareto(const Findings *findings, const Answer *answer)
{
    if (answer->state != ANSWER_DONE)
        return false;
    Figures figures = figures_of(answer);
    const Figures *rival = find_no_worse(findings->fronts[answer->task], figures);
    return !rival || is_no_worse(figures, *rival);
}

/* ---- The baseline ---- */

Answer baseline_answer(const Space *space, const Question *question, Store *store, const Spot *spot)
{
    return store_get(store, space_counterpart(space, spot, question->baseline)).answer;
}

double answer_ratio(const Answer *answer, const Answer *baseline, Quantity quantity)
{
    double ratio = answer_quantity(answer, quantity) / answer_quantity(baseline, quantity);
    return isfinite(ratio) ? ratio : NAN;
}

/* Follows one line of points along a dimension. */
static void find_crossovers_from(Findings *findings, const Space *space, const Question *question,
                                 Store *store, uint32_t first, int dimension)
{
    Spot spot = space_spot(space, first);
    int sides[QUANTITIES] = {0};
    for (uint32_t position = 0; position < values_count(space->dimensions[dimension].values); position++) {
        uint32_t point = first + position * spot.block->stride[dimension];
        spot.at[dimension] = (int32_t)position;
        Answer answer = store_get(store, point).answer;
        Answer baseline = baseline_answer(space, question, store, &spot);
        for (Quantity quantity = 0; quantity < QUANTITIES; quantity++) {
            double own = answer_quantity(&answer, quantity), other = answer_quantity(&baseline, quantity);
            int side = (own > other) - (own < other);
            Crossover crossover = {point, dimension, quantity, side > 0};
            if (side * sides[quantity] < 0 && !answer.repeats && findings->crossovers->len < MOST_CROSSOVERS)
                g_array_append_val(findings->crossovers, crossover);
            /* Nothing can be said across a point that is missing. */
            if (side || answer.state == ANSWER_MISSING || baseline.state == ANSWER_MISSING)
                sides[quantity] = side;
        }
    }
}

static void find_crossovers(Findings *findings, const Space *space, const Question *question, Store *store)
{
    for (uint32_t point = 0; point < space->points && findings->crossovers->len < MOST_CROSSOVERS; point++) {
        Spot spot = space_spot(space, point);
        for (int dimension = 0; dimension < DIMENSIONS; dimension++)
            if (spot.block->base.architecture != question->baseline && spot.block->stride[dimension] &&
                spot.at[dimension] == 0)
                find_crossovers_from(findings, space, question, store, point, dimension);
    }
}

/* ---- The choice ---- */

/* Whether it misses by less, or else has less of what is minimised, or of time-area product, or of error. */
static bool is_better(const Answer *one, const Answer *other, const Question *question)
{
    double left = fmax(answer_miss(one, question), 1), right = fmax(answer_miss(other, question), 1);
    const Quantity order[] = {question->minimise, QUANTITY_TIME_AREA, QUANTITY_ERROR};
    for (size_t i = 0; left == right && i < G_N_ELEMENTS(order); i++) {
        left = fmin(answer_quantity(one, order[i]), INFINITY); /* which turns NAN into the worst */
        right = fmin(answer_quantity(other, order[i]), INFINITY);
    }
    return left < right;
}

Findings *findings_new(const Space *space, const Question *question, Store *store)
{
    Findings *findings = g_new0(Findings, 1);
    findings->crossovers = g_array_new(FALSE, FALSE, sizeof(Crossover));
    Answer best = {0};
    for (uint32_t point = 0; point < space->points; point++) {
        Answer answer = store_get(store, point).answer;
        findings->repeats += answer.repeats;
        if (answer.repeats)
            continue;
        findings->failed += answer.state == ANSWER_FAILED;
        if (answer.state != ANSWER_DONE)
            continue;
        findings->done++;
        findings->reached += answer.reached;
        offer_to_front(findings, &answer);
        if (question->chooses && (!findings->has_chosen || is_better(&answer, &best, question))) {
            best = answer;
            findings->has_chosen = true;
            findings->chosen = point;
            findings->meets_all = answer_miss(&best, question) <= 1;
        }
    }
    if (question->baseline)
        find_crossovers(findings, space, question, store);
    return findings;
}

void findings_free(Findings *findings)
{
    if (!findings)
        return;
    for (int task = 0; task < MOST_TASKS; task++)
        g_clear_pointer(&findings->fronts[task], g_array_unref);
    g_array_unref(findings->crossovers);
    g_free(findings);
}
