#include "study/sweep/space.h"

#include <string.h>

#include "study/sweep/cycles.h"

static Block *block_at(Space *space, unsigned number)
{
    return &g_array_index(space->blocks, Block, number);
}

static uint32_t length_of(const Space *space, int dimension)
{
    const Values *values = space->dimensions[dimension].values;
    return values ? values_count(values) : 0;
}

bool space_sweeps(const Space *space, int dimension)
{
    return length_of(space, dimension) > 1;
}

bool space_folds(const Space *space)
{
    for (Setting setting = SETTING_COMPARATORS; setting <= SETTING_LUTS; setting++)
        if (space->dimensions[setting].values)
            return true;
    return space->options->serial;
}

static bool is_timing_only(int dimension)
{
    return dimension < SETTING_COUNT && setting_info(dimension)->timing_only;
}

static bool is_conditional(int dimension)
{
    return dimension < SETTING_COUNT && setting_info(dimension)->conditional;
}

/* A choice, which may decide what other settings do. */
static bool is_switch(int dimension)
{
    return dimension < SETTING_COUNT && !setting_info(dimension)->numeric && dimension != SETTING_HIDDEN &&
           !is_timing_only(dimension);
}

static bool set_value(const Space *space, Settings *settings, Setting setting, uint32_t position,
                      GError **error)
{
    g_autofree char *text = values_text(space->dimensions[setting].values, position);
    return settings_set(settings, setting, text, error);
}

/* ---- Dimensions ---- */

static bool check_value(const Space *space, int dimension, uint32_t position, GError **error)
{
    Settings settings = settings_new(architectures[0]);
    if (dimension < SETTING_COUNT)
        return set_value(space, &settings, dimension, position, error);
    g_autofree char *text = values_text(space->dimensions[dimension].values, position);
    Options options = {0};
    *(dimension == DIMENSION_HORIZON ? &options.horizon : &options.split) = text;
    DataRequest request;
    return options_data_request(&options, &request, error);
}

static bool read_dimension(Space *space, int number, const char *key, const char *option, const char *text,
                           GError **error)
{
    Dimension *dimension = &space->dimensions[number];
    *dimension = (Dimension){key, option, text ? values_parse(text, option, error) : NULL};
    for (uint32_t at = 0; at < length_of(space, number); at = values_next_sample(dimension->values, at))
        if (!check_value(space, number, at, error))
            return false;
    return !text || dimension->values;
}

static bool read_dimensions(Space *space, GError **error)
{
    const Options *options = space->options;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingInfo *info = setting_info(setting);
        if (!read_dimension(space, (int)setting, info->key, info->option, options->settings[setting], error))
            return false;
    }
    return read_dimension(space, DIMENSION_HORIZON, "horizon", "--horizon", options->horizon, error) &&
           read_dimension(space, DIMENSION_SPLIT, "split", "--split", options->split, error);
}

/* ---- Blocks ---- */

/* Gives `other` one of its values under which the setting has an effect, if there is one. */
static void favour(const Space *space, Settings *settings, Setting setting, Setting other)
{
    const Values *values = space->dimensions[other].values;
    for (uint32_t at = 0; at < length_of(space, (int)other); at = values_next_sample(values, at))
        if (set_value(space, settings, other, at, NULL) && settings_has(settings, setting))
            return;
}

/* Whether it has an effect on any of the block's points. */
static bool affects(const Space *space, const Block *block, int dimension)
{
    if (!length_of(space, dimension) || dimension >= SETTING_COUNT)
        return length_of(space, dimension);
    Settings settings = block->base;
    for (Setting other = 0; other < SETTING_COUNT; other++)
        if (is_conditional(dimension) && !is_switch((int)other))
            favour(space, &settings, dimension, other);
    return settings_has(&settings, dimension);
}

/* Multiplies the block's points by the dimensions of one kind, so that the last varies fastest. */
static double lay_out(const Space *space, Block *block, double count, bool timing_only)
{
    for (int dimension = DIMENSIONS - 1; dimension >= 0; dimension--) {
        if (is_switch(dimension) || is_timing_only(dimension) != timing_only)
            continue;
        bool has = affects(space, block, dimension);
        block->fixed[dimension] = has ? 0 : NO_EFFECT;
        if (has && space_sweeps(space, dimension)) {
            block->stride[dimension] = (uint32_t)MIN(count, MOST_POINTS);
            count *= length_of(space, dimension);
        }
    }
    return count;
}

