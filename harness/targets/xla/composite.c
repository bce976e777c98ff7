// The composite ops that StableHLO has. JAX writes the others, such as softmax, as their
// expansions.
#include "harness/targets/mlir_text.h"
#include "harness/targets/xla/emit.h"
#include "oracle/arithmetic.h"

#include <math.h>

static const Type *operand_type(const HloEmitter *e, const Op *op, uint32_t index) {
  return value_type(e->m, op->operands[index]);
}

static const char *result_type(HloEmitter *e, const Op *op) {
  return hlo_type(e, value_type_id(e->m, op->results[0]));
}

// The axes below `end`, without the `skipped` ones from `gap` on.
static const char *axes_around(HloEmitter *e, uint32_t end, uint32_t gap, uint32_t skipped) {
  uint32_t axes[MAX_RANK] = {0}, count = 0;
  for (uint32_t axis = 0; axis < end; axis++)
    if (axis < gap || axis >= gap + skipped)
      axes[count++] = axis;
  return hlo_numbers(e, axes, count);
}

static HloValue iota(HloEmitter *e, const Shape *shape, Elem elem, uint64_t axis) {
  HloValue result = hlo_fresh(e, hlo_array_type(e, shape, elem, false));
  text_printf(hlo_line(e), "%s = stablehlo.iota dim = %u : %s\n", result.name, (uint32_t)axis,
              result.type);
  return result;
}

static HloValue counting(HloEmitter *e, const Op *op, HloValue *x) {
  (void)x;
  const Type *to = value_type(e->m, op->results[0]);
  return iota(e, &to->shape, to->elem, op->attrs.axis);
}

static HloValue flip(HloEmitter *e, const Op *op, HloValue *x) {
  return hlo_generic(
      e, x->type, "reverse",
      arena_printf(e->arena, "dimensions = array<i64: %u>", (uint32_t)op->attrs.axis), NULL, NULL,
      x, 1);
}

static HloValue batch_norm(HloEmitter *e, const Op *op, HloValue *x) {
  const Type *row = operand_type(e, op, 1);
  HloValue one = hlo_scalar(e, row->elem, cell_from_small(row->elem, 1));
  HloValue scale = hlo_stretch(e, one, &(Shape){0}, &row->shape, row->elem);
  HloValue offset = hlo_zeros(e, &row->shape, row->elem);
  double epsilon =
      cell_to_double(row->elem, value_op_if(e->m, op->operands[3], OP_CONST)->attrs.cell);
  Text attributes = {.arena = e->arena};
  text_printf(&attributes, "feature_index = %u : i64, epsilon = ", (uint32_t)op->attrs.axis);
  mlir_text_cell(&attributes, ELEM_F32, cell_from_double(ELEM_F32, epsilon));
  text_add(&attributes, " : f32");
  return hlo_generic(e, x->type, "batch_norm_inference", text_string(&attributes), NULL, NULL,
                     HLO_VALUES(x[0], scale, offset, x[1], x[2]));
}

static HloValue gather(HloEmitter *e, const Op *op, HloValue *x) {
  const Type *to = value_type(e->m, op->results[0]), *indices = operand_type(e, op, 1);
  Shape slice = operand_type(e, op, 0)->shape;
  uint32_t axis = (uint32_t)op->attrs.axis;
  if (!slice.dims[axis])
    return hlo_zeros(e, &to->shape, to->elem);
  slice.dims[axis] = 1;
  const char *attributes = arena_printf(
      e->arena,
      "dimension_numbers = #stablehlo.gather<offset_dims = [%s], collapsed_slice_dims = [%u], "
      "start_index_map = [%u], index_vector_dim = %u>, slice_sizes = array<i64: %s>",
      axes_around(e, to->shape.rank, axis, indices->shape.rank), axis, axis, indices->shape.rank,
      hlo_numbers(e, slice.dims, slice.rank));
  return hlo_generic(e, result_type(e, op), "gather", attributes, NULL, NULL, x, 2);
}

