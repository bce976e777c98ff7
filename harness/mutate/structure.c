// Mutations that add structure: control flow around ops, wider ops, and functions from another
// case.
#include "harness/mutate/mutation.h"
#include "src/ir/clone.h"

enum { LONGEST_WRAPPED_RUN = 5, DEEPEST_WRAP = 24, MOST_TRIPS = 3 };

// A run of ops, and the values that it gives to the ops after it.
typedef struct Run {
  OpId first, after;
  IdVec outputs;
  const TypeId *types;
} Run;

static bool is_used_from(const Module *m, ValueId value, OpId from) {
  FOR_USES(use, m, value)
    if (!op_is_before(m, op_ancestor_in(m, use_op(m, use), ir_op(m, from)->parent), from))
      return true;
  return false;
}

static Run pick_run(Mutation *mu) {
  const Module *m = mu->m;
  Run run = {.first = mutation_pick_op(mu, mutation_is_not_terminator)};
  run.after = ir_op(m, run.first)->next;
  for (uint32_t more = rng_below(mu->rng, LONGEST_WRAPPED_RUN); more && ir_op(m, run.after)->next;
       more--)
    run.after = ir_op(m, run.after)->next;
  for (OpId id = run.first; id != run.after; id = ir_op(m, id)->next)
    for (uint32_t i = 0; i < ir_op(m, id)->result_count; i++)
      if (is_used_from(m, ir_op(m, id)->results[i], run.after))
        VEC_PUSH(mu->scratch, &run.outputs, ir_op(m, id)->results[i]);
  run.types = value_types(m, run.outputs.at, run.outputs.count, mu->scratch);
  return run;
}

// Fills a region with a copy of the run. Where `others` is not NULL, it yields those instead.
static void fill_region(Mutation *mu, const Run *run, RegionId region, const ValueId *others) {
  Cloner cloner = cloner_new(mu->m, mu->m, mu->scratch);
  Builder end = builder_at_end(mu->m, region);
  for (OpId id = run->first; !others && id != run->after; id = ir_op(mu->m, id)->next)
    clone_op(&cloner, &end, id);
  ValueId *yielded = ARENA_ARRAY(mu->scratch, ValueId, run->outputs.count);
  for (uint32_t i = 0; i < run->outputs.count; i++)
    yielded[i] = others ? others[i] : cloner_value(&cloner, run->outputs.at[i]);
  build_statement(&end, OP_YIELD, yielded, run->outputs.count);
}

// Values from before the run that could stand for its outputs, or NULL.
static ValueId *other_outputs(Mutation *mu, const Run *run) {
  ValueId *others = ARENA_ARRAY(mu->scratch, ValueId, run->outputs.count);
  for (uint32_t i = 0; i < run->outputs.count; i++)
    if (!(others[i] = mutation_get_value(mu, run->first, run->types[i])))
      return NULL;
  return others;
}

static const Op *add_wrapper(Mutation *mu, const Run *run, OpKind kind, const ValueId *operands,
                             uint32_t count, uint32_t regions) {
  Builder here = builder_before(mu->m, run->first);
  return ir_op(mu->m, build_op(&here, &(OpSpec){.kind = kind,
                                                .operands = operands,
                                                .operand_count = count,
                                                .result_types = run->types,
                                                .result_count = run->outputs.count,
                                                .region_count = regions}));
}

static const Op *wrap_in_branch(Mutation *mu, const Run *run, OpKind kind) {
  ValueId selector = mutation_get_value(mu, run->first, kind == OP_IF ? ELEM_BOOL : ELEM_I64);
  const ValueId *others = other_outputs(mu, run);
  const Op *branch =
      add_wrapper(mu, run, kind, &selector, 1, kind == OP_IF ? 2 : 1 + rng_below(mu->rng, 3));
  uint32_t main_arm = rng_below(mu->rng, branch->region_count);
  for (uint32_t i = 0; i < branch->region_count; i++)
    fill_region(mu, run, branch->regions[i],
                i == main_arm || rng_percent(mu->rng, 40) ? NULL : others);
  return branch;
}

