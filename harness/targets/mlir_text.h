// The pieces of MLIR's syntax that all its dialects share, StableHLO included.
#ifndef TARGETS_MLIR_TEXT_H
#define TARGETS_MLIR_TEXT_H

#include "src/ir/ir.h"

// `bool` is i1 too.
const char *mlir_text_elem(Elem elem);
// "2x?x" for 2 rows of a dynamic size; nothing for rank 0.
void mlir_text_dims(Text *out, const Shape *shape);
// tensor<2x3xf32>, or tensor<f32> for rank 0. `elem` is a name, so that it can be such as "ui32".
void mlir_text_tensor(Text *out, const Shape *shape, const char *elem);
// true, -3, 1.5 or 0x7FC00000, with no type. MLIR reads back exactly these bits.
void mlir_text_cell(Text *out, Elem elem, uint64_t cell);
// dense<[[1, 2], [3, 4]]>, with no type; dense<1> if the row-major cells are all the same,
// and dense<> if there are none.
void mlir_text_dense(Text *out, Elem elem, const Shape *shape, const uint64_t *cells);

// %12. An exporter's own temporaries can take the numbers from ir_value_limit() on.
static inline void mlir_text_value(Text *out, ValueId value) {
  text_add_char(out, '%');
  text_add_uint(out, value);
}

#endif
