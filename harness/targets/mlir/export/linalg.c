// The forms of linalg's ops. One form serves tensors and memrefs.
#include "harness/targets/mlir/export/parts.h"

#include "oracle/arithmetic.h"

bool elem_suits_named_ops(Elem elem) {
  return elem != ELEM_INDEX && elem_bits(elem) > 1;
}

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

const Term *mlir_named_linalg(Writer *w, const char *name, const char *attributes, Terms inputs,
                              const Term *target) {
  const Term *result = begin_linalg(w, name, target);
  mlir_put(w, *attributes ? " $s" : "", attributes);
  put_operands(w, inputs, target);
  end_with_result_type(w, target);
  return result;
}

static void fill_in_loops(Writer *w, const Term *buffer, const Term *scalar) {
  Terms counters = mlir_name_indices(w, buffer->shape.rank);
  for (uint32_t axis = 0; axis < counters.count; axis++) {
    mlir_begin(w, "affine.for $v = 0 to $d", counters.at[axis], (int64_t)buffer->shape.dims[axis]);
    mlir_open_region(w);
  }
  mlir_line(w, "affine.store $v, $v[$V] : $t", scalar, buffer, counters, buffer);
  for (uint32_t axis = 0; axis < counters.count; axis++)
    mlir_close_region(w);
}

const Term *mlir_fill(Writer *w, const Term *target, const Term *scalar) {
  if (w->style & SPELL_AFFINE_FILLS && target->kind == TYPE_BUFFER && term_has_cells(target)) {
    fill_in_loops(w, target, scalar);
    return target;
  }
  return mlir_named_linalg(w, "fill", "", (Terms){&scalar, 1}, target);
}

const Term *mlir_filled(Writer *w, TypeKind kind, Elem elem, const Sizes *sizes, uint64_t cell) {
  const Term *target = mlir_blank(w, kind, elem, sizes);
  return mlir_fill(w, target, mlir_constant(w, term_scalar(elem), cell));
}

// With room for one more.
static Terms name_elements(Writer *w, Terms arrays) {
  Terms elements = {mlir_terms(w, arrays.count + 1).at, arrays.count};
  for (uint32_t i = 0; i < arrays.count; i++)
    elements.at[i] = mlir_name(w, term_scalar(arrays.at[i]->elem));
  return elements;
}

const Term **mlir_begin_generic(Writer *w, Generic *generic) {
  const char *loops = mlir_loop_names(w, 0, generic->loop_count);
  generic->result = begin_linalg(w, "generic {indexing_maps = [", generic->target);
  for (uint32_t i = 0; i < generic->inputs.count; i++)
    mlir_put(w, "affine_map<($s) -> ($s)>, ", loops, generic->maps[i]);
  mlir_put(w, "affine_map<($s) -> ($s)>], iterator_types = [", loops,
           mlir_loop_names(w, 0, generic->parallel_count));
  for (uint32_t loop = 0; loop < generic->loop_count; loop++)
    mlir_put(w, loop ? ", \"$s\"" : "\"$s\"",
             loop < generic->parallel_count ? "parallel" : "reduction");
  mlir_put(w, "]}");
  put_operands(w, generic->inputs, generic->target);
  mlir_put(w, " {\n");
  Terms elements = name_elements(w, generic->inputs);
  elements.at[elements.count++] = mlir_name(w, term_scalar(generic->target->elem));
  mlir_line(w, "^bb0($P):", elements);
  w->depth++;
  return elements.at;
}

const Term *mlir_end_generic(Writer *w, const Generic *generic, const Term *yielded) {
  mlir_line(w, "linalg.yield $v : $t", yielded, yielded);
  w->depth--;
  mlir_begin(w, "}");
  end_with_result_type(w, generic->target);
  return generic->result;
}

Terms mlir_loop_indices(Writer *w, uint32_t count) {
  Terms indices = mlir_terms(w, count);
  for (uint32_t loop = 0; loop < count; loop++)
    indices.at[loop] = mlir_define(w, TERM_INDEX, "linalg.index $d : index", (int64_t)loop);
  return indices;
}

