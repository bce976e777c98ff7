// Products, convolutions and pools on static tensors, as any of linalg's named ops that can hold
// them. Each axis has a letter, and operands are reshaped and transposed to the op's own layout.
//
//   products:      b is the batch; m, n and k may be split into m i, n j and k l.
//   convolutions:  b is the batch, g the group, c a channel in it and f an output of it; x y z
//                  is the input's space, p q r the window's, and d h w the result's.
#include "harness/targets/mlir/export/parts.h"

typedef enum Trait {
  REORDERS = 1 << 0,  // it adds the channels in its innermost loop
  HAS_ZEROS = 1 << 1, // it takes two zero points, and integers
  HAS_NO_STRIDES = 1 << 2,
  HAS_ONE_TYPE = 1 << 3, // MLIR 19 builds an invalid body for mixed ones
} Trait;

typedef struct NamedOp {
  const char *name, *layouts[3];
  uint32_t traits, since;
} NamedOp;

// clang-format off
#define OP_SINCE(since, name, left, right, result, traits) {name, {left, right, result}, traits, since}
#define NAMED(...) OP_SINCE(0, __VA_ARGS__)
#define ALSO_QUANTIZED(name, left, right, result, traits) \
  NAMED(name, left, right, result, traits), NAMED(name "_q", left, right, result, (traits) | HAS_ZEROS)
static const NamedOp products[] = {
    NAMED("dot", "k", "k", "", 0), NAMED("matvec", "mk", "k", "m", 0), NAMED("vecmat", "k", "kn", "n", 0),
    NAMED("matmul", "mk", "kn", "mn", 0), NAMED("quantized_matmul", "mk", "kn", "mn", HAS_ZEROS),
    NAMED("matmul_transpose_a", "km", "kn", "mn", 0), NAMED("matmul_transpose_b", "mk", "nk", "mn", 0),
    NAMED("batch_matvec", "bmk", "bk", "bm", 0), NAMED("batch_vecmat", "bk", "bkn", "bn", 0),
    NAMED("batch_matmul", "bmk", "bkn", "bmn", 0), NAMED("quantized_batch_matmul", "bmk", "bkn", "bmn", HAS_ZEROS),
    NAMED("batch_matmul_transpose_a", "bkm", "bkn", "bmn", 0), NAMED("batch_matmul_transpose_b", "bmk", "bnk", "bmn", 0),
    NAMED("batch_reduce_matmul", "kml", "kln", "mn", HAS_ONE_TYPE),
    NAMED("mmt4d", "mkil", "nkjl", "mnij", 0), NAMED("batch_mmt4d", "bmkil", "bnkjl", "bmnij", 0),
    OP_SINCE(21, "contract indexing_maps = [affine_map<(b, m, n, k) -> (k, b, m)>, affine_map<(b, m, n, k) -> (b, n, k)>, "
             "affine_map<(b, m, n, k) -> (m, b, n)>]", "kbm", "bnk", "mbn", 0),
    {0}};
