// The MLIR types of our values, and casts between them.
#include "harness/targets/mlir/export/writer.h"

Term mlir_fresh_type(const Writer *w, TypeId id) {
  const Type *type = ir_type(w->m, id);
  if (type->kind == TYPE_REF)
    return term_array(TYPE_BUFFER, (Elem)type->members[0], (Shape){0});
  return term_array(type->kind, type->elem, type->shape);
}

Strides strides_unknown(uint32_t rank) {
  Strides strides = {.are_stated = true, .offset = EXTENT_DYNAMIC};
  for (uint32_t axis = 0; axis < rank; axis++)
    strides.at[axis] = EXTENT_DYNAMIC;
  return strides;
}

Term mlir_joined_type(const Writer *w, TypeId id) {
  Term type = mlir_fresh_type(w, id);
  if (ir_type(w->m, id)->kind == TYPE_BUFFER)
    type.layout = strides_unknown(type.shape.rank);
  return type;
}

// Whether each call passes a whole allocation there, whose type then states no layout.
static bool takes_only_allocations(const Module *m, FuncId func, uint32_t index) {
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_CALL && op->parent && op->attrs.callee == func &&
        !value_op_if(m, op->operands[index], OP_ALLOC) &&
        !value_op_if(m, op->operands[index], OP_TO_BUFFER))
      return false;
  }
  return true;
}

Term mlir_parameter_type(const Writer *w, FuncId func, uint32_t index) {
  TypeId type = value_type_id(w->m, ir_region(w->m, ir_func(w->m, func)->body)->params[index]);
  bool is_plain = func == module_main(w->m) ? !w->main_is_called
                                            : ir_type(w->m, type)->kind == TYPE_BUFFER &&
                                                  mlir_choice(w, "plain parameters", 2) &&
                                                  takes_only_allocations(w->m, func, index);
  return is_plain ? mlir_fresh_type(w, type) : mlir_joined_type(w, type);
}

// As MLIR infers them: the strides before an empty axis are not known either.
Strides term_strides(const Term *buffer) {
  if (buffer->layout.are_stated)
    return buffer->layout;
  Strides strides = {.are_stated = true};
  int64_t stride = 1;
  for (uint32_t axis = buffer->shape.rank; axis--;) {
    uint32_t size = buffer->shape.dims[axis];
    strides.at[axis] = stride;
    bool is_known = stride != EXTENT_DYNAMIC && size && size != DIM_DYNAMIC;
    stride = is_known ? stride * size : EXTENT_DYNAMIC;
  }
  return strides;
}

const Term *mlir_cast(Writer *w, const Term *x, Term type) {
  const Strides *from = &x->layout, *to = &type.layout;
  if (shapes_equal(&x->shape, &type.shape) && from->are_stated == to->are_stated &&
      from->offset == to->offset && memcmp(from->at, to->at, sizeof to->at) == 0)
    return x;
  memcpy(type.size_ids, x->size_ids, sizeof type.size_ids);
  return mlir_define(w, type, "$s.cast $v : $t to $r", term_dialect(x), x, x);
}

const Term *mlir_cast_shape(Writer *w, const Term *x, const Shape *shape) {
  if (shapes_equal(&x->shape, shape))
    return x;
  Term type = *x;
  type.shape = *shape;
  return mlir_cast(w, x, type);
}

bool mlir_main_is_called(const Module *m) {
  FuncId main_func = module_main(m);
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_CALL && op->parent && op->attrs.callee == main_func)
      return true;
  }
  return false;
}
