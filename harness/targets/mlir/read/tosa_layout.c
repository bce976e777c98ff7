// The ops of the tosa dialect that move elements.
#include "harness/targets/mlir/read/reader.h"

// TOSA has no empty tensors.
static void assume_not_empty(Reader *r, ValueId size) {
  if (r->is_source)
    emit_assume(r, EMIT(r, OP_GT, size, emit_index(r, 0)), HAZARD_INDEX_SHAPE_MISMATCH);
}

// One size may be -1, for what the others leave.
static void read_reshape(Reader *r) {
  ValueId x = mlir_operand(r, 0), rest = emit_index(r, 1);
  uint32_t rank = mlir_result_type(r)->rank;
  Numbers wanted = mlir_tosa_numbers(r, "new_shape", 1, rank);
  IdVec sizes = ids_repeated(r, 0, rank);
  int64_t stated = 1;
  for (uint32_t axis = 0; axis < rank_of(r, x); axis++)
    rest = emit_product(r, rest, emit_size(r, x, axis));
  for (uint32_t axis = 0; axis < rank; axis++)
    stated = (int64_t)((uint64_t)stated * (wanted.at[axis] < 0 ? 1 : wanted.at[axis]));
  for (uint32_t axis = 0; axis < rank; axis++)
    sizes.at[axis] = wanted.at[axis] < 0 ? EMIT(r, OP_DIV, rest, emit_index(r, stated))
                                         : emit_index(r, wanted.at[axis]);
  mlir_give(r, emit_reshape(r, x, sizes));
}

// A size of -1 reaches to the end.
static void read_slice(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  uint32_t rank = rank_of(r, x);
  Numbers starts = mlir_tosa_numbers(r, "start", 1, rank),
          sizes = mlir_tosa_numbers(r, "size", 2, rank);
  Slice slice = {ids_repeated(r, 0, rank), ids_repeated(r, 0, rank), NO_IDS};
  for (uint32_t axis = 0; axis < rank; axis++) {
    slice.offsets.at[axis] = emit_index(r, starts.at[axis]);
    slice.sizes.at[axis] = sizes.at[axis] < 0
                               ? emit_difference(r, emit_size(r, x, axis), slice.offsets.at[axis])
                               : emit_index(r, sizes.at[axis]);
  }
  mlir_give(r, emit_slice(r, x, &slice));
}

static void read_pad(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  uint32_t rank = rank_of(r, x);
  ValueId amounts = emit_reshape(r, mlir_operand(r, 1), IDS(emit_index(r, rank), emit_index(r, 2)));
  ValueId filler = r->op->operands.count > 2
                       ? emit_scalar(r, mlir_operand(r, 2))
                       : mlir_tosa_zero_point(r, "input_zp", 2, elem_of(r, x));
  Slice inside = {ids_repeated(r, 0, rank), emit_sizes(r, x), NO_IDS};
  IdVec sizes = emit_sizes(r, x);
  for (uint32_t axis = 0; axis < rank; axis++) {
    for (uint32_t side = 2; side--;) {
      ValueId amount = emit_load(r, amounts, IDS(emit_index(r, axis), emit_index(r, side)));
      inside.offsets.at[axis] = emit_convert(r, amount, ELEM_INDEX, false, 0);
      sizes.at[axis] = emit_sum(r, sizes.at[axis], inside.offsets.at[axis]);
    }
  }
  filler = emit_stretch(r, filler ? filler : emit_integer(r, elem_of(r, x), 0), sizes);
  mlir_give(r, emit_slice_update(r, filler, x, &inside));
}

static void read_reverse(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  mlir_give(r, emit_along(r, OP_FLIP, 0, IDS(x), mlir_number_below(r, "axis", rank_of(r, x))));
}

static void read_transpose(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Numbers order = mlir_tosa_numbers(r, "perms", 1, rank_of(r, x));
  uint8_t perm[MAX_RANK];
  for (uint32_t axis = 0; axis < rank_of(r, x); axis++)
    perm[axis] = (uint8_t)order.at[axis];
  mlir_give(r, emit_transpose(r, x, perm));
}

