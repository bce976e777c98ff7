#include "src/ir/type.h"

#define SCALAR(id, ...)                                                                            \
  {.kind = TYPE_SCALAR,                                                                            \
   .elem = ELEM_##id,                                                                              \
   .is_wide = (int)ELEM_##id >= ELEM_BASIC_END,                                                    \
   .cell_count = 1,                                                                                \
   .part_count = 1},
static const Type scalar_types[ELEM_END] = {SCALAR(NONE, 0) ELEM_TABLE(SCALAR)};
#define SCALAR_ADDRESS(id, ...) &scalar_types[ELEM_##id],
static const Type *const scalar_addresses[ELEM_END] = {scalar_types, ELEM_TABLE(SCALAR_ADDRESS)};

void types_init(TypeTable *types, Arena *arena) {
  enum { USUAL_TYPES = ELEM_END + 40 };
  *types = (TypeTable){.arena = arena};
  VEC_RESERVE(arena, &types->all, USUAL_TYPES);
  memcpy(types->all.at, scalar_addresses, sizeof scalar_addresses);
  types->all.count = ELEM_END;
}

static TypeId add_type(TypeTable *types, const Type *type) {
  VEC_PUSH(types->arena, &types->all, arena_copy(types->arena, type, sizeof *type));
  return types->all.count - 1;
}

static TypeId add_array(TypeTable *types, TypeKind kind, Elem elem, const Shape *shape) {
  Type type = {.kind = kind,
               .elem = elem,
               .shape = *shape,
               .part_count = 1,
               .holds_mutable = kind == TYPE_BUFFER};
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    type.dynamic_count += shape->dims[axis] == DIM_DYNAMIC;
  type.cell_count = type.dynamic_count ? 0 : shape_cells(shape);
  shape_row_major_strides(shape, type.strides);
  type.is_wide = scalar_types[elem].is_wide || !type.cell_count || !shape->rank ||
                 shape->rank > BASIC_MAX_RANK;
  return add_type(types, &type);
}

TypeId type_array(TypeTable *types, TypeKind kind, Elem elem, Shape shape) {
  return shape.rank ? type_shaped(types, kind, elem, shape) : elem;
}

TypeId type_shaped(TypeTable *types, TypeKind kind, Elem elem, Shape shape) {
  if (kind == TYPE_SCALAR)
    return elem;
  uint64_t key = kind | (uint64_t)elem << 8;
  for (uint32_t axis = 0; axis < MAX_RANK; axis++) {
    shape.dims[axis] = axis < shape.rank ? shape.dims[axis] : 0;
    key = key * 0x100000001b3ULL + shape.dims[axis];
  }
  for (;; key++) {
    uint64_t *slot = map_slot(types->arena, &types->interned, key);
    if (!*slot)
      *slot = add_array(types, kind, elem, &shape);
    const Type *found = type_get(types, (TypeId)*slot);
    if (found->kind == kind && found->elem == elem && shapes_equal(&found->shape, &shape))
      return (TypeId)*slot;
  }
}

// Gives a type the flags of what it holds, and tells whether that changed them.
static bool inherit_flags(const TypeTable *types, Type *type, const TypeId *held, uint32_t count) {
  bool held_mutable = type->holds_mutable, held_function = type->holds_function;
  bool was_wide = type->is_wide;
  for (uint32_t i = 0; i < count; i++) {
    const Type *member = type_get(types, held[i]);
    type->is_wide |= member->is_wide;
    type->holds_mutable |= member->holds_mutable && type->kind != TYPE_FUNCTION;
    type->holds_function |= member->holds_function;
  }
  return held_mutable != type->holds_mutable || held_function != type->holds_function ||
         was_wide != type->is_wide;
}

static TypeId add_compound(TypeTable *types, TypeKind kind, const TypeId *members, uint32_t count,
                           uint32_t param_count) {
  Type type = {.kind = kind,
               .holds_mutable = type_kind_is_mutable(kind),
               .holds_function = kind == TYPE_FUNCTION,
               .part_count = 1,
               .members = arena_copy(types->arena, members, count * sizeof *members),
               .member_count = count,
               .param_count = param_count};
  inherit_flags(types, &type, members, count);
  for (uint32_t i = 0; i < count; i++)
    type.part_count = (uint32_t)min_u64(type.part_count + type_get(types, members[i])->part_count,
                                        MAX_TYPE_PARTS + 1);
  return add_type(types, &type);
}

