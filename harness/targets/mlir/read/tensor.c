// The tensor dialect, and what the memref dialect has in common with it.
#include "harness/targets/mlir/read/reader.h"

void mlir_read_first_operand(Reader *r) {
  mlir_give(r, mlir_operand(r, 0));
}

void mlir_read_nothing(Reader *r) {
  mlir_give_all(r, NO_IDS);
}

void mlir_read_rank(Reader *r) {
  mlir_give(r, emit_index(r, mlir_outer_rank(mlir_operand_type(r, 0))));
}

// An axis that the array lacks is undefined, but the op may be speculated.
void mlir_read_dim(Reader *r) {
  ValueId array = mlir_operand(r, 0), wanted = mlir_operand(r, 1);
  uint32_t rank = mlir_outer_rank(mlir_operand_type(r, 0));
  int64_t known;
  if (is_known_index(r, wanted, &known) && (uint64_t)known < rank) {
    mlir_give(r, emit_size(r, array, known));
    return;
  }
  if (r->is_source)
    emit_assume(r, EMIT(r, OP_ULT, wanted, emit_index(r, rank)), HAZARD_INDEX_OUT_OF_BOUNDS);
  ValueId size = emit_poison(r, ELEM_INDEX);
  for (uint32_t axis = 0; axis < rank; axis++)
    size = EMIT(r, OP_SELECT, EMIT(r, OP_EQ, wanted, emit_index(r, axis)),
                emit_size(r, array, axis), size);
  mlir_give(r, size);
}

// The sizes of one element of a vector or complex type.
static IdVec inner_sizes(Reader *r, const MlirType *type) {
  IdVec sizes = {0};
  for (uint32_t axis = mlir_outer_rank(type); axis < type->rank; axis++)
    VEC_PUSH(r->arena, &sizes, emit_index(r, type->dims[axis]));
  return sizes;
}

Slice mlir_slice_operands(Reader *r, const MlirType *whole, uint32_t first) {
  Slice slice;
  slice.offsets = mlir_mixed_list(r, "static_offsets", &first);
  slice.sizes = mlir_mixed_list(r, "static_sizes", &first);
  slice.steps = mlir_mixed_list(r, "static_strides", &first);
  for (uint32_t axis = mlir_outer_rank(whole); axis < whole->rank; axis++) {
    VEC_PUSH(r->arena, &slice.offsets, emit_index(r, 0));
    VEC_PUSH(r->arena, &slice.sizes, emit_index(r, whole->dims[axis]));
    VEC_PUSH(r->arena, &slice.steps, emit_index(r, 1));
  }
  return slice;
}

// Which of several axes of size 1 a type lacks makes no difference to any element.
uint32_t mlir_dropped_axes(Reader *r, uint32_t rank, const MlirType *type) {
  Numbers sizes = rank > type->rank ? mlir_numbers(r, "static_sizes", 0) : (Numbers){0};
  uint32_t dropped = 0;
  for (uint32_t axis = 0, kept = 0; axis < sizes.count && axis < MAX_RANK; axis++)
    if (sizes.at[axis] == 1 && (kept >= mlir_outer_rank(type) || type->dims[kept] != 1))
      dropped |= 1U << axis;
    else
      kept++;
  return dropped;
}

static IdVec kept_sizes(Reader *r, IdVec sizes, const MlirType *type) {
  uint32_t dropped = mlir_dropped_axes(r, sizes.count, type);
  IdVec kept = {0};
  for (uint32_t axis = 0; axis < sizes.count && axis < MAX_RANK; axis++)
    if (!(dropped >> axis & 1))
      VEC_PUSH(r->arena, &kept, sizes.at[axis]);
  return kept;
}

// MLIR calls the accesses to a tensor pure, so a pass may run one where its indices do not fit.
static bool is_speculated(Reader *r, ValueId array) {
  return r->options->speculates && r->op->results.count && type_of(r, array)->kind == TYPE_TENSOR;
}

static ValueId is_on_axis(Reader *r, ValueId array, uint32_t axis, ValueId index) {
  return EMIT(r, OP_ULT, index, emit_size(r, array, axis));
}

