// Reductions and sorts. An implementation may fold in any order, and use the start value any number
// of times, so a result that depends on either is poison.
#include "harness/targets/xla/read/stablehlo.h"
#include "oracle/arithmetic.h"

static ValueId join_start(Reader *r, OpKind combine, ValueId folded, ValueId start) {
  if (combine != OP_ADD && combine != OP_MUL && combine != OP_XOR)
    return EMIT(r, combine, folded, start);
  Elem elem = elem_of(r, start);
  ValueId neutral = emit_cell(r, elem, oracle_neutral(combine, elem));
  return hlo_poison_unless(r, EMIT(r, OP_EQ, start, neutral), folded);
}

// Operand 1, or 0 if it is the constant that changes nothing.
static ValueId start_value(Reader *r, OpKind combine) {
  ValueId start = mlir_operand(r, 1);
  const Op *constant = value_op_if(r->m, start, OP_CONST);
  if (constant && *const_cells(constant) == oracle_neutral(combine, elem_of(r, start)))
    return 0;
  return hlo_converted(r, emit_scalar(r, start), hlo_is_unsigned(mlir_operand_type(r, 1)),
                       mlir_result_type(r));
}

// In the result's element type, which may be wider.
static ValueId folded_operand(Reader *r) {
  return hlo_converted(r, mlir_operand(r, 0), hlo_is_unsigned(mlir_operand_type(r, 0)),
                       mlir_result_type(r));
}

static void give_folded(Reader *r, OpKind combine, ValueId folded) {
  ValueId start = start_value(r, combine);
  mlir_give(r, start ? join_start(r, combine, folded, start) : folded);
}

static IdVec combined(Reader *r, IdVec totals, IdVec others, Shape shape) {
  IdVec results = hlo_map_region(r, 0, ids_joined(r, totals, others), shape);
  if (results.count != totals.count)
    mlir_refuse_form(r);
  return results;
}

// Folds the rows of matrices into `totals`, from the first row on or from the last.
static IdVec fold_rows(Reader *r, IdVec matrices, IdVec totals, bool backwards) {
  Shape matrix = hlo_shape(r, matrices.at[0]), row = {1, {matrix.dims[1]}};
  LoopNest nest = {.carried = totals};
  ValueId index = emit_loops_over(r, &nest, IDS(emit_index(r, matrix.dims[0]))).at[0];
  index = backwards ? emit_difference(r, emit_index(r, (int64_t)matrix.dims[0] - 1), index) : index;
  IdVec rows = ids_repeated(r, 0, matrices.count);
  for (uint32_t i = 0; i < rows.count; i++)
    rows.at[i] = emit_load(r, matrices.at[i], IDS(index));
  return emit_end_loops(r, &nest, combined(r, nest.carried, rows, row));
}

// Any region, such as that of an argmax. Two ways stand for all: forwards, and backwards with the
// start value twice.
static void reduce_by_region(Reader *r, Numbers axes) {
  uint32_t count = r->op->results.count;
  IdVec matrices = mlir_operands(r, 0, count), starts = mlir_operands(r, count, count);
  Shape result = hlo_result_shape(r), whole = hlo_shape(r, matrices.at[0]);
  Shape matrix = {2, {hlo_cells_along(r, &whole, axes), shape_cells(&result)}},
        row = {1, {matrix.dims[1]}};
  Numbers order = hlo_joined(r, axes, hlo_other_axes(r, axes, whole.rank));
  for (uint32_t i = 0; i < count; i++) {
    matrices.at[i] = hlo_reshaped(r, hlo_permuted(r, matrices.at[i], order), matrix);
    starts.at[i] = hlo_stretched(r, starts.at[i], row);
  }
  IdVec totals = matrix.dims[0] ? fold_rows(r, matrices, starts, false) : starts;
  IdVec others = combined(r, starts, starts, row);
  others = matrix.dims[0] ? fold_rows(r, matrices, others, true) : others;
  for (uint32_t i = 0; i < count; i++) {
    ValueId agree = EMIT(r, OP_EQ, totals.at[i], others.at[i]);
    totals.at[i] = hlo_reshaped(r, hlo_poison_unless(r, agree, totals.at[i]), result);
  }
  mlir_give_all(r, totals);
}

