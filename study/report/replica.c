#include "study/report/replica.h"

#include <inttypes.h>

uint64_t replica_cycles(const Report *report, uint64_t quick, uint64_t of_thesis)
{
    if (report->request->full)
        return of_thesis;
    return report->cycles ?: quick;
}

bool replica_open(const Report *report, Job *job, uint64_t cycles, GError **error, const char *format, ...)
{
    g_autoptr(GString) arguments = g_string_new(NULL);
    va_list values;
    va_start(values, format);
    g_string_vprintf(arguments, format, values);
    va_end(values);
    g_string_append_printf(arguments, " --numbers ideal --cycles %" PRIu64, cycles);
    if (report->request->progress)
        report->request->progress(NULL, report->exhibit->title, 0);
    if (!experiment_open(job, arguments->str, error))
        return false;
    job->run.seed = report->run.seed;
    job->run.runs = report->run.runs;
    job->run.jobs = report->run.jobs;
    return true;
}

Plot *replica_plot(const Report *report, uint32_t runs)
{
    Plot *plot = exhibit_plot(report, NULL);
    plot_note(plot, "Ideal numbers.");
    if (runs > 1)
        plot_note(plot, "Learning curves are means of %u runs.", runs);
    return plot;
}

Panel *replica_panel(Plot *plot, const char *title, const char *measure)
{
    return plot_panel(plot, title, plot_axis("Presentations", SCALE_LOG), plot_axis(measure, SCALE_LOG));
}

RuleTitle rule_title(Rule rule)
{
    RuleTitle title;
    g_strlcpy(title.text, rule_names[rule], sizeof title.text);
    title.text[0] = g_ascii_toupper(title.text[0]);
    return title;
}

void replica_say(const Report *report, const char *format, ...)
{
    if (!report->request->only)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    write_paragraph(STYLE_TEXT, report->request->summary, "%s", line);
}
