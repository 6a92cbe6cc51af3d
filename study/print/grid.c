#include "study/print/grid.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "support/parse.h"

struct Grid {
    unsigned columns;
    bool *flush_right;
    GPtrArray *cells; /* the headings first */
};

bool style_parse(const char *text, Style *style, GError **error)
{
    static const char *const styles[] = {"text", "markdown", "csv", "json", NULL};
    return parse_choice(text, "--format", styles, (int *)style, error);
}

static char *format_line(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return line_text(text);
}

static char *escape(const char *text, Style style)
{
    GString *escaped = g_string_new(NULL);
    for (const char *letter = text; *letter; letter++) {
        bool within_word = letter > text && g_ascii_isalnum(letter[-1]) && g_ascii_isalnum(letter[1]);
        if (style == STYLE_MARKDOWN && (strchr("\\`*[]<|&~", *letter) || (*letter == '_' && !within_word)))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *letter);
    }
    return g_string_free(escaped, FALSE);
}

Grid *grid_new(const char *headings)
{
    g_auto(GStrv) names = g_strsplit(headings, "|", -1);
    return grid_new_from_list(names);
}

Grid *grid_new_from_list(char **names)
{
    unsigned columns = g_strv_length(names);
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){columns, g_new(bool, columns), g_ptr_array_new_with_free_func(g_free)};
    for (unsigned i = 0; i < columns; i++) {
        grid->flush_right[i] = names[i][0] == '>';
        grid_text(grid, "%s", names[i] + grid->flush_right[i]);
    }
    return grid;
}

void grid_free(Grid *grid)
{
    if (!grid)
        return;
    g_ptr_array_unref(grid->cells);
    g_free(grid->flush_right);
    g_free(grid);
}

void grid_text(Grid *grid, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(grid->cells, format_line(format, arguments));
    va_end(arguments);
}

void grid_count(Grid *grid, uint64_t count)
{
    grid_text(grid, "%s", figure_of_count(count).text);
}

void grid_amount(Grid *grid, double amount)
{
    grid_text(grid, "%s", figure_of_amount(amount).text);
}

static void write_row(const Grid *grid, char *const *cells, const long *widths, Style style, FILE *stream)
{
    bool markdown = style == STYLE_MARKDOWN;
    g_autoptr(GString) line = g_string_new(markdown ? "| " : "  ");
    for (unsigned i = 0; i < grid->columns; i++) {
        g_autofree char *cell = escape(cells[i], style);
        int padding = markdown ? 0 : (int)(widths[i] - g_utf8_strlen(cell, -1));
        int before = grid->flush_right[i] ? padding : 0;
        g_string_append_printf(line, "%*s%s%*s%s", before, "", cell, padding - before, "",
                               markdown ? " | " : "  ");
    }
    fprintf(stream, "%s\n", g_strchomp(line->str));
}

void grid_write(const Grid *grid, Style style, FILE *stream)
{
    char *const *cells = (char *const *)grid->cells->pdata;
    g_autofree long *widths = g_new0(long, grid->columns);
    for (unsigned i = 0; i < grid->cells->len; i++)
        widths[i % grid->columns] = MAX(widths[i % grid->columns], g_utf8_strlen(cells[i], -1));
    write_row(grid, cells, widths, style, stream);
    for (unsigned i = 0; i < grid->columns && style == STYLE_MARKDOWN; i++)
        fprintf(stream, "|%s%s", grid->flush_right[i] ? "--:" : "---", i + 1 == grid->columns ? "|\n" : "");
    for (unsigned first = grid->columns; first + grid->columns <= grid->cells->len; first += grid->columns)
        write_row(grid, cells + first, widths, style, stream);
    fputc('\n', stream);
}

void grid_append_html(const Grid *grid, GString *html)
{
    g_string_append(html, "<table>\n");
    for (unsigned i = 0; i < grid->cells->len; i++) {
        unsigned column = i % grid->columns;
        const char *tag = i < grid->columns ? "th" : "td";
        g_autofree char *text = g_markup_escape_text(grid->cells->pdata[i], -1);
        g_string_append_printf(html, "%s<%s%s>%s</%s>%s", column == 0 ? "<tr>" : "", tag,
                               grid->flush_right[column] ? " class=\"number\"" : "", text, tag,
                               column + 1 == grid->columns ? "</tr>\n" : "");
    }
    g_string_append(html, "</table>");
}

static void write_block(Style style, FILE *stream, const char *mark, const char *format, va_list arguments)
{
    g_autofree char *line = format_line(format, arguments);
    g_autofree char *text = escape(line, style);
    fprintf(stream, "%s%s\n\n", style == STYLE_MARKDOWN ? mark : "", text);
}

void write_heading(Style style, FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_block(style, stream, "## ", format, arguments);
    va_end(arguments);
}

void write_paragraph(Style style, FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_block(style, stream, "", format, arguments);
    va_end(arguments);
}

static Figure separate_thousands(const char *number)
{
    Figure figure = {{0}};
    char *end = figure.text;
    for (size_t left = strcspn(number, "."); left > 0; number++) {
        *end++ = *number;
        if (--left % 3 == 0 && left > 0 && *number != '-')
            *end++ = ',';
    }
    if (!g_str_equal(number, ".0"))
        g_strlcpy(end, number, sizeof ".0");
    return figure;
}

Figure figure_of_count(uint64_t count)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, count);
    return separate_thousands(digits);
}

Figure figure_of_amount(double amount)
{
    Figure figure = {"not given"};
    bool grouped = fabs(amount) >= 100 && fabs(amount) < 1e15;
    if (!isnan(amount))
        g_ascii_formatd(figure.text, sizeof figure.text, grouped ? "%.1f" : "%.4g", amount);
    return grouped ? separate_thousands(figure.text) : figure;
}
