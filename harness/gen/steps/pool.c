// Making ops, and choosing among the values in scope. Every choice takes constant time.
#include "harness/gen/state.h"

enum { UNUSED_WINDOW = 6, RECENT_WINDOW = 3 };

#define GROW_ZEROED(arena, vec, wanted)                                                            \
  do {                                                                                             \
    VEC_RESERVE(arena, vec, (wanted) - (vec)->count);                                              \
    memset((vec)->at + (vec)->count, 0, ((wanted) - (vec)->count) * sizeof *(vec)->at);            \
    (vec)->count = (wanted);                                                                       \
  } while (0)

TypeFact *gen_type_fact(Gen *g, TypeId type) {
  if (UNLIKELY(type >= g->type_facts.count))
    GROW_ZEROED(g->scratch, &g->type_facts, type + 32);
  return &g->type_facts.at[type];
}

void gen_note(Gen *g, ValueId value, Range range) {
  if (UNLIKELY(value >= g->facts.count))
    GROW_ZEROED(g->scratch, &g->facts, value + 32);
  *gen_fact(g, value) = (Fact){.range = range, .base = value};
}

ValueId gen_offer(Gen *g, ValueId value) {
  if (!value || gen_fact(g, value)->in_scope)
    return value;
  Fact *fact = gen_fact(g, value);
  const Type *type = gen_type_of(g, value);
  fact->in_scope = true;
  fact->kind = type->kind;
  fact->elem = type->elem;
  // From now on, any rule may write to it.
  if (type->kind == TYPE_BUFFER)
    fact->range = range_union(fact->range, g->bounds.tame[type->elem]);
  IdVec *of_type = &gen_type_fact(g, value_type_id(g->m, value))->in_scope;
  VEC_PUSH(g->scratch, of_type, value);
  VEC_PUSH(g->scratch, &g->pool_by_kind[type->kind], value);
  VEC_PUSH(g->scratch, &g->pool, value);
  return value;
}

Range gen_tame_range(const Gen *g, TypeId id) {
  const Type *type = ir_type(g->m, id);
  return type_has_cells(type) ? g->bounds.tame[type->elem] : (Range){1, INT32_MAX, 0};
}

ValueId gen_receive(Gen *g, ValueId value) {
  gen_note(g, value, gen_tame_range(g, value_type_id(g->m, value)));
  return gen_offer(g, value);
}

void gen_receive_results(Gen *g, OpId id) {
  const Op *op = ir_op(g->m, id);
  for (uint32_t i = 0; i < op->result_count; i++)
    gen_receive(g, op->results[i]);
}

static void account(Gen *g, OpKind kind, const ValueId *operands, uint32_t count) {
  g->emitted++;
  for (uint32_t i = 0; i < count; i++)
    gen_fact(g, operands[i])->used = true;
  // A write waits to be read, best through another name.
  if (kind_has(kind, TRAIT_WRITES))
    gen_fact(g, gen_fact(g, operands[0])->base)->used = false;
}

OpId gen_op(Gen *g, const OpSpec *spec) {
  account(g, spec->kind, spec->operands, spec->operand_count);
  gen_charge(g, 1 + (spec->operand_count ? gen_type_of(g, spec->operands[0])->cell_count : 0));
  return build_op(&g->at, spec);
}

static bool all_present(const ValueId *operands, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (!operands[i])
      return false;
  return true;
}

ValueId gen_hidden(Gen *g, OpKind kind, TypeId type, const ValueId *operands, uint32_t count,
                   const Attrs *attrs, Range range) {
  if (!all_present(operands, count))
    return 0;
  account(g, kind, operands, count);
  ValueId value = build_value(&g->at, kind, type, operands, count, attrs);
  gen_charge(g, 1 + gen_type_of(g, value)->cell_count);
  gen_note(g, value, range);
  Fact *fact = gen_fact(g, value);
  if (kind_has(kind, TRAIT_VIEWS))
    fact->base = gen_fact(g, operands[0])->base;
  else
    fact->fresh = kind_has(kind, TRAIT_ALLOCATES);
  fact->contiguous = kind_has(kind, TRAIT_ALLOCATES);
  return value;
}

OpId gen_effect(Gen *g, OpKind kind, const ValueId *operands, uint32_t count, const Attrs *attrs) {
  if (!all_present(operands, count))
    return 0;
  return gen_op(g, &(OpSpec){.kind = kind,
                             .operands = operands,
                             .operand_count = count,
                             .attrs = attrs ? *attrs : (Attrs){0}});
}

Scope gen_enter(Gen *g, RegionId region) {
  Scope scope = {g->at, g->pool.count};
  g->at = builder_at_end(g->m, region);
  g->depth++;
  return scope;
}