static ValueId indices_fit(Reader *r, ValueId array, IdVec indices) {
  ValueId fits = emit_cell(r, ELEM_BOOL, true);
  for (uint32_t axis = 0; axis < indices.count && axis < rank_of(r, array); axis++)
    fits = emit_both(r, fits, is_on_axis(r, array, axis, indices.at[axis]));
  return fits;
}

static ValueId slice_fits(Reader *r, ValueId array, const Slice *slice) {
  if (slice->offsets.count != slice->sizes.count || slice->steps.count != slice->sizes.count)
    mlir_refuse_form(r);
  IdVec lasts = ids_repeated(r, 0, slice->sizes.count);
  for (uint32_t axis = 0; axis < lasts.count; axis++) {
    ValueId steps = emit_difference(r, slice->sizes.at[axis], emit_index(r, 1));
    lasts.at[axis] =
        emit_sum(r, slice->offsets.at[axis], emit_product(r, steps, slice->steps.at[axis]));
  }
  ValueId starts_inside = indices_fit(r, array, slice->offsets);
  ValueId fits = emit_both(r, starts_inside, indices_fit(r, array, lasts));
  for (uint32_t axis = 0; axis < lasts.count; axis++)
    fits = EMIT(r, OP_OR, fits, EMIT(r, OP_EQ, slice->sizes.at[axis], emit_index(r, 0)));
  return fits;
}

// Reads the op where it fits. Elsewhere its result is poison of these sizes.
static void read_or_poison(Reader *r, OpReader read, ValueId fits, IdVec sizes) {
  ValueId poison = emit_poison(r, mlir_result_type(r)->elem);
  OpId branch = emit_open(r, OP_IF, IDS(fits), 2);
  emit_enter(r, branch, 0, NO_IDS);
  read(r);
  ValueId result = r->op->results.at[0]->id;
  emit_leave(r, branch, IDS(result));
  emit_enter(r, branch, 1, NO_IDS);
  mlir_give(r, sizes.count ? emit_stretch(r, poison, sizes) : poison);
  emit_leave(r, branch, IDS(r->op->results.at[0]->id));
  mlir_give_all(r, emit_results(r, branch, IDS(result)));
}

static void extract_slice(Reader *r) {
  Slice slice = mlir_slice_operands(r, mlir_operand_type(r, 0), 1);
  ValueId x = emit_slice(r, mlir_operand(r, 0), &slice);
  const MlirType *type = mlir_result_type(r);
  mlir_give(r,
            type->rank < rank_of(r, x) ? emit_reshape(r, x, kept_sizes(r, slice.sizes, type)) : x);
}

static void read_extract_slice(Reader *r) {
  ValueId array = mlir_operand(r, 0);
  if (!is_speculated(r, array)) {
    extract_slice(r);
    return;
  }
  Slice slice = mlir_slice_operands(r, mlir_operand_type(r, 0), 1);
  IdVec sizes = kept_sizes(r, slice.sizes, mlir_result_type(r));
  read_or_poison(r, extract_slice, slice_fits(r, array, &slice), sizes);
}

static void insert_slice(Reader *r) {
  Slice slice = mlir_slice_operands(r, mlir_operand_type(r, 1), 2);
  ValueId block = mlir_operand(r, 0);
  emit_assume_sizes(r, block, kept_sizes(r, slice.sizes, mlir_operand_type(r, 0)));
  if (rank_of(r, block) < slice.sizes.count)
    block = emit_reshape(r, block, slice.sizes);
  ValueId result = emit_slice_update(r, mlir_operand(r, 1), block, &slice);
  mlir_give_all(r, r->op->results.count ? IDS(result) : NO_IDS);
}

static void read_insert_slice(Reader *r) {
  ValueId array = mlir_operand(r, 1);
  if (!is_speculated(r, array)) {
    insert_slice(r);
    return;
  }
  Slice slice = mlir_slice_operands(r, mlir_operand_type(r, 1), 2);
  IdVec sizes = emit_sizes(r, array);
  read_or_poison(r, insert_slice, slice_fits(r, array, &slice), sizes);
}

