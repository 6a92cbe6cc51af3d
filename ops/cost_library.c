#include "ops/cost_library.h"

#include <math.h>
#include <string.h>

#include "support/ini.h"
#include "support/parse.h"

enum { LONGEST_DELAY = 100000 };
#define LEAST_FIGURE 1e-12
#define GREATEST_FIGURE 1e12

CostLibrary cost_library_of_thesis(void)
{
    CostLibrary library = {.name = "thesis", .atu_ns = NAN, .aau_um2 = NAN, .register_bit_area = NAN};
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        library.operators[kind] = (OperatorCost){operator_info[kind].delay, operator_info[kind].area, NAN};
    return library;
}

/* Aladdin's figures at a clock of 1 ns; docs/costs.md has the sources. It has no table, so that is estimated
 * as the thesis's number of adders, in area and in energy. */
static CostLibrary library_of_40nm(void)
{
    const double adder_um2 = 278, adder_pj = 0.21, adders_in_a_lut = operator_info[LUT].area;
    const double of_32_bits = 0.25; /* the published multiplier is twice as wide */
    return (CostLibrary){
        .name = "40nm",
        .operators =
            {
                [COMPARATOR] = {1, 71 / adder_um2, 0.029},
                [ADDER] = {1, 1, adder_pj},
                [MULTIPLIER] = {1, 6351 * of_32_bits / adder_um2, 12.68 * of_32_bits},
                [LUT] = {1, adders_in_a_lut, adders_in_a_lut * adder_pj},
            },
        .atu_ns = 1,
        .aau_um2 = adder_um2,
        .register_bit_area = 5.98 / adder_um2,
    };
}

static double *find_figure(CostLibrary *library, OperatorCost *cost, const IniEntry *entry)
{
    if (cost && g_str_equal(entry->key, "area"))
        return &cost->area;
    if (cost && g_str_equal(entry->key, "energy_pj"))
        return &cost->energy_pj;
    if (g_str_equal(entry->section, "register") && g_str_equal(entry->key, "area"))
        return &library->register_bit_area;
    if (g_str_equal(entry->section, "units") && g_str_equal(entry->key, "atu_ns"))
        return &library->atu_ns;
    if (g_str_equal(entry->section, "units") && g_str_equal(entry->key, "aau_um2"))
        return &library->aau_um2;
    return NULL;
}

static bool read_entry(void *context, const IniEntry *entry, GError **error)
{
    CostLibrary *library = context;
    OperatorCost *cost = NULL;
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        if (g_str_equal(entry->section, operator_info[kind].name))
            cost = &library->operators[kind];
    if (cost && g_str_equal(entry->key, "delay")) {
        int64_t delay = 0;
        bool read = parse_whole(entry->value, entry->place, 1, LONGEST_DELAY, &delay, error);
        cost->delay = delay;
        return read;
    }
    double *figure = find_figure(library, cost, entry);
    if (!figure)
        return failure(error,
                       "%s is unknown: [comparator], [adder], [multiplier] and [lut] take delay, area and "
                       "energy_pj, [register] takes area, and [units] takes atu_ns and aau_um2",
                       entry->place);
    double least = g_str_equal(entry->section, "units") ? LEAST_FIGURE : 0;
    return parse_real(entry->value, entry->place, least, GREATEST_FIGURE, figure, error);
}

/* The thesis's figures are in its own units, so a file with other units cannot lean on them. */
static bool fill_gaps(CostLibrary *library, const char *path, GError **error)
{
    bool own_units = !isnan(library->atu_ns) || !isnan(library->aau_um2);
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++) {
        OperatorCost *cost = &library->operators[kind];
        if (own_units && (!cost->delay || isnan(cost->area)))
            return failure(error, "%s has [units], so it must give [%s] %s too", path,
                           operator_info[kind].name, cost->delay ? "area" : "delay");
        if (!cost->delay)
            cost->delay = operator_info[kind].delay;
        if (isnan(cost->area))
            cost->area = operator_info[kind].area;
    }
    return true;
}

bool cost_library_load(CostLibrary *library, const char *source, GError **error)
{
    const CostLibrary built_in[] = {cost_library_of_thesis(), library_of_40nm()};
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        if (g_ascii_strcasecmp(source, built_in[i].name) == 0) {
            *library = built_in[i];
            return true;
        }
    }
    if (!g_file_test(source, G_FILE_TEST_EXISTS))
        return failure(error, "there is no cost library %s: name a file, or the built-in thesis or 40nm",
                       source);
    *library = cost_library_of_thesis();
    g_autofree char *name = g_filename_display_basename(source);
    g_strlcpy(library->name, name, sizeof library->name);
    for (Operator kind = 0; kind < OPERATOR_KINDS; kind++)
        library->operators[kind] = (OperatorCost){0, NAN, NAN};
    return ini_read(source, read_entry, library, error) && fill_gaps(library, source, error);
}

void cost_library_scale(CostLibrary *library, Arithmetic arithmetic)
{
    const Arithmetic usual = THESIS_ARITHMETIC;
    double width = (double)arithmetic.mult_bits / usual.mult_bits;
    double entries = (double)arithmetic.lut_entries / usual.lut_entries;
    library->operators[MULTIPLIER].area *= width * width;
    library->operators[MULTIPLIER].energy_pj *= width * width;
    library->operators[LUT].area *= entries;
    library->operators[LUT].energy_pj *= sqrt(entries);
}
