#include "study/baselines/sample_tree.h"

#include <math.h>

#include "study/baselines/method.h"

enum { LEAF_SAMPLES = 16 };

/* It holds the samples order[first] to order[end - 1]. Its children are nodes 2i + 1 and 2i + 2. */
typedef struct {
    uint32_t first, end;
    double widest;
} TreeNode;

struct SampleTree {
    const double *points, *widths;
    uint32_t size;
    uint32_t *order;
    size_t leaves; /* a power of two; they are the last nodes */
    TreeNode *nodes;
    double *lows, *highs; /* each node's box */
};

static const double *point_of(const SampleTree *tree, size_t sample)
{
    return tree->points + sample * tree->size;
}

static bool is_leaf(const SampleTree *tree, size_t node)
{
    return node + 1 >= tree->leaves;
}

/* Returns the box's longest axis. */
static uint32_t fit_box(SampleTree *tree, size_t node)
{
    double *low = tree->lows + node * tree->size, *high = tree->highs + node * tree->size;
    uint32_t longest = 0;
    for (uint32_t axis = 0; axis < tree->size; axis++) {
        low[axis] = INFINITY;
        high[axis] = -INFINITY;
        for (uint32_t i = tree->nodes[node].first; i < tree->nodes[node].end; i++) {
            low[axis] = MIN(low[axis], point_of(tree, tree->order[i])[axis]);
            high[axis] = MAX(high[axis], point_of(tree, tree->order[i])[axis]);
        }
        if (high[axis] - low[axis] > high[longest] - low[longest])
            longest = axis;
    }
    return longest;
}

typedef struct {
    const SampleTree *tree;
    uint32_t axis;
} Along;

static int compare_along(const void *first, const void *second, void *context)
{
    const Along *along = context;
    double a = point_of(along->tree, *(const uint32_t *)first)[along->axis];
    double b = point_of(along->tree, *(const uint32_t *)second)[along->axis];
    return (a > b) - (a < b);
}

static void build(SampleTree *tree, size_t node, uint32_t first, uint32_t end)
{
    tree->nodes[node] = (TreeNode){first, end, 1};
    Along along = {tree, fit_box(tree, node)};
    if (is_leaf(tree, node))
        return;
    g_qsort_with_data(tree->order + first, (int)(end - first), sizeof(uint32_t), compare_along, &along);
    uint32_t middle = first + (end - first) / 2;
    build(tree, 2 * node + 1, first, middle);
    build(tree, 2 * node + 2, middle, end);
}

SampleTree *sample_tree_new(const double *points, uint32_t count, uint32_t size)
{
    SampleTree *tree = g_new(SampleTree, 1);
    *tree = (SampleTree){.points = points, .size = size, .order = g_new(uint32_t, count), .leaves = 1};
    for (uint32_t i = 0; i < count; i++)
        tree->order[i] = i;
    while (tree->leaves * LEAF_SAMPLES < count)
        tree->leaves *= 2;
    tree->nodes = g_new(TreeNode, 2 * tree->leaves);
    tree->lows = g_new(double, 2 * tree->leaves * size);
    tree->highs = g_new(double, 2 * tree->leaves * size);
    build(tree, 0, 0, count);
    return tree;
}

void sample_tree_free(SampleTree *tree)
{
    if (!tree)
        return;
    g_free(tree->order);
    g_free(tree->nodes);
    g_free(tree->lows);
    g_free(tree->highs);
    g_free(tree);
}

void sample_tree_set_widths(SampleTree *tree, const double *widths)
{
    tree->widths = widths;
    for (TreeNode *node = tree->nodes; node < tree->nodes + 2 * tree->leaves - 1; node++) {
        node->widest = 0;
        for (uint32_t i = node->first; i < node->end; i++)
            node->widest = MAX(node->widest, widths[tree->order[i]]);
    }
}

typedef struct {
    const SampleTree *tree;
    const double *point;
    Reach reach;
    double limit; /* it shrinks as nearer samples turn up */
    Neighbour *found;
    uint32_t count;
} Search;

/* No sample in the node is less remote. */
static double least_remoteness(const Search *search, size_t node)
{
    const SampleTree *tree = search->tree;
    const double *low = tree->lows + node * tree->size, *high = tree->highs + node * tree->size;
    double sum = 0;
    for (uint32_t axis = 0; axis < tree->size; axis++) {
        double raised = MAX(search->point[axis], low[axis]);
        double gap = search->point[axis] - MIN(raised, high[axis]);
        sum += gap * gap;
    }
    return sum / tree->nodes[node].widest;
}

/* Keeps the list in order, and drops from its end what is no longer wanted. */
static void admit(Search *search, Neighbour neighbour)
{
    Neighbour *list = search->found;
    uint32_t place = MIN(search->count, search->reach.most - 1);
    search->count = place + 1;
    for (; place > 0 && list[place - 1].remoteness > neighbour.remoteness; place--)
        list[place] = list[place - 1];
    list[place] = neighbour;

    search->limit = list[0].remoteness * search->reach.factor + search->reach.margin;
    while (search->count > 1 && list[search->count - 1].remoteness > search->limit)
        search->count--;
    if (search->count == search->reach.most)
        search->limit = list[search->count - 1].remoteness;
}

static void search_leaf(Search *search, const TreeNode *leaf)
{
    const SampleTree *tree = search->tree;
    for (uint32_t i = leaf->first; i < leaf->end; i++) {
        uint32_t sample = tree->order[i];
        double distance = squared_distance(search->point, point_of(tree, sample), tree->size);
        Neighbour neighbour = {sample, tree->widths ? distance / tree->widths[sample] : distance};
        if (neighbour.remoteness <= search->limit && sample != search->reach.except)
            admit(search, neighbour);
    }
}

static void search_node(Search *search, size_t node)
{
    if (is_leaf(search->tree, node)) {
        search_leaf(search, &search->tree->nodes[node]);
        return;
    }
    size_t left = 2 * node + 1;
    double bounds[] = {least_remoteness(search, left), least_remoteness(search, left + 1)};
    size_t nearer = bounds[1] < bounds[0];
    if (bounds[nearer] <= search->limit)
        search_node(search, left + nearer);
    if (bounds[1 - nearer] <= search->limit)
        search_node(search, left + 1 - nearer);
}

uint32_t sample_tree_search(const SampleTree *tree, const double *point, Reach reach, Neighbour *found)
{
    Search search = {tree, point, reach, INFINITY, found, 0};
    search_node(&search, 0);
    return search.count;
}
