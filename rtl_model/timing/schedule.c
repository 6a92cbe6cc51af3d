#include "rtl_model/timing/schedule.h"

#include "rtl_model/timing/folding.h"
#include "rtl_model/timing/planning.h"

typedef struct {
    Schedule *schedule;
    bool gated;       /* operators wait for the steps before theirs */
    Arrival *nodes;   /* at each node's result */
    Signal *previous; /* the operator node before each one on its longest way */
    Arrival *steps;   /* at the end of each step's own operators */
} Planner;

uint32_t node_delay(Signal node, const CostLibrary *library)
{
    bool takes_time = node_operator(node) != NO_OPERATOR && node->kind != NODE_MULTIPLEXER;
    return takes_time ? library->operators[node_operator(node)].delay : 0;
}

static bool has_operators(Signal node)
{
    return node_levels(node) > 0;
}

static void place_node(Planner *planner, Signal node, const Arrival *release, const CostLibrary *library)
{
    Arrival arrival = planner->gated && has_operators(node) ? *release : (Arrival){0};
    for (int slot = 0; slot < node->operand_count; slot++)
        arrival_keep_later(&arrival, &planner->nodes[node->operands[slot]->id]);
    NodeTime *time = &planner->schedule->nodes[node->id];
    time->first = time->start = arrival.time;
    time->delay = node_delay(node, library);
    time->end = arrival.time += (uint64_t)time->delay * node_levels(node);
    if (time->end > time->start) {
        planner->previous[node->id] = arrival.last;
        arrival.last = node;
        arrival.operators.of[node_operator(node)] += node_levels(node);
    }
    planner->nodes[node->id] = arrival;
}

/* Operator nodes stand in the order of their steps, so a step's predecessors have ended when it is entered.
 */
static Arrival place_all(Planner *planner, const CostLibrary *library)
{
    const Net *net = planner->schedule->net;
    Arrival finish = {0}, release = {0};
    int entered = 0;
    FOR_EACH_NODE (node, net) {
        if (!planner->schedule->phase->roles[node->id].present)
            continue;
        for (; has_operators(node) && entered <= node->step->id; entered++) {
            release = (Arrival){0};
            for (int i = 0; i < 2; i++)
                if (net->steps[entered]->after[i])
                    arrival_keep_later(&release, &planner->steps[net->steps[entered]->after[i]->id]);
            planner->steps[entered] = release;
        }
        place_node(planner, node, &release, library);
        if (has_operators(node))
            arrival_keep_later(&planner->steps[node->step->id], &planner->nodes[node->id]);
        arrival_keep_later(&finish, &planner->nodes[node->id]);
    }
    return finish;
}

void schedule_trace_path(Schedule *schedule, const Arrival *finish, const Signal *previous)
{
    schedule->path_operators = finish->operators;
    for (Signal node = finish->last; node; node = previous[node->id])
        schedule->path_length++;
    Signal *slot = (schedule->path = g_new(Signal, schedule->path_length + 1)) + schedule->path_length;
    for (Signal node = finish->last; node; node = previous[node->id])
        *--slot = node;
}

static void lower(uint64_t *kept, uint64_t other)
{
    *kept = MIN(*kept, other);
}

/* Works back from the end of the cycle to the latest tick at which each node and step may end. */
static void find_slack(Schedule *schedule, bool gated)
{
    const Net *net = schedule->net;
    int count = net->node_count + 2 * net->step_count;
    g_autofree uint64_t *node_end = g_new(uint64_t, count);
    uint64_t *step_end = node_end + net->node_count, *step_start = step_end + net->step_count;
    for (int i = 0; i < count; i++)
        node_end[i] = schedule->time;
    int left = net->step_count - 1;
    for (int id = net->node_count - 1; id >= 0; id--) {
        Signal node = net->nodes[id];
        if (!schedule->phase->roles[id].present)
            continue;
        bool waits = gated && has_operators(node);
        for (; waits && left > node->step->id; left--)
            for (int i = 0; i < 2; i++)
                if (net->steps[left]->after[i])
                    lower(&step_end[net->steps[left]->after[i]->id], MIN(step_start[left], step_end[left]));
        if (waits)
            lower(&node_end[id], step_end[node->step->id]);
        NodeTime *time = &schedule->nodes[id];
        time->slack = node_end[id] - time->end;
        for (int slot = 0; slot < node->operand_count; slot++)
            lower(&node_end[node->operands[slot]->id], time->start + time->slack);
        if (waits)
            lower(&step_start[node->step->id], time->start + time->slack);
    }
}

void schedule_span_steps(Schedule *schedule)
{
    FOR_EACH_NODE (node, schedule->net) {
        if (!schedule->phase->roles[node->id].present || !has_operators(node))
            continue;
        const NodeTime *time = &schedule->nodes[node->id];
        StepTime *step = &schedule->steps[node->step->id];
        if (!step->present)
            *step = (StepTime){true, time->first, time->end, time->slack};
        lower(&step->start, time->first);
        lower(&step->slack, time->slack);
        step->end = MAX(step->end, time->end);
    }
}

Schedule *schedule_blank(const Net *net, Phase phase)
{
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){.net = net,
                           .phase = phase,
                           .nodes = g_new0(NodeTime, net->node_count),
                           .steps = g_new0(StepTime, net->step_count)};
    return schedule;
}

Schedule *schedule_new(const Net *net, Phase phase, const CostLibrary *library, ScheduleKind kind)
{
    Schedule *schedule = schedule_blank(net, phase);
    g_autofree Arrival *arrivals = g_new0(Arrival, net->node_count + net->step_count);
    g_autofree Signal *previous = g_new(Signal, net->node_count);
    Planner planner = {schedule, kind == SCHEDULE_THESIS, arrivals, previous, arrivals + net->node_count};
    Arrival finish = place_all(&planner, library);
    schedule->time = MAX(finish.time, 1);
    schedule_trace_path(schedule, &finish, previous);
    find_slack(schedule, planner.gated);
    schedule_span_steps(schedule);
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    if (!schedule)
        return;
    folding_free(schedule->folding);
    g_free(schedule->nodes);
    g_free(schedule->steps);
    g_free(schedule->path);
    g_free(schedule);
}

uint64_t schedule_finish(const Schedule *schedule, Signal node, int level, uint64_t operation)
{
    const NodeTime *time = &schedule->nodes[node->id];
    const Folding *folding = schedule->folding;
    if (!folding || folding->graph->first[node->id] == NO_TASK)
        return time->start + (uint64_t)level * time->delay;
    return timetable_finish(folding->timetable, folding->graph->first[node->id] + level - 1, operation);
}
