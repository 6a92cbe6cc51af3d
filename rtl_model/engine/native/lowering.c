#include "rtl_model/engine/native/lowering.h"

#include <math.h>

#include "rtl_model/engine/native/bounds.h"

typedef struct {
    const Circuit *circuit;
    Phase phase;
    const Bounds *ports;
    Terms *terms;
    Term **of_node;
    bool *everywhere; /* by node id: a probe needs its inactive elements too */
    bool *written;
} Lowering;

static Term *lower(Lowering *lowering, Signal node);

/* ---- Masks and watches ---- */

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
            mask = terms_both(lowering->terms, mask, wanted.flags[i]);
    return mask;
}

static void watch(Lowering *lowering, Term *term, Signal node, const Guards *active)
{
    if (!node_has_own_point(node) || (circuit_is_fixed(lowering->circuit) && !may_saturate(term)))
        return;
    term->watched = node;
    term->active = terms_both(lowering->terms, guard_mask(lowering, term, active),
                              terms_within(lowering->terms, lane_axis(&term->domain)));
}

/* ---- Nodes ---- */

/* Shifts an operand beforehand, if that is less work than shifting each use of it, or spares a watch. */
static void align_early(Lowering *lowering, Term *term, int slot)
{
    Term *operand = term->operands[slot];
    int shift = term->settings.shifts[slot];
    bool repeated = operand->extent.rank < term->domain.rank || operand->steady;
    if (shift > 0 ? !repeated : shift == 0 || !aligns_safely(term, slot))
        return;
    Term aligned = {.kernel = KERNEL_ALIGN, .operands = {operand}, .domain = operand->extent};
    aligned.settings.shifts[0] = term->settings.shifts[slot];
    for (int i = 0; i < term->conditions.count; i++)
        if (extent_includes(&aligned.domain, &term->conditions.flags[i]->extent))
            aligned.conditions.flags[aligned.conditions.count++] = term->conditions.flags[i];
    term->operands[slot] = terms_add(lowering->terms, aligned);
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
        term.operands[1] = terms_constant(lowering->terms, ldexp(1, node->places));
    }
    for (int slot = 0; slot < node->operand_count && node->kind != NODE_OPERAND; slot++)
        align_early(lowering, &term, slot);
    if (role->needed)
        watch(lowering, &term, node, &role->active);
    if (term.operands[0] && alarm_covers(&term, term.operands[0]))
        term.operands[0]->covered = true;
    return terms_add(lowering->terms, term);
}

/* The tree along tree.along that `tree` has the leaves and settings of. Its domain is that of the result. */
static Term *reduce(Lowering *lowering, Term tree)
{
    const Layout *layout = lowering->terms->layout;
    Term fold = term_beside(&tree, KERNEL_FOLD, NULL, NULL, NULL);
    tree.kernel = KERNEL_TREE;
    tree.extent = tree.domain;
    tree.domain = extent_with(layout, tree.domain, tree.along);
    tree.settings.size = layout->sizes[tree.along];
    tree.settings.across = lane_axis(&tree.domain) == tree.along;
    if (!tree.settings.across)
        return terms_add(lowering->terms, tree);
    tree.extent = extent_with(layout, tree.extent, AXIS_BRANCHES);
    fold.operands[0] = terms_add(lowering->terms, tree);
    fold.along = lane_axis(&fold.domain);
    fold.settings =
        (Settings){.tree = tree.settings.tree, .size = fold.domain.rank ? layout->sizes[fold.along] : 1};
    return terms_add(lowering->terms, fold);
}

static Term *lower_sum(Lowering *lowering, Signal node, Term term)
{
    const int *shifts = lowering->circuit->formats[node->id].shifts;
    Term *bias = term.operands[1];
    Term last = term_beside(&term, bias ? KERNEL_ADD : KERNEL_ALIGN, term.operands[0], bias, NULL);
    last.settings = term.settings = (Settings){.shifts = {shifts[0], shifts[1]}};
    if (axis_size(node->axis) == 1)
        return terms_add(lowering->terms, last);
    term.settings.biased = bias && !circuit_is_fixed(lowering->circuit);
    term.operands[1] = term.settings.biased ? bias : NULL;
    last.operands[0] = reduce(lowering, term);
    last.settings.shifts[0] = 0;
    return bias && !term.settings.biased ? terms_add(lowering->terms, last) : last.operands[0];
}

