/* The functions that a look-up table can hold. */
#pragma once

typedef enum {
    TABLE_LOG,     /* scale * ln(a) + offset; below the smallest positive number, the value at it */
    TABLE_HALVING, /* 2^-a; 1 for a negative a */
    TABLE_SIGMOID, /* 1 / (1 + e^-a) */
    TABLE_TANH,
} TableFunction;

typedef struct {
    TableFunction function;
    double scale, offset; /* of TABLE_LOG */
} Table;
