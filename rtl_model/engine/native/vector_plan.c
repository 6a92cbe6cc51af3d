#include "rtl_model/engine/native/vector_plan.h"

#include "rtl_model/engine/native/fusion.h"
#include "rtl_model/engine/native/lowering.h"

/* More than any machine has, and small enough that sums of such sizes cannot overflow. */
#define MOST_VECTORS 0x1p40

typedef struct {
    VectorPlan *plan;
    const Terms *terms;
    const Fusion *fusions;
    int *arrays; /* by term id */

    /* The sweep being written, and the instruction that has each term's value in it. */
    const Term *root;
    GArray *instructions;
    GHashTable *values;
} Planner;

size_t access_stride(const Access *access, int axis)
{
    for (int i = 0; i < access->rank; i++)
        if (access->moves[i].axis == axis)
            return access->moves[i].stride;
    return 0;
}

/* ---- Arrays ---- */

/* The index that one of the term's one-hot conditions holds an axis to, or NULL. */
static const Term *pinning_flag(const Term *term, int axis)
{
    for (int i = 0; i < term->conditions.count; i++)
        if (term->conditions.flags[i]->index && term->conditions.flags[i]->along == axis)
            return term->conditions.flags[i];
    return NULL;
}

/* Without the outer axes on which only one position is in use at a time. */
static Extent held_extent(const Planner *planner, const Term *term, Extent extent)
{
    Extent held = extent;
    for (int i = 0; i < extent.rank - 1; i++)
        if (pinning_flag(term, extent.axes[i]) || planner->fusions[term->id].streamed == extent.axes[i])
            held = extent_without(held, extent.axes[i]);
    return held;
}

static int add_array(VectorPlan *plan, const Extent *extent, int layers)
{
    const Layout *layout = &plan->layout;
    Array array = {.first = plan->vectors, .whole = {.array = (int)plan->arrays->len, .rank = extent->rank}};
    array.vectors = (size_t)MIN(extent_vectors(layout, extent) * layers, MOST_VECTORS);
    size_t stride = layout->lanes;
    for (int i = extent->rank - 1; i >= 0; i--) {
        array.whole.moves[i].axis = extent->axes[i];
        array.whole.moves[i].stride = i == extent->rank - 1 ? 1 : stride;
        stride *= vectors_along(layout, extent, extent->axes[i]);
    }
    if (lane_axis(extent) == AXIS_BRANCHES)
        array.whole.rank--;
    plan->vectors += array.vectors;
    g_array_append_val(plan->arrays, array);
    return array.whole.array;
}

static int array_of(Planner *planner, const Term *term)
{
    if (!term)
        return NONE;
    int *array = &planner->arrays[term->id];
    if (*array == NONE) {
        Extent extent = held_extent(planner, term, term->extent);
        *array = add_array(planner->plan, &extent, 1);
        Array *added = &g_array_index(planner->plan->arrays, Array, *array);
        added->lasting = term->kernel == KERNEL_LOAD || term == planner->terms->output;
        added->written = term->written;
    }
    return *array;
}

static Access whole(Planner *planner, const Term *term)
{
    int array = array_of(planner, term);
    return plan_array(planner->plan, array)->whole;
}

/* ---- Instructions ---- */

static Instruction instruction_of(Kernel kernel)
{
    return (Instruction){
        kernel,           .operands = {NONE, NONE, NONE}, .watch = NONE,        .active = NONE,
        .along = NO_AXIS, .access.array = NONE,           .waiting.array = NONE};
}

static int append(Planner *planner, Instruction instruction)
{
    g_array_append_val(planner->instructions, instruction);
    return (int)planner->instructions->len - 1;
}

static int load(Planner *planner, const Term *term, const Term *neighbour)
{
    Instruction instruction = instruction_of(KERNEL_LOAD);
    Access *access = &instruction.access;
    *access = whole(planner, term);
    int lanes = lane_axis(&term->extent);
    access->broadcast = lanes != NO_AXIS && lanes != lane_axis(&planner->root->domain);
    for (int i = 0; neighbour && i < access->rank; i++) {
        if (access->moves[i].axis != neighbour->along)
            continue;
        access->broadcast |= lanes == neighbour->along;
        access->offset = neighbour->skip * access->moves[i].stride;
        access->moves[i].axis = neighbour->other_axis;
        if (neighbour->other_axis == NO_AXIS)
            access->moves[i] = access->moves[--access->rank];
        break;
    }
    return append(planner, instruction);
}

