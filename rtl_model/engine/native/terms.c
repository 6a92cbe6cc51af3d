#include "rtl_model/engine/native/terms.h"

#include <math.h>

#include "ops/multiplier.h"

#define ANY_WORD 0x1p31

typedef struct {
    const Circuit *circuit;
    Phase phase;
    const Layout *layout;
    Terms terms;
    Term **of_node;
    bool *everywhere; /* by node id: a probe needs its inactive elements too */
    bool *written;
    Term *positions[LAYOUT_AXES], *within[LAYOUT_AXES];
    GPtrArray *conjunctions;
} Lowering;

static Term *lower(Lowering *lowering, Signal node);

bool conditions_have(const Conditions *conditions, const Term *flag)
{
    for (int i = 0; i < conditions->count; i++)
        if (conditions->flags[i] == flag)
            return true;
    return false;
}

/* ---- Adding terms ---- */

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

static Term *add(Lowering *lowering, Term term)
{
    term.id = (int)lowering->terms.all->len;
    term.settings.uniform = term.settings.lut.uniform = term.domain.rank == 0;
    if (term.kernel != KERNEL_TREE)
        term.extent = term.domain;
    if ((term.steady = is_steady(&term)))
        term.conditions.count = 0;
    if (!term.bound)
        term.bound = ANY_WORD;
    Term *added = g_memdup2(&term, sizeof term);
    g_ptr_array_add(lowering->terms.all, added);
    return added;
}

/* A term with the domain and conditions of `model`. */
static Term beside(const Term *model, Kernel kernel, Term *a, Term *b, Term *c)
{
    return (Term){
        .kernel = kernel, .operands = {a, b, c}, .domain = model->domain, .conditions = model->conditions};
}

static Term *constant(Lowering *lowering, Value value)
{
    return add(lowering, (Term){.kernel = KERNEL_CONSTANT, .settings.value = value, .bound = fabs(value)});
}

static Term *positions(Lowering *lowering, int axis)
{
    Extent extent = extent_with(lowering->layout, (Extent){0}, axis);
    if (!lowering->positions[axis])
        lowering->positions[axis] =
            extent.rank ? add(lowering, (Term){.kernel = KERNEL_POSITION, .domain = extent, .along = axis})
                        : constant(lowering, 0);
    return lowering->positions[axis];
}

/* ---- Masks. NULL is the one that holds everywhere. ---- */

static Term *within(Lowering *lowering, int axis)
{
    if (axis == NO_AXIS || lowering->layout->sizes[axis] % lowering->layout->lanes == 0)
        return NULL;
    if (!lowering->within[axis]) {
        Term *position = positions(lowering, axis), *size = constant(lowering, lowering->layout->sizes[axis]);
        lowering->within[axis] = add(lowering, beside(position, KERNEL_LESS, position, size, NULL));
    }
    return lowering->within[axis];
}

static Term *both(Lowering *lowering, Term *a, Term *b)
{
    if (!a || !b)
        return a ? a : b;
    for (guint i = 0; i < lowering->conjunctions->len; i++) {
        Term *known = lowering->conjunctions->pdata[i];
        if (known->operands[0] == a && known->operands[1] == b)
            return known;
    }
    Term term = {.kernel = KERNEL_AND, .operands = {a, b}, .domain = a->extent};
    for (int i = 0; i < b->extent.rank; i++)
        term.domain = extent_with(lowering->layout, term.domain, b->extent.axes[i]);
    Term *added = add(lowering, term);
    g_ptr_array_add(lowering->conjunctions, added);
    return added;
}

static Conditions conditions_of(Lowering *lowering, const Guards *guards)
{
    Conditions conditions = {0};
    for (int i = 0; i < guards->count; i++)
        conditions.flags[conditions.count++] = lower(lowering, guards->flags[i]);
    return conditions;
}

/* What the guards leave to a mask, once the term's conditions have been tested. */
static Term *guard_mask(Lowering *lowering, const Term *term, const Guards *guards)
{
    Conditions wanted = conditions_of(lowering, guards);
    Term *mask = NULL;
    for (int i = 0; i < wanted.count; i++)
        if (!conditions_have(&term->conditions, wanted.flags[i]) ||
            extent_has(&wanted.flags[i]->extent, lane_axis(&term->domain)))
            mask = both(lowering, mask, wanted.flags[i]);
    return mask;
}

/* ---- Watches ---- */

static double aligned_bound(const Term *term, int slot)
{
    return term->operands[slot] ? ceil(ldexp(term->operands[slot]->bound, -term->settings.shifts[slot])) : 0;
}

