#include "src/ir/expand/expander.h"

#include "src/ir/hazard.h"

static bool is_constant(const Expander *e, ValueId x, int64_t *number) {
  const Op *constant = value_op_if(e->m, x, OP_CONST);
  *number = constant ? (int64_t)constant->attrs.cell : 0;
  return constant && value_type_id(e->m, x) == ELEM_I64;
}

ValueId ex_index(Expander *e, int64_t number) {
  return build_const(&e->b, ELEM_I64, (uint64_t)number);
}

ValueId ex_number(Expander *e, double number) {
  Elem elem = e->result->elem;
  return build_const(&e->b, elem,
                     elem_is_float(elem) ? cell_from_double(elem, number)
                                         : cell_from_int(elem, (int64_t)number));
}

// The promises of finite values are about the composite op's own operands and result.
static Attrs flagged(const Expander *e, OpKind kind, ValueId x) {
  return (Attrs){.flags = e->op->attrs.flags & ~(FLAG_NNAN | FLAG_NINF) &
                          kind_flags(kind, ex_elem(e, x))};
}

ValueId ex_unary(Expander *e, OpKind kind, ValueId x) {
  Attrs attrs = flagged(e, kind, x);
  return build_value(&e->b, kind, 0, &x, 1, &attrs);
}

ValueId ex_binary(Expander *e, OpKind kind, ValueId x, ValueId y) {
  Attrs attrs = flagged(e, kind, x);
  return build_value(&e->b, kind, 0, (ValueId[]){x, y}, 2, &attrs);
}

ValueId ex_select(Expander *e, ValueId condition, ValueId x, ValueId y) {
  return build_value(&e->b, OP_SELECT, 0, (ValueId[]){condition, x, y}, 3, NULL);
}

ValueId ex_convert(Expander *e, ValueId x, Elem elem) {
  TypeId type = type_with_elem(&e->m->types, value_type_id(e->m, x), elem);
  return ex_elem(e, x) == elem ? x : build_value(&e->b, OP_CONVERT, type, &x, 1, NULL);
}

ValueId ex_affine(Expander *e, ValueId x, int64_t factor, int64_t term) {
  int64_t known;
  if (is_constant(e, x, &known))
    return ex_index(e, known * factor + term);
  if (factor != 1)
    x = ex_binary(e, OP_MUL, x, ex_index(e, factor));
  return term ? ex_binary(e, OP_ADD, x, ex_index(e, term)) : x;
}

void ex_require(Expander *e, OpKind comparison, ValueId x, ValueId y) {
  int64_t known;
  // The verifier has compared what the types state.
  if (is_constant(e, x, &known) && is_constant(e, y, &known))
    return;
  ValueId holds = ex_binary(e, comparison, x, y);
  build_op(&e->b, &(OpSpec){.kind = OP_ASSUME,
                            .operands = &holds,
                            .operand_count = 1,
                            .attrs.hazard = HAZARD_INDEX_SHAPE_MISMATCH});
}

Axes ex_sizes(Expander *e, ValueId array) {
  const Shape *shape = &value_type(e->m, array)->shape;
  Axes sizes = {shape->rank, {0}};
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    sizes.at[axis] = shape->dims[axis] == DIM_DYNAMIC
                         ? build_value(&e->b, OP_DIM, 0, &array, 1, &(Attrs){.axis = axis})
                         : ex_index(e, shape->dims[axis]);
  return sizes;
}

ValueId ex_sized(Expander *e, OpKind kind, ValueId x, const Axes *sizes) {
  ValueId operands[1 + MAX_RANK] = {x};
  uint32_t count = 1;
  Shape shape = {.rank = sizes->rank};
  for (uint32_t axis = 0; axis < shape.rank; axis++) {
    int64_t size;
    bool is_static = is_constant(e, sizes->at[axis], &size) && size >= 0 && size <= MAX_ARRAY_CELLS;
    shape.dims[axis] = is_static ? (uint32_t)size : DIM_DYNAMIC;
    if (!is_static)
      operands[count++] = sizes->at[axis];
  }
  TypeKind of = kind == OP_ALLOC ? TYPE_BUFFER : TYPE_TENSOR;
  return build_value(&e->b, kind, type_shaped(&e->m->types, of, ex_elem(e, x), shape), operands,
                     count, NULL);
}

