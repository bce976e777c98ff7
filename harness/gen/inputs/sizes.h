// Which of the sizes that @main leaves to its caller must be equal, or must be some number, as far
// as the ops say so plainly. It is a guess that spares a search: only a run tells for sure.
#ifndef GEN_INPUTS_SIZES_H
#define GEN_INPUTS_SIZES_H

#include "src/ir/ir.h"

enum { SIZE_OF_SCALAR = MAX_RANK, SIZE_UNSET = UINT32_MAX, SIZE_ANY_NUMBER = UINT32_MAX - 1 };

// A `?` of a parameter, or an integer parameter that serves as a size or may be an index.
typedef struct OpenSize {
  uint32_t param, axis; // the axis may be SIZE_OF_SCALAR
  uint32_t group;       // those of one group are equal
} OpenSize;

typedef struct OpenSizes {
  VEC(OpenSize) all;
  IdVec demanded; // for each group, its size, SIZE_UNSET, or SIZE_ANY_NUMBER if it is no size
  IdVec hints;    // small numbers that the program mentions
} OpenSizes;

OpenSizes open_sizes_of(Arena *arena, const Module *m);

#endif