static void read_tile(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Numbers multiples = mlir_tosa_numbers(r, "multiples", 1, rank_of(r, x));
  IdVec own = emit_sizes(r, x), sizes = emit_sizes(r, x);
  for (uint32_t axis = 0; axis < sizes.count; axis++) {
    if (multiples.at[axis] < 0)
      mlir_refuse(r, " with a multiple that is not given");
    sizes.at[axis] = emit_product(r, own.at[axis], emit_index(r, multiples.at[axis]));
  }
  Table table;
  emit_table(r, &table, elem_of(r, x), sizes, 0);
  for (uint32_t axis = 0; axis < sizes.count; axis++)
    table.at.at[axis] = EMIT(r, OP_UREM, table.at.at[axis], own.at[axis]);
  mlir_give(r, emit_end_table(r, &table, emit_load(r, x, table.at)));
}

// The values are NxKxC, and the indices NxW.
static ValueId row_index(Reader *r, ValueId indices, IdVec at) {
  return emit_convert(r, emit_load(r, indices, ids_part(r, at, 0, 2)), ELEM_INDEX, false, 0);
}

static IdVec gathered_sizes(Reader *r, ValueId values, ValueId indices) {
  IdVec sizes = ids_joined(
      r, IDS(emit_size(r, values, 0), emit_size(r, indices, 1), emit_size(r, values, 2)), NO_IDS);
  emit_assume_sizes(r, indices, ids_part(r, sizes, 0, 2));
  assume_not_empty(r, sizes.at[2]);
  return sizes;
}

static void read_gather(Reader *r) {
  ValueId values = mlir_operand(r, 0), indices = mlir_operand(r, 1);
  Table table;
  emit_table(r, &table, elem_of(r, values), gathered_sizes(r, values, indices), 1);
  ValueId row = emit_load(r, values, IDS(table.at.at[0], row_index(r, indices, table.at)));
  mlir_give(r, emit_end_table(r, &table, row));
}

// An index must not stand twice.
static void read_scatter(Reader *r) {
  ValueId buffer = EMIT(r, OP_TO_BUFFER, mlir_operand(r, 0)), indices = mlir_operand(r, 1),
          rows = mlir_operand(r, 2);
  IdVec sizes = gathered_sizes(r, buffer, indices);
  emit_assume_sizes(r, rows, sizes);
  LoopNest nest = {0};
  for (uint32_t axis = 0; axis < 2; axis++)
    emit_loop(r, &nest, emit_index(r, 0), sizes.at[axis], emit_index(r, 1),
              r->is_source ? FLAG_PARALLEL : 0);
  IdVec at = {nest.counters, 2, 0};
  emit_store(r, buffer, emit_load(r, rows, at), IDS(at.at[0], row_index(r, indices, at)));
  emit_end_loops(r, &nest, NO_IDS);
  mlir_give(r, EMIT(r, OP_TO_TENSOR, buffer));
}

// Along one axis, an output's place lies `part` of `unit` past the input's index `before`.
typedef struct Sample {
  ValueId before, after, part, unit;
} Sample;

static Sample sample_at(Reader *r, ValueId index, ValueId size, const int64_t scale[2],
                        int64_t offset) {
  Sample s = {.unit = emit_index(r, scale[0])};
  ValueId place =
      emit_sum(r, emit_product(r, index, emit_index(r, scale[1])), emit_index(r, offset));
  ValueId whole = mlir_formula(r, FORMULA_FLOOR_DIV, place, s.unit), zero = emit_index(r, 0);
  ValueId last = emit_difference(r, size, emit_index(r, 1));
  s.part = emit_difference(r, place, emit_product(r, whole, s.unit));
  s.before = EMIT(r, OP_MIN, EMIT(r, OP_MAX, whole, zero), last);
  s.after = EMIT(r, OP_MIN, EMIT(r, OP_MAX, emit_sum(r, whole, emit_index(r, 1)), zero), last);
  return s;
}

