// Copying whole modules and cases.
#include "src/ir/case.h"
#include "src/ir/clone.h"
#include "src/ir/links.h"

#define COPY_VEC(arena, copy, original)                                                            \
  ((copy).at =                                                                                     \
       vec_grow(arena, (original).at, (original).count, ((copy).capacity = 0, &(copy).capacity),   \
                (size_t)(original).count + 32, sizeof *(copy).at))

static uint32_t *copy_ids(Arena *arena, const uint32_t *ids, uint32_t count, uint32_t room) {
  uint32_t *copy = ARENA_ZEROED(arena, uint32_t, room);
  for (uint32_t i = 0; i < count; i++)
    copy[i] = ids[i];
  return copy;
}

static const char *copy_string(Arena *arena, const char *string) {
  return string ? arena_string(arena, string, strlen(string)) : NULL;
}

static Op *copy_op(Arena *arena, const Module *m, const Op *original) {
  Op *op = arena_copy(arena, original, sizeof *op);
  op->operands = copy_ids(arena, op->operands, op->operand_count,
                          max_u64(op->operand_capacity, FIXED_OPERANDS));
  op->results =
      copy_ids(arena, op->results, op->result_count, links_capacity(max_u64(op->result_count, 1)));
  op->regions = copy_ids(arena, op->regions, op->region_count, links_capacity(op->region_count));
  op->attrs = attrs_copy(arena, op->kind, &original->attrs, value_type(m, op->results[0]));
  return op;
}

Module *module_copy(Arena *arena, const Module *m) {
  Module *copy = arena_copy(arena, m, sizeof *m);
  copy->arena = arena;
  types_copy(&copy->types, arena, &m->types);
  copy->funcs_by_name = map_copy(arena, &m->funcs_by_name);
  COPY_VEC(arena, copy->ops, m->ops);
  COPY_VEC(arena, copy->values, m->values);
  COPY_VEC(arena, copy->uses, m->uses);
  COPY_VEC(arena, copy->regions, m->regions);
  COPY_VEC(arena, copy->funcs, m->funcs);
  COPY_VEC(arena, copy->names, m->names);
  Op *none = ARENA_ZEROED(arena, Op, 1);
  for (OpId op = 0; op < m->ops.count; op++)
    copy->ops.at[op] = op_is_erased(m, op) ? none : copy_op(arena, m, ir_op(m, op));
  for (RegionId id = 0; id < m->regions.count; id++) {
    Region *r = copy->regions.at[id] = arena_copy(arena, ir_region(m, id), sizeof *r);
    r->params = copy_ids(arena, r->params, r->param_count, links_capacity(r->param_count));
  }
  for (FuncId id = 0; id < m->funcs.count; id++) {
    Func *func = copy->funcs.at[id] = arena_copy(arena, ir_func(m, id), sizeof *func);
    func->name = copy_string(arena, func->name);
    func->results = copy_ids(arena, func->results, func->result_count, func->result_count);
  }
  for (uint32_t i = 0; i < m->names.count; i++)
    copy->names.at[i] = copy_string(arena, m->names.at[i]);
  return copy;
}

Case case_copy(Arena *arena, const Case *c) {
  Case copy = {.module = module_copy(arena, c->module),
               .target = copy_string(arena, c->target),
               .passes = copy_string(arena, c->passes),
               .origin = c->origin,
               .source = copy_string(arena, c->source)};
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    Input input = c->inputs.at[i];
    input.arguments = data_copy(arena, input.arguments, input.argument_count);
    if (input.expected)
      input.expected = outcome_copy(arena, input.expected);
    VEC_PUSH(arena, &copy.inputs, input);
  }
  return copy;
}