static void read_reduce(Reader *r) {
  Numbers axes = hlo_list(r, "dimensions");
  OpKind combine = hlo_region_combiner(r);
  if (combine == OP_KIND_COUNT) {
    reduce_by_region(r, axes);
    return;
  }
  ValueId x = folded_operand(r);
  for (uint32_t axis = rank_of(r, x); axis--;)
    if (hlo_place_of(axes, axis) >= 0)
      x = emit_along(r, OP_REDUCE, combine, IDS(x), axis);
  give_folded(r, combine, x);
}

static void read_reduce_window(Reader *r) {
  OpKind combine = hlo_region_combiner(r);
  if (combine == OP_KIND_COUNT)
    mlir_refuse(r, " with a region that is more than one sum, product, extreme or bitwise op");
  Numbers sizes = hlo_list(r, "window_dimensions"), strides = hlo_list(r, "window_strides");
  Numbers gaps = hlo_list(r, "base_dilations"), dilations = hlo_list(r, "window_dilations");
  Numbers padding = hlo_list(r, "padding");
  Window *window = ARENA_ARRAY(r->m->arena, Window, 1), spread = *window = window_default();
  for (uint32_t axis = 0; axis < mlir_result_type(r)->rank; axis++) {
    window->size[axis] = hlo_entry(r, sizes, axis, 1);
    window->stride[axis] = hlo_entry(r, strides, axis, 1);
    window->dilation[axis] = hlo_entry(r, dilations, axis, 1);
    spread.stride[axis] = hlo_entry(r, gaps, axis, 1);
    int32_t low = hlo_entry(r, padding, 2 * axis, 0), high = hlo_entry(r, padding, 2 * axis + 1, 0);
    Window *padder = low < 0 || high < 0 ? &spread : window;
    padder->low[axis] = low;
    padder->high[axis] = high;
  }
  ValueId x = folded_operand(r);
  ValueId neutral = emit_cell(r, elem_of(r, x), oracle_neutral(combine, elem_of(r, x)));
  x = hlo_padded(r, x, neutral, &spread);
  give_folded(
      r, combine,
      emit_op(r, OP_POOL, 0, IDS(x, neutral), &(Attrs){.window = window, .combine = combine}));
}

// A sort compares all pairs at once: [line, i, j] is about elements i and j of one line.
static ValueId as_first(Reader *r, ValueId lines) {
  Shape shape = hlo_shape(r, lines);
  return hlo_reshaped(r, lines, (Shape){3, {shape.dims[0], shape.dims[1], 1}});
}

static ValueId swapped(Reader *r, ValueId pairs) {
  return emit_transpose(r, pairs, (const uint8_t[]){0, 2, 1});
}

static ValueId counts_along(Reader *r, Shape shape, uint32_t axis) {
  return emit_iota(r, ELEM_I64, emit_index(r, shape.dims[axis]), axis, shape.rank);
}

// Where each element goes, in all the lines together. Two that go to one place are a race, which a
// comparison that is no order makes undefined.
static ValueId places_of(Reader *r, ValueId is_before, ValueId is_tied) {
  Shape pairs = hlo_shape(r, is_before), lines = {2, {pairs.dims[0], pairs.dims[1]}};
  ValueId is_earlier = EMIT(r, OP_LT, counts_along(r, pairs, 1), counts_along(r, pairs, 2));
  ValueId comes_first = EMIT(r, OP_OR, is_before, EMIT(r, OP_AND, is_tied, is_earlier));
  ValueId ranks =
      emit_along(r, OP_REDUCE, OP_ADD, IDS(emit_convert(r, comes_first, ELEM_I64, true, 0)), 1);
  ValueId starts =
      EMIT(r, OP_MUL, counts_along(r, lines, 0), emit_integer(r, ELEM_I64, lines.dims[1]));
  return hlo_flat(r, EMIT(r, OP_ADD, starts, ranks));
}

static ValueId ties_of(Reader *r, ValueId is_before) {
  return EMIT(r, OP_NOT, EMIT(r, OP_OR, is_before, swapped(r, is_before)));
}

static ValueId moved_to(Reader *r, ValueId places, ValueId lines) {
  ValueId flat = hlo_flat(r, lines);
  return hlo_reshaped(r, emit_along(r, OP_SCATTER, 0, IDS(flat, places, flat), 0),
                      hlo_shape(r, lines));
}

