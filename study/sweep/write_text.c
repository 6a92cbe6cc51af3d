/* A sweep's results for people: the table, the failures, the crossovers and the choice. */
#include "study/sweep/sweep.h"

#include <math.h>

/* A grid holds its rows, so a long table is printed in pages. */
enum { PAGE_ROWS = 1000, MOST_LINES = 20 };

/* The columns are listed once, in write_row, which gathers their headings as it fills the first row. */
typedef struct {
    Sweep *sweep;
    Style style;
    GString *headings; /* while they are gathered */
    Grid *grid;        /* after that */
} Listing;

static void cell(Listing *listing, const char *heading, const char *text)
{
    if (listing->grid)
        grid_text(listing->grid, "%s", text);
    else
        g_string_append_printf(listing->headings, "%s%s", listing->headings->len ? "|" : "", heading);
}

static Figure amount_or_dash(double amount)
{
    Figure figure = {"-"};
    if (fabs(amount) >= 1e9)
        g_ascii_formatd(figure.text, sizeof figure.text, "%.3e", amount);
    else if (!isnan(amount))
        figure = figure_of_amount(amount);
    return figure;
}

static void amount_cell(Listing *listing, const char *heading, double amount)
{
    cell(listing, heading, amount_or_dash(amount).text);
}

static bool has_quantity(const Sweep *sweep, Quantity quantity)
{
    return quantity == QUANTITY_ENERGY  ? header_has_energy(sweep->header)
           : quantity == QUANTITY_ERROR ? sweep->space->trained
                                        : true;
}

static void setting_cells(Listing *listing, const Spot *spot)
{
    const Space *space = listing->sweep->space;
    cell(listing, "Design", spot->block->base.architecture->title);
    for (int number = 0; number < DIMENSIONS; number++) {
        if (!space_sweeps(space, number))
            continue;
        const Dimension *dimension = &space->dimensions[number];
        g_autofree char *heading = g_strconcat(">", dimension->key, NULL);
        g_autofree char *text = space_uses(space, spot, number, NO_EFFECT)
                                    ? values_text(dimension->values, spot->at[number])
                                    : NULL;
        cell(listing, heading, text ? text : "-");
    }
}

static void figure_cells(Listing *listing, const Answer *answer)
{
    const Sweep *sweep = listing->sweep;
    const Question *question = &sweep->question;
    double shown = answer->state == ANSWER_DONE ? 1 : NAN;
    amount_cell(listing, ">Area (aau)", answer_quantity(answer, QUANTITY_AREA));
    amount_cell(listing, ">Cycle (atu)", shown * answer->cycle_time);
    if (sweep->space->trained) {
        g_autofree char *heading = g_strconcat(">", measure_titles[question->measure], NULL);
        amount_cell(listing, heading, shown * score_measure(answer->end.score, question->measure));
        if (question->reaches)
            amount_cell(listing, ">Cycles to goal", answer->reached ? answer->reach.cycles : NAN);
        amount_cell(listing, ">Time (atu)", answer_quantity(answer, QUANTITY_TIME));
    }
    amount_cell(listing, ">Time x area", answer_quantity(answer, QUANTITY_TIME_AREA));
    if (has_quantity(sweep, QUANTITY_ENERGY))
        amount_cell(listing, ">Energy (pJ)", answer_quantity(answer, QUANTITY_ENERGY));
}

static void ratio_cells(Listing *listing, const Spot *spot, const Answer *answer)
{
    static const char *const headings[] = {">Area ratio", ">Time ratio", ">TxA ratio", ">Energy ratio",
                                           ">Error ratio"};
    Sweep *sweep = listing->sweep;
    Answer baseline = baseline_answer(sweep->space, &sweep->question, sweep->store, spot);
    for (Quantity quantity = 0; quantity < QUANTITIES; quantity++)
        if (has_quantity(sweep, quantity))
            amount_cell(listing, headings[quantity], answer_ratio(answer, &baseline, quantity));
}

