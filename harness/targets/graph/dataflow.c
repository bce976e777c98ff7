#include "harness/targets/graph/dataflow.h"

#include "harness/targets/graph/indexing.h"
#include "src/ir/clone.h"
#include "src/ir/expand/expand.h"

enum { MOST_OPS = 1 << 17 };

// Ends `to` with the ops of `from`, and gives its yield.
static OpId move_ops(Module *m, RegionId from, RegionId to, const ValueId *arguments) {
  Builder end = builder_at_end(m, to);
  OpId yield = build_statement(&end, OP_YIELD, NULL, 0);
  region_empty_before(m, from, yield, arguments);
  const Op *old = region_terminator(m, from);
  op_set_operands(m, yield, old->operands, old->operand_count);
  return yield;
}

static void switch_to_ifs(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  if (op->region_count == 1) {
    op_replace_by_region(m, id, op->regions[0], NULL);
    return;
  }
  TypeId *types = value_types(m, op->results, op->result_count, m->arena);
  Elem elem = op_elem(m, op);
  Builder b = builder_before(m, id);
  const ValueId *results = NULL;
  for (uint32_t arm = 0; arm + 1 < op->region_count; arm++) {
    ValueId is_arm = build_binary(&b, OP_EQ, op->operands[0], build_const(&b, elem, arm));
    const Op *branch =
        ir_op(m, build_op(&b, &(OpSpec){OP_IF, &is_arm, 1, types, op->result_count, 2, {0}}));
    move_ops(m, op->regions[arm], branch->regions[0], NULL);
    if (arm)
      build_statement(&b, OP_YIELD, branch->results, branch->result_count);
    else
      results = branch->results;
    b = builder_at_end(m, branch->regions[1]);
  }
  move_ops(m, op->regions[op->region_count - 1], b.region, NULL);
  op_replace(m, id, results);
}

static void for_to_while(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  uint32_t count = op->result_count + 1;
  ValueId *x = arena_copy(m->arena, op->operands, op->operand_count * sizeof *x);
  ValueId upper = x[1], step = x[2];
  x[2] = x[0];
  TypeId *types = value_types(m, x + 2, count, m->arena);
  Builder b = builder_before(m, id);
  const Op *loop = ir_op(m, build_op(&b, &(OpSpec){OP_WHILE, x + 2, count, types, count, 2, {0}}));
  for (uint32_t i = 0; i < count; i++) {
    x[2 + i] = region_add_param(m, loop->regions[0], types[i]);
    region_add_param(m, loop->regions[1], types[i]);
  }
  b = builder_at_end(m, loop->regions[0]);
  x[1] = build_binary(&b, OP_LT, x[2], upper);
  build_statement(&b, OP_YIELD, x + 1, count + 1);
  const ValueId *params = ir_region(m, loop->regions[1])->params;
  OpId yield = move_ops(m, op->regions[0], loop->regions[1], params);
  b = builder_before(m, yield);
  x[2] = build_binary(&b, OP_ADD, params[0], step);
  memcpy(x + 3, ir_op(m, yield)->operands, op->result_count * sizeof *x);
  op_set_operands(m, yield, x + 2, count);
  op_replace(m, id, loop->results + 1);
}

static void inline_call(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  RegionId body = ir_func(m, (FuncId)op->attrs.callee)->body;
  Cloner cloner = cloner_new(m, m, m->arena);
  for (uint32_t i = 0; i < op->operand_count; i++)
    cloner_bind(&cloner, ir_region(m, body)->params[i], op->operands[i]);
  Builder b = builder_before(m, id);
  clone_region_ops(&cloner, &b, body);
  for (uint32_t i = 0; i < op->result_count; i++)
    value_replace_uses(m, op->results[i],
                       cloner_value(&cloner, region_terminator(m, body)->operands[i]));
  op_erase(m, id);
}

// The op again, with its operands of the type `from` and such a result in the type `to`.
static ValueId in_type(Expander *e, Elem from, Elem to) {
  const Op *op = e->op;
  ValueId *x = ARENA_ARRAY(e->m->arena, ValueId, op->operand_count);
  OpRule rule = op_table[op->kind].rule;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    bool steers = (op->kind == OP_SELECT && i == 0) || (rule == RULE_SCATTER && i == 1);
    x[i] = ex_operand(e, i);
    x[i] = !steers && (!from || ex_elem(e, x[i]) == from) ? ex_convert(e, x[i], to) : x[i];
  }
  TypeId type = value_type_id(e->m, op->results[0]);
  if (e->result->elem == from && rule != RULE_COMPARE)
    type = type_with_elem(&e->m->types, type, to);
  return ex_convert(e, build_value(&e->b, op->kind, type, x, op->operand_count, &op->attrs),
                    e->result->elem);
}

