#include "rtl_model/waveform/ticks.h"

#include "rtl_model/netlist/activity.h"

void demand_for_ticks(Box *demand, const Schedule *schedule)
{
    FOR_EACH_NODE (node, schedule->net) {
        const Guards *guards = &schedule->phase->roles[node->id].active;
        for (int i = 0; schedule->folding && i < guards->count; i++)
            demand_node(demand, guards->flags[i]);
    }
}

/* An active element's number among the active ones, as schedule_finish counts them. */
static uint64_t active_number(Phase phase, const Evaluator *evaluator, Signal node, Place place)
{
    uint64_t number = 0;
    for (int i = 0; i < node->shape.rank; i++) {
        ActivePositions active = active_positions(phase, node, node->shape.axes[i]);
        number = number * active.count + (active.flag ? 0 : place.at[i]);
        for (uint32_t before = 0; active.flag && before < place.at[i]; before++)
            number += evaluator_values(evaluator, active.flag)[before] != 0;
    }
    return number;
}

/* Wiring follows the last of the elements that it reads. */
static uint64_t wiring_tick(const Schedule *schedule, const Evaluator *evaluator, Signal node, Place place)
{
    bool selects = node->kind == NODE_SELECT || node->kind == NODE_MULTIPLEXER;
    uint64_t tick = 0;
    for (int slot = 0; slot < node->operand_count; slot++) {
        Wire read = {.node = node->operands[slot], .element = node_operand_element(node, slot, place)};
        if (selects && slot == 0)
            read.element += (uint64_t)*evaluator_values(evaluator, node->operands[1]) *
                            shape_stride(&read.node->shape, node->axis);
        uint64_t arrival = wire_tick(schedule, evaluator, &read);
        tick = MAX(tick, arrival);
    }
    return tick;
}

uint64_t wire_tick(const Schedule *schedule, const Evaluator *evaluator, const Wire *wire)
{
    Signal node = wire->node;
    int level = wire->level ? (int)wire->level : node_levels(node);
    if (!schedule->folding)
        return level ? schedule_finish(schedule, node, level, 0) : schedule->nodes[node->id].end;
    Place place = shape_place(&node->shape, wire->element);
    if (!level || node->kind == NODE_MULTIPLEXER)
        return wiring_tick(schedule, evaluator, node, place);
    if (!evaluator_guards_hold(evaluator, &schedule->phase->roles[node->id].active, &node->shape, place))
        return NO_TICK;
    uint64_t each = node_family(node) == FAMILY_TREE ? tree_level_operators(node, level) : 1;
    return schedule_finish(schedule, node, level,
                           active_number(schedule->phase, evaluator, node, place) * each + wire->position);
}
