// The affine dialect.
#include "harness/targets/mlir/read/reader.h"

#include <math.h>

static IdVec apply_attribute(Reader *r, const char *attribute, IdVec operands) {
  return mlir_affine_apply(r, mlir_required(r, attribute).chars, operands);
}

// Combines the next `count` values, and takes them off the list.
static ValueId combine(Reader *r, OpKind kind, IdVec *values, uint32_t count) {
  ValueId result = ids_part(r, ids_part(r, *values, 0, count), 0, 1).at[0];
  for (uint32_t i = 1; i < count; i++)
    result = EMIT(r, kind, result, values->at[i]);
  *values = ids_part(r, *values, count, values->count - count);
  return result;
}

static ValueId apply_and_combine(Reader *r, const char *attribute, IdVec operands, OpKind kind) {
  IdVec values = apply_attribute(r, attribute, operands);
  return combine(r, kind, &values, values.count);
}

static void read_apply(Reader *r) {
  mlir_give(r, apply_and_combine(r, "map", mlir_operands_from(r, 0), (OpKind)r->detail));
}

static void read_access(Reader *r) {
  bool stores = r->detail;
  ValueId x = stores ? mlir_operand(r, 0) : 0, buffer = mlir_operand(r, stores);
  IdVec indices = apply_attribute(r, "map", mlir_operands_from(r, stores + 1));
  const MlirType *type = stores ? mlir_operand_type(r, 0) : mlir_result_type(r);
  if (type->is_vector && indices.count == rank_of(r, buffer))
    x = mlir_vector_access(r, buffer, indices, type, x);
  else
    x = stores ? emit_store(r, buffer, x, indices) : emit_load(r, buffer, indices);
  mlir_give_all(r, stores ? NO_IDS : IDS(x));
}

static void read_for(Reader *r) {
  ValueId lower = apply_and_combine(r, "lowerBoundMap", mlir_segment(r, 0), OP_MAX);
  ValueId upper = apply_and_combine(r, "upperBoundMap", mlir_segment(r, 1), OP_MIN);
  LoopNest nest = {.carried = mlir_segment(r, 2)};
  emit_loop(r, &nest, lower, upper, emit_index(r, mlir_number(r, "step")), 0);
  mlir_give_all(r, emit_end_loops(r, &nest, mlir_read_loop_body(r, &nest)));
}

// A dense<> of equal group sizes is printed as one number.
static ValueId next_bound(Reader *r, OpKind kind, IdVec *values, const char *groups, uint32_t i) {
  Numbers sizes = mlir_numbers(r, groups, 1);
  return combine(r, kind, values, sizes.at[i < sizes.count ? i : 0]);
}

ValueId mlir_neutral_element(Reader *r, OpKind kind, Elem elem) {
  if (kind == OP_COPY)
    return emit_poison(r, elem);
  if (kind == OP_MINNUM || kind == OP_MAXNUM)
    return emit_real(r, elem, NAN);
  if (kind != OP_MIN && kind != OP_MAX)
    return emit_integer(r, elem, kind == OP_MUL ? 1 : -(kind == OP_AND || kind == OP_UMIN));
  if (elem_is_float(elem))
    return emit_real(r, elem, kind == OP_MIN ? INFINITY : -INFINITY);
  return emit_integer(r, elem, (kind == OP_MIN ? INT64_MAX : INT64_MIN) >> (64 - elem_bits(elem)));
}

static void read_parallel(Reader *r) {
  const char *lower_map = mlir_required(r, "lowerBoundsMap").chars;
  uint32_t lower_count = 0;
  for (const char *at = strchrnul(lower_map, '('); *at && *at != '-'; at++)
    lower_count += *at == 'd' || *at == 's';
  IdVec lowers = mlir_affine_apply(r, lower_map, mlir_operands(r, 0, lower_count));
  IdVec uppers = apply_attribute(r, "upperBoundsMap", mlir_operands_from(r, lower_count));
  Numbers steps = mlir_numbers(r, "steps", 0);
  Numbers kinds = mlir_numbers(r, "reductions", r->op->results.count);
  LoopNest nest = {0};
  for (uint32_t i = 0; i < r->op->results.count; i++) {
    if (r->op->results.at[i]->type->kind != TYPE_SCALAR)
      mlir_refuse(r, " with this reduction");
    VEC_PUSH(r->arena, &nest.carried,
             mlir_neutral_element(r, mlir_atomic_kind(r, kinds.at[i]),
                                  r->op->results.at[i]->type->elem));
  }
  for (uint32_t i = 0; i < steps.count; i++) {
    ValueId lower = next_bound(r, OP_MAX, &lowers, "lowerBoundsGroups", i);
    ValueId upper = next_bound(r, OP_MIN, &uppers, "upperBoundsGroups", i);
    emit_loop(r, &nest, lower, upper, emit_index(r, steps.at[i]), FLAG_PARALLEL);
  }
  IdVec values = ids_part(r, mlir_read_loop_body(r, &nest), 0, nest.carried.count);
  for (uint32_t i = 0; i < nest.carried.count; i++) {
    OpKind kind = mlir_atomic_kind(r, kinds.at[i]);
    if (kind != OP_COPY)
      values.at[i] =
          emit_arithmetic(r, kind, mlir_any_order(r), IDS(nest.carried.at[i], values.at[i]));
  }
  mlir_give_all(r, emit_end_loops(r, &nest, values));
}