// StableHLO skips the slices that are out of range, so the indices are clamped first.
static HloValue scatter(HloEmitter *e, const Op *op, HloValue *x) {
  const Type *whole = operand_type(e, op, 0);
  const Shape *indices = &operand_type(e, op, 1)->shape, *updates = &operand_type(e, op, 2)->shape;
  uint32_t axis = (uint32_t)op->attrs.axis;
  if (!whole->shape.dims[axis])
    return x[0];
  x[1] = hlo_retype(e, "convert", x[1], hlo_array_type(e, indices, ELEM_I64, false));
  HloValue first = hlo_scalar(e, ELEM_I64, 0);
  HloValue last = hlo_scalar(e, ELEM_I64, whole->shape.dims[axis] - 1);
  x[1] = hlo_op(e, x[1].type, "clamp", "", HLO_VALUES(first, x[1], last));
  HloSpelling combiner =
      op->kind == OP_SCATTER ? (HloSpelling){.head = ""} : hlo_spellings[op->attrs.combine];
  x[0] = hlo_with_sign(e, x[0], &whole->shape, whole->elem, combiner.is_unsigned);
  x[2] = hlo_with_sign(e, x[2], updates, whole->elem, combiner.is_unsigned);
  const char *attributes = arena_printf(
      e->arena,
      "scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [%s], "
      "inserted_window_dims = [%u], scatter_dims_to_operand_dims = [%u], index_vector_dim = %u>",
      axes_around(e, updates->rank, axis, indices->rank), axis, axis, indices->rank);
  HloValue result =
      hlo_generic(e, x[0].type, "scatter", attributes, combiner.head,
                  hlo_array_type(e, &(Shape){0}, whole->elem, combiner.is_unsigned), x, 3);
  return hlo_with_sign(e, result, &whole->shape, whole->elem, false);
}

// A product may have a wider result than its operands, as with JAX's preferred_element_type. Gives
// the element type that the operands then have.
static Elem convert_factors(HloEmitter *e, const Op *op, HloValue *x) {
  Elem from = operand_type(e, op, 0)->elem, to = value_type(e->m, op->results[0])->elem;
  if (from == operand_type(e, op, 1)->elem && elem_table[from].class == elem_table[to].class &&
      elem_bits(from) < elem_bits(to))
    return from;
  for (uint32_t i = 0; i < 2; i++)
    x[i] = hlo_retype(e, "convert", x[i],
                      hlo_array_type(e, &operand_type(e, op, i)->shape, to, false));
  return to;
}

static HloValue batch_matmul(HloEmitter *e, const Op *op, HloValue *x) {
  const Shape *to = &value_type(e->m, op->results[0])->shape;
  Elem elem = convert_factors(e, op, x);
  uint32_t batches = to->rank - 2;
  for (uint32_t i = 0; i < 2; i++) {
    const Shape *from = &operand_type(e, op, i)->shape;
    Shape full = *to;
    memcpy(full.dims + batches, from->dims + from->rank - 2, 2 * sizeof *full.dims);
    x[i] = hlo_stretch(e, x[i], from, &full, elem);
  }
  const char *axes = axes_around(e, batches, 0, 0);
  return hlo_op(e, result_type(e, op), "dot_general",
                arena_printf(e->arena,
                             ", batching_dims = [%s] x [%s], contracting_dims = [%u] x [%u]", axes,
                             axes, batches + 1, batches),
                x, 2);
}

static HloValue conv(HloEmitter *e, const Op *op, HloValue *x) {
  convert_factors(e, op, x);
  return hlo_conv(e, op, x);
}

static HloValue logic(HloEmitter *e, const char *head, HloValue a, HloValue b) {
  return hlo_op(e, a.type, head, "", HLO_VALUES(a, b));
}

// `test`, or else that only `nan` of the two scalars is a NaN.
static HloValue or_only_nan(HloEmitter *e, Elem elem, HloValue test, HloValue nan, HloValue other) {
  if (!elem_is_float(elem))
    return test;
  HloValue is_nan = hlo_compare(e, "NE", nan, nan);
  return logic(e, "or", test, logic(e, "and", is_nan, hlo_compare(e, "EQ", other, other)));
}