/* The bound of a result that does not saturate. */
static double exact_bound(const Term *term)
{
    switch (term->kernel) {
    case KERNEL_ADD:
    case KERNEL_SUBTRACT:
        return aligned_bound(term, 0) + aligned_bound(term, 1);
    case KERNEL_ALIGN:
    case KERNEL_OPERAND:
    case KERNEL_DECAY:
        return aligned_bound(term, 0);
    case KERNEL_MULTIPLY:
        return ldexp(term->operands[0]->bound * term->operands[1]->bound, product_shift(term->settings.bits));
    case KERNEL_TREE:
        return aligned_bound(term, 0) * (term->settings.tree == TREE_SUM ? term->settings.size : 1);
    case KERNEL_DIVIDE:
        return ANY_WORD / 2;
    case KERNEL_TABLE:
        return term->settings.table.function == TABLE_LOG ? ANY_WORD : ldexp(1, UNIT_POINT);
    case KERNEL_CLAMP:
        return fmax(fabs(term->settings.value), fabs(term->settings.high));
    case KERNEL_CHOOSE:
        return fmax(aligned_bound(term, 1), aligned_bound(term, 2));
    default:
        return ANY_WORD;
    }
}

static bool may_saturate(const Term *term)
{
    if (term->kernel == KERNEL_ALIGN && term->settings.shifts[0] >= 0)
        return false;
    return exact_bound(term) >= (term->kernel == KERNEL_OPERAND ? 1 << (term->settings.bits - 1) : ANY_WORD);
}

static void watch(Lowering *lowering, Term *term, Signal node, const Guards *active)
{
    if (!node_has_own_point(node) || (circuit_is_fixed(lowering->circuit) && !may_saturate(term)))
        return;
    term->watched = node;
    term->active =
        both(lowering, guard_mask(lowering, term, active), within(lowering, lane_axis(&term->domain)));
}

/* ---- Nodes ---- */

/* Shifts an operand beforehand, if that is less work than shifting each use of it, or spares a watch. */
static void align_early(Lowering *lowering, Term *term, int slot)
{
    Term *operand = term->operands[slot];
    int shift = term->settings.shifts[slot];
    bool repeated = operand->extent.rank < term->domain.rank || operand->steady;
    if (shift > 0 ? !repeated : shift == 0 || aligned_bound(term, slot) >= ANY_WORD)
        return;
    Term aligned = {.kernel = KERNEL_ALIGN, .operands = {operand}, .domain = operand->extent};
    aligned.settings.shifts[0] = term->settings.shifts[slot];
    aligned.bound = aligned_bound(term, slot);
    for (int i = 0; i < term->conditions.count; i++)
        if (extent_includes(&aligned.domain, &term->conditions.flags[i]->extent))
            aligned.conditions.flags[aligned.conditions.count++] = term->conditions.flags[i];
    term->operands[slot] = add(lowering, aligned);
    term->settings.shifts[slot] = 0;
}

static Kernel lanewise_kernel(NodeKind kind)
{
    static const Kernel kernels[NODE_KINDS] = {
        [NODE_ADD] = KERNEL_ADD,         [NODE_SUBTRACT] = KERNEL_SUBTRACT, [NODE_MULTIPLY] = KERNEL_MULTIPLY,
        [NODE_DIVIDE] = KERNEL_DIVIDE,   [NODE_DECAY] = KERNEL_DECAY,       [NODE_TABLE] = KERNEL_TABLE,
        [NODE_LESS] = KERNEL_LESS,       [NODE_CHOOSE] = KERNEL_CHOOSE,     [NODE_EQUAL] = KERNEL_EQUAL,
        [NODE_OPERAND] = KERNEL_OPERAND, [NODE_NEXT] = KERNEL_NEXT,         [NODE_AND] = KERNEL_AND,
        [NODE_OR] = KERNEL_OR,           [NODE_NOT] = KERNEL_NOT,           [NODE_SPREAD] = KERNEL_ALIGN,
        [NODE_SHIFT] = KERNEL_ALIGN,     [NODE_ROUND] = KERNEL_ROUND,       [NODE_CLAMP] = KERNEL_CLAMP};
    return kernels[kind];
}

static Settings lanewise_settings(const Circuit *circuit, Signal node)
{
    const Format *format = &circuit->formats[node->id];
    bool fixed = circuit_is_fixed(circuit);
    Settings settings = {.shifts = {format->shifts[0], format->shifts[1], format->shifts[2]},
                         .lut = format->lut};
    settings.bits = node->kind == NODE_ROUND ? format->point : circuit->arithmetic.mult_bits;
    if (node->kind == NODE_DECAY)
        settings.value = fixed ? format->word : node->beta;
    if (node->kind == NODE_TABLE)
        settings.table = node->table;
    if (node->kind == NODE_NEXT)
        settings.size = node->indexed->size;
    if (node->kind == NODE_CLAMP) {
        settings.value = fixed ? format->low : node->low;
        settings.high = fixed ? format->high : node->high;
    }
    return settings;
}