static ValueId by_formula(Expander *e) {
  ValueId x = ex_operand(e, 0), y = ex_operand(e, 1);
  switch (e->op->kind) {
  case OP_NE:
    return ex_unary(e, OP_NOT, ex_binary(e, OP_EQ, x, y));
  case OP_REM:
    return ex_binary(e, OP_SUB, x, ex_binary(e, OP_MUL, ex_binary(e, OP_DIV, x, y), y));
  case OP_RSQRT:
    return ex_binary(e, OP_DIV, ex_number(e, 1), ex_unary(e, OP_SQRT, x));
  case OP_SILU:
    return ex_binary(e, OP_MUL, x, ex_unary(e, OP_SIGMOID, x));
  default:
    return indexing_rewrite(e);
  }
}

static bool rewrite(Module *m, OpId id, Spelling spelling) {
  const Op *op = ir_op(m, id);
  TypeId type = value_type_id(m, op->results[0]);
  Expander e = {m, builder_before(m, id), op, ir_type(m, type)};
  Elem elem = op_elem(m, op);
  ValueId result = spelling == SPELLING_WIDER
                       ? in_type(&e, elem, elem_is_float(elem) ? ELEM_F32 : ELEM_I32)
                       : by_formula(&e);
  if (!result)
    return false;
  if (value_type_id(m, result) != type)
    result = build_value(&e.b, OP_CAST, type, &result, 1, NULL);
  op_replace(m, id, &result);
  return true;
}

// The expansions of the other composite ops need buffers.
static bool is_formula(const Op *op) {
  OpRule rule = op_table[op->kind].rule;
  return (rule == RULE_ACTIVATION && op->kind != OP_SILU) || rule == RULE_NORM ||
         rule == RULE_BATCH_NORM || rule == RULE_OVER_AXIS || op->kind == OP_SOFTMAX ||
         op->kind == OP_LOG_SOFTMAX;
}

static bool mixes_types(const Module *m, const Op *op) {
  Elem elem = value_type(m, op->results[0])->elem;
  return (op->kind == OP_BATCH_MATMUL || op->kind == OP_CONV) &&
         (operand_type(m, op, 0)->elem != elem || operand_type(m, op, 1)->elem != elem);
}

static bool lower_op(Module *m, OpId id, SpellingRule *rule, ItemSet styles) {
  const Op *op = ir_op(m, id);
  if (mixes_types(m, op)) {
    Expander e = {m, builder_before(m, id), op, value_type(m, op->results[0])};
    op_replace(m, id, (ValueId[]){in_type(&e, ELEM_NONE, e.result->elem)});
    return true;
  }
  Spelling spelling = rule(m, op, styles);
  if (op->kind == OP_FUSED)
    op_replace_by_region(m, id, op->regions[0], NULL);
  else if (op->kind == OP_SWITCH)
    switch_to_ifs(m, id);
  else if (spelling == SPELLING_OWN)
    return true;
  else if (op->kind == OP_FOR)
    for_to_while(m, id);
  else if (op->kind == OP_CALL)
    inline_call(m, id);
  else if (spelling == SPELLING_OTHER_OPS && is_formula(op))
    op_expand(m, id);
  else
    return rewrite(m, id, spelling);
  return true;
}

// The rewrites leave sizes and slices behind that they turned out not to need.
static void erase_leftovers(Module *m, OpId first_new) {
  for (OpId id = ir_op_limit(m); id-- > first_new;) {
    OpKind kind = ir_op(m, id)->kind;
    if ((kind == OP_CONST || kind == OP_DIM || kind == OP_GATHER) && !op_is_erased(m, id) &&
        op_results_unused(m, id))
      op_erase(m, id);
  }
}

const Module *dataflow_lower(Arena *arena, const Module *m, SpellingRule *rule, ItemSet styles,
                             Diag *diag) {
  Module *copy = module_copy(arena, m);
  // New ops get later ids, so the loop comes to them too.
  for (OpId id = 1; id < ir_op_limit(copy); id++) {
    if (id > MOST_OPS) {
      diag_fail(diag, "the program has more than %d ops as a graph", MOST_OPS);
      return NULL;
    }
    if (!op_is_erased(copy, id) && !lower_op(copy, id, rule, styles)) {
      diag_fail(diag, "the target cannot express the op '%s' on these shapes",
                op_table[ir_op(copy, id)->kind].name);
      return NULL;
    }
  }
  erase_leftovers(copy, ir_op_limit(m));
  return copy;
}