static void write_row(Listing *listing, uint32_t point, const Answer *answer)
{
    Sweep *sweep = listing->sweep;
    Spot spot = space_spot(sweep->space, point);
    setting_cells(listing, &spot);
    figure_cells(listing, answer);
    if (sweep->question.baseline)
        ratio_cells(listing, &spot, answer);
    cell(listing, "Pareto",
         answer->state == ANSWER_FAILED       ? "failed"
         : is_pareto(sweep->findings, answer) ? "*"
                                              : "");
    if (sweep->request->replay) {
        g_autofree char *command = space_command(sweep->space, &spot);
        cell(listing, "Command", command);
    }
}

static void end_page(Listing *listing, FILE *stream)
{
    if (listing->grid)
        grid_write(listing->grid, listing->style, stream);
    g_clear_pointer(&listing->grid, grid_free);
}

static void write_table(Sweep *sweep, Style style, FILE *stream)
{
    g_autoptr(GString) headings = g_string_new(NULL);
    Listing listing = {sweep, style, headings, NULL};
    write_row(&listing, 0, &(Answer){0});
    for (uint32_t point = 0, rows = 0; point < sweep->space->points && !ferror(stream); point++) {
        Answer answer = store_get(sweep->store, point).answer;
        if (!answer_is_listed(&answer))
            continue;
        if (!listing.grid)
            listing.grid = grid_new(headings->str);
        write_row(&listing, point, &answer);
        if (++rows % PAGE_ROWS == 0)
            end_page(&listing, stream);
    }
    end_page(&listing, stream);
}

/* ---- Around the table ---- */

static void write_introduction(const Sweep *sweep, Style style, FILE *stream)
{
    g_autofree char *title = space_title(sweep->space), *fixed = space_fixed_values(sweep->space);
    uint32_t repeats = sweep->findings->repeats;
    g_autofree char *share = sweep->kept == sweep->space->points
                                 ? g_strdup("")
                                 : g_strconcat(figure_of_count(sweep->kept - repeats).text, " of ", NULL);
    write_heading(style, stream, "%s%s%s (%s%s, %s costs)", title, *fixed ? ", " : "", fixed, share,
                  counted(sweep->space->points - repeats, "point").text, header_library(sweep->header));
    size_t tasks = header_task_count(sweep->header);
    for (size_t task = 0; task < MIN(tasks, MOST_LINES); task++)
        write_paragraph(style, stream, "%s: %s", header_task_text(sweep->header, task, "name"),
                        header_task_text(sweep->header, task, "description"));
}

static void write_key(const Sweep *sweep, Style style, FILE *stream)
{
    const Space *space = sweep->space;
    const Question *question = &sweep->question;
    write_paragraph(style, stream, "A star marks the Pareto front of %s%s.",
                    space->trained ? "area, whole training time and final error" : "area and cycle time",
                    header_task_count(sweep->header) > 1 ? ", on each dataset" : "");
    if (space->trained)
        write_paragraph(style, stream, "%s is on the %s rows, at the end of training.",
                        measure_titles[question->measure], space->options->validate ? "validation" : "test");
    if (question->reaches)
        write_paragraph(style, stream, "%s of %s reach %s=%g. Time%s are counted up to there.",
                        figure_of_count(sweep->findings->reached).text,
                        counted(sweep->kept - sweep->findings->repeats, "point").text,
                        measure_keys[question->measure], question->goal,
                        header_has_energy(sweep->header) ? ", time x area and energy" : " and time x area");
    if (space_folds(space))
        write_paragraph(style, stream,
                        "The area of folded hardware leaves out its multiplexers and control.");
}

static void write_failures(Sweep *sweep, Style style, FILE *stream)
{
    uint32_t failed = sweep->findings->failed;
    g_autoptr(Grid) grid = grid_new("Failed|Cause");
    g_autoptr(GString) cause = g_string_new(NULL);
    for (uint32_t point = 0, listed = 0; listed < MIN(failed, PAGE_ROWS) && point < sweep->space->points;
         point++) {
        Stored stored = store_get(sweep->store, point);
        if (stored.answer.state != ANSWER_FAILED || stored.answer.repeats)
            continue;
        Spot spot = space_spot(sweep->space, point);
        g_autofree char *name = space_name(sweep->space, &spot, NO_EFFECT);
        store_read_text(sweep->store, &stored, cause);
        grid_text(grid, "%s", name);
        grid_text(grid, "%s", cause->str);
        listed++;
    }
    grid_write(grid, style, stream);
    if (failed > PAGE_ROWS)
        write_paragraph(style, stream, "--format csv gives the causes of the other failures.");
}