static void extract(Reader *r) {
  mlir_give(r, emit_load(r, mlir_operand(r, 0), mlir_operands_from(r, 1)));
}

static void read_extract(Reader *r) {
  ValueId array = mlir_operand(r, 0);
  if (is_speculated(r, array))
    read_or_poison(r, extract, indices_fit(r, array, mlir_operands_from(r, 1)), NO_IDS);
  else
    extract(r);
}

static void insert(Reader *r) {
  mlir_give(r, emit_store(r, mlir_operand(r, 1), mlir_operand(r, 0), mlir_operands_from(r, 2)));
}

static void read_insert(Reader *r) {
  ValueId array = mlir_operand(r, 1);
  if (!is_speculated(r, array)) {
    insert(r);
    return;
  }
  IdVec sizes = emit_sizes(r, array);
  read_or_poison(r, insert, indices_fit(r, array, mlir_operands_from(r, 2)), sizes);
}

void mlir_reshape_groups(Reader *r, const MlirType *longer, uint32_t groups[MAX_RANK]) {
  Word text = mlir_required(r, "reassociation");
  uint32_t group = 0;
  memset(groups, 0, MAX_RANK * sizeof *groups);
  for (const char *at = text.chars + 1; at + 1 < text.chars + text.length; at++) {
    uint32_t axis = (uint32_t)(*at - '0');
    if (axis < MAX_RANK)
      groups[axis] = min_u64(group, MAX_RANK - 1);
    group += *at == ']';
  }
  for (uint32_t axis = mlir_outer_rank(longer); axis < longer->rank; axis++)
    groups[axis] = min_u64(group++, MAX_RANK - 1);
}

IdVec mlir_reshaped_sizes(Reader *r, bool collapses) {
  const MlirType *from = mlir_operand_type(r, 0), *to = mlir_result_type(r);
  ValueId array = mlir_operand(r, 0);
  if (!type_of(r, array)->dynamic_count && !ir_type(r->m, to->id)->dynamic_count)
    return mlir_sizes(r, to, 0);
  uint32_t groups[MAX_RANK], next = 1;
  mlir_reshape_groups(r, collapses ? from : to, groups);
  IdVec longer = collapses ? emit_sizes(r, array)
                           : ids_joined(r, mlir_mixed_list(r, "static_output_shape", &next),
                                        inner_sizes(r, to));
  IdVec shorter = ids_repeated(r, emit_index(r, 1), MAX_RANK);
  for (uint32_t axis = 0; axis < longer.count && axis < MAX_RANK; axis++)
    shorter.at[groups[axis]] = emit_product(r, shorter.at[groups[axis]], longer.at[axis]);
  shorter.count = collapses ? to->rank : from->rank;
  if (!collapses)
    emit_assume_sizes(r, array, shorter);
  return collapses ? shorter : longer;
}

static void read_regroup(Reader *r) {
  mlir_give(r, emit_reshape(r, mlir_operand(r, 0), mlir_reshaped_sizes(r, r->detail)));
}

IdVec mlir_listed_sizes(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  IdVec sizes = {0};
  for (uint32_t axis = 0; axis < mlir_outer_rank(type); axis++) {
    ValueId size = emit_load(r, mlir_operand(r, 1), IDS(emit_index(r, axis)));
    VEC_PUSH(r->arena, &sizes, emit_convert(r, size, ELEM_INDEX, false, 0));
  }
  return ids_joined(r, sizes, inner_sizes(r, type));
}

static void read_reshape(Reader *r) {
  const Op *list = value_op_if(r->m, mlir_operand(r, 1), OP_CONST);
  const MlirType *type = mlir_result_type(r);
  bool is_as_stated = list && type_of(r, list->results[0])->cell_count == type->rank;
  for (uint32_t axis = 0; is_as_stated && axis < type->rank; axis++)
    is_as_stated = (int64_t)const_cells(list)[axis] == type->dims[axis];
  mlir_give(r, emit_reshape(r, mlir_operand(r, 0),
                            is_as_stated ? mlir_sizes(r, type, 0) : mlir_listed_sizes(r)));
}

