// gather and scatter. Both become one of ours on the flattened operand, with the place of each
// element of the slices computed as a tensor.
#include "harness/targets/xla/read/stablehlo.h"

// The two ops name the same lists differently.
typedef struct Fields {
  const char *attribute, *window_axes, *collapsed, *operand_batch, *index_batch, *indexed;
} Fields;

static const Fields gather_fields = {"dimension_numbers",           "offset_dims",
                                     "collapsed_slice_dims",        "operand_batching_dims",
                                     "start_indices_batching_dims", "start_index_map"};
static const Fields scatter_fields = {
    "scatter_dimension_numbers",     "update_window_dims",
    "inserted_window_dims",          "input_batching_dims",
    "scatter_indices_batching_dims", "scatter_dims_to_operand_dims"};

typedef struct Indexing {
  Shape operand, slices;
  ValueId indices; // i64
  uint32_t vector_axis;
  Numbers window_axes, batch_axes; // of the slices
  Numbers windowed;                // the operand's axes that window_axes stand for
  Numbers operand_batch, index_batch, indexed;
} Indexing;

static Indexing read_indexing(Reader *r, const Fields *fields, Shape slices) {
  const char *attribute = fields->attribute;
  Indexing x = {hlo_shape(r, mlir_operand(r, 0)),
                slices,
                hlo_as_index(r, mlir_operand(r, 1), mlir_operand_type(r, 1)),
                (uint32_t)hlo_entry(r, hlo_field(r, attribute, "index_vector_dim"), 0, 0),
                hlo_field(r, attribute, fields->window_axes),
                .operand_batch = hlo_field(r, attribute, fields->operand_batch),
                hlo_field(r, attribute, fields->index_batch),
                hlo_field(r, attribute, fields->indexed)};
  x.batch_axes = hlo_other_axes(r, x.window_axes, slices.rank);
  Numbers missing = hlo_joined(r, hlo_field(r, attribute, fields->collapsed), x.operand_batch);
  x.windowed = hlo_other_axes(r, missing, x.operand.rank);
  uint32_t index_rank = rank_of(r, x.indices);
  hlo_require_axes(r, x.window_axes, slices.rank);
  hlo_require_axes(r, x.index_batch, index_rank);
  if (x.windowed.count != x.window_axes.count || x.index_batch.count != x.operand_batch.count ||
      x.batch_axes.count != index_rank - (x.vector_axis < index_rank) ||
      hlo_place_of(x.index_batch, x.vector_axis) >= 0)
    mlir_refuse_form(r);
  return x;
}

static ValueId integer(Reader *r, int64_t number) {
  return emit_integer(r, ELEM_I64, number);
}

static ValueId counts_along(Reader *r, const Indexing *x, int64_t axis) {
  return emit_iota(r, ELEM_I64, emit_index(r, x->slices.dims[axis]), (uint32_t)axis,
                   x->slices.rank);
}

// Where the slices start along an axis of the operand, as the indices say.
static ValueId start_along(Reader *r, const Indexing *x, uint32_t axis) {
  int entry = hlo_place_of(x->indexed, axis);
  if (entry < 0)
    return integer(r, 0);
  ValueId starts = x->indices;
  if (x->vector_axis < rank_of(r, starts))
    starts =
        emit_along(r, OP_GATHER, 0, IDS(starts, hlo_stretched(r, integer(r, entry), (Shape){0})),
                   x->vector_axis);
  return hlo_placed(r, starts, x->batch_axes, x->slices.rank);
}

static uint32_t last_start(const Indexing *x, uint32_t axis) {
  int window = hlo_place_of(x->windowed, axis);
  uint32_t size = window < 0 ? 1 : x->slices.dims[x->window_axes.at[window]];
  return x->operand.dims[axis] - (uint32_t)min_u64(size, x->operand.dims[axis]);
}

// How far each element lies from that start.
static ValueId offset_along(Reader *r, const Indexing *x, uint32_t axis) {
  int window = hlo_place_of(x->windowed, axis), batch = hlo_place_of(x->operand_batch, axis);
  if (window >= 0)
    return counts_along(r, x, x->window_axes.at[window]);
  if (batch < 0)
    return integer(r, 0);
  int64_t index_axis = x->index_batch.at[batch];
  return counts_along(r, x, x->batch_axes.at[index_axis - (index_axis > x->vector_axis)]);
}

static ValueId clamped(Reader *r, ValueId x, int64_t least, int64_t most) {
  return EMIT(r, OP_MIN, EMIT(r, OP_MAX, x, integer(r, least)), integer(r, most));
}

