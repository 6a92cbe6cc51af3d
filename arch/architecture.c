#include "arch/architecture.h"

#include <stddef.h>

const Architecture *const architectures[] = {&het_architecture, &rbf_architecture,    &bp_architecture,
                                             &cep_architecture, &kmeans_architecture, NULL};
