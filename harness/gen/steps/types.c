// Choosing types. Only those whose values the profile can make are ever chosen.
#include "harness/gen/rules.h"

Elem gen_elem_among(Gen *g, ElemSet elems) {
  uint32_t count = __builtin_popcountll(elems) + __builtin_popcountll(elems >> 64);
  for (uint32_t skip = gen_below(g, count); skip; skip--)
    elems &= elems - 1;
  return elems_first(elems);
}

bool gen_has_room(const Gen *g, OpKind kind, Elem elem) {
  const OpInfo *info = &op_table[kind];
  bool takes_bools = elem_in(ELEM_BOOL, info->elems); // so it only moves, compares or masks
  return !elem_in(elem, g->bounds.cramped) || takes_bools || info->rule == RULE_COMPARE ||
         kind == OP_MIN || kind == OP_MAX;
}

Elem gen_elem(Gen *g, TypeKind kind, ElemSet elems) {
  elems &= g->usable[kind];
  if (!elems)
    return ELEM_NONE;
  uint32_t first = gen_below(g, COUNT_OF(g->elems));
  for (uint32_t i = 0; i < COUNT_OF(g->elems); i++) {
    Elem elem = g->elems[(first + i) % COUNT_OF(g->elems)];
    if (elem_in(elem, elems))
      return elem;
  }
  return gen_elem_among(g, elems);
}

uint32_t gen_dim(Gen *g) {
  return g->dims[gen_below(g, COUNT_OF(g->dims))];
}

TypeKind gen_cells_kind(Gen *g, KindSet kinds) {
  uint32_t scalars = g->kind_weights[TYPE_SCALAR] & mask_if(kinds & KINDS_SCALAR);
  uint32_t tensors = g->kind_weights[TYPE_TENSOR] & mask_if(kinds & KINDS_TENSOR);
  uint32_t buffers = g->kind_weights[TYPE_BUFFER] & mask_if(kinds & KINDS_BUFFER);
  if (!(scalars + tensors + buffers))
    return __builtin_ctz(kinds);
  uint32_t drawn = gen_below(g, scalars + tensors + buffers);
  return (drawn >= scalars) + (drawn >= scalars + tensors);
}

TypeId gen_cells_type(Gen *g, KindSet kinds, ElemSet elems) {
  TypeKind kind = gen_cells_kind(g, kinds);
  Elem elem = gen_elem(g, kind, elems);
  if (!elem || kind == TYPE_SCALAR)
    return elem;
  return type_shaped(&g->m->types, kind, elem, g->shapes[gen_below(g, COUNT_OF(g->shapes))]);
}

TypeId gen_reshaped(Gen *g, TypeId array, Shape shape) {
  const Type *type = ir_type(g->m, array);
  return type_array(&g->m->types, type->kind, type->elem, shape);
}

Shape gen_narrower_shape(Gen *g, Shape shape) {
  for (uint32_t dropped = gen_below(g, shape.rank + 1); dropped; dropped--)
    shape = shape_without_axis(&shape, 0);
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    if (gen_one_in(g, 3))
      shape.dims[axis] = 1;
  return shape;
}

Shape gen_wider_shape(Gen *g, Shape shape) {
  Shape joint;
  if (shape_broadcast(&g->shapes[gen_below(g, COUNT_OF(g->shapes))], &shape, &joint) &&
      shape_cells(&joint) <= MAX_CELLS / 3)
    return joint;
  if (!shape.rank || (shape.rank < g->max_rank && shape_cells(&shape) <= MAX_CELLS / 6)) {
    memmove(shape.dims + 1, shape.dims, shape.rank++ * sizeof *shape.dims);
    shape.dims[0] = gen_between(g, 1, 2);
  }
  return shape;
}

