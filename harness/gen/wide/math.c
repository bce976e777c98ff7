// Library functions and the other element-wise ops that only the wider language has.
#include "harness/gen/wide/wide.h"

// Where a function is finite and not steep, for programs that round.
typedef enum Domain {
  DOMAIN_TAME,
  DOMAIN_SMALL,
  DOMAIN_POSITIVE,
  DOMAIN_ABOVE_ONE,
  DOMAIN_INSIDE_ONE,
} Domain;

static const uint8_t domains[OP_KIND_COUNT] = {
    [OP_EXP] = DOMAIN_SMALL,        [OP_EXP2] = DOMAIN_SMALL,      [OP_EXPM1] = DOMAIN_SMALL,
    [OP_SINH] = DOMAIN_SMALL,       [OP_COSH] = DOMAIN_SMALL,      [OP_SQRT] = DOMAIN_POSITIVE,
    [OP_RSQRT] = DOMAIN_POSITIVE,   [OP_CBRT] = DOMAIN_POSITIVE,   [OP_LOG] = DOMAIN_POSITIVE,
    [OP_LOG2] = DOMAIN_POSITIVE,    [OP_LOG10] = DOMAIN_POSITIVE,  [OP_LOG1P] = DOMAIN_POSITIVE,
    [OP_ACOSH] = DOMAIN_ABOVE_ONE,  [OP_ASIN] = DOMAIN_INSIDE_ONE, [OP_ACOS] = DOMAIN_INSIDE_ONE,
    [OP_ATANH] = DOMAIN_INSIDE_ONE, [OP_TAN] = DOMAIN_INSIDE_ONE,
};

Range gen_rough_range(const Gen *g, Elem elem) {
  int32_t most = g->bounds.tame[elem].high;
  return gen_rounds(g, elem) ? (Range){-most - 1, most, 0} : RANGE_ANY;
}

// Mostly by scaling, since a clamp alone would turn most numbers into one of its ends.
static ValueId inside_one(Gen *g, ValueId x) {
  Elem elem = gen_type_of(g, x)->elem;
  x = gen_confine(g, x, -4, 4);
  TypeId type = gen_has(g, FEATURE_BROADCASTING) ? elem : value_type_id(g->m, x);
  if (!gen_allows_on(g, OP_MUL, x))
    return 0;
  // It is not offered, or a write to it could come before a copy of its user.
  ValueId operands[] = {x, gen_splat(g, type, cell_from_double(elem, 0.2))};
  return gen_hidden(g, OP_MUL, 0, operands, 2, NULL, (Range){-1, 1, 0});
}

static ValueId in_domain(Gen *g, OpKind kind, ValueId x) {
  int32_t most = g->bounds.tame[gen_type_of(g, x)->elem].high;
  switch (domains[kind]) {
  case DOMAIN_SMALL:
    return gen_confine(g, x, -most - 1, 3);
  case DOMAIN_POSITIVE:
    return gen_confine(g, x, 1, 1024);
  case DOMAIN_ABOVE_ONE:
    return gen_confine(g, x, 2, 1024);
  case DOMAIN_INSIDE_ONE:
    return inside_one(g, x);
  default:
    return gen_confine(g, x, -4 * most, 4 * most);
  }
}

static ValueId library_function(Gen *g, OpKind kind, ValueId x) {
  Elem elem = gen_type_of(g, x)->elem;
  Range range = gen_rough_range(g, elem);
  if (gen_rounds(g, elem)) {
    // These fall as steeply on the other side.
    x = kind == OP_SINH || kind == OP_COSH ? gen_confine(g, x, -3, 3) : in_domain(g, kind, x);
    range = domains[kind] == DOMAIN_SMALL ? (Range){-10, 20, 0} : range;
  } else if (domains[kind] == DOMAIN_POSITIVE && !gen_one_in(g, 3)) {
    ValueId magnitude = gen_unary(g, OP_ABS, x); // a NaN hides all that follows
    x = magnitude ? magnitude : x;
  }
  return gen_emit(g, kind, 0, &x, 1, NULL, range);
}

