// What a compiler of structured ops tiles, fuses and vectorizes: a product, window or fold on a
// tensor of a usual type, between element-wise ops.
#include "harness/gen/wide/wide.h"

// Each element combined with its own index.
static ValueId with_indices(Gen *g, ValueId x) {
  const Type *type = gen_type_of(g, x);
  uint32_t axis = gen_below(g, type->shape.rank);
  if (!elem_in(type->elem, g->counting) || !gen_allows_on(g, OP_IOTA, x))
    return x;
  ValueId indices = gen_emit(g, OP_IOTA, value_type_id(g->m, x), NULL, 0, &(Attrs){.axis = axis},
                             range_between(type->elem, 0, type->shape.dims[axis], 0));
  ValueId both = gen_binary(g, gen_one_in(g, 2) ? OP_XOR : OP_ADD, x, indices);
  return both ? both : x;
}

static Shape shape_for(Gen *g, OpKind kind) {
  bool is_image = kind == OP_CONV || kind == OP_POOL;
  Shape shape = {.rank = kind == OP_MATMUL ? 2
                         : is_image        ? gen_between(g, 3, 4)
                                           : gen_between(g, 1 + (kind == OP_BATCH_MATMUL), 3)};
  for (uint32_t axis = shape.rank, cells = 1; axis--; cells *= shape.dims[axis]) {
    uint32_t dim =
        gen_one_in(g, is_image && axis < 2 ? 2 : 6) ? 1 : gen_between(g, 2, shape.rank > 2 ? 4 : 6);
    shape.dims[axis] = cells * dim <= MAX_CELLS / 2 ? dim : 1;
  }
  return shape;
}

static void add_product(Gen *g, ValueId a) {
  const Type *type = gen_type_of(g, a);
  Shape shape = {2, {type->shape.dims[1], gen_between(g, 1, 4)}};
  gen_matmul(g, a, gen_tensor(g, type->elem, shape), 2);
}

void gen_structured_rule(Gen *g, OpKind kind) {
  static const OpKind kinds[] = {OP_MATMUL, OP_MATMUL, OP_BATCH_MATMUL, OP_CONV,      OP_CONV,
                                 OP_CONV,   OP_POOL,   OP_POOL,         OP_REDUCE,    OP_REDUCE,
                                 OP_REDUCE, OP_PAD,    OP_SCAN,         OP_TRANSPOSE, OP_ARGMAX,
                                 OP_GATHER, OP_FLIP};
  static const Elem usual[] = {ELEM_I8, ELEM_I32, ELEM_I32, ELEM_F32};
  kind = kinds[gen_below(g, COUNT_OF(kinds))];
  Elem elem = gen_one_in(g, 3) ? gen_elem(g, TYPE_TENSOR, op_table[kind].elems)
                               : usual[gen_below(g, COUNT_OF(usual))];
  if (!elem || !gen_allows(g, kind, TYPE_TENSOR, elem))
    return;
  ValueId x = gen_tensor(g, elem, shape_for(g, kind));
  if (value_op_if(g->m, x, OP_CONST) || gen_one_in(g, 3))
    x = gen_step(g, x, gen_find(g, elem));
  x = gen_one_in(g, kind == OP_REDUCE ? 2 : 3) ? with_indices(g, x) : x;
  uint32_t before = g->pool.count;
  g->focus = kind == OP_MATMUL ? 0 : x;
  if (kind == OP_MATMUL)
    add_product(g, x);
  else
    gen_rule(g, kind);
  x = g->pool.count > before ? VEC_LAST(&g->pool) : 0;
  for (uint32_t left = x ? gen_below(g, 3) : 0; left; left--)
    x = gen_step(g, x, 0);
  if (x)
    gen_fact(g, x)->watched = true;
}