static const NamedOp convolutions[] = {
    NAMED("conv_1d", "z", "r", "w", HAS_NO_STRIDES), NAMED("conv_2d", "yz", "qr", "hw", HAS_NO_STRIDES),
    NAMED("conv_3d", "xyz", "pqr", "dhw", HAS_NO_STRIDES),
    NAMED("conv_1d_ncw_fcw", "bcz", "fcr", "bfw", 0), NAMED("conv_1d_nwc_wcf", "bzc", "rcf", "bwf", REORDERS),
    NAMED("conv_2d_nchw_fchw", "bcyz", "fcqr", "bfhw", 0),
    OP_SINCE(21, "conv_2d_nchw_fchw_q", "bcyz", "fcqr", "bfhw", HAS_ZEROS),
    ALSO_QUANTIZED("conv_2d_nhwc_hwcf", "byzc", "qrcf", "bhwf", REORDERS),
    ALSO_QUANTIZED("conv_2d_nhwc_fhwc", "byzc", "fqrc", "bhwf", REORDERS),
    NAMED("conv_2d_ngchw_fgchw", "bgcyz", "fgcqr", "bgfhw", 0),
    ALSO_QUANTIZED("conv_2d_ngchw_gfchw", "bgcyz", "gfcqr", "bgfhw", 0),
    OP_SINCE(21, "conv_2d_nhwgc_gfhwc", "byzgc", "gfqrc", "bhwgf", REORDERS),
    OP_SINCE(21, "conv_2d_nhwgc_gfhwc_q", "byzgc", "gfqrc", "bhwgf", REORDERS | HAS_ZEROS),
    NAMED("conv_3d_ncdhw_fcdhw", "bcxyz", "fcpqr", "bfdhw", REORDERS),
    ALSO_QUANTIZED("conv_3d_ndhwc_dhwcf", "bxyzc", "pqrcf", "bdhwf", REORDERS),
    NAMED("depthwise_conv_1d_ncw_cw", "bgz", "gr", "bgw", 0), NAMED("depthwise_conv_1d_nwc_wc", "bzg", "rg", "bwg", 0),
    NAMED("depthwise_conv_1d_nwc_wcm", "bzg", "rgf", "bwgf", 0), NAMED("depthwise_conv_2d_nchw_chw", "bgyz", "gqr", "bghw", 0),
    ALSO_QUANTIZED("depthwise_conv_2d_nhwc_hwc", "byzg", "qrg", "bhwg", 0),
    ALSO_QUANTIZED("depthwise_conv_2d_nhwc_hwcm", "byzg", "qrgf", "bhwgf", 0),
    NAMED("depthwise_conv_3d_ncdhw_cdhw", "bgxyz", "gpqr", "bgdhw", 0),
    NAMED("depthwise_conv_3d_ndhwc_dhwc", "bxyzg", "pqrg", "bdhwg", 0),
    NAMED("depthwise_conv_3d_ndhwc_dhwcm", "bxyzg", "pqrgf", "bdhwgf", 0),
    {0}};
#define POOL_1D(name) NAMED("pooling_nwc_" name, "bzg", "r", "bwg", 0), NAMED("pooling_nhwc_" name, "byzg", "qr", "bhwg", 0)
#define POOL_3D(name) POOL_1D(name), NAMED("pooling_ndhwc_" name, "bxyzg", "pqr", "bdhwg", 0)
#define POOL_ANY(name) POOL_3D(name), NAMED("pooling_ncw_" name, "bgz", "r", "bgw", 0), NAMED("pooling_nchw_" name, "bgyz", "qr", "bghw", 0)
static const NamedOp *const pools[OP_KIND_COUNT] = {
    [OP_ADD] = (const NamedOp[]){POOL_ANY("sum"), {0}}, [OP_MAX] = (const NamedOp[]){POOL_ANY("max"), {0}},
    [OP_MIN] = (const NamedOp[]){POOL_3D("min"), {0}}, [OP_UMAX] = (const NamedOp[]){POOL_1D("max_unsigned"), {0}},
    [OP_UMIN] = (const NamedOp[]){POOL_1D("min_unsigned"), {0}}};
// clang-format on

typedef struct Problem {
  const char *layouts[3];
  uint32_t sizes['z' + 1]; // 0 stands for 1
  const Window *window;
  uint32_t rank; // of the input, whose last axes the window moves along
  Elem to;
  bool converts;
} Problem;

static uint32_t size_of(const Problem *p, char letter) {
  return p->sizes[(int)letter] ? p->sizes[(int)letter] : 1;
}

// Gives the last axes of a shape, from `first` on, to the last letters.
static void name_last_axes(Problem *p, const char *letters, const Shape *shape, uint32_t first) {
  for (uint32_t axis = first; axis < shape->rank; axis++)
    p->sizes[(int)letters[strlen(letters) + axis - shape->rank]] = shape->dims[axis];
}

static int32_t window_entry(const Problem *p, const int32_t *list, uint32_t from_end) {
  return from_end < p->rank ? list[p->rank - 1 - from_end] : 1;
}

static bool can_hold(const Writer *w, const NamedOp *op, const Problem *p) {
  for (uint32_t i = 0; i < 3; i++) {
    for (const char *letter = p->layouts[i]; *letter; letter++)
      if (size_of(p, *letter) > 1 && !strchr(op->layouts[i], *letter))
        return false;
    if (op->traits & HAS_NO_STRIDES &&
        (window_entry(p, p->window->stride, i) > 1 || window_entry(p, p->window->dilation, i) > 1))
      return false;
  }
  return mlir_is_since(w, op->since) && !(op->traits & HAS_ONE_TYPE && p->converts) &&
         (mlir_is_until(w, 21) || !strstr(op->name, "transpose")) &&
         !(elem_is_float(p->to) &&
           (op->traits & HAS_ZEROS || (op->traits & REORDERS && size_of(p, 'c') > 1)));
}