static const Op *wrap_in_loop(Mutation *mu, const Run *run) {
  const ValueId *initial = other_outputs(mu, run);
  if (!initial)
    return NULL;
  Builder here = builder_before(mu->m, run->first);
  IdVec operands = {0};
  VEC_PUSH(mu->scratch, &operands, build_const(&here, ELEM_I64, 0));
  VEC_PUSH(mu->scratch, &operands,
           build_const(&here, ELEM_I64, rng_below(mu->rng, MOST_TRIPS + 1)));
  VEC_PUSH(mu->scratch, &operands, build_const(&here, ELEM_I64, 1));
  for (uint32_t i = 0; i < run->outputs.count; i++)
    VEC_PUSH(mu->scratch, &operands, initial[i]);
  const Op *loop = add_wrapper(mu, run, OP_FOR, operands.at, operands.count, 1);
  region_add_param(mu->m, loop->regions[0], ELEM_I64);
  for (uint32_t i = 0; i < run->outputs.count; i++)
    region_add_param(mu->m, loop->regions[0], run->types[i]);
  fill_region(mu, run, loop->regions[0], NULL);
  return loop;
}

static const Op *wrap_in_closure(Mutation *mu, const Run *run) {
  TypeId type = type_function(&mu->m->types, NULL, 0, run->types, run->outputs.count);
  Builder here = builder_before(mu->m, run->first);
  const Op *closure = ir_op(mu->m, build_op(&here, &(OpSpec){.kind = OP_CLOSURE,
                                                             .result_types = &type,
                                                             .result_count = 1,
                                                             .region_count = 1}));
  region_add_param(mu->m, closure->regions[0], type);
  fill_region(mu, run, closure->regions[0], NULL);
  return add_wrapper(mu, run, OP_APPLY, closure->results, 1, 0);
}

// A block that jumps to the run or to its other outputs, or a scope that only holds it.
static const Op *wrap_in_region(Mutation *mu, const Run *run, OpKind kind) {
  if (kind == OP_SCOPE) {
    const Op *scope = add_wrapper(mu, run, kind, NULL, 0, 1);
    fill_region(mu, run, scope->regions[0], NULL);
    return scope;
  }
  ValueId condition = mutation_get_value(mu, run->first, ELEM_BOOL);
  const ValueId *others = other_outputs(mu, run);
  const Op *blocks = add_wrapper(mu, run, kind, NULL, 0, 3);
  Builder entry = builder_at_end(mu->m, blocks->regions[0]);
  build_op(
      &entry,
      &(OpSpec){.kind = OP_JUMP_IF, .operands = &condition, .operand_count = 1, .attrs.block = 2});
  build_op(&entry, &(OpSpec){.kind = OP_JUMP, .attrs.block = 1});
  fill_region(mu, run, blocks->regions[1], others);
  fill_region(mu, run, blocks->regions[2], NULL);
  return blocks;
}

static bool holds_jump(const Module *m, const Run *run) {
  for (OpId id = run->first; id != run->after; id = ir_op(m, id)->next)
    if (ir_op(m, id)->kind == OP_JUMP_IF)
      return true;
  return false;
}

bool mutation_wrap(Mutation *mu) {
  static const OpKind wrappers[] = {OP_IF,     OP_IF,      OP_FOR,   OP_FOR,
                                    OP_SWITCH, OP_CLOSURE, OP_SCOPE, OP_BLOCKS};
  enum { WIDE_WRAPPER_COUNT = 2 };
  Module *m = mu->m;
  OpKind kind = wrappers[rng_below(
      mu->rng, COUNT_OF(wrappers) - (profile_is_wide(mu->profile) ? 0 : WIDE_WRAPPER_COUNT))];
  Run run = pick_run(mu);
  if (!run.first || !profile_has_op(mu->profile, kind) || holds_jump(m, &run) ||
      region_depth(m, ir_op(m, run.first)->parent) > DEEPEST_WRAP)
    return false;
  const Op *wrapper = kind == OP_FOR                 ? wrap_in_loop(mu, &run)
                      : kind == OP_CLOSURE           ? wrap_in_closure(mu, &run)
                      : kind_has(kind, TRAIT_BRANCH) ? wrap_in_branch(mu, &run, kind)
                                                     : wrap_in_region(mu, &run, kind);
  if (!wrapper)
    return false;
  for (uint32_t i = 0; i < run.outputs.count; i++)
    value_replace_uses(m, run.outputs.at[i], wrapper->results[i]);
  for (OpId id = run.first; id != run.after; id = ir_op(m, id)->next)
    op_erase(m, id);
  return true;
}

