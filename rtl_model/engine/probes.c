#include "rtl_model/engine/probes.h"

#include <math.h>

Probes *probes_new(const Signal *nodes, size_t count, GError **error)
{
    g_autoptr(Probes) probes = g_malloc0(sizeof *probes + count * sizeof *probes->of);
    for (; probes->count < count; probes->count++) {
        Signal node = nodes[probes->count];
        Value *values = allocate_array(node->shape.count, 2 * sizeof(Value), node_path(node).text, error);
        if (!values)
            return NULL;
        probes->of[probes->count] = (ProbedNode){node, values, values + node->shape.count};
    }
    probes_clear(probes);
    return g_steal_pointer(&probes);
}

void probes_free(Probes *probes)
{
    for (size_t i = 0; probes && i < probes->count; i++)
        g_free(probes->of[i].least);
    g_free(probes);
}

void probes_clear(Probes *probes)
{
    for (ProbedNode *probed = probes->of; probed < probes->of + probes->count; probed++) {
        for (uint64_t element = 0; element < probed->node->shape.count; element++) {
            probed->least[element] = INFINITY;
            probed->greatest[element] = -INFINITY;
        }
    }
}
