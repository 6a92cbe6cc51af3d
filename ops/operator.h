/* The four operators that hardware is counted in, and the thesis's annotation of each. */
#pragma once

#include <stdint.h>

typedef enum { COMPARATOR, ADDER, MULTIPLIER, LUT, OPERATOR_KINDS } Operator;

/* Wiring, registers and inputs. */
#define NO_OPERATOR OPERATOR_KINDS

typedef struct {
    const char *name;
    uint32_t delay; /* atu */
    double area;    /* aau */
} OperatorInfo;

extern const OperatorInfo operator_info[OPERATOR_KINDS];

/* A number for each kind of operator. */
typedef struct {
    uint64_t of[OPERATOR_KINDS];
} Counts;
