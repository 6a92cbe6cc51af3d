/* Shared by the files that build a netlist. Each function fails, or is false, once the netlist has an error.
 */
#pragma once

#include "rtl_model/netlist/net.h"

/* Checks `name` and copies it. */
bool net_take_name(Net *net, char destination[NAME_SIZE], const char *name);

/* Appends a copy of `node`. Unless they are set, it goes in the open module and the latest step. */
Signal net_append(Net *net, const char *name, Node node);

/* Fails with "'user' problem" unless the condition holds. */
static inline bool net_require(Net *net, bool condition, const char *user, const char *problem)
{
    if (!condition)
        net_fail(net, "'%s' %s", user, problem);
    return condition && !net->error;
}

/* Whether `signal` exists and has this type. `user` names what reads it. */
static inline bool net_expect(Net *net, const char *user, Signal signal, SignalType type)
{
    static const char *const problems[] = {
        [TYPE_NUMBER] = "needs a number", [TYPE_FLAG] = "needs a flag", [TYPE_INDEX] = "needs an index"};
    return net_require(net, signal && signal->type == type, user, problems[type]);
}

bool net_has_room(Net *net, int count, int limit, const char *things);
