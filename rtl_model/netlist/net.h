/* The netlist as its readers see it. tacsim/netlist.h builds it and net_finish closes it; after that it does
 * not change, and threads may share it. */
#pragma once

#include "rtl_model/netlist/node.h"
#include "support/error.h"

enum {
    MAX_NODES = 4096,
    MAX_AXES = 128,
    MAX_MODULES = 128,
    MAX_STEPS = 512,
    MAX_PHASES = 16,
    MAX_WRITES = 256, /* in a phase */
    MAX_STAGES = 32,
    MAX_GUARDS = 6,
};

/* Flags that must all hold. Each has no axes but those of the signal that it guards. */
typedef struct {
    int count;
    Signal flags[MAX_GUARDS];
} Guards;

typedef struct {
    Signal bank, value;
    Signal enable; /* or NULL */
    Guards guards; /* the enable, taken apart at its ANDs */
} Write;

/* A node's part in a phase. */
typedef struct {
    bool present;  /* a write or the output reads it, in the end */
    bool needed;   /* a write does; in recall, the output. Only these count toward ranges and saturations */
    Guards active; /* its elements matter only where these hold */
} Role;

struct NetPhase {
    int id;
    char name[NAME_SIZE];
    int write_count;
    Write *writes;
    Signal output; /* or NULL */
    Role *roles;   /* by node id */
};

typedef struct {
    Phase phase;
    Order order;
    LengthUnit unit;
    uint64_t count;
} Stage;

typedef struct {
    int stage_count;
    Stage stages[MAX_STAGES];
    Signal done; /* NULL if the stages run once */
    uint32_t most_rounds;
    char rounds_name[NAME_SIZE];
} Program;

struct Net {
    char name[NAME_SIZE];
    int node_count, axis_count, module_count, step_count;
    Node **nodes;
    struct NetAxis **axes;
    Module **modules;
    struct NetStep **steps;

    int phase_count; /* training phases, with ids from 0; recall's id is phase_count */
    struct NetPhase phases[MAX_PHASES];
    struct NetPhase recall;
    Program program;

    Signal input, goal;  /* there may be no goal */
    uint64_t state_size; /* the state is every register bank's elements, in the order of the nodes */

    const Module *open_module;
    GError *error;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Net, net_free)

/* Declares `node` and takes it over the netlist, operands first. */
#define FOR_EACH_NODE(node, net) \
    for (Signal node = (net)->nodes[0]; node; node = (net)->nodes[node->id + 1]) /* NOLINT */

/* Checks that the netlist is whole, and works out each node's roles. Readers need it to have succeeded. */
bool net_finish(Net *net, GError **error);

/* The training phases, and then recall: `id` runs to net->phase_count inclusive. */
static inline Phase net_phase_at(const Net *net, int id)
{
    return id < net->phase_count ? &net->phases[id] : &net->recall;
}

/* A node's name for users, "module.name". */
typedef struct {
    char text[2 * NAME_SIZE];
} NodePath;

NodePath node_path(Signal node);

/* The node with that path, in any letter case, or NULL. */
Signal net_find(const Net *net, const char *path);