static const NamedOp *choose(const Writer *w, const NamedOp *ops, const Problem *p) {
  const NamedOp *chosen = NULL;
  for (uint32_t total = 0; ops->name; ops++) {
    // The plainest ops seldom fit, and then nearly all others do.
    uint32_t weight = ops->traits & HAS_NO_STRIDES ? 6 : 1;
    if (can_hold(w, ops, p) && mlir_choice_for(w, ops->name, 0, total += weight) < weight)
      chosen = ops;
  }
  return chosen;
}

static Sizes sizes_for(const Problem *p, const char *letters) {
  Sizes sizes = {0};
  for (; *letters; letters++)
    sizes.at[sizes.rank++] = size_fixed(size_of(p, *letters));
  return sizes;
}

static const Term *reshaped(Writer *w, const Term *x, Sizes sizes) {
  Term type = term_sized(TYPE_TENSOR, x->elem, &sizes);
  return shapes_equal(&x->shape, &type.shape) ? x : mlir_reshape(w, x, sizes);
}

// From one order of the letters to another, with the axes that both have.
static const Term *arranged(Writer *w, const Problem *p, const Term *x, const char *from,
                            const char *to) {
  char shared[MAX_RANK + 1] = "";
  uint8_t perm[MAX_RANK];
  uint32_t count = 0;
  bool moves = false;
  for (; *from; from++)
    if (strchr(to, *from))
      shared[count++] = *from;
  for (uint32_t axis = 0; *to; to++)
    if (strchr(shared, *to)) {
      perm[axis] = (uint8_t)(strchr(shared, *to) - shared);
      moves |= perm[axis] != axis;
      axis++;
    }
  return moves ? mlir_transpose(w, reshaped(w, x, sizes_for(p, shared)), perm) : x;
}

static const char *attributes_of(Writer *w, const NamedOp *op, const Problem *p) {
  if (!p->window || op->traits & HAS_NO_STRIDES)
    return "";
  uint32_t count =
      1 + (strchr(op->layouts[1], 'q') != NULL) + (strchr(op->layouts[1], 'p') != NULL);
  Window last = window_default();
  for (uint32_t i = 0; i < count; i++) {
    last.stride[i] = window_entry(p, p->window->stride, count - 1 - i);
    last.dilation[i] = window_entry(p, p->window->dilation, count - 1 - i);
  }
  return mlir_window_attributes(w, &last, 0, count);
}

// A pool has no second operand.
static const Term *write_op(Writer *w, const NamedOp *op, const Problem *p, const Term *const x[2],
                            const Term *start, const Shape *shape) {
  const Term *inputs[4];
  for (uint32_t i = 0; i < 2; i++) {
    Sizes sizes = sizes_for(p, op->layouts[i]);
    inputs[i] = x[i] ? reshaped(w, arranged(w, p, x[i], p->layouts[i], op->layouts[i]), sizes)
                     : mlir_blank(w, TYPE_TENSOR, p->to, &sizes);
  }
  if (op->traits & HAS_ZEROS)
    inputs[2] = inputs[3] = mlir_constant(w, term_scalar(ELEM_I32), 0);
  Sizes sizes = sizes_for(p, op->layouts[2]);
  const Term *target = mlir_fill(w, mlir_blank(w, TYPE_TENSOR, p->to, &sizes), start);
  const Term *result = mlir_named_linalg(w, op->name, attributes_of(w, op, p),
                                         (Terms){inputs, op->traits & HAS_ZEROS ? 4 : 2}, target);
  Term type = term_array(TYPE_TENSOR, p->to, *shape);
  return reshaped(w, arranged(w, p, result, op->layouts[2], p->layouts[2]), sizes_of(&type));
}

static void split_for(Problem *p, const NamedOp *op, char outer, char inner) {
  uint32_t size = size_of(p, outer), part = size % 2 == 0 ? 2 : size % 3 == 0 ? 3 : 1;
  if (strchr(op->layouts[0], inner) || strchr(op->layouts[1], inner)) {
    p->sizes[(int)outer] = size / part;
    p->sizes[(int)inner] = part;
  }
}