static ValueId nearest(Reader *r, Sample s) {
  return EMIT(r, OP_SELECT, EMIT(r, OP_GE, emit_sum(r, s.part, s.part), s.unit), s.after, s.before);
}

// Integers keep the unit as a factor.
static ValueId blend(Reader *r, ValueId before, ValueId after, Sample s) {
  Elem elem = elem_of(r, before);
  Flags flags = r->is_source ? mlir_any_order(r) | FLAG_ARCP | FLAG_NSZ : 0;
  ValueId part = emit_convert(r, s.part, elem, false, 0),
          unit = emit_convert(r, s.unit, elem, false, 0);
  if (elem_is_float(elem)) {
    part = emit_arithmetic(r, OP_DIV, flags, IDS(part, unit));
    unit = emit_real(r, elem, 1);
  }
  before = emit_arithmetic(r, OP_MUL, flags,
                           IDS(before, emit_arithmetic(r, OP_SUB, flags, IDS(unit, part))));
  return emit_arithmetic(r, OP_ADD, flags,
                         IDS(before, emit_arithmetic(r, OP_MUL, flags, IDS(after, part))));
}

static void read_resize(Reader *r) {
  ValueId x = mlir_operand(r, 0), one = emit_index(r, 1);
  Elem elem = mlir_result_type(r)->elem;
  Numbers scale = mlir_tosa_numbers(r, "scale", 1, 4),
          offset = mlir_tosa_numbers(r, "offset", 2, 2);
  Numbers border = mlir_tosa_numbers(r, "border", 3, 2);
  IdVec sizes = ids_part(r, emit_sizes(r, x), 0, 4);
  mlir_tosa_assume_finite(r, x);
  for (size_t i = 0; i < 2; i++) {
    ValueId span =
        emit_product(r, emit_difference(r, sizes.at[1 + i], one), emit_index(r, scale.at[2 * i]));
    span = emit_sum(r, emit_difference(r, span, emit_index(r, offset.at[i])),
                    emit_index(r, border.at[i]));
    sizes.at[1 + i] = emit_sum(r, EMIT(r, OP_DIV, span, emit_index(r, scale.at[2 * i + 1])), one);
  }
  x = emit_convert(r, x, elem, false, 0);
  Table table;
  emit_table(r, &table, elem, sizes, 1);
  ValueId batch = table.at.at[0], rows[2], pixel;
  Sample down = sample_at(r, table.at.at[1], emit_size(r, x, 1), scale.at, offset.at[0]);
  Sample across = sample_at(r, table.at.at[2], emit_size(r, x, 2), scale.at + 2, offset.at[1]);
  if (mlir_word_contains(mlir_required(r, "mode"), "NEAREST")) {
    pixel = emit_load(r, x, IDS(batch, nearest(r, down), nearest(r, across)));
  } else {
    for (uint32_t i = 0; i < 2; i++) {
      ValueId row = i ? down.after : down.before,
              left = emit_load(r, x, IDS(batch, row, across.before));
      rows[i] = blend(r, left, emit_load(r, x, IDS(batch, row, across.after)), across);
    }
    pixel = blend(r, rows[0], rows[1], down);
  }
  mlir_give(r, emit_end_table(r, &table, pixel));
}

const KnownOp mlir_tosa_layout_ops[] = {
    {"tosa.reshape", read_reshape, 0},
    {"tosa.slice", read_slice, 0},
    {"tosa.pad", read_pad, 0},
    {"tosa.reverse", read_reverse, 0},
    {"tosa.transpose", read_transpose, 0},
    {"tosa.tile", read_tile, 0},
    {"tosa.gather", read_gather, 0},
    {"tosa.scatter", read_scatter, 0},
    {"tosa.resize", read_resize, 0},
    {0},
};
