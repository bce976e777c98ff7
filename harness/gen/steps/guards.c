// Guards: the ops that bring a value into a range where the next op is defined and exact.
#include "harness/gen/rules.h"

// `x op number`, with no guard of its own. A buffer is not offered, so no write widens its range.
static ValueId with_number(Gen *g, OpKind kind, ValueId x, int32_t number) {
  if (!gen_allows_on(g, kind, x))
    return 0;
  const Type *type = gen_type_of(g, x);
  Range range = range_of_binary(kind, type->elem, gen_range(g, x), (Range){number, number, 0});
  ValueId operands[] = {x, gen_small_beside(g, x, number)};
  ValueId value = gen_hidden(g, kind, value_type_id(g->m, x), operands, 2, NULL, range);
  return type->kind == TYPE_BUFFER ? value : gen_offer(g, value);
}

static ValueId clamp(Gen *g, ValueId x, int32_t low, int32_t high) {
  if (x && gen_range(g, x).high > high)
    x = with_number(g, OP_MIN, x, high);
  return x && gen_range(g, x).low < low ? with_number(g, OP_MAX, x, low) : x;
}

// Wrapping comes first, since a clamp turns most numbers into one of its two ends.
static ValueId confine_int(Gen *g, ValueId x, int32_t low, int32_t high) {
  if (gen_one_in(g, 5))
    return clamp(g, x, low, high);
  int32_t start = low <= 0 && high > 0 ? 0 : low, span = high - start + 1;
  ValueId wrapped = 0;
  if (low < 0 && high > 0 && gen_one_in(g, 2))
    wrapped = with_number(g, OP_REM, x, (int32_t)min_u64(-low, high) + 1);
  if (!wrapped && span & (span - 1) && !gen_one_in(g, 4))
    wrapped = with_number(g, OP_UREM, x, span);
  if (!wrapped)
    wrapped = with_number(g, OP_AND, x, (1 << (31 - __builtin_clz(span))) - 1);
  if (!wrapped)
    return clamp(g, x, low, high);
  return start ? with_number(g, OP_ADD, wrapped, start) : wrapped;
}

static ValueId confine_exact_float(Gen *g, ValueId x, int32_t low, int32_t high) {
  Range range = gen_range(g, x);
  if (range.fraction_bits && elem_in(gen_type_of(g, x)->elem, g->bounds.cramped))
    return 0;
  if (range.fraction_bits) {
    // The oracle's bound on fraction digits starts afresh only at an op such as `min`.
    x = with_number(g, OP_MIN, with_number(g, OP_MUL, x, 1 << range.fraction_bits), high);
    if (!x)
      return 0;
    gen_fact(g, x)->range.fraction_bits = 0;
    range = gen_range(g, x);
  }
  if (range.low < low && low >= 0 && gen_allows_on(g, OP_ABS, x)) {
    range = range_of_unary(OP_ABS, gen_type_of(g, x)->elem, range);
    x = gen_hidden(g, OP_ABS, 0, &x, 1, NULL, range);
  }
  bool keeps_sign = range.low >= 0 || (low <= -high && !g->bounds.no_negative_zero);
  if (range.high > high && high > 1 && keeps_sign && gen_allows_on(g, OP_REM, x) &&
      !gen_one_in(g, 3))
    x = with_number(g, OP_REM, x, high + 1);
  return clamp(g, x, low, high);
}

// Every guard here is continuous, so that a small error stays small.
static ValueId confine_rounded_float(Gen *g, ValueId x, int32_t low, int32_t high) {
  if (gen_range(g, x).low < low && low >= 0 && gen_allows_on(g, OP_ABS, x)) {
    Range magnitude = range_of_unary(OP_ABS, gen_type_of(g, x)->elem, gen_range(g, x));
    x = gen_hidden(g, OP_ABS, 0, &x, 1, NULL, (Range){0, magnitude.high, 0});
    x = low && gen_allows_on(g, OP_ADD, x) ? with_number(g, OP_ADD, x, low) : x;
  }
  return clamp(g, x, low, high);
}

// The numbers of the other guards may not fit.
static ValueId confine_tiny_int(Gen *g, ValueId x, int32_t *low, int32_t *high) {
  Range all = range_of_int(gen_type_of(g, x)->elem);
  *low = *low < all.low ? all.low : *low;
  *high = *high > all.high ? all.high : *high;
  if (range_is_any(gen_range(g, x)))
    gen_fact(g, x)->range = all;
  return clamp(g, x, *low, *high);
}

ValueId gen_confine(Gen *g, ValueId x, int32_t low, int32_t high) {
  if (!x || range_within(gen_range(g, x), low, high))
    return x;
  Elem elem = gen_type_of(g, x)->elem;
  ValueId guarded = 0;
  if (elem_is_tiny(elem))
    guarded = confine_tiny_int(g, x, &low, &high);
  else if (low < high && elem_is_int(elem))
    guarded = confine_int(g, x, low, high);
  else if (low < high && gen_rounds(g, elem))
    guarded = confine_rounded_float(g, x, low, high);
  else if (low < high && gen_is_bounded(g, elem))
    guarded = confine_exact_float(g, x, low, high);
  if (guarded)
    return guarded;
  return gen_splat(g, value_type_id(g->m, x), cell_from_small(elem, gen_between(g, low, high)));
}

