/* The words that a term can hold in `fixed`, whatever the data. Where they prove that a kernel cannot
 * saturate, it needs no watch. */
#pragma once

#include "rtl_model/engine/native/terms.h"

Bounds bounds_of(const Term *term);
bool may_saturate(const Term *term);

/* Whether an operand stays within a word when it is shifted for the term. */
bool aligns_safely(const Term *term, int slot);

/* Whether `operand`, which reads `sum`, raises an alarm whenever `sum` wraps around. */
bool alarm_covers(const Term *operand, const Term *sum);
