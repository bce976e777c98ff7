// Ops that make, read and write tensors, buffers and refs.
#include "harness/targets/mlir/writer.h"

#include "harness/targets/mlir_text.h"

// sroa and mem2reg take only stack memory that is touched element by element.
enum { MOST_STACK_CELLS = 64, MOST_CELLS_STORED_SINGLY = 4 };

const Term *mlir_blank(Writer *w, Term type) {
  type.layout = (Layout){0};
  return mlir_define(w, type,
                     type.kind == TYPE_TENSOR ? "tensor.empty() : $r" : "memref.alloc() : $r");
}

const Term *mlir_element(Writer *w, const Term *array, Terms indices) {
  return mlir_define(w, term_scalar(array->elem), "$s $v[$V] : $t",
                     array->kind == TYPE_TENSOR ? "tensor.extract" : "memref.load", array, indices,
                     array);
}

static void store(Writer *w, const Term *buffer, const Term *x, Terms indices) {
  mlir_line(w, "memref.store $v, $v[$V] : $t", x, buffer, indices, buffer);
}

void mlir_store_each(Writer *w, const Term *buffer, const uint64_t *cells, const Term *term) {
  const Shape *shape = &buffer->shape;
  uint32_t longest = 0, place[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    longest = max_u64(longest, shape->dims[axis]);
  Terms numbers = mlir_terms(w, longest), indices = mlir_terms(w, shape->rank);
  for (uint32_t i = 0; i < longest; i++)
    numbers.at[i] = mlir_constant(w, TERM_INDEX, i);
  for (uint32_t n = 0; n < shape_cells(shape); n++) {
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      indices.at[axis] = numbers.at[place[axis]];
    store(w, buffer, cells ? mlir_constant(w, term_scalar(buffer->elem), cells[n]) : term, indices);
    for (uint32_t axis = shape->rank; axis-- && ++place[axis] == shape->dims[axis];)
      place[axis] = 0;
  }
}

void mlir_copy_into(Writer *w, const Term *buffer, const Term *x) {
  if (x->kind == TYPE_SCALAR)
    mlir_fill(w, buffer, x);
  else if (!shapes_equal(&x->shape, &buffer->shape))
    mlir_map(w, OP_COPY, buffer, &x, 1);
  else if (x->kind == TYPE_BUFFER)
    mlir_line(w, "memref.copy $v, $v : $t to $t", x, buffer, x, buffer);
  else
    mlir_line(w, "bufferization.materialize_in_destination $v in writable $v : ($t, $t) -> ()", x,
              buffer, x, buffer);
}

const Term *mlir_copy_to_buffer(Writer *w, const Term *x) {
  const Term *copy = mlir_blank(w, term_array(TYPE_BUFFER, x->elem, x->shape));
  mlir_copy_into(w, copy, x);
  return copy;
}

// `restrict` promises that nothing else touches the memref, hence the copy. The op's custom syntax
// differs between releases, and the generic one does not.
const Term *mlir_as_kind(Writer *w, const Term *x, TypeKind kind) {
  if (x->kind == kind)
    return x;
  const Term *copy = mlir_copy_to_buffer(w, x);
  if (kind == TYPE_BUFFER)
    return copy;
  return mlir_define(w, term_array(TYPE_TENSOR, x->elem, x->shape),
                     "\"bufferization.to_tensor\"($v) <{restrict, writable}> : ($t) -> $r", copy,
                     copy);
}

static Terms indices_from(Writer *w, const Op *op, uint32_t first) {
  Terms indices = mlir_terms(w, op->operand_count - first);
  for (uint32_t i = 0; i < indices.count; i++)
    indices.at[i] = w->bindings[op->operands[first + i]].index;
  return indices;
}

static bool is_never_shared(const Module *m, ValueId memory) {
  FOR_USES(use, m, memory) {
    OpKind kind = ir_op(m, use_op(m, use))->kind;
    if (kind != OP_LOAD && kind != OP_STORE && kind != OP_FILL && kind != OP_TO_TENSOR &&
        kind != OP_REF_READ && kind != OP_REF_WRITE)
      return false;
  }
  return true;
}

static const Term *allocate(Writer *w, ValueId memory, Term type, const Term *x) {
  uint32_t cells = shape_cells(&type.shape);
  bool on_stack = cells <= MOST_STACK_CELLS && is_never_shared(w->m, memory);
  const Term *buffer =
      on_stack ? mlir_define(w, type, "memref.alloca() : $r") : mlir_blank(w, type);
  if (!type.shape.rank || (on_stack && cells <= MOST_CELLS_STORED_SINGLY))
    mlir_store_each(w, buffer, NULL, x);
  else
    mlir_fill(w, buffer, x);
  return buffer;
}

static bool has_type(const Term *x, const Term *type) {
  return x->kind == type->kind && x->elem == type->elem && shapes_equal(&x->shape, &type->shape);
}

// Its rounds are independent, since the target is fresh.
static const Term *map_in_parallel(Writer *w, OpKind kind, Terms x, Term type) {
  const Term *target = mlir_blank(w, type), *scalars[3];
  const Term *zero = mlir_constant(w, TERM_INDEX, 0), *one = mlir_constant(w, TERM_INDEX, 1);
  uint32_t rank = type.shape.rank;
  Terms counters = mlir_terms(w, rank), sizes = mlir_terms(w, rank);
  for (uint32_t axis = 0; axis < rank; axis++) {
    sizes.at[axis] = mlir_constant(w, TERM_INDEX, type.shape.dims[axis]);
    counters.at[axis] = mlir_name(w, TERM_INDEX);
  }
  for (uint32_t i = 0; i < x.count; i++)
    x.at[i] = x.at[i]->shape.rank ? mlir_as_kind(w, x.at[i], TYPE_BUFFER) : x.at[i];
  mlir_line(w, "scf.parallel ($V) = ($V) to ($V) step ($V) {", counters,
            (Terms){(const Term *[MAX_RANK]){zero, zero, zero, zero}, rank}, sizes,
            (Terms){(const Term *[MAX_RANK]){one, one, one, one}, rank});
  w->depth++;
  for (uint32_t i = 0; i < x.count; i++) {
    const Shape *shape = &x.at[i]->shape;
    Terms indices = mlir_terms(w, shape->rank);
    for (uint32_t axis = 0; axis < shape->rank; axis++) {
      uint32_t loop = axis + rank - shape->rank;
      indices.at[axis] = shape->dims[axis] == type.shape.dims[loop] ? counters.at[loop] : zero;
    }
    scalars[i] = shape->rank ? mlir_element(w, x.at[i], indices) : x.at[i];
  }
  store(w, target, mlir_compute(w, kind, scalars, type.elem), counters);
  w->depth--;
  mlir_line(w, "}");
  return target;
}

// Bufferization has something to decide only where a tensor is an op's destination, or is chosen at
// run time. So some ops take those forms.
static const Term *elementwise(Writer *w, OpKind kind, Terms x, Term type) {
  if (type.kind == TYPE_BUFFER && !kind_has(kind, TRAIT_COMMUTATIVE))
    return map_in_parallel(w, kind, x, type);
  if (type.kind == TYPE_TENSOR && kind == OP_SELECT && x.at[0]->kind == TYPE_SCALAR &&
      has_type(x.at[1], &type) && has_type(x.at[2], &type))
    return mlir_compute(w, kind, x.at, type.elem);
  if (type.kind == TYPE_TENSOR && kind_has(kind, TRAIT_COMMUTATIVE) && kind != OP_MUL &&
      has_type(x.at[0], &type))
    return mlir_map(w, kind, x.at[0], (const Term *[]){NULL, x.at[1]}, 2);
  return mlir_map(w, kind, mlir_blank(w, type), x.at, x.count);
}

const Term *mlir_dense_constant(Writer *w, Term type, const uint64_t *cells) {
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = arith.constant ", result);
  mlir_text_dense(w->out, type.elem, &type.shape, cells);
  mlir_put(w, " : $t\n", result);
  return result;
}

static const Term *whole_array_op(Writer *w, const Op *op, Terms x, Term type) {
  TypeKind kind = op->kind == OP_REDUCE ? x.at[0]->kind : type.kind;
  for (uint32_t i = 0; i < x.count; i++)
    x.at[i] = mlir_as_kind(w, x.at[i], kind);
  const Term *target = mlir_blank(w, term_array(kind, type.elem, type.shape));
  const Term *result = mlir_named_linalg(w, op, x.at, target);
  return type.shape.rank ? result : mlir_element(w, result, (Terms){0});
}

static void export_write(Writer *w, const Op *op, const Term *buffer, const Term *x) {
  if (op->kind == OP_STORE || op->kind == OP_REF_WRITE)
    store(w, buffer, x, indices_from(w, op, 2));
  else if (op->kind == OP_INPLACE)
    mlir_map(w, op->attrs.combine, buffer, (const Term *[]){NULL, x}, 2);
  else
    mlir_copy_into(w, buffer, x);
}

const Term *mlir_export_array_op(Writer *w, const Op *op) {
  if (mlir_is_affine_access(w, op))
    return mlir_affine_access(w, op);
  Terms operands = mlir_terms(w, op->operand_count);
  for (uint32_t i = 0; i < operands.count; i++)
    operands.at[i] = mlir_plain(w, op->operands[i]);
  if (!op->result_count) {
    export_write(w, op, operands.at[0], operands.at[1]);
    return NULL;
  }
  Term type = mlir_fresh_type(w, value_type_id(w->m, op->results[0]));
  if (op->kind == OP_CONST)
    return mlir_dense_constant(w, type, const_cells(op));
  const Term *x = operands.at[0];
  switch (op->kind) {
  case OP_MATMUL:
  case OP_REDUCE:
  case OP_TRANSPOSE:
  case OP_COPY:
    return whole_array_op(w, op, operands, type);
  case OP_BROADCAST:
    if (x->kind != TYPE_SCALAR)
      return mlir_map(w, OP_COPY, mlir_blank(w, type), &x, 1);
    return type.shape.rank == 1 ? mlir_define(w, type, "tensor.splat $v : $r", x)
                                : mlir_fill(w, mlir_blank(w, type), x);
  case OP_FROM_ELEMENTS:
    return mlir_define(w, type, "tensor.from_elements $V : $r", operands);
  case OP_EXTRACT:
  case OP_LOAD:
  case OP_REF_READ:
    return mlir_element(w, x, indices_from(w, op, 1));
  case OP_INSERT:
    return mlir_define(w, type, "tensor.insert $v into $v[$V] : $r", operands.at[1], x,
                       indices_from(w, op, 2));
  case OP_ALLOC:
  case OP_REF_NEW:
    return allocate(w, op->results[0], type, x);
  case OP_TO_TENSOR:
  case OP_TO_BUFFER:
    return mlir_as_kind(w, x, type.kind);
  default:
    return op_table[op->kind].family == FAMILY_ELEMENTWISE
               ? elementwise(w, op->kind, operands, type)
               : mlir_export_view(w, op, operands, type);
  }
}