static void read_splat(Reader *r) {
  mlir_give(r, emit_stretch(r, mlir_operand(r, 0), mlir_sizes(r, mlir_result_type(r), 1)));
}

static void read_from_elements(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  IdVec parts = mlir_operands_from(r, 0), sizes = mlir_sizes(r, type, parts.count);
  if (!parts.count)
    mlir_read_poison(r);
  else if (type->inner_rank)
    mlir_give(r, emit_reshape(r, emit_along(r, OP_CONCAT, 0, parts, 0), sizes));
  else
    mlir_give(r, emit_elements(r, parts, sizes));
}

static void read_concat(Reader *r) {
  uint32_t axis = mlir_number_below(r, r->detail ? "axis" : "dim", MAX_RANK);
  mlir_give(r, emit_along(r, OP_CONCAT, 0, mlir_operands_from(r, 0), axis));
}

static ValueId read_element_body(Reader *r, IdVec indices) {
  return ids_part(r, mlir_read_region(r, mlir_region(r, 0), indices), 0, 1).at[0];
}

static void read_generate(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  Table table;
  emit_table(r, &table, type->elem, mlir_sizes(r, type, 0), type->inner_rank);
  mlir_give(r, emit_end_table(r, &table, read_element_body(r, table.at)));
}

// The body runs only where it pads, unless it does nothing but yield.
static ValueId padding_of(Reader *r, IdVec sizes, const Slice *inside) {
  const MlirType *type = mlir_result_type(r);
  const MlirOp *first = mlir_first_op_in(r->op);
  if (first && !first->next && first->operands.count == 1 &&
      first->operands.at[0]->block->region != r->op->regions.at[0])
    return emit_stretch(r, read_element_body(r, sizes), sizes);
  Table table;
  ValueId unused = emit_poison(r, type_array(&r->m->types, TYPE_TENSOR, type->elem, (Shape){0}));
  if (type->inner_rank)
    unused = emit_stretch(r, unused, inner_sizes(r, type));
  emit_table(r, &table, type->elem, sizes, type->inner_rank);
  ValueId is_inside = emit_integer(r, ELEM_BOOL, 1);
  for (uint32_t axis = 0; axis < table.at.count; axis++) {
    ValueId index = emit_difference(r, table.at.at[axis], inside->offsets.at[axis]);
    is_inside = emit_both(r, is_inside, EMIT(r, OP_ULT, index, inside->sizes.at[axis]));
  }
  OpId branch = emit_when(r, EMIT(r, OP_NOT, is_inside));
  ValueId x = read_element_body(r, table.at);
  return emit_end_table(r, &table, emit_end_when(r, branch, IDS(x), IDS(unused)).at[0]);
}

static void read_pad(Reader *r) {
  ValueId x = mlir_operand(r, 0), zero = emit_index(r, 0);
  uint32_t next = 1, inner_rank = mlir_operand_type(r, 0)->inner_rank;
  IdVec zeros = ids_repeated(r, zero, inner_rank);
  IdVec low = ids_joined(r, mlir_mixed_list(r, "static_low", &next), zeros);
  IdVec high = ids_joined(r, mlir_mixed_list(r, "static_high", &next), zeros);
  Slice inside = {ids_part(r, low, 0, rank_of(r, x)), emit_sizes(r, x), NO_IDS};
  IdVec sizes = ids_joined(r, ids_part(r, high, 0, rank_of(r, x)), NO_IDS);
  for (uint32_t axis = 0; axis < sizes.count; axis++)
    sizes.at[axis] = emit_sum(r, emit_sum(r, low.at[axis], inside.sizes.at[axis]), high.at[axis]);
  mlir_give(r, emit_slice_update(r, padding_of(r, sizes, &inside), x, &inside));
}