/* A tree over `yes` where `flag` holds, and over the idle leaf `no` elsewhere. */
static Term *reduce_chosen(Lowering *lowering, Term tree, Term *flag, Term *yes, Value no)
{
    Term leaves = term_beside(&tree, KERNEL_CHOOSE, flag, yes, terms_constant(lowering->terms, no));
    leaves.domain = extent_with(lowering->terms->layout, tree.domain, tree.along);
    tree.operands[0] = terms_add(lowering->terms, leaves);
    tree.operands[1] = tree.operands[2] = NULL;
    return reduce(lowering, tree);
}

/* An index is the least position that has the best value. */
static Term *lower_extreme(Lowering *lowering, Signal node, Term term)
{
    if (axis_size(node->axis) == 1)
        return node->kind == NODE_MINIMUM ? term.operands[0] : terms_constant(lowering->terms, 0);
    term.settings.tree = node->kind == NODE_ARGMAX ? TREE_MAXIMUM : TREE_MINIMUM;
    Term *best = reduce(lowering, term);
    if (node->kind == NODE_MINIMUM)
        return best;
    Term ties = term_beside(&term, KERNEL_EQUAL, term.operands[0], best, NULL);
    ties.domain = extent_with(lowering->terms->layout, term.domain, term.along);
    bool in_one_vector =
        term.domain.rank == 0 && axis_size(node->axis) <= (uint32_t)lowering->terms->layout->lanes;
    term.settings.tree = in_one_vector && circuit_is_fixed(lowering->circuit) ? TREE_FIRST : TREE_MINIMUM;
    if (term.settings.tree == TREE_FIRST) {
        term.operands[0] = terms_add(lowering->terms, ties);
        return reduce(lowering, term);
    }
    Term *position = terms_positions(lowering->terms, term.along);
    return reduce_chosen(lowering, term, terms_add(lowering->terms, ties), position,
                         axis_size(node->axis) - 1);
}

/* A selection reads a row or a single element where it can, and otherwise adds up under the mask. */
static Term *lower_selection(Lowering *lowering, Signal node, Term term)
{
    Term *source = term.operands[0], *index = term.operands[1];
    g_assert(source && index);
    if (axis_size(node->axis) == 1)
        return source;
    if (index->extent.rank > 0 || (term.domain.rank > 0 && lane_axis(&source->extent) == term.along))
        return reduce_chosen(lowering, term, term.operands[2], source, -0.0);
    Term selection = term_beside(&term, KERNEL_ALIGN, source, NULL, NULL);
    selection.along = term.along;
    selection.index = index;
    selection.selects = true;
    return terms_add(lowering->terms, selection);
}

static Term *lower_all_but_self(Lowering *lowering, Signal node, Term term)
{
    Term neighbour = term_beside(&term, KERNEL_ALIGN, term.operands[0], NULL, NULL);
    neighbour.along = term.along;
    neighbour.is_neighbour = true;
    neighbour.other_axis = node->others->size > 1 ? node->others->id : NO_AXIS;
    Term *other = terms_positions(lowering->terms, node->others->id),
         *self = terms_positions(lowering->terms, term.along);
    Term *before_self = terms_add(lowering->terms, term_beside(&term, KERNEL_LESS, other, self, NULL));
    before_self->steady = false; /* or it would be stored whole */
    before_self->conditions = term.conditions;
    Term *same = terms_add(lowering->terms, neighbour);
    neighbour.skip = 1;
    return terms_add(lowering->terms, term_beside(&term, KERNEL_CHOOSE, before_self, same,
                                                  terms_add(lowering->terms, neighbour)));
}

static Term *lower_one_hot(Lowering *lowering, Term term)
{
    g_assert(term.operands[0]);
    term.kernel = KERNEL_EQUAL;
    term.operands[1] = terms_positions(lowering->terms, term.along);
    if (term.operands[0]->extent.rank == 0 && extent_has(&term.domain, term.along))
        term.index = term.operands[0];
    return terms_add(lowering->terms, term);
}

static Term *lower_port(Lowering *lowering, Signal node, Term term)
{
    term.kernel = KERNEL_FETCH;
    term.bounds = lowering->ports[node->kind == NODE_INPUT ? PORT_INPUT : PORT_GOAL];
    term.along = node->shape.count > 1 ? node->shape.axes[0]->id : NO_AXIS;
    term.settings = (Settings){.port = node->kind == NODE_INPUT ? PORT_INPUT : PORT_GOAL,
                               .across = lane_axis(&term.domain) != AXIS_COPIES};
    return terms_add(lowering->terms, term);
}

