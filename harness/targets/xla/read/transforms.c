// Fourier transforms and triangular systems, as products with a matrix. Compilers use other
// methods, whose errors the bounds of these formulas are meant to hold.
#include "harness/targets/mlir/read/complex.h"
#include "harness/targets/xla/read/stablehlo.h"

static ValueId counts(Reader *r, uint32_t size, uint32_t axis) {
  return emit_iota(r, ELEM_I64, emit_index(r, size), axis, 2);
}

static ValueId product(Reader *r, ValueId a, ValueId b) {
  return EMIT(r, OP_BATCH_MATMUL, a, b);
}

// One axis of a transform over `length` points.
typedef struct Waves {
  uint32_t axis, length, outputs;
  bool is_inverse;
  bool has_half; // the input has only the first half of a symmetric spectrum
} Waves;

// Row j, column k: the turn of input j in output k.
static Complex wave_matrix(Reader *r, const Waves *w, uint32_t inputs, Elem elem) {
  if (shape_is_too_large(&(Shape){2, {inputs, w->outputs}}))
    mlir_refuse(r, " of so many points");
  ValueId rows = counts(r, inputs, 0), length = emit_integer(r, ELEM_I64, w->length);
  ValueId steps = EMIT(r, OP_REM, EMIT(r, OP_MUL, rows, counts(r, w->outputs, 1)), length);
  // A constant for pi would count as exact, and this has a bound.
  ValueId pi = EMIT(r, OP_ACOS, emit_real(r, elem, -1));
  ValueId turn = EMIT(r, OP_DIV, pi, emit_real(r, elem, w->length * (w->is_inverse ? 0.5 : -0.5)));
  ValueId angles = EMIT(r, OP_MUL, emit_convert(r, steps, elem, false, 0), turn);
  ValueId scale = emit_real(r, elem, w->is_inverse ? 1.0 / w->length : 1);
  if (w->has_half) {
    ValueId twice = EMIT(r, OP_REM, EMIT(r, OP_ADD, rows, rows), length);
    ValueId has_twin = EMIT(r, OP_NE, twice, emit_integer(r, ELEM_I64, 0));
    scale = EMIT(r, OP_SELECT, has_twin, emit_real(r, elem, 2.0 / w->length), scale);
  }
  ValueId re = EMIT(r, OP_MUL, EMIT(r, OP_COS, angles), scale);
  return (Complex){re, EMIT(r, OP_MUL, EMIT(r, OP_SIN, angles), scale)};
}

static ValueId times_along(Reader *r, ValueId x, uint32_t axis, ValueId matrix) {
  Shape shape = hlo_shape(r, x), rest = shape_without_axis(&shape, axis), turned = rest;
  Numbers last = {&(int64_t){axis}, 1, 0};
  Numbers order = hlo_joined(r, hlo_other_axes(r, last, shape.rank), last);
  x = hlo_reshaped(r, hlo_permuted(r, x, order),
                   (Shape){2, {shape_cells(&rest), shape.dims[axis]}});
  turned.dims[turned.rank++] = hlo_shape(r, matrix).dims[1];
  return hlo_placed(r, hlo_reshaped(r, product(r, x, matrix), turned), order, shape.rank);
}

static Complex transformed(Reader *r, Complex z, const Waves *w) {
  Complex m = wave_matrix(r, w, hlo_shape(r, z.re).dims[w->axis], elem_of(r, z.re));
  ValueId parts[4];
  for (uint32_t i = 0; i < COUNT_OF(parts); i++)
    parts[i] = times_along(r, i & 1 ? z.im : z.re, w->axis, i & 2 ? m.im : m.re);
  ValueId re = EMIT(r, OP_SUB, parts[0], parts[3]);
  return (Complex){re, EMIT(r, OP_ADD, parts[1], parts[2])};
}

