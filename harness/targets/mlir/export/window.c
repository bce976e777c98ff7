// Padding, convolutions and pooling. composite.c lets through only those whose windows move along
// static axes, and that have no empty one.
#include "harness/targets/mlir/export/parts.h"

static const Term *pad_ends(Writer *w, const Window *window, const Term *x, const Term *filler) {
  uint32_t rank = x->shape.rank;
  Sizes low = {.rank = rank}, high = low;
  Term type = *x;
  bool pads = false;
  for (uint32_t axis = 0; axis < rank; axis++) {
    uint32_t added = (uint32_t)(window->low[axis] + window->high[axis]);
    low.at[axis] = size_fixed(window->low[axis]);
    high.at[axis] = size_fixed(window->high[axis]);
    type.shape.dims[axis] += x->shape.dims[axis] == DIM_DYNAMIC ? 0 : added;
    type.size_ids[axis] = added ? 0 : type.size_ids[axis];
    pads |= added > 0;
  }
  if (!pads)
    return x;
  Term padded = type;
  if (mlir_choice(w, "padding as values", 4) == 1) {
    high.at[0] = size_of_index(mlir_index(w, window->high[0]));
    type.shape.dims[0] = DIM_DYNAMIC;
  }
  const Term *result = mlir_name(w, type);
  mlir_line(w, "$v = tensor.pad $v low[$Z] high[$Z] {", result, x, &low, &high);
  mlir_line(w, "^bb0($P):", mlir_name_indices(w, rank));
  mlir_line(w, "  tensor.yield $v : $t", filler, filler);
  mlir_line(w, "} : $t to $t", x, result);
  return mlir_cast_shape(w, result, &padded.shape);
}

const Term *mlir_export_pad(Writer *w, const Window *window, const Term *x, const Term *filler) {
  Sizes sizes = sizes_of(x);
  Slice slice = slice_at_start(&sizes);
  bool spreads = false;
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    spreads |= window->stride[axis] > 1;
  if (!spreads)
    return pad_ends(w, window, x, filler);
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    slice.offsets.at[axis] = size_fixed(window->low[axis]);
    slice.steps.at[axis] = size_fixed(window->stride[axis]);
    sizes.at[axis].fixed = (sizes.at[axis].fixed - 1) * window->stride[axis] + 1 +
                           window->low[axis] + window->high[axis];
  }
  return mlir_put_block(w, mlir_fill(w, mlir_blank(w, TYPE_TENSOR, x->elem, &sizes), filler), x,
                        slice);
}

const char *mlir_window_attributes(Writer *w, const Window *window, uint32_t first,
                                   uint32_t count) {
  Text text = {.arena = w->arena};
  for (uint32_t list = 0; list < 2; list++) {
    text_add(&text, list ? ", strides = dense<[" : "{dilations = dense<[");
    for (uint32_t i = 0; i < count; i++)
      text_printf(&text, i ? ", %d" : "%d", (list ? window->stride : window->dilation)[first + i]);
    text_printf(&text, "]> : tensor<%uxi64>", count);
  }
  text_add(&text, "}");
  return text_string(&text);
}

// The place along an axis, where the loop `within` runs through the window.
static void add_place(Text *map, const Window *window, uint32_t axis, uint32_t within) {
  text_printf(map, "%sd%u * %d + d%u * %d", map->length ? ", " : "", axis, window->stride[axis],
              within, window->dilation[axis]);
}

// A dynamic size is that of x.
static Sizes result_sizes(const Writer *w, const Op *op, const Term *x) {
  const Shape *shape = &value_type(w->m, op->results[0])->shape;
  Sizes sizes = sizes_of(x);
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if (shape->dims[axis] != DIM_DYNAMIC)
      sizes.at[axis] = size_fixed(shape->dims[axis]);
  return sizes;
}