// Each number of a basis is positive, and their product does not overflow. Gives that product.
static ValueId assume_good_basis(Reader *r, IdVec basis) {
  ValueId product = emit_index(r, 1);
  for (uint32_t i = 0; i < basis.count; i++) {
    emit_assume(r, EMIT(r, OP_GT, basis.at[i], emit_index(r, 0)), HAZARD_INDEX_PRECONDITION);
    product = mlir_affine_step(r, OP_MUL, product, basis.at[i]);
  }
  emit_assume(r, EMIT(r, OP_GT, product, emit_index(r, 0)), HAZARD_INDEX_PRECONDITION);
  return product;
}

// The first number of a full basis does not affect the results, but passes take it as a bound.
// Older releases have all of the basis as operands.
static void read_delinearize(Reader *r) {
  uint32_t count = r->op->results.count, next = 1;
  IdVec basis = mlir_has(r, "static_basis") ? mlir_mixed_list(r, "static_basis", &next)
                                            : mlir_operands_from(r, 1);
  IdVec inner = ids_part(r, basis, basis.count + 1 - count, count - 1);
  IdVec results = ids_repeated(r, mlir_operand(r, 0), count);
  ValueId limit = r->is_source ? assume_good_basis(r, basis) : 0;
  if (limit && basis.count == count)
    emit_assume(r, EMIT(r, OP_ULT, results.at[0], limit), HAZARD_INDEX_PRECONDITION);
  for (uint32_t i = count - 1; i; i--) {
    results.at[i] = mlir_modulo(r, results.at[0], inner.at[i - 1]);
    results.at[0] = mlir_formula(r, FORMULA_FLOOR_DIV, results.at[0], inner.at[i - 1]);
  }
  mlir_give_all(r, results);
}

static void read_linearize(Reader *r) {
  IdVec indices = mlir_segment(r, 0);
  uint32_t next = indices.count;
  IdVec basis = mlir_mixed_list(r, "static_basis", &next);
  IdVec inner = ids_part(r, basis, basis.count + 1 - indices.count, indices.count - 1);
  ValueId result = indices.at[0];
  if (r->is_source)
    assume_good_basis(r, basis);
  if (r->is_source && basis.count == indices.count)
    emit_assume(r, EMIT(r, OP_ULT, result, basis.at[0]), HAZARD_INDEX_PRECONDITION);
  for (uint32_t i = 1; i < indices.count; i++) {
    if (r->is_source && mlir_is_true(r, "disjoint"))
      emit_assume(r, EMIT(r, OP_ULT, indices.at[i], inner.at[i - 1]), HAZARD_INDEX_PRECONDITION);
    result = mlir_affine_step(r, OP_MUL, result, inner.at[i - 1]);
    result = mlir_affine_step(r, OP_ADD, result, indices.at[i]);
  }
  mlir_give(r, result);
}

static void read_if(Reader *r) {
  mlir_read_if(r, apply_and_combine(r, "condition", mlir_operands_from(r, 0), OP_AND), NO_IDS);
}

const KnownOp mlir_affine_ops[] = {
    {"affine.apply", read_apply, OP_MIN},
    {"affine.min", read_apply, OP_MIN},
    {"affine.max", read_apply, OP_MAX},
    {"affine.delinearize_index", read_delinearize, 0},
    {"affine.linearize_index", read_linearize, 0},
    {"affine.load", read_access, false},
    {"affine.store", read_access, true},
    {"affine.vector_load", read_access, false},
    {"affine.vector_store", read_access, true},
    {"affine.prefetch", mlir_read_nothing, 0},
    {"affine.for", read_for, 0},
    {"affine.parallel", read_parallel, 0},
    {"affine.if", read_if, 0},
    {0},
};
