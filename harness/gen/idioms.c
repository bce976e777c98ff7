// Shapes that passes look for, and that independent random choices would almost never give.
#include "harness/gen/rules.h"

static ValueId latest(const Gen *g, uint32_t since) {
  return g->pool.count > since ? VEC_LAST(&g->pool) : 0;
}

// A value that is likely to hold corners: a constant, or one of the arguments of @main. May be 0.
static ValueId corner_value(Gen *g) {
  TypeId type = gen_one_in(g, 3) ? gen_cells_type(g, KINDS_TENSOR, ELEMS_NUMBER) : 0;
  if (type)
    return gen_corners(g, type);
  ValueId value = g->pool.count ? g->pool.at[gen_below(g, min_u64(g->pool.count, 5))] : 0;
  return gen_in_scope(g, value) ? value : 0;
}

// (x + y) - y, and (x + 1) + 2.
static void add_second_binary(Gen *g, const Op *first, OpKind kind, ValueId subject) {
  ValueId other = first->operands[gen_one_in(g, 4) ? 0 : first->operand_count - 1];
  if (value_op_if(g->m, other, OP_CONST) && !gen_one_in(g, 3))
    other = gen_constant(g, value_type_id(g->m, other));
  else if (gen_one_in(g, first->operand_count + 1) ||
           (first->operand_count == 1 && gen_one_in(g, 2)))
    other = gen_partner(g, subject);
  if (gen_one_in(g, 4))
    gen_binary(g, kind, other, subject);
  else
    gen_binary(g, kind, subject, other);
}

static void add_second(Gen *g, const Op *first, OpKind kind) {
  OpRule rule = op_table[kind].rule, first_rule = op_table[first->kind].rule;
  bool puts_back = (rule == RULE_INSERT || rule == RULE_INSERT_SLICE) && kind != first->kind;
  ValueId subject = first->result_count && !puts_back ? first->results[0] : first->operands[0];
  if (gen_one_in(g, 2))
    gen_interlude(g, first->operand_count && gen_one_in(g, 2) ? first->operands[0] : subject);
  if ((rule == RULE_BINARY || rule == RULE_COMPARE) &&
      (first_rule == RULE_UNARY || first_rule == RULE_BINARY)) {
    if (gen_allows_on(g, kind, subject))
      add_second_binary(g, first, kind, subject);
    return;
  }
  g->focus = gen_in_scope(g, subject) ? subject : 0;
  gen_rule(g, kind);
}