// Opens loops over the coordinates, and gives the slice of `whole` at the present one.
static Slice slice_at_coordinates(Reader *r, LoopNest *nest, ValueId whole, ValueId coordinates,
                                  Flags flags) {
  Numbers axes = mlir_numbers(r, flags ? "scatter_dims" : "gather_dims", 1);
  Slice slice = {ids_repeated(r, emit_index(r, 0), rank_of(r, whole)), emit_sizes(r, whole),
                 NO_IDS};
  for (uint32_t axis = 0; axis + 1 < rank_of(r, coordinates); axis++)
    emit_loop(r, nest, emit_index(r, 0), emit_size(r, coordinates, axis), emit_index(r, 1), flags);
  for (uint32_t i = 0; i < axes.count; i++) {
    IdVec place = ids_joined(r, (IdVec){nest->counters, nest->count, 0}, IDS(emit_index(r, i)));
    ids_part(r, slice.offsets, axes.at[i], 1).at[0] =
        emit_convert(r, emit_load(r, coordinates, place), ELEM_INDEX, false, 0);
    slice.sizes.at[axes.at[i]] = emit_index(r, 1);
  }
  return slice;
}

static void read_gather(Reader *r) {
  ValueId whole = mlir_operand(r, 0), coordinates = mlir_operand(r, 1);
  Numbers axes = mlir_numbers(r, "gather_dims", 1);
  IdVec sizes = ids_part(r, emit_sizes(r, coordinates), 0, rank_of(r, coordinates) - 1),
        block = {0};
  bool keeps_units = mlir_result_type(r)->rank == sizes.count + rank_of(r, whole);
  for (uint32_t axis = 0, next = 0; axis < rank_of(r, whole); axis++) {
    bool is_gathered = next < axes.count && axes.at[next] == axis;
    next += is_gathered;
    if (!is_gathered || keeps_units)
      VEC_PUSH(r->arena, &block, is_gathered ? emit_index(r, 1) : emit_size(r, whole, axis));
  }
  Table table;
  sizes = ids_joined(r, sizes, block);
  emit_table(r, &table, elem_of(r, whole), sizes, sizes.count);
  Slice slice = slice_at_coordinates(r, &table.nest, whole, coordinates, 0);
  mlir_give(r, emit_end_table(r, &table, emit_reshape(r, emit_slice(r, whole, &slice), block)));
}

// The coordinates must differ, or the writes race.
static void read_scatter(Reader *r) {
  ValueId buffer = EMIT(r, OP_TO_BUFFER, mlir_operand(r, 1));
  LoopNest nest = {0};
  Slice slice = slice_at_coordinates(r, &nest, buffer, mlir_operand(r, 2), FLAG_PARALLEL);
  ValueId block = emit_load(r, mlir_operand(r, 0), (IdVec){nest.counters, nest.count, 0});
  emit_slice_update(r, buffer, emit_reshape(r, block, slice.sizes), &slice);
  emit_end_loops(r, &nest, NO_IDS);
  mlir_give(r, EMIT(r, OP_TO_TENSOR, buffer));
}

const KnownOp mlir_tensor_ops[] = {
    {"tensor.empty", mlir_read_poison, 0},
    {"tensor.cast", mlir_read_first_operand, 0},
    {"tensor.bitcast", mlir_read_bitcast, 0},
    {"tensor.dim", mlir_read_dim, 0},
    {"tensor.rank", mlir_read_rank, 0},
    {"tensor.extract", read_extract, 0},
    {"tensor.insert", read_insert, 0},
    {"tensor.extract_slice", read_extract_slice, 0},
    {"tensor.insert_slice", read_insert_slice, 0},
    {"tensor.parallel_insert_slice", read_insert_slice, 0},
    {"tensor.collapse_shape", read_regroup, true},
    {"tensor.expand_shape", read_regroup, false},
    {"tensor.reshape", read_reshape, 0},
    {"tensor.splat", read_splat, 0},
    {"tensor.from_elements", read_from_elements, 0},
    {"tensor.concat", read_concat, false},
    {"tensor.generate", read_generate, 0},
    {"tensor.pad", read_pad, 0},
    {"tensor.gather", read_gather, 0},
    {"tensor.scatter", read_scatter, 0},
    {"memref.load", read_extract, 0},
    {"vector.broadcast", read_splat, 0},
    {"vector.splat", read_splat, 0},
    {"vector.from_elements", read_from_elements, 0},
    {"tosa.concat", read_concat, true},
    {0},
};
