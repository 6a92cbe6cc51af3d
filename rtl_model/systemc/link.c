#include "rtl_model/systemc/link.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

#include "rtl_model/netlist/activity.h"

/* Takes the result of a send or receive, and returns the bytes that it moved. */
static size_t moved(Link *link, ssize_t result)
{
    link->broken = result == 0 || (result < 0 && errno != EINTR);
    return MAX(result, 0);
}

bool link_send(Link *link, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !link->broken;)
        done += moved(link, send(link->socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL));
    return !link->broken;
}

bool link_receive(Link *link, void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !link->broken;)
        done += moved(link, recv(link->socket, (char *)bytes + done, size - done, 0));
    return !link->broken;
}

/* ---- The circuit. Each object travels with its address, by which the receiver mends pointers to it. ---- */

typedef struct {
    char version[32];
    uint64_t sizes[4];
} Greeting;

static const Greeting greeting = {TACSIM_VERSION, {sizeof(Net), sizeof(Node), sizeof(Write), sizeof(Format)}};

static void send_list(Link *link, const void *list, int length, size_t size)
{
    for (void *const *item = list; length-- > 0; item++) {
        link_send(link, item, sizeof *item);
        link_send(link, *item, size);
    }
}

static size_t lut_bytes(const Lut *lut)
{
    return lut->entries ? sizeof *lut->entries << lut->address_bits : 0;
}

bool link_send_circuit(Link *link, const Circuit *circuit)
{
    const Net *net = circuit->net;
    link_send(link, &greeting, sizeof greeting);
    link_send(link, net, sizeof *net);
    send_list(link, net->axes, net->axis_count, sizeof **net->axes);
    send_list(link, net->modules, net->module_count, sizeof **net->modules);
    send_list(link, net->steps, net->step_count, sizeof **net->steps);
    send_list(link, net->nodes, net->node_count, sizeof **net->nodes);
    for (int id = 0; id < net->phase_count; id++)
        link_send(link, net->phases[id].writes, net->phases[id].write_count * sizeof(Write));
    link_send(link, circuit, sizeof *circuit + net->node_count * sizeof(Format));
    FOR_EACH_NODE (node, net)
        link_send(link, circuit->formats[node->id].lut.entries, lut_bytes(&circuit->formats[node->id].lut));
    return !link->broken;
}

static void *receive_new(Link *link, size_t size)
{
    void *object = g_malloc0(size);
    link_receive(link, object, size);
    return object;
}

static void *receive_list(Link *link, GHashTable *homes, int length, size_t size)
{
    void **list = g_new0(void *, length + 1);
    for (int i = 0; i < length; i++) {
        void *address = NULL;
        link_receive(link, &address, sizeof address);
        g_hash_table_insert(homes, address, list[i] = receive_new(link, size));
    }
    return list;
}

#define MEND(pointer) ((pointer) = g_hash_table_lookup(homes, pointer))

static void mend_node(GHashTable *homes, Node *node)
{
    MEND(node->module);
    MEND(node->step);
    MEND(node->axis);
    MEND(node->indexed);
    MEND(node->twin);
    if (node->kind == NODE_ALL_BUT_SELF)
        MEND(node->others);
    for (int i = 0; i < node->shape.rank; i++)
        MEND(node->shape.axes[i]);
    for (int slot = 0; slot < node->operand_count; slot++)
        MEND(node->operands[slot]);
}

static void mend_phase(GHashTable *homes, const Net *net, struct NetPhase *phase)
{
    MEND(phase->output);
    for (int i = 0; i < phase->write_count; i++) {
        Write *write = &phase->writes[i];
        MEND(write->bank);
        MEND(write->value);
        MEND(write->enable);
        for (int j = 0; j < write->guards.count; j++)
            MEND(write->guards.flags[j]);
    }
    phase->roles = activity_find(net, phase);
}

static void mend_net(GHashTable *homes, Net *net)
{
    MEND(net->input);
    MEND(net->goal);
    MEND(net->open_module);
    for (int id = 0; id < net->step_count; id++)
        for (int i = 0; i < 2; i++)
            MEND(net->steps[id]->after[i]);
    for (int id = 0; id < net->node_count; id++)
        mend_node(homes, net->nodes[id]);
    for (int id = 0; id < net->phase_count; id++)
        mend_phase(homes, net, &net->phases[id]);
    mend_phase(homes, net, &net->recall);
}

/* The program stays with the sender, which runs it. */
static Net *receive_net(Link *link)
{
    g_autoptr(GHashTable) homes = g_hash_table_new(NULL, NULL);
    g_autofree Net *net = receive_new(link, sizeof *net);
    if (link->broken)
        return NULL;
    net->program = (Program){0};
    net->axes = receive_list(link, homes, net->axis_count, sizeof **net->axes);
    net->modules = receive_list(link, homes, net->module_count, sizeof **net->modules);
    net->steps = receive_list(link, homes, net->step_count, sizeof **net->steps);
    net->nodes = receive_list(link, homes, net->node_count, sizeof **net->nodes);
    for (int id = 0; id < net->phase_count; id++) {
        net->phases[id].writes = receive_new(link, net->phases[id].write_count * sizeof(Write));
        net->phases[id].roles = NULL;
    }
    net->recall.roles = NULL;
    if (!link->broken)
        mend_net(homes, net);
    return g_steal_pointer(&net);
}

static Circuit *receive_numbers(Link *link, const Net *net)
{
    g_autofree Circuit *circuit = receive_new(link, sizeof *circuit + net->node_count * sizeof(Format));
    circuit->net = net;
    for (int id = 0; id < net->node_count; id++) {
        Lut *lut = &circuit->formats[id].lut;
        lut->entries = link->broken ? NULL : receive_new(link, lut_bytes(lut));
    }
    return g_steal_pointer(&circuit);
}

Circuit *link_receive_circuit(Link *link, GError **error)
{
    Greeting sender;
    if (link_receive(link, &sender, sizeof sender) && memcmp(&sender, &greeting, sizeof sender) != 0) {
        error_set(error, ERROR_FAILURE, "it belongs to another build of tacsim: install the two together");
        return NULL;
    }
    Net *net = receive_net(link);
    Circuit *circuit = link->broken ? NULL : receive_numbers(link, net);
    if (link->broken)
        error_set(error, ERROR_FAILURE, "no circuit came: this program is run by `tacsim --engine systemc`");
    return link->broken ? NULL : circuit;
}
