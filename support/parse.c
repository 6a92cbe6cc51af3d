#include "support/parse.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LONGEST_SLIP = 40 };

static bool read_number(const char *text, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

bool parse_real(const char *text, const char *what, double low, double high, double *value, GError **error)
{
    if (!read_number(text, value) || *value < low || *value > high)
        return misuse(error, "%s must be a number from %.10g to %.10g, not '%s'", what, low, high, text);
    return true;
}

bool parse_whole(const char *text, const char *what, int64_t low, int64_t high, int64_t *value,
                 GError **error)
{
    double real;
    if (!read_number(text, &real) || real != floor(real) || real < (double)low || real > (double)high)
        return misuse(error, "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%s'", what, low,
                      high, text);
    *value = (int64_t)real;
    return true;
}

/* Insertions, deletions and changes that turn `typed`, of at most LONGEST_SLIP letters, into `word`. */
static size_t edit_distance(const char *typed, const char *word)
{
    size_t length = strlen(typed), row[LONGEST_SLIP + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *word; word++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t changed = diagonal + (g_ascii_tolower(typed[i - 1]) != g_ascii_tolower(*word));
            diagonal = row[i];
            row[i] = MIN(changed, MIN(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

const char *parse_nearest(const char *text, const char *const *choices)
{
    if (strlen(text) > LONGEST_SLIP)
        return NULL;
    const char *nearest = NULL;
    size_t least = strlen(text) < 3 ? 2 : 3;
    for (; *choices; choices++) {
        size_t distance = edit_distance(text, *choices);
        if (distance < least) {
            least = distance;
            nearest = *choices;
        }
    }
    return nearest;
}

bool parse_choice(const char *text, const char *what, const char *const *choices, int *position,
                  GError **error)
{
    for (*position = 0; choices[*position]; ++*position)
        if (g_ascii_strcasecmp(text, choices[*position]) == 0)
            return true;
    const char *nearest = parse_nearest(text, choices);
    if (nearest)
        return misuse(error, "unknown %s '%s'; did you mean '%s'?", what, text, nearest);
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return misuse(error, "unknown %s '%s'; choose from %s", what, text, list);
}

char *real_text(double real)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", real), NULL) != real)
        g_ascii_dtostr(text, sizeof text, real);
    return g_strdup(text);
}

char *line_text(const char *text)
{
    char *line = g_utf8_make_valid(text, -1);
    for (char *letter = line; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';
    return line;
}
