// Ops that are defined, or do not trap, only because of the control flow around them. A pass must
// not run them early.
#include "harness/gen/rules.h"

// y is from 1 to 3 here, which `nonzero` says; outside, it may be 0.
static ValueId risky_op(Gen *g, OpKind division, ValueId x, ValueId y, ValueId nonzero) {
  if (gen_has_op(g, OP_ASSERT) && gen_one_in(g, 3)) {
    gen_effect(g, OP_ASSERT, &nonzero, 1, &(Attrs){.code = 2});
    if (gen_one_in(g, 2))
      return x;
  }
  return gen_tame(g, gen_emit(g, division, 0, (ValueId[]){x, y}, 2, NULL, RANGE_ANY));
}

static ValueId under_branch(Gen *g, OpKind division, ValueId x, ValueId y, ValueId nonzero) {
  TypeId type = value_type_id(g->m, x);
  OpId branch = gen_open_if(g, nonzero);
  Scope scope = gen_enter_arm(g, branch, 0);
  gen_leave(g, scope, &(Values){1, {risky_op(g, division, x, y, nonzero)}});
  scope = gen_enter_arm(g, branch, 1);
  gen_leave(g, scope, &(Values){1, {gen_tame_value(g, type)}});
  gen_close(g, branch, &(Types){1, {type}});
  return ir_op(g->m, branch)->results[0];
}

void gen_guarded_op_rule(Gen *g, OpKind kind) {
  static const OpKind divisions[] = {OP_DIV, OP_REM, OP_UDIV, OP_UREM};
  OpKind division = divisions[gen_below(g, COUNT_OF(divisions))];
  ValueId x = gen_subject(g, division, KINDS_SCALAR);
  Elem elem = x ? value_type_id(g->m, x) : ELEM_NONE;
  if (!elem_in(elem, g->counting) || !gen_can_nest(g))
    return;
  x = gen_tame(g, x);
  ValueId y = gen_confine(g, gen_value(g, elem), 0, 3), zero = gen_small(g, elem, 0);
  ValueId nonzero = gen_binary(g, gen_one_in(g, 2) ? OP_NE : OP_GT, y, zero);
  if (!nonzero)
    return;
  if (kind == OP_IF) {
    under_branch(g, division, x, y, nonzero);
    return;
  }
  if (!gen_allows(g, OP_FOR, TYPE_SCALAR, elem))
    return;
  // The loop guards the op by running y times, or holds the branch that guards it.
  bool holds_branch = gen_has_op(g, OP_IF) && gen_one_in(g, 2);
  Span span = {.lower = zero, .upper = holds_branch ? gen_small(g, elem, 2) : y, .trips = 3};
  span.step = gen_small(g, elem, 1);
  Loop loop;
  gen_open_for_over(g, &loop, span, &(Values){1, {x}});
  ValueId value = (holds_branch ? under_branch : risky_op)(g, division, x, y, nonzero);
  Values next = {1, {gen_tame(g, gen_step(g, loop.params.at[0], value))}};
  gen_close_for(g, &loop, &next);
}

static void show_progress(Gen *g, ValueId object) {
  if (object && gen_one_in(g, 2))
    gen_write_to(g, object);
  else
    gen_rule(g, gen_one_in(g, 4) ? OP_ASSERT : OP_PRINT);
}

// An assert that may fail, between effects that show how far the run got. In a loop, it is the same
// on every trip.
void gen_trap_rule(Gen *g, OpKind kind) {
  ValueId condition = g->may_trap ? gen_condition(g) : 0;
  if (!condition)
    return;
  ValueId object = gen_find_among(g, KINDS_MUTABLE, ELEMS_ALL);
  Loop loop;
  bool loops = gen_has(g, FEATURE_RESULTLESS_CONTROL) && !gen_one_in(g, 4) &&
               gen_open_for(g, &loop, &(Values){0}, 4, gen_one_in(g, 2) ? 0 : 2);
  show_progress(g, object);
  gen_effect(g, kind, &condition, 1, &(Attrs){.code = gen_between(g, 1, 9)});
  if (gen_one_in(g, 2))
    show_progress(g, object);
  if (loops)
    gen_close_for(g, &loop, &(Values){0});
}
