#include "harness/gen/inputs/corners.h"

#include <math.h>

// What each is as a float, and as an integer.
typedef enum Side {
  KEPT,
  NAN_OR_LEAST,
  GREATEST,       // infinity
  LOWEST_OR_ONES, // minus infinity; -1
  ZERO,
  MINUS_ZERO_OR_ONE,
  SAME, // as the first argument of the type
  NEXT, // to that
} Side;

static const Side pairs[INPUT_CORNER_COUNT][2] = {
    {NAN_OR_LEAST, KEPT},
    {KEPT, NAN_OR_LEAST},
    {KEPT, SAME},
    {KEPT, NEXT},
    {MINUS_ZERO_OR_ONE, ZERO},
    {ZERO, MINUS_ZERO_OR_ONE},
    {GREATEST, GREATEST},
    {LOWEST_OR_ONES, GREATEST},
    {NAN_OR_LEAST, LOWEST_OR_ONES},
    {MINUS_ZERO_OR_ONE, MINUS_ZERO_OR_ONE},
};

static uint64_t cell_of(Side side, Elem elem, uint64_t first) {
  static const double floats[] = {[NAN_OR_LEAST] = NAN,
                                  [GREATEST] = INFINITY,
                                  [LOWEST_OR_ONES] = -INFINITY,
                                  [MINUS_ZERO_OR_ONE] = -0.0};
  uint64_t least = 1ULL << (elem_bits(elem) - 1);
  const uint64_t ints[] = {[NAN_OR_LEAST] = least,
                           [GREATEST] = least - 1,
                           [LOWEST_OR_ONES] = UINT64_MAX,
                           [MINUS_ZERO_OR_ONE] = 1};
  if (!elem_is_float(elem))
    return cell_from_int(elem, (int64_t)(side >= SAME ? first + (side == NEXT) : ints[side]));
  return side >= SAME ? first ^ (side == NEXT) : cell_from_double(elem, floats[side]);
}

void input_plant_corner(const Input *input, uint32_t corner, ElemSet elems) {
  uint32_t counts[ELEM_END] = {0};
  uint64_t firsts[ELEM_END] = {0};
  for (uint32_t i = 0; i < input->argument_count; i++) {
    Datum *argument = input->arguments[i];
    if (argument->kind > TYPE_BUFFER || !elem_in(argument->elem, elems) ||
        (argument->kind != TYPE_SCALAR && !shape_cells(&argument->shape)))
      continue;
    uint64_t *cell =
        argument->kind == TYPE_SCALAR ? &argument->cell : &argument->cells[argument->offset];
    Elem elem = argument->elem;
    firsts[elem] = counts[elem] ? firsts[elem] : *cell;
    Side side = pairs[corner][counts[elem]++ % 2];
    if (side != KEPT)
      *cell = cell_of(side, elem, firsts[elem]);
  }
}
