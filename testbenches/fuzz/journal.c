/* Any bytes as a journal to merge. One that is accepted must be safe to print in every style.
 * The best point is not tested, as that would read whatever file the input names. */
#include "study/sweep/sweep.h"
#include "testbenches/fuzz/fuzz.h"

enum { MOST_POINTS_PRINTED = 2000 };

static void merge(const char *path, Style style)
{
    g_auto(SweepRequest) request = {
        .options.style = style, .merge = g_strdupv((char *[]){(char *)path, NULL}), .replay = TRUE};
    g_autoptr(Sweep) sweep = sweep_new(&request, NULL);
    if (!sweep || !sweep_open(sweep, NULL) || sweep->space->points > MOST_POINTS_PRINTED)
        return;
    sweep->findings = findings_new(sweep->space, &sweep->question, sweep->store);
    error_set(&sweep->untested, ERROR_FAILURE, "fuzzing");
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    sweep_write(sweep, stream, NULL);
    fclose(stream);
    g_autoptr(json_t) parsed = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, NULL);
    g_assert(style != STYLE_JSON || parsed);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    merge(fuzz_file("input.journal", data, size), (Style)(size % (STYLE_JSON + 1)));
    return 0;
}
