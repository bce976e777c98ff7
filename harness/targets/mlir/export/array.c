// Ops that make, read and write tensors, buffers and refs.
#include "harness/targets/mlir/export/parts.h"

#include "harness/targets/mlir_text.h"

// sroa and mem2reg take only stack memory that is touched element by element.
enum { MOST_STACK_CELLS = 64, MOST_CELLS_STORED_SINGLY = 4 };

const Term *mlir_element(Writer *w, const Term *array, Terms indices) {
  return mlir_define(w, term_scalar(array->elem), "$s $v[$V] : $t",
                     array->kind == TYPE_TENSOR ? "tensor.extract" : "memref.load", array, indices,
                     array);
}

void mlir_store(Writer *w, const Term *buffer, const Term *x, Terms indices) {
  mlir_line(w, "memref.store $v, $v[$V] : $t", x, buffer, indices, buffer);
}

void mlir_store_each(Writer *w, const Term *buffer, const uint64_t *cells, const Term *term) {
  const Shape *shape = &buffer->shape;
  uint32_t count = shape_cells(shape), longest = 0, place[MAX_RANK] = {0};
  for (uint32_t axis = 0; count && axis < shape->rank; axis++)
    longest = max_u64(longest, shape->dims[axis]);
  Terms numbers = mlir_terms(w, longest), indices = mlir_terms(w, shape->rank);
  for (uint32_t i = 0; i < longest; i++)
    numbers.at[i] = mlir_index(w, i);
  for (uint32_t n = 0; n < count; n++) {
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      indices.at[axis] = numbers.at[place[axis]];
    mlir_store(w, buffer, cells ? mlir_constant(w, term_scalar(buffer->elem), cells[n]) : term,
               indices);
    for (uint32_t axis = shape->rank; axis-- && ++place[axis] == shape->dims[axis];)
      place[axis] = 0;
  }
}

void mlir_copy_into(Writer *w, const Term *buffer, const Term *x) {
  bool is_generic = x->kind != TYPE_TENSOR && mlir_choice(w, "writes", 4) == 1;
  if (x->kind == TYPE_SCALAR && !is_generic)
    mlir_fill(w, buffer, x);
  else if (is_generic || !terms_have_same_sizes(x, buffer))
    mlir_map(w, (Computation){OP_COPY, 0}, buffer, (Terms){&x, 1});
  else if (x->kind == TYPE_BUFFER)
    mlir_line(w, "memref.copy $v, $v : $t to $t", x, buffer, x, buffer);
  else
    mlir_line(w, "bufferization.materialize_in_destination $v in writable $v : ($t, $t) -> ()", x,
              buffer, x, buffer);
}

static const Term *blank_like(Writer *w, const Term *x, TypeKind kind) {
  Sizes sizes = sizes_of(x);
  return mlir_blank(w, kind, x->elem, &sizes);
}

static const Term *copy_to_buffer(Writer *w, const Term *x) {
  const Term *copy = blank_like(w, x, TYPE_BUFFER);
  mlir_copy_into(w, copy, x);
  return copy;
}

