// Tuples, lists, refs and sums.
#include "harness/gen/rules.h"

bool gen_may_pack(const Gen *g, OpKind kind, TypeId item) {
  const Type *type = ir_type(g->m, item);
  return gen_has_op(g, kind) && gen_may_contain(g, item) &&
         !(g->profile.refuses && g->profile.refuses(kind, type->kind, type->elem));
}

static ValueId pack_as(Gen *g, OpKind kind, TypeId type, const Values *items, const Attrs *attrs) {
  return gen_hidden(g, kind, type, items->at, items->count, attrs,
                    (Range){(int32_t)items->count, INT32_MAX, 0});
}

ValueId gen_pack(Gen *g, OpKind kind, const Values *items) {
  for (uint32_t i = 0; i < items->count; i++)
    if (!gen_may_pack(g, kind, value_type_id(g->m, items->at[i])))
      return 0;
  return gen_has_op(g, kind) ? pack_as(g, kind, 0, items, NULL) : 0;
}

ValueId gen_unpack(Gen *g, OpKind kind, const ValueId *operands, uint32_t count, uint32_t index) {
  if (!gen_has_op(g, kind) || !operands[0])
    return 0;
  TypeId item = gen_type_of(g, operands[0])->members[index];
  return gen_emit(g, kind, item, operands, count, &(Attrs){.index = index},
                  gen_tame_range(g, item));
}

void gen_append(Gen *g, ValueId list, ValueId item) {
  gen_effect(g, OP_LIST_APPEND, (ValueId[]){list, item}, 2, NULL);
  // Only then does the append precede all that is still to come.
  if (value_region(g->m, list) == g->at.region)
    gen_fact(g, list)->range.low++;
}

ValueId gen_make_data(Gen *g, TypeId id) {
  const Type *type = ir_type(g->m, id);
  Values items = {0};
  Attrs attrs = {0};
  OpKind kind = type->kind == TYPE_TUPLE ? OP_TUPLE : OP_REF_NEW;
  if (type->kind == TYPE_SUM) {
    kind = OP_CONSTRUCT;
    attrs.constructor = gen_below(g, type->constructor_count);
    const Constructor *constructor = &type->constructors[attrs.constructor];
    items = gen_values_for(g, constructor->fields, constructor->field_count);
  } else if (type->kind == TYPE_LIST) {
    kind = OP_LIST;
    for (uint32_t count = gen_between(g, 1, 3); count; count--)
      values_add(&items, gen_tame_value(g, type->members[0]));
  } else {
    items = gen_values_for(g, type->members, type->member_count);
  }
  return gen_offer(g, pack_as(g, kind, id, &items, &attrs));
}

void gen_construct_rule(Gen *g, OpKind kind) {
  (void)kind;
  TypeId sum = gen_sum_type(g);
  if (sum)
    gen_make_data(g, sum);
}

static ValueId pack_anything(Gen *g, OpKind kind) {
  if (!gen_has_op(g, kind))
    return 0;
  if (kind == OP_TUPLE) {
    Values items = gen_group(g, (gen_one_in(g, 8) ? 0 : 2) + gen_below(g, 2));
    return gen_offer(g, gen_pack(g, kind, &items));
  }
  ValueId first = gen_any(g);
  TypeId item = value_type_id(g->m, first);
  if (!gen_may_pack(g, kind, item))
    return 0;
  Values items = {1, {gen_tame(g, first)}};
  if (kind == OP_REF_NEW)
    return gen_offer(g, pack_as(g, kind, 0, &items, NULL));
  if (gen_has_op(g, OP_LIST_APPEND) && gen_one_in(g, 5)) {
    ValueId list =
        gen_offer(g, pack_as(g, kind, type_list(&g->m->types, item), &(Values){0}, NULL));
    if (!gen_one_in(g, 3))
      gen_append(g, list, items.at[0]);
    return list;
  }
  for (uint32_t more = gen_below(g, 3); more; more--)
    values_add(&items, gen_tame_value(g, item));
  return gen_offer(g, pack_as(g, kind, 0, &items, NULL));
}

void gen_pack_rule(Gen *g, OpKind kind) {
  pack_anything(g, kind);
}

