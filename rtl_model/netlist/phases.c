/* Phases, their writes and outputs, the program that runs them, and the check that all is there. */
#include "rtl_model/netlist/activity.h"
#include "rtl_model/netlist/growth.h"

#include <string.h>

Phase net_phase(Net *net, const char *name)
{
    if (!net_has_room(net, net->phase_count, MAX_PHASES, "phases"))
        return NULL;
    for (int id = 0; id <= net->phase_count; id++)
        net_require(net, strcmp(name, id < net->phase_count ? net->phases[id].name : "recall") != 0, name,
                    "names two phases");
    struct NetPhase *phase = &net->phases[net->phase_count];
    if (!net_take_name(net, phase->name, name))
        return NULL;
    phase->id = net->phase_count++;
    return phase;
}

static struct NetPhase *open_phase(Net *net, const char *user)
{
    bool open = net_require(net, net->phase_count > 0, user, "is in no phase: call net_phase first");
    return open ? &net->phases[net->phase_count - 1] : NULL;
}

static bool take_apart(Signal enable, Guards *guards)
{
    if (enable->kind == NODE_AND)
        return take_apart(enable->operands[0], guards) && take_apart(enable->operands[1], guards);
    return guards_add(guards, enable);
}

void net_write(Net *net, Signal bank, Signal value, Signal enable)
{
    struct NetPhase *phase = open_phase(net, "net_write");
    if (!phase || !net_require(net, bank && bank->kind == NODE_REGISTER, "net_write", "needs a register") ||
        !net_expect(net, bank->name, value, bank->type) ||
        (enable && !net_expect(net, bank->name, enable, TYPE_FLAG)))
        return;
    Write write = {.bank = bank, .value = value, .enable = enable};
    bool fits = shape_includes(&bank->shape, &value->shape) && value->indexed == bank->indexed &&
                (!enable || shape_includes(&bank->shape, &enable->shape));
    if (!net_require(net, fits, bank->name, "is written along an axis that it lacks") ||
        !net_require(net, !enable || take_apart(enable, &write.guards), bank->name,
                     "has an enable of more than six flags") ||
        !net_has_room(net, phase->write_count, MAX_WRITES, "writes in a phase"))
        return;
    phase->writes = g_renew(Write, phase->writes, phase->write_count + 1);
    phase->writes[phase->write_count++] = write;
}

void net_output(Net *net, Signal output)
{
    struct NetPhase *phase = open_phase(net, "net_output");
    if (phase && net_require(net, output, "net_output", "needs a signal"))
        phase->output = output;
}

void net_recall(Net *net, Signal output)
{
    if (net_require(net, output, "net_recall", "needs a signal"))
        net->recall.output = output;
}

void net_stage(Net *net, Phase phase, Order order, LengthUnit unit, uint64_t count)
{
    Program *program = &net->program;
    if (net_require(net, phase, "net_stage", "needs a phase") &&
        net_has_room(net, program->stage_count, MAX_STAGES, "stages"))
        program->stages[program->stage_count++] = (Stage){phase, order, unit, count};
}

void net_repeat(Net *net, const char *name, Signal done, uint32_t most)
{
    if (!net_expect(net, name, done, TYPE_FLAG) || !net_take_name(net, net->program.rounds_name, name) ||
        !net_require(net, done->kind == NODE_REGISTER && most > 0, name,
                     "needs a flag register and at least one round"))
        return;
    net->program.done = done;
    net->program.most_rounds = most;
}

static void check_use(Net *net)
{
    if (net->goal)
        net_require(net, !net->recall.roles[net->goal->id].present, "recall", "may not read the goal");
    FOR_EACH_NODE (node, net) {
        bool used = node_operator(node) == NO_OPERATOR;
        for (int id = 0; id <= net->phase_count; id++)
            used |= net_phase_at(net, id)->roles[node->id].present;
        net_require(net, used, node->name, "feeds no write and no output");
    }
}

bool net_finish(Net *net, GError **error)
{
    net_require(net, net->input, net->name, "has no input: call net_input");
    net_require(net, net->recall.output, net->name, "has no answer: call net_recall");
    net_require(net, net->program.stage_count > 0, net->name, "has no program: call net_stage");
    if (!net->error && !net->recall.roles) {
        net->recall.id = net->phase_count;
        g_strlcpy(net->recall.name, "recall", NAME_SIZE);
        net->program.most_rounds = MAX(net->program.most_rounds, 1);
        for (int id = 0; id < net->phase_count; id++)
            net->phases[id].roles = activity_find(net, &net->phases[id]);
        net->recall.roles = activity_find(net, &net->recall);
        check_use(net);
    }
    if (net->error)
        g_propagate_error(error, g_error_copy(net->error));
    return !net->error;
}
