/* Binary points as an INI file: a section for each module, and "name = Q2.29" for each node. */
#include "rtl_model/numbers/circuit.h"

#include <stdlib.h>

#include "support/ini.h"
#include "support/output.h"
#include "support/parse.h"

#define HEADER "binary points"
enum { FILE_VERSION = 1, NOT_GIVEN = INT_MIN };

typedef struct {
    Qformats *qformats;
    int mult_bits; /* those that the file's operands add up to */
} Reading;

static bool read_header(Reading *reading, const IniEntry *entry, GError **error)
{
    int64_t number = 0;
    if (g_str_equal(entry->key, "version"))
        return parse_whole(entry->value, entry->place, 1, INT_MAX, &number, error) &&
               (number <= FILE_VERSION ||
                failure(error, "%s %s needs a newer tacsim", entry->place, entry->value));
    if (g_str_equal(entry->key, "design"))
        return g_str_equal(entry->value, reading->qformats->net->name) ||
               failure(error, "%s is %s, not %s", entry->place, entry->value, reading->qformats->net->name);
    if (!g_str_equal(entry->key, "mult_bits"))
        return failure(error, "%s is unknown: it takes version, design and mult_bits", entry->place);
    bool read = parse_whole(entry->value, entry->place, FEWEST_MULT_BITS, MOST_MULT_BITS, &number, error);
    reading->mult_bits = (int)number;
    return read;
}

static bool read_entry(void *context, const IniEntry *entry, GError **error)
{
    Reading *reading = context;
    if (g_str_equal(entry->section, HEADER))
        return read_header(reading, entry, error);
    g_autofree char *path = g_strconcat(entry->section, ".", entry->key, NULL);
    Signal node = net_find(reading->qformats->net, path);
    if (!node || !node_has_own_point(node))
        return failure(error, "%s is no signal of this design with a binary point of its own", entry->place);
    if (!g_regex_match_simple("^q-?[0-9]{1,4}[.]-?[0-9]{1,4}$", entry->value, 0, 0))
        return failure(error, "%s must look like Q2.29, not '%s'", entry->place, entry->value);
    char *dot;
    int integer_bits = (int)strtol(entry->value + 1, &dot, 10),
        fraction_bits = (int)strtol(dot + 1, NULL, 10);
    int width = signal_bits(node, reading->mult_bits) - 1;
    if (integer_bits + fraction_bits != width)
        return failure(error, "%s: the integer and fraction bits must add up to %d", entry->place, width);
    if (integer_bits < FEWEST_INTEGER_BITS || integer_bits > MOST_INTEGER_BITS)
        return failure(error, "%s must have from %d to %d integer bits", entry->place, FEWEST_INTEGER_BITS,
                       MOST_INTEGER_BITS);
    reading->qformats->integer_bits[node->id] = integer_bits;
    return true;
}

Qformats *qformats_read(const Net *net, int mult_bits, const char *path, GError **error)
{
    g_autofree Qformats *qformats = qformats_new(net);
    FOR_EACH_NODE (node, net)
        qformats->integer_bits[node->id] = node_has_own_point(node) ? NOT_GIVEN : 0;
    if (!ini_read(path, read_entry, &(Reading){qformats, mult_bits}, error))
        return NULL;
    FOR_EACH_NODE (node, net) {
        if (qformats->integer_bits[node->id] == NOT_GIVEN) {
            failure(error, "%s lacks [%s] %s; --save-qformats writes a whole file", path, node->module->name,
                    node->name);
            return NULL;
        }
    }
    return g_steal_pointer(&qformats);
}

bool qformats_write(const Qformats *qformats, int mult_bits, const char *path, GError **error)
{
    const Net *net = qformats->net;
    g_autoptr(GString) text =
        g_string_new("# Qi.f is a sign, i integer bits and f fraction bits, and holds magnitudes below 2^i.\n"
                     "# i + f is 31 for a word, and mult_bits - 1 for a multiplier's operand (a name that "
                     "ends in _op).\n");
    g_string_append_printf(text, "[" HEADER "]\nversion = %d\ndesign = %s\nmult_bits = %d\n", FILE_VERSION,
                           net->name, mult_bits);
    for (int module = 0; module < net->module_count; module++) {
        bool begun = false;
        FOR_EACH_NODE (node, net) {
            if (node->module->id != module || !node_has_own_point(node))
                continue;
            if (!begun)
                g_string_append_printf(text, "\n[%s]\n", node->module->name);
            begun = true;
            int bits = qformats->integer_bits[node->id];
            g_string_append_printf(text, "%s = Q%d.%d\n", node->name, bits,
                                   signal_bits(node, mult_bits) - 1 - bits);
        }
    }
    return output_write_text(path, text->str, error);
}
