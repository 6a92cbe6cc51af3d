#include "rtl_model/waveform/wire.h"

#include <string.h>

/* A design of millions of wires would wait for printf. */
static char *append_number(char *end, const char *prefix, uint32_t number)
{
    char digits[16] = "", *first = digits + sizeof digits - 1;
    do
        *--first = '0' + number % 10;
    while (number /= 10);
    return stpcpy(stpcpy(end, prefix), first);
}

WireName wire_name(const Wire *wire)
{
    WireName name;
    char *end = stpcpy(name.text, wire->node->name);
    Place place = shape_place(&wire->node->shape, wire->element);
    for (int i = 0; i < wire->node->shape.rank; i++)
        end = append_number(end, "_", place.at[i]);
    if (wire->level)
        append_number(append_number(end, "_L", wire->level), "_", wire->position);
    return name;
}

WireName wire_path(const Wire *wire)
{
    WireName path;
    stpcpy(stpcpy(stpcpy(path.text, wire->node->module->name), "."), wire_name(wire).text);
    return path;
}

uint64_t wire_tree_operator(const Wire *wire)
{
    uint64_t number = wire->position;
    for (uint32_t level = 1; level < wire->level; level++)
        number += tree_level_operators(wire->node, level);
    return number;
}

int wire_compare(const void *a, const void *b)
{
    const Wire *x = a, *y = b;
    if (x->node != y->node)
        return x->node->module != y->node->module ? x->node->module->id - y->node->module->id
                                                  : x->node->id - y->node->id;
    if (x->element != y->element)
        return x->element < y->element ? -1 : 1;
    if (x->level != y->level)
        return x->level < y->level ? -1 : 1;
    return (x->position > y->position) - (x->position < y->position);
}