// `restrict` promises that nothing else touches the memref, hence the copy. The op's custom syntax
// differs between releases, and the generic one does not.
const Term *mlir_as_kind(Writer *w, const Term *x, TypeKind kind) {
  if (x->kind == kind)
    return x;
  const Term *copy = copy_to_buffer(w, x);
  if (kind == TYPE_BUFFER)
    return copy;
  Sizes sizes = sizes_of(x);
  return mlir_define(w, term_sized(TYPE_TENSOR, x->elem, &sizes),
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

// Behind ops that change nothing, and that an analysis of aliases must see through.
static const Term *under_other_name(Writer *w, const Term *buffer) {
  uint32_t way = mlir_choice(w, "names of allocations", 16);
  if (way == 1 && mlir_is_since(w, 21))
    return mlir_define(w, *buffer, "memref.assume_alignment $v, 1 : $r", buffer);
  return way == 2 ? mlir_define(w, *buffer, "memref.memory_space_cast $v : $r to $r", buffer)
                  : buffer;
}

static const Term *allocate(Writer *w, const Op *op, const Term *x) {
  Sizes sizes = mlir_result_sizes(w, op);
  const Type *type = value_type(w->m, op->results[0]);
  uint32_t cells = shape_cells(&type->shape);
  bool on_stack =
      !type->dynamic_count && cells <= MOST_STACK_CELLS && is_never_shared(w->m, op->results[0]);
  const Term *buffer =
      mlir_reserve(w, on_stack ? "memref.alloca" : "memref.alloc", TYPE_BUFFER, x->elem, &sizes);
  buffer = on_stack ? buffer : under_other_name(w, buffer);
  if (!sizes.rank || (on_stack && cells <= MOST_CELLS_STORED_SINGLY))
    mlir_store_each(w, buffer, NULL, x);
  else
    mlir_fill(w, buffer, x);
  return buffer;
}

const Term *mlir_dense_constant(Writer *w, Term type, const uint64_t *cells) {
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = arith.constant ", result);
  mlir_text_dense(w->out, type.elem, &type.shape, cells);
  mlir_put(w, " : $t\n", result);
  return result;
}

static const Term *broadcast(Writer *w, const Op *op, const Term *x, Term type) {
  Sizes sizes = mlir_result_sizes(w, op);
  if (x->kind == TYPE_SCALAR && (sizes.rank == 1 || mlir_choice(w, "splats", 2)) &&
      !value_type(w->m, op->results[0])->dynamic_count)
    return mlir_define(w, type, "tensor.splat $v : $r", x);
  const Term *target = mlir_blank(w, type.kind, type.elem, &sizes);
  return x->kind == TYPE_SCALAR ? mlir_fill(w, target, x)
                                : mlir_map(w, (Computation){OP_COPY, 0}, target, (Terms){&x, 1});
}

// The reader takes no atomic op in a parallel loop, which may also lie around a call.
static bool may_be_atomic(const Writer *w, const Op *op, Elem elem) {
  return op->kind == OP_STORE && op->parent == ir_func(w->m, module_main(w->m))->body &&
         !w->main_is_called && elem != ELEM_INDEX && elem_bits(elem) == 8 * elem_bytes(elem);
}

static void store_atomically(Writer *w, const Term *buffer, const Term *x, Terms indices) {
  // LLVM exchanges only integers.
  if (elem_is_float(x->elem) || mlir_choice(w, "atomic bodies", 2))
    mlir_define(w, *x, "memref.atomic_rmw assign $v, $v[$V] : ($r, $t) -> $r", x, buffer, indices,
                buffer);
  else
    mlir_define(w, *x,
                "memref.generic_atomic_rmw $v[$V] : $t { ^bb0($P): memref.atomic_yield $v : $r }",
                buffer, indices, buffer, TERMS(mlir_name(w, *x)), x);
}

static void export_write(Writer *w, const Op *op, const Term *buffer, const Term *x) {
  if (may_be_atomic(w, op, x->elem) && mlir_choice(w, "atomic stores", 8) == 1)
    store_atomically(w, buffer, x, indices_from(w, op, 2));
  else if (op->kind == OP_STORE || op->kind == OP_REF_WRITE)
    mlir_store(w, buffer, x, indices_from(w, op, 2));
  else if (op->kind == OP_INPLACE)
    mlir_map(w, (Computation){op->attrs.combine, 0}, buffer, (Terms){(const Term *[]){NULL, x}, 2});
  else
    mlir_copy_into(w, buffer, x);
}

// The ops that may have no array among their operands.
static const Term *make_array(Writer *w, const Op *op, Terms operands, Term type) {
  if (op->kind == OP_CONST)
    return mlir_dense_constant(w, type, const_cells(op));
  if (type.kind == TYPE_SCALAR)
    return mlir_define(w, type, "ub.poison : $r");
  if (op->kind == OP_FROM_ELEMENTS && operands.count)
    return mlir_define(w, type, "tensor.from_elements $V : $r", operands);
  Sizes sizes = mlir_result_sizes(w, op);
  return mlir_blank(w, TYPE_TENSOR, type.elem, &sizes);
}

static const Term *export_on_array(Writer *w, const Op *op, Terms operands, Term type) {
  const Term *x = operands.at[0];
  switch (op->kind) {
  case OP_MATMUL:
    return mlir_export_matmul(w, op, operands);
  case OP_REDUCE:
    x = mlir_reduce(w, &op->attrs, x);
    return type.kind == TYPE_SCALAR ? mlir_element(w, x, (Terms){0}) : x;
  case OP_TRANSPOSE:
    return mlir_transpose(w, x, op->attrs.perm);
  case OP_COPY:
    if (x->kind == TYPE_TENSOR && mlir_choice(w, "tensor copies", 3) == 1)
      return mlir_define(w, *x, "bufferization.alloc_tensor() copy($v) : $r", x);
    return mlir_named_linalg(w, "copy", "", operands, blank_like(w, x, x->kind));
  case OP_BROADCAST:
    return broadcast(w, op, x, type);
  case OP_LOAD:
  case OP_EXTRACT:
  case OP_REF_READ:
    return mlir_element(w, x, indices_from(w, op, 1));
  case OP_INSERT:
    return mlir_define(w, *x, "tensor.insert $v into $v[$V] : $r", operands.at[1], x,
                       indices_from(w, op, 2));
  case OP_ALLOC:
  case OP_REF_NEW:
    return allocate(w, op, x);
  case OP_TO_TENSOR:
  case OP_TO_BUFFER:
    return mlir_as_kind(w, x, type.kind);
  case OP_RESHAPE:
  case OP_VIEW_RESHAPE:
    x = op->kind == OP_RESHAPE && x->kind == TYPE_BUFFER ? copy_to_buffer(w, x) : x;
    return mlir_reshape(w, x, mlir_result_sizes(w, op));
  case OP_VIEW_TRANSPOSE:
    return mlir_view_transpose(w, x, op->attrs.perm);
  case OP_CAST:
    return x;
  case OP_DIM:
    return mlir_is_needed(w, op->results[0]) ? mlir_ask_size(w, x, (uint32_t)op->attrs.axis) : NULL;
  case OP_STRIDE:
    return mlir_strided_metadata(w, x).strides[op->attrs.axis];
  default:
    return mlir_export_slicing(w, op, operands);
  }
}

Terms mlir_plain_operands(Writer *w, const Op *op) {
  Terms operands = mlir_terms(w, op->operand_count);
  for (uint32_t i = 0; i < operands.count; i++)
    operands.at[i] = mlir_plain(w, op->operands[i]);
  return operands;
}

const Term *mlir_export_array_op(Writer *w, const Op *op) {
  if (mlir_is_affine_access(w, op))
    return mlir_affine_access(w, op);
  Terms operands = mlir_plain_operands(w, op);
  if (!op->result_count) {
    export_write(w, op, operands.at[0], operands.at[1]);
    return NULL;
  }
  Term type = mlir_fresh_type(w, value_type_id(w->m, op->results[0]));
  if (op->kind == OP_CONST || op->kind == OP_POISON || op->kind == OP_FROM_ELEMENTS)
    return make_array(w, op, operands, type);
  const Term *chosen = mlir_export_packed(w, op, operands);
  chosen = chosen ? chosen : mlir_export_fused(w, op);
  if (chosen)
    return chosen;
  if (kind_is_composite(op->kind))
    return mlir_export_composite(w, op, operands);
  if (op_table[op->kind].family == FAMILY_ELEMENTWISE)
    return mlir_elementwise(w, (Computation){op->kind, op->attrs.flags}, operands, type.kind,
                            type.elem);
  return export_on_array(w, op, operands, type);
}
