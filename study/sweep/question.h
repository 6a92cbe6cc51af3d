/* What the user asks of a sweep's points, and each point's answer. */
#pragma once

#include "study/options.h"
#include "study/sweep/point.h"

/* As typed, or NULL. */
typedef struct {
    char *baseline, *reach, *max_area, *max_time, *minimise;
} QuestionText;

void question_text_clear(QuestionText *text);

#define QUESTION_OPTIONS(text)                                                                              \
    TEXT_OPTION("baseline", &(text)->baseline, "ARCH", "Give ratios to this architecture, and crossovers"), \
        TEXT_OPTION("reach", &(text)->reach, "MEASURE=VALUE",                                               \
                    "The goal: error_percent=5, nmse=0.01 or r2=0.9"),                                      \
        TEXT_OPTION("max-area", &(text)->max_area, "AAU", "Choose among points no larger"),                 \
        TEXT_OPTION("max-time", &(text)->max_time, "ATU", "Choose among points no slower"),                 \
        TEXT_OPTION("minimise", &(text)->minimise, "WHAT",                                                  \
                    "area, time, time-area, energy or error (time-area)")

typedef enum { MEASURE_NMSE, MEASURE_R2, MEASURE_ERROR_PERCENT } Measure;
extern const char *const measure_keys[], *const measure_titles[];

typedef enum {
    QUANTITY_AREA,
    QUANTITY_TIME,
    QUANTITY_TIME_AREA,
    QUANTITY_ENERGY,
    QUANTITY_ERROR,
    QUANTITIES
} Quantity;
extern const char *const quantity_names[], *const quantity_keys[];

typedef struct {
    const Architecture *baseline; /* or NULL */
    bool reaches;
    Measure measure; /* the goal's, or else the one that the sweep shows */
    double goal;
    bool chooses;
    double max_area, max_time; /* INFINITY if not given */
    Quantity minimise;
} Question;

bool question_parse(Question *question, const QuestionText *text, GError **error);

typedef enum { ANSWER_MISSING, ANSWER_FAILED, ANSWER_DONE } AnswerState;

/* A point's figures, of a fixed size. */
typedef struct {
    AnswerState state;
    bool repeats; /* see space_repeats */
    uint32_t task;
    double area, cycle_time;
    Milestone end;
    bool reached;    /* true if there is no goal */
    Milestone reach; /* the first of two in a row that meet the goal, as one may be luck; or else the end */
} Answer;

Answer question_ask(const Question *question, const Point *point);

static inline bool answer_is_listed(const Answer *answer)
{
    return answer->state != ANSWER_MISSING && !answer->repeats;
}

/* What the point needs to reach the goal, or NAN if it does not; and its error at the end. Lower is better.
 */
double answer_quantity(const Answer *answer, Quantity quantity);

/* The largest of its area, time and error over the limit for each. It is at most 1 if all are met. */
double answer_miss(const Answer *answer, const Question *question);

double score_measure(Score score, Measure measure);
