#include "rtl_model/timing/folding.h"

#include "rtl_model/timing/planning.h"

/* No one priority is best, so both are tried: the shorter cycle wins, and then the smaller store. */
static void choose_timetable(Folding *folding, const CostLibrary *library, Counts limits, bool serial)
{
    Timetable *best = timetable_new(folding->graph, library, limits, serial, PRIORITY_LONGEST_WAY);
    Timetable *other = timetable_new(folding->graph, library, limits, serial, PRIORITY_DEEPEST);
    bool other_wins = timetable_end(other) == timetable_end(best)
                          ? timetable_waiting_results(other) < timetable_waiting_results(best)
                          : timetable_end(other) < timetable_end(best);
    folding->timetable = other_wins ? other : best;
    timetable_free(other_wins ? best : other);
    folding->units = timetable_units(folding->timetable);
    folding->waiting_results = timetable_waiting_results(folding->timetable);
}

static void time_node(Schedule *schedule, Signal node, const CostLibrary *library)
{
    const Folding *folding = schedule->folding;
    NodeTime *time = &schedule->nodes[node->id];
    int first = folding->graph->first[node->id];
    if (first == NO_TASK) {
        for (int slot = 0; slot < node->operand_count; slot++)
            time->end = MAX(time->end, schedule->nodes[node->operands[slot]->id].end);
        time->first = time->start = time->end;
        return;
    }
    int last = first + node_levels(node) - 1;
    time->delay = node_delay(node, library);
    time->first = timetable_finish(folding->timetable, first, 0) - time->delay;
    time->end = timetable_finish(folding->timetable, last, folding->graph->tasks[last].count - 1);
    time->start = time->end - (uint64_t)node_levels(node) * time->delay;
}

static void find_path(Schedule *schedule)
{
    const TaskGraph *graph = schedule->folding->graph;
    g_autofree Arrival *arrivals = g_new0(Arrival, graph->count);
    g_autofree Signal *previous = g_new(Signal, schedule->net->node_count);
    Arrival finish = {0};
    for (int id = 0; id < graph->count; id++) {
        const FoldTask *task = &graph->tasks[id];
        Arrival *arrival = &arrivals[id];
        for (int i = 0; i < task->feed_count; i++)
            arrival_keep_later(arrival, &arrivals[task->feeds[i].from]);
        if (graph->first[task->node->id] == id)
            previous[task->node->id] = arrival->last;
        arrival->last = task->node;
        arrival->time += schedule->nodes[task->node->id].delay;
        arrival->operators.of[node_operator(task->node)]++;
        arrival_keep_later(&finish, arrival);
    }
    schedule->folding->ample_time = MAX(finish.time, 1);
    schedule_trace_path(schedule, &finish, previous);
}

Schedule *schedule_folded(const Net *net, Phase phase, const CostLibrary *library, Counts limits, bool serial)
{
    Schedule *schedule = schedule_blank(net, phase);
    Folding *folding = schedule->folding = g_new(Folding, 1);
    folding->graph = task_graph_new(net, phase);
    choose_timetable(folding, library, limits, serial);
    schedule->time = MAX(timetable_end(folding->timetable), 1);
    FOR_EACH_NODE (node, net)
        if (phase->roles[node->id].present)
            time_node(schedule, node, library);
    find_path(schedule);
    schedule_span_steps(schedule);
    return schedule;
}

void folding_free(Folding *folding)
{
    if (!folding)
        return;
    timetable_free(folding->timetable);
    task_graph_free(folding->graph);
    g_free(folding);
}
