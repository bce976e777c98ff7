#include "src/ir/build.h"

#include "src/ir/links.h"
#include "src/ir/typing.h"

// Inlined, so that the commonest caller pays for no regions and no further results.
__attribute__((always_inline)) static inline OpId build(const Builder *b, const OpSpec *spec) {
  Module *m = b->module;
  uint32_t operand_count = spec->operand_count;
  size_t operand_room = max_u64(operand_count, FIXED_OPERANDS);
  size_t result_room = links_capacity(max_u64(spec->result_count, 1));
  size_t id_count = operand_room + result_room + links_capacity(spec->region_count);
  Op *op = arena_alloc(m->arena, sizeof *op + id_count * sizeof(uint32_t));
  ValueId *results = (ValueId *)(op + 1), *operands = results + result_room;
  results[0] = 0;
  memset(operands, 0, FIXED_OPERANDS * sizeof *operands);
  OpId id = m->ops.count;
  VEC_PUSH(m->arena, &m->ops, op);
  op->kind = spec->kind;
  op->well_typed = false;
  op->operand_count = op->operand_capacity = operand_count;
  op->result_count = spec->result_count;
  op->region_count = spec->region_count;
  op->results = results;
  op->operands = operands;
  op->regions = operands + operand_room;
  op->position = 0;
  op->attrs = spec->attrs;
  UseId first_use = op->first_use = new_uses(m, operand_count);
  for (uint32_t i = 0; i < operand_count; i++)
    link_use(m, first_use + i, id, operands[i] = spec->operands[i]);
  for (uint32_t i = 0; i < spec->result_count; i++)
    results[i] = new_value(m, spec->result_types[i], id, 0, i);
  for (uint32_t i = 0; i < spec->region_count; i++)
    op->regions[i] = links_new_region(m, id, 0);
  link_op(b, id);
  m->op_count++;
  m->edit_count++;
  return id;
}

OpId build_op(const Builder *b, const OpSpec *spec) {
  return build(b, spec);
}

ValueId build_value(const Builder *b, OpKind kind, TypeId type, const ValueId *operands,
                    uint32_t operand_count, const Attrs *attrs) {
  static const Attrs no_attrs;
  attrs = attrs ? attrs : &no_attrs;
  if (!type)
    type = op_result_type(b->module, kind, operands, operand_count, attrs, 0).result;
  build(b, &(OpSpec){kind, operands, operand_count, &type, 1, 0, *attrs});
  return ir_value_limit(b->module) - 1;
}

OpId build_statement(const Builder *b, OpKind kind, const ValueId *operands,
                     uint32_t operand_count) {
  return build_op(b, &(OpSpec){.kind = kind, .operands = operands, .operand_count = operand_count});
}

ValueId build_unary(const Builder *b, OpKind kind, ValueId x) {
  return build_value(b, kind, 0, &x, 1, NULL);
}

ValueId build_binary(const Builder *b, OpKind kind, ValueId x, ValueId y) {
  return build_value(b, kind, 0, (ValueId[]){x, y}, 2, NULL);
}

ValueId build_const(const Builder *b, TypeId type, uint64_t cell) {
  if (type_id_is_scalar(type))
    return build_value(b, OP_CONST, type, NULL, 0, &(Attrs){.cell = cell});
  uint32_t count = ir_type(b->module, type)->cell_count;
  uint64_t *cells = ARENA_ARRAY(b->module->arena, uint64_t, count);
  for (uint32_t i = 0; i < count; i++)
    cells[i] = cell;
  return build_value(b, OP_CONST, type, NULL, 0, &(Attrs){.cells = cells});
}

ValueId build_const_cells(const Builder *b, TypeId type, const uint64_t *cells) {
  if (type_id_is_scalar(type))
    return build_const(b, type, cells[0]);
  size_t size = ir_type(b->module, type)->cell_count * sizeof *cells;
  return build_value(b, OP_CONST, type, NULL, 0,
                     &(Attrs){.cells = arena_copy(b->module->arena, cells, size)});
}

ValueId region_add_param(Module *m, RegionId region, TypeId type) {
  Region *r = m->regions.at[region];
  ValueId param = new_value(m, type, 0, region, r->param_count);
  links_append(m, &r->params, &r->param_count, param);
  return param;
}

FuncId func_add(Module *m, const char *name) {
  FuncId id = m->funcs.count;
  const char *unique = arena_string(m->arena, name, strlen(name));
  for (uint32_t suffix = id; func_named(m, unique, strlen(unique)); suffix++)
    unique = arena_printf(m->arena, "%s.%u", name, suffix);
  Func *func = ARENA_ARRAY(m->arena, Func, 1);
  *func = (Func){.name = unique, .body = links_new_region(m, 0, id)};
  VEC_PUSH(m->arena, &m->funcs, func);
  uint64_t key = hash_bytes(unique, strlen(unique));
  while (map_get(&m->funcs_by_name, key))
    key++;
  *map_slot(m->arena, &m->funcs_by_name, key) = id;
  m->edit_count++;
  return id;
}
