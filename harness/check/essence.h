// What is left of a program when constants are folded and dead ops are removed. A pass that keeps
// this has done mere clean-up, which says little about its own logic.
#ifndef CHECK_ESSENCE_H
#define CHECK_ESSENCE_H

#include "src/ir/ir.h"

// It runs no pass, since passes are under test. Folded constants count by their types alone.
uint64_t essence_hash(const Module *m, Arena *scratch);

#endif
