/* From a phase's nodes to terms. A node becomes one term or a few, with its shifts, masks and watches made
 * explicit; what no write, probe or answer needs is left out. */
#pragma once

#include "rtl_model/engine/native/terms.h"

Terms *lower_phase(const PlanRequest *request);
