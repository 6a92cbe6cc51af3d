/* Rows that a circuit's inputs read, as real numbers. It is a view: it owns nothing. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t count;
    uint32_t inputs; /* numbers in each row of x */
    uint32_t goals;  /* numbers in each row of goal: N, or one class number from 0, or none */
    const double *x;
    const double *goal;
} Patterns;
