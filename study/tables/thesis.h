/* The thesis's Tables 6.1 to 7.4, counted and scheduled from the netlists. */
#pragma once

#include "rtl_model/timing/cost.h"
#include "study/tables/paper_table.h"

/* Appends the tables of chapter 6 or 7 to a list from paper_tables_new. Of the hardware, only the library and
 * the schedule are used; chapter 6's machine is serial. */
bool thesis_tables_add(GPtrArray *tables, int chapter, const Hardware *hardware, GError **error);
