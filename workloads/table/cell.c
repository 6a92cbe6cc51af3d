#include "workloads/table/cell.h"

#include <glib.h>
#include <stdint.h>

#include "support/parse.h"

/* Numbers of this many digits, and these powers of ten, are exact as doubles, so that one multiplication or
 * division rounds correctly. That path is several times as fast as strtod. */
enum { EXACT_DIGITS = 15, EXACT_POWER = 22 };
static const double powers_of_ten[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static CellKind kind_of_text(const char *text)
{
    static const char *const marks[] = {"", "?", "NA", "N/A", "#N/A", "NaN", "null"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (g_ascii_strcasecmp(text, marks[i]) == 0)
            return CELL_MISSING;
    return CELL_TEXT;
}

/* Appends the digits at *next to *number, which may wrap, and counts them. */
static int take_digits(const char **next, uint64_t *number)
{
    const char *start = *next;
    for (; **next >= '0' && **next <= '9'; ++*next)
        *number = *number * 10 + (uint64_t)(**next - '0');
    return (int)(*next - start);
}

/* True for a minus. */
static bool take_sign(const char **next)
{
    char sign = **next;
    *next += sign == '-' || sign == '+';
    return sign == '-';
}

static double read_slowly(const char *text, CellKind kind)
{
    if (kind < CELL_COMMA)
        return g_ascii_strtod(text, NULL);
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    return g_ascii_strtod(with_point, NULL);
}

CellKind cell_read(const char *text, double *value)
{
    const char *next = text;
    bool negative = take_sign(&next), leading_zero = *next == '0';
    uint64_t digits = 0, exponent = 0;
    int whole = take_digits(&next, &digits), fraction = 0;

    CellKind kind = *next == '.' ? CELL_POINT : *next == ',' ? CELL_COMMA : CELL_WHOLE;
    if (kind != CELL_WHOLE) {
        next++;
        fraction = take_digits(&next, &digits);
    }
    if (whole + fraction == 0 || (kind == CELL_COMMA && fraction == 0))
        return kind_of_text(text);
    if (kind == CELL_COMMA && fraction == 3 && whole >= 1 && whole <= 3 && !leading_zero && *next == '\0')
        kind = CELL_COMMA_OR_THOUSANDS;

    int power = -fraction, exponent_digits = 0;
    if (*next == 'e' || *next == 'E') {
        next++;
        bool downward = take_sign(&next);
        exponent_digits = take_digits(&next, &exponent);
        if (exponent_digits == 0)
            return CELL_TEXT;
        power += (downward ? -1 : 1) * (int)(exponent % 1000);
    }
    if (*next != '\0')
        return CELL_TEXT;

    if (whole + fraction > EXACT_DIGITS || exponent_digits > 3 || ABS(power) > EXACT_POWER) {
        *value = read_slowly(text, kind);
    } else {
        double signed_digits = (double)((int64_t)digits * (1 - 2 * negative));
        *value = power < 0 ? signed_digits / powers_of_ten[-power] : signed_digits * powers_of_ten[power];
    }
    return kind;
}

char *cell_printable(const char *text)
{
    return g_strstrip(line_text(text));
}