static bool can_widen(const Module *m, const Op *op) {
  (void)m;
  return op->kind == OP_LIST || op->kind == OP_FOR || kind_has(op->kind, TRAIT_BRANCH);
}

static void add_arm(Mutation *mu, OpId id) {
  Module *m = mu->m;
  RegionId original = ir_op(m, id)->regions[rng_below(mu->rng, ir_op(m, id)->region_count)];
  Builder end = builder_at_end(m, op_add_region(m, id));
  Cloner cloner = cloner_new(m, m, mu->scratch);
  FOR_OPS(op, m, original)
    clone_op(&cloner, &end, op);
}

// One more item, arm, result or carried value.
bool mutation_widen(Mutation *mu) {
  Module *m = mu->m;
  OpId id = mutation_pick_op(mu, can_widen);
  const Op *op = ir_op(m, id);
  if (op->kind == OP_SWITCH && rng_percent(mu->rng, 60)) {
    add_arm(mu, id);
    return true;
  }
  IdVec near =
      id ? values_in_scope(mu->scratch, m, id,
                           op->kind == OP_LIST ? value_type(m, op->results[0])->members[0] : 0, 8)
         : (IdVec){0};
  if (!near.count)
    return false;
  ValueId value = near.at[rng_below(mu->rng, near.count)];
  TypeId type = value_type_id(m, value);
  if (op->kind == OP_LIST || op->kind == OP_FOR)
    op_add_operand(m, id, value);
  if (op->kind == OP_LIST)
    return true;
  if (op->kind == OP_FOR) {
    region_add_param(m, op->regions[0], type);
    op_set_kind(m, id, OP_FOR, NULL); // what it now carries is no reduction
  }
  for (uint32_t i = 0; i < op->region_count; i++) {
    OpId yield = ir_region(m, op->regions[i])->last;
    ValueId inner = mutation_find_value(mu, yield, type);
    op_add_operand(m, yield, inner ? inner : value);
  }
  mutation_use_value(mu, id, op_add_result(m, id, type));
  return true;
}

bool mutation_splice(Mutation *mu) {
  Module *m = mu->m;
  const Module *donor = mu->mutator->donor ? mu->mutator->donor->module : NULL;
  OpId before = mutation_pick_op(mu, NULL);
  FuncId original = donor ? 1 + rng_below(mu->rng, ir_func_limit(donor) - 1) : 0;
  if (!donor || !before || !func_exists(donor, original) || !profile_has_op(mu->profile, OP_CALL) ||
      m->types.sums.count + donor->types.sums.count > MAX_SUM_TYPES)
    return false;
  Cloner cloner = cloner_new(donor, m, mu->scratch);
  FuncId callee = clone_func(&cloner, original);
  const Func *func = ir_func(m, callee);
  const Region *body = ir_region(m, func->body);
  ValueId *arguments = ARENA_ARRAY(mu->scratch, ValueId, body->param_count);
  for (uint32_t i = 0; i < body->param_count; i++)
    if (!(arguments[i] = mutation_get_value(mu, before, value_type_id(m, body->params[i]))))
      return true; // the function stays, uncalled
  Builder here = builder_before(m, before);
  OpId call = build_op(&here, &(OpSpec){OP_CALL,
                                        arguments,
                                        body->param_count,
                                        func->results,
                                        func->result_count,
                                        0,
                                        {.callee = callee}});
  for (uint32_t i = 0; i < min_u64(func->result_count, 2); i++)
    mutation_use_value(mu, call, ir_op(m, call)->results[rng_below(mu->rng, func->result_count)]);
  return true;
}
