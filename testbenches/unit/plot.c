#include "study/plot/plot.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "support/program.h"
#include "testbenches/support/testing.h"

static Plot *plot_of_every_mark(const char *text)
{
    Plot *plot = plot_new(text, text);
    Panel *curves = plot_panel(plot, text, plot_axis(text, SCALE_LOG2), plot_axis(text, SCALE_LOG));
    for (Mark mark = MARK_LINE; mark < MARK_BARS; mark++) {
        Series *series = panel_series(curves, text, mark, (int)mark - 2);
        series_point(series, 2, 10 + mark);
        series_spread(series, 8, 20 + mark, 0, 30);
        series_label(series, "%s", text);
    }
    panel_guide_x(curves, 4, text);
    panel_guide_y(curves, 15, text);
    Panel *chart =
        plot_panel(plot, NULL, plot_axis("Time (atu)", SCALE_LINEAR), plot_axis(NULL, SCALE_LINEAR));
    series_span(panel_series(chart, "adder", MARK_BARS, 0), text, 1, 3);
    series_bar(panel_series(chart, "multiplier", MARK_BARS, 1), text, 4);
    plot_panel(plot, "Empty", plot_axis("x", SCALE_LOG), plot_axis("y", SCALE_LINEAR));
    return plot;
}

static char *saved_text(const Plot *plot, const char *name)
{
    g_autoptr(GError) error = NULL;
    plot_save(plot, scratch_path(name), &error);
    assert_no_error(error);
    return file_text(scratch_path(name));
}

TEST(each_format_is_drawn_and_bars_stack)
{
    g_autoptr(Plot) plot = plot_of_every_mark("forty");
    g_autofree char *svg = saved_text(plot, "a.svg"), *png = saved_text(plot, "a.PNG");
    g_autofree char *pdf = saved_text(plot, "a.pdf"), *data = file_text(scratch_path("a.svg.dat"));
    assert_contains(svg, "Cost library: forty.");
    assert_true(g_str_has_prefix(png, "\x89PNG"));
    assert_true(g_str_has_prefix(pdf, "%PDF"));
    assert_contains(data, "\n7 0 3 7\n");
}

TEST(text_stays_text_and_the_kept_script_draws_the_same)
{
    g_autoptr(Plot) plot = plot_of_every_mark("'a_b' \"`echo c`\" @data 5%d <i>\nEND\n\\");
    g_autofree char *svg = saved_text(plot, "<it's `b`.svg");
    g_auto(GStrv) parts = g_strsplit(svg, "'a_b' \"`echo c`\" @data 5%d &lt;i> END \\", -1);
    assert_true(g_strv_length(parts) > 20);
    assert_null(strstr(svg, "<i>"));
    for (char **part = parts; *part; part++)
        assert_null(strstr(*part, "echo"));

    const char *picture = scratch_file("<it's `b`.svg", "");
    g_autofree char *folder = g_path_get_dirname(picture);
    const char *command[] = {"env", "-C", folder, "gnuplot", "./<it's `b`.svg.gp", NULL};
    g_autoptr(GBytes) printed = program_filter(command, "coreutils", "", NULL);
    assert_non_null(printed);
    g_autofree char *again = file_text(picture);
    assert_string_equal(again, svg);
}

TEST(points_that_the_axes_cannot_show_are_left_out)
{
    g_autoptr(Plot) plot = plot_new("Title", NULL);
    Panel *panel = plot_panel(plot, NULL, plot_axis("x", SCALE_LINEAR), plot_axis("y", SCALE_LOG));
    Series *series = panel_series(panel, NULL, MARK_POINTS, 0);
    series_point(series, 0, 5);
    series_point(series, NAN, 1);
    series_point(series, 1, 0);
    series_label(series, "lost");
    g_autofree char *svg = saved_text(plot, "b.svg"), *data = file_text(scratch_path("b.svg.dat"));
    assert_true(g_str_has_suffix(data, "high\n0 5 5 5\n\n\n"));
    assert_null(strstr(svg, "lost"));
}

TEST(long_numbers_get_few_ticks_and_no_label_passes_for_a_neighbours)
{
    g_autoptr(Plot) plot = plot_new("Title", NULL);
    Panel *panel =
        plot_panel(plot, NULL, plot_axis("x", SCALE_LINEAR), (PlotAxis){"y", SCALE_LINEAR, 0, 100});
    Series *series = panel_series(panel, NULL, MARK_RINGS, 0);
    series_point(series, 160000, 10);
    series_point(series, 1000, 50);
    series_label(series, "first");
    series_point(series, 1100, 50);
    series_label(series, "crowded");
    series_point(series, 1100, 42);
    g_autofree char *svg = saved_text(plot, "d.svg");
    assert_contains(svg, "150000<");
    assert_null(strstr(svg, "140000<"));
    assert_contains(svg, "first");
    assert_null(strstr(svg, "crowded"));
}

TEST(values_that_all_but_agree_still_have_an_axis)
{
    g_autoptr(Plot) plot = plot_new("Title", NULL);
    Panel *panel = plot_panel(plot, NULL, plot_axis("x", SCALE_LOG), plot_axis("y", SCALE_LINEAR));
    Series *series = panel_series(panel, "close", MARK_POINTS, 0);
    series_point(series, 1, 1);
    series_point(series, 1 + 1e-10, 1 + 1e-10);
    g_autofree char *svg = saved_text(plot, "e.svg");
    assert_contains(svg, "close");
}

TEST(failures_are_named_and_leave_the_old_picture)
{
    g_autoptr(Plot) plot = plot_of_every_mark("text");
    GError *error = NULL;
    assert_false(plot_is_possible("plot.jpg", &error));
    assert_error_says(&error, "must end in .svg, .png or .pdf");
    assert_false(plot_save(plot, scratch_path("nowhere/c.svg"), &error));
    assert_error_says(&error, "cannot write");
    assert_null(program_filter((const char *[]){"gnuplot", NULL}, "gnuplot-nox", "plot nothing\n", &error));
    assert_error_says(&error, "gnuplot failed: line 0: undefined variable: nothing");
    const char *unrunnable = scratch_file("unrunnable", "#!/nowhere/interpreter\n");
    assert_int_equal(chmod(unrunnable, 0755), 0);
    assert_null(program_filter((const char *[]){unrunnable, NULL}, "none", "", &error));
    assert_error_says(&error, "cannot run");

    const char *picture = scratch_file("c.svg", "old");
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", scratch_path("nowhere"), TRUE);
    bool saved = plot_save(plot, picture, &error);
    g_setenv("PATH", path, TRUE);
    assert_false(saved);
    assert_error_says(&error, "gnuplot is missing; install the package gnuplot-nox");
    g_autofree char *text = file_text(picture);
    assert_string_equal(text, "old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_is_drawn_and_bars_stack),
        cmocka_unit_test(text_stays_text_and_the_kept_script_draws_the_same),
        cmocka_unit_test(points_that_the_axes_cannot_show_are_left_out),
        cmocka_unit_test(long_numbers_get_few_ticks_and_no_label_passes_for_a_neighbours),
        cmocka_unit_test(values_that_all_but_agree_still_have_an_axis),
        cmocka_unit_test(failures_are_named_and_leave_the_old_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
