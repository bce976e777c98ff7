// dot_general and convolution, in any layout.
#include "harness/targets/xla/read/stablehlo.h"

#include <ctype.h>

// Ours convert their operands as signed numbers.
static ValueId factor(Reader *r, uint32_t index) {
  ValueId x = mlir_operand(r, index);
  const MlirType *type = mlir_operand_type(r, index);
  return hlo_is_unsigned(type) ? hlo_converted(r, x, true, mlir_result_type(r)) : x;
}

static ValueId product(Reader *r, OpKind kind, IdVec factors, Shape shape, const Attrs *attrs) {
  TypeId type = type_shaped(&r->m->types, TYPE_TENSOR, mlir_result_type(r)->elem, shape);
  return emit_op(r, kind, type, factors, attrs);
}

// As a batch of matrices.
static ValueId dot_operand(Reader *r, uint32_t index) {
  static const char attribute[] = "dot_dimension_numbers";
  ValueId x = factor(r, index);
  Shape shape = hlo_shape(r, x);
  Numbers batch =
      hlo_field(r, attribute, index ? "rhs_batching_dimensions" : "lhs_batching_dimensions");
  Numbers summed =
      hlo_field(r, attribute, index ? "rhs_contracting_dimensions" : "lhs_contracting_dimensions");
  Numbers kept = hlo_other_axes(r, hlo_joined(r, batch, summed), shape.rank);
  Numbers rows = index ? summed : kept, columns = index ? kept : summed;
  x = hlo_permuted(r, x, hlo_joined(r, batch, hlo_joined(r, rows, columns)));
  return hlo_reshaped(r, x,
                      (Shape){3,
                              {hlo_cells_along(r, &shape, batch), hlo_cells_along(r, &shape, rows),
                               hlo_cells_along(r, &shape, columns)}});
}

static void read_dot(Reader *r) {
  if (mlir_has(r, "algorithm"))
    mlir_refuse(r, " with an algorithm, which sets its own precision");
  ValueId left = dot_operand(r, 0), right = dot_operand(r, 1);
  Shape shape = hlo_shape(r, left);
  shape.dims[2] = hlo_shape(r, right).dims[2];
  mlir_give(r, hlo_reshaped(r, product(r, OP_BATCH_MATMUL, IDS(left, right), shape, NULL),
                            hlo_result_shape(r)));
}

// From the next list such as [b, 0, 1, f]: the axes of these two letters, then the spatial ones.
static Numbers layout_at(Reader *r, const char **at, const char letters[2]) {
  int64_t axes[MAX_RANK] = {0};
  uint32_t rank = 0;
  for (*at += strcspn(*at, "["); **at && **at != ']'; ++*at) {
    if (!isalnum((unsigned char)**at))
      continue;
    int place = isdigit((unsigned char)**at) ? 2 + **at - '0' : **at == letters[1];
    if (place >= MAX_RANK || rank == MAX_RANK)
      mlir_refuse_form(r);
    axes[place] = rank++;
  }
  return hlo_joined(r, (Numbers){axes, rank, 0}, (Numbers){0});
}

// The groups of the batch become groups of the channels.
static ValueId regroup_batch(Reader *r, ValueId image, uint32_t groups) {
  Shape shape = hlo_shape(r, image), rest = shape_without_axis(&shape, 0);
  image = hlo_reshaped(r, image, (Shape){3, {groups, shape.dims[0] / groups, shape_cells(&rest)}});
  shape.dims[0] /= groups;
  shape.dims[1] *= groups;
  return hlo_reshaped(r, emit_transpose(r, image, (const uint8_t[]){1, 0, 2}), shape);
}

static ValueId with_spatial_axis(Reader *r, ValueId x) {
  Shape shape = hlo_shape(r, x);
  return shape.rank > 2 ? x : hlo_reshaped(r, x, (Shape){3, {shape.dims[0], shape.dims[1], 1}});
}

static void read_convolution(Reader *r) {
  const char *at = mlir_required(r, "dimension_numbers").chars;
  ValueId image = hlo_permuted(r, factor(r, 0), layout_at(r, &at, "bf"));
  ValueId weights = hlo_permuted(r, factor(r, 1), layout_at(r, &at, "oi"));
  if (rank_of(r, image) < 2)
    mlir_refuse_form(r);
  Numbers order = layout_at(r, &at, "bf"), padding = hlo_list_or_operand(r, "padding", 2);
  Window *window = ARENA_ARRAY(r->m->arena, Window, 1), spread = *window = window_default();
  for (uint32_t axis = 2; axis < order.count; axis++) {
    uint32_t i = axis - 2;
    window->stride[axis] = hlo_entry(r, hlo_list(r, "window_strides"), i, 1);
    window->dilation[axis] = hlo_entry(r, hlo_list(r, "rhs_dilation"), i, 1);
    spread.stride[axis] = hlo_entry(r, hlo_list(r, "lhs_dilation"), i, 1);
    int32_t low = hlo_entry(r, padding, 2 * i, 0), high = hlo_entry(r, padding, 2 * i + 1, 0);
    Window *padder = low < 0 || high < 0 ? &spread : window;
    padder->low[axis] = low;
    padder->high[axis] = high;
    if (hlo_entry(r, hlo_list(r, "window_reversal"), i, false))
      weights = emit_along(r, OP_FLIP, 0, IDS(weights), axis);
  }
  image = hlo_padded(r, image, emit_integer(r, elem_of(r, image), 0), &spread);
  uint32_t groups = mlir_number_below(r, "batch_group_count", MAX_ARRAY_CELLS);
  image = groups > 1 ? regroup_batch(r, image, groups) : image;
  Shape result = hlo_result_shape(r), shape = {.rank = order.count};
  hlo_require_axes(r, order, result.rank);
  for (uint32_t axis = 0; axis < order.count; axis++)
    shape.dims[axis] = result.dims[order.at[axis]];
  ValueId x = product(r, OP_CONV, IDS(with_spatial_axis(r, image), with_spatial_axis(r, weights)),
                      shape, &(Attrs){.window = window});
  mlir_give(r, hlo_placed(r, hlo_reshaped(r, x, shape), order, order.count));
}

const KnownOp hlo_product_ops[] = {{"stablehlo.dot_general", read_dot, 0},
                                   {"stablehlo.convolution", read_convolution, 0},
                                   {"stablehlo.dynamic_conv", read_convolution, 0},
                                   {0}};