static void write_crossovers(Sweep *sweep, Style style, FILE *stream)
{
    const Space *space = sweep->space;
    const Architecture *baseline = sweep->question.baseline;
    const GArray *crossovers = sweep->findings->crossovers;
    write_paragraph(style, stream,
                    "Ratios are to %s with the same settings, and the first value of any that only it has.%s",
                    baseline->title, crossovers->len ? "" : " No design crosses it.");
    for (unsigned i = 0; i < MIN(crossovers->len, MOST_LINES); i++) {
        const Crossover *crossover = &g_array_index(crossovers, Crossover, i);
        const Dimension *dimension = &space->dimensions[crossover->dimension];
        Spot spot = space_spot(space, crossover->point);
        g_autofree char *name = space_name(space, &spot, crossover->dimension);
        g_autofree char *value = values_text(dimension->values, spot.at[crossover->dimension]);
        write_paragraph(style, stream, "%s: %s %s %s's at %s=%s.", name, quantity_names[crossover->quantity],
                        crossover->rises ? "passes" : "falls below", baseline->title, dimension->key, value);
    }
    if (crossovers->len > MOST_LINES)
        write_paragraph(style, stream, "--format json lists more crossovers.");
}

/* ---- The choice ---- */

static void append_limit(GString *text, const char *what, double amount, const char *unit, double limit)
{
    g_string_append_printf(text, "%s %s %s", what, amount_or_dash(amount).text, unit);
    if (amount > limit)
        g_string_append_printf(text, " (over the limit of %s)", amount_or_dash(limit).text);
}

static void write_test(const Sweep *sweep, Style style, FILE *stream)
{
    if (!sweep->test) {
        write_paragraph(style, stream, "It has not been tried on the test rows: %s.",
                        sweep->untested->message);
        return;
    }
    const char *key = measure_keys[sweep->question.measure];
    const json_t *score = json_object_get(json_object_get(sweep->test, "test"), key);
    write_paragraph(style, stream,
                    "Trained by this command on all the training rows, it has %s=%s on the test rows:", key,
                    amount_or_dash(score ? json_number_value(score) : NAN).text);
    write_paragraph(style, stream, "%s", json_string_value(json_object_get(sweep->test, "test_command")));
}

static void write_choice(Sweep *sweep, Style style, FILE *stream)
{
    const Question *question = &sweep->question;
    Answer answer = store_get(sweep->store, sweep->findings->chosen).answer;
    Spot spot = space_spot(sweep->space, sweep->findings->chosen);
    g_autofree char *name = space_name(sweep->space, &spot, NO_EFFECT);
    g_autoptr(GString) text = g_string_new(NULL);
    if (sweep->findings->meets_all)
        g_string_printf(text, "Best, for the least %s: %s", quantity_names[question->minimise], name);
    else
        g_string_printf(text, "No point meets every limit. The nearest miss: %s", name);
    append_limit(text, ", with area", answer.area, "aau", question->max_area);
    append_limit(text, " and time", answer.reach.time, "atu", question->max_time);
    if (sweep->space->trained)
        g_string_append_printf(text, ". After %s it has %s=%s on the validation rows%s",
                               counted((uint64_t)MIN(answer.reach.cycles, 1e18), "cycle").text,
                               measure_keys[question->measure],
                               amount_or_dash(score_measure(answer.reach.score, question->measure)).text,
                               answer.reached ? "" : ", short of the goal");
    write_paragraph(style, stream, "%s.", text->str);
    if (sweep->space->trained)
        write_test(sweep, style, stream);
}

void sweep_write_text(Sweep *sweep, FILE *stream)
{
    Style style = sweep->request->options.style;
    write_introduction(sweep, style, stream);
    write_table(sweep, style, stream);
    if (sweep->findings->done)
        write_key(sweep, style, stream);
    if (sweep->findings->failed)
        write_failures(sweep, style, stream);
    if (sweep->question.baseline)
        write_crossovers(sweep, style, stream);
    if (sweep->findings->has_chosen)
        write_choice(sweep, style, stream);
}
