/* A netlist's life, its names, and the axes, modules and steps that organise it. */
#include "rtl_model/netlist/growth.h"

#include <stdio.h>
#include <string.h>

/* Makes room in a NULL-terminated list for one more, doubling it when its length reaches a power of two. */
static void *with_room(void *list, int length)
{
    return length & (length + 1) ? list : g_realloc_n(list, 2 * (length + 1), sizeof(void *));
}

#define APPEND(list, length, item)                                  \
    ((list) = with_room(list, length), (list)[(length) + 1] = NULL, \
     (list)[(length)++] = g_memdup2(item, sizeof *(item)))

Net *net_new(const char *name)
{
    Net *net = g_new0(Net, 1);
    net_take_name(net, net->name, name);
    return net;
}

static void free_list(void *list, int length)
{
    for (int i = 0; i < length; i++)
        g_free(((void **)list)[i]);
    g_free(list);
}

void net_free(Net *net)
{
    if (!net)
        return;
    free_list(net->nodes, net->node_count);
    free_list(net->axes, net->axis_count);
    free_list(net->modules, net->module_count);
    free_list(net->steps, net->step_count);
    for (int id = 0; id <= net->phase_count; id++) {
        g_free(net_phase_at(net, id)->writes);
        g_free(net_phase_at(net, id)->roles);
    }
    g_clear_error(&net->error);
    g_free(net);
}

const char *net_error(const Net *net)
{
    return net->error ? net->error->message : NULL;
}

void net_fail(Net *net, const char *format, ...)
{
    if (net->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    net->error = g_error_new_valist(TACSIM_ERROR, ERROR_USAGE, format, arguments);
    va_end(arguments);
}

bool net_take_name(Net *net, char destination[NAME_SIZE], const char *name)
{
    size_t length = 0;
    while (g_ascii_islower(name[length]) || g_ascii_isdigit(name[length]) || name[length] == '_')
        length++;
    bool plain = g_ascii_islower(name[0]) && !name[length] && length < NAME_SIZE;
    if (!net_require(net, plain, name,
                     "is no name: use a lower-case letter, then up to 46 of a-z, 0-9 and _"))
        return false;
    memcpy(destination, name, length + 1);
    return true;
}

bool net_has_room(Net *net, int count, int limit, const char *things)
{
    if (count >= limit)
        net_fail(net, "a netlist may have at most %d %s", limit, things);
    return !net->error;
}

Axis net_axis(Net *net, const char *name, uint32_t size)
{
    struct NetAxis axis = {.id = net->axis_count, .size = size};
    for (int i = 0; i < net->axis_count; i++)
        net_require(net, strcmp(net->axes[i]->name, name) != 0, name, "names two axes");
    if (!net_take_name(net, axis.name, name) || !net_require(net, size > 0, name, "is an axis of size 0") ||
        !net_has_room(net, net->axis_count, MAX_AXES, "axes"))
        return NULL;
    return APPEND(net->axes, net->axis_count, &axis);
}

void net_module(Net *net, const char *name)
{
    for (int i = 0; i < net->module_count; i++) {
        if (strcmp(net->modules[i]->name, name) == 0) {
            net->open_module = net->modules[i];
            return;
        }
    }
    Module module = {.id = net->module_count};
    if (net_take_name(net, module.name, name) && net_has_room(net, net->module_count, MAX_MODULES, "modules"))
        net->open_module = APPEND(net->modules, net->module_count, &module);
}

Step net_step(Net *net, const char *name, Step after, Step also_after)
{
    struct NetStep step = {.id = net->step_count, .after = {after, also_after}};
    if (!net_take_name(net, step.name, name) || !net_has_room(net, net->step_count, MAX_STEPS, "steps"))
        return NULL;
    return APPEND(net->steps, net->step_count, &step);
}

static bool name_is_free(const Net *net, const Node *node)
{
    for (int i = 0; i < net->node_count; i++)
        if (net->nodes[i]->module == node->module && strcmp(net->nodes[i]->name, node->name) == 0)
            return false;
    return true;
}

Signal net_append(Net *net, const char *name, Node node)
{
    node.id = net->node_count;
    if (!node.module)
        node.module = net->open_module;
    if (!node.step && net->step_count)
        node.step = net->steps[net->step_count - 1];
    while (node.operand_count < MAX_OPERANDS && node.operands[node.operand_count])
        node.operand_count++;
    bool placed = node.step || node_operator(&node) == NO_OPERATOR;
    if (!net_take_name(net, node.name, name) || !net_has_room(net, net->node_count, MAX_NODES, "nodes") ||
        !net_require(net, node.module, name, "is in no module: call net_module first") ||
        !net_require(net, placed, name, "is in no step: call net_step first") ||
        !net_require(net, name_is_free(net, &node), name, "names two signals of one module"))
        return NULL;
    return APPEND(net->nodes, net->node_count, &node);
}

NodePath node_path(Signal node)
{
    NodePath path;
    snprintf(path.text, sizeof path.text, "%s.%s", node->module->name, node->name);
    return path;
}

Signal net_find(const Net *net, const char *path)
{
    FOR_EACH_NODE (node, net)
        if (g_ascii_strcasecmp(node_path(node).text, path) == 0)
            return node;
    return NULL;
}