static TypeId intern_compound(TypeTable *types, TypeKind kind, const TypeId *members,
                              uint32_t count, uint32_t param_count) {
  uint64_t key = hash_add(kind, (uint64_t)param_count << 8);
  for (uint32_t i = 0; i < count; i++)
    key = hash_add(key, members[i]);
  for (;; key++) {
    uint64_t *slot = map_slot(types->arena, &types->interned, key);
    if (!*slot)
      *slot = add_compound(types, kind, members, count, param_count);
    const Type *found = type_get(types, (TypeId)*slot);
    if (found->kind == kind && found->member_count == count && found->param_count == param_count &&
        (!count || memcmp(found->members, members, count * sizeof *members) == 0))
      return (TypeId)*slot;
  }
}

TypeId type_tuple(TypeTable *types, const TypeId *items, uint32_t count) {
  return intern_compound(types, TYPE_TUPLE, items, count, 0);
}

TypeId type_list(TypeTable *types, TypeId item) {
  return intern_compound(types, TYPE_LIST, &item, 1, 0);
}

TypeId type_ref(TypeTable *types, TypeId item) {
  return intern_compound(types, TYPE_REF, &item, 1, 0);
}

TypeId type_function(TypeTable *types, const TypeId *params, uint32_t param_count,
                     const TypeId *results, uint32_t result_count) {
  TypeId *members = ARENA_ARRAY(types->arena, TypeId, param_count + result_count);
  for (uint32_t i = 0; i < param_count; i++)
    members[i] = params[i];
  for (uint32_t i = 0; i < result_count; i++)
    members[param_count + i] = results[i];
  return intern_compound(types, TYPE_FUNCTION, members, param_count + result_count, param_count);
}

TypeId type_with_members(TypeTable *types, const Type *like, const TypeId *members) {
  return intern_compound(types, like->kind, members, like->member_count, like->param_count);
}

TypeId type_with_elem(TypeTable *types, TypeId type, Elem elem) {
  const Type *old = type_get(types, type);
  return old->elem == elem ? type : type_shaped(types, old->kind, elem, old->shape);
}

TypeId type_sum_named(const TypeTable *types, Word name) {
  for (uint32_t i = 0; i < types->sums.count; i++)
    if (word_is(name, type_get(types, types->sums.at[i])->name))
      return types->sums.at[i];
  return 0;
}

uint32_t type_constructor_named(const Type *sum, Word name) {
  uint32_t index = 0;
  while (index < sum->constructor_count && !word_is(name, sum->constructors[index].name))
    index++;
  return index;
}

TypeId type_declare_sum(TypeTable *types, const char *name) {
  const char *unique = arena_string(types->arena, name, strlen(name));
  for (uint32_t n = types->sums.count; type_sum_named(types, (Word){unique, strlen(unique)}); n++)
    unique = arena_printf(types->arena, "%s%u", name, n);
  TypeId sum = add_type(types, &(Type){.kind = TYPE_SUM, .name = unique, .part_count = 1});
  VEC_PUSH(types->arena, &types->sums, sum);
  return sum;
}

static const Constructor *copy_constructors(Arena *arena, const Constructor *constructors,
                                            uint32_t count) {
  Constructor *copies = arena_copy(arena, constructors, count * sizeof *copies);
  for (Constructor *c = copies; c < copies + count; c++) {
    c->name = arena_string(arena, c->name, strlen(c->name));
    c->fields = arena_copy(arena, c->fields, c->field_count * sizeof *c->fields);
  }
  return copies;
}

static bool update_flags(const TypeTable *types, TypeId id) {
  Type *type = (Type *)type_get(types, id);
  bool changed = inherit_flags(types, type, type->members, type->member_count);
  for (uint32_t i = 0; i < type->constructor_count; i++)
    changed |=
        inherit_flags(types, type, type->constructors[i].fields, type->constructors[i].field_count);
  return changed;
}

void type_define_sum(TypeTable *types, TypeId sum, const Constructor *constructors,
                     uint32_t count) {
  Type *type = (Type *)type_get(types, sum);
  type->constructors = copy_constructors(types->arena, constructors, count);
  type->constructor_count = count;
  // Types that mention the sum were made before it was known what it holds.
  for (bool changed = update_flags(types, sum); changed;) {
    changed = false;
    for (TypeId id = ELEM_END; id < types->all.count; id++)
      changed |= update_flags(types, id);
  }
}

void types_copy(TypeTable *copy, Arena *arena, const TypeTable *types) {
  types_init(copy, arena);
  for (TypeId id = ELEM_END; id < types->all.count; id++) {
    Type type = *type_get(types, id);
    type.members = arena_copy(arena, type.members, type.member_count * sizeof *type.members);
    if (type.kind == TYPE_SUM) {
      type.name = arena_string(arena, type.name, strlen(type.name));
      type.constructors = copy_constructors(arena, type.constructors, type.constructor_count);
    }
    add_type(copy, &type);
  }
  for (uint32_t i = 0; i < types->sums.count; i++)
    VEC_PUSH(arena, &copy->sums, types->sums.at[i]);
  copy->interned = map_copy(arena, &types->interned);
}