static ValueId is_within(Reader *r, ValueId x, uint32_t end) {
  return EMIT(r, OP_ULT, x, integer(r, end));
}

static ValueId place_after(Reader *r, ValueId place, uint32_t size, ValueId index) {
  return emit_sum(r, emit_product(r, place, integer(r, size)), index);
}

static void read_gather(Reader *r) {
  Indexing x = read_indexing(r, &gather_fields, hlo_result_shape(r));
  ValueId places = integer(r, 0);
  for (uint32_t axis = 0; axis < x.operand.rank; axis++) {
    ValueId start = clamped(r, start_along(r, &x, axis), 0, last_start(&x, axis));
    places =
        place_after(r, places, x.operand.dims[axis], emit_sum(r, start, offset_along(r, &x, axis)));
  }
  places = hlo_stretched(r, places, x.slices);
  mlir_give(r, emit_along(r, OP_GATHER, 0, IDS(hlo_flat(r, mlir_operand(r, 0)), places), 0));
}

// OP_CONST, for no combiner, if the region only gives the update.
static OpKind scatter_combiner(Reader *r) {
  const MlirBlock *block = hlo_block(r, 0);
  if (r->op->results.count == 1 && block->arguments.count == 2 &&
      block->last->operands.count == 1 && block->last->operands.at[0] == block->arguments.at[1])
    return OP_CONST;
  OpKind combine = hlo_region_combiner(r);
  if (combine == OP_KIND_COUNT)
    mlir_refuse(r, " with a region that is more than one sum, product, extreme or bitwise op");
  return combine;
}

// Each update that is out of range goes to a place of its own behind the operand. Of a slice that
// is partly out of range StableHLO writes the rest, and XLA nothing, so that rest is poison.
static void read_scatter(Reader *r) {
  OpKind combine = scatter_combiner(r);
  const MlirType *type = mlir_result_type(r);
  ValueId updates =
      hlo_converted(r, mlir_operand(r, 2), hlo_is_unsigned(mlir_operand_type(r, 2)), type);
  ValueId array =
      hlo_converted(r, mlir_operand(r, 0), hlo_is_unsigned(mlir_operand_type(r, 0)), type);
  Indexing x = read_indexing(r, &scatter_fields, hlo_shape(r, updates));
  ValueId places = integer(r, 0), is_inside = emit_cell(r, ELEM_BOOL, true), is_whole = is_inside;
  for (uint32_t axis = 0; axis < x.operand.rank; axis++) {
    int64_t size = x.operand.dims[axis];
    ValueId start = clamped(r, start_along(r, &x, axis), -size, size);
    ValueId index = emit_sum(r, start, offset_along(r, &x, axis));
    is_inside = emit_both(r, is_inside, is_within(r, index, (uint32_t)size));
    is_whole = emit_both(r, is_whole, is_within(r, start, last_start(&x, axis) + 1));
    places = place_after(r, places, (uint32_t)size, index);
  }
  Window spare = window_default();
  uint32_t cells = shape_cells(&x.operand), count = shape_cells(&x.slices);
  spare.high[0] = (int32_t)count;
  ValueId behind =
      emit_sum(r, emit_iota(r, ELEM_I64, emit_index(r, count), 0, 1), integer(r, cells));
  places = EMIT(r, OP_SELECT, is_inside, places, hlo_reshaped(r, behind, x.slices));
  places = hlo_flat(r, places);
  if (mlir_is_true(r, "unique_indices") && combine) // a plain scatter races if they are not
    emit_along(r, OP_SCATTER, 0,
               IDS(hlo_stretched(r, integer(r, 0), (Shape){1, {cells + count}}), places, places),
               0);
  array = hlo_padded(r, hlo_flat(r, array), emit_integer(r, type->elem, 0), &spare);
  array = emit_along(r, combine ? OP_SCATTER_REDUCE : OP_SCATTER, combine,
                     IDS(array, places, hlo_flat(r, hlo_poison_unless(r, is_whole, updates))), 0);
  spare.high[0] = -spare.high[0];
  mlir_give(
      r, hlo_reshaped(r, hlo_padded(r, array, emit_integer(r, type->elem, 0), &spare), x.operand));
}

const KnownOp hlo_indexing_ops[] = {{"stablehlo.gather", read_gather, 0},
                                    {"stablehlo.dynamic_gather", read_gather, 0},
                                    {"stablehlo.scatter", read_scatter, 0},
                                    {0}};
