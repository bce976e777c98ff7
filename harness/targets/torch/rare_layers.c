// The layers of retrieval, decoders and backward passes that are a tree of our ops; see library.c.
#include "harness/gen/models/library.h"
#include "harness/targets/torch/layers.h"

#define ATEN "torch.ops.aten."

static const Shape *shape_of(const Module *m, ValueId value) {
  return &value_type(m, value)->shape;
}

// Several of these have no kernel for the short floats.
static bool is_static_and_long(const Module *m, const Call *call) {
  Elem elem = result_of(m, call, 0)->elem;
  for (uint32_t i = 0; i < call->match.op_count; i++) {
    const Op *op = call->match.ops[i];
    for (uint32_t k = 0; k < op->operand_count; k++) {
      const Type *type = value_type(m, op->operands[k]);
      if (!type->cell_count || (elem_is_float(type->elem) && type->elem != elem))
        return false;
    }
  }
  return elem_is_float(elem) && elem_bits(elem) >= 32 && result_of(m, call, 0)->cell_count;
}

static bool swaps_first_axes(const Module *m, const Call *call, uint32_t op) {
  uint32_t rank = result_of(m, call, op)->shape.rank;
  for (uint32_t axis = 0; axis < rank; axis++)
    if (call->match.ops[op]->attrs.perm[axis] != (axis < 2 ? !axis : axis))
      return false;
  return rank > 1;
}

static bool is_training_norm(const Module *m, Call *call) {
  const Type *image = value_type(m, call->match.at.x);
  return is_static_and_long(m, call) && swaps_first_axes(m, call, 0) && axis_of(call, 1) == 1 &&
         swaps_first_axes(m, call, 2) && image->cell_count > image->shape.dims[1];
}

static bool is_distance(const Module *m, Call *call) {
  const Shape *rows = shape_of(m, call->match.at.x), *book = shape_of(m, call->match.at.y);
  OpKind combine = call->match.ops[0]->attrs.combine;
  call->python = combine == OP_ADD   ? "torch.cdist($1, $2, 1.0)"
                 : combine == OP_MAX ? "torch.cdist($1, $2, float(\"inf\"))"
                                     : NULL;
  return call->python && is_static_and_long(m, call) && rows->rank == 2 && book->rank == 2 &&
         rows->dims[1] == book->dims[1] && axis_of(call, 0) == 2 &&
         shapes_equal(&result_of(m, call, 3)->shape,
                      &(Shape){3, {rows->dims[0], 1, rows->dims[1]}});
}

static bool is_bag(const Module *m, Call *call) {
  enum { SUM, MEAN, MAX, OTHER }; // PyTorch's modes
  const Op *fold = call->match.ops[0];
  call->number = fold->kind == OP_MEAN           ? MEAN
                 : fold->attrs.combine == OP_ADD ? SUM
                 : fold->attrs.combine == OP_MAX ? MAX
                                                 : OTHER;
  return call->number != OTHER && is_static_and_long(m, call) && axis_of(call, 0) == 1 &&
         axis_of(call, 1) == 0 && shape_of(m, call->match.at.x)->rank == 2 &&
         shape_of(m, call->match.at.y)->rank == 2;
}

// The op that embedding_bag calls for a table that is being trained.
static Term bag(Emitter *e, const Call *call) {
  return torch_call_with(
      e, call,
      ATEN
      "_embedding_bag($1, $6.flatten(), torch.arange(0, $6.numel(), $6.size(1)), False, $8)[0]",
      torch_indices(e, call->match.ops[1]), "");
}

static bool adds_to_zeros(const Module *m, const Call *call, uint32_t axis) {
  return is_static_and_long(m, call) && call->match.ops[0]->attrs.combine == OP_ADD &&
         axis_of(call, 0) == axis && result_of(m, call, 0)->shape.rank == 2;
}

