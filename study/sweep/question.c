#include "study/sweep/question.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "support/parse.h"

const char *const measure_keys[] = {"nmse", "r2", "error_percent", NULL};
const char *const measure_titles[] = {"NMSE", "R2", "Wrong (%)"};
const char *const quantity_names[] = {"area", "time", "time-area", "energy", "error", NULL};
const char *const quantity_keys[] = {"area", "time", "time_area", "energy", "error"};

void question_text_clear(QuestionText *text)
{
    for (const GOptionEntry *entry = (GOptionEntry[]){QUESTION_OPTIONS(text), {0}}; entry->long_name; entry++)
        entry_set(entry, NULL);
}

static bool parse_goal(Question *question, const char *text, GError **error)
{
    static const double lowest[] = {0, -1000, 0}, highest[] = {1000, 1, 100};
    const char *equals = strchr(text, '=');
    if (!equals)
        return misuse(error, "--reach takes MEASURE=VALUE, such as error_percent=5, not '%s'", text);
    g_autofree char *key = g_strndup(text, equals - text), *what = g_strconcat("--reach ", key, NULL);
    Measure *measure = &question->measure;
    return parse_choice(key, "--reach measure", measure_keys, (int *)measure, error) &&
           parse_real(equals + 1, what, lowest[*measure], highest[*measure], &question->goal, error);
}

static bool parse_limit(const char *text, const char *option, double *limit, GError **error)
{
    *limit = INFINITY;
    return !text || parse_real(text, option, 1e-9, 1e30, limit, error);
}

bool question_parse(Question *question, const QuestionText *text, GError **error)
{
    *question = (Question){.reaches = text->reach,
                           .chooses = text->reach || text->max_area || text->max_time || text->minimise,
                           .minimise = QUANTITY_TIME_AREA};
    g_autofree char *minimise = text->minimise ? g_strdelimit(g_strdup(text->minimise), "_", '-') : NULL;
    return (!text->baseline || (question->baseline = architecture_find(text->baseline, error))) &&
           (!text->reach || parse_goal(question, text->reach, error)) &&
           parse_limit(text->max_area, "--max-area", &question->max_area, error) &&
           parse_limit(text->max_time, "--max-time", &question->max_time, error) &&
           (!minimise ||
            parse_choice(minimise, "--minimise", quantity_names, (int *)&question->minimise, error));
}

double score_measure(Score score, Measure measure)
{
    return measure == MEASURE_NMSE ? score.nmse : measure == MEASURE_R2 ? score.r2 : score.error_percent;
}

/* The measure's distance from a perfect score. */
static double shortfall(double value, Measure measure)
{
    return measure == MEASURE_R2 ? 1 - value : value;
}

static bool meets_goal(const Question *question, Score score)
{
    double value = score_measure(score, question->measure);
    return question->measure == MEASURE_R2 ? value >= question->goal : value <= question->goal;
}

Answer question_ask(const Question *question, const Point *point)
{
    if (point->failure)
        return (Answer){.state = ANSWER_FAILED};
    const Milestone *milestones = &g_array_index(point->milestones, Milestone, 0);
    const Milestone *end = milestones + point->milestones->len - 1,
                    *reach = question->reaches ? milestones : end;
    while (reach < end && !(meets_goal(question, reach[0].score) && meets_goal(question, reach[1].score)))
        reach++;
    return (Answer){.state = ANSWER_DONE,
                    .task = point->task,
                    .area = point->area,
                    .cycle_time = point->cycle_time,
                    .end = *end,
                    .reached = !question->reaches || meets_goal(question, reach->score),
                    .reach = *reach};
}

double answer_quantity(const Answer *answer, Quantity quantity)
{
    const Score *score = &answer->end.score;
    if (answer->state != ANSWER_DONE)
        return NAN;
    if (quantity == QUANTITY_AREA)
        return answer->area;
    if (quantity == QUANTITY_ERROR)
        return isnan(score->error_percent) ? score->nmse : score->error_percent;
    if (!answer->reached)
        return NAN;
    if (quantity == QUANTITY_ENERGY)
        return answer->reach.energy_pj;
    return answer->reach.time * (quantity == QUANTITY_TIME_AREA ? answer->area : 1);
}

double answer_miss(const Answer *answer, const Question *question)
{
    double miss = fmax(answer->area / question->max_area, answer->reach.time / question->max_time);
    if (answer->reached)
        return miss;
    double error = shortfall(score_measure(answer->end.score, question->measure), question->measure);
    double ratio =
        isnan(error) ? INFINITY : error / fmax(shortfall(question->goal, question->measure), 1e-12);
    return fmax(miss, fmax(ratio, 1 + DBL_EPSILON));
}
