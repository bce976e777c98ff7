#include "src/ir/ir.h"

// Enough for a generated program of the usual size and what passes add to it.
enum { USUAL_OPS = 256, USUAL_REGIONS = 64 };

Module *module_new(Arena *arena) {
  Module *m = ARENA_ZEROED(arena, Module, 1);
  m->arena = arena;
  types_init(&m->types, arena);
  VEC_RESERVE(arena, &m->ops, USUAL_OPS);
  VEC_RESERVE(arena, &m->values, USUAL_OPS);
  VEC_RESERVE(arena, &m->uses, 2 * USUAL_OPS);
  VEC_RESERVE(arena, &m->regions, USUAL_REGIONS);
  VEC_PUSH(arena, &m->ops, ARENA_ZEROED(arena, Op, 1));
  VEC_PUSH(arena, &m->values, (Value){0});
  VEC_PUSH(arena, &m->uses, (Use){0});
  VEC_PUSH(arena, &m->regions, ARENA_ZEROED(arena, Region, 1));
  VEC_PUSH(arena, &m->funcs, ARENA_ZEROED(arena, Func, 1));
  VEC_PUSH(arena, &m->names, "");
  return m;
}

OpId op_ancestor_in(const Module *m, OpId op, RegionId region) {
  while (op && ir_op(m, op)->parent != region)
    op = op_parent(m, op);
  return op;
}

FuncId region_func(const Module *m, RegionId region) {
  while (ir_region(m, region)->owner)
    region = ir_op(m, ir_region(m, region)->owner)->parent;
  return ir_region(m, region)->func;
}

uint32_t region_depth(const Module *m, RegionId region) {
  uint32_t depth = 0;
  for (OpId op = ir_region(m, region)->owner; op; op = op_parent(m, op))
    depth++;
  return depth;
}

IdVec values_in_scope(Arena *arena, const Module *m, OpId before, TypeId type, uint32_t distance) {
  IdVec found = {0};
  for (OpId id = before; id && distance; distance--) {
    const Op *op = ir_op(m, id), *previous = ir_op(m, op->previous);
    const Region *region = ir_region(m, op->parent);
    const ValueId *values = op->previous ? previous->results : region->params;
    for (uint32_t i = 0; i < (op->previous ? previous->result_count : region->param_count); i++)
      if (!type || value_type_id(m, values[i]) == type)
        VEC_PUSH(arena, &found, values[i]);
    id = op->previous ? op->previous : region->owner;
  }
  return found;
}

bool op_is_handed_on(const Module *m, const Op *op) {
  const Op *next = ir_op(m, op->next);
  if (next->next || next->operand_count != op->result_count)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (next->operands[i] != op->results[i])
      return false;
  return true;
}

bool op_results_unused(const Module *m, OpId op) {
  const Op *o = ir_op(m, op);
  for (uint32_t i = 0; i < o->result_count; i++)
    if (value_use_count(m, o->results[i]))
      return false;
  return true;
}

Flags op_allowed_flags(const Module *m, const Op *op) {
  bool by_result = op->kind == OP_SELECT || op->kind == OP_IOTA || !op->operand_count;
  return kind_flags(op->kind, value_type(m, by_result ? op->results[0] : op->operands[0])->elem);
}

Window window_default(void) {
  Window window = {0};
  for (uint32_t axis = 0; axis < MAX_RANK; axis++)
    window.size[axis] = window.stride[axis] = window.dilation[axis] = 1;
  return window;
}

// The size of what the attributes point to.
static size_t pointed_bytes(OpKind kind, const Attrs *attrs, const Type *result) {
  if (op_table[kind].attrs & ATTR_NAME)
    return strlen(attrs->name) + 1;
  return op_table[kind].attrs & ATTRS_OF_WINDOW ? sizeof(Window)
                                                : result->cell_count * sizeof(uint64_t);
}

static size_t op_pointed_bytes(const Module *m, const Op *op) {
  return pointed_bytes(op->kind, &op->attrs, value_type(m, op->results[0]));
}

Attrs attrs_copy(Arena *arena, OpKind kind, const Attrs *attrs, const Type *result) {
  Attrs copy = *attrs;
  if (attrs->cells)
    copy.cells = arena_copy(arena, attrs->cells, pointed_bytes(kind, attrs, result));
  return copy;
}

bool op_attrs_equal(const Module *m, const Op *a, const Op *b) {
  if (a->attrs.cells && b->attrs.cells &&
      (op_pointed_bytes(m, a) != op_pointed_bytes(m, b) ||
       memcmp(a->attrs.cells, b->attrs.cells, op_pointed_bytes(m, a)) != 0))
    return false;
  return a->attrs.number == b->attrs.number && a->attrs.combine == b->attrs.combine &&
         a->attrs.flags == b->attrs.flags && memcmp(a->attrs.perm, b->attrs.perm, MAX_RANK) == 0;
}

uint64_t op_attrs_hash(const Module *m, const Op *op) {
  if (op->attrs.cells)
    return hash_bytes(op->attrs.cells, op_pointed_bytes(m, op));
  uint64_t perm;
  memcpy(&perm, op->attrs.perm, sizeof perm);
  return hash_add(op->attrs.number, perm << 8 ^ op->attrs.combine);
}

uint32_t region_op_count(const Module *m, RegionId region) {
  uint32_t count = 0;
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    count++;
    for (uint32_t i = 0; i < op->region_count; i++)
      count += region_op_count(m, op->regions[i]);
  }
  return count;
}

uint32_t module_size(const Module *m) {
  uint32_t terminators = 0;
  for (RegionId region = 1; region < ir_region_limit(m); region++) {
    const Op *last = region_terminator(m, region);
    terminators += last->parent && kind_has(last->kind, TRAIT_TERMINATOR);
  }
  return m->op_count - terminators;
}

FuncId func_named(const Module *m, const char *name, size_t length) {
  for (uint64_t key = hash_bytes(name, length);; key++) {
    FuncId func = (FuncId)map_get(&m->funcs_by_name, key);
    if (!func ||
        (!ir_func(m, func)->erased && word_is((Word){name, length}, ir_func(m, func)->name)))
      return func;
  }
}

TypeId *region_param_types(const Module *m, RegionId region, Arena *arena) {
  const Region *r = ir_region(m, region);
  return value_types(m, r->params, r->param_count, arena);
}

TypeId *value_types(const Module *m, const ValueId *values, uint32_t count, Arena *arena) {
  TypeId *types = ARENA_ARRAY(arena, TypeId, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = value_type_id(m, values[i]);
  return types;
}

TypeId func_type(Module *m, FuncId func) {
  const Func *f = ir_func(m, func);
  return type_function(&m->types, region_param_types(m, f->body, m->arena),
                       ir_region(m, f->body)->param_count, f->results, f->result_count);
}
