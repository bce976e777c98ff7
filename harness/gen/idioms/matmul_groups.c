// Matmuls that a pass may batch: sums of them, and many that share a side.
#include "harness/gen/rules.h"

static ValueId matrix(Gen *g, TypeId like, uint32_t rows, uint32_t columns) {
  return gen_value(g, gen_reshaped(g, like, (Shape){2, {rows, columns}}));
}

// Between members, a write may hit an operand or a product.
static void between_members(Gen *g, ValueId product) {
  const Op *op = ir_op(g->m, value_op(g->m, product));
  gen_fact(g, product)->used = true;
  gen_interlude(g, gen_one_in(g, 2) ? product : op->operands[gen_below(g, 2)]);
  gen_fact(g, product)->used = true;
}

void gen_matmul_sum_rule(Gen *g, OpKind kind) {
  (void)kind;
  TypeId type = gen_matrix_type(g);
  if (!type)
    return;
  const uint32_t *dims = ir_type(g->m, type)->shape.dims;
  uint32_t count = gen_takes_outsize(g, 2) ? gen_excess(g, 32)
                   : gen_one_in(g, 3)      ? (uint32_t)gen_between(g, 3, 5)
                                           : 2;
  // One member may only broadcast to the shape of the others.
  bool has_narrow = gen_has(g, FEATURE_BROADCASTING) && gen_chance(g, CHANCE_BROADCAST);
  uint32_t narrow = has_narrow ? gen_below(g, 2 * count) : UINT32_MAX;
  Values sums = {0};
  for (uint32_t i = 0; i < count; i++) {
    uint32_t inner = gen_matrix_dim(g, max_u64(dims[0], dims[1]));
    ValueId left = matrix(g, type, narrow == 2 * i ? 1 : dims[0], inner);
    ValueId right = matrix(g, type, inner, narrow == 2 * i + 1 ? 1 : dims[1]);
    ValueId product = gen_matmul(g, left, right, count);
    values_add(&sums, product);
    gen_fact(g, product)->used = true;
    if (gen_one_in(g, count > 5 ? count : 2))
      between_members(g, product);
    while (sums.count > 1 && (i + 1 == count || sums.count == MAX_GROUP || gen_one_in(g, 2))) {
      ValueId sum = gen_binary(g, OP_ADD, sums.at[sums.count - 2], sums.at[sums.count - 1]);
      if (!sum)
        return;
      sums.at[--sums.count - 1] = sum;
      gen_fact(g, sum)->used = i + 1 < count;
    }
  }
}

void gen_matmul_side_rule(Gen *g, OpKind kind) {
  (void)kind;
  TypeId type = gen_matrix_type(g);
  if (!type || ir_type(g->m, type)->cell_count > 16 || g->frame.trips > 4)
    return;
  const uint32_t *dims = ir_type(g->m, type)->shape.dims;
  ValueId shared = gen_value(g, type), again = shared, total = 0;
  bool left = gen_one_in(g, 2);
  gen_guard_product(g, &shared, &again, dims[left] * 4);
  uint32_t extent = gen_between(g, 1, 2);
  Values others = {0};
  IdVec products = {0};
  for (uint32_t i = 0; i < 3; i++) {
    values_add(&others, left ? matrix(g, type, dims[1], extent) : matrix(g, type, extent, dims[0]));
    extent += gen_one_in(g, 6);
  }
  uint32_t count = gen_takes_outsize(g, 1) ? gen_excess(g, 32) : 8 + gen_below(g, 3);
  while (products.count < count) {
    ValueId other = others.at[gen_below(g, others.count)];
    if (products.count && dims[0] == dims[1] && gen_one_in(g, 12))
      other = products.at[gen_below(g, products.count)];
    ValueId product = left ? gen_matmul(g, shared, other, 1) : gen_matmul(g, other, shared, 1);
    VEC_PUSH(g->scratch, &products, product);
    if (gen_one_in(g, 6))
      between_members(g, product);
  }
  // Subtraction keeps them all live without making a sum of products.
  for (uint32_t i = 0; i < products.count; i++) {
    bool same_type = total && value_type_id(g->m, total) == value_type_id(g->m, products.at[i]);
    total = same_type ? gen_binary(g, OP_SUB, products.at[i], total) : products.at[i];
    gen_fact(g, products.at[i])->used = same_type;
  }
}
