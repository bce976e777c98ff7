// In the dialect of models, a scalar stays in its tensor where nothing needs the number, and a
// branch or loop that such a scalar steers is PyTorch's `cond` or `while_loop`. So the graph stays
// whole.
#include "harness/targets/torch/emit.h"
#include "harness/targets/worker/wire.h"

#define FRESH ".clone(memory_format=torch.contiguous_format)"

static bool is_number_type(const Module *m, ValueId value) {
  return wire_number_type(value_type(m, value)->kind, value_type(m, value)->elem);
}

static bool is_static_tensor(const Module *m, ValueId value) {
  const Type *type = value_type(m, value);
  return type->kind <= TYPE_TENSOR && type->cell_count && !is_number_type(m, value);
}

static bool is_literal(const Module *m, ValueId value) {
  return value_type(m, value)->kind == TYPE_SCALAR && value_op_if(m, value, OP_CONST);
}

// Pure ops on tensors. The only number that it computes is the condition, which may be 0.
static bool is_closed(const Module *m, RegionId region, ValueId condition) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    OpFamily family = op_table[op->kind].family;
    if (family != FAMILY_ELEMENTWISE && family != FAMILY_ARRAY && family != FAMILY_COMPOSITE &&
        op->kind != OP_YIELD)
      return false;
    for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
      ValueId value = i < op->operand_count ? op->operands[i] : op->results[i - op->operand_count];
      bool is_own_condition = value == condition && value_use_count(m, value) == 1;
      if (!is_static_tensor(m, value) && !is_literal(m, value) && !is_own_condition)
        return false;
    }
  }
  return true;
}

static ValueId condition_of(const Module *m, const Op *op) {
  return (op->kind == OP_IF ? op : region_terminator(m, op->regions[0]))->operands[0];
}

static bool can_be_graph(const Emitter *e, const Op *op) {
  const Module *m = e->m;
  if ((op->kind != OP_IF && op->kind != OP_WHILE) || !op->result_count || e->styles & STYLE_SIZES)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!is_static_tensor(m, op->results[i]))
      return false;
  if (op->kind == OP_IF)
    return is_closed(m, op->regions[0], 0) && is_closed(m, op->regions[1], 0);
  const Region *test = ir_region(m, op->regions[0]);
  return test->param_count == op->result_count &&
         memcmp(test->params, ir_op(m, test->last)->operands + 1,
                test->param_count * sizeof *test->params) == 0 &&
         value_region(m, condition_of(m, op)) == op->regions[0] &&
         is_closed(m, op->regions[0], condition_of(m, op)) && is_closed(m, op->regions[1], 0);
}

static bool takes_tensor(const Emitter *e, UseId use) {
  const Op *user = ir_op(e->m, use_op(e->m, use));
  if (user->kind == OP_YIELD)
    user = ir_op(e->m, op_parent(e->m, use_op(e->m, use)));
  else if (op_table[user->kind].family == FAMILY_ELEMENTWISE)
    return true;
  return use_operand_index(e->m, use) == 0 && (user->kind == OP_BROADCAST || can_be_graph(e, user));
}

static bool stays_in_tensor(const Emitter *e, const Op *op) {
  const Module *m = e->m;
  OpFamily family = op_table[op->kind].family;
  bool comes_from_tensor = false;
  if (op->result_count != 1 || !is_number_type(m, op->results[0]) || op->kind == OP_DIM ||
      (family != FAMILY_ELEMENTWISE && family != FAMILY_ARRAY && family != FAMILY_COMPOSITE))
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    comes_from_tensor |= !torch_is_number(e, op->operands[i]);
  FOR_USES(use, m, op->results[0])
    if (!takes_tensor(e, use))
      return false;
  return comes_from_tensor;
}

static void mark_region(Emitter *e, RegionId region) {
  FOR_OPS(id, e->m, region) {
    const Op *op = ir_op(e->m, id);
    if (stays_in_tensor(e, op))
      e->forms[op->results[0]].is_in_tensor = true;
    for (uint32_t i = 0; i < op->region_count; i++)
      mark_region(e, op->regions[i]);
  }
}

void torch_keep_scalars_in_tensors(Emitter *e) {
  FOR_FUNCS(func, e->m)
    mark_region(e, ir_func(e->m, func)->body);
}

bool torch_is_graph_control(const Emitter *e, const Op *op) {
  return op->region_count == 2 && (op->kind == OP_IF || op->kind == OP_WHILE) &&
         e->forms[condition_of(e->m, op)].is_in_tensor;
}

// The tensors from outside that the regions use.
static TermVec captured(Emitter *e, const Op *control) {
  TermVec terms = {0};
  Map seen = {0};
  for (uint32_t region = 0; region < control->region_count; region++)
    FOR_OPS(id, e->m, control->regions[region])
      for (uint32_t i = 0; i < ir_op(e->m, id)->operand_count; i++) {
        ValueId value = ir_op(e->m, id)->operands[i];
        Term term = e->terms[value];
        if (value_region(e->m, value) != control->regions[region] && !is_literal(e->m, value) &&
            !e->forms[value].is_absorbed && !(*map_slot(e->arena, &seen, (uintptr_t)term))++)
          VEC_PUSH(e->arena, &terms, term);
      }
  return terms;
}

// PyTorch takes no two that share storage, and wants the same strides on every path.
static Term fresh_tuple(Emitter *e, Terms terms) {
  Text text = {.arena = e->arena};
  for (uint32_t i = 0; i < terms.count; i++)
    text_printf(&text, "%s%s" FRESH ",", i ? " " : "", terms.at[i]);
  return arena_printf(e->arena, "(%s)", text_string(&text));
}

static Term define(Emitter *e, RegionId region, Terms outside, bool is_test) {
  Variables params = torch_variables(e, ir_region(e->m, region)->param_count);
  Term name = torch_fresh_name(e);
  text_printf(torch_line(e), "def %s(%s%s%s):\n", name,
              torch_join(e, (Terms){params.names, params.count}),
              params.count && outside.count ? ", " : "", torch_join(e, outside));
  e->depth++;
  Terms yielded = {torch_region(e, region, params.names),
                   region_terminator(e->m, region)->operand_count};
  text_printf(torch_line(e), "return %s\n", is_test ? yielded.at[0] : fresh_tuple(e, yielded));
  e->depth--;
  return name;
}

const Term *torch_graph_control(Emitter *e, const Op *op, Terms operands) {
  TermVec found = captured(e, op);
  Terms outside = {found.at, found.count};
  Term first = define(e, op->regions[0], outside, op->kind == OP_WHILE);
  Term second = define(e, op->regions[1], outside, false);
  Variables results = torch_variables(e, op->result_count);
  Text *out = torch_line(e);
  text_printf(out, "%s, = torch.ops.higher_order.",
              torch_join(e, (Terms){results.names, results.count}));
  if (op->kind == OP_IF)
    text_printf(out, "cond(%s, %s, %s", operands.at[0], first, second);
  else
    text_printf(out, "while_loop(%s, %s, %s", first, second, fresh_tuple(e, operands));
  text_printf(out, ", %s)\n", fresh_tuple(e, outside));
  return results.names;
}
