#include "rtl_model/engine/native/fusion.h"

enum { LARGEST_UNSTREAMED = 256 }; /* vectors */
enum { DEEPEST_FUSED = 64 };       /* terms in a row, which bounds the planner's recursion */

static void note_read(Fusion *fusions, const Term *term, const Term *reader, bool as_array)
{
    if (!term)
        return;
    Fusion *fusion = &fusions[term->id];
    fusion->live = true;
    fusion->stored |= as_array;
    fusion->readers += fusion->reader != reader;
    fusion->reader = reader;
}

static void note_reads(Fusion *fusions, const Term *term)
{
    for (int slot = 0; slot < MAX_OPERANDS; slot++)
        note_read(fusions, term->operands[slot], term, term->selects || term->is_neighbour);
    note_read(fusions, term->active, term, false);
    note_read(fusions, term->index, term, true);
    note_read(fusions, term->target, term, true);
    for (int i = 0; i < term->conditions.count; i++)
        note_read(fusions, term->conditions.flags[i], term, true);
}

static bool runs_alike(const Term *term, const Term *reader)
{
    for (int i = 0; i < term->conditions.count; i++)
        if (!conditions_have(&reader->conditions, term->conditions.flags[i]))
            return false;
    return term->conditions.count == reader->conditions.count && term->steady == reader->steady &&
           term->domain.rank == reader->domain.rank;
}

static void find_stored(const Terms *terms, Fusion *fusions)
{
    for (guint id = terms->all->len; id-- > 0;) {
        const Term *term = term_at(terms, id);
        Fusion *fusion = &fusions[id];
        fusion->live |= term->target || term->watched || term->kept;
        if (!fusion->live)
            continue;
        fusion->stored |= term->kept || term->kernel == KERNEL_LOAD || term->kernel == KERNEL_TREE ||
                          term->selects || fusion->readers != 1 || !runs_alike(term, fusion->reader);
        if (!fusion->stored) {
            fusion->depth = (fusions[fusion->reader->id].depth + 1) % DEEPEST_FUSED;
            fusion->stored = fusion->depth == 0;
        }
        note_reads(fusions, term);
    }
}

static bool reads_any(const Fusion *fusions, const Term *term, const bool *changed)
{
    if (!term || fusions[term->id].stored)
        return term && changed[term->id];
    for (int slot = 0; slot < MAX_OPERANDS; slot++)
        if (reads_any(fusions, term->operands[slot], changed))
            return true;
    return false;
}

/* Registers are written in place, in turn. A value that reads one written before it must be ready earlier. */
static void stage_writes(const Terms *terms, Fusion *fusions)
{
    g_autofree bool *changed = g_new0(bool, terms->all->len);
    for (guint id = 0; id < terms->all->len; id++) {
        const Term *write = term_at(terms, id);
        if (!write->target)
            continue;
        const Term *value = write->operands[write->kernel == KERNEL_ALIGN ? 0 : 1];
        fusions[value->id].stored |= reads_any(fusions, value, changed);
        changed[write->target->id] = true;
    }
}

static bool is_outer_axis(const Extent *extent, int axis)
{
    return extent_has(extent, axis) && lane_axis(extent) != axis;
}

static void try_streaming(const Layout *layout, Fusion *fusions, const Term *term)
{
    Fusion *fusion = &fusions[term->id];
    if (fusion->readers != 1 || term->kept || term->kernel == KERNEL_LOAD || term->conditions.count ||
        extent_vectors(layout, &term->extent) <= LARGEST_UNSTREAMED)
        return;
    const Term *reader = fusion->reader, *root = fusions[reader->id].root;
    int axis = fusions[root->id].consumer ? fusions[root->id].streamed : root->domain.axes[0];
    if (reader->selects || reader->is_neighbour || root->target || root->conditions.count ||
        root->steady != term->steady || !is_outer_axis(&root->domain, axis) ||
        !is_outer_axis(&term->extent, axis))
        return;
    fusion->streamed = axis;
    fusion->consumer = root;
}

Fusion *fusion_find(const Terms *terms, const Layout *layout)
{
    Fusion *fusions = g_new0(Fusion, terms->all->len);
    find_stored(terms, fusions);
    stage_writes(terms, fusions);
    for (guint id = terms->all->len; id-- > 0;) {
        Fusion *fusion = &fusions[id];
        fusion->streamed = NO_AXIS;
        if (!fusion->live)
            continue;
        fusion->root = fusion->stored ? term_at(terms, id) : fusions[fusion->reader->id].root;
        if (fusion->stored)
            try_streaming(layout, fusions, term_at(terms, id));
    }
    return fusions;
}
