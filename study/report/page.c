#include "study/report/page.h"

static const char style[] =
    "body { margin: 0; font: 16px/1.5 system-ui, sans-serif; color: #1d2939; background: #fff }\n"
    "nav { position: fixed; inset: 0 auto 0 0; width: 14rem; padding: 1.5rem 1rem; overflow-y: auto;\n"
    "      background: #f7f8fa; font-size: 14px; line-height: 1.3 }\n"
    "nav a { display: block; margin-bottom: .7rem; text-decoration: none }\n"
    "main { margin-left: 16rem; padding: .5rem 2rem 4rem; max-width: 80rem }\n"
    "a { color: #0b5cad }\n"
    "h2 { margin: 2.5rem 0 .3rem; padding-top: 1rem; border-top: 1px solid #d0d5dd }\n"
    "h3 { margin: 1.8rem 0 .4rem; font-size: 1rem }\n"
    "p { max-width: 54rem }\n"
    "img { display: block; max-width: 100%; margin-top: 1.2rem }\n"
    ".wide { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .3rem .7rem; text-align: left; vertical-align: top; border-bottom: 1px solid #e4e7ec "
    "}\n"
    "th { border-bottom-color: #667085 }\n"
    ".number { text-align: right }\n"
    ".note, .files { margin: .3rem 0; font-size: 13px; color: #475467 }\n"
    ".files a { margin-right: 1rem }\n"
    ".holds { color: #067647 } .fails { color: #b42318 } .open { color: #8a6100 }\n"
    "@media (max-width: 60rem), print {\n"
    "  nav { position: static; width: auto } main { margin: 0; padding: 1rem }\n"
    "}\n";

void page_append(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, text);
}

void page_grid(GString *html, const Grid *grid)
{
    g_string_append(html, "<div class=\"wide\">");
    grid_append_html(grid, html);
    g_string_append(html, "</div>\n");
}

/* As an image, so that the pictures' ids cannot clash. */
void page_picture(GString *html, const char *description, const char *svg, size_t size)
{
    g_autofree char *coded = g_base64_encode((const unsigned char *)svg, size);
    page_append(html, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\"/>\n", description, coded);
}

void page_links(GString *html, const char *name, const char *endings)
{
    g_auto(GStrv) each = g_strsplit(endings, " ", -1);
    g_string_append(html, "<p class=\"files\">");
    for (char **ending = each; *ending; ending++)
        page_append(html, "<a href=\"%s%s\">%s%s</a> ", name, *ending, name, *ending);
    g_string_append(html, "</p>\n");
}

char *page_whole(const char *preface, const char *contents, const char *sections)
{
    return g_strconcat("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
                       "<title>tacsim report</title>\n<style>\n",
                       style, "</style>\n</head>\n<body>\n<nav>\n", contents,
                       "</nav>\n<main>\n<h1>Time, area and error of hardware that learns</h1>\n", preface,
                       sections, "</main>\n</body>\n</html>\n", NULL);
}
