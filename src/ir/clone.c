#include "src/ir/clone.h"

#include "src/ir/edit.h"

void cloner_bind(Cloner *c, ValueId original, ValueId copy) {
  *map_slot(c->scratch, &c->values, original) = copy;
}

ValueId cloner_value(const Cloner *c, ValueId original) {
  ValueId copy = (ValueId)map_get(&c->values, original);
  return copy || c->from != c->to ? copy : original;
}

static TypeId *clone_types(Cloner *c, const TypeId *types, uint32_t count) {
  TypeId *copies = ARENA_ARRAY(c->scratch, TypeId, count);
  for (uint32_t i = 0; i < count; i++)
    copies[i] = cloner_type(c, types[i]);
  return copies;
}

static TypeId clone_sum(Cloner *c, TypeId original) {
  const Type *type = ir_type(c->from, original);
  TypeId copy = type_declare_sum(&c->to->types, type->name);
  *map_slot(c->scratch, &c->types, original) = copy;
  uint32_t count = type->constructor_count;
  Constructor *constructors =
      arena_copy(c->scratch, type->constructors, count * sizeof(Constructor));
  for (uint32_t i = 0; i < count; i++)
    constructors[i].fields = clone_types(c, constructors[i].fields, constructors[i].field_count);
  type_define_sum(&c->to->types, copy, constructors, count);
  return copy;
}

TypeId cloner_type(Cloner *c, TypeId original) {
  if (c->from == c->to || type_id_is_scalar(original))
    return original;
  TypeId copy = (TypeId)map_get(&c->types, original);
  if (copy)
    return copy;
  const Type *type = ir_type(c->from, original);
  if (type->kind == TYPE_SUM)
    return clone_sum(c, original);
  TypeTable *types = &c->to->types;
  const TypeId *members = clone_types(c, type->members, type->member_count);
  if (type_is_array(type))
    copy = type_shaped(types, type->kind, type->elem, type->shape);
  else
    copy = type_with_members(types, type, members);
  *map_slot(c->scratch, &c->types, original) = copy;
  return copy;
}

// The body waits in pending_funcs, so that a long chain of calls does not deepen the C stack.
static FuncId declare_func(Cloner *c, FuncId original) {
  const Func *func = ir_func(c->from, original);
  FuncId copy = func_add(c->to, func->name);
  func_set_results(c->to, copy, clone_types(c, func->results, func->result_count),
                   func->result_count);
  func_set_opaque(c->to, copy, func->opaque);
  *map_slot(c->scratch, &c->funcs, original) = copy;
  VEC_PUSH(c->scratch, &c->pending_funcs, original);
  return copy;
}

static FuncId import_func(Cloner *c, FuncId original) {
  FuncId copy = (FuncId)map_get(&c->funcs, original);
  return copy ? copy : declare_func(c, original);
}

static void copy_region(Cloner *c, RegionId original, RegionId copy);

static OpId copy_op(Cloner *c, const Builder *at, OpId original) {
  const Op *op = ir_op(c->from, original);
  ValueId *operands = ARENA_ARRAY(c->scratch, ValueId, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++)
    operands[i] = cloner_value(c, op->operands[i]);
  TypeId *types = ARENA_ARRAY(c->scratch, TypeId, op->result_count);
  for (uint32_t i = 0; i < op->result_count; i++)
    types[i] = cloner_type(c, value_type_id(c->from, op->results[i]));
  OpSpec spec = {op->kind,         operands,         op->operand_count, types,
                 op->result_count, op->region_count, op->attrs};
  if (c->from != c->to) {
    spec.attrs =
        attrs_copy(c->to->arena, op->kind, &op->attrs, value_type(c->from, op->results[0]));
    if (op_table[op->kind].attrs & ATTR_CALLEE)
      spec.attrs.callee = import_func(c, (FuncId)op->attrs.callee);
  }
  OpId copy = build_op(at, &spec);
  for (uint32_t i = 0; i < op->region_count; i++)
    copy_region(c, op->regions[i], ir_op(c->to, copy)->regions[i]);
  for (uint32_t i = 0; i < op->result_count; i++)
    cloner_bind(c, op->results[i], ir_op(c->to, copy)->results[i]);
  return copy;
}

static void copy_region(Cloner *c, RegionId original, RegionId copy) {
  const Region *region = ir_region(c->from, original);
  for (uint32_t i = 0; i < region->param_count; i++) {
    TypeId type = cloner_type(c, value_type_id(c->from, region->params[i]));
    cloner_bind(c, region->params[i], region_add_param(c->to, copy, type));
  }
  Builder end = builder_at_end(c->to, copy);
  FOR_OPS(op, c->from, original)
    copy_op(c, &end, op);
}

static void copy_pending_funcs(Cloner *c) {
  // Their values are bound apart, since the caller may be cloning one of these bodies in place.
  Map outer_values = c->values;
  bool apart = c->from != c->to && c->pending_funcs.count;
  if (apart)
    c->values = (Map){0};
  while (c->pending_funcs.count) {
    FuncId original = VEC_POP(&c->pending_funcs);
    copy_region(c, ir_func(c->from, original)->body,
                ir_func(c->to, (FuncId)map_get(&c->funcs, original))->body);
  }
  if (apart)
    c->values = outer_values;
}

OpId clone_op(Cloner *c, const Builder *at, OpId op) {
  OpId copy = copy_op(c, at, op);
  copy_pending_funcs(c);
  return copy;
}

void clone_region_ops(Cloner *c, const Builder *at, RegionId region) {
  // The copies may land at the end of this very region, so the last original is found first.
  OpId last = region_terminator(c->from, region)->previous;
  for (OpId op = ir_region(c->from, region)->first; last; op = ir_op(c->from, op)->next) {
    clone_op(c, at, op);
    if (op == last)
      break;
  }
}

FuncId clone_func(Cloner *c, FuncId func) {
  FuncId copy = c->from == c->to ? declare_func(c, func) : import_func(c, func);
  copy_pending_funcs(c);
  return copy;
}
