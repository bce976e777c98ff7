// The shape rules of the composite ops.
#include "src/ir/typing_site.h"

static bool is_tensor_of(const Type *type, Elem elem) {
  return type->kind == TYPE_TENSOR && type->elem == elem;
}

// Mixed products take their result's element type from its declaration.
static Typing gives_product(const Site *s, const Shape *shape) {
  const Type *right = type_at(s, 1);
  Elem elem = s->declared ? s->wanted->elem : s->first->elem;
  NEED(elem_in(right->elem, s->info->elems) && elem_in(elem, s->info->elems), WRONG_ELEM);
  return gives_array(s, TYPE_TENSOR, elem, shape);
}

static bool window_is_valid(const Site *s) {
  enum { MOST = MAX_ARRAY_CELLS };
  const Window *w = s->attrs->window;
  int32_t least_padding = s->info->rule == RULE_PAD ? -MOST : 0;
  for (uint32_t axis = 0; w && axis < MAX_RANK; axis++)
    if (w->size[axis] < 1 || w->stride[axis] < 1 || w->dilation[axis] < 1 ||
        w->low[axis] < least_padding || w->high[axis] < least_padding || w->size[axis] > MOST ||
        w->stride[axis] > MOST || w->dilation[axis] > MOST || w->low[axis] > MOST ||
        w->high[axis] > MOST)
      return false;
  return w != NULL;
}

static uint32_t saturated_dim(int64_t size) {
  return (uint32_t)min_u64((uint64_t)size, MAX_ARRAY_CELLS + 1);
}

// How many places a window has along an axis.
static uint32_t window_places(const Window *w, uint32_t axis, uint32_t dim, uint32_t size) {
  if (dim == DIM_DYNAMIC || size == DIM_DYNAMIC)
    return DIM_DYNAMIC;
  int64_t room = (int64_t)dim + w->low[axis] + w->high[axis];
  int64_t reach = ((int64_t)size - 1) * w->dilation[axis] + 1;
  return room < reach ? 0 : saturated_dim((room - reach) / w->stride[axis] + 1);
}

static Typing type_pad(const Site *s) {
  const Window *w = s->attrs->window;
  Shape shape = s->first->shape;
  for (uint32_t axis = 0; axis < shape.rank; axis++) {
    int64_t dim = shape.dims[axis];
    if (dim == DIM_DYNAMIC)
      continue;
    int64_t size = (dim ? (dim - 1) * w->stride[axis] + 1 : 0) + w->low[axis] + w->high[axis];
    NEED(size >= 0, "it cuts off more than an axis has");
    shape.dims[axis] = saturated_dim(size);
  }
  return gives_array(s, TYPE_TENSOR, s->first->elem, &shape);
}

static Typing type_pool(const Site *s) {
  const Window *w = s->attrs->window;
  Shape shape = s->first->shape;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = window_places(w, axis, shape.dims[axis], (uint32_t)w->size[axis]);
  return gives_array(s, TYPE_TENSOR, s->first->elem, &shape);
}

static Typing type_conv(const Site *s) {
  const Window *w = s->attrs->window;
  const Shape *weights = &type_at(s, 1)->shape;
  Shape shape = s->first->shape;
  NEED(type_at(s, 1)->kind == TYPE_TENSOR && shape.rank >= 3 && weights->rank == shape.rank,
       "its operands must be tensors of one rank, 3 or more");
  for (uint32_t axis = 0; axis < 2; axis++)
    NEED(w->stride[axis] == 1 && w->dilation[axis] == 1 && !w->low[axis] && !w->high[axis],
         "the first two entries of its lists must keep their defaults");
  uint32_t channels = shape.dims[1], in_group = weights->dims[1], outputs = weights->dims[0];
  NEED(channels && in_group, "it needs at least one channel");
  NEED(channels == DIM_DYNAMIC || in_group == DIM_DYNAMIC ||
           (channels % in_group == 0 &&
            (outputs == DIM_DYNAMIC || outputs % (channels / in_group) == 0)),
       "its groups must divide the channels and the outputs");
  shape.dims[1] = outputs;
  for (uint32_t axis = 2; axis < shape.rank; axis++) {
    NEED(weights->dims[axis], "its window must not be empty");
    shape.dims[axis] = window_places(w, axis, shape.dims[axis], weights->dims[axis]);
  }
  return gives_product(s, &shape);
}

