// Getting a value of a wanted type or for a wanted op.
#include "harness/gen/rules.h"

static ValueId make_tensor(Gen *g, TypeId id) {
  const Type *type = ir_type(g->m, id);
  ValueId made = 0;
  if (!gen_one_in(g, 3)) {
    ValueId source = gen_find_among(g, KINDS_CELLS, ELEM_SET(type->elem));
    if (source && gen_type_of(g, source)->cell_count == type->cell_count)
      made = gen_coerce(g, source, id);
    // A run-time scalar times distinct constants: cheap, and neither foldable nor uniform.
    else if (source && gen_type_of(g, source)->kind == TYPE_SCALAR &&
             gen_has(g, FEATURE_BROADCASTING))
      made = gen_binary(g, type->elem == ELEM_BOOL ? OP_XOR : OP_ADD, gen_constant(g, id), source);
  }
  return made ? made : gen_constant(g, id);
}

ValueId gen_make(Gen *g, TypeId type) {
  switch (ir_type(g->m, type)->kind) {
  case TYPE_SCALAR:
    return gen_constant(g, type);
  case TYPE_TENSOR:
    return make_tensor(g, type);
  case TYPE_BUFFER:
    return gen_make_buffer(g, type);
  case TYPE_FUNCTION:
    return gen_make_closure(g, type);
  default:
    return gen_make_data(g, type);
  }
}

ValueId gen_value(Gen *g, TypeId type) {
  ValueId value = gen_chance(g, CHANCE_FRESH) ? 0 : gen_find(g, type);
  if (value && type_id_is_scalar(type) && value_op_if(g->m, value, OP_CONST))
    value = gen_find(g, type);
  value = value ? value : gen_make(g, type);
  // The caller is about to use it, and its next choice should be another.
  gen_fact(g, value)->used = true;
  return value;
}

ValueId gen_other(Gen *g, ValueId x) {
  gen_fact(g, x)->used = true;
  ValueId other = gen_value(g, value_type_id(g->m, x));
  return other == x ? gen_make(g, value_type_id(g->m, x)) : other;
}

ValueId gen_tame_value(Gen *g, TypeId type) {
  return gen_tame(g, gen_value(g, type));
}

// An array of rank 0 has no axis to work along, and no part.
static bool has_enough_axes(const Type *type, const OpInfo *info) {
  return type->shape.rank || !type_is_array(type) ||
         !(info->attrs & (ATTR_AXIS | ATTR_PERM | ATTR_STEPS | ATTRS_OF_WINDOW) ||
           info->rule == RULE_EXTRACT_SLICE || info->rule == RULE_INSERT_SLICE);
}

ValueId gen_subject(Gen *g, OpKind kind, KindSet kinds) {
  const OpInfo *info = &op_table[kind];
  if (kind_is_array_math(kind) && !gen_has(g, FEATURE_BUFFER_MATH))
    kinds &= ~KINDS_BUFFER;
  if (!kinds || !gen_has_op(g, kind))
    return 0;
  ValueId value = gen_find_among(g, kinds, info->elems);
  if (!value) {
    // A program with no floats, say, seldom gets them for the sake of one op.
    ElemSet palette = ELEM_SET(g->elems[0]) | ELEM_SET(g->elems[1]) | ELEM_SET(g->elems[2]) |
                      ELEM_SET(g->elems[3]);
    TypeId type = gen_cells_type(g, kinds, info->elems & (gen_one_in(g, 8) ? ELEMS_ALL : palette));
    if (!type || !gen_allows(g, kind, ir_type(g->m, type)->kind, ir_type(g->m, type)->elem))
      return 0;
    value = gen_value(g, type);
  }
  if (!gen_allows_on(g, kind, value) || !has_enough_axes(gen_type_of(g, value), info))
    return 0;
  gen_fact(g, value)->used = true;
  return value;
}