static void put_body(Writer *w, Terms params, Computation what, const Term *const *x, Elem to) {
  mlir_put(w, " ($P)", params);
  mlir_open_region(w);
  const Term *result = mlir_compute(w, what, x, to);
  mlir_line(w, "linalg.yield $v : $t", result, result);
  mlir_close_region(w);
}

const Term *mlir_linalg_map(Writer *w, Computation what, Terms inputs, const Term *target) {
  const Term *result = begin_linalg(w, "map", target);
  Terms elements = name_elements(w, inputs);
  if (!mlir_is_until(w, 21))
    elements.at[elements.count++] = mlir_name(w, term_scalar(target->elem));
  put_operands(w, inputs, target);
  put_body(w, elements, what, elements.at, target->elem);
  return result;
}

static const Term *with_axes(Writer *w, const char *name, const Term *x, const Term *target,
                             const char *label, const Sizes *axes) {
  const Term *result = begin_linalg(w, name, target);
  put_operands(w, (Terms){&x, 1}, target);
  mlir_put(w, " $s = [$Z]\n", label, axes);
  return result;
}

const Term *mlir_linalg_broadcast(Writer *w, const Term *x, const Term *target) {
  Sizes added = {.rank = target->shape.rank - x->shape.rank};
  for (uint32_t axis = 0; axis < added.rank; axis++)
    added.at[axis] = size_fixed(axis);
  return with_axes(w, "broadcast", x, target, "dimensions", &added);
}

const Term *mlir_transpose(Writer *w, const Term *x, const uint8_t *perm) {
  Sizes sizes = {.rank = x->shape.rank}, order = sizes;
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    sizes.at[axis] = size_of_axis(x, perm[axis]);
    order.at[axis] = size_fixed(perm[axis]);
  }
  const Term *target = mlir_blank(w, x->kind, x->elem, &sizes);
  return sizes.rank ? with_axes(w, "transpose", x, target, "permutation", &order)
                    : mlir_named_linalg(w, "copy", "", (Terms){&x, 1}, target);
}

// An empty axis gives +0 for a sum, which would not do as the start of one.
static const Term *start_of_fold(Writer *w, OpKind combine, Elem elem, Size length) {
  uint64_t usual = mlir_neutral_cell(combine, elem), of_none = oracle_neutral(combine, elem);
  const Term *start = mlir_constant(w, term_scalar(elem), size_is(length, 0) ? of_none : usual);
  if (!length.from || usual == of_none)
    return start;
  const Term *size = mlir_size_value(w, length);
  const Term *is_empty = mlir_put_binary(w, OP_EQ, size, mlir_index(w, 0));
  return mlir_put_select(w, is_empty, mlir_constant(w, *start, of_none), start);
}

const Term *mlir_reduce(Writer *w, const Attrs *attrs, const Term *x) {
  Sizes sizes = {0};
  for (uint32_t axis = 0; axis < x->shape.rank; axis++)
    if (axis != attrs->axis)
      sizes.at[sizes.rank++] = size_of_axis(x, axis);
  const Term *start = start_of_fold(w, attrs->combine, x->elem, size_of_axis(x, attrs->axis));
  const Term *target = mlir_fill(w, mlir_blank(w, x->kind, x->elem, &sizes), start);
  const Term *result = begin_linalg(w, "reduce", target);
  const Term *next = mlir_name(w, term_scalar(x->elem)), *sum = mlir_name(w, *next);
  put_operands(w, (Terms){&x, 1}, target);
  mlir_put(w, " dimensions = [$d]", (int64_t)attrs->axis);
  // The neutral element may be infinite or a NaN.
  Computation what = {attrs->combine, attrs->flags & ~(FLAG_NNAN | FLAG_NINF)};
  put_body(w, (Terms){(const Term *[]){next, sum}, 2}, what, (const Term *[]){sum, next}, x->elem);
  return result;
}