/* The trees that are under way at once are those along the axes inside the tree's own. */
static void add_waiting_branches(Planner *planner, const Term *tree, Instruction *instruction)
{
    Extent inside = held_extent(planner, tree, tree->domain);
    while (extent_has(&inside, tree->along))
        inside = extent_without(inside, inside.axes[0]);
    int levels = ceiling_log2(vectors_along(&planner->plan->layout, &tree->domain, tree->along) + 1) + 1;
    int array = add_array(planner->plan, &inside, levels);
    instruction->waiting = plan_array(planner->plan, array)->whole;
    instruction->level_stride = plan_array(planner->plan, array)->vectors / levels;
}

static int value_of(Planner *planner, const Term *term);

static int evaluate(Planner *planner, const Term *term)
{
    if (term->is_neighbour)
        return load(planner, term->operands[0], term);
    if (term_is_plain_copy(term))
        return value_of(planner, term->operands[0]);
    Instruction instruction = instruction_of(term->kernel);
    instruction.settings = term->settings;
    instruction.covered = term->covered;
    if (term->kernel >= KERNEL_POSITION)
        instruction.along = term->along;
    if (term->kernel == KERNEL_FOLD) {
        instruction.access = whole(planner, term->operands[0]);
        instruction.settings.uniform = !access_stride(&instruction.access, term->along);
        return append(planner, instruction);
    }
    for (int slot = 0; slot < MAX_OPERANDS; slot++)
        instruction.operands[slot] = value_of(planner, term->operands[slot]);
    instruction.active = value_of(planner, term->active);
    if (term->watched) {
        instruction.watch = (int)planner->plan->watched->len;
        g_ptr_array_add(planner->plan->watched, (void *)term->watched);
    }
    if (term->kernel == KERNEL_TREE) {
        instruction.access = whole(planner, term);
        if (planner->plan->ideal)
            add_waiting_branches(planner, term, &instruction);
    }
    return append(planner, instruction);
}

static int value_of(Planner *planner, const Term *term)
{
    void *known;
    if (!term)
        return NONE;
    if (g_hash_table_lookup_extended(planner->values, term, NULL, &known))
        return GPOINTER_TO_INT(known);
    int value = planner->fusions[term->id].stored ? load(planner, term, NULL) : evaluate(planner, term);
    g_hash_table_insert(planner->values, (void *)term, GINT_TO_POINTER(value));
    return value;
}

static GArray *instructions_for(Planner *planner, const Term *root)
{
    planner->root = root;
    planner->instructions = g_array_new(FALSE, FALSE, sizeof(Instruction));
    g_hash_table_remove_all(planner->values);
    Instruction store = instruction_of(KERNEL_STORE);
    store.operands[0] = evaluate(planner, root);
    store.access = whole(planner, root->target ? root->target : root);
    if (root->kernel != KERNEL_TREE)
        append(planner, store);
    return planner->instructions;
}

/* ---- Statements ---- */

static void statement_free(void *pointer)
{
    Statement *statement = pointer;
    g_clear_pointer(&statement->body, g_ptr_array_unref);
    g_clear_pointer(&statement->instructions, g_array_unref);
    g_free(statement);
}

/* Appends a statement and returns its body. */
static GPtrArray *open_statement(GPtrArray *block, Statement statement)
{
    statement.body = g_ptr_array_new_with_free_func(statement_free);
    g_ptr_array_add(block, g_memdup2(&statement, sizeof statement));
    return statement.body;
}

/* A term's loops as they are opened: the block that comes next, and the axes that have no position yet. */
typedef struct {
    const Term *term;
    GPtrArray *block;
    Extent open;
} Nest;

static Loop take_loop(const Planner *planner, Nest *nest, int axis)
{
    const Layout *layout = &planner->plan->layout;
    const Extent *domain = &nest->term->domain;
    if (!extent_has(&nest->open, axis))
        return (Loop){NO_AXIS, 1, 1};
    nest->open = extent_without(nest->open, axis);
    return (Loop){axis, vectors_along(layout, domain, axis), axis == lane_axis(domain) ? layout->lanes : 1};
}

static void open_for(const Planner *planner, Nest *nest, int axis)
{
    if (extent_has(&nest->open, axis))
        nest->block =
            open_statement(nest->block, (Statement){STATEMENT_FOR, .loop = take_loop(planner, nest, axis)});
}

static void open_at(Planner *planner, Nest *nest, Loop loop, const Term *index)
{
    nest->block = open_statement(nest->block,
                                 (Statement){STATEMENT_AT, .loop = loop, .subject = whole(planner, index)});
}