static Term *lower_lanewise(Lowering *lowering, Signal node, Term term)
{
    const Role *role = &lowering->phase->roles[node->id];
    term.kernel = lanewise_kernel(node->kind);
    term.settings = lanewise_settings(lowering->circuit, node);
    if (node->kind == NODE_SHIFT && !circuit_is_fixed(lowering->circuit)) {
        term.kernel = KERNEL_MULTIPLY;
        term.operands[1] = constant(lowering, ldexp(1, node->places));
    }
    for (int slot = 0; slot < node->operand_count && node->kind != NODE_OPERAND; slot++)
        align_early(lowering, &term, slot);
    term.bound =
        fmin(exact_bound(&term), node->kind == NODE_OPERAND ? 1 << (term.settings.bits - 1) : ANY_WORD);
    if (role->needed)
        watch(lowering, &term, node, &role->active);
    return add(lowering, term);
}

/* The tree along tree.along that `tree` has the leaves and settings of. Its domain is that of the result. */
static Term *reduce(Lowering *lowering, Term tree)
{
    const Layout *layout = lowering->layout;
    Term fold = beside(&tree, KERNEL_FOLD, NULL, NULL, NULL);
    tree.kernel = KERNEL_TREE;
    tree.extent = tree.domain;
    tree.domain = extent_with(layout, tree.domain, tree.along);
    tree.settings.size = layout->sizes[tree.along];
    tree.settings.across = lane_axis(&tree.domain) == tree.along;
    tree.bound = fold.bound = fmin(exact_bound(&tree), ANY_WORD);
    if (!tree.settings.across)
        return add(lowering, tree);
    tree.extent = extent_with(layout, tree.extent, AXIS_BRANCHES);
    fold.operands[0] = add(lowering, tree);
    fold.along = lane_axis(&fold.domain);
    fold.settings =
        (Settings){.tree = tree.settings.tree, .size = fold.domain.rank ? layout->sizes[fold.along] : 1};
    return add(lowering, fold);
}

static Term *lower_sum(Lowering *lowering, Signal node, Term term)
{
    const int *shifts = lowering->circuit->formats[node->id].shifts;
    Term *bias = term.operands[1];
    Term last = beside(&term, bias ? KERNEL_ADD : KERNEL_ALIGN, term.operands[0], bias, NULL);
    last.settings = term.settings = (Settings){.shifts = {shifts[0], shifts[1]}};
    if (node->axis->size == 1)
        return add(lowering, last);
    term.settings.biased = bias && !circuit_is_fixed(lowering->circuit);
    term.operands[1] = term.settings.biased ? bias : NULL;
    last.operands[0] = reduce(lowering, term);
    last.settings.shifts[0] = 0;
    return bias && !term.settings.biased ? add(lowering, last) : last.operands[0];
}

/* A tree over `yes` where `flag` holds, and over the idle leaf `no` elsewhere. */
static Term *reduce_chosen(Lowering *lowering, Term tree, Term *flag, Term *yes, Value no)
{
    Term leaves = beside(&tree, KERNEL_CHOOSE, flag, yes, constant(lowering, no));
    leaves.domain = extent_with(lowering->layout, tree.domain, tree.along);
    tree.operands[0] = add(lowering, leaves);
    tree.operands[1] = tree.operands[2] = NULL;
    return reduce(lowering, tree);
}

/* An index is the least position that has the best value. */
static Term *lower_extreme(Lowering *lowering, Signal node, Term term)
{
    if (node->axis->size == 1)
        return node->kind == NODE_MINIMUM ? term.operands[0] : constant(lowering, 0);
    term.settings.tree = node->kind == NODE_ARGMAX ? TREE_MAXIMUM : TREE_MINIMUM;
    Term *best = reduce(lowering, term);
    if (node->kind == NODE_MINIMUM)
        return best;
    Term ties = beside(&term, KERNEL_EQUAL, term.operands[0], best, NULL);
    ties.domain = extent_with(lowering->layout, term.domain, term.along);
    bool in_one_vector = term.domain.rank == 0 && node->axis->size <= (uint32_t)lowering->layout->lanes;
    term.settings.tree = in_one_vector && circuit_is_fixed(lowering->circuit) ? TREE_FIRST : TREE_MINIMUM;
    if (term.settings.tree == TREE_FIRST) {
        term.operands[0] = add(lowering, ties);
        return reduce(lowering, term);
    }
    Term *position = positions(lowering, term.along);
    return reduce_chosen(lowering, term, add(lowering, ties), position, node->axis->size - 1);
}

