#include "harness/targets/mlir_text.h"

#include <inttypes.h>
#include <math.h>

const char *mlir_text_elem(Elem elem) {
  return elem == ELEM_BOOL       ? "i1"
         : elem == ELEM_F8E4M3FN ? "f8E4M3FN"
         : elem == ELEM_F8E5M2   ? "f8E5M2"
                                 : elem_name(elem);
}

void mlir_text_dims(Text *out, const Shape *shape) {
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    if (shape->dims[axis] == DIM_DYNAMIC)
      text_add_char(out, '?');
    else
      text_add_uint(out, shape->dims[axis]);
    text_add_char(out, 'x');
  }
}

void mlir_text_tensor(Text *out, const Shape *shape, const char *elem) {
  text_add(out, "tensor<");
  mlir_text_dims(out, shape);
  text_add(out, elem);
  text_add_char(out, '>');
}

// Floats that a short decimal gives exactly are decimal, and the others are their bits.
void mlir_text_cell(Text *out, Elem elem, uint64_t cell) {
  if (elem_bits(elem) == 1) {
    text_add(out, cell ? "true" : "false");
    return;
  }
  if (elem_is_int(elem)) {
    text_add_int(out, (int64_t)cell);
    return;
  }
  double number = cell_to_double(elem, cell), sixteenths = fabs(number) * 16;
  if (!(sixteenths < 1e9) || sixteenths != (double)(uint64_t)sixteenths) {
    text_printf(out, "0x%0*" PRIX64, (int)elem_bits(elem) / 4, cell);
    return;
  }
  if (signbit(number))
    text_add_char(out, '-');
  text_add_uint(out, (uint64_t)sixteenths / 16);
  text_add_char(out, '.');
  uint64_t rest = (uint64_t)sixteenths % 16;
  do {
    text_add_char(out, (char)('0' + rest * 10 / 16));
    rest = rest * 10 % 16;
  } while (rest);
}

static void print_nested(Text *out, Elem elem, const Shape *shape, uint32_t axis,
                         const uint64_t **next) {
  if (axis == shape->rank) {
    mlir_text_cell(out, elem, *(*next)++);
    return;
  }
  text_add_char(out, '[');
  for (uint32_t i = 0; i < shape->dims[axis]; i++) {
    if (i)
      text_add(out, ", ");
    print_nested(out, elem, shape, axis + 1, next);
  }
  text_add_char(out, ']');
}

void mlir_text_dense(Text *out, Elem elem, const Shape *shape, const uint64_t *cells) {
  uint32_t count = shape_cells(shape);
  text_add(out, "dense<");
  if (count) {
    bool splat = memcmp(cells, cells + 1, (count - 1) * sizeof *cells) == 0;
    print_nested(out, elem, shape, splat ? shape->rank : 0, &cells);
  }
  text_add_char(out, '>');
}
