// The pieces that the steps' edits share.
#include "harness/reduce/steps.h"

bool draft_has_value(const Draft *draft, ValueId value) {
  const Module *m = draft->m;
  const Value *v = &m->values.at[value];
  if (v->op)
    return !op_is_erased(m, v->op) && v->index < ir_op(m, v->op)->result_count &&
           ir_op(m, v->op)->results[v->index] == value;
  const Region *region = ir_region(m, v->region);
  return !op_is_erased(m, region->last) && v->index < region->param_count &&
         region->params[v->index] == value;
}

const bool *draft_flags(const Draft *draft, uint32_t count, uint32_t first, uint32_t end) {
  bool *flags = ARENA_ARRAY(draft->arena, bool, count);
  for (uint32_t i = 0; i < count; i++)
    flags[i] = i >= first && i < end;
  return flags;
}

Datum *draft_contents(const Draft *draft, ValueId value) {
  const Type *type = value_type(draft->m, value);
  const Datum *seen = value < draft->plan->seen_count ? draft->plan->seen[value] : NULL;
  const Op *constant = value_op_if(draft->m, value, OP_CONST);
  if (type->kind == TYPE_SCALAR)
    return datum_scalar(draft->arena, type->elem,
                        constant ? constant->attrs.cell
                        : seen   ? seen->cell
                                 : 0);
  Datum *array = datum_array(draft->arena, type->kind, type->elem, &type->shape);
  for (uint32_t i = 0; i < type->cell_count; i++)
    array->cells[i] = constant ? constant->attrs.cells[i] : seen ? seen->cells[i] : 0;
  return array;
}

ValueId draft_stand_in(Draft *draft, Builder at, ValueId value) {
  Module *m = draft->m;
  TypeId id = value_type_id(m, value);
  const Type *type = ir_type(m, id);
  if (!type_has_cells(type))
    return 0;
  const Datum *contents = draft_contents(draft, value);
  if (type->kind != TYPE_BUFFER)
    return build_const_cells(&at, id,
                             type->kind == TYPE_SCALAR ? &contents->cell : contents->cells);
  OpId owner = ir_region(m, at.region)->owner;
  if (ir_op(m, owner)->kind == OP_FUSED)
    at = builder_before(m, owner);
  const Profile *profile = draft->plan->judge->profile;
  bool uniform =
      memcmp(contents->cells, contents->cells + 1, (type->cell_count - 1) * sizeof(uint64_t)) == 0;
  if (uniform || profile->op_off[OP_TO_BUFFER] || profile->feature_off[FEATURE_TENSORS]) {
    ValueId filling = build_const(&at, type->elem, contents->cells[0]);
    return build_value(&at, OP_ALLOC, id, &filling, 1, NULL);
  }
  TypeId tensor = type_array(&m->types, TYPE_TENSOR, type->elem, type->shape);
  return build_unary(&at, OP_TO_BUFFER, build_const_cells(&at, tensor, contents->cells));
}

bool draft_replace_by_stand_in(Draft *draft, Builder at, ValueId value) {
  ValueId stand_in = value_use_count(draft->m, value) ? draft_stand_in(draft, at, value) : 0;
  if (stand_in)
    value_replace_uses(draft->m, value, stand_in);
  return !value_use_count(draft->m, value);
}

void draft_forget_expectations(Draft *draft) {
  for (uint32_t i = 0; i < draft->c.inputs.count; i++)
    draft->c.inputs.at[i].expected = NULL;
}

void draft_retype_main(Draft *draft) {
  Module *m = draft->m;
  const Op *end = region_terminator(m, ir_func(m, module_main(m))->body);
  func_set_results(m, module_main(m),
                   value_types(m, end->operands, end->operand_count, draft->arena),
                   end->operand_count);
  draft_forget_expectations(draft);
}

static bool is_orphan(const Module *m, const Module *base, OpId id) {
  const Op *op = ir_op(m, id);
  bool is_pure = !kind_has(op->kind, TRAIT_WRITES | TRAIT_TRAPS | TRAIT_ORDERED | TRAIT_CALLS |
                                         TRAIT_BRANCH | TRAIT_LOOP);
  return op->result_count && is_pure && op_results_unused(m, id) &&
         (id >= ir_op_limit(base) || !op_results_unused(base, id));
}

static void sweep_region(Module *m, const Module *base, RegionId region) {
  FOR_OPS_REVERSE(id, m, region) {
    if (is_orphan(m, base, id))
      op_erase(m, id);
    else
      for (uint32_t i = 0; i < ir_op(m, id)->region_count; i++)
        sweep_region(m, base, ir_op(m, id)->regions[i]);
  }
}

static void find_callees(Arena *arena, const Module *m, RegionId region, IdVec *callees) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op_table[op->kind].attrs & ATTR_CALLEE)
      VEC_PUSH(arena, callees, (FuncId)op->attrs.callee);
    for (uint32_t i = 0; i < op->region_count; i++)
      find_callees(arena, m, op->regions[i], callees);
  }
}

// Marks the waiting functions and all that they reach.
static bool *reach(Arena *arena, const Module *m, IdVec waiting) {
  bool *reached = ARENA_ZEROED(arena, bool, ir_func_limit(m));
  VEC_PUSH(arena, &waiting, module_main(m));
  while (waiting.count) {
    FuncId func = VEC_POP(&waiting);
    if (!reached[func] && func_exists(m, func))
      find_callees(arena, m, ir_func(m, func)->body, &waiting);
    reached[func] = true;
  }
  return reached;
}

bool *reachable_funcs(Arena *arena, const Module *m) {
  return reach(arena, m, (IdVec){0});
}

void draft_sweep(Draft *draft, const Module *base) {
  Module *m = draft->m;
  FOR_FUNCS(func, m)
    sweep_region(m, base, ir_func(m, func)->body);
  // A function that was already out of reach may be what the failure needs.
  const bool *was_reached = reachable_funcs(draft->arena, base);
  IdVec kept = {0};
  FOR_FUNCS(func, base)
    if (!was_reached[func])
      VEC_PUSH(draft->arena, &kept, func);
  const bool *reached = reach(draft->arena, m, kept);
  FOR_FUNCS(func, m)
    if (!reached[func])
      func_erase(m, func);
}