/* A selection reads a row or a single element where it can, and otherwise adds up under the mask. */
static Term *lower_selection(Lowering *lowering, Signal node, Term term)
{
    Term *source = term.operands[0], *index = term.operands[1];
    if (node->axis->size == 1)
        return source;
    if (index->extent.rank > 0 || (term.domain.rank > 0 && lane_axis(&source->extent) == term.along))
        return reduce_chosen(lowering, term, term.operands[2], source, -0.0);
    Term selection = beside(&term, KERNEL_ALIGN, source, NULL, NULL);
    selection.along = term.along;
    selection.index = index;
    selection.selects = true;
    return add(lowering, selection);
}

static Term *lower_all_but_self(Lowering *lowering, Signal node, Term term)
{
    Term neighbour = beside(&term, KERNEL_ALIGN, term.operands[0], NULL, NULL);
    neighbour.along = term.along;
    neighbour.is_neighbour = true;
    neighbour.other_axis = node->others->size > 1 ? node->others->id : NO_AXIS;
    Term *other = positions(lowering, node->others->id), *self = positions(lowering, term.along);
    Term *before_self = add(lowering, beside(&term, KERNEL_LESS, other, self, NULL));
    before_self->steady = false; /* or it would be stored whole */
    before_self->conditions = term.conditions;
    Term *same = add(lowering, neighbour);
    neighbour.skip = 1;
    return add(lowering, beside(&term, KERNEL_CHOOSE, before_self, same, add(lowering, neighbour)));
}

static Term *lower_one_hot(Lowering *lowering, Term term)
{
    term.kernel = KERNEL_EQUAL;
    term.operands[1] = positions(lowering, term.along);
    if (term.operands[0]->extent.rank == 0 && extent_has(&term.domain, term.along))
        term.index = term.operands[0];
    return add(lowering, term);
}

static Term *lower_port(Lowering *lowering, Signal node, Term term)
{
    term.kernel = KERNEL_FETCH;
    term.along = node->shape.count > 1 ? node->shape.axes[0]->id : NO_AXIS;
    term.settings = (Settings){.port = node->kind == NODE_INPUT ? PORT_INPUT : PORT_GOAL,
                               .across = lane_axis(&term.domain) != AXIS_COPIES};
    return add(lowering, term);
}

static Term *bank_of(Lowering *lowering, Signal bank)
{
    Term **known = &lowering->terms.banks[bank->id];
    if (!*known)
        *known = add(lowering, (Term){.kernel = KERNEL_LOAD,
                                      .domain = extent_of(lowering->layout, &bank->shape),
                                      .written = lowering->written[bank->id]});
    return *known;
}

/* A flag or an index may steer writes that come after its own, so they read a copy. */
static Term *lower_register(Lowering *lowering, Signal node, Term term)
{
    Term *bank = bank_of(lowering, node);
    term = beside(&term, KERNEL_ALIGN, bank, NULL, NULL);
    term.kept = true;
    return node->type != TYPE_NUMBER && bank->written ? add(lowering, term) : bank;
}

static Term *lower_kind(Lowering *lowering, Signal node, Term term)
{
    const Circuit *circuit = lowering->circuit;
    switch (node->kind) {
    case NODE_INPUT:
    case NODE_GOAL:
        return lower_port(lowering, node, term);
    case NODE_CONSTANT:
        return constant(lowering, circuit_value(circuit, node, node->constant));
    case NODE_REGISTER:
        return lower_register(lowering, node, term);
    case NODE_SUM:
        return lower_sum(lowering, node, term);
    case NODE_MINIMUM:
    case NODE_ARGMIN:
    case NODE_ARGMAX:
        return lower_extreme(lowering, node, term);
    case NODE_SELECT:
    case NODE_MULTIPLEXER:
        return lower_selection(lowering, node, term);
    case NODE_ONE_HOT:
        return lower_one_hot(lowering, term);
    case NODE_ALL_BUT_SELF:
        return lower_all_but_self(lowering, node, term);
    default:
        return lower_lanewise(lowering, node, term);
    }
}

