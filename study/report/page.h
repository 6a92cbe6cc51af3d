/* The report's HTML. It needs no other file, and has no script. */
#pragma once

#include "study/print/grid.h"

/* The format is HTML, and its arguments are text, in UTF-8. */
void page_append(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

void page_grid(GString *html, const Grid *grid);
void page_picture(GString *html, const char *description, const char *svg, size_t size);

/* Links to the files beside the page that have this name and these endings, which spaces separate. */
void page_links(GString *html, const char *name, const char *endings);

/* The whole page around three pieces of HTML. Release it with g_free. */
char *page_whole(const char *preface, const char *contents, const char *sections);
