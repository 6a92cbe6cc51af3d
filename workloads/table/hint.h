/* Advice on a table that may not have been read as its owner meant. */
#pragma once

#include "workloads/dataset.h"
#include "workloads/table/table.h"

/* `rows` are unscaled and in the file's order. NULL if there is none; release it with g_free. */
char *table_hint(const Table *table, const Scaling *shape, const Patterns *rows);
