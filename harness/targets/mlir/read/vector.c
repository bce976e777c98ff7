// The vector ops that make vectors and move their elements.
#include "harness/targets/mlir/read/reader.h"

static IdVec result_sizes(Reader *r) {
  return emit_static_sizes(r, &ir_type(r->m, mlir_result_type(r)->id)->shape);
}

static void read_shape_cast(Reader *r) {
  mlir_give(r, emit_reshape(r, mlir_operand(r, 0), result_sizes(r)));
}

static void read_transpose(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Numbers order = mlir_numbers(r, "permutation", rank_of(r, x));
  uint8_t perm[MAX_RANK];
  for (uint32_t axis = 0; axis < rank_of(r, x); axis++)
    perm[axis] = (uint8_t)order.at[axis];
  mlir_give(r, emit_transpose(r, x, perm));
}

// Reads at a position, or writes `x`. Outside the vector, either gives poison.
static void give_at_position(Reader *r, ValueId vector, ValueId x, IdVec position) {
  ValueId is_inside = 0;
  for (uint32_t axis = 0; axis < position.count; axis++) {
    ValueId index = emit_convert(r, position.at[axis], ELEM_INDEX, true, 0),
            size = emit_size(r, vector, axis);
    int64_t known;
    position.at[axis] = index;
    if (is_known_index(r, index, &known) && (uint64_t)known < type_of(r, vector)->shape.dims[axis])
      continue;
    ValueId fits = EMIT(r, OP_ULT, index, size);
    position.at[axis] = EMIT(r, OP_SELECT, fits, index, emit_index(r, 0));
    is_inside = emit_both(r, is_inside, fits);
  }
  if (!position.count && x)
    vector = emit_reshape(r, x, emit_sizes(r, vector));
  else
    vector = x ? emit_store(r, vector, x, position) : emit_load(r, vector, position);
  mlir_give(r, is_inside ? EMIT(r, OP_SELECT, is_inside, vector, emit_poison(r, elem_of(r, vector)))
                         : vector);
}

static void read_extract(Reader *r) {
  give_at_position(r, mlir_operand(r, 0), 0, mlir_mixed_list(r, "static_position", &(uint32_t){1}));
}

static void read_insert(Reader *r) {
  give_at_position(r, mlir_operand(r, 1), mlir_operand(r, 0),
                   mlir_mixed_list(r, "static_position", &(uint32_t){2}));
}

void mlir_read_extract_lane(Reader *r) {
  give_at_position(r, mlir_operand(r, 0), 0, mlir_operands_from(r, 1));
}

void mlir_read_insert_lane(Reader *r) {
  give_at_position(r, mlir_operand(r, r->detail), mlir_operand(r, !r->detail),
                   mlir_operands_from(r, 2));
}

static void read_to_elements(Reader *r) {
  IdVec elements = ids_repeated(r, 0, r->op->results.count);
  ValueId row = emit_reshape(r, mlir_operand(r, 0), IDS(emit_index(r, elements.count)));
  for (uint32_t i = 0; i < elements.count; i++)
    elements.at[i] = emit_load(r, row, IDS(emit_index(r, i)));
  mlir_give_all(r, elements);
}

// The block of these sizes at `offsets`, or at `pos`; either may leave out the last axes.
static Slice strided_slice(Reader *r, IdVec sizes) {
  Slice slice = {mlir_mixed_list(r, mlir_has(r, "pos") ? "pos" : "offsets", &(uint32_t){2}), sizes,
                 NO_IDS};
  while (slice.offsets.count < sizes.count)
    VEC_PUSH(r->arena, &slice.offsets, emit_index(r, 0));
  return slice;
}

static void refuse_scaled_position(Reader *r, const MlirType *block) {
  if (mlir_has(r, "pos") && block->scalable)
    mlir_refuse(r, " of a scalable part");
}

static void read_extract_slice(Reader *r) {
  refuse_scaled_position(r, mlir_result_type(r));
  Slice slice = strided_slice(r, result_sizes(r));
  mlir_give(r, emit_slice(r, mlir_operand(r, 0), &slice));
}

static void read_insert_slice(Reader *r) {
  refuse_scaled_position(r, mlir_operand_type(r, 0));
  ValueId block = mlir_operand(r, 0), whole = mlir_operand(r, 1);
  if (rank_of(r, block) > rank_of(r, whole))
    mlir_refuse_form(r);
  IdVec units = ids_repeated(r, emit_index(r, 1), rank_of(r, whole) - rank_of(r, block));
  Slice slice = strided_slice(r, ids_joined(r, units, emit_sizes(r, block)));
  mlir_give(r, emit_slice_update(r, whole, emit_reshape(r, block, slice.sizes), &slice));
}