static bool is_wanted(const Writer *w, const Op *op) {
  for (uint32_t i = 0; i <= op->operand_count; i++) {
    const Type *type = value_type(w->m, i ? op->operands[i - 1] : op->results[0]);
    if (type->kind == TYPE_BUFFER || !type->cell_count)
      return false;
  }
  return mlir_choice(w, "named ops", 4) > 0;
}

const Term *mlir_named_product(Writer *w, const Op *op, Terms x) {
  const Type *type = value_type(w->m, op->results[0]);
  const Shape *a = &x.at[0]->shape, *b = &x.at[1]->shape;
  if (!is_wanted(w, op) || !mlir_named_product_converts(x, type->elem) || a->rank != b->rank ||
      memcmp(a->dims, b->dims, (a->rank - 2) * sizeof *a->dims) != 0)
    return NULL;
  Problem p = {{"bmikl", "bklnj", "bminj"}, .to = type->elem};
  name_last_axes(&p, "mk", a, a->rank - 2);
  name_last_axes(&p, "n", b, b->rank - 1);
  p.sizes['b'] = type->cell_count / (p.sizes['m'] * p.sizes['n']);
  p.converts = x.at[0]->elem != p.to || x.at[1]->elem != p.to;
  const NamedOp *named = choose(w, products, &p);
  split_for(&p, named, 'm', 'i');
  split_for(&p, named, 'n', 'j');
  split_for(&p, named, 'k', 'l');
  return write_op(w, named, &p, x.at, mlir_constant(w, term_scalar(p.to), 0), &type->shape);
}

const Term *mlir_named_conv(Writer *w, const Op *op, Terms x) {
  const Type *type = value_type(w->m, op->results[0]);
  const Shape *input = &x.at[0]->shape, *weights = &x.at[1]->shape;
  if (!is_wanted(w, op) || !mlir_named_product_converts(x, type->elem) || input->rank > 5)
    return NULL;
  Problem p = {
      {"bgcxyz", "gfcpqr", "bgfdhw"}, .window = op->attrs.window, input->rank, type->elem, false};
  name_last_axes(&p, "xyz", input, 2);
  name_last_axes(&p, "pqr", weights, 2);
  name_last_axes(&p, "dhw", &type->shape, 2);
  p.sizes['b'] = input->dims[0];
  p.sizes['c'] = weights->dims[1];
  p.sizes['g'] = input->dims[1] / weights->dims[1];
  p.sizes['f'] = weights->dims[0] / p.sizes['g'];
  const NamedOp *named = choose(w, convolutions, &p);
  return named ? write_op(w, named, &p, x.at, mlir_constant(w, term_scalar(p.to), 0), &type->shape)
               : NULL;
}

const Term *mlir_named_pool(Writer *w, const Op *op, const Term *padded, const Term *start) {
  const Type *type = value_type(w->m, op->results[0]);
  const Window *window = op->attrs.window;
  Shape extents = {.rank = type->shape.rank};
  uint32_t first = extents.rank;
  for (uint32_t axis = extents.rank; axis--;) {
    extents.dims[axis] = (uint32_t)window->size[axis];
    first = window->size[axis] > 1 || window->stride[axis] > 1 ? axis : first;
  }
  if (!is_wanted(w, op) || !pools[op->attrs.combine] || !elem_suits_named_ops(type->elem) ||
      extents.rank - first > 3)
    return NULL;
  Problem p = {{"bgxyz", "pqr", "bgdhw"}, .window = window, extents.rank, type->elem, false};
  name_last_axes(&p, "xyz", &padded->shape, first);
  name_last_axes(&p, "pqr", &extents, first);
  name_last_axes(&p, "dhw", &type->shape, first);
  p.sizes['b'] = 1;
  for (uint32_t axis = 0; axis < first; axis++) {
    p.sizes['b'] *= size_of(&p, 'g');
    p.sizes['g'] = type->shape.dims[axis];
  }
  const NamedOp *named = choose(w, pools[op->attrs.combine], &p);
  return named ? write_op(w, named, &p, (const Term *[]){padded, NULL}, start, &type->shape) : NULL;
}
