// Dropping the declarations of sum types that nothing uses.
#include "harness/reduce/steps.h"

static void list_once(Plan *plan, uint32_t chunk) {
  (void)chunk;
  plan_add(plan, 0, 0, 0);
}

static void want(Draft *draft, IdVec *waiting, const TypeId *types, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(draft->arena, waiting, types[i]);
}

static bool drop_unused_types(Draft *draft, Edit edit) {
  (void)edit;
  Module *m = draft->m;
  bool *used = ARENA_ZEROED(draft->arena, bool, m->types.all.count);
  IdVec waiting = {0};
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    if (draft_has_value(draft, value))
      VEC_PUSH(draft->arena, &waiting, value_type_id(m, value));
  while (waiting.count) {
    TypeId id = VEC_POP(&waiting);
    const Type *type = ir_type(m, id);
    if (used[id])
      continue;
    used[id] = true;
    want(draft, &waiting, type->members, type->member_count);
    for (uint32_t i = 0; i < type->constructor_count; i++)
      want(draft, &waiting, type->constructors[i].fields, type->constructors[i].field_count);
  }
  IdVec *sums = &m->types.sums;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sums->count; i++)
    if (used[sums->at[i]])
      sums->at[kept++] = sums->at[i];
  sums->count = kept;
  return true;
}

const Step step_types = {.list = list_once, .apply = drop_unused_types};
