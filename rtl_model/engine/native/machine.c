#include "rtl_model/engine/native/machine.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "rtl_model/engine/native/list.h"

struct Machine {
    PlanRequest request;
    VectorPlan *plan;
    void *allocation;
    Frame frame;
    GArray *rows;
    List *list;
    Specialiser *specialiser;
};

Machine *machine_new(const PlanRequest *request, Target target, uint64_t expected_cycles, GError **error)
{
    Machine *machine = g_new0(Machine, 1);
    machine->request = *request;
    machine->rows = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    VectorPlan *plan = machine->plan = vector_plan_new(request);
    size_t bytes = plan_vector_bytes(plan), watches = plan->watched->len;
    machine->allocation = allocate_array(plan->vectors + watches + 1, bytes, "the circuit's signals", error);
    if (!machine->allocation) {
        machine_free(machine);
        return NULL;
    }
    char *memory = (char *)machine->allocation + -(uintptr_t)machine->allocation % bytes;
    machine->frame = (Frame){memory, .saturations = g_new0(uint64_t, watches),
                             .magnitudes = memory + plan->vectors * bytes};
    machine->list = list_new(plan, &machine->frame);
    machine->specialiser = specialiser_new(plan, target, expected_cycles);
    return machine;
}

void machine_free(Machine *machine)
{
    if (!machine)
        return;
    specialiser_free(machine->specialiser);
    list_free(machine->list);
    vector_plan_free(machine->plan);
    g_array_unref(machine->rows);
    g_free(machine->frame.saturations);
    g_free(machine->allocation);
    g_free(machine);
}

/* ---- Between Values and the plan's memory ---- */

static size_t copies_of(const Machine *machine)
{
    return machine->plan->layout.sizes[AXIS_COPIES];
}

/* Where one copy's elements of a node are. */
typedef struct {
    size_t first;
    Strides strides;
} Placement;

static Placement placement_of(const Machine *machine, int array, Signal node, size_t copy)
{
    const Array *placed = plan_array(machine->plan, array);
    Placement placement = {.first = placed->first * machine->plan->layout.lanes + copy};
    for (int i = 0; i < node->shape.rank; i++)
        placement.strides.along[i] = access_stride(&placed->whole, node->shape.axes[i]->id);
    return placement;
}

static Value element_at(const Machine *machine, size_t element)
{
    const void *memory = machine->frame.memory;
    return machine->plan->ideal ? ((const double *)memory)[element] : ((const int32_t *)memory)[element];
}

static void read_array(const Machine *machine, int array, Signal node, size_t copy, Value *values)
{
    Placement placement = placement_of(machine, array, node, copy);
    Place place = {{0}};
    for (uint64_t i = 0; i < node->shape.count; i++, place_advance(&place, &node->shape)) {
        Value value = element_at(machine, placement.first + place_element(place, placement.strides));
        values[i] = node->type == TYPE_FLAG ? value != 0 : value;
    }
}

static void write_elements(const Machine *machine, size_t first, size_t count, SignalType type, Value value)
{
    size_t bytes = plan_vector_bytes(machine->plan) / machine->plan->layout.lanes;
    if (type == TYPE_FLAG) {
        memset((char *)machine->frame.memory + first * bytes, value ? 0xff : 0, count * bytes);
        return;
    }
    for (size_t element = first; element < first + count; element++) {
        if (machine->plan->ideal)
            ((double *)machine->frame.memory)[element] = value;
        else
            ((int32_t *)machine->frame.memory)[element] = (int32_t)value;
    }
}

static void write_array(const Machine *machine, int array, Signal node, size_t copy, const Value *values)
{
    Placement placement = placement_of(machine, array, node, copy);
    size_t lanes = plan_array(machine->plan, array)->whole.rank ? 1 : machine->plan->layout.lanes;
    Place place = {{0}};
    for (uint64_t i = 0; i < node->shape.count; i++, place_advance(&place, &node->shape))
        write_elements(machine, placement.first + place_element(place, placement.strides), lanes, node->type,
                       values[i]);
}

void machine_load(Machine *machine, const Value *states)
{
    const Net *net = machine->request.circuit->net;
    FOR_EACH_NODE (node, net) {
        int array = machine->plan->banks[node->id];
        for (size_t copy = 0; array != NONE && copy < copies_of(machine); copy++)
            write_array(machine, array, node, copy, states + copy * net->state_size + node->first);
    }
}

void machine_store(const Machine *machine, Value *states)
{
    const Net *net = machine->request.circuit->net;
    FOR_EACH_NODE (node, net) {
        int array = machine->plan->banks[node->id];
        if (array == NONE || !plan_array(machine->plan, array)->written)
            continue;
        for (size_t copy = 0; copy < copies_of(machine); copy++)
            read_array(machine, array, node, copy, states + copy * net->state_size + node->first);
    }
}

/* ---- Probes ---- */