ValueId gen_math_unary(Gen *g, OpKind kind, ValueId x) {
  Elem elem = gen_type_of(g, x)->elem;
  if (kind_has(kind, TRAIT_LIBRARY) || kind == OP_SQRT)
    return library_function(g, kind, x);
  Range range = gen_range(g, x);
  if (kind != OP_FREEZE && elem_is_int(elem)) {
    range = range_between(elem, 0, elem_bits(elem), 0); // it counts bits
  } else if (kind != OP_FREEZE && gen_is_bounded(g, elem)) {
    // It rounds to a whole number, and so may give -0.
    if (g->bounds.no_negative_zero && range.low < 0)
      x = gen_tame(g, x);
    range = gen_range(g, x);
  }
  return gen_emit(g, kind, 0, &x, 1, NULL, range);
}

ValueId gen_math_binary(Gen *g, OpKind kind, ValueId x, ValueId y) {
  Elem elem = gen_type_of(g, x)->elem;
  Range range = gen_rough_range(g, elem);
  if (kind == OP_COPYSIGN && gen_is_bounded(g, elem)) {
    if (g->bounds.no_negative_zero && gen_range(g, x).low < 1)
      x = gen_confine(g, x, 1, g->bounds.tame[elem].high);
    range = range_union(gen_range(g, x), range_of_unary(OP_NEG, elem, gen_range(g, x)));
  } else if (kind == OP_POW) {
    x = gen_confine(g, x, 1, 4);
    y = gen_confine(g, y, -3, 3);
    range = (Range){0, 64, 0};
  } else if (kind != OP_COPYSIGN) {
    y = gen_confine(g, y, 1, 1024);
    range = kind == OP_DIV ? range_union(gen_range(g, x), (Range){0}) : range;
  }
  return gen_emit(g, kind, 0, (ValueId[]){x, y}, 2, NULL, range);
}

ElemSet gen_elems_as_wide(const Gen *g, Elem elem) {
  ElemSet found = ELEMS_NONE;
  for (ElemSet rest = g->usable[TYPE_SCALAR] & ~ELEM_SET(elem); rest; rest &= rest - 1)
    if (elem_bits(elems_first(rest)) == elem_bits(elem))
      found |= ELEM_SET(elems_first(rest));
  return found;
}

ValueId gen_bitcast(Gen *g, ValueId x, Elem to) {
  Elem from = gen_type_of(g, x)->elem;
  if (elem_bits(from) != elem_bits(to) || gen_rounds(g, from) ||
      (elem_is_float(to) && gen_is_bounded(g, to)))
    return 0;
  return gen_emit(g, OP_BITCAST, type_with_elem(&g->m->types, value_type_id(g->m, x), to), &x, 1,
                  NULL, to == ELEM_BOOL ? g->bounds.tame[to] : RANGE_ANY);
}

// Guarded as x * y + z.
void gen_ternary_rule(Gen *g, OpKind kind) {
  ValueId x = gen_subject(g, kind, KINDS_CELLS);
  if (!x)
    return;
  Elem elem = gen_type_of(g, x)->elem;
  ValueId y = gen_partner(g, x), z = gen_tame(g, gen_partner(g, x));
  if (!gen_allows_on(g, kind, y) || !gen_allows_on(g, kind, z))
    return;
  gen_guard_product(g, &x, &y, 2);
  Range product = range_of_binary(OP_MUL, elem, gen_range(g, x), gen_range(g, y));
  Range range = range_of_binary(OP_ADD, elem, product, gen_range(g, z));
  if (range_fits(&g->bounds, elem, range))
    gen_emit(g, kind, 0, (ValueId[]){x, y, z}, 3, NULL, range);
}