static bool add_block(Space *space, Block block, GError **error)
{
    double timings = lay_out(space, &block, 1, true), count = lay_out(space, &block, timings, false);
    if (space->points + count > MOST_POINTS)
        return misuse(error, "the sweep has at least %s points, and may have at most %s",
                      figure_of_amount(space->points + count).text, figure_of_count(MOST_POINTS).text);
    block.first = space->points;
    block.count = (uint32_t)count;
    block.first_unit = space->units;
    block.unit_size = space->trained ? (uint32_t)timings : 1;
    space->points += block.count;
    space->units += block.count / block.unit_size;
    g_array_append_val(space->blocks, block);
    return !space->trained || space->units <= MOST_TRAININGS ||
           misuse(error, "the sweep has at least %s trainings, and may have at most %s",
                  figure_of_count(space->units).text, figure_of_count(MOST_TRAININGS).text);
}

/* Adds a block for each combination of the switches from `dimension` on. */
static bool add_blocks(Space *space, Block block, int dimension, GError **error)
{
    if (dimension == DIMENSIONS)
        return add_block(space, block, error);
    block.fixed[dimension] = NO_EFFECT;
    if (!is_switch(dimension) || !affects(space, &block, dimension))
        return add_blocks(space, block, dimension + 1, error);
    for (uint32_t position = 0; position < length_of(space, dimension); position++) {
        block.fixed[dimension] = (int32_t)position;
        if (!set_value(space, &block.base, dimension, position, error) ||
            !add_blocks(space, block, dimension + 1, error))
            return false;
    }
    return true;
}

static bool add_architecture(Space *space, const char *name, GError **error)
{
    const Architecture *architecture = architecture_find(name, error);
    if (!architecture)
        return false;
    for (unsigned i = 0; i < space->blocks->len; i++)
        if (space_block(space, i)->base.architecture == architecture)
            return true;
    Options flags = *space->options;
    memset(flags.settings, 0, sizeof flags.settings);
    flags.costs = NULL;
    flags.classify &= (architecture->takes & TAKES_GOAL) != 0;
    Block block = {0};
    return options_settings(&flags, architecture, &block.base, error) && add_blocks(space, block, 0, error);
}

/* ---- Options without effect ---- */

static bool check_effects(const Space *space, GError **error)
{
    bool used[DIMENSIONS] = {0}, classifies = false;
    for (unsigned i = 0; i < space->blocks->len; i++) {
        classifies |= space_block(space, i)->base.design.classify;
        for (int dimension = 0; dimension < DIMENSIONS; dimension++)
            used[dimension] |= space_block(space, i)->fixed[dimension] != NO_EFFECT;
    }
    const char *idle = space->options->classify && !classifies ? "--classify" : NULL;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (length_of(space, dimension) && !used[dimension])
            idle = space->dimensions[dimension].option;
    return !idle || misuse(error, "%s has no effect on any point of the sweep", idle);
}

static bool check_run_options(const Options *given, GError **error)
{
    if (given->qformats || given->save_qformats)
        return misuse(error, "binary points belong to one design, so a sweep takes no --%s",
                      given->qformats ? "qformats" : "save-qformats");
    Options options = *given;
    options.jobs = NULL;
    g_autoptr(GArray) entries = options_entries(&options, options.data ? 0 : GROUP_DATA | GROUP_RUN);
    FOR_EACH_ENTRY (entry, entries)
        if (entry_text(entry))
            return misuse(error, "--%s has no effect without --data: the points are only costed",
                          entry->long_name);
    return true;
}

static bool share_out_cycles(Space *space, GError **error)
{
    unsigned count = space->blocks->len;
    g_autofree const Architecture **takers = g_new0(const Architecture *, count);
    g_autofree char **parts = g_new0(char *, count);
    for (unsigned i = 0; i < count; i++)
        if (space_block(space, i)->fixed[SETTING_EPOCHS] == NO_EFFECT)
            takers[i] = space_block(space, i)->base.architecture;
    bool shared = cycles_share_out(space->options->cycles, takers, count, parts, error);
    for (unsigned i = 0; i < count; i++)
        block_at(space, i)->cycles = parts[i];
    return shared;
}

