#include "ops/operator.h"

const OperatorInfo operator_info[OPERATOR_KINDS] = {
    [COMPARATOR] = {"comparator", 1, 0.5}, /* 32 bits */
    [ADDER] = {"adder", 1, 1},             /* 32 bits */
    [MULTIPLIER] = {"multiplier", 2, 7},   /* 16 x 16 bits */
    [LUT] = {"lut", 2, 13},                /* 256 x 32 bits */
};
