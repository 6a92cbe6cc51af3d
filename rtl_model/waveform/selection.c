#include "rtl_model/waveform/selection.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "support/parse.h"

enum {
    WHOLE_DESIGN_WIRES = 5000, /* the usual selection is all of a design up to this size, */
    USUAL_NODE_WIRES = 128,    /* and otherwise about this many wires of each node */
    VAST_ELEMENTS = 1 << 22,
};

/* Some of a node's wires. Each text is a pattern for one number of their names, or NULL for any. */
typedef struct {
    const char *at[MAX_RANK], *level, *position;
    uint32_t most; /* positions along each axis and in each level */
    bool results, insides;
} Choice;

static bool matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}

static bool number_matches(const char *pattern, const char *prefix, uint32_t number)
{
    char text[16];
    return !pattern || (snprintf(text, sizeof text, "%s%u", prefix, number) && matches(pattern, text));
}

static bool is_trained(const Net *net, Signal node)
{
    for (int id = 0; id < net->phase_count; id++)
        if (is_probed_in(&net->phases[id], node))
            return true;
    return false;
}

static double count_first_wires(Signal node, uint32_t most)
{
    double count = 1;
    for (int level = 1; level < node_levels(node); level++)
        count += MIN(tree_level_operators(node, level), most);
    for (int i = 0; i < node->shape.rank; i++)
        count *= MIN(node->shape.axes[i]->size, most);
    return count;
}

uint64_t node_wire_count(const Net *net, Signal node)
{
    uint64_t each = node_levels(node) > 1 ? tree_leaves(node) - 1 : 1;
    return is_trained(net, node) ? node->shape.count * each : 0;
}

double net_wire_count(const Net *net)
{
    double count = 0;
    FOR_EACH_NODE (node, net)
        count += node_wire_count(net, node);
    return count;
}

/* The chosen wires of the node's first element. */
static GArray *choose_in_element(Signal node, const Choice *choice)
{
    GArray *wires = g_array_new(false, false, sizeof(Wire));
    if (choice->results)
        g_array_append_vals(wires, &(Wire){.node = node}, 1);
    for (int level = 1; choice->insides && level < node_levels(node); level++) {
        uint64_t width = number_matches(choice->level, "L", level) ? tree_level_operators(node, level) : 0;
        for (uint32_t position = 0; position < MIN(width, choice->most); position++)
            if (number_matches(choice->position, "", position))
                g_array_append_vals(wires, &(Wire){node, 0, level, position}, 1);
    }
    return wires;
}

/* Repeats the wires at each chosen position of an axis. */
static void repeat_along(GArray *wires, Signal node, int axis, const Choice *choice)
{
    g_autoptr(GArray) once = g_array_copy(wires);
    g_array_set_size(wires, 0);
    uint64_t stride = shape_stride(&node->shape, node->shape.axes[axis]);
    for (uint32_t at = 0; once->len && at < MIN(node->shape.axes[axis]->size, choice->most); at++) {
        if (!number_matches(choice->at[axis], "", at))
            continue;
        g_array_append_vals(wires, once->data, once->len);
        for (size_t i = wires->len - once->len; i < wires->len; i++)
            g_array_index(wires, Wire, i).element += at * stride;
    }
}

static double count_chosen(Signal node, const Choice *choice)
{
    g_autoptr(GArray) wires = choose_in_element(node, choice);
    double count = wires->len;
    for (int axis = 0; count && axis < node->shape.rank; axis++) {
        uint32_t positions = 0;
        for (uint32_t at = 0; at < node->shape.axes[axis]->size; at++)
            positions += number_matches(choice->at[axis], "", at);
        count *= positions;
    }
    return count;
}

static void add_chosen(GArray *all, Signal node, const Choice *choice)
{
    g_autoptr(GArray) wires = choose_in_element(node, choice);
    for (int axis = node->shape.rank - 1; axis >= 0; axis--)
        repeat_along(wires, node, axis, choice);
    g_array_append_vals(all, wires->data, wires->len);
}

/* Reads the end of a pattern, such as "3_*_L1_0", as the numbers in the node's names. */
static bool read_numbers(Signal node, char **parts, Choice *choice)
{
    for (int axis = 0; *parts && axis < node->shape.rank && g_ascii_toupper(**parts) != 'L'; axis++)
        choice->at[axis] = *parts++;
    if (!*parts)
        return true;
    choice->results = false;
    choice->insides = true;
    choice->level = *parts++;
    choice->position = *parts;
    return !*parts || !parts[1];
}

/* Before numbers, a name without a dot is the node's alone: "centre_*_0" is no part of centre_update. */
static bool names_node(const char *head, bool has_numbers, Signal node)
{
    return matches(head, node->name) ||
           ((!has_numbers || strchr(head, '.')) && matches(head, node_path(node).text));
}

/* Adds to `*count` the wires of the node that the pattern matches, and to `wires` unless that is NULL.
 * Any underscore may be where the node's name ends and the numbers begin. */
static void match_node(const char *pattern, Signal node, GArray *wires, double *count)
{
    bool whole_module = g_ascii_strcasecmp(pattern, node->module->name) == 0;
    for (const char *end = pattern + strlen(pattern); end > pattern; end--) {
        if (*end && *end != '_')
            continue;
        g_autofree char *head = g_strndup(pattern, end - pattern);
        g_auto(GStrv) numbers = g_strsplit(end + (*end == '_'), "_", 0);
        Choice choice = {.most = UINT32_MAX, .results = true};
        choice.insides = whole_module || g_str_has_suffix(pattern, "*");
        if (!(whole_module && !*end) &&
            !(names_node(head, *end, node) && read_numbers(node, numbers, &choice)))
            continue;
        double chosen = count_chosen(node, &choice);
        *count += chosen;
        if (wires && chosen)
            add_chosen(wires, node, &choice);
    }
}

