#include "rtl_model/numbers/tally.h"

#include <string.h>

Tally *tally_new(const Net *net)
{
    Tally *tally = g_malloc0(sizeof *tally + net->node_count * sizeof *tally->of);
    tally->node_count = net->node_count;
    return tally;
}

void tally_clear(Tally *tally)
{
    memset(tally->of, 0, tally->node_count * sizeof *tally->of);
}

void tally_merge(Tally *into, const Tally *from)
{
    for (int id = 0; id < into->node_count; id++) {
        tally_see(&into->of[id], from->of[id].magnitude);
        into->of[id].saturations += from->of[id].saturations;
    }
}

uint64_t tally_saturations(const Tally *tally)
{
    uint64_t total = 0;
    for (int id = 0; id < tally->node_count; id++)
        total += tally->of[id].saturations;
    return total;
}