static bool is_embedding_gradient(const Module *m, Call *call) {
  call->number = result_of(m, call, 0)->shape.dims[0];
  return adds_to_zeros(m, call, 0) && shape_of(m, call->match.at.y)->rank;
}

static Term embedding_gradient(Emitter *e, const Call *call) {
  return torch_call_with(e, call, ATEN "embedding_dense_backward($1, $6, $8, -1, False)",
                         torch_indices(e, call->match.ops[0]), "");
}

// Call.number is the hop from one frame to the next.
static bool is_overlap_add(const Module *m, Call *call) {
  const Op *places = value_op_if(m, call->match.at.y, OP_CONST);
  const Shape *shape = shape_of(m, call->match.at.y);
  if (!adds_to_zeros(m, call, 1) || !places || shape->rank != 2 || shape->dims[1] < 2)
    return false;
  uint32_t size = shape->dims[0], frames = shape->dims[1];
  uint64_t hop = const_cells(places)[1], length = result_of(m, call, 0)->shape.dims[1];
  for (uint32_t i = 0; i < size * frames; i++)
    if (const_cells(places)[i] != i / frames + i % frames * hop)
      return false;
  call->number = (int64_t)hop;
  call->absorbs_y = true;
  return hop && hop < length && length == (frames - 1) * hop + size;
}

static Term overlap_add(Emitter *e, const Call *call) {
  return torch_call_with(e, call, F "fold($1, [1, $6], [1, $7], stride=[1, $8]).flatten(1)",
                         torch_int(e, result_of(e->m, call, 0)->shape.dims[1]),
                         torch_int(e, shape_of(e->m, call->match.at.y)->dims[0]));
}

// Call.number is the length of a window.
static bool is_unpooling(const Module *m, Call *call) {
  Resampling r;
  if (!is_static_and_long(m, call) || !resampling_find(m, call->match.ops[1], &r) ||
      r.type->shape.rank != 4 || r.axis < 2 || r.length % r.type->shape.dims[r.axis])
    return false;
  call->number = r.length / r.type->shape.dims[r.axis];
  call->absorbs_y = true;
  for (uint32_t place = 0; place < r.length; place++)
    if (resampling_source(&r, place) != place / call->number)
      return false;
  return call->match.ops[0]->kind == OP_DIV ? number_k(m, call) == (double)call->number
                                            : call->number == 2 && number_k(m, call) == 0.5;
}

static Term unpooling(Emitter *e, const Call *call) {
  uint32_t window[] = {1, 1};
  window[axis_of(call, 1) - 2] = (uint32_t)call->number;
  return torch_call_with(e, call, call->python, torch_dims(e, &result_of(e->m, call, 0)->shape),
                         torch_ints(e, window, 2));
}

// Call.number is the stride. Either order of the flips gets a spelling of its own.
static bool is_transposed_conv(const Module *m, Call *call) {
  const Shape *kernel = shape_of(m, call->match.at.w);
  uint32_t last = call->match.op_count - 1;
  const Window *w = call->match.ops[0]->attrs.window;
  const Window *spread =
      call->match.ops[1]->kind == OP_PAD ? call->match.ops[1]->attrs.window : NULL;
  call->number = spread ? spread->stride[2] : 1;
  if (!is_static_and_long(m, call) || kernel->rank != 4 || !swaps_first_axes(m, call, last) ||
      kernel->dims[0] != shape_of(m, call->match.at.x)->dims[1] ||
      (1U << axis_of(call, last - 1) | 1U << axis_of(call, last - 2)) != (1U << 2 | 1U << 3))
    return false;
  for (uint32_t axis = 0; axis < kernel->rank; axis++)
    if (w->stride[axis] != 1 || w->dilation[axis] != 1 || w->low[axis] != w->high[axis] ||
        w->low[axis] < 0 || (uint32_t)w->low[axis] >= kernel->dims[axis] ||
        (spread && (spread->low[axis] || spread->high[axis] ||
                    spread->stride[axis] != (axis < 2 ? 1 : call->number))))
      return false;
  call->python = axis_of(call, last - 1) == 2 ? F "conv_transpose2d($1, $0, None, $8, $7)"
                                              : "torch.nn.grad.conv2d_input($6, $0, $1, $8, $7)";
  return true;
}