static const Term *generic_conv(Writer *w, const Window *window, Terms x, const Term *target) {
  uint32_t rank = target->shape.rank, in_group = x.at[1]->shape.dims[1];
  uint32_t groups = x.at[0]->shape.dims[1] / in_group;
  Text map = {.arena = w->arena};
  text_printf(&map, "d0, d%u", rank);
  if (groups > 1)
    text_printf(&map, " + (d1 floordiv %u) * %u", target->shape.dims[1] / groups, in_group);
  for (uint32_t axis = 2; axis < rank; axis++)
    add_place(&map, window, axis, rank + axis - 1);
  const char *weights = arena_printf(w->arena, "d1, %s", mlir_loop_names(w, rank, rank - 1));
  return mlir_generic_product(
      w, (Generic){2 * rank - 1, rank, x, {text_string(&map), weights}, .target = target});
}

// The axis `from` moved to the place `to`.
static const Term *move_axis(Writer *w, const Term *x, uint32_t from, uint32_t to) {
  uint8_t perm[MAX_RANK];
  for (uint32_t axis = 0, next = 0; axis < x->shape.rank; axis++) {
    next += axis != to && next == from;
    perm[axis] = (uint8_t)(axis == to ? from : next++);
  }
  return mlir_transpose(w, x, perm);
}

// By the number of the window's axes, and by whether the channels come last.
static const char *const conv_names[3][2] = {{"conv_1d_ncw_fcw", "conv_1d_nwc_wcf"},
                                             {"conv_2d_nchw_fchw", "conv_2d_nhwc_hwcf"},
                                             {"conv_3d_ncdhw_fcdhw", "conv_3d_ndhwc_dhwcf"}};
static const char *const depthwise_names[3][2] = {
    {"depthwise_conv_1d_ncw_cw", "depthwise_conv_1d_nwc_wc"},
    {"depthwise_conv_2d_nchw_chw", "depthwise_conv_2d_nhwc_hwc"},
    {"depthwise_conv_3d_ncdhw_cdhw", "depthwise_conv_3d_ndhwc_dhwc"}};

// Most passes know only the ops whose channels come last. Those add the products in another order,
// which does not show with integers or one channel. An odd number of outputs takes them.
static const Term *named_conv(Writer *w, const Window *window, Terms x, Sizes sizes, Elem to) {
  uint32_t rank = sizes.rank, last = rank - 1;
  const Term *input = x.at[0], *weights = x.at[1];
  bool is_depthwise = input->shape.dims[1] != weights->shape.dims[1];
  bool channels_last =
      weights->shape.dims[0] % 2 && (elem_is_int(to) || weights->shape.dims[1] == 1);
  const char *name = (is_depthwise ? depthwise_names : conv_names)[rank - 3][channels_last];
  if (is_depthwise) {
    Sizes without_channel = {0};
    for (uint32_t axis = 0; axis < rank; axis++)
      if (axis != 1)
        without_channel.at[without_channel.rank++] = size_of_axis(weights, axis);
    weights = mlir_reshape(w, weights, without_channel);
  }
  if (channels_last) {
    Size outputs = sizes.at[1];
    memmove(sizes.at + 1, sizes.at + 2, (rank - 2) * sizeof *sizes.at);
    sizes.at[last] = outputs;
    input = move_axis(w, input, 1, last);
    weights = is_depthwise ? weights : move_axis(w, weights, 1, last);
    weights = move_axis(w, weights, 0, weights->shape.rank - 1);
  }
  const Term *target = mlir_filled(w, TYPE_TENSOR, to, &sizes, 0);
  const Term *result = mlir_named_linalg(w, name, mlir_window_attributes(w, window, 2, rank - 2),
                                         (Terms){(const Term *[]){input, weights}, 2}, target);
  return channels_last ? move_axis(w, result, last, 1) : result;
}