// A scalable vector's mask is written for the least `vscale`, and repeats.
void mlir_read_shuffle(Reader *r) {
  Numbers mask = mlir_numbers(r, "mask", 1);
  IdVec pair = mlir_operands(r, 0, 2), sizes = result_sizes(r), rows = {0};
  const MlirType *type = mlir_result_type(r);
  if (!type->rank)
    mlir_refuse_form(r);
  uint32_t split = rank_of(r, pair.at[0]) ? type_of(r, pair.at[0])->shape.dims[0] : 1;
  ValueId poison = 0;
  sizes.at[0] = emit_index(r, 1);
  for (uint32_t i = 0; i < type->dims[0]; i++) {
    int64_t from = mask.at[i % mask.count];
    ValueId side = pair.at[from >= split];
    poison = poison || from >= 0 ? poison : emit_poison(r, type->elem);
    ValueId row = from < 0 ? poison
                  : !rank_of(r, side)
                      ? emit_scalar(r, side)
                      : emit_load(r, side, IDS(emit_index(r, from - (from >= split ? split : 0))));
    VEC_PUSH(r->arena, &rows, type->rank > 1 ? emit_reshape(r, row, sizes) : row);
  }
  mlir_give(r, type->rank > 1 ? emit_along(r, OP_CONCAT, 0, rows, 0)
                              : emit_elements(r, rows, result_sizes(r)));
}

static void read_interleave(Reader *r) {
  IdVec pair = mlir_operands(r, 0, 2);
  IdVec column = IDS(emit_index(r, type_of(r, pair.at[0])->cell_count), emit_index(r, 1));
  for (uint32_t i = 0; i < 2; i++)
    pair.at[i] = emit_reshape(r, pair.at[i], column);
  mlir_give(r, emit_reshape(r, emit_along(r, OP_CONCAT, 0, pair, 1), result_sizes(r)));
}

static void read_deinterleave(Reader *r) {
  ValueId x = mlir_operand(r, 0), count = emit_index(r, type_of(r, x)->cell_count / 2);
  x = emit_transpose(r, emit_reshape(r, x, IDS(count, emit_index(r, 2))), (uint8_t[]){1, 0});
  IdVec halves = ids_repeated(r, 0, 2);
  for (uint32_t i = 0; i < 2; i++)
    halves.at[i] = emit_reshape(r, emit_load(r, x, IDS(emit_index(r, i))), result_sizes(r));
  mlir_give_all(r, halves);
}

static ValueId as_bits(Reader *r, ValueId x) {
  Elem elem = elem_of(r, x);
  return elem_is_float(elem) ? emit_bitcast(r, x, elem_int_of(elem_bits(elem))) : x;
}

// The narrow elements are the digits of the wide ones, the lowest first.
ValueId mlir_regroup_bits(Reader *r, ValueId x, Elem elem) {
  uint32_t from = elem_bits(elem_of(r, x)), to = elem_bits(elem), narrow = min_u64(from, to);
  if (from == to)
    return emit_bitcast(r, x, elem);
  if (!narrow || max_u64(from, to) % narrow || !type_of(r, x)->cell_count)
    mlir_refuse(r, " between these types");
  uint64_t digits = max_u64(from, to) / narrow,
           count = type_of(r, x)->cell_count * (uint64_t)from / to;
  Elem wide = elem_int_of(max_u64(from, to)), wanted = elem_is_float(elem) ? elem_int_of(to) : elem;
  ValueId shifts = EMIT(r, OP_MUL, emit_iota(r, wide, emit_index(r, digits), 1, 2),
                        emit_integer(r, wide, narrow));
  IdVec sizes = emit_sizes(r, x);
  x = emit_convert(r, as_bits(r, x), wide, true, 0);
  if (from > to) {
    x = emit_reshape(r, x, IDS(emit_index(r, count / digits), emit_index(r, 1)));
    x = EMIT(r, OP_USHR, x, shifts);
  } else {
    x = emit_reshape(r, x, IDS(emit_index(r, count), emit_index(r, digits)));
    x = emit_along(r, OP_REDUCE, OP_OR, IDS(EMIT(r, OP_SHL, x, shifts)), 1);
  }
  for (uint32_t axis = 0; axis + 1 < sizes.count; axis++)
    count /= ir_op(r->m, value_op(r->m, sizes.at[axis]))->attrs.cell;
  sizes = ids_joined(r, ids_part(r, sizes, 0, sizes.count - (sizes.count > 0)),
                     IDS(emit_index(r, count)));
  return emit_reshape(r, emit_bitcast(r, emit_convert(r, x, wanted, true, 0), elem), sizes);
}

void mlir_read_step(Reader *r) {
  mlir_give(
      r, emit_iota(r, mlir_result_type(r)->elem, ids_part(r, result_sizes(r), 0, 1).at[0], 0, 1));
}

void mlir_read_vscale(Reader *r) {
  mlir_give(r, emit_integer(r, mlir_result_type(r)->elem, MLIR_VSCALE));
}