static void clear_probes(const Machine *machine)
{
    const VectorPlan *plan = machine->plan;
    const Value starts[2] = {plan->ideal ? (Value)INFINITY : INT32_MAX,
                             plan->ideal ? -(Value)INFINITY : INT32_MIN};
    for (size_t i = 0, lanes = plan->layout.lanes; i < plan->probe_count; i++) {
        for (int end = 0; end < 2 && plan->probes[i].extremes[end] != NONE; end++) {
            const Array *array = plan_array(plan, plan->probes[i].extremes[end]);
            write_elements(machine, array->first * lanes, array->vectors * lanes, TYPE_NUMBER, starts[end]);
        }
    }
}

static void widen_probe(const Machine *machine, const int extremes[2], ProbedNode *probed)
{
    Signal node = probed->node;
    Placement least = placement_of(machine, extremes[0], node, 0),
              greatest = placement_of(machine, extremes[1], node, 0);
    Place place = {{0}};
    for (uint64_t i = 0; i < node->shape.count; i++, place_advance(&place, &node->shape)) {
        size_t offset = place_element(place, least.strides);
        probe_widen(probed, i, element_at(machine, least.first + offset),
                    element_at(machine, greatest.first + offset));
    }
}

static void widen_probes(const Machine *machine)
{
    for (size_t i = 0; i < machine->plan->probe_count; i++)
        if (machine->plan->probes[i].extremes[0] != NONE)
            widen_probe(machine, machine->plan->probes[i].extremes, &machine->request.probes->of[i]);
}

/* ---- Running ---- */

static void empty_watches(Machine *machine, Tally *tally)
{
    const VectorPlan *plan = machine->plan;
    double *magnitudes = machine->frame.magnitudes;
    for (guint watch = 0; watch < plan->watched->len; watch++) {
        NodeTally *node = &tally->of[((Signal)plan->watched->pdata[watch])->id];
        node->saturations += machine->frame.saturations[watch];
        machine->frame.saturations[watch] = 0;
        for (int lane = 0; plan->ideal && lane < plan->layout.lanes; lane++, magnitudes++) {
            tally_see(node, *magnitudes);
            *magnitudes = 0;
        }
    }
}

static uint32_t *begin_frame(Machine *machine, const Port ports[PORTS], size_t cycles, size_t rows_held)
{
    g_array_set_size(machine->rows, (rows_held + 1) * plan_rows_per_cycle(machine->plan));
    memcpy(machine->frame.ports, ports, sizeof machine->frame.ports);
    machine->frame.rows = (uint32_t *)machine->rows->data;
    machine->frame.cycles = cycles;
    return (uint32_t *)machine->rows->data;
}

/* From [copy][cycle] to [cycle][copy], in blocks that stay in the cache. */
static void interleave_rows(const Machine *machine, const uint32_t *rows, size_t cycles,
                            uint32_t *interleaved)
{
    enum { BLOCK = 128 };
    size_t width = plan_rows_per_cycle(machine->plan);
    if (width == 1) {
        memcpy(interleaved, rows, cycles * sizeof *rows);
        return;
    }
    for (size_t first = 0; first < cycles; first += BLOCK)
        for (size_t copy = 0; copy < copies_of(machine); copy++)
            for (size_t cycle = first; cycle < MIN(first + BLOCK, cycles); cycle++)
                interleaved[cycle * width + copy] = rows[copy * cycles + cycle];
}

/* This thread's time, which other work on the machine does not stretch. */
static double seconds_used(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

bool machine_train(Machine *machine, const Port ports[PORTS], const uint32_t *rows, size_t cycles,
                   Tally *tally, GError **error)
{
    interleave_rows(machine, rows, cycles, begin_frame(machine, ports, cycles, cycles));
    clear_probes(machine);
    SpecialisedOutcome outcome = specialiser_run(machine->specialiser, &machine->frame, error);
    if (outcome == SPECIALISED_DECLINED) {
        double start = seconds_used();
        list_prepare(machine->list, &machine->frame);
        list_run_cycles(machine->list, &machine->frame);
        specialiser_note_list(machine->specialiser, cycles, seconds_used() - start);
    }
    empty_watches(machine, tally);
    widen_probes(machine);
    return outcome != SPECIALISED_FAILED;
}

void machine_recall(Machine *machine, const Port ports[PORTS], uint32_t rows, double *results, Tally *tally)
{
    Signal output = machine->request.phase->output;
    uint32_t *row_of_copy = begin_frame(machine, ports, rows, 1);
    list_prepare(machine->list, &machine->frame);
    machine->frame.cycles = 1;
    for (uint32_t row = 0; row < rows; row++) {
        for (size_t copy = 0; copy < copies_of(machine); copy++)
            row_of_copy[copy] = row;
        list_run_cycles(machine->list, &machine->frame);
        for (size_t copy = 0; copy < copies_of(machine); copy++) {
            double *answer = results + (copy * rows + row) * output->shape.count;
            read_array(machine, machine->plan->output, output, copy, answer);
            for (uint64_t i = 0; i < output->shape.count; i++)
                answer[i] = circuit_real(machine->request.circuit, output, answer[i]);
        }
    }
    empty_watches(machine, tally);
}
