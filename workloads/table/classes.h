/* The labels of a table's classes, numbered from 0. Spellings of one number, such as 1 and 1.0, are one
 * label.
 */
#pragma once

#include <stdint.h>

#include "support/error.h"

typedef struct {
    GPtrArray *labels; /* as first spelt */
    GHashTable *numbers;
    bool closed;      /* training is over, so a new label is an error */
    bool allow_marks; /* NA, ? and the like are labels, not missing values */
} Classes;

Classes *classes_new(void);
void classes_free(Classes *classes);

bool classes_find(const Classes *classes, const char *label, uint32_t *number);
uint32_t classes_add(Classes *classes, const char *label);

/* Renumbers the classes, and the `count` class numbers in `goal`, so that they do not depend on the order
 * of the rows: numbers by value, then text by its bytes. */
void classes_sort(Classes *classes, double *goal, uint32_t count);
