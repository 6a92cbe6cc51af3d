#include "rtl_model/engine/native/feed.h"

#include <math.h>

#include "rtl_model/engine/native/instruction_set.h"

/* Coarse bounds are seldom passed by later patterns. */
#define BOUNDS_STEP 0x1p24

/* As circuit_value, without its calls for each number. Returns the words' largest magnitude. */
static double round_to_words(const double *reals, size_t count, int point, int32_t *words)
{
    double scale = ldexp(1, point), largest = 0;
    for (size_t i = 0; i < count; i++) {
        double word = reals[i] * scale;
        word = (CLAMP(word, INT32_MIN, INT32_MAX) + 0x1.8p52) - 0x1.8p52;
        largest = MAX(largest, fabs(word));
        words[i] = (int32_t)word;
    }
    return largest;
}

static bool make_words(Feed *feed, PortId id, int point, GError **error)
{
    Port *port = &feed->ports[id];
    size_t spare = WIDEST_VECTOR / sizeof(int32_t);
    if (!(feed->words[id] = allocate_array(port->count + spare, sizeof(int32_t), "the patterns", error)))
        return false;
    double largest = round_to_words(port->elements, port->count, point, feed->words[id]);
    port->elements = feed->words[id];
    if (largest > feed->bounds[id].high) {
        double bound = ceil(largest / BOUNDS_STEP) * BOUNDS_STEP;
        feed->bounds[id] = (Bounds){-bound, bound};
        feed->has_widened = true;
    }
    return true;
}

bool feed_prepare(Feed *feed, const Circuit *circuit, GError **error)
{
    if (feed->ready)
        return true;
    const Patterns *patterns = feed->patterns;
    const Signal nodes[PORTS] = {circuit->net->input, circuit->net->goal};
    feed_clear(feed);
    feed->ports[PORT_INPUT] =
        (Port){patterns->x, (size_t)patterns->count * patterns->inputs, patterns->inputs};
    feed->ports[PORT_GOAL] =
        (Port){patterns->goal, (size_t)patterns->count * patterns->goals, patterns->goals};
    for (PortId id = 0; id < PORTS && circuit_is_fixed(circuit); id++)
        if (nodes[id] && !make_words(feed, id, circuit->formats[nodes[id]->id].point, error))
            return false;
    feed->ready = true;
    return true;
}

void feed_clear(Feed *feed)
{
    for (PortId id = 0; id < PORTS; id++)
        g_clear_pointer(&feed->words[id], g_free);
    feed->ready = false;
}
