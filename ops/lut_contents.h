/* What a look-up table holds. Each entry is the function's value at the middle of its bin. */
#pragma once

#include <stdint.h>

#include "tacsim/function.h"

/* The binary point of the tables whose values lie within 1. */
enum { UNIT_POINT = 30 };

typedef struct {
    TableFunction function;
    int address_bits;
    int point;        /* of the entries, and of the result */
    int shift;        /* aligns the argument to the table's finest bin; a logarithm normalises instead */
    int32_t octave;   /* of a logarithm: what each doubling of the argument adds */
    int32_t *entries; /* 2^address_bits of them */
} Lut;

/* Fills a table for arguments at `argument_point`. Release `entries` with g_free. */
Lut lut_make(Table table, int entries, int argument_point);
