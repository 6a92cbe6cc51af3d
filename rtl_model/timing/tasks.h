/* A phase's active operations as a graph, for folding. A task is one level of one node. Its operations are
 * numbered as schedule_finish says, and start in that order, so "the first n have finished" is all that a
 * reader needs to know. The graph's size follows the nodes, not the operators. */
#pragma once

#include "rtl_model/netlist/net.h"

/* What a task reads of an earlier one. Both fall into the same number of groups, such as the rows of a
 * matrix, and a group reads only its counterpart. At worst there is one group. */
typedef struct {
    int from;
    uint64_t taken, made; /* operations in a group of the earlier task, and of the reader */
    bool pairs;           /* within a group, operation j reads 2j and 2j + 1, and the last one the rest */
} Feed;

typedef struct {
    Signal node;
    uint64_t count; /* of operations; never 0 */
    int feed_count;
    Feed *feeds;
    bool kept; /* a write or the output takes its results, at the end of the cycle */
} FoldTask;

typedef struct {
    int count;
    FoldTask *tasks; /* each after those that feed it, and a node's levels in a row */
    int *first;      /* by node id: the task of its first level, or NO_TASK */
} TaskGraph;

enum { NO_TASK = -1 };

TaskGraph *task_graph_new(const Net *net, Phase phase);
void task_graph_free(TaskGraph *graph);

/* The last operation of the earlier task that must finish before the reader's `operation` starts. */
static inline uint64_t feed_last_needed(const Feed *feed, uint64_t operation)
{
    uint64_t group = operation / feed->made, j = operation % feed->made;
    return group * feed->taken + (feed->pairs && j + 1 < feed->made ? 2 * j + 1 : feed->taken - 1);
}

/* The reader's last operation that reads the result of `operation` of the earlier task. */
static inline uint64_t feed_last_reader(const Feed *feed, uint64_t operation)
{
    uint64_t group = operation / feed->taken, pair = operation % feed->taken / 2;
    return group * feed->made + (feed->pairs ? MIN(pair, feed->made - 1) : feed->made - 1);
}
