#include "study/watch/signal_list.h"

#include "rtl_model/waveform/selection.h"
#include "study/print/records.h"

static bool write_names(const Net *net, const char *patterns, Style style, FILE *stream, GError **error)
{
    if (style != STYLE_TEXT)
        return misuse(error,
                      "--format has no effect on the names of chosen signals, which come one to a line");
    g_autoptr(Selection) selection = selection_matching(net, patterns, error);
    for (size_t i = 0; selection && i < selection->count; i++)
        fprintf(stream, "%s\n", wire_path(&selection->wires[i]).text);
    return selection;
}

static json_t *array_record(const Net *net, Signal node)
{
    g_autoptr(GString) axes = g_string_new(NULL);
    for (int i = 0; i < node->shape.rank; i++)
        g_string_append_printf(axes, "%s%s=%u", i ? " " : "", node->shape.axes[i]->name,
                               node->shape.axes[i]->size);
    Wire last = {.node = node, .element = node->shape.count - 1};
    Wire first_inside = {.node = node, .level = 1};
    return json_pack("{ss ss ss so ss ss}", "name", node_path(node).text, "kind", node_kinds[node->kind].name,
                     "axes", axes->str, "signals", record_number(node_wire_count(net, node)), "last",
                     wire_name(&last).text, "first_inside",
                     node_levels(node) > 1 ? wire_name(&first_inside).text : "");
}

static json_t *array_records(const Net *net)
{
    json_t *records = json_array();
    for (int id = 0; id < net->module_count; id++)
        FOR_EACH_NODE (node, net)
            if (node->module->id == id && node_wire_count(net, node))
                json_array_append_new(records, array_record(net, node));
    return records;
}

static void write_table(json_t *records, Style style, FILE *stream)
{
    g_autoptr(Grid) grid = grid_new("Array|Kind|Axes|>Signals|Last element|First inside a tree");
    size_t i;
    const char *key;
    json_t *record, *value;
    json_array_foreach(records, i, record)
    {
        json_object_foreach(record, key, value)
        {
            if (json_is_string(value))
                grid_text(grid, "%s", json_string_value(value));
            else
                grid_count(grid, json_number_value(value));
        }
    }
    grid_write(grid, style, stream);
    write_paragraph(style, stream,
                    "The sequencer adds clock, cycle, phase, step, row, steps and output_error.\n"
                    "Add --signals '*', or any pattern, to list signals one by one.");
}

bool signal_list_write(const Model *model, const char *patterns, Style style, FILE *stream, GError **error)
{
    if (patterns)
        return write_names(model->net, patterns, style, stream, error);
    g_autoptr(json_t) records = array_records(model->net);
    if (style_is_for_people(style))
        write_table(records, style, stream);
    else if (style == STYLE_CSV)
        records_write_csv(records, stream);
    else
        record_write_json(records, stream);
    return true;
}