ValueId gen_tame(Gen *g, ValueId x) {
  if (!x)
    return 0;
  const Type *type = gen_type_of(g, x);
  if (type->kind == TYPE_LIST && gen_range(g, x).low < 1)
    gen_append(g, x, gen_tame_value(g, type->members[0]));
  if (!type_has_cells(type) || !gen_is_bounded(g, type->elem))
    return x;
  return gen_confine(g, x, g->bounds.tame[type->elem].low, g->bounds.tame[type->elem].high);
}

void gen_tame_all(Gen *g, Values *values) {
  for (uint32_t i = 0; i < values->count; i++)
    values->at[i] = gen_tame(g, values->at[i]);
}

ValueId gen_guard_right(Gen *g, OpKind kind, ValueId y) {
  Elem elem = gen_type_of(g, y)->elem;
  Range range = gen_range(g, y);
  switch (kind) {
  case OP_DIV:
  case OP_REM:
  case OP_UDIV:
  case OP_UREM:
    if (elem_is_float(elem))
      return gen_is_bounded(g, elem) && range.low < 1 ? gen_confine(g, y, 1, 7) : y;
    if (range.low > 0 || range.high < -1 ||
        !gen_avoids(g, HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW))
      return y;
    return gen_one_in(g, 5) ? gen_confine(g, y, -9, -2) : gen_confine(g, y, 1, 8);
  case OP_SHL:
  case OP_SHR:
  case OP_USHR:
    if (kind == OP_SHL && gen_is_bounded(g, elem))
      return gen_confine(g, y, 0, 3);
    // Most numbers are oversize, and would leave nothing of the left operand.
    if (gen_avoids(g, HAZARD_OVERSIZE_SHIFT) || (!range_is_known(range) && gen_one_in(g, 2)))
      return gen_confine(g, y, 0, (int32_t)elem_bits(elem) - 1);
    return y;
  default:
    return y;
  }
}

static bool needs_plus_sign(const Gen *g, Elem elem) {
  return elem_is_float(elem) && g->bounds.no_negative_zero;
}

void gen_guard_product(Gen *g, ValueId *x, ValueId *y, uint32_t terms) {
  Elem elem = gen_type_of(g, *x)->elem;
  if (!gen_is_bounded(g, elem))
    return;
  bool plus = needs_plus_sign(g, elem);
  int32_t most = g->bounds.tame[elem].high;
  for (uint32_t round = 0;; round++) {
    Range a = gen_range(g, *x), b = gen_range(g, *y);
    Range sum = range_of_fold(OP_ADD, elem, range_of_binary(OP_MUL, elem, a, b), terms);
    bool signs_safe = !plus || (a.low >= 0 && b.low >= 0) || a.low > 0 || b.low > 0;
    if (signs_safe && range_fits(&g->bounds, elem, sum))
      return;
    while (round == 2 && most && (int64_t)most * most * terms > g->bounds.limit[elem])
      most /= 2;
    ValueId *factor = round % 2 ? y : x;
    *factor = gen_confine(g, *factor, plus ? 0 : round < 2 ? -most - 1 : -most, most);
  }
}

ValueId gen_guard_fold(Gen *g, OpKind combine, ValueId x, uint32_t count) {
  Elem elem = gen_type_of(g, x)->elem;
  if (!gen_is_bounded(g, elem) || !count || (combine != OP_ADD && combine != OP_MUL))
    return x;
  bool plus = combine == OP_MUL && needs_plus_sign(g, elem);
  Range range = gen_range(g, x);
  if ((!plus || range.low >= 0) &&
      range_fits(&g->bounds, elem, range_of_fold(combine, elem, range, count)))
    return x;
  int32_t most = g->bounds.tame[elem].high;
  while (
      !range_fits(&g->bounds, elem, range_of_fold(combine, elem, (Range){-most, most, 0}, count)))
    most /= 2;
  return gen_confine(g, x, plus ? 0 : -most, most);
}

// An integer that is not a constant, or 0.
static ValueId run_time_int(Gen *g, Elem elem) {
  for (uint32_t tries = 0; tries < 3; tries++) {
    ValueId x = gen_find(g, elem);
    if (x && !value_op_if(g->m, x, OP_CONST))
      return x;
  }
  ValueId other = gen_find_among(g, KINDS_SCALAR, ELEMS_ALL & ~(ELEM_SET(elem)));
  return gen_convert(g, OP_CONVERT, other, elem);
}

ValueId gen_int_between(Gen *g, Elem elem, int32_t low, int32_t high) {
  ValueId x = low == high || gen_chance(g, CHANCE_CONST_INDEX) ? 0 : run_time_int(g, elem);
  return x ? gen_confine(g, x, low, high) : gen_small(g, elem, gen_between(g, low, high));
}

ValueId gen_index(Gen *g, Elem elem, int32_t high, Hazards outside) {
  if (gen_avoids(g, outside) || !gen_chance(g, CHANCE_WILD_INDEX))
    return gen_int_between(g, elem, 0, high);
  ValueId x = gen_one_in(g, 4) ? 0 : run_time_int(g, elem);
  if (x)
    return x;
  return gen_one_in(g, 3) ? gen_constant(g, elem)
                          : gen_small(g, elem, gen_one_in(g, 2) ? -1 : high + 1);
}
