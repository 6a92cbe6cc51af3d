#include "study/sweep/names.h"

#include <string.h>

#include "study/replay.h"

char *space_title(const Space *space)
{
    GString *title = g_string_new("Sweep of ");
    const Architecture *last = space_block(space, space->blocks->len - 1)->base.architecture,
                       *previous = NULL;
    for (unsigned i = 0; i < space->blocks->len; i++) {
        const Architecture *architecture = space_block(space, i)->base.architecture;
        if (architecture != previous)
            g_string_append_printf(title, "%s%s",
                                   !previous              ? ""
                                   : architecture == last ? " and "
                                                          : ", ",
                                   architecture->title);
        previous = architecture;
    }
    return g_string_free(title, FALSE);
}

static void append_item(GString *list, const char *key, const char *value)
{
    g_string_append_printf(list, "%s%s%s%s", list->len ? ", " : "", key, value ? "=" : "",
                           value ? value : "");
}

char *space_fixed_values(const Space *space)
{
    GString *list = g_string_new(NULL);
    for (int number = 0; number < DIMENSIONS; number++) {
        const Dimension *dimension = &space->dimensions[number];
        if (!dimension->values || space_sweeps(space, number))
            continue;
        g_autofree char *text = values_text(dimension->values, 0);
        append_item(list, dimension->key, text);
    }
    const Options *options = space->options;
    if (options->classify)
        append_item(list, "classifying", NULL);
    if (options->serial)
        append_item(list, "serial", NULL);
    if (options->cycles)
        append_item(list, "cycles", options->cycles);
    if (options->runs)
        append_item(list, "runs", options->runs);
    return g_string_free(list, FALSE);
}

char *space_name(const Space *space, const Spot *spot, int except)
{
    GString *name = g_string_new(spot->block->base.architecture->title);
    for (int number = 0; number < DIMENSIONS; number++) {
        if (number == except || !space_sweeps(space, number) || !space_uses(space, spot, number, except))
            continue;
        g_autofree char *text = values_text(space->dimensions[number].values, spot->at[number]);
        g_string_append_printf(name, " %s=%s", space->dimensions[number].key, text);
    }
    return g_string_free(name, FALSE);
}

char *space_command(const Space *space, const Spot *spot)
{
    Settings settings;
    space_settings(space, spot, &settings, NULL);
    Options options = space_options(space, spot);
    g_autofree char *line = replay_command(&options, &settings);
    return g_strconcat(space->trained ? "tacsim train" : "tacsim cost", line + strlen("tacsim train"), NULL);
}

void space_add_values(const Space *space, const Spot *spot, int first, json_t *record)
{
    for (int number = first; number < DIMENSIONS; number++) {
        const Dimension *dimension = &space->dimensions[number];
        if (!space_uses(space, spot, number, NO_EFFECT))
            continue;
        g_autofree char *text = values_text(dimension->values, spot->at[number]);
        bool numeric = number >= SETTING_COUNT || setting_info(number)->numeric;
        double value = values_number(dimension->values, spot->at[number]);
        json_object_set_new(record, dimension->key, numeric ? record_number(value) : record_text(text));
    }
}

Figure counted(uint64_t count, const char *noun)
{
    Figure figure;
    g_snprintf(figure.text, sizeof figure.text, "%s %s%s", figure_of_count(count).text, noun,
               count == 1 ? "" : "s");
    return figure;
}