ValueId ex_reduce(Expander *e, OpKind combine, ValueId tensor, uint32_t axis) {
  Attrs attrs = flagged(e, OP_REDUCE, tensor);
  attrs.combine = combine;
  attrs.axis = axis;
  return build_value(&e->b, OP_REDUCE, 0, &tensor, 1, &attrs);
}

ValueId ex_reduce_keeping(Expander *e, OpKind combine, ValueId tensor, uint32_t axis) {
  ValueId reduced = ex_reduce(e, combine, tensor, axis);
  Axes sizes = ex_sizes(e, tensor);
  sizes.at[axis] = ex_index(e, 1);
  return ex_sized(e, sizes.rank == 1 ? OP_BROADCAST : OP_RESHAPE, reduced, &sizes);
}

ValueId ex_get(Expander *e, ValueId array, const Axes *index) {
  ValueId operands[1 + MAX_RANK] = {array};
  memcpy(operands + 1, index->at, sizeof index->at);
  OpKind kind = value_type(e->m, array)->kind == TYPE_BUFFER ? OP_LOAD : OP_EXTRACT;
  return build_value(&e->b, kind, 0, operands, 1 + index->rank, NULL);
}

void ex_set(Expander *e, ValueId buffer, const Axes *index, ValueId x) {
  ValueId operands[2 + MAX_RANK] = {buffer, x};
  memcpy(operands + 2, index->at, sizeof index->at);
  build_statement(&e->b, OP_STORE, operands, 2 + index->rank);
}

ValueId ex_buffer(Expander *e, const Axes *sizes) {
  return ex_sized(e, OP_ALLOC, ex_number(e, 0), sizes);
}

ValueId ex_contents(Expander *e, ValueId buffer) {
  return e->result->kind == TYPE_SCALAR ? ex_get(e, buffer, &(Axes){0})
                                        : build_unary(&e->b, OP_TO_TENSOR, buffer);
}

Nest ex_open(Expander *e, const Axes *sizes, ValueId carried) {
  Nest nest = {.index.rank = sizes->rank, .carried = carried};
  ValueId zero = ex_index(e, 0), one = ex_index(e, 1);
  TypeId type = value_type_id(e->m, carried);
  for (uint32_t axis = 0; axis < sizes->rank; axis++) {
    ValueId operands[] = {zero, sizes->at[axis], one, nest.carried};
    nest.loops[axis] =
        build_op(&e->b, &(OpSpec){OP_FOR, operands, carried ? 4 : 3, &type, carried != 0, 1, {0}});
    RegionId body = ir_op(e->m, nest.loops[axis])->regions[0];
    nest.index.at[axis] = region_add_param(e->m, body, ELEM_I64);
    nest.carried = carried ? region_add_param(e->m, body, type) : 0;
    e->b = builder_at_end(e->m, body);
  }
  return nest;
}

ValueId ex_close_if(Expander *e, OpId branch, ValueId x) {
  build_statement(&e->b, OP_YIELD, &x, x != 0);
  e->b = builder_after(e->m, branch);
  return ir_op(e->m, branch)->results[0];
}

ValueId ex_close(Expander *e, const Nest *nest, ValueId carried) {
  for (uint32_t axis = nest->index.rank; axis--;)
    carried = ex_close_if(e, nest->loops[axis], carried);
  return carried;
}

OpId ex_open_if(Expander *e, ValueId condition, ValueId otherwise) {
  TypeId type = value_type_id(e->m, otherwise);
  OpId branch = build_op(&e->b, &(OpSpec){OP_IF, &condition, 1, &type, otherwise != 0, 2, {0}});
  e->b = builder_at_end(e->m, ir_op(e->m, branch)->regions[1]);
  build_statement(&e->b, OP_YIELD, &otherwise, otherwise != 0);
  e->b = builder_at_end(e->m, ir_op(e->m, branch)->regions[0]);
  return branch;
}