static Typing type_batch_matmul(const Site *s) {
  Shape a = s->first->shape, b = type_at(s, 1)->shape, shape;
  NEED(type_at(s, 1)->kind == TYPE_TENSOR && a.rank >= 2 && b.rank >= 2 &&
           dims_agree(a.dims[a.rank - 1], b.dims[b.rank - 2]),
       "its operands must be tensors that end in MxK and KxN");
  a.dims[a.rank - 1] = b.dims[b.rank - 2] = 1;
  NEED(shape_broadcast(&a, &b, &shape), "its operands' first axes do not broadcast");
  return gives_product(s, &shape);
}

static Typing type_indexed(const Site *s) {
  const Type *indices = type_at(s, 1);
  const Shape *whole = &s->first->shape;
  NEED(indices->kind == TYPE_TENSOR && elem_is_int(indices->elem),
       "its indices must be a tensor of integers");
  NEED(whole->rank - 1 + indices->shape.rank <= MAX_RANK,
       "its slices are past the limit of rank 8");
  Shape slices = {0};
  for (uint32_t axis = 0; axis < whole->rank; axis++) {
    if (axis != s->attrs->axis)
      slices.dims[slices.rank++] = whole->dims[axis];
    for (uint32_t i = 0; axis == s->attrs->axis && i < indices->shape.rank; i++)
      slices.dims[slices.rank++] = indices->shape.dims[i];
  }
  if (s->info->rule == RULE_GATHER)
    return gives_array(s, TYPE_TENSOR, s->first->elem, &slices);
  NEED(is_tensor_of(type_at(s, 2), s->first->elem) && shapes_agree(&type_at(s, 2)->shape, &slices),
       "its updates must have the type that gather would give");
  return gives(id_at(s, 0));
}

static Typing type_batch_norm(const Site *s) {
  Shape row = {1, {s->first->shape.dims[s->attrs->axis]}};
  for (uint32_t i = 1; i < 3; i++)
    NEED(is_tensor_of(type_at(s, i), s->first->elem) && shapes_agree(&type_at(s, i)->shape, &row),
         "its mean and variance must have one element for each place along the axis");
  return gives(id_at(s, 0));
}

Typing type_composite(const Site *s) {
  OpRule rule = s->info->rule;
  NEED(rule != RULE_IOTA || s->declared, NEEDS_TYPE);
  const Type *array = rule == RULE_IOTA ? s->wanted : s->first;
  NEED(array->kind == TYPE_TENSOR || (rule == RULE_ACTIVATION && array->kind == TYPE_SCALAR),
       "it works on tensors");
  NEED(elem_in(array->elem, s->info->elems), WRONG_ELEM);
  NEED(!(s->info->attrs & ATTR_AXIS) || s->attrs->axis < array->shape.rank, BAD_AXIS);
  NEED(!(s->info->attrs & ATTR_COMBINE) || combines(s->attrs->combine, array->elem, TRAIT_COMBINER),
       BAD_COMBINER);
  NEED(!(s->info->attrs & ATTRS_OF_WINDOW) || window_is_valid(s),
       "its window, strides and dilations must be at least 1, and only pad may cut elements off");
  if (rule == RULE_NORM || rule == RULE_BATCH_NORM || rule == RULE_PAD || rule == RULE_POOL)
    NEED(id_at(s, s->count - 1) == array->elem,
         "its last operand must be a scalar of the tensor's element type");
  switch (rule) {
  case RULE_IOTA:
    return gives(s->declared);
  case RULE_OVER_AXIS:
    return gives_without_axis(s, array->elem);
  case RULE_ARG_EXTREME:
    NEED(array->shape.dims[s->attrs->axis], "its axis must not be empty");
    return gives_without_axis(s, ELEM_I64);
  case RULE_BATCH_NORM:
    return type_batch_norm(s);
  case RULE_PAD:
    return type_pad(s);
  case RULE_POOL:
    return type_pool(s);
  case RULE_CONV:
    return type_conv(s);
  case RULE_BATCH_MATMUL:
    return type_batch_matmul(s);
  case RULE_GATHER:
  case RULE_SCATTER:
    return type_indexed(s);
  default:
    return gives(id_at(s, 0));
  }
}