void gen_forget(Gen *g, Scope scope) {
  while (g->pool.count > scope.first) {
    ValueId value = VEC_POP(&g->pool);
    gen_fact(g, value)->in_scope = false;
    g->pool_by_kind[gen_fact(g, value)->kind].count--;
    g->type_facts.at[value_type_id(g->m, value)].in_scope.count--;
  }
}

void gen_leave(Gen *g, Scope scope, const Values *results) {
  for (uint32_t i = 0; i < results->count; i++)
    gen_fact(g, results->at[i])->used = true;
  OpKind terminator = ir_region(g->m, g->at.region)->func ? OP_RETURN : OP_YIELD;
  build_statement(&g->at, terminator, results->at, results->count);
  gen_forget(g, scope);
  g->at = scope.outside;
  g->depth--;
}

// The values of the present function are the last ones of each list.
static ValueId sample(Gen *g, const IdVec *values) {
  if (!values->count || VEC_LAST(values) < g->frame.floor)
    return 0;
  uint32_t reach = pick_if(gen_chance(g, CHANCE_RECENT), RECENT_WINDOW, values->count);
  uint32_t back = gen_below(g, min_u64(reach, values->count));
  while (values->at[values->count - 1 - back] < g->frame.floor)
    back /= 2;
  return values->at[values->count - 1 - back];
}

// Values of these kinds, and of these element types if they have one.
typedef struct Sorts {
  KindSet kinds;
  ElemSet elems;
} Sorts;

static bool is_among(const Gen *g, ValueId value, const Sorts *sorts) {
  const Type *type = gen_type_of(g, value);
  return (value != 0) & (sorts->kinds >> type->kind & 1) & elem_in(type->elem, sorts->elems);
}

static bool is_constant(const Gen *g, ValueId value) {
  OpId op = value_op(g->m, value);
  return (op != 0) & (ir_op(g->m, op)->kind == OP_CONST);
}

static ValueId latest_unused(Gen *g, const IdVec *values, const Sorts *sorts) {
  if (!gen_chance(g, CHANCE_CONSUME))
    return 0;
  // Later values have greater ids, unless they were offered late; then either will do.
  ValueId latest = 0;
  for (uint32_t i = values->count - min_u64(UNUSED_WINDOW, values->count); i < values->count; i++) {
    const Fact *fact = gen_fact(g, values->at[i]);
    bool fits = (sorts->kinds >> fact->kind & 1) & elem_in(fact->elem, sorts->elems) & !fact->used;
    latest = max_u64(latest, values->at[i] & mask_if(fits));
  }
  return latest >= g->frame.floor ? latest : 0;
}

static ValueId choose(Gen *g, const IdVec *values) {
  ValueId value = latest_unused(g, values, &(Sorts){~(KindSet)0, ~ELEMS_NONE});
  return value ? value : sample(g, values);
}

ValueId gen_find(Gen *g, TypeId type) {
  return choose(g, &gen_type_fact(g, type)->in_scope);
}

ValueId gen_find_kind(Gen *g, TypeKind kind) {
  ValueId focus = g->focus;
  if (focus && gen_type_of(g, focus)->kind == kind) {
    g->focus = 0;
    return focus;
  }
  return choose(g, &g->pool_by_kind[kind]);
}

ValueId gen_find_among(Gen *g, KindSet kinds, ElemSet elems) {
  const Sorts *sorts = &(Sorts){kinds, elems | ELEM_SET(ELEM_NONE)};
  ValueId value = g->focus;
  if (value && is_among(g, value, sorts)) {
    g->focus = 0;
    return value;
  }
  value = g->theme.read ? g->theme.written : 0;
  if (kinds == KINDS_MUTABLE && gen_in_scope(g, value) && is_among(g, value, sorts))
    return value;
  value = latest_unused(g, &g->pool, sorts);
  if (value)
    return value;
  for (uint32_t tries = 0; tries < 4; tries++) {
    const IdVec *values = &g->pool;
    if (!(kinds & ~KINDS_CELLS))
      values = &g->pool_by_kind[gen_cells_kind(g, kinds)];
    else if (kinds == KINDS_MUTABLE)
      values =
          &g->pool_by_kind[gen_one_in(g, 2) ? TYPE_BUFFER : gen_between(g, TYPE_LIST, TYPE_REF)];
    value = sample(g, values);
    // Constants are so many that they would turn most of a program into folding.
    bool is_welcome = (tries > 1) | !is_constant(g, value);
    if (is_among(g, value, sorts) & is_welcome)
      return value;
  }
  return 0;
}

bool gen_is_private(const Gen *g, const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (gen_fact(g, op->operands[i])->is_private)
      return true;
  return op->result_count && gen_fact(g, op->results[0])->is_private;
}
