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

const Datum *draft_seen(const Draft *draft, ValueId value) {
  const Datum *seen = value < draft->plan->seen_count ? draft->plan->seen[value] : NULL;
  const Type *type = value_type(draft->m, value);
  // An edit that was accepted since may have changed the type.
  bool fits = seen && seen->elem == type->elem &&
              (type->kind == TYPE_SCALAR
                   ? seen->kind == TYPE_SCALAR
                   : seen->kind != TYPE_SCALAR && shapes_agree(&seen->shape, &type->shape));
  return fits ? seen : NULL;
}

Shape draft_shape(const Draft *draft, ValueId value) {
  const Module *m = draft->m;
  const Datum *seen = draft_seen(draft, value);
  bool is_argument =
      !value_op(m, value) && ir_region(m, value_region(m, value))->func == module_main(m);
  if (!seen && is_argument && draft->c.inputs.count)
    seen = draft->c.inputs.at[0].arguments[value_index(m, value)];
  Shape shape = seen ? seen->shape : value_type(m, value)->shape;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = shape.dims[axis] == DIM_DYNAMIC ? 1 : shape.dims[axis];
  return shape;
}

Datum *draft_contents(const Draft *draft, ValueId value) {
  const Type *type = value_type(draft->m, value);
  const Datum *seen = draft_seen(draft, value);
  const Op *constant = value_op_if(draft->m, value, OP_CONST);
  if (type->kind == TYPE_SCALAR)
    return datum_scalar(draft->arena, type->elem,
                        constant ? constant->attrs.cell
                        : seen   ? seen->cell
                                 : 0);
  Shape shape = draft_shape(draft, value);
  Datum *array = datum_array(draft->arena, type->kind, type->elem, &shape);
  for (uint32_t i = 0, count = shape_cells(&shape); i < count; i++)
    array->cells[i] = constant ? constant->attrs.cells[i] : seen ? seen->cells[i] : 0;
  return array;
}

static ValueId build_buffer(Draft *draft, const Builder *at, TypeId id, const uint64_t *cells) {
  const Type *type = ir_type(draft->m, id);
  const Profile *profile = draft->plan->judge->profile;
  bool uniform =
      !type->cell_count || memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof(uint64_t)) == 0;
  if (uniform || !profile_has_op(profile, OP_TO_BUFFER) || !profile_has(profile, FEATURE_TENSORS)) {
    ValueId filling = build_const(at, type->elem, type->cell_count ? cells[0] : 0);
    return build_value(at, OP_ALLOC, id, &filling, 1, NULL);
  }
  TypeId tensor = type_shaped(&draft->m->types, TYPE_TENSOR, type->elem, type->shape);
  return build_unary(at, OP_TO_BUFFER, build_const_cells(at, tensor, cells));
}

ValueId draft_stand_in(Draft *draft, Builder at, ValueId value) {
  Module *m = draft->m;
  const Type *type = value_type(m, value);
  const Datum *seen = draft_seen(draft, value);
  if (!type_has_cells(type) || (seen && seen->kind == TYPE_SCALAR && seen->mark == MARK_ADDRESS))
    return 0;
  const Datum *contents = draft_contents(draft, value);
  if (type->kind == TYPE_SCALAR)
    return build_const(&at, type->elem, contents->cell);
  OpId owner = ir_region(m, at.region)->owner;
  if (ir_op(m, owner)->kind == OP_FUSED && (type->kind == TYPE_BUFFER || type->dynamic_count))
    at = builder_before(m, owner);
  TypeId id = type_shaped(&m->types, type->kind, type->elem, contents->shape);
  ValueId made = type->kind == TYPE_BUFFER ? build_buffer(draft, &at, id, contents->cells)
                                           : build_const_cells(&at, id, contents->cells);
  return type->dynamic_count ? build_value(&at, OP_CAST, value_type_id(m, value), &made, 1, NULL)
                             : made;
}

bool draft_replace_by_stand_in(Draft *draft, Builder at, ValueId value) {
  // A stand-in lives for ever.
  FOR_USES(use, draft->m, value)
    if (ir_op(draft->m, use_op(draft->m, use))->kind == OP_FREE) {
      at.before = at.before == use_op(draft->m, use) ? ir_op(draft->m, at.before)->next : at.before;
      op_erase(draft->m, use_op(draft->m, use));
    }
  ValueId stand_in = value_use_count(draft->m, value) ? draft_stand_in(draft, at, value) : 0;
  if (stand_in)
    value_replace_uses(draft->m, value, stand_in);
  return !value_use_count(draft->m, value);
}

bool draft_inputs_fit(const Draft *draft) {
  const Module *m = draft->m;
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  for (uint32_t n = 0; n < draft->c.inputs.count; n++)
    for (uint32_t i = 0; i < body->param_count; i++) {
      const Type *type = value_type(m, body->params[i]);
      if (type_is_array(type) &&
          !shapes_agree(&type->shape, &draft->c.inputs.at[n].arguments[i]->shape))
        return false;
    }
  return true;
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
  return op->result_count && is_pure && op->kind != OP_SCOPE && op_results_unused(m, id) &&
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