static Term transposed_conv(Emitter *e, const Call *call) {
  const uint32_t *sizes = shape_of(e->m, call->match.at.w)->dims + 2;
  const int32_t *low = call->match.ops[0]->attrs.window->low + 2;
  const uint32_t padding[] = {sizes[0] - 1 - (uint32_t)low[0], sizes[1] - 1 - (uint32_t)low[1]};
  return torch_call_with(e, call, call->python, torch_dims(e, &result_of(e->m, call, 0)->shape),
                         torch_ints(e, padding, 2));
}

static bool is_sampling(const Module *m, Call *call) {
  const Letters *at = &call->match.at;
  return is_static_and_long(m, call) && shape_of(m, at->x)->rank == 4 && axis_of(call, 0) == 3 &&
         axis_of(call, 1) == 2 && shape_of(m, at->y)->rank == 1 && shape_of(m, at->z)->rank == 1 &&
         !value_op_if(m, at->y, OP_CONST);
}

// The grid holds the middles of the pixels, on a scale from -1 to 1.
static Term sampling(Emitter *e, const Call *call) {
  Term across = torch_indices(e, call->match.ops[0]), down = torch_indices(e, call->match.ops[1]);
  Term grid = torch_call_with(e, call,
                              "torch.stack(torch.meshgrid((2 * $6 + 1) / $1.size(3) - 1, "
                              "(2 * $7 + 1) / $1.size(2) - 1, indexing=\"xy\"), -1).to($1.dtype)",
                              across, down);
  return torch_call_with(
      e, call,
      F "grid_sample($1, $6.expand($1.size(0), -1, -1, -1), \"nearest\", \"border\", False)", grid,
      "");
}

static bool is_splice(const Module *m, Call *call) {
  const Letters *at = &call->match.at;
  const Type *row = result_of(m, call, 0);
  return is_static_and_long(m, call) && row->shape.rank == 1 && value_type(m, at->x) == row &&
         value_type(m, at->z) == row && shapes_equal(shape_of(m, at->y), &row->shape) &&
         call->match.ops[4]->attrs.combine == OP_ADD && result_of(m, call, 4)->elem == ELEM_I64;
}

const Layer torch_rare_layers[] = {
    {"(transpose (layer_norm (transpose x) k))", is_training_norm,
     .python = F "batch_norm($1, None, None, training=True, eps=$5)"},
    {"(reduce (abs (sub (reshape x) y)))", .fits = is_distance},
    {"(reduce (gather x y))", is_bag, .write = bag},
    {"(mean (gather x y))", is_bag, .write = bag},
    {"(scatter_reduce (broadcast 0) y x)", is_embedding_gradient, .write = embedding_gradient},
    {"(scatter_reduce (broadcast 0) y x)", is_overlap_add, .write = overlap_add},
    {"(div (gather x y) k)", is_unpooling,
     ATEN "avg_pool2d_backward($1, $1.new_zeros($6), $7, $7, [0, 0], False, True, None)",
     unpooling},
    {"(mul (gather x y) k)", is_unpooling,
     ATEN "_adaptive_avg_pool2d_backward($1, $1.new_zeros($6))", unpooling},
    {"(conv (pad x 0) (flip (flip (transpose w))))", is_transposed_conv, .write = transposed_conv},
    {"(conv x (flip (flip (transpose w))))", is_transposed_conv, .write = transposed_conv},
    {"(gather (gather x y) z)", is_sampling, .write = sampling},
    {"(select y (gather z (max (sub (scan (convert y)) 1) 0)) x)", is_splice,
     .python = "$1.masked_scatter($2, $3)"},
    {0},
};
