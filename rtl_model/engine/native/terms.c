#include "rtl_model/engine/native/terms.h"

#include "rtl_model/engine/native/bounds.h"

enum { LARGEST_TWIN = 64 }; /* vectors */

Terms *terms_new(const Layout *layout)
{
    Terms terms = {layout, g_ptr_array_new_with_free_func(g_free), .conjunctions = g_ptr_array_new()};
    return g_memdup2(&terms, sizeof terms);
}

void terms_free(Terms *terms)
{
    g_ptr_array_unref(terms->all);
    g_ptr_array_unref(terms->conjunctions);
    g_free(terms->banks);
    g_free(terms->probes);
    g_free(terms);
}

bool conditions_have(const Conditions *conditions, const Term *flag)
{
    for (int i = 0; i < conditions->count; i++)
        if (conditions->flags[i] == flag)
            return true;
    return false;
}

static bool is_steady(const Term *term)
{
    if (term->kernel == KERNEL_FETCH || term->written || term->target || term->kept || term->selects ||
        term->is_neighbour)
        return false;
    for (int slot = 0; slot < MAX_OPERANDS; slot++)
        if (term->operands[slot] && !term->operands[slot]->steady)
            return false;
    return !term->watched || (!term->conditions.count && (!term->active || term->active->steady));
}

/* Whether the term's conditions spare it no work, and a twin's array would be small. */
static bool gains_from_twin(const Terms *terms, const Term *term)
{
    int lanes = lane_axis(&term->domain);
    for (int i = 0; i < term->conditions.count; i++) {
        const Term *flag = term->conditions.flags[i];
        if (!extent_has(&flag->extent, lanes) ||
            (flag->index && vectors_along(terms->layout, &term->domain, lanes) > 1))
            return false;
    }
    return term->conditions.count && !term->target && term->kernel != KERNEL_ALIGN &&
           term->kernel != KERNEL_TABLE && term->kernel != KERNEL_CLAMP &&
           extent_vectors(terms->layout, &term->domain) <= LARGEST_TWIN;
}

static bool are_twins(const Term *a, const Term *b)
{
    const Settings *s = &a->settings, *t = &b->settings;
    for (int slot = 0; slot < MAX_OPERANDS; slot++)
        if (a->operands[slot] != b->operands[slot] || s->shifts[slot] != t->shifts[slot])
            return false;
    return a->kernel == b->kernel && a->along == b->along && a->domain.rank == b->domain.rank &&
           extent_includes(&a->domain, &b->domain) && s->bits == t->bits && s->size == t->size &&
           s->tree == t->tree && s->value == t->value;
}

/* An earlier term that gives the same values under no condition, or NULL. */
static Term *twin_of(const Terms *terms, const Term *term)
{
    if (!gains_from_twin(terms, term))
        return NULL;
    for (guint id = term->operands[0]->id; id < terms->all->len; id++) {
        Term *twin = term_at(terms, id);
        if (!twin->conditions.count && !twin->target && are_twins(term, twin))
            return twin;
    }
    return NULL;
}

Term *terms_add(Terms *terms, Term term)
{
    term.id = (int)terms->all->len;
    term.settings.uniform = term.domain.rank == 0;
    if (term.kernel != KERNEL_TREE)
        term.extent = term.domain;
    if ((term.steady = is_steady(&term)))
        term.conditions.count = 0;
    term.bounds = bounds_of(&term);
    Term *twin = twin_of(terms, &term);
    term.covered = twin && twin->watched;
    Term *added = g_memdup2(&term, sizeof term);
    g_ptr_array_add(terms->all, added);
    return twin ? twin : added;
}

Term term_beside(const Term *model, Kernel kernel, Term *a, Term *b, Term *c)
{
    return (Term){
        .kernel = kernel, .operands = {a, b, c}, .domain = model->domain, .conditions = model->conditions};
}

Term *terms_constant(Terms *terms, Value value)
{
    return terms_add(terms, (Term){.kernel = KERNEL_CONSTANT, .settings.value = value});
}

Term *terms_positions(Terms *terms, int axis)
{
    Extent extent = extent_with(terms->layout, (Extent){0}, axis);
    if (!terms->positions[axis])
        terms->positions[axis] =
            extent.rank ? terms_add(terms, (Term){.kernel = KERNEL_POSITION, .domain = extent, .along = axis})
                        : terms_constant(terms, 0);
    return terms->positions[axis];
}

Term *terms_within(Terms *terms, int axis)
{
    if (axis == NO_AXIS || terms->layout->sizes[axis] % terms->layout->lanes == 0)
        return NULL;
    if (!terms->within[axis]) {
        Term *position = terms_positions(terms, axis),
             *size = terms_constant(terms, terms->layout->sizes[axis]);
        terms->within[axis] = terms_add(terms, term_beside(position, KERNEL_LESS, position, size, NULL));
    }
    return terms->within[axis];
}

Term *terms_both(Terms *terms, Term *a, Term *b)
{
    if (!a || !b)
        return a ? a : b;
    for (guint i = 0; i < terms->conjunctions->len; i++) {
        Term *known = terms->conjunctions->pdata[i];
        if (known->operands[0] == a && known->operands[1] == b)
            return known;
    }
    Term term = {.kernel = KERNEL_AND, .operands = {a, b}, .domain = a->extent};
    for (int i = 0; i < b->extent.rank; i++)
        term.domain = extent_with(terms->layout, term.domain, b->extent.axes[i]);
    Term *added = terms_add(terms, term);
    g_ptr_array_add(terms->conjunctions, added);
    return added;
}