static Term *bank_of(Lowering *lowering, Signal bank)
{
    Term **known = &lowering->terms->banks[bank->id];
    if (!*known)
        *known = terms_add(lowering->terms, (Term){.kernel = KERNEL_LOAD,
                                                   .domain = extent_of(lowering->terms->layout, &bank->shape),
                                                   .written = lowering->written[bank->id]});
    return *known;
}

/* A flag or an index may steer writes that come after its own, so they read a copy. */
static Term *lower_register(Lowering *lowering, Signal node, Term term)
{
    Term *bank = bank_of(lowering, node);
    term = term_beside(&term, KERNEL_ALIGN, bank, NULL, NULL);
    term.kept = true;
    return node->type != TYPE_NUMBER && bank->written ? terms_add(lowering->terms, term) : bank;
}

static Term *lower_kind(Lowering *lowering, Signal node, Term term)
{
    const Circuit *circuit = lowering->circuit;
    switch (node->kind) {
    case NODE_INPUT:
    case NODE_GOAL:
        return lower_port(lowering, node, term);
    case NODE_CONSTANT:
        return terms_constant(lowering->terms, circuit_value(circuit, node, node->constant));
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
    Term term = {.domain = extent_of(lowering->terms->layout, &node->shape),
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
    Term value = term_beside(bank, KERNEL_ALIGN, lower(lowering, write->value), NULL, NULL);
    value.conditions = conditions_of(lowering, &write->guards);
    value.settings.shifts[0] = circuit_write_shift(lowering->circuit, write);
    watch(lowering, &value, write->bank, &write->guards);
    Term *mask = guard_mask(lowering, &value, &write->guards), *aligned = terms_add(lowering->terms, value);
    Term store = mask ? term_beside(&value, KERNEL_CHOOSE, mask, aligned, bank)
                      : term_beside(&value, KERNEL_ALIGN, aligned, NULL, NULL);
    store.target = bank;
    terms_add(lowering->terms, store);
}

/* A node as its Values: a flag is 0 or 1. */
static Term *keep_values(Lowering *lowering, Signal node)
{
    Term *values = lower(lowering, node);
    Term term = {.kernel = KERNEL_ALIGN,
                 .operands = {values},
                 .domain = extent_of(lowering->terms->layout, &node->shape)};
    if (node->type == TYPE_FLAG)
        term = term_beside(&term, KERNEL_CHOOSE, values, terms_constant(lowering->terms, 1),
                           terms_constant(lowering->terms, 0));
    term.kept = true;
    return terms_add(lowering->terms, term);
}

static ProbeTerms lower_probe(Lowering *lowering, Signal node)
{
    ProbeTerms probe = {0};
    Term *values = keep_values(lowering, node);
    for (int end = 0; end < 2; end++) {
        probe.extremes[end] = terms_add(
            lowering->terms, (Term){.kernel = KERNEL_LOAD, .domain = values->extent, .written = true});
        Term renew = term_beside(values, KERNEL_EXTREME, probe.extremes[end], values, NULL);
        renew.settings.tree = end ? TREE_MAXIMUM : TREE_MINIMUM;
        renew.target = probe.extremes[end];
        terms_add(lowering->terms, renew);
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

Terms *lower_phase(const PlanRequest *request)
{
    const Circuit *circuit = request->circuit;
    Phase phase = request->phase;
    const Probes *probes = request->probes;
    const Net *net = circuit->net;
    g_autofree Term **of_node = g_new0(Term *, net->node_count);
    g_autofree bool *everywhere = g_new0(bool, net->node_count);
    g_autofree bool *written = g_new0(bool, net->node_count);
    Terms *terms = terms_new(&request->layout);
    terms->banks = g_new0(Term *, net->node_count);
    terms->probes = g_new0(ProbeTerms, probes ? probes->count : 0);
    Lowering lowering = {circuit, phase, request->ports, terms, of_node, everywhere, written};

    find_probed_cone(&lowering, probes);
    for (int i = 0; i < phase->write_count; i++)
        written[phase->writes[i].bank->id] = true;
    FOR_EACH_NODE (node, net)
        if (phase->roles[node->id].needed)
            lower(&lowering, node);
    for (size_t i = 0; probes && i < probes->count; i++)
        if (is_probed_in(phase, probes->of[i].node))
            terms->probes[i] = lower_probe(&lowering, probes->of[i].node);
    for (int i = 0; i < phase->write_count; i++)
        lower_write(&lowering, &phase->writes[i]);
    if (phase == &net->recall)
        terms->output = keep_values(&lowering, phase->output);
    return terms;
}
