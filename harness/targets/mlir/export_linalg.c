// Whole-array computations. One form serves tensors and memrefs.
#include "harness/targets/mlir/writer.h"

#include <math.h>

// Starts the line, and gives what stands for the target afterwards.
static const Term *begin_linalg(Writer *w, const char *name, const Term *target) {
  if (target->kind == TYPE_BUFFER) {
    mlir_begin(w, "linalg.$s", name);
    return target;
  }
  const Term *result = mlir_name(w, *target);
  mlir_begin(w, "$v = linalg.$s", result, name);
  return result;
}

static void put_operands(Writer *w, Terms inputs, const Term *target) {
  if (inputs.count)
    mlir_put(w, " ins($V : $T)", inputs, inputs);
  mlir_put(w, " outs($v : $t)", target, target);
}

static void end_with_result_type(Writer *w, const Term *target) {
  mlir_put(w, target->kind == TYPE_TENSOR ? " -> $t\n" : "\n", target);
}

static const Term *simple_linalg(Writer *w, const char *name, Terms inputs, const Term *target) {
  const Term *result = begin_linalg(w, name, target);
  put_operands(w, inputs, target);
  end_with_result_type(w, target);
  return result;
}

const Term *mlir_fill(Writer *w, const Term *target, const Term *scalar) {
  return simple_linalg(w, "fill", (Terms){&scalar, 1}, target);
}

static void put_broadcast_map(Writer *w, const Shape *shape, const Shape *loops) {
  mlir_put(w, "affine_map<(");
  for (uint32_t axis = 0; axis < loops->rank; axis++)
    mlir_put(w, axis ? ", d$d" : "d$d", (int64_t)axis);
  mlir_put(w, ") -> (");
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    int64_t loop = axis + loops->rank - shape->rank;
    mlir_put(w, axis ? ", " : "");
    mlir_put(w, shape->dims[axis] == loops->dims[loop] ? "d$d" : "0", loop);
  }
  mlir_put(w, ")>");
}

static void put_body(Writer *w, OpKind kind, const Term *const *x, Elem to) {
  w->depth++;
  const Term *result = mlir_compute(w, kind, x, to);
  mlir_line(w, "linalg.yield $v : $t", result, result);
  w->depth--;
  mlir_begin(w, "}");
}

const Term *mlir_map(Writer *w, OpKind kind, const Term *target, const Term *const *x,
                     uint32_t count) {
  const Term *arrays[3], *params[4], *scalars[3] = {0};
  const Term *old = mlir_name(w, term_scalar(target->elem));
  uint32_t array_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    scalars[i] = x[i] ? x[i] : old;
    if (scalars[i]->kind == TYPE_SCALAR)
      continue;
    arrays[array_count] = mlir_as_kind(w, scalars[i], target->kind);
    params[array_count++] = scalars[i] = mlir_name(w, term_scalar(scalars[i]->elem));
  }
  params[array_count] = old;

  const Term *result = begin_linalg(w, "generic {indexing_maps = [", target);
  for (uint32_t i = 0; i < array_count; i++) {
    put_broadcast_map(w, &arrays[i]->shape, &target->shape);
    mlir_put(w, ", ");
  }
  put_broadcast_map(w, &target->shape, &target->shape);
  mlir_put(w, "], iterator_types = [");
  for (uint32_t axis = 0; axis < target->shape.rank; axis++)
    mlir_put(w, axis ? ", \"parallel\"" : "\"parallel\"");
  mlir_put(w, "]}");
  put_operands(w, (Terms){arrays, array_count}, target);
  mlir_put(w, " {\n");
  mlir_line(w, "^bb0($P):", (Terms){params, array_count + 1});
  put_body(w, kind, scalars, target->elem);
  end_with_result_type(w, target);
  return result;
}

// Combining it with any x gives exactly x.
static uint64_t neutral_cell(OpKind combine, Elem elem) {
  if (elem_is_float(elem))
    return cell_from_double(elem, combine == OP_ADD   ? -0.0
                                  : combine == OP_MUL ? 1
                                  : combine == OP_MIN ? INFINITY
                                                      : -INFINITY);
  int64_t greatest = (int64_t)(UINT64_MAX >> 1 >> (64 - elem_bits(elem)));
  return cell_from_int(elem, combine == OP_MUL                         ? 1
                             : combine == OP_MIN                       ? greatest
                             : combine == OP_MAX                       ? ~greatest
                             : combine == OP_AND || combine == OP_UMIN ? -1
                                                                       : 0);
}

static const Term *reduce(Writer *w, const Attrs *attrs, const Term *x, const Term *target) {
  Term scalar = term_scalar(x->elem);
  target = mlir_fill(w, target, mlir_constant(w, scalar, neutral_cell(attrs->combine, x->elem)));
  const Term *result = begin_linalg(w, "reduce", target);
  const Term *next = mlir_name(w, scalar), *sum = mlir_name(w, scalar);
  put_operands(w, (Terms){&x, 1}, target);
  mlir_put(w, " dimensions = [$d] ($P) {\n", (int64_t)attrs->axis,
           (Terms){(const Term *[]){next, sum}, 2});
  put_body(w, attrs->combine, (const Term *[]){sum, next}, x->elem);
  mlir_put(w, "\n");
  return result;
}

const Term *mlir_named_linalg(Writer *w, const Op *op, const Term *const *x, const Term *target) {
  Terms inputs = {(const Term **)x, op->operand_count};
  if (op->kind == OP_REDUCE)
    return reduce(w, &op->attrs, x[0], target);
  if (op->kind == OP_COPY)
    return simple_linalg(w, "copy", inputs, target);
  if (op->kind == OP_MATMUL)
    return simple_linalg(w, "matmul", inputs,
                         mlir_fill(w, target, mlir_constant(w, term_scalar(target->elem), 0)));
  const Term *result = begin_linalg(w, "transpose", target);
  put_operands(w, inputs, target);
  for (uint32_t axis = 0; axis < target->shape.rank; axis++)
    mlir_put(w, axis ? ", $d" : " permutation = [$d", (int64_t)op->attrs.perm[axis]);
  mlir_put(w, "]\n");
  return result;
}
