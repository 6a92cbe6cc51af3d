/* A table for people to read, as aligned text or Markdown. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "support/error.h"

typedef enum { STYLE_TEXT, STYLE_MARKDOWN, STYLE_CSV, STYLE_JSON } Style;

bool style_parse(const char *text, Style *style, GError **error);

typedef struct Grid Grid;

/* `headings` separates the columns with '|'. One that starts with '>' is set flush right. */
Grid *grid_new(const char *headings);
/* The same from a NULL-terminated list, for headings that may hold a '|'. */
Grid *grid_new_from_list(char **names);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* Each appends a cell. Rows fill from left to right. */
void grid_text(Grid *grid, const char *format, ...) G_GNUC_PRINTF(2, 3);
void grid_count(Grid *grid, uint64_t count);
void grid_amount(Grid *grid, double amount);

/* `style` is STYLE_TEXT or STYLE_MARKDOWN, here and below. Each ends with an empty line. */
void grid_write(const Grid *grid, Style style, FILE *stream);
void write_heading(Style style, FILE *stream, const char *format, ...) G_GNUC_PRINTF(3, 4);
void write_paragraph(Style style, FILE *stream, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A <table>, whose flush-right cells have the class "number". */
void grid_append_html(const Grid *grid, GString *html);

typedef struct {
    char text[40];
} Figure;

/* With thousands separated: "46,233". An amount is given to a tenth, or to four digits if it is below 100:
 * "2,120.5", "0.01023". NAN is "not given". */
Figure figure_of_count(uint64_t count);
Figure figure_of_amount(double amount);

static inline bool style_is_for_people(Style style)
{
    return style == STYLE_TEXT || style == STYLE_MARKDOWN;
}