static Term *lower(Lowering *lowering, Signal node)
{
    if (lowering->of_node[node->id])
        return lowering->of_node[node->id];
    Term term = {.domain = extent_of(lowering->layout, &node->shape),
                 .along = node->axis ? node->axis->id : NO_AXIS};
    if (node_family(node) != FAMILY_SOURCE && !lowering->everywhere[node->id])
        term.conditions = conditions_of(lowering, &lowering->phase->roles[node->id].active);
    for (int slot = 0; slot < node->operand_count; slot++)
        term.operands[slot] = lower(lowering, node->operands[slot]);
    return lowering->of_node[node->id] = lower_kind(lowering, node, term);
}

/* ---- What a cycle leaves behind ---- */

/* A write's last operand but one is the new value, in a term of its own, which the planner may evaluate
 * early. */
static void lower_write(Lowering *lowering, const Write *write)
{
    Term *bank = bank_of(lowering, write->bank);
    Term value = beside(bank, KERNEL_ALIGN, lower(lowering, write->value), NULL, NULL);
    value.conditions = conditions_of(lowering, &write->guards);
    value.settings.shifts[0] = circuit_write_shift(lowering->circuit, write);
    watch(lowering, &value, write->bank, &write->guards);
    Term *mask = guard_mask(lowering, &value, &write->guards), *aligned = add(lowering, value);
    Term store = mask ? beside(&value, KERNEL_CHOOSE, mask, aligned, bank)
                      : beside(&value, KERNEL_ALIGN, aligned, NULL, NULL);
    store.target = bank;
    add(lowering, store);
}

/* A node as its Values: a flag is 0 or 1. */
static Term *keep_values(Lowering *lowering, Signal node)
{
    Term *values = lower(lowering, node);
    Term term = {
        .kernel = KERNEL_ALIGN, .operands = {values}, .domain = extent_of(lowering->layout, &node->shape)};
    if (node->type == TYPE_FLAG)
        term = beside(&term, KERNEL_CHOOSE, values, constant(lowering, 1), constant(lowering, 0));
    term.kept = true;
    return add(lowering, term);
}

static ProbeTerms lower_probe(Lowering *lowering, Signal node)
{
    ProbeTerms probe = {0};
    Term *values = keep_values(lowering, node);
    for (int end = 0; end < 2; end++) {
        probe.extremes[end] =
            add(lowering, (Term){.kernel = KERNEL_LOAD, .domain = values->extent, .written = true});
        Term renew = beside(values, KERNEL_EXTREME, probe.extremes[end], values, NULL);
        renew.settings.tree = end ? TREE_MAXIMUM : TREE_MINIMUM;
        renew.target = probe.extremes[end];
        add(lowering, renew);
    }
    return probe;
}

/* A guard is evaluated everywhere already, as is all that it reads. */
static void find_probed_cone(Lowering *lowering, const Probes *probes)
{
    const Net *net = lowering->circuit->net;
    for (size_t i = 0; probes && i < probes->count; i++)
        lowering->everywhere[probes->of[i].node->id] = is_probed_in(lowering->phase, probes->of[i].node);
    for (int id = net->node_count - 1; id >= 0; id--)
        for (int slot = 0; lowering->everywhere[id] && slot < net->nodes[id]->operand_count; slot++)
            lowering->everywhere[net->nodes[id]->operands[slot]->id] = true;
}

Terms terms_make(const Circuit *circuit, Phase phase, const Layout *layout, const Probes *probes)
{
    const Net *net = circuit->net;
    g_autofree Term **of_node = g_new0(Term *, net->node_count);
    g_autofree bool *everywhere = g_new0(bool, net->node_count);
    g_autofree bool *written = g_new0(bool, net->node_count);
    g_autoptr(GPtrArray) conjunctions = g_ptr_array_new();
    Terms terms = {g_ptr_array_new_with_free_func(g_free), g_new0(Term *, net->node_count),
                   .probes = g_new0(ProbeTerms, probes ? probes->count : 0)};
    Lowering lowering = {circuit, phase,      layout,  terms,
                         of_node, everywhere, written, .conjunctions = conjunctions};

    find_probed_cone(&lowering, probes);
    for (int i = 0; i < phase->write_count; i++)
        written[phase->writes[i].bank->id] = true;
    FOR_EACH_NODE (node, net)
        if (phase->roles[node->id].needed)
            lower(&lowering, node);
    for (size_t i = 0; probes && i < probes->count; i++)
        if (is_probed_in(phase, probes->of[i].node))
            terms.probes[i] = lower_probe(&lowering, probes->of[i].node);
    for (int i = 0; i < phase->write_count; i++)
        lower_write(&lowering, &phase->writes[i]);
    if (phase == &net->recall)
        terms.output = keep_values(&lowering, phase->output);
    return terms;
}

void terms_clear(Terms *terms)
{
    g_ptr_array_unref(terms->all);
    g_free(terms->banks);
    g_free(terms->probes);
}
