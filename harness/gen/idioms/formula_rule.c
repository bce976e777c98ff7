// The ops of formula.h, spelled out.
#include "harness/gen/formula.h"
#include "harness/gen/rules.h"

static ValueId make_step(void *context, OpKind kind, ValueId x, ValueId y, Elem elem,
                         int32_t number) {
  Gen *g = context;
  if (kind == OP_CONST)
    return gen_small(g, elem, number);
  if (op_table[kind].rule == RULE_CONVERT)
    return gen_convert(g, kind, x, elem);
  return y ? gen_binary(g, kind, x, y) : gen_unary(g, kind, x);
}

void gen_formula_rule(Gen *g, OpKind kind) {
  (void)kind;
  // Those on integers have more corners.
  FormulaId id = gen_below(g, gen_one_in(g, 2) ? FORMULA_CARRY : FORMULA_COUNT);
  ValueId x = gen_find_among(g, KINDS_SCALAR, formulas[id].elems);
  if (!gen_can_compute(g, formulas[id].plain_op, x))
    return;
  Elem elem = gen_type_of(g, x)->elem;
  x = gen_chance(g, CHANCE_CONST_OPERAND) ? gen_constant(g, elem) : x;
  ValueId y = gen_guard_right(g, formulas[id].plain_op, gen_partner(g, x));
  // The steps are not offered, so that they stay the formula's own.
  Scope steps = {g->at, g->pool.count};
  ValueId result = formula_make(id, elem, x, y, make_step, g);
  gen_forget(g, steps);
  gen_offer(g, result);
}
