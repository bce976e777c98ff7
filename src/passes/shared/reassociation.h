// The hazards under which reordering float sums and products may change a result.
#ifndef PASSES_SHARED_REASSOCIATION_H
#define PASSES_SHARED_REASSOCIATION_H

#include "src/ir/hazard.h"

enum { HAZARDS_OF_REASSOCIATION = HAZARD_ROUNDING | HAZARD_NEAR_ROUNDING | HAZARD_NOT_FINITE };

#endif