const Term *mlir_export_conv(Writer *w, const Op *op, Terms x) {
  const Window *window = op->attrs.window;
  Elem to = value_type(w->m, op->results[0])->elem;
  Sizes sizes = result_sizes(w, op, x.at[0]);
  x.at[0] = pad_ends(w, window, x.at[0], mlir_constant(w, term_scalar(x.at[0]->elem), 0));
  const Term *named = mlir_named_conv(w, op, x);
  if (named)
    return named;
  const uint32_t *weights = x.at[1]->shape.dims, channels = x.at[0]->shape.dims[1];
  bool has_name = weights[1] == channels || (weights[1] == 1 && weights[0] == channels);
  // Both named ops of three axes add the channels innermost, which shows with floats.
  has_name &= sizes.rank < 5 || elem_is_int(to) || weights[1] == 1;
  if (has_name && sizes.rank - 2 <= COUNT_OF(conv_names) && mlir_named_product_converts(x, to))
    return named_conv(w, window, x, sizes, to);
  return generic_conv(w, window, x, mlir_filled(w, TYPE_TENSOR, to, &sizes, 0));
}

static bool is_kept_axis(const Window *window, uint32_t axis) {
  return window->size[axis] == 1 && window->stride[axis] == 1;
}

// NULL if linalg has none. `first` gets the first axis of the window.
static const char *pooling_name(Writer *w, const Op *op, const Term *x, uint32_t *first) {
  static const char *const combiners[OP_KIND_COUNT] = {[OP_ADD] = "sum",
                                                       [OP_MAX] = "max",
                                                       [OP_MIN] = "min",
                                                       [OP_UMAX] = "max_unsigned",
                                                       [OP_UMIN] = "min_unsigned"};
  static const char *const layouts[3][2] = {{"nwc", "ncw"}, {"nhwc", "nchw"}, {"ndhwc", NULL}};
  OpKind combine = op->attrs.combine;
  const Window *window = op->attrs.window;
  uint32_t rank = x->shape.rank;
  if (rank < 3 || rank > 5 || !combiners[combine] || !elem_suits_named_ops(x->elem) ||
      !is_kept_axis(window, 0))
    return NULL;
  bool channels_first = !is_kept_axis(window, rank - 1);
  bool is_unsigned = combine == OP_UMAX || combine == OP_UMIN;
  if (channels_first ? !is_kept_axis(window, 1) || rank == 5 || is_unsigned || combine == OP_MIN
                     : rank == 5 && is_unsigned)
    return NULL;
  *first = 1 + channels_first;
  return arena_printf(w->arena, "pooling_%s_%s", layouts[rank - 3][channels_first],
                      combiners[combine]);
}

// A tensor with no contents gives linalg the sizes of the window.
const Term *mlir_export_pool(Writer *w, const Op *op, Terms x) {
  const Window *window = op->attrs.window;
  Elem elem = x.at[0]->elem;
  Sizes sizes = result_sizes(w, op, x.at[0]), extents = {0};
  const Term *neutral =
      mlir_constant(w, term_scalar(elem), mlir_neutral_cell(op->attrs.combine, elem));
  const Term *inputs[2] = {pad_ends(w, window, x.at[0], neutral)};
  const Term *named = mlir_named_pool(w, op, inputs[0], x.at[1]);
  if (named)
    return named;
  const Term *target = mlir_fill(w, mlir_blank(w, TYPE_TENSOR, elem, &sizes), x.at[1]);
  uint32_t first = 0, rank = sizes.rank;
  const char *name = pooling_name(w, op, x.at[0], &first);
  Text map = {.arena = w->arena};
  for (uint32_t axis = 0; axis < rank; axis++) {
    if (name ? axis < first || axis >= first + rank - 2 : is_kept_axis(window, axis)) {
      text_printf(&map, axis ? ", d%u" : "d%u", axis);
      continue;
    }
    add_place(&map, window, axis, rank + extents.rank);
    extents.at[extents.rank++] = size_fixed(window->size[axis]);
  }
  inputs[1] = mlir_blank(w, TYPE_TENSOR, elem, &extents);
  if (name)
    return mlir_named_linalg(w, name, mlir_window_attributes(w, window, first, rank - 2),
                             (Terms){inputs, 2}, target);
  Generic generic = {rank + extents.rank,
                     rank,
                     {inputs, 2},
                     {text_string(&map), mlir_loop_names(w, rank, extents.rank)},
                     .target = target};
  const Term **elements = mlir_begin_generic(w, &generic);
  return mlir_end_generic(w, &generic,
                          mlir_put_binary(w, op->attrs.combine, elements[2], elements[0]));
}
