// Corners that random inputs meet too seldom, above all in pairs: a NaN on one side only, both
// zeros, equal operands and neighbours.
#ifndef GEN_INPUTS_CORNERS_H
#define GEN_INPUTS_CORNERS_H

#include "src/ir/datum.h"

enum { INPUT_CORNER_COUNT = 10 };

// Puts one of them into each scalar argument and the first element of each array, if its element
// type is among `elems`. The arguments of a type take turns at the two sides of the pair.
void input_plant_corner(const Input *input, uint32_t corner, ElemSet elems);

#endif
