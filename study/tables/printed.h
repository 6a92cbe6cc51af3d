/* What the thesis prints in Tables 6.1 to 7.4, and why a printed value is not the computed one.
 * Nothing is computed from these figures. */
#pragma once

#include "ops/operator.h"

typedef enum { TABLE_6_1, TABLE_6_2, TABLE_7_1, TABLE_7_2, TABLE_7_3, TABLE_7_4, THESIS_TABLES } ThesisTable;

/* The thesis's tasks, Mackey-Glass and the letters, are numbered by whether they classify. */
enum { THESIS_TASKS = 2, MOST_PRINTED_ROWS = 5 };

/* Four counts in the order of Operator, or an amount and its ratio to Het's. Rows are Het, RBF and BP, and
 * RBF has one for each phase in all tables but 7.1 and 7.2. */
extern const double printed_values[THESIS_TABLES][THESIS_TASKS][MOST_PRINTED_ROWS][OPERATOR_KINDS];

/* The reason for a difference under the thesis's own costs and schedule, or NULL. */
const char *printed_slip(ThesisTable table, int task, int row, int column);