static HloValue sort(HloEmitter *e, const Op *op, HloValue *x) {
  Elem elem = operand_type(e, op, 0)->elem;
  HloValue result[] = {hlo_fresh(e, x->type)}, pair[2];
  for (uint32_t i = 0; i < COUNT_OF(pair); i++)
    pair[i] = hlo_fresh(e, hlo_type(e, elem));
  HloRegionOp sorting = {
      "sort",
      arena_printf(e->arena, "dimension = %u : i64, is_stable = true", (uint32_t)op->attrs.axis),
      {x, 1, 1},
      HLO_LIST(result),
      HLO_LIST(pair)};
  hlo_open_region(e, &sorting);
  HloValue is_before =
      or_only_nan(e, elem, hlo_compare(e, "LT", pair[0], pair[1]), pair[1], pair[0]);
  hlo_close_region(e, &sorting, &is_before, 1);
  return *result;
}

// A reduction of pairs of an element and its index.
static HloValue arg_extreme(HloEmitter *e, const Op *op, HloValue *x) {
  const Type *from = operand_type(e, op, 0);
  const Shape *rest = &value_type(e->m, op->results[0])->shape;
  Elem elem = from->elem;
  bool is_max = op->kind == OP_ARGMAX;
  HloValue operands[4] = {*x, iota(e, &from->shape, ELEM_I64, op->attrs.axis)}, results[2], p[4];
  operands[2] = hlo_scalar(e, elem, oracle_neutral(is_max ? OP_MAX : OP_MIN, elem));
  operands[3] = hlo_scalar(e, ELEM_I64, INT64_MAX);
  for (uint32_t i = 0; i < COUNT_OF(results); i++)
    results[i] = hlo_fresh(e, hlo_array_type(e, rest, i ? ELEM_I64 : elem, false));
  for (uint32_t i = 0; i < COUNT_OF(p); i++)
    p[i] = hlo_fresh(e, operands[2 + i % 2].type);
  HloRegionOp reduction = {
      "reduce", arena_printf(e->arena, "dimensions = array<i64: %u>", (uint32_t)op->attrs.axis),
      HLO_LIST(operands), HLO_LIST(results), HLO_LIST(p)};
  hlo_open_region(e, &reduction);
  const char *direction = is_max ? "GT" : "LT";
  HloValue wins = or_only_nan(e, elem, hlo_compare(e, direction, p[0], p[2]), p[0], p[2]);
  HloValue loses = or_only_nan(e, elem, hlo_compare(e, direction, p[2], p[0]), p[2], p[0]);
  HloValue holds = hlo_op(e, loses.type, "not", "", &loses, 1);
  wins = logic(e, "or", wins, logic(e, "and", holds, hlo_compare(e, "LT", p[1], p[3])));
  HloValue picked[2];
  for (uint32_t i = 0; i < COUNT_OF(picked); i++)
    picked[i] = hlo_op(e, p[i].type, "select", "", HLO_VALUES(wins, p[i], p[i + 2]));
  hlo_close_region(e, &reduction, picked, 2);
  return results[1];
}

static HloValue (*const writers[OP_KIND_COUNT])(HloEmitter *e, const Op *op, HloValue *x) = {
    [OP_BATCH_NORM] = batch_norm,
    [OP_IOTA] = counting,
    [OP_FLIP] = flip,
    [OP_PAD] = hlo_pad,
    [OP_GATHER] = gather,
    [OP_SCATTER] = scatter,
    [OP_SCATTER_REDUCE] = scatter,
    [OP_BATCH_MATMUL] = batch_matmul,
    [OP_CONV] = conv,
    [OP_POOL] = hlo_pool,
    [OP_SCAN] = hlo_scan,
    [OP_SORT] = sort,
    [OP_ARGMAX] = arg_extreme,
    [OP_ARGMIN] = arg_extreme,
};

// StableHLO's epsilon is an attribute of type f32.
static bool has_plain_epsilon(const Module *m, const Op *op) {
  const Op *constant = value_op_if(m, op->operands[3], OP_CONST);
  Elem elem = value_type(m, op->operands[3])->elem;
  double epsilon = constant ? cell_to_double(elem, constant->attrs.cell) : NAN;
  return epsilon == cell_to_double(ELEM_F32, cell_from_double(ELEM_F32, epsilon));
}

bool hlo_keeps(const Module *m, const Op *op) {
  return op->kind == OP_BATCH_NORM ? has_plain_epsilon(m, op)
                                   : writers[op->kind] || hlo_spellings[op->kind].head;
}

HloValue hlo_composite(HloEmitter *e, const Op *op, HloValue *x) {
  return writers[op->kind](e, op, x);
}
