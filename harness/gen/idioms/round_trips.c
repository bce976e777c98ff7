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

static ValueId constant_like(Gen *g, ValueId model) {
  TypeId type = value_type_id(g->m, model);
  if (!type_id_is_scalar(type) && gen_has(g, FEATURE_BROADCASTING) &&
      gen_chance(g, CHANCE_BROADCAST))
    type = gen_reshaped(g, type, gen_narrower_shape(g, ir_type(g->m, type)->shape));
  return gen_constant(g, type);
}

// (x + 1) + 2, -x * -y, and (x + y) - y.
static void add_second_binary(Gen *g, const Op *first, OpKind kind, ValueId subject) {
  ValueId other = first->operands[gen_one_in(g, 4) ? 0 : first->operand_count - 1];
  if (value_op_if(g->m, other, OP_CONST) && !gen_one_in(g, 3))
    other = constant_like(g, other);
  else if (first->operand_count == 1 && gen_one_in(g, 2))
    other = gen_unary(g, first->kind, gen_other(g, other));
  else if (gen_one_in(g, first->operand_count + 1))
    other = gen_any_partner(g, subject);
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

// Peepholes want constants, and go wrong on corner values, on shapes that differ, and on indices
// that they take to be known. Rare choices meet only if one pair makes all of a kind often.
static void press_chances(Gen *g) {
  uint8_t *chances = g->chances;
  chances[CHANCE_CONST_OPERAND] = 45;
  switch (gen_below(g, 5)) {
  case 0:
    chances[CHANCE_CONST_OPERAND] = chances[CHANCE_SPLAT] = chances[CHANCE_EXTREME_CONST] = 85;
    chances[CHANCE_NEUTRAL_CONST] = 15;
    break;
  case 1:
    chances[CHANCE_CONST_OPERAND] = chances[CHANCE_SPLAT] = chances[CHANCE_CONST_INDEX] = 80;
    chances[CHANCE_BROADCAST] = chances[CHANCE_STRETCHED] = 60;
    break;
  case 2:
    chances[CHANCE_WRITE_BETWEEN] = chances[CHANCE_ON_BUFFER] = 85;
    break;
  default:
    break;
  }
}

// Distinct elements, and long enough for a part of a part to lie anywhere. May be 0.
static ValueId roomy_array(Gen *g, OpKind kind) {
  KindSet kinds = op_table[kind].family == FAMILY_BUFFER ? KINDS_BUFFER : KINDS_TENSOR;
  TypeId type = gen_cells_type(g, kinds, ELEMS_NUMBER);
  if (!type)
    return 0;
  Shape shape = {1, {gen_between(g, 5, 9)}};
  if (gen_one_in(g, 3))
    shape = (Shape){2, {gen_between(g, 3, 4), 4}};
  return gen_value(g, gen_reshaped(g, type, shape));
}

// What the first op works on, or 0 for anything.
static ValueId first_subject(Gen *g, OpKind kind) {
  OpRule rule = op_table[kind].rule;
  if (rule == RULE_VIEW_SLICE || rule == RULE_EXTRACT_SLICE || rule == RULE_INSERT_SLICE)
    return gen_one_in(g, 2) ? roomy_array(g, kind) : 0;
  if (op_table[kind].family != FAMILY_ELEMENTWISE)
    return 0;
  // A write between two ops on buffers keeps them apart.
  ValueId buffer = gen_chance(g, CHANCE_ON_BUFFER) && gen_has(g, FEATURE_BUFFER_MATH)
                       ? gen_find_kind(g, TYPE_BUFFER)
                       : 0;
  return buffer ? buffer : gen_one_in(g, 4) ? 0 : corner_value(g);
}

static void write_pair(Gen *g, const OpKind kinds[2]) {
  bool computes = op_table[kinds[0]].family == FAMILY_ELEMENTWISE;
  g->focus = first_subject(g, kinds[0]);
  Run run = gen_start_run(g);
  gen_rule(g, kinds[0]);
  gen_end_run(g, &run);
  const Op *first = run.size ? ir_op(g->m, run.last) : NULL;
  if (!first || first->kind != kinds[0] || !(first->operand_count + first->result_count))
    return;
  uint32_t before = g->pool.count;
  add_second(g, first, kinds[1]);
  if (g->pool.count > before)
    gen_fact(g, VEC_LAST(&g->pool))->watched = true;
  // An extreme constant often swallows what came before it.
  if (computes && first->result_count && gen_one_in(g, 3))
    gen_fact(g, first->results[0])->watched = true;
}

void gen_round_trip_rule(Gen *g, OpKind kind) {
  (void)kind;
  OpKind kinds[2];
  draw_kinds(g, kinds);
  uint8_t usual[CHANCE_COUNT];
  memcpy(usual, g->chances, sizeof usual);
  press_chances(g);
  write_pair(g, kinds);
  memcpy(g->chances, usual, sizeof usual);
}

// Several ops, each of which brings many corners together with one constant that a pass can see.
void gen_corner_meeting_rule(Gen *g, OpKind kind) {
  ValueId x = corner_value(g);
  if (!x || gen_type_of(g, x)->kind > TYPE_TENSOR || gen_type_of(g, x)->elem == ELEM_BOOL ||
      gen_is_bounded(g, gen_type_of(g, x)->elem))
    return;
  Elem elem = gen_type_of(g, x)->elem;
  TypeId type = gen_has(g, FEATURE_BROADCASTING) ? elem : value_type_id(g->m, x);
  for (uint32_t count = gen_between(g, 2, 4); count; count--) {
    kind = gen_kind_for(g, gen_one_in(g, 5) ? RULE_COMPARE : RULE_BINARY, 0, x);
    if (kind == OP_KIND_COUNT)
      return;
    ValueId corner = gen_splat(g, type, gen_corner_cell(g, elem));
    ValueId y = gen_one_in(g, 5) ? gen_binary(g, kind, corner, x) : gen_binary(g, kind, x, corner);
    if (y)
      gen_fact(g, y)->watched = true;
  }
}
