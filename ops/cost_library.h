/* A technology: each operator's delay, area and energy. docs/costs.md has the file format.
 * It is a plain value, free to copy. A figure that the library does not give is NAN. */
#pragma once

#include "ops/numbers.h"
#include "ops/operator.h"
#include "support/error.h"

typedef struct {
    uint32_t delay; /* atu, at least 1 */
    double area;    /* aau */
    double energy_pj;
} OperatorCost;

typedef struct {
    char name[256];
    OperatorCost operators[OPERATOR_KINDS];
    double atu_ns, aau_um2;
    double register_bit_area; /* aau */
} CostLibrary;

CostLibrary cost_library_of_thesis(void);

/* `source` is a built-in library's name, or a file. */
bool cost_library_load(CostLibrary *library, const char *source, GError **error);

/* A library's figures are for the thesis's arithmetic. This changes them, once, to those of another: a
 * multiplier's area and energy go with the square of its width, and a table's area with its entries and its
 * energy with their square root. Delays stay. */
void cost_library_scale(CostLibrary *library, Arithmetic arithmetic);
