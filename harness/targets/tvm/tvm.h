// What the parts of the TVM target share.
#ifndef TVM_TVM_H
#define TVM_TVM_H

#include "harness/targets/graph/dataflow.h"
#include "harness/targets/graph/graph.h"

// The styles, as bits in the order of the registry.
enum {
  RELAX_SYMBOLIC = 1 << 0,
  RELAX_FLAT = 1 << 1,
  RELAX_IN_PLACE = 1 << 2,
  RELAX_WORK_AROUNDS = 1 << 3,
  RELAX_MATCH_CAST = 1 << 4,
};

typedef struct RelaxWriter {
  const Module *m;
  Arena *arena;
  ItemSet styles;
  Text *out;
  Text loops;  // the functions that stand for them
  IdVec sizes; // those that have a symbol
  uint32_t depth;
  bool is_impure;
} RelaxWriter;

// functions.c: the module in TVMScript.
const char *relax_export(Arena *arena, const Module *m, ItemSet styles, Diag *diag);
// A variable, or the literal of a scalar.
const char *relax_value(RelaxWriter *w, ValueId value);
// With symbols for the sizes that have one, unless it `is_static`.
const char *relax_shape(RelaxWriter *w, const Shape *shape, bool is_static);
const char *relax_tensor(RelaxWriter *w, const Type *type, bool is_static);
// Starts a line.
Text *relax_line(RelaxWriter *w);

// ops.c
SpellingRule relax_spelling;
// The name of an element-wise op, or NULL.
const char *relax_op_name(OpKind kind, Elem elem);
const char *relax_constant(RelaxWriter *w, const Op *op);
// Binds the result of an op of the element-wise, array or composite family.
void relax_math(RelaxWriter *w, const Op *op);

#endif
