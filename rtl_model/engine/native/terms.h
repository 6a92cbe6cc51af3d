/* A phase as terms: each is one kernel over an extent. They stand in an order in which they can be evaluated.
 */
#pragma once

#include "rtl_model/engine/native/request.h"

typedef struct Term Term;

/* A term matters only where all of these flags hold. One that lacks the term's lane axis is tested or, if it
 * is a one-hot mask, followed to its position, so the term is evaluated only there. */
typedef struct {
    int count;
    Term *flags[MAX_GUARDS];
} Conditions;

struct Term {
    int id;
    Kernel kernel; /* KERNEL_LOAD for an array that outlasts the cycle */
    Settings settings;
    Term *operands[MAX_OPERANDS];
    Extent domain; /* what the kernel runs over */
    Extent extent; /* of the result: the same, except in a tree */
    Conditions conditions;
    int along; /* the axis of a position, fetch, tree, fold, selection, one-hot mask or neighbour */

    Term *index; /* where a one-hot mask holds, or where a selection reads its operand */
    bool selects;

    /* A neighbour reads its operand at `skip` past the position on another axis, or at `skip` without one. */
    bool is_neighbour;
    int other_axis, skip;

    Signal watched; /* the node whose tally it feeds, or NULL */
    Term *active;   /* the lanes that count there, or NULL for all */
    bool covered;   /* code that wraps around may leave its alarm to a reader or a twin */

    Term *target;  /* the lasting array that it writes at the end of the cycle, or NULL */
    bool written;  /* of a lasting array */
    bool steady;   /* it is the same in every cycle of a call */
    bool kept;     /* it needs an array of its own, whoever reads it */
    Bounds bounds; /* in `fixed`, of its active words */
};

/* The least and the greatest value so far. */
typedef struct {
    Term *extremes[2];
} ProbeTerms;

typedef struct {
    const Layout *layout;
    GPtrArray *all;
    Term **banks;       /* by node id: the registers that the phase uses */
    Term *output;       /* of recall */
    ProbeTerms *probes; /* null for a node that is not in the phase */

    /* Terms that are made once and shared. */
    Term *positions[LAYOUT_AXES], *within[LAYOUT_AXES];
    GPtrArray *conjunctions;
} Terms;

Terms *terms_new(const Layout *layout);
void terms_free(Terms *terms);

/* Appends a copy, and works out its id, bounds, steadiness and, unless it is a tree, its extent. If an
 * earlier term has the same values, it returns that one, and the copy serves only its watch. */
Term *terms_add(Terms *terms, Term term);

/* A term with the domain and conditions of `model`. */
Term term_beside(const Term *model, Kernel kernel, Term *a, Term *b, Term *c);

Term *terms_constant(Terms *terms, Value value);
Term *terms_positions(Terms *terms, int axis);

/* Masks, of which NULL is the one that holds everywhere: the lanes before an axis's end, and an AND. */
Term *terms_within(Terms *terms, int axis);
Term *terms_both(Terms *terms, Term *a, Term *b);

static inline Term *term_at(const Terms *terms, guint id)
{
    return terms->all->pdata[id];
}

bool conditions_have(const Conditions *conditions, const Term *flag);

/* Whether it passes its operand on as it is. */
static inline bool term_is_plain_copy(const Term *term)
{
    return term->kernel == KERNEL_ALIGN && !term->settings.shifts[0] && !term->watched;
}