ValueId gen_any(Gen *g) {
  ValueId value =
      gen_chance(g, CHANCE_MUTABLE_PICK) ? gen_find_among(g, KINDS_MUTABLE, ELEMS_ALL) : 0;
  value = value ? value : gen_find_among(g, KINDS_ALL, ELEMS_ALL);
  value = value ? value : gen_make(g, gen_cells_type(g, KINDS_CELLS, ELEMS_ALL));
  gen_fact(g, value)->used = true;
  return value;
}

Values gen_group(Gen *g, uint32_t count) {
  Values group = {0};
  while (group.count < count) {
    ValueId before = group.count ? group.at[group.count - 1] : 0, value;
    if (!before || !gen_chance(g, CHANCE_SAME_TYPE))
      value = gen_any(g);
    else if (gen_chance(g, CHANCE_REPEAT_VALUE))
      value = before;
    else
      value = gen_other(g, before);
    values_add(&group, gen_tame(g, value));
  }
  return group;
}

Values gen_values_for(Gen *g, const TypeId *types, uint32_t count) {
  Values values = {0};
  for (uint32_t i = 0; i < count; i++)
    values_add(&values, gen_tame_value(g, types[i]));
  return values;
}

static ValueId reshape(Gen *g, ValueId x, Shape shape) {
  if (!gen_allows_on(g, OP_RESHAPE, x))
    return 0;
  return gen_rearrange(g, OP_RESHAPE, gen_reshaped(g, value_type_id(g->m, x), shape), &x, 1, NULL);
}

// Depends on every element if the profile has `reduce`.
static ValueId to_scalar(Gen *g, ValueId x) {
  const Type *type = gen_type_of(g, x);
  OpKind combine = type->elem == ELEM_BOOL ? OP_XOR : OP_ADD;
  if (type->shape.rank && gen_allows_on(g, OP_REDUCE, x) && gen_allows_on(g, combine, x)) {
    if (type->shape.rank > 2 && gen_allows_on(g, OP_RESHAPE, x))
      x = reshape(g, x, (Shape){1, {type->cell_count}});
    while (x && gen_type_of(g, x)->shape.rank)
      x = gen_reduce(g, combine, x, gen_below(g, gen_type_of(g, x)->shape.rank));
    return x;
  }
  OpKind kind = type->kind == TYPE_BUFFER ? OP_LOAD : OP_EXTRACT;
  Values operands = {1, {x}};
  if (!gen_allows_on(g, kind, x) || !gen_add_offsets(g, &operands, &type->shape, NULL))
    return 0;
  return gen_emit(g, kind, type->elem, operands.at, operands.count, NULL, gen_range(g, x));
}

ValueId gen_coerce(Gen *g, ValueId x, TypeId id) {
  const Type *wanted = ir_type(g->m, id);
  if (gen_type_of(g, x)->kind == TYPE_BUFFER) {
    ValueId contents = wanted->kind == TYPE_TENSOR || !gen_allows_on(g, OP_REDUCE, x)
                           ? gen_transfer(g, OP_TO_TENSOR, x)
                           : 0;
    x = contents ? contents : to_scalar(g, x);
  }
  if (x && gen_type_of(g, x)->kind != TYPE_SCALAR &&
      (wanted->kind == TYPE_SCALAR || !shapes_equal(&gen_type_of(g, x)->shape, &wanted->shape))) {
    bool same_count = wanted->shape.rank && gen_type_of(g, x)->cell_count == wanted->cell_count;
    ValueId reshaped = same_count ? reshape(g, x, wanted->shape) : 0;
    x = reshaped ? reshaped : to_scalar(g, x);
  }
  if (x && gen_type_of(g, x)->elem != wanted->elem)
    x = gen_convert(g, OP_CONVERT, x, wanted->elem);
  if (!x || value_type_id(g->m, x) == id)
    return x;
  return gen_allows(g, OP_BROADCAST, TYPE_TENSOR, wanted->elem)
             ? gen_rearrange(g, OP_BROADCAST, id, &x, 1, NULL)
             : 0;
}
