// Two ops in a row that a peephole might take for one, or for none.
#include "harness/gen/rules.h"

// An op, and one that undoes it or looks through it.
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

// A value that is likely to hold corners: a constant, or one of the arguments of @main. May be 0.
static ValueId corner_value(Gen *g) {
  TypeId type = gen_one_in(g, 2) ? gen_cells_type(g, KINDS_TENSOR, ELEMS_NUMBER) : 0;
  if (type)
    return gen_corners(g, type);
  ValueId value = g->pool.count ? g->pool.at[gen_below(g, min_u64(g->pool.count, 5))] : 0;
  return gen_in_scope(g, value) ? value : 0;
}

// (x + 1) + 2, -x * -y, and (x + y) - y.
static void add_second_binary(Gen *g, const Op *first, OpKind kind, ValueId subject) {
  ValueId other = first->operands[gen_one_in(g, 4) ? 0 : first->operand_count - 1];
  if (value_op_if(g->m, other, OP_CONST) && !gen_one_in(g, 3))
    other = gen_constant(g, value_type_id(g->m, other));
  else if (first->operand_count == 1 && gen_one_in(g, 2))
    other = gen_unary(g, first->kind, gen_other(g, other));
  else if (gen_one_in(g, first->operand_count + 1))
    other = gen_partner(g, subject);
  if (!other)
    return;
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

static OpKind any_convert(Gen *g) {
  return gen_one_in(g, 2) ? OP_CONVERT : OP_UCONVERT;
}

static void draw_kinds(Gen *g, OpKind kinds[2]) {
  uint32_t way = gen_below(g, 12);
  if (way < 4) {
    memcpy(kinds, pairs[gen_below(g, COUNT_OF(pairs))], sizeof *pairs);
  } else if (way == 4) {
    // Every three types are a case of their own, so conversions need many tries.
    kinds[0] = any_convert(g);
    kinds[1] = any_convert(g);
  } else if (way < 9) {
    // Any two element-wise ops may make a peephole, if they share an operand or have constants.
    kinds[0] = gen_family_op(g, FAMILY_ELEMENTWISE, FAMILY_ELEMENTWISE);
    kinds[1] =
        gen_one_in(g, 2) ? kinds[0] : gen_family_op(g, FAMILY_ELEMENTWISE, FAMILY_ELEMENTWISE);
  } else {
    kinds[0] = kinds[1] = gen_family_op(g, FAMILY_ARRAY, FAMILY_BUFFER);
  }
}

void gen_round_trip_rule(Gen *g, OpKind kind) {
  (void)kind;
  OpKind kinds[2];
  draw_kinds(g, kinds);
  // Peepholes want constants, and go wrong on the corner values.
  uint8_t usual = g->chances[CHANCE_CONST_OPERAND];
  g->chances[CHANCE_CONST_OPERAND] = 45;
  bool computes = op_table[kinds[0]].family == FAMILY_ELEMENTWISE;
  g->focus = computes && !gen_one_in(g, 3) ? corner_value(g) : 0;
  Run run = gen_start_run(g);
  gen_rule(g, kinds[0]);
  gen_end_run(g, &run);
  g->chances[CHANCE_CONST_OPERAND] = usual;
  const Op *first = run.size ? ir_op(g->m, run.last) : NULL;
  if (!first || first->kind != kinds[0] || !(first->operand_count + first->result_count))
    return;
  uint32_t before = g->pool.count;
  add_second(g, first, kinds[1]);
  if (g->pool.count > before)
    gen_fact(g, VEC_LAST(&g->pool))->watched = true;
}
