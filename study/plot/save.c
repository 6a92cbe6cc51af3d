/* Runs gnuplot on a plot, and writes the picture with its script and data. */
#include "study/plot/description.h"

#include <string.h>

#include "support/output.h"
#include "support/program.h"

#define PACKAGE "gnuplot-nox"

typedef enum { PICTURE_SVG, PICTURE_PNG, PICTURE_PDF } PictureType;

static bool type_of(const char *path, PictureType *type, GError **error)
{
    static const char *const endings[] = {".svg", ".png", ".pdf"};
    const char *dot = strrchr(path, '.');
    for (*type = 0; dot && *type < G_N_ELEMENTS(endings); ++*type)
        if (g_ascii_strcasecmp(dot, endings[*type]) == 0)
            return true;
    return misuse(error, "a plot's name must end in .svg, .png or .pdf, and '%s' does not", path);
}

bool plot_is_possible(const char *path, GError **error)
{
    PictureType type;
    return !path || (type_of(path, &type, error) && program_is_installed("gnuplot", PACKAGE, error) &&
                     output_is_possible(path, error));
}

/* The scales make all three look alike. `dot` is the size of a point. */
static void write_terminal(GString *script, PictureType type, PlotSize size)
{
    if (type == PICTURE_SVG)
        g_string_append_printf(script, "set terminal svg size %d,%d fontscale 1.2", size.width, size.height);
    else if (type == PICTURE_PNG)
        g_string_append_printf(script, "set terminal pngcairo size %d,%d fontscale 1.8 linewidth 2",
                               2 * size.width, 2 * size.height);
    else
        g_string_append_printf(script,
                               "set terminal pdfcairo size %.2fin,%.2fin fontscale 0.45 linewidth 0.7",
                               size.width / 144.0, size.height / 144.0);
    static const char *const dots[] = {"1.0", "2.4", "0.5"};
    g_string_append_printf(script, " font 'sans-serif,11' background 'white'\nset encoding utf8\ndot = %s\n",
                           dots[type]);
}

/* Without the "./", gnuplot would run a name that starts with '<' or '|'. */
static void write_file_line(GString *script, const char *start, const char *path, const char *ending)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *local = g_strconcat("./", name, ending, NULL);
    script_quote(g_string_append(script, start), local);
    g_string_append_c(script, '\n');
}

static bool write_beside(const char *path, const char *ending, const GString *text, GError **error)
{
    g_autofree char *name = g_strconcat(path, ending, NULL);
    return output_write_text(name, text->str, error);
}

bool plot_save(const Plot *plot, const char *path, GError **error)
{
    PictureType type;
    if (!type_of(path, &type, error))
        return false;
    g_autoptr(GString) script = g_string_new(NULL), drawing = g_string_new(NULL), data = g_string_new(NULL);
    write_terminal(script, type, plot_size(plot));
    plot_write_script(plot, drawing, data);

    /* gnuplot reports no failed write, so it is given no file: data go in, and the picture comes out, by us.
     */
    g_autofree char *input =
        g_strconcat(script->str, "$data << END\n", data->str, "END\ndata = '$data'\n", drawing->str, NULL);
    const char *command[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    g_autoptr(GBytes) picture = program_filter(command, PACKAGE, input, error);
    g_autoptr(Output) output = picture ? output_open(path, error) : NULL;
    if (!output)
        return false;
    fwrite(g_bytes_get_data(picture, NULL), 1, g_bytes_get_size(picture), output_stream(output));

    write_file_line(script, "set output ", path, "");
    write_file_line(script, "data = ", path, ".dat");
    g_string_append(script, drawing->str);
    return write_beside(path, ".dat", data, error) && write_beside(path, ".gp", script, error) &&
           output_commit(output, error);
}