// A constant mask is empty or full along a scalable axis.
static void read_mask_of_bounds(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  bool is_constant = r->detail;
  IdVec bounds =
      is_constant ? mlir_mixed_list(r, "mask_dim_sizes", &(uint32_t){0}) : mlir_operands_from(r, 0);
  IdVec sizes = result_sizes(r);
  ValueId mask = 0;
  for (uint32_t axis = 0; axis < max_u64(type->rank, 1); axis++) {
    ValueId bound = ids_part(r, bounds, axis, 1).at[0];
    if (is_constant && type->scalable >> axis & 1)
      bound = emit_product(r, bound, emit_index(r, MLIR_VSCALE));
    // The lowering compares in 32 bits unless it is told not to.
    if (r->is_source && !is_constant)
      emit_assume_equal(
          r, bound,
          emit_convert(r, emit_convert(r, bound, ELEM_I32, false, 0), ELEM_INDEX, false, 0),
          HAZARD_INDEX_PRECONDITION);
    ValueId index =
        type->rank ? emit_iota(r, ELEM_INDEX, sizes.at[axis], axis, type->rank) : emit_index(r, 0);
    mask = emit_both(r, mask, EMIT(r, OP_LT, index, bound));
  }
  mlir_give(r, mask);
}

ValueId mlir_take_mask(Reader *r) {
  ValueId mask = r->mask;
  r->mask = 0;
  return mask;
}

// The lanes of an element-wise op that are not set hold the pass-through, or anything.
static void read_mask(Reader *r) {
  const MlirOp *masked = mlir_first_op_in(r->op);
  r->mask = mlir_operand(r, 0);
  r->passthru = r->op->operands.count > 1 ? mlir_operand(r, 1) : 0;
  IdVec results = mlir_read_region(r, mlir_region(r, 0), NO_IDS);
  ValueId mask = mlir_take_mask(r);
  if (mask && masked && masked->next && !mlir_starts_with(masked->name.chars, "arith."))
    mlir_refuse(r, " around this op");
  if (mask && results.count && r->passthru)
    results.at[0] = EMIT(r, OP_SELECT, mask, results.at[0], r->passthru);
  r->passthru = 0;
  mlir_give_all(r, results);
}

// A flat matrix lies column by column, so it is read as its own transpose.
static ValueId transposed_matrix(Reader *r, uint32_t operand, const char *rows,
                                 const char *columns) {
  ValueId column_count = emit_index(r, mlir_number(r, columns));
  return emit_reshape(r, mlir_operand(r, operand),
                      IDS(column_count, emit_index(r, mlir_number(r, rows))));
}

void mlir_read_matrix_product(Reader *r) {
  ValueId a = transposed_matrix(r, 0, "lhs_rows", "lhs_columns");
  ValueId b = transposed_matrix(r, 1, "lhs_columns", "rhs_columns");
  mlir_give(r, emit_arithmetic(r, OP_MATMUL, mlir_any_order(r), IDS(b, a)));
}

void mlir_read_matrix_transpose(Reader *r) {
  mlir_give(r, emit_transpose(r, transposed_matrix(r, 0, "rows", "columns"), (uint8_t[]){1, 0}));
}

// The JIT prints a float in too few digits to compare. The lowering widens an integer.
static void read_print(Reader *r) {
  if (r->op->operands.count != 1 || mlir_operand_type(r, 0)->kind != TYPE_SCALAR ||
      elem_is_float(mlir_operand_type(r, 0)->elem) ||
      !mlir_word_contains(mlir_required(r, "punctuation"), "<newline>"))
    mlir_refuse(r, " of anything but one integer on a line");
  ValueId x = mlir_operand(r, 0);
  EMIT(r, OP_PRINT, emit_convert(r, x, ELEM_I64, elem_of(r, x) == ELEM_BOOL, 0));
}

const KnownOp mlir_vector_ops[] = {
    {"vector.shape_cast", read_shape_cast, 0},
    {"vector.type_cast", mlir_read_first_operand, 0},
    {"vector.bitcast", mlir_read_bitcast, 0},
    {"vector.transpose", read_transpose, 0},
    {"vector.extract", read_extract, 0},
    {"vector.insert", read_insert, 0},
    {"vector.extractelement", mlir_read_extract_lane, 0},
    {"vector.insertelement", mlir_read_insert_lane, 1},
    {"vector.to_elements", read_to_elements, 0},
    {"vector.extract_strided_slice", read_extract_slice, 0},
    {"vector.insert_strided_slice", read_insert_slice, 0},
    {"vector.scalable.extract", read_extract_slice, 0},
    {"vector.scalable.insert", read_insert_slice, 0},
    {"vector.shuffle", mlir_read_shuffle, 0},
    {"vector.interleave", read_interleave, 0},
    {"vector.deinterleave", read_deinterleave, 0},
    {"vector.step", mlir_read_step, 0},
    {"vector.vscale", mlir_read_vscale, 0},
    {"vector.create_mask", read_mask_of_bounds, false},
    {"vector.constant_mask", read_mask_of_bounds, true},
    {"vector.mask", read_mask, 0},
    {"vector.fma", mlir_read_same, OP_FMA},
    {"vector.matrix_multiply", mlir_read_matrix_product, 0},
    {"vector.flat_transpose", mlir_read_matrix_transpose, 0},
    {"vector.print", read_print, 0},
    {0},
};
