/* Decides which of a table's columns are inputs and which are targets. */
#pragma once

#include "workloads/dataset.h"
#include "workloads/table/table.h"

/* For training, as --target, --ignore and --classify say. A series has one input and no goal. */
bool select_as_requested(const Table *table, const DataRequest *request, bool series, Selection *selection,
                         GError **error);

/* For further rows of the kind that `scaling` was fitted to. Columns are matched by name when both have
 * names, and otherwise by place. Unless `need_goals`, a table without the targets gives no goals. */
bool select_as_before(const Table *table, const Scaling *scaling, bool need_goals, Selection *selection,
                      GError **error);
