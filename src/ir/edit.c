#include "src/ir/edit.h"

#include "src/ir/links.h"

static Op *to_retype(Module *m, OpId id) {
  Op *op = m->ops.at[id];
  op->well_typed = false;
  return op;
}

static void clear_spare_operands(Op *op) {
  FOR_FIXED_OPERANDS(i)
    op->operands[i] &= mask_if(i < op->operand_count);
}

static void unlink_operands(Module *m, const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    unlink_use(m, op->first_use + i, op->operands[i]);
}

void op_set_operand(Module *m, OpId op, uint32_t index, ValueId value) {
  Op *o = m->ops.at[op];
  if (o->operands[index] == value)
    return;
  o->well_typed &= value_type_id(m, o->operands[index]) == value_type_id(m, value);
  unlink_use(m, o->first_use + index, o->operands[index]);
  link_use(m, o->first_use + index, op, o->operands[index] = value);
  m->edit_count++;
}

static void store_operands(Module *m, OpId id, const ValueId *operands, uint32_t count,
                           uint32_t room) {
  Op *op = to_retype(m, id);
  unlink_operands(m, op);
  if (room > op->operand_capacity) {
    op->operands = ARENA_ARRAY(m->arena, ValueId, max_u64(room, FIXED_OPERANDS));
    op->first_use = new_uses(m, room);
    op->operand_capacity = room;
  }
  op->operand_count = count;
  for (uint32_t i = 0; i < count; i++)
    link_use(m, op->first_use + i, id, op->operands[i] = operands[i]);
  clear_spare_operands(op);
  m->edit_count++;
}

void op_set_operands(Module *m, OpId op, const ValueId *operands, uint32_t count) {
  store_operands(m, op, operands, count, count);
}

void op_add_operand(Module *m, OpId op, ValueId value) {
  Op *o = to_retype(m, op);
  if (o->operand_count == o->operand_capacity)
    store_operands(m, op, o->operands, o->operand_count, 2 * o->operand_count + 2);
  link_use(m, o->first_use + o->operand_count, op, value);
  o->operands[o->operand_count++] = value;
  m->edit_count++;
}

ValueId op_add_result(Module *m, OpId op, TypeId type) {
  Op *o = to_retype(m, op);
  ValueId result = new_value(m, type, op, 0, o->result_count);
  links_append(m, &o->results, &o->result_count, result);
  return result;
}

RegionId op_add_region(Module *m, OpId op) {
  Op *o = to_retype(m, op);
  RegionId region = links_new_region(m, op, 0);
  links_append(m, &o->regions, &o->region_count, region);
  return region;
}

void op_set_kind(Module *m, OpId op, OpKind kind, const Attrs *attrs) {
  to_retype(m, op)->kind = kind;
  m->ops.at[op]->attrs = attrs ? *attrs : (Attrs){0};
  m->edit_count++;
}

void op_swap_regions(Module *m, OpId op, uint32_t a, uint32_t b) {
  RegionId *regions = m->ops.at[op]->regions;
  RegionId first = regions[a];
  regions[a] = regions[b];
  regions[b] = first;
  m->edit_count++;
}

static void drop_ids(Module *m, uint32_t *ids, uint32_t *count, const bool *drop) {
  uint32_t kept = 0, before = *count;
  for (uint32_t i = 0; i < before; i++)
    if (!drop[i])
      ids[kept++] = ids[i];
  *count = kept;
  m->edit_count += kept != before;
}

static void drop_values(Module *m, ValueId *values, uint32_t *count, const bool *drop) {
  drop_ids(m, values, count, drop);
  for (uint32_t i = 0; i < *count; i++)
    m->values.at[values[i]].index = i;
}

void op_drop_operands(Module *m, OpId op, const bool *drop) {
  Op *o = to_retype(m, op);
  if (!o->operand_count || !memchr(drop, true, o->operand_count))
    return;
  unlink_operands(m, o);
  drop_ids(m, o->operands, &o->operand_count, drop);
  clear_spare_operands(o);
  for (uint32_t i = 0; i < o->operand_count; i++)
    link_use(m, o->first_use + i, op, o->operands[i]);
}

void op_drop_results(Module *m, OpId op, const bool *drop) {
  Op *o = to_retype(m, op);
  drop_values(m, o->results, &o->result_count, drop);
  if (!o->result_count)
    o->results[0] = 0;
}

void region_drop_params(Module *m, RegionId region, const bool *drop) {
  drop_values(m, m->regions.at[region]->params, &m->regions.at[region]->param_count, drop);
}

static void retire_region(Module *m, RegionId region);

static void retire_op(Module *m, Op *op) {
  unlink_operands(m, op);
  for (uint32_t i = 0; i < op->region_count; i++)
    retire_region(m, op->regions[i]);
  op->parent = 0;
  m->op_count--;
}

static void retire_region(Module *m, RegionId region) {
  FOR_OPS(op, m, region)
    retire_op(m, m->ops.at[op]);
}

void op_drop_regions(Module *m, OpId op, const bool *drop) {
  Op *o = m->ops.at[op];
  for (uint32_t i = 0; i < o->region_count; i++)
    if (drop[i])
      retire_region(m, o->regions[i]);
  drop_ids(m, o->regions, &o->region_count, drop);
}

void value_replace_uses(Module *m, ValueId old_value, ValueId new_value) {
  FOR_USES(use, m, old_value)
    op_set_operand(m, use_op(m, use), use_operand_index(m, use), new_value);
}

void value_set_type(Module *m, ValueId value, TypeId type) {
  m->edit_count += m->values.at[value].type != type;
  m->values.at[value].type = type;
  to_retype(m, value_op(m, value));
  FOR_USES(use, m, value)
    to_retype(m, use_op(m, use));
}

void op_erase(Module *m, OpId op) {
  unlink_op(m, op);
  retire_op(m, m->ops.at[op]);
  m->edit_count++;
}

void op_replace(Module *m, OpId op, const ValueId *values) {
  const Op *o = ir_op(m, op);
  for (uint32_t i = 0; i < o->result_count; i++)
    value_replace_uses(m, o->results[i], values[i]);
  op_erase(m, op);
}

void op_move(const Builder *to, OpId op) {
  Module *m = to->module;
  const Op *o = ir_op(m, op);
  m->edit_count++;
  if (to->before == op || (o->parent == to->region && o->next == to->before))
    return;
  unlink_op(m, op);
  link_op(to, op);
}

void region_empty_before(Module *m, RegionId region, OpId op, const ValueId *arguments) {
  const Region *r = ir_region(m, region);
  for (uint32_t i = 0; i < r->param_count; i++)
    value_replace_uses(m, r->params[i], arguments[i]);
  Builder here = builder_before(m, op);
  while (r->first != r->last)
    op_move(&here, r->first);
}

void op_replace_by_region(Module *m, OpId op, RegionId region, const ValueId *arguments) {
  region_empty_before(m, region, op, arguments);
  op_replace(m, op, region_terminator(m, region)->operands);
}

void func_set_results(Module *m, FuncId func, const TypeId *types, uint32_t count) {
  m->funcs.at[func]->results = arena_copy(m->arena, types, count * sizeof *types);
  m->funcs.at[func]->result_count = count;
  m->edit_count++;
}

void func_set_opaque(Module *m, FuncId func, bool opaque) {
  m->funcs.at[func]->opaque = opaque;
  m->edit_count++;
}

void func_erase(Module *m, FuncId func) {
  retire_region(m, ir_func(m, func)->body);
  m->funcs.at[func]->erased = true;
  m->edit_count++;
}
