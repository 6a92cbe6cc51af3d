#include "study/report/exhibit.h"

#include "study/report/page.h"
#include "support/output.h"
#include "support/program.h"

Plot *exhibit_plot(const Report *report, const char *subject)
{
    const Exhibit *exhibit = report->exhibit;
    g_autofree char *title = g_strjoin(": ", exhibit->title, subject, NULL);
    Plot *plot = plot_new(title, exhibit->uses & USES_COSTS ? report->hardware.library.name : NULL);
    if (exhibit->uses & USES_SCHEDULE)
        plot_note(plot, "Schedule: %s.",
                  report->hardware.schedule == SCHEDULE_THESIS ? "thesis" : "dataflow");
    return plot;
}

static char *path_of(const Report *report, const char *name, const char *ending)
{
    g_autofree char *file = g_strconcat(name, ending, NULL);
    return g_build_filename(report->request->folder, file, NULL);
}

static char *picture_name(const Report *report, const char *part)
{
    return g_strjoin("-", "figure", report->exhibit->name, part, NULL);
}

bool show_plot(Report *report, const Plot *plot, const char *part, GError **error)
{
    g_autofree char *name = picture_name(report, part), *path = path_of(report, name, ".svg"), *svg = NULL;
    size_t size;
    if (!plot_save(plot, path, error) || !g_file_get_contents(path, &svg, &size, error))
        return false;
    page_picture(report->html, report->exhibit->title, svg, size);
    page_links(report->html, name, ".svg .svg.gp .svg.dat");
    return true;
}

bool show_diagram(Report *report, const char *dot, const char *part, GError **error)
{
    g_autoptr(GBytes) drawn = program_filter((const char *[]){"dot", "-Tsvg", NULL}, "graphviz", dot, error);
    if (!drawn)
        return false;
    size_t size = g_bytes_get_size(drawn);
    g_autofree char *svg = g_strndup(g_bytes_get_data(drawn, NULL), size), *name = picture_name(report, part);
    g_autofree char *picture = path_of(report, name, ".svg"), *source = path_of(report, name, ".dot");
    page_picture(report->html, report->exhibit->title, svg, size);
    page_links(report->html, name, ".svg .dot");
    return output_write_text(source, dot, error) && output_write_text(picture, svg, error);
}

static bool save_table(const Report *report, PaperTable *table, const char *name, Style style, GError **error)
{
    g_autofree char *path = path_of(report, name, style == STYLE_CSV ? ".csv" : ".md");
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, table);
    g_autoptr(Output) output = output_open(path, error);
    if (output)
        paper_tables_write(alone, report->hardware.library.name, style, output_stream(output));
    return output && output_commit(output, error);
}

bool show_tables(Report *report, const GPtrArray *paper_tables, GError **error)
{
    for (unsigned i = 0; i < paper_tables->len; i++) {
        PaperTable *table = paper_tables->pdata[i];
        g_autofree char *name = g_strconcat("table-", table->number, NULL);
        if (!save_table(report, table, name, STYLE_MARKDOWN, error) ||
            !save_table(report, table, name, STYLE_CSV, error))
            return false;
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(Grid) grid = paper_table_grid(table, notes);
        page_append(report->html, "<h3>Table %s: %s</h3>\n", table->number, table->title);
        page_grid(report->html, grid);
        for (unsigned note = 0; note < notes->len; note++)
            page_append(report->html, "<p class=\"note\">%s</p>\n", (const char *)notes->pdata[note]);
        page_links(report->html, name, ".md .csv");
    }
    return true;
}

bool save_grid(Report *report, const Grid *grid, GError **error)
{
    const Exhibit *exhibit = report->exhibit;
    g_autofree char *path = path_of(report, exhibit->name, ".md");
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    write_heading(STYLE_MARKDOWN, output_stream(output), "%s (%s costs)", exhibit->title,
                  report->hardware.library.name);
    write_paragraph(STYLE_MARKDOWN, output_stream(output), "%s", exhibit->reading);
    grid_write(grid, STYLE_MARKDOWN, output_stream(output));
    page_links(report->html, exhibit->name, ".md");
    return output_commit(output, error);
}

bool show_grid(Report *report, const Grid *grid, GError **error)
{
    page_grid(report->html, grid);
    return save_grid(report, grid, error);
}

void show_text(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments), *valid = g_utf8_make_valid(text, -1);
    va_end(arguments);
    page_append(report->html, "<p>%s</p>\n", valid);
}

bool show_each_hardware(Report *report, ShowContest *show, GError **error)
{
    for (unsigned i = 0; i < report->contests->len; i++) {
        const Contest *contest = report->contests->pdata[i];
        if (!contest->repeats_hardware && !show(report, contest, error))
            return false;
    }
    return true;
}