/* Conditions that have the lane axis are left to masks, but a one-hot one still narrows it to a vector. */
static void open_conditions(Planner *planner, Nest *nest)
{
    const Term *term = nest->term;
    for (int i = 0; i < term->domain.rank; i++) {
        int axis = term->domain.axes[i];
        const Term *flag = pinning_flag(term, axis);
        if (flag && vectors_along(&planner->plan->layout, &term->domain, axis) > 1)
            open_at(planner, nest, take_loop(planner, nest, axis), flag->index);
    }
    for (int rank = 0; rank <= MAX_RANK; rank++) {
        for (int i = 0; i < term->conditions.count; i++) {
            const Term *flag = term->conditions.flags[i];
            if (flag->extent.rank != rank || extent_has(&flag->extent, lane_axis(&term->domain)) ||
                flag == pinning_flag(term, flag->along))
                continue;
            /* The loops keep their order, which a tree's waiting branches rely on. */
            while (rank && nest->open.rank && extent_has(&nest->open, lane_axis(&flag->extent)))
                open_for(planner, nest, nest->open.axes[0]);
            for (int j = 0; j < rank; j++)
                open_for(planner, nest, flag->extent.axes[j]);
            nest->block =
                open_statement(nest->block, (Statement){STATEMENT_IF, .subject = whole(planner, flag)});
        }
    }
}

static void schedule(Planner *planner, GPtrArray *block, const Term *term)
{
    Nest nest = {term, block, extent_without(term->domain, planner->fusions[term->id].streamed)};
    open_conditions(planner, &nest);
    if (term->selects)
        open_at(planner, &nest, (Loop){term->along, planner->plan->layout.sizes[term->along], 1},
                term->index);
    for (int id = 0; id < term->id; id++) {
        if (planner->fusions[id].consumer == term) {
            open_for(planner, &nest, planner->fusions[id].streamed);
            schedule(planner, nest.block, term_at(planner->terms, id));
        }
    }
    Statement sweep = {STATEMENT_SWEEP, .loop = take_loop(planner, &nest, lane_axis(&term->domain))};
    sweep.rows = take_loop(planner, &nest, lane_axis(&nest.open));
    while (nest.open.rank)
        open_for(planner, &nest, nest.open.axes[0]);
    sweep.instructions = instructions_for(planner, term);
    g_ptr_array_add(nest.block, g_memdup2(&sweep, sizeof sweep));
}

static void schedule_all(Planner *planner, bool writes)
{
    for (guint id = 0; id < planner->terms->all->len; id++) {
        const Term *term = term_at(planner->terms, id);
        const Fusion *fusion = &planner->fusions[id];
        if (fusion->stored && !fusion->consumer && term->kernel != KERNEL_LOAD && writes == !!term->target)
            schedule(planner, term->steady ? planner->plan->prologue : planner->plan->cycle, term);
    }
}

static void find_lasting_arrays(Planner *planner, const Net *net)
{
    VectorPlan *plan = planner->plan;
    const Terms *terms = planner->terms;
    plan->banks = g_new(int, net->node_count);
    FOR_EACH_NODE (node, net)
        plan->banks[node->id] = array_of(planner, terms->banks[node->id]);
    plan->output = array_of(planner, terms->output);
    plan->probes = g_new(ProbeArrays, plan->probe_count);
    for (size_t i = 0; i < plan->probe_count; i++)
        for (int end = 0; end < 2; end++)
            plan->probes[i].extremes[end] = array_of(planner, terms->probes[i].extremes[end]);
}

VectorPlan *vector_plan_new(const PlanRequest *request)
{
    VectorPlan *plan = g_new0(VectorPlan, 1);
    *plan = (VectorPlan){.ideal = !circuit_is_fixed(request->circuit),
                         .layout = request->layout,
                         .prologue = g_ptr_array_new_with_free_func(statement_free),
                         .cycle = g_ptr_array_new_with_free_func(statement_free),
                         .arrays = g_array_new(FALSE, FALSE, sizeof(Array)),
                         .watched = g_ptr_array_new(),
                         .probe_count = request->probes ? request->probes->count : 0};
    Terms *terms = lower_phase(request);
    g_autofree Fusion *fusions = fusion_find(terms, &plan->layout);
    g_autofree int *arrays = g_new(int, terms->all->len);
    for (guint id = 0; id < terms->all->len; id++)
        arrays[id] = NONE;
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    Planner planner = {plan, terms, fusions, arrays, .values = values};

    find_lasting_arrays(&planner, request->circuit->net);
    schedule_all(&planner, false);
    schedule_all(&planner, true);
    terms_free(terms);
    return plan;
}

void vector_plan_free(VectorPlan *plan)
{
    if (!plan)
        return;
    g_ptr_array_unref(plan->prologue);
    g_ptr_array_unref(plan->cycle);
    g_array_unref(plan->arrays);
    g_ptr_array_unref(plan->watched);
    g_free(plan->banks);
    g_free(plan->probes);
    g_free(plan);
}
