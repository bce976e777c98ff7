// Making ops and functions. Nothing here checks types; the verifier does.
#ifndef IR_BUILD_H
#define IR_BUILD_H

#include "src/ir/ir.h"

// A place in the program: before an op, or at the end of a region if `before` is 0.
typedef struct Builder {
  Module *module;
  RegionId region;
  OpId before;
} Builder;

static inline Builder builder_at_end(Module *m, RegionId region) {
  return (Builder){m, region, 0};
}
static inline Builder builder_before(Module *m, OpId op) {
  return (Builder){m, ir_op(m, op)->parent, op};
}
static inline Builder builder_after(Module *m, OpId op) {
  return (Builder){m, ir_op(m, op)->parent, ir_op(m, op)->next};
}
static inline Builder builder_at_start(Module *m, RegionId region) {
  return (Builder){m, region, ir_region(m, region)->first};
}

typedef struct OpSpec {
  OpKind kind;
  const ValueId *operands;
  uint32_t operand_count;
  const TypeId *result_types;
  uint32_t result_count;
  uint32_t region_count; // they start empty: add their parameters, ops and yield
  Attrs attrs;
} OpSpec;

OpId build_op(const Builder *b, const OpSpec *spec);
// An op with one result and no regions. A `type` of 0 is inferred (see op_result_type). `attrs` may
// be NULL.
ValueId build_value(const Builder *b, OpKind kind, TypeId type, const ValueId *operands,
                    uint32_t operand_count, const Attrs *attrs);
// An op with no results, attributes or regions, such as a yield or a store.
OpId build_statement(const Builder *b, OpKind kind, const ValueId *operands,
                     uint32_t operand_count);
ValueId build_unary(const Builder *b, OpKind kind, ValueId x);
ValueId build_binary(const Builder *b, OpKind kind, ValueId x, ValueId y);
// A scalar, or a tensor filled with one cell.
ValueId build_const(const Builder *b, TypeId type, uint64_t cell);
// A scalar or tensor. The cells are copied.
ValueId build_const_cells(const Builder *b, TypeId type, const uint64_t *cells);

ValueId region_add_param(Module *m, RegionId region, TypeId type);

// A function with an empty body and no parameters or results yet. If the name is taken, it gets a
// numeric suffix.
FuncId func_add(Module *m, const char *name);

#endif