static double match_nodes(const Net *net, const char *pattern, GArray *wires)
{
    double count = 0;
    FOR_EACH_NODE (node, net)
        if (is_trained(net, node))
            match_node(pattern, node, wires, &count);
    return count;
}

static bool match_sequencer(const char *pattern, Extras *extras)
{
    Extras named = {.clock = matches(pattern, "clock"),
                    .output_error = matches(pattern, "output_error"),
                    .steps = matches(pattern, "steps") || matches(pattern, "steps.*")};
    extras->clock |= named.clock;
    extras->output_error |= named.output_error;
    extras->steps |= named.steps;
    return named.clock || named.output_error || named.steps || matches(pattern, "cycle") ||
           matches(pattern, "phase") || matches(pattern, "step") || matches(pattern, "row");
}

static bool matches_nothing(const Net *net, const char *pattern, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_NODE (node, net)
        if (is_trained(net, node))
            g_ptr_array_add(names, g_strdup(strchr(pattern, '.') ? node_path(node).text : node->name));
    g_ptr_array_add(names, NULL);
    const char *nearest = parse_nearest(pattern, (const char *const *)names->pdata);
    if (nearest)
        return misuse(error, "no signal matches '%s': did you mean '%s'?", pattern, nearest);
    return misuse(error, "no signal matches '%s': --list-signals names them", pattern);
}

/* A viewer shows names with the design's own before them. */
static const char *without_design(const Net *net, const char *pattern)
{
    size_t length = strlen(net->name);
    bool has_it = g_ascii_strncasecmp(pattern, net->name, length) == 0 && pattern[length] == '.';
    return has_it ? pattern + length + 1 : pattern;
}

static Selection *selection_of(GArray *wires, Extras extras)
{
    g_array_sort(wires, wire_compare);
    size_t given;
    Selection selection = {.wires = g_array_steal(wires, &given), .extras = extras};
    for (size_t i = 0; i < given; i++)
        if (i == 0 || wire_compare(&selection.wires[i], &selection.wires[selection.count - 1]) != 0)
            selection.wires[selection.count++] = selection.wires[i];
    return g_memdup2(&selection, sizeof selection);
}

Selection *selection_matching(const Net *net, const char *patterns, GError **error)
{
    g_auto(GStrv) list = g_strsplit(*patterns ? patterns : " ", ",", 0);
    Extras extras = {0};
    double count = 0;
    for (char **item = list; *item; item++) {
        const char *pattern = without_design(net, g_strstrip(*item));
        double matched = match_nodes(net, pattern, NULL);
        if (!match_sequencer(pattern, &extras) && !matched) {
            matches_nothing(net, *item, error);
            return NULL;
        }
        count += matched;
    }
    if (count > MOST_WIRES) {
        error_set(error, ERROR_USAGE, "'%s' matches %.0f signals, and the limit is %d: name fewer", patterns,
                  count, MOST_WIRES);
        return NULL;
    }
    g_autoptr(GArray) wires = g_array_new(false, false, sizeof(Wire));
    for (char **item = list; *item; item++)
        match_nodes(net, without_design(net, *item), wires);
    return selection_of(wires, extras);
}

static uint32_t usual_positions(Signal node)
{
    uint32_t most = 1;
    while (most < USUAL_NODE_WIRES && count_first_wires(node, most + 1) <= USUAL_NODE_WIRES)
        most++;
    return most;
}

/* Engines stream a node that dwarfs the state, but a waveform of what follows from it must hold it all. */
static bool *find_vast_nodes(const Net *net)
{
    bool *vast = g_new(bool, net->node_count);
    FOR_EACH_NODE (node, net) {
        vast[node->id] = node->shape.count > VAST_ELEMENTS && node->shape.count / 4 > net->state_size;
        for (int slot = 0; slot < node->operand_count; slot++)
            vast[node->id] |= vast[node->operands[slot]->id];
    }
    return vast;
}

Selection *selection_usual(const Net *net)
{
    bool whole = net_wire_count(net) <= WHOLE_DESIGN_WIRES;
    g_autofree bool *vast = find_vast_nodes(net);
    g_autoptr(GArray) wires = g_array_new(false, false, sizeof(Wire));
    FOR_EACH_NODE (node, net) {
        Choice choice = {
            .most = whole ? UINT32_MAX : usual_positions(node), .results = true, .insides = true};
        if (is_trained(net, node) && !vast[node->id])
            add_chosen(wires, node, &choice);
    }
    return selection_of(wires, (Extras){.output_error = true, .steps = true});
}

void selection_add(Selection *selection, const Wire *wire)
{
    size_t at = 0;
    while (at < selection->count && wire_compare(&selection->wires[at], wire) < 0)
        at++;
    if (at < selection->count && wire_compare(&selection->wires[at], wire) == 0)
        return;
    selection->wires = g_renew(Wire, selection->wires, selection->count + 1);
    memmove(selection->wires + at + 1, selection->wires + at, (selection->count++ - at) * sizeof *wire);
    selection->wires[at] = *wire;
}

size_t selection_count_in(const Selection *selection, Phase phase)
{
    size_t count = 0;
    for (size_t i = 0; i < selection->count; i++)
        count += is_probed_in(phase, selection->wires[i].node);
    return count;
}

void selection_free(Selection *selection)
{
    if (!selection)
        return;
    g_free(selection->wires);
    g_free(selection);
}