// Poison where a tie of different values leaves the order open.
static ValueId without_open_ties(Reader *r, ValueId lines, ValueId is_tied) {
  Shape pairs = hlo_shape(r, is_tied);
  ValueId first = as_first(r, lines);
  ValueId are_two = EMIT(r, OP_NE, counts_along(r, pairs, 1), counts_along(r, pairs, 2));
  ValueId matters = EMIT(r, OP_SELECT, EMIT(r, OP_AND, is_tied, are_two),
                         EMIT(r, OP_NE, first, swapped(r, first)), emit_cell(r, ELEM_BOOL, 0));
  return hlo_poison_unless(r, EMIT(r, OP_NOT, emit_along(r, OP_REDUCE, OP_OR, IDS(matters), 2)),
                           lines);
}

static void read_sort(Reader *r) {
  IdVec lines = mlir_operands_from(r, 0), sides = {0};
  Shape whole = hlo_result_shape(r);
  int64_t axis = mlir_has(r, "dimension") ? mlir_number(r, "dimension") : -1;
  axis += axis < 0 ? whole.rank : 0;
  Numbers last = {&axis, 1, 0}, others = hlo_other_axes(r, last, whole.rank);
  hlo_require_axes(r, last, whole.rank);
  Numbers order = hlo_joined(r, others, last);
  Shape pairs = {3, {hlo_cells_along(r, &whole, others), whole.dims[axis], whole.dims[axis]}};
  Shape turned = whole;
  if (shape_is_too_large(&pairs))
    mlir_refuse(r, " of so many elements");
  for (uint32_t i = 0; i < lines.count; i++) {
    lines.at[i] = hlo_permuted(r, lines.at[i], order);
    turned = hlo_shape(r, lines.at[i]);
    lines.at[i] = hlo_reshaped(r, lines.at[i], (Shape){2, {pairs.dims[0], pairs.dims[1]}});
    ValueId first = as_first(r, lines.at[i]);
    sides = ids_joined(r, sides, IDS(first, swapped(r, first)));
  }
  ValueId is_before = hlo_map_region(r, 0, sides, pairs).at[0], is_tied = ties_of(r, is_before);
  ValueId places = places_of(r, is_before, is_tied);
  for (uint32_t i = 0; i < lines.count; i++) {
    ValueId x =
        mlir_is_true(r, "is_stable") ? lines.at[i] : without_open_ties(r, lines.at[i], is_tied);
    lines.at[i] = hlo_placed(r, hlo_reshaped(r, moved_to(r, places, x), turned), order, whole.rank);
  }
  mlir_give_all(r, lines);
}

// Of equal elements, the one with the lower index comes first.
static void read_top_k(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Shape whole = hlo_shape(r, x), result = hlo_result_shape(r);
  if (!whole.rank || result.rank != whole.rank)
    mlir_refuse_form(r);
  Shape rest = shape_without_axis(&whole, whole.rank - 1);
  Shape lines = {2, {shape_cells(&rest), whole.dims[whole.rank - 1]}};
  x = hlo_reshaped(r, x, lines);
  ValueId first = as_first(r, x), second = swapped(r, first), zero = emit_index(r, 0);
  ValueId is_before =
      elem_is_float(elem_of(r, x))
          ? hlo_compare_totally(r, OP_GT, first, second)
          : EMIT(r, hlo_is_unsigned(mlir_operand_type(r, 0)) ? OP_UGT : OP_GT, first, second);
  ValueId places = places_of(r, is_before, ties_of(r, is_before));
  ValueId indices =
      emit_convert(r, hlo_stretched(r, counts_along(r, lines, 1), lines), ELEM_I32, false, 0);
  IdVec results = IDS(x, indices);
  Shape kept = {2, {lines.dims[0], result.dims[result.rank - 1]}};
  for (uint32_t i = 0; i < results.count; i++) {
    TypeId type = type_shaped(&r->m->types, TYPE_TENSOR, elem_of(r, results.at[i]), kept);
    ValueId top = emit_op(r, OP_EXTRACT_SLICE, type,
                          IDS(moved_to(r, places, results.at[i]), zero, zero), NULL);
    results.at[i] = hlo_reshaped(r, top, result);
  }
  mlir_give_all(r, results);
}

const KnownOp hlo_fold_ops[] = {{"stablehlo.reduce", read_reduce, 0},
                                {"stablehlo.reduce_window", read_reduce_window, 0},
                                {"stablehlo.sort", read_sort, 0},
                                {"chlo.top_k", read_top_k, 0},
                                {0}};
