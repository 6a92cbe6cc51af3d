#include "study/sweep/values.h"

#include <math.h>
#include <string.h>

#include "study/print/grid.h"

enum { LONG_RANGE = 1024 };

/* One value as text, or a range. */
typedef struct {
    uint32_t first, count;
    char *text;
    double start, step;
    bool multiplies;
} Item;

struct Values {
    GArray *items;
    GHashTable *texts; /* owns those of the items */
    uint32_t count;
};

static double number_in(const char *text)
{
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end != text && !*end && isfinite(number) ? number : NAN;
}

static double range_at(const Item *range, uint32_t place)
{
    return range->multiplies ? range->start * pow(range->step, place) : range->start + range->step * place;
}

/* Twelve digits hide the rounding of steps such as 0.1. */
static char *range_text(const Item *range, uint32_t place)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double number = range_at(range, place);
    return g_strdup(g_ascii_formatd(text, sizeof text, number == floor(number) ? "%.16g" : "%.12g", number));
}

static void add_item(Values *values, Item item)
{
    item.first = values->count;
    values->count += item.count;
    g_array_append_val(values->items, item);
}

static void take_text(Values *values, char *text)
{
    if (g_hash_table_contains(values->texts, text)) {
        g_free(text);
        return;
    }
    g_hash_table_add(values->texts, text);
    add_item(values, (Item){.count = 1, .text = text});
}

static bool add_range(Values *values, const char *text, const char *option, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 3);
    const char *step = parts[2] ? parts[2] : "1";
    Item range = {.start = number_in(parts[0]), .multiplies = g_ascii_tolower(*step) == 'x'};
    range.step = number_in(step + range.multiplies);
    double end = number_in(parts[1]);
    if (isnan(range.start + end + range.step))
        return misuse(error, "%s: a range is FIRST:LAST, FIRST:LAST:STEP or FIRST:LAST:xFACTOR, not '%s'",
                      option, text);
    if (end < range.start || range.step <= range.multiplies || (range.multiplies && range.start <= 0))
        return misuse(error, "%s: the range %s does not rise from its first value to its last", option, text);
    double steps =
        range.multiplies ? log(end / range.start) / log(range.step) : (end - range.start) / range.step;
    double count = floor(steps + 1e-8) + 1;
    if (count + values->count > MOST_POINTS)
        return misuse(error, "%s has %s values, and a sweep may have at most %s points", option,
                      figure_of_amount(count + values->count).text, figure_of_count(MOST_POINTS).text);
    range.count = (uint32_t)count;
    if (range.count > LONG_RANGE)
        add_item(values, range);
    else
        for (uint32_t place = 0; place < range.count; place++)
            take_text(values, range_text(&range, place));
    return true;
}

Values *values_parse(const char *text, const char *option, GError **error)
{
    g_autoptr(Values) values = g_new0(Values, 1);
    values->items = g_array_new(FALSE, FALSE, sizeof(Item));
    values->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) items = g_strsplit(*text ? text : " ", ",", -1);
    for (char **item = items; *item; item++) {
        if (!strchr(g_strstrip(*item), ':'))
            take_text(values, g_strdup(*item));
        else if (!add_range(values, *item, option, error))
            return NULL;
    }
    return g_steal_pointer(&values);
}

void values_free(Values *values)
{
    if (!values)
        return;
    g_array_unref(values->items);
    g_hash_table_unref(values->texts);
    g_free(values);
}

uint32_t values_count(const Values *values)
{
    return values->count;
}

static int compare_with_item(const void *position, const void *pointer)
{
    const Item *item = pointer;
    uint32_t sought = *(const uint32_t *)position;
    return sought < item->first ? -1 : sought - item->first >= item->count;
}

static const Item *item_at(const Values *values, uint32_t position)
{
    return bsearch(&position, values->items->data, values->items->len, sizeof(Item), compare_with_item);
}

char *values_text(const Values *values, uint32_t position)
{
    const Item *item = item_at(values, position);
    return item->text ? g_strdup(item->text) : range_text(item, position - item->first);
}

double values_number(const Values *values, uint32_t position)
{
    const Item *item = item_at(values, position);
    return item->text ? number_in(item->text) : range_at(item, position - item->first);
}

uint32_t values_next_sample(const Values *values, uint32_t position)
{
    const Item *item = item_at(values, position);
    return position == item->first + LONG_RANGE / 2 ? item->first + item->count - 1 : position + 1;
}
