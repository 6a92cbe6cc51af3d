/* What one field of a table holds. */
#pragma once

#include <stdbool.h>

typedef enum {
    CELL_MISSING, /* empty, or a mark such as NA */
    CELL_TEXT,
    CELL_WHOLE, /* this and those below are numbers; it has no decimal mark */
    CELL_POINT,
    CELL_COMMA,
    CELL_COMMA_OR_THOUSANDS, /* such as 1,234; its value takes the comma as a decimal mark */
    CELL_KINDS,
} CellKind;

static inline bool cell_is_number(CellKind kind)
{
    return kind >= CELL_WHOLE;
}

/* For a number, also sets *value, correctly rounded; one too large for a double is infinite. */
CellKind cell_read(const char *text, double *value);

/* `text` as one line of valid UTF-8, fit for a name. Release it with g_free. */
char *cell_printable(const char *text);