// An op and then one that undoes, repeats or looks through it.
void gen_round_trip_rule(Gen *g, OpKind kind) {
  // clang-format off
  static const OpKind pairs[][2] = {
      {OP_ADD, OP_SUB}, {OP_SUB, OP_ADD}, {OP_NEG, OP_ADD}, {OP_NEG, OP_SUB}, {OP_MUL, OP_DIV},
      {OP_DIV, OP_MUL}, {OP_SHL, OP_SHR}, {OP_SHL, OP_USHR}, {OP_MIN, OP_MAX}, {OP_AND, OP_OR},
      {OP_LT, OP_NOT}, {OP_GE, OP_NOT}, {OP_EQ, OP_NOT}, {OP_ULE, OP_NOT}, {OP_NEG, OP_ABS},
      {OP_NEG, OP_MUL}, {OP_NEG, OP_DIV}, {OP_SUB, OP_NEG}, {OP_NOT, OP_AND}, {OP_NOT, OP_OR},
      {OP_MAX, OP_LT}, {OP_AND, OP_ULT}, {OP_REM, OP_GE}, {OP_UREM, OP_LE}, {OP_SHR, OP_GT},
      {OP_INSERT, OP_EXTRACT}, {OP_FROM_ELEMENTS, OP_EXTRACT}, {OP_BROADCAST, OP_EXTRACT},
      {OP_EXTRACT, OP_INSERT}, {OP_INSERT_SLICE, OP_EXTRACT_SLICE}, {OP_CONCAT, OP_EXTRACT_SLICE},
      {OP_EXTRACT_SLICE, OP_INSERT_SLICE}, {OP_BROADCAST, OP_EXTRACT_SLICE},
      {OP_TRANSPOSE, OP_REDUCE}, {OP_RESHAPE, OP_REDUCE}, {OP_MATMUL, OP_CONVERT},
      {OP_TO_BUFFER, OP_TO_TENSOR}, {OP_TO_TENSOR, OP_TO_BUFFER}, {OP_STORE, OP_LOAD},
      {OP_LOAD, OP_STORE}, {OP_FILL, OP_LOAD}, {OP_REF_WRITE, OP_REF_READ},
      {OP_REF_NEW, OP_REF_READ}, {OP_LIST, OP_LIST_GET}, {OP_LIST, OP_LIST_LEN},
      {OP_LIST_SET, OP_LIST_GET}, {OP_TUPLE, OP_PROJECT}, {OP_CONSTRUCT, OP_MATCH},
      {OP_FUNC_REF, OP_APPLY}, {OP_IF, OP_IF},
  };
  // clang-format on
  const OpKind *pair = pairs[gen_below(g, COUNT_OF(pairs))];
  bool repeat = !gen_one_in(g, 3);
  uint32_t family = gen_below(g, 8);
  // Every pair of types is a case of its own, so conversions need many tries.
  if (repeat && !family)
    kind = gen_one_in(g, 2) ? OP_CONVERT : OP_UCONVERT;
  else if (repeat)
    kind = family < 5 ? gen_family_op(g, FAMILY_ELEMENTWISE, FAMILY_ELEMENTWISE)
                      : gen_family_op(g, FAMILY_ARRAY, FAMILY_BUFFER);
  else
    kind = pair[0];
  // Peepholes want constants, and go wrong on the corner values.
  uint8_t usual = g->chances[CHANCE_CONST_OPERAND];
  g->chances[CHANCE_CONST_OPERAND] = 45;
  g->focus = op_table[kind].family == FAMILY_ELEMENTWISE && gen_one_in(g, 2) ? corner_value(g) : 0;
  Run run = gen_start_run(g);
  gen_rule(g, kind);
  gen_end_run(g, &run);
  g->chances[CHANCE_CONST_OPERAND] = usual;
  const Op *first = run.size ? ir_op(g->m, run.last) : NULL;
  if (!first || first->kind != kind || !(first->operand_count + first->result_count))
    return;
  // Any two element-wise ops may make a peephole, if they share an operand or have constants.
  if (repeat && op_table[kind].rule < RULE_CONVERT && gen_one_in(g, 2))
    kind = gen_family_op(g, FAMILY_ELEMENTWISE, FAMILY_ELEMENTWISE);
  else if (op_table[kind].rule == RULE_CONVERT)
    kind = gen_one_in(g, 2) ? OP_CONVERT : OP_UCONVERT;
  uint32_t before = g->pool.count;
  add_second(g, first, repeat ? kind : pair[1]);
  if (latest(g, before))
    gen_fact(g, latest(g, before))->watched = true;
}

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
  uint32_t count = gen_one_in(g, 3) ? gen_between(g, 3, 5) : 2;
  Values sums = {0};
  for (uint32_t i = 0; i < count; i++) {
    uint32_t inner = gen_matrix_dim(g, max_u64(dims[0], dims[1]));
    ValueId left = matrix(g, type, dims[0], inner);
    ValueId product = gen_matmul(g, left, matrix(g, type, inner, dims[1]), count);
    values_add(&sums, product);
    gen_fact(g, product)->used = true;
    if (gen_one_in(g, 2))
      between_members(g, product);
    while (sums.count > 1 && (i + 1 == count || gen_one_in(g, 2))) {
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
  Values others = {0}, products = {0};
  for (uint32_t i = 0; i < 3; i++) {
    values_add(&others, left ? matrix(g, type, dims[1], extent) : matrix(g, type, extent, dims[0]));
    extent += gen_one_in(g, 6);
  }
  for (uint32_t count = gen_between(g, 8, 10); products.count < count;) {
    ValueId other = others.at[gen_below(g, others.count)];
    if (products.count && dims[0] == dims[1] && gen_one_in(g, 12))
      other = products.at[gen_below(g, products.count)];
    ValueId product = left ? gen_matmul(g, shared, other, 1) : gen_matmul(g, other, shared, 1);
    values_add(&products, product);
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

// With OP_FUSED, the chain stands in a fused region.
void gen_chain_rule(Gen *g, OpKind kind) {
  ValueId x = gen_find_among(g, gen_one_in(g, 6) ? KINDS_CELLS : KINDS_ARRAY, ELEMS_ALL);
  if (!gen_allows_on(g, OP_ADD, x))
    return;
  const Type *type = gen_type_of(g, x);
  Values partners = {0};
  for (uint32_t count = gen_between(g, 2, 4); count; count--)
    values_add(&partners, gen_partner(g, x));
  OpId fused = 0;
  Scope scope = {0};
  // A guard on a buffer may need `alloc`, which a fused region cannot hold.
  if (kind == OP_FUSED && !(type->kind == TYPE_BUFFER && g->profile.avoided) &&
      (type->kind != TYPE_BUFFER || (gen_has(g, FEATURE_BROADCASTING) &&
                                     gen_allows_on(g, OP_MIN, x) && gen_allows_on(g, OP_MAX, x)))) {
    fused = gen_op(g, &(OpSpec){.kind = kind, .region_count = 1});
    scope = gen_enter(g, ir_op(g->m, fused)->regions[0]);
  }
  uint32_t first = g->pool.count;
  Values ends = {1, {x}};
  for (uint32_t i = 0; i < partners.count; i++) {
    if (i && gen_one_in(g, 3))
      values_add(&ends, ends.at[gen_below(g, 2) * (ends.count - 1)]);
    ValueId *end = &ends.at[ends.count - 1];
    *end = gen_step(g, *end, partners.at[i]);
    OpKind unary = gen_one_in(g, 4) ? gen_kind_for(g, RULE_UNARY, 0, *end) : OP_KIND_COUNT;
    ValueId changed = unary != OP_KIND_COUNT ? gen_unary(g, unary, *end) : 0;
    *end = changed ? changed : *end;
    if (!fused && gen_one_in(g, 3))
      gen_interlude(g, gen_one_in(g, 2) ? x : partners.at[i]);
  }
  if (fused)
    gen_tame_all(g, &ends);
  bool joins = type->shape.rank && ends.count > 1 && !gen_one_in(g, 3);
  ValueId joined = joins ? gen_concat(g, &ends, gen_below(g, type->shape.rank)) : 0;
  if (fused) {
    ends = joined ? (Values){1, {joined}} : ends;
    Types types = gen_types_of(g, ends.at, ends.count);
    gen_leave(g, scope, &ends);
    gen_close(g, fused, &types);
  }
  if (joined && latest(g, first) && gen_one_in(g, 2))
    gen_step(g, latest(g, first), 0);
}