Space *space_new(const Options *options, GError **error)
{
    g_autoptr(Space) space = g_new0(Space, 1);
    space->options = options;
    space->trained = options->data;
    space->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    if (!check_run_options(options, error) || !read_dimensions(space, error))
        return NULL;
    g_auto(GStrv) names = g_strsplit(*options->operand ? options->operand : " ", ",", -1);
    for (char **name = names; *name; name++)
        if (!add_architecture(space, g_strstrip(*name), error))
            return NULL;
    bool good = check_effects(space, error) && (!options->cycles || share_out_cycles(space, error));
    return good ? g_steal_pointer(&space) : NULL;
}

void space_free(Space *space)
{
    if (!space)
        return;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        values_free(space->dimensions[dimension].values);
    for (unsigned i = 0; i < space->blocks->len; i++)
        g_free(space_block(space, i)->cycles);
    g_array_unref(space->blocks);
    g_free(space);
}

/* ---- Finding points ---- */

Unit space_unit(const Space *space, uint32_t number)
{
    const Block *block = space_block(space, space->blocks->len - 1);
    while (block->first_unit > number)
        block--;
    return (Unit){block->first + (number - block->first_unit) * block->unit_size, block->unit_size};
}

Spot space_spot(const Space *space, uint32_t point)
{
    const Block *block = space_block(space, space->blocks->len - 1);
    while (block->first > point)
        block--;
    Spot spot = {.block = block};
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        uint32_t stride = block->stride[dimension];
        spot.at[dimension] = stride ? (int32_t)((point - block->first) / stride %
                                                values_count(space->dimensions[dimension].values))
                                    : block->fixed[dimension];
    }
    return spot;
}

static bool agrees_on_switches(const Block *block, const Spot *spot)
{
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (is_switch(dimension) && block->fixed[dimension] != NO_EFFECT &&
            block->fixed[dimension] != MAX(spot->at[dimension], 0))
            return false;
    return true;
}

uint32_t space_counterpart(const Space *space, const Spot *spot, const Architecture *architecture)
{
    const Block *block = space_block(space, 0);
    while (block->base.architecture != architecture || !agrees_on_switches(block, spot))
        block++;
    uint32_t point = block->first;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        point += block->stride[dimension] * MAX(spot->at[dimension], 0);
    return point;
}

bool space_settings(const Space *space, const Spot *spot, Settings *settings, GError **error)
{
    *settings = spot->block->base;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (spot->at[setting] != NO_EFFECT && !set_value(space, settings, setting, spot->at[setting], error))
            return false;
    /* A value is meant for the points that have a use for it. */
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (settings->given[setting] && !settings_has(settings, setting))
            settings->given[setting] = false;
    return true;
}

bool space_uses(const Space *space, const Spot *spot, int dimension, int along)
{
    if (spot->at[dimension] == NO_EFFECT || !is_conditional(dimension))
        return spot->at[dimension] != NO_EFFECT;
    Settings settings;
    space_settings(space, spot, &settings, NULL);
    if (along != NO_EFFECT && along < SETTING_COUNT)
        favour(space, &settings, dimension, along);
    return settings_has(&settings, dimension);
}

bool space_repeats(const Space *space, uint32_t point, int along)
{
    Spot spot = space_spot(space, point);
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (spot.at[dimension] > 0 && !space_uses(space, &spot, dimension, along))
            return true;
    return false;
}

/* Interned, as there are few. */
static char *data_value(const Space *space, const Spot *spot, int dimension)
{
    if (spot->at[dimension] == NO_EFFECT)
        return NULL;
    g_autofree char *text = values_text(space->dimensions[dimension].values, spot->at[dimension]);
    return (char *)g_intern_string(text);
}

Options space_options(const Space *space, const Spot *spot)
{
    Options options = *space->options;
    options.horizon = data_value(space, spot, DIMENSION_HORIZON);
    options.split = data_value(space, spot, DIMENSION_SPLIT);
    options.cycles = spot->block->cycles;
    return options;
}
