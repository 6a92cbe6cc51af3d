#include "rtl_model/timing/tasks.h"

#include "rtl_model/netlist/activity.h"

/* An operator node that something reads, perhaps through wiring. */
typedef struct {
    Signal node;
    bool aligned; /* each element of the reader takes the one at its own position */
} Source;

/* The loops over a node's active elements, outermost first, leaving out those of one position. */
typedef struct {
    int depth;
    Axis axes[MAX_RANK];
    ActivePositions positions[MAX_RANK];
} Loops;

static Loops loops_of(Phase phase, Signal node)
{
    Loops loops = {0};
    for (int i = 0; i < node->shape.rank; i++) {
        loops.axes[loops.depth] = node->shape.axes[i];
        loops.positions[loops.depth] = active_positions(phase, node, node->shape.axes[i]);
        loops.depth += loops.positions[loops.depth].count > 1;
    }
    return loops;
}

/* Collects the nodes that work for `signal`. The list also holds the wiring passed, so none is passed twice.
 */
static void find_sources(Phase phase, Signal signal, bool aligned, GArray *sources)
{
    for (unsigned i = 0; i < sources->len; i++) {
        const Source *known = &g_array_index(sources, Source, i);
        if (known->node == signal && (aligned || !known->aligned))
            return;
    }
    g_array_append_vals(sources, &(Source){signal, aligned}, 1);
    if (active_operators(phase, signal))
        return;
    bool moves =
        signal->kind == NODE_SELECT || signal->kind == NODE_MULTIPLEXER || signal->kind == NODE_ALL_BUT_SELF;
    for (int slot = 0; slot < signal->operand_count; slot++)
        find_sources(phase, signal->operands[slot], aligned && !moves, sources);
}

static int last_task(const TaskGraph *graph, Signal node)
{
    return graph->first[node->id] + node_levels(node) - 1;
}

/* The groups are the outer loops that the two nodes share. */
static Feed feed_from(const TaskGraph *graph, Phase phase, const FoldTask *reader, Source source)
{
    Loops ours = loops_of(phase, reader->node), theirs = loops_of(phase, source.node);
    uint64_t groups = 1;
    int shared = 0;
    for (; source.aligned && shared < MIN(ours.depth, theirs.depth) &&
           ours.axes[shared] == theirs.axes[shared] &&
           ours.positions[shared].flag == theirs.positions[shared].flag;
         shared++)
        groups *= ours.positions[shared].count;
    bool leaves_in_a_row = source.aligned && node_family(reader->node) == FAMILY_TREE &&
                           shared == ours.depth && theirs.depth == shared + 1 &&
                           theirs.axes[shared] == reader->node->axis;
    int from = last_task(graph, source.node);
    return (Feed){from, graph->tasks[from].count / groups, reader->count / groups, leaves_in_a_row};
}

static void add_upper_levels(TaskGraph *graph, Signal tree, uint64_t trees)
{
    for (int level = 2; level <= node_levels(tree); level++) {
        Feed feed = {graph->count - 1, tree_level_operators(tree, level - 1),
                     tree_level_operators(tree, level), true};
        graph->tasks[graph->count++] =
            (FoldTask){tree, trees * feed.made, 1, g_memdup2(&feed, sizeof feed), false};
    }
}

/* An operation waits for its operands, and for the flags that choose it among its like. Those may come
 * later in the netlist, but never depend on it. */
static void add_node(TaskGraph *graph, Phase phase, Signal node)
{
    if (graph->first[node->id] != NO_TASK || !active_operators(phase, node))
        return;
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    for (int i = 0; i < node->shape.rank; i++) {
        Signal chooser = active_positions(phase, node, node->shape.axes[i]).flag;
        if (chooser)
            find_sources(phase, chooser, false, sources);
    }
    for (int slot = 0; slot < node->operand_count; slot++)
        find_sources(phase, node->operands[slot], true, sources);

    uint64_t elements = active_elements(phase, node);
    FoldTask task = {.node = node, .count = elements, .feeds = g_new(Feed, sources->len)};
    if (node_family(node) == FAMILY_TREE)
        task.count *= tree_level_operators(node, 1);
    for (unsigned i = 0; i < sources->len; i++) {
        Source source = g_array_index(sources, Source, i);
        add_node(graph, phase, source.node);
        if (graph->first[source.node->id] != NO_TASK)
            task.feeds[task.feed_count++] = feed_from(graph, phase, &task, source);
    }
    graph->first[node->id] = graph->count;
    graph->tasks[graph->count++] = task;
    add_upper_levels(graph, node, elements);
}

static void mark_kept(TaskGraph *graph, Phase phase)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    if (phase->output)
        find_sources(phase, phase->output, false, sources);
    for (const Write *write = phase->writes; write != phase->writes + phase->write_count; write++) {
        find_sources(phase, write->value, false, sources);
        if (write->enable)
            find_sources(phase, write->enable, false, sources);
    }
    for (unsigned i = 0; i < sources->len; i++) {
        Signal node = g_array_index(sources, Source, i).node;
        if (graph->first[node->id] != NO_TASK)
            graph->tasks[last_task(graph, node)].kept = true;
    }
}

TaskGraph *task_graph_new(const Net *net, Phase phase)
{
    TaskGraph *graph = g_new0(TaskGraph, 1);
    graph->first = g_new(int, net->node_count);
    int levels = 1;
    FOR_EACH_NODE (node, net) {
        graph->first[node->id] = NO_TASK;
        levels += node_levels(node);
    }
    graph->tasks = g_new0(FoldTask, levels);
    FOR_EACH_NODE (node, net)
        add_node(graph, phase, node);
    mark_kept(graph, phase);
    return graph;
}

void task_graph_free(TaskGraph *graph)
{
    for (int i = 0; i < graph->count; i++)
        g_free(graph->tasks[i].feeds);
    g_free(graph->tasks);
    g_free(graph->first);
    g_free(graph);
}
