// The ops that only move elements.
#include "harness/targets/xla/read/stablehlo.h"

static void read_iota(Reader *r) {
  Shape shape = hlo_result_shape(r);
  Attrs attrs = {.axis = mlir_number_below(r, "iota_dimension", shape.rank)};
  mlir_give(r, emit_op(r, OP_IOTA, mlir_result_type(r)->id, NO_IDS, &attrs));
}

static void read_broadcast(Reader *r) {
  Shape shape = hlo_result_shape(r);
  ValueId x = mlir_operand(r, 0);
  x = rank_of(r, x) ? hlo_placed(r, x, hlo_list(r, "broadcast_dimensions"), shape.rank) : x;
  mlir_give(r, hlo_stretched(r, x, shape));
}

static void read_reshape(Reader *r) {
  mlir_give(r, hlo_reshaped(r, mlir_operand(r, 0), hlo_result_shape(r)));
}

static void read_transpose(Reader *r) {
  mlir_give(r, hlo_permuted(r, mlir_operand(r, 0), hlo_list(r, "permutation")));
}

static void read_reverse(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Numbers axes = hlo_list(r, "dimensions");
  for (uint32_t i = 0; i < axes.count; i++)
    x = emit_along(r, OP_FLIP, 0, IDS(x), (uint32_t)axes.at[i]);
  mlir_give(r, x);
}

static void read_concatenate(Reader *r) {
  mlir_give(r, emit_along(r, OP_CONCAT, 0, mlir_operands_from(r, 0),
                          mlir_number_below(r, "dimension", MAX_RANK)));
}

static void read_pad(Reader *r) {
  Numbers low = hlo_list_or_operand(r, "edge_padding_low", 2);
  Numbers high = hlo_list_or_operand(r, "edge_padding_high", 3);
  Numbers interior = hlo_list_or_operand(r, "interior_padding", 4);
  Window window = window_default();
  for (uint32_t axis = 0; axis < mlir_result_type(r)->rank; axis++) {
    window.low[axis] = hlo_entry(r, low, axis, 0);
    window.high[axis] = hlo_entry(r, high, axis, 0);
    window.stride[axis] = hlo_entry(r, interior, axis, 0) + 1;
  }
  mlir_give(r, hlo_padded(r, mlir_operand(r, 0), emit_scalar(r, mlir_operand(r, 1)), &window));
}

ValueId hlo_block_at(Reader *r, ValueId x, IdVec offsets, Shape shape) {
  return emit_op(r, OP_EXTRACT_SLICE, type_shaped(&r->m->types, TYPE_TENSOR, elem_of(r, x), shape),
                 ids_joined(r, IDS(x), offsets), NULL);
}

static void read_slice(Reader *r) {
  Numbers starts = hlo_list(r, "start_indices"), limits = hlo_list(r, "limit_indices");
  Shape shape = hlo_result_shape(r), span = {.rank = shape.rank};
  IdVec offsets = ids_repeated(r, 0, span.rank);
  for (uint32_t axis = 0; axis < span.rank; axis++) {
    int32_t start = hlo_entry(r, starts, axis, 0);
    offsets.at[axis] = emit_index(r, start);
    span.dims[axis] = (uint32_t)(hlo_entry(r, limits, axis, 0) - start);
  }
  ValueId x = hlo_block_at(r, mlir_operand(r, 0), offsets, span);
  for (uint32_t axis = 0; axis < span.rank; axis++) {
    if (span.dims[axis] == shape.dims[axis])
      continue;
    ValueId counts = emit_iota(r, ELEM_I64, emit_index(r, shape.dims[axis]), 0, 1);
    int32_t stride = hlo_entry(r, hlo_list(r, "strides"), axis, 1);
    ValueId indices = EMIT(r, OP_MUL, counts, emit_integer(r, ELEM_I64, stride));
    x = emit_along(r, OP_GATHER, 0, IDS(x, indices), axis);
  }
  mlir_give(r, x);
}

// They clamp as ours do.
static IdVec offsets_from(Reader *r, uint32_t first) {
  IdVec offsets = mlir_operands_from(r, first);
  for (uint32_t i = 0; i < offsets.count; i++)
    offsets.at[i] = hlo_as_index(r, emit_scalar(r, offsets.at[i]), mlir_operand_type(r, first + i));
  return offsets;
}

static void read_dynamic_slice(Reader *r) {
  mlir_give(r, hlo_block_at(r, mlir_operand(r, 0), offsets_from(r, 1), hlo_result_shape(r)));
}

static void read_dynamic_update(Reader *r) {
  mlir_give(r, emit_op(r, OP_INSERT_SLICE, 0,
                       ids_joined(r, mlir_operands(r, 0, 2), offsets_from(r, 2)), NULL));
}

static void read_size(Reader *r) {
  Shape shape = hlo_shape(r, mlir_operand(r, 0));
  mlir_give(r,
            emit_integer(r, ELEM_I32, shape.dims[mlir_number_below(r, "dimension", shape.rank)]));
}

static void read_barrier(Reader *r) {
  mlir_give_all(r, mlir_operands_from(r, 0));
}

// With a static result, the dynamic ops say nothing more than the plain ones.
const KnownOp hlo_layout_ops[] = {{"stablehlo.iota", read_iota, 0},
                                  {"stablehlo.dynamic_iota", read_iota, 0},
                                  {"stablehlo.broadcast_in_dim", read_broadcast, 0},
                                  {"stablehlo.dynamic_broadcast_in_dim", read_broadcast, 0},
                                  {"stablehlo.reshape", read_reshape, 0},
                                  {"stablehlo.dynamic_reshape", read_reshape, 0},
                                  {"stablehlo.transpose", read_transpose, 0},
                                  {"stablehlo.reverse", read_reverse, 0},
                                  {"stablehlo.concatenate", read_concatenate, 0},
                                  {"stablehlo.pad", read_pad, 0},
                                  {"stablehlo.dynamic_pad", read_pad, 0},
                                  {"stablehlo.slice", read_slice, 0},
                                  {"stablehlo.dynamic_slice", read_dynamic_slice, 0},
                                  {"stablehlo.dynamic_update_slice", read_dynamic_update, 0},
                                  {"stablehlo.get_dimension_size", read_size, 0},
                                  {"stablehlo.optimization_barrier", read_barrier, 0},
                                  {0}};
