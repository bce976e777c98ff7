// The memref and bufferization ops that read alike under both models of memory.
#include "harness/targets/mlir/reader.h"

static void read_alloc(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  uint32_t dynamic_count = 0;
  for (uint32_t axis = 0; axis < type->rank; axis++)
    dynamic_count += type->dims[axis] == MLIR_DYNAMIC;
  mlir_give(r, r->memory->allocate(r, type, mlir_operands(r, 0, dynamic_count).at, r->detail, 0));
}

static void read_access(Reader *r) {
  bool stores = r->detail;
  ValueId x = stores ? mlir_operand(r, 0) : 0;
  Memref memref = mlir_memref(r, stores);
  ValueId loaded =
      r->memory->access(r, memref, mlir_operands(r, stores + 1, memref.type->rank).at, x);
  mlir_give_all(r, &loaded, !stores);
}

static void read_copy(Reader *r) {
  Memref from = mlir_memref(r, 0);
  r->memory->copy(r, from, mlir_memref(r, 1));
}

static void read_dim(Reader *r) {
  const MlirType *type = mlir_operand_at(r, 0)->type;
  ValueId array = mlir_operand(r, 0), wanted = mlir_operand(r, 1), size = mlir_number(r, 0);
  for (uint32_t axis = 0; axis < type->rank; axis++) {
    ValueId here = type->kind == TYPE_BUFFER ? r->memory->size(r, (Memref){array, type}, axis)
                                             : mlir_number(r, type->dims[axis]);
    size = axis ? mlir_select(r, mlir_binary(r, OP_EQ, wanted, mlir_number(r, axis)), here, size)
                : here;
  }
  mlir_give(r, size);
}

static ValueId allocate_with(Reader *r, Owner owner, ValueId contents) {
  const MlirType *type = mlir_result_type(r);
  mlir_static_shape(r, type);
  return r->memory->allocate(r, type, NULL, owner, contents);
}

// A constant is the same whenever it is made, so each use makes its own.
static void read_get_global(Reader *r) {
  const MlirOp *global = mlir_symbol(r, "name", NULL);
  Word value = mlir_attribute(global, "initial_value");
  if (!mlir_attribute(global, "constant").chars || !value.length)
    mlir_refuse(r, " of a global that is not constant");
  const MlirType *type = mlir_result_type(r);
  TypeId tensor = type_array(&r->m->types, TYPE_TENSOR, type->elem, mlir_static_shape(r, type));
  mlir_give(r, allocate_with(r, OWNER_CONSTANT, mlir_literal(r, value, tensor)));
}

static void read_to_tensor(Reader *r) {
  mlir_give(r, r->memory->contents(r, mlir_memref(r, 0)));
}

static void read_to_buffer(Reader *r) {
  mlir_give(r, allocate_with(r, OWNER_CALLER, mlir_operand(r, 0)));
}

static void read_clone(Reader *r) {
  mlir_give(r, allocate_with(r, OWNER_HEAP, r->memory->contents(r, mlir_memref(r, 0))));
}

static void read_materialize(Reader *r) {
  ValueId source = mlir_operand(r, 0);
  if (r->op->results.count)
    mlir_give(r, source);
  else
    r->memory->assign(r, mlir_memref(r, 1), source);
}

const KnownOp mlir_memref_ops[] = {
    {"memref.alloc", read_alloc, OWNER_HEAP},
    {"memref.alloca", read_alloc, OWNER_STACK},
    {"memref.load", read_access, false},
    {"memref.store", read_access, true},
    {"memref.copy", read_copy, 0},
    {"memref.dim", read_dim, 0},
    {"tensor.dim", read_dim, 0},
    {"memref.get_global", read_get_global, 0},
    {"bufferization.to_tensor", read_to_tensor, 0},
    {"bufferization.to_memref", read_to_buffer, 0},
    {"bufferization.to_buffer", read_to_buffer, 0},
    {"bufferization.clone", read_clone, 0},
    {"bufferization.materialize_in_destination", read_materialize, 0},
    {0},
};
