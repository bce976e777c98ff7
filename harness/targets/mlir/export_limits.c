// The programs that have no counterpart in MLIR.
#include "harness/targets/mlir/export.h"

#include "src/ir/print.h"

static bool type_is_exportable(const Type *type) {
  return type_has_cells(type) || (type->kind == TYPE_REF && type_id_is_scalar(type->members[0]));
}

// The first op that cannot be exported, or 0. Every other type comes from such an op or from a
// function's parameter.
static OpId first_foreign_op(const Module *m, RegionId region) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_RAND || op->kind == OP_ALL_REDUCE || op->kind == OP_APPLY ||
        (op->kind == OP_PRINT && !type_id_is_scalar(value_type_id(m, op->operands[0]))))
      return id;
    for (uint32_t i = 0; i < op->result_count; i++)
      if (!type_is_exportable(value_type(m, op->results[i])))
        return id;
    for (uint32_t i = 0; i < op->region_count; i++) {
      OpId inner = first_foreign_op(m, op->regions[i]);
      if (inner)
        return inner;
    }
  }
  return 0;
}

// A run shows whether a result shares storage with another value, and the driver cannot.
static TypeId first_foreign_type(const Module *m, FuncId id) {
  const Func *func = ir_func(m, id);
  const Region *body = ir_region(m, func->body);
  bool is_main = id == module_main(m);
  for (uint32_t i = 0; i < body->param_count; i++) {
    const Type *type = value_type(m, body->params[i]);
    if (is_main ? !type_has_cells(type) : !type_is_exportable(type))
      return value_type_id(m, body->params[i]);
  }
  for (uint32_t i = 0; i < func->result_count; i++) {
    const Type *type = ir_type(m, func->results[i]);
    if (is_main ? type->kind > TYPE_TENSOR : !type_is_exportable(type))
      return func->results[i];
  }
  return 0;
}

bool mlir_can_export(const Module *m, Arena *scratch, Diag *diag) {
  FOR_FUNCS(func, m) {
    TypeId type = first_foreign_type(m, func);
    OpId op = type ? 0 : first_foreign_op(m, ir_func(m, func)->body);
    if (!type && !op)
      continue;
    ArenaMark mark = arena_mark(scratch);
    Text text = {.arena = scratch};
    if (type)
      type_print(&text, &m->types, type);
    else
      op_print(&text, m, op);
    diag_fail(diag, "the mlir target cannot express `%s` in %s@%s", text_string(&text),
              type ? "the signature of " : "", ir_func(m, func)->name);
    arena_release(scratch, mark);
    return false;
  }
  return true;
}
