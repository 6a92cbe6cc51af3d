#include "study/sweep/cycles.h"

#include <inttypes.h>
#include <string.h>

#include "study/train/plan.h"
#include "support/parse.h"

/* A design with --epochs has its length built in, and job_model turns a plain number into that. */
static bool can_use(const Architecture *architecture, const char *item, GError **error)
{
    int64_t count;
    if (architecture->takes & TAKES_EPOCHS)
        return parse_whole(item + (g_str_has_prefix(item, "train=") ? strlen("train=") : 0), "--cycles", 0,
                           MOST_CYCLES, &count, error);
    Settings settings = settings_new(architecture);
    g_autoptr(Model) usual = model_new(&settings, NULL, error);
    Cycles cycles;
    return usual && cycles_parse(&cycles, usual->net, item, error);
}

bool cycles_share_out(const char *text, const Architecture *const *takers, unsigned count, char **parts,
                      GError **error)
{
    g_auto(GStrv) items =
        strchr(text, '=') ? g_strsplit(text, ",", -1) : g_strdupv((char *[]){(char *)text, NULL});
    for (char **item = items; *item; item++) {
        g_autoptr(GError) complaint = NULL;
        if (items[1] && !strchr(*item, '='))
            return misuse(error, "--cycles takes a number or PHASE=NUMBER,..., not '%s'", text);
        bool used = false;
        for (unsigned i = 0; i < count; i++) {
            if (!takers[i] || !can_use(takers[i], *item, complaint ? NULL : &complaint))
                continue;
            g_autofree char *before = parts[i];
            parts[i] = before ? g_strconcat(before, ",", *item, NULL) : g_strdup(*item);
            used = true;
        }
        if (!used)
            return misuse(error, "%s",
                          complaint ? complaint->message : "--cycles has no effect beside --epochs");
    }
    return true;
}

char *cycles_cut_short(const Net *net, const char *whole, uint64_t most)
{
    Cycles cycles;
    cycles_parse(&cycles, net, whole, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    bool alike = true;
    for (int id = 0; id < net->phase_count; id++) {
        if (!phase_length_is_chosen(net, &net->phases[id]))
            continue;
        alike &= cycles.of[id] >= most;
        g_string_append_printf(text, "%s%s=%" PRIu64, text->len ? "," : "", net->phases[id].name,
                               MIN(cycles.of[id], most));
    }
    if (!text->len)
        return g_strdup(whole);
    return alike ? g_strdup_printf("%" PRIu64, most) : g_strdup(text->str);
}