static ValueId container(Gen *g, TypeKind kind, OpKind maker) {
  ValueId found = gen_find_kind(g, kind);
  return found ? found : pack_anything(g, maker);
}

void gen_project_rule(Gen *g, OpKind kind) {
  bool is_paired = g->focus;
  ValueId tuple = container(g, TYPE_TUPLE, OP_TUPLE);
  tuple = is_paired ? tuple : gen_disguised(g, tuple);
  uint32_t count = tuple ? gen_type_of(g, tuple)->member_count : 0;
  if (!count)
    return;
  if (!gen_one_in(g, 3)) {
    gen_unpack(g, kind, &tuple, 1, gen_below(g, count));
    return;
  }
  // Takes it apart, and perhaps puts it together again in the same or another order,
  // or with an item from another tuple, or only in part.
  Values items = {0};
  uint32_t first = 0, strange = count;
  if (gen_chance(g, CHANCE_NEAR_MISS))
    *(gen_one_in(g, 3) ? &first : &strange) = count - 1;
  for (uint32_t i = 0; i < count; i++) {
    if (i == strange)
      tuple = gen_disguised(g, gen_other(g, tuple));
    values_add(&items, gen_unpack(g, kind, &tuple, 1, (first + i) % count));
  }
  if (items.count > 1 && !first && strange == count && gen_chance(g, CHANCE_NEAR_MISS))
    items.count--;
  if (!gen_one_in(g, 3))
    gen_offer(g, gen_pack(g, OP_TUPLE, &items));
}

static ValueId list_length(Gen *g, ValueId list) {
  if (!gen_has_op(g, OP_LIST_LEN))
    return 0;
  // A list cannot outgrow the work of the whole program.
  return gen_emit(g, OP_LIST_LEN, ELEM_I64, &list, 1, NULL,
                  (Range){gen_range(g, list).low, 1 << 24, 0});
}

// 0 if the list may be empty.
static ValueId list_index(Gen *g, ValueId list) {
  int32_t known = gen_range(g, list).low;
  if (g->may_trap && gen_one_in(g, 3))
    return gen_int_between(g, ELEM_I64, -gen_one_in(g, 4), known + 1);
  if (!known)
    return 0;
  ValueId length = gen_one_in(g, 3) ? list_length(g, list) : 0, index = 0;
  if (length && gen_one_in(g, 2))
    index = gen_binary(g, OP_SUB, length, gen_small(g, ELEM_I64, 1));
  else if (length)
    index = gen_binary(g, OP_UREM, gen_value(g, ELEM_I64), length);
  return index ? index : gen_int_between(g, ELEM_I64, 0, known - 1);
}

void gen_list_rule(Gen *g, OpKind kind) {
  ValueId list = container(g, TYPE_LIST, OP_LIST);
  if (!list || (kind != OP_LIST_APPEND && !gen_can_make(g, TYPE_SCALAR, ELEM_I64)))
    return;
  TypeId item = gen_type_of(g, list)->members[0];
  if (kind == OP_LIST_APPEND) {
    gen_append(g, list, gen_tame_value(g, item));
  } else if (kind == OP_LIST_LEN) {
    list_length(g, list);
  } else {
    ValueId operands[] = {list, list_index(g, list), 0};
    if (kind == OP_LIST_GET) {
      gen_unpack(g, kind, operands, 2, 0);
    } else {
      operands[2] = gen_tame_value(g, item);
      gen_effect(g, kind, operands, 3, NULL);
    }
  }
}

void gen_ref_rule(Gen *g, OpKind kind) {
  ValueId ref = container(g, TYPE_REF, OP_REF_NEW);
  if (!ref)
    return;
  if (kind == OP_REF_READ) {
    gen_unpack(g, kind, &ref, 1, 0);
    return;
  }
  TypeId item = gen_type_of(g, ref)->members[0];
  // An update shows how often and in what order it ran.
  ValueId old = type_has_cells(ir_type(g->m, item)) && gen_one_in(g, 3)
                    ? gen_unpack(g, OP_REF_READ, &ref, 1, 0)
                    : 0;
  ValueId value = gen_tame(g, old ? gen_step(g, old, 0) : gen_value(g, item));
  gen_effect(g, kind, (ValueId[]){ref, value}, 2, NULL);
}
