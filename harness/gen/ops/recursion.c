// Recursive functions and closures. Each caps its own depth parameter, so any argument is safe:
//   depth = min(n, 3);  if depth > 0 { ...; next(depth - 1, ...); ... } else { ... }
// Half of them test the opposite, and recur in the second arm.
#include "harness/gen/rules.h"

enum { MAX_RING = 3 };

typedef struct Recursion {
  Types params, results;
  uint32_t depth_param, max_depth, calls;
  uint32_t extra_size; // the ops that @main adds around its recursion
} Recursion;

static const OpKind caps[] = {OP_AND, OP_MIN, OP_UMIN};

Elem gen_depth_elem(Gen *g) {
  Elem elem = gen_elem(g, TYPE_SCALAR, g->counting);
  bool possible =
      gen_has(g, FEATURE_RECURSION) && gen_has_op(g, OP_IF) &&
      gen_can_make(g, TYPE_SCALAR, ELEM_BOOL) && gen_allows(g, OP_MIN, TYPE_SCALAR, elem) &&
      gen_allows(g, OP_GT, TYPE_SCALAR, elem) && gen_allows(g, OP_SUB, TYPE_SCALAR, elem);
  return possible ? elem : ELEM_NONE;
}

static Recursion draw_recursion(Gen *g, const Types *params, uint32_t depth_param) {
  Recursion r = {.params = *params, .depth_param = depth_param, .calls = 1 + gen_one_in(g, 4)};
  bool deep = gen_one_in(g, 8) && gen_affords(g, 1500);
  r.max_depth = r.calls > 1 ? gen_between(g, 1, 2) : deep ? 31 : gen_between(g, 2, 4);
  return r;
}

static uint32_t most_activations(const Recursion *r) {
  return r->calls > 1 ? (2U << r->max_depth) - 1 : r->max_depth + 1;
}

// `next` is a function, or 0 for the closure itself.
static Values call_again(Gen *g, const Recursion *r, const Body *body, FuncId next, ValueId self,
                         ValueId depth) {
  Values from = body->params;
  Values arguments = gen_permuted(g, &r->params, &from);
  arguments.count = r->params.count;
  arguments.at[r->depth_param] = depth;
  for (uint32_t i = 0; i < arguments.count; i++)
    if (!arguments.at[i])
      arguments.at[i] = gen_tame_value(g, r->params.at[i]);
  OpId call = next ? gen_call(g, (Callee){next, 0}, &arguments) : gen_apply_to(g, self, &arguments);
  return gen_results_of(ir_op(g->m, call));
}

// Tells the cost of one activation.
static uint32_t write_body(Gen *g, const Recursion *r, RegionId region, TypeId self, FuncId next,
                           int64_t budget) {
  Body body = gen_enter_body(g, region, self, &r->params, budget / most_activations(r));
  Elem elem = r->params.at[r->depth_param];
  OpKind cap = caps[gen_below(g, COUNT_OF(caps))];
  if (!gen_allows(g, cap, TYPE_SCALAR, elem) ||
      (cap == OP_AND && r->max_depth & (r->max_depth + 1)))
    cap = OP_MIN;
  ValueId depth =
      gen_binary(g, cap, body.params.at[r->depth_param], gen_small(g, elem, (int32_t)r->max_depth));
  uint32_t deeper_arm = gen_allows(g, OP_LE, TYPE_SCALAR, elem) && g->emitted % 2;
  ValueId test = gen_binary(g, deeper_arm ? OP_LE : OP_GT, depth, gen_small(g, elem, 0));
  gen_fact(g, test)->used = true;
  gen_statements(g, gen_below(g, 3) + r->extra_size / 2);
  bool tail = !r->extra_size && gen_chance(g, CHANCE_TAIL_CALL);
  OpId branch = gen_open_if(g, test);

  Scope scope = gen_enter_arm(g, branch, deeper_arm);
  ValueId operands[] = {depth, gen_small(g, elem, 1)};
  ValueId less =
      gen_emit(g, OP_SUB, elem, operands, 2, NULL, (Range){0, (int32_t)r->max_depth - 1, 0});
  Values results = {0};
  for (uint32_t call = 0; call < r->calls; call++) {
    gen_statements(g, gen_below(g, 3));
    if (tail && call + 1 == r->calls)
      gen_results_for(g, scope, &(Types){0}, &results);
    results = call_again(g, r, &body, next, ir_region(g->m, region)->params[0], less);
  }
  if (!tail) {
    gen_statements(g, gen_between(g, 1, 3));
    results = (Values){0};
    gen_results_for(g, scope, &r->results, &results);
  }
  gen_leave(g, scope, &results);

  scope = gen_enter_arm(g, branch, !deeper_arm);
  gen_statements(g, gen_below(g, 3));
  results = (Values){0};
  gen_results_for(g, scope, &r->results, &results);
  gen_leave(g, scope, &results);
  gen_close(g, branch, &r->results);

  results = gen_results_of(ir_op(g->m, branch));
  if (r->extra_size || (!tail && gen_one_in(g, 2))) {
    gen_statements(g, gen_between(g, 1, 3) + r->extra_size / 2);
    results = (Values){0};
    gen_results_for(g, body.scope, &r->results, &results);
  }
  return gen_leave_body(g, &body, &results);
}

Callee gen_recursive_functions(Gen *g, const Types *params, uint32_t depth_param, int64_t budget) {
  Recursion r = draw_recursion(g, params, depth_param);
  uint32_t count = gen_resultless(g) ? 0 : 1 + gen_one_in(g, 4);
  for (r.results.count = 0; r.results.count < count; r.results.count++)
    r.results.at[r.results.count] = gen_returnable(g, params->at[gen_below(g, params->count)]);
  FuncId ring[MAX_RING];
  uint32_t length = gen_one_in(g, 3) ? 2 + gen_one_in(g, 4) : 1, cost = 0;
  for (uint32_t i = 0; i < length; i++) {
    ring[i] = gen_add_function(g);
    func_set_results(g->m, ring[i], r.results.at, r.results.count);
  }
  for (uint32_t i = 0; i < length; i++)
    cost = max_u64(
        cost, write_body(g, &r, ir_func(g->m, ring[i])->body, 0, ring[(i + 1) % length], budget));
  cost *= most_activations(&r);
  for (uint32_t i = 1; i < length; i++)
    VEC_PUSH(g->scratch, &g->callees, (Callee){ring[i], cost});
  return (Callee){ring[0], cost};
}

void gen_recursive_main(Gen *g, FuncId func, const Types *params, uint32_t size) {
  Recursion r = {
      .params = *params, .results = *params, .max_depth = 1, .calls = 1, .extra_size = size};
  func_set_results(g->m, func, params->at, params->count);
  write_body(g, &r, ir_func(g->m, func)->body, 0, func, g->frame.work_left);
}

ValueId gen_recursive_closure(Gen *g, TypeId id, uint32_t depth_param) {
  const Type *type = ir_type(g->m, id);
  Types params = gen_type_run(type->members, type->param_count);
  Recursion r = draw_recursion(g, &params, depth_param);
  r.results =
      gen_type_run(type->members + type->param_count, type->member_count - type->param_count);
  const Op *closure = ir_op(g->m, gen_open_closure(g, id));
  write_body(g, &r, closure->regions[0], id, 0, gen_apply_cost(g, id));
  return gen_receive(g, closure->results[0]);
}