bool gen_may_contain(const Gen *g, TypeId item) {
  const Type *type = ir_type(g->m, item);
  // Memory that gets freed must not outlast its rule in an older container.
  if ((type->holds_mutable || type->holds_function) && g->has_lifetimes)
    return false;
  if (type_has_cells(type))
    return true;
  return type->part_count < MAX_TYPE_SIZE &&
         (type->kind == TYPE_FUNCTION || gen_has(g, FEATURE_NESTED_DATA));
}

static TypeId field_type(Gen *g) {
  ValueId model = gen_find_among(g, KINDS_ALL, ELEMS_ALL);
  return model && gen_may_contain(g, value_type_id(g->m, model))
             ? value_type_id(g->m, model)
             : gen_cells_type(g, KINDS_CELLS, ELEMS_ALL);
}

// Only a later constructor mentions the type itself, and only once, so that values of it end.
static TypeId declare_sum(Gen *g) {
  enum { MAX_CONSTRUCTORS = 3, MAX_FIELDS = 2 };
  Arena *arena = g->m->arena;
  // Numbered by type, since the program may hold sums that were made elsewhere.
  const char *name =
      arena_printf(arena, "T%u", g->m->types.all.count - (ELEM_END - ELEM_BASIC_END));
  for (uint32_t i = 0; i < g->m->types.sums.count; i++)
    if (!strncmp(ir_type(g->m, g->m->types.sums.at[i])->name, name, strlen(name)))
      return 0;
  uint32_t count = gen_one_in(g, 8) ? 1 : gen_between(g, 2, MAX_CONSTRUCTORS);
  Constructor *constructors = ARENA_ARRAY(arena, Constructor, count);
  TypeId *fields = NULL;
  for (uint32_t i = 0; i < count; i++) {
    char *own_name = arena_string(arena, name, strlen(name) + 1);
    own_name[strlen(name)] = (char)('a' + i);
    fields = ARENA_ARRAY(arena, TypeId, MAX_FIELDS + 1);
    constructors[i] = (Constructor){own_name, fields, gen_below(g, MAX_FIELDS + 1)};
    for (uint32_t field = 0; field < constructors[i].field_count; field++)
      fields[field] = field_type(g);
  }
  TypeId sum = type_declare_sum(&g->m->types, name);
  if (count > 1 && gen_has(g, FEATURE_NESTED_DATA) && gen_one_in(g, 3))
    fields[constructors[count - 1].field_count++] = sum;
  type_define_sum(&g->m->types, sum, constructors, count);
  VEC_PUSH(g->scratch, &g->sums, sum);
  return sum;
}

TypeId gen_sum_type(Gen *g) {
  if (!gen_has_op(g, OP_CONSTRUCT))
    return 0;
  if (g->m->types.sums.count < MAX_SUM_TYPES && gen_one_in(g, 1 + 4 * g->sums.count))
    return declare_sum(g);
  return g->sums.count ? g->sums.at[gen_below(g, g->sums.count)] : 0;
}

TypeId gen_parameter_type(Gen *g) {
  TypeId item = gen_cells_type(g, KINDS_CELLS, ELEMS_ALL);
  if (!gen_has(g, FEATURE_COMPOUND_SIGNATURE) || !gen_one_in(g, 5))
    return item;
  TypeTable *types = &g->m->types;
  switch (gen_below(g, 4)) {
  case 0:
    return gen_may_pack(g, OP_LIST, item) ? type_list(types, item) : item;
  case 1:
    return gen_may_pack(g, OP_REF_NEW, item) ? type_ref(types, item) : item;
  case 2: {
    TypeId items[] = {item, gen_cells_type(g, KINDS_CELLS, ELEMS_ALL)};
    return gen_has_op(g, OP_TUPLE) ? type_tuple(types, items, 2) : item;
  }
  default: {
    TypeId sum = gen_sum_type(g);
    return sum ? sum : item;
  }
  }
}

Types gen_types_of(const Gen *g, const ValueId *values, uint32_t count) {
  Types types = {.count = count};
  for (uint32_t i = 0; i < count; i++)
    types.at[i] = value_type_id(g->m, values[i]);
  return types;
}
