// What the expansions are written with. For this folder alone.
//
// Sizes are i64 values, which are constants where the type states them.
#ifndef IR_EXPAND_EXPANDER_H
#define IR_EXPAND_EXPANDER_H

#include "src/ir/edit.h"

typedef struct Expander {
  Module *m;
  Builder b;
  const Op *op;
  const Type *result;
} Expander;

// Sizes, or the index of an element.
typedef struct Axes {
  uint32_t rank;
  ValueId at[MAX_RANK];
} Axes;

// Each builds ops before the composite op, and gives the value that stands for its result.
#define COMPOSITE(id, ...) ValueId expand_##id(Expander *e);
#include "src/ir/composite_ops.def"

static inline ValueId ex_operand(const Expander *e, uint32_t i) {
  return e->op->operands[i];
}
static inline uint32_t ex_axis(const Expander *e) {
  return (uint32_t)e->op->attrs.axis;
}
static inline Elem ex_elem(const Expander *e, ValueId x) {
  return value_type(e->m, x)->elem;
}

ValueId ex_index(Expander *e, int64_t number);
// A scalar of the result's element type.
ValueId ex_number(Expander *e, double number);
// Element-wise ops, with those of the composite op's flags that they can have.
ValueId ex_unary(Expander *e, OpKind kind, ValueId x);
ValueId ex_binary(Expander *e, OpKind kind, ValueId x, ValueId y);
ValueId ex_select(Expander *e, ValueId condition, ValueId x, ValueId y);
ValueId ex_convert(Expander *e, ValueId x, Elem elem);
// x * factor + term, on sizes and indices.
ValueId ex_affine(Expander *e, ValueId x, int64_t factor, int64_t term);
// Ends the run as a shape mismatch unless the comparison of two sizes holds.
void ex_require(Expander *e, OpKind comparison, ValueId x, ValueId y);

Axes ex_sizes(Expander *e, ValueId array);
// An op that takes the sizes of its result: reshape, broadcast or alloc of x.
ValueId ex_sized(Expander *e, OpKind kind, ValueId x, const Axes *sizes);
ValueId ex_reduce(Expander *e, OpKind combine, ValueId tensor, uint32_t axis);
// The same, but the axis stays, with size 1.
ValueId ex_reduce_keeping(Expander *e, OpKind combine, ValueId tensor, uint32_t axis);
// An element of a tensor or buffer.
ValueId ex_get(Expander *e, ValueId array, const Axes *index);
void ex_set(Expander *e, ValueId buffer, const Axes *index, ValueId x);
// A buffer of the result's element type, full of zeros.
ValueId ex_buffer(Expander *e, const Axes *sizes);
// The buffer's contents; a scalar if it has rank 0 and the result is one.
ValueId ex_contents(Expander *e, ValueId buffer);

// Loops over all indices below the sizes, which may carry one value.
typedef struct Nest {
  Axes index;
  OpId loops[MAX_RANK];
  ValueId carried;
} Nest;

// These move the builder into the innermost loop, and back behind the outermost. `carried` may be
// 0. Closing gives the last carried value.
Nest ex_open(Expander *e, const Axes *sizes, ValueId carried);
ValueId ex_close(Expander *e, const Nest *nest, ValueId carried);
// The same for a branch that gives `otherwise`, which may be 0, unless the condition holds.
OpId ex_open_if(Expander *e, ValueId condition, ValueId otherwise);
ValueId ex_close_if(Expander *e, OpId branch, ValueId x);

#endif