void hlo_read_fft(Reader *r) {
  Numbers lengths = hlo_list(r, "fft_length");
  const MlirType *result = mlir_result_type(r);
  ValueId x = mlir_operand(r, 0);
  Complex z = mlir_operand_type(r, 0)->is_complex
                  ? complex_operand(r, 0)
                  : (Complex){x, hlo_stretched(r, emit_real(r, result->elem, 0), hlo_shape(r, x))};
  if (lengths.count > mlir_outer_rank(result) || rank_of(r, z.re) != mlir_outer_rank(result))
    mlir_refuse_form(r);
  for (uint32_t i = 0; i < lengths.count; i++) {
    uint32_t axis = mlir_outer_rank(result) - lengths.count + i;
    Waves w = {axis, (uint32_t)max_u64((uint64_t)hlo_entry(r, lengths, i, 1), 1),
               (uint32_t)result->dims[axis], mlir_word_contains(mlir_required(r, "fft_type"), " I"),
               !result->is_complex && i + 1 == lengths.count};
    z = transformed(r, z, &w);
  }
  if (result->is_complex)
    complex_give(r, z);
  else
    mlir_give(r, z.re);
}

static ValueId transposed(Reader *r, ValueId matrices) {
  return emit_transpose(r, matrices, (const uint8_t[]){0, 2, 1});
}

static ValueId row_of(Reader *r, ValueId matrices, ValueId index) {
  Shape shape = hlo_shape(r, matrices);
  shape.dims[1] = 1;
  ValueId zero = emit_index(r, 0);
  return hlo_block_at(r, matrices, IDS(zero, index, zero), shape);
}

// Of the lower triangles of a stack of matrices, row by row.
static ValueId inverted(Reader *r, ValueId a, bool has_unit_diagonal) {
  Shape shape = hlo_shape(r, a);
  Elem elem = elem_of(r, a);
  ValueId zero = emit_real(r, elem, 0), one = emit_real(r, elem, 1), first = emit_index(r, 0);
  ValueId rows = counts(r, shape.dims[1], 0), columns = counts(r, shape.dims[1], 1);
  ValueId below = EMIT(r, OP_SELECT, EMIT(r, OP_GT, rows, columns), a, zero);
  ValueId identity =
      hlo_stretched(r, EMIT(r, OP_SELECT, EMIT(r, OP_EQ, rows, columns), one, zero), shape);
  LoopNest nest = {.carried = IDS(identity)};
  ValueId i = emit_loops_over(r, &nest, IDS(emit_index(r, shape.dims[1]))).at[0];
  ValueId inverse = nest.carried.at[0], known = product(r, row_of(r, below, i), inverse);
  ValueId row = EMIT(r, OP_SUB, row_of(r, identity, i), known);
  if (!has_unit_diagonal)
    row = EMIT(r, OP_DIV, row,
               hlo_block_at(r, a, IDS(first, i, i), (Shape){3, {shape.dims[0], 1, 1}}));
  return emit_end_loops(r, &nest, IDS(EMIT(r, OP_INSERT_SLICE, inverse, row, first, i, first)))
      .at[0];
}

static ValueId as_stack(Reader *r, ValueId x) {
  Shape shape = hlo_shape(r, x), batch = shape;
  if (shape.rank < 2)
    mlir_refuse_form(r);
  batch.rank -= 2;
  return hlo_reshaped(
      r, x, (Shape){3, {shape_cells(&batch), shape.dims[batch.rank], shape.dims[batch.rank + 1]}});
}

static void read_triangular_solve(Reader *r) {
  ValueId a = as_stack(r, mlir_operand(r, 0)), b = as_stack(r, mlir_operand(r, 1));
  if (!type_of(r, b)->cell_count) {
    mlir_give(r, mlir_operand(r, 1));
    return;
  }
  bool is_upper = !mlir_is_true(r, "lower");
  bool transposes = !mlir_word_contains(mlir_required(r, "transpose_a"), "NO_TRANSPOSE");
  ValueId inverse = inverted(r, is_upper ? transposed(r, a) : a, mlir_is_true(r, "unit_diagonal"));
  inverse = is_upper != transposes ? transposed(r, inverse) : inverse;
  ValueId x = mlir_is_true(r, "left_side") ? product(r, inverse, b) : product(r, b, inverse);
  mlir_give(r, hlo_reshaped(r, x, hlo_result_shape(r)));
}

const KnownOp hlo_transform_ops[] = {{"stablehlo.triangular_solve", read_triangular_solve, 0}, {0}};
