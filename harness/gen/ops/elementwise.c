// Element-wise ops, with the guards that keep them from the avoided hazards.
#include "harness/gen/wide/wide.h"

static bool is_exact_float(const Gen *g, Elem elem) {
  return elem_is_float(elem) && gen_is_bounded(g, elem);
}

bool gen_can_compute(const Gen *g, OpKind kind, ValueId x) {
  if (!gen_allows_on(g, kind, x))
    return false;
  Elem elem = gen_type_of(g, x)->elem;
  if (kind_has(kind, TRAIT_LIBRARY))
    return gen_may_round(g, elem);
  // The least error moves a remainder far, and an i1 has no divisor that is always safe.
  return !g->is_wide ||
         !((kind == OP_REM && gen_rounds(g, elem)) || (kind_divides(kind) && elem_bits(elem) == 1));
}

static ValueId confine_tame(Gen *g, ValueId x) {
  Range tame = g->bounds.tame[gen_type_of(g, x)->elem];
  return gen_confine(g, x, tame.low, tame.high);
}

ValueId gen_unary(Gen *g, OpKind kind, ValueId x) {
  if (!gen_can_compute(g, kind, x))
    return 0;
  Elem elem = gen_type_of(g, x)->elem;
  if (kind_has(kind, TRAIT_WIDE) || ((kind == OP_SQRT || kind == OP_RSQRT) && gen_rounds(g, elem)))
    return gen_math_unary(g, kind, x);
  Range range = gen_range(g, x);
  if (kind == OP_SQRT && gen_is_bounded(g, elem)) {
    // Only a square has an exact root.
    x = gen_confine(g, x, 0, 7);
    range = gen_range(g, x);
    x = gen_binary(g, OP_MUL, x, x);
    return gen_emit(g, kind, 0, &x, 1, NULL, range_union(range, (Range){0}));
  }
  if (kind == OP_SQRT || kind == OP_RSQRT) {
    // The root of a negative number is NaN, which hides all that follows.
    ValueId magnitude = gen_one_in(g, 3) ? 0 : gen_unary(g, OP_ABS, x);
    x = magnitude ? magnitude : x;
  } else if (kind == OP_NEG && is_exact_float(g, elem) && g->bounds.no_negative_zero) {
    x = range.low > 0 || range.high < 0 ? x : gen_confine(g, x, 1, g->bounds.tame[elem].high);
  } else if (kind != OP_NOT && !range_fits(&g->bounds, elem, range)) {
    x = confine_tame(g, x);
  }
  return gen_emit(g, kind, value_type_id(g->m, x), &x, 1, NULL,
                  range_of_unary(kind, elem, gen_range(g, x)));
}

static bool result_fits(const Gen *g, OpKind kind, Elem elem, ValueId x, ValueId y) {
  return range_fits(&g->bounds, elem,
                    range_of_binary(kind, elem, gen_range(g, x), gen_range(g, y)));
}

// Exact for a divisor that is a power of two.
static ValueId divide_exactly(Gen *g, ValueId x) {
  Elem elem = gen_type_of(g, x)->elem;
  uint32_t bits = gen_below(g, 3);
  Range range = gen_range(g, x);
  range.fraction_bits += bits;
  if (!range_fits(&g->bounds, elem, range)) {
    x = confine_tame(g, x);
    range = gen_range(g, x);
    range.fraction_bits = bits;
  }
  ValueId operands[] = {x, gen_small_beside(g, x, 1 << bits)};
  return gen_emit(g, OP_DIV, 0, operands, 2, NULL, range_union(range, (Range){0}));
}

static void guard_bounded(Gen *g, OpKind kind, Elem elem, ValueId *x, ValueId *y) {
  if (kind == OP_MUL) {
    gen_guard_product(g, x, y, 1);
  } else if (kind == OP_ADD || kind == OP_SUB || kind == OP_SHL) {
    if (!result_fits(g, kind, elem, *x, *y) && !range_is_known(gen_range(g, *y)))
      *y = confine_tame(g, *y);
    if (!result_fits(g, kind, elem, *x, *y))
      *x = kind == OP_SHL ? gen_confine(g, *x, -15, 15) : confine_tame(g, *x);
    if (!result_fits(g, kind, elem, *x, *y))
      *y = confine_tame(g, *y);
  } else if (elem_is_float(elem) && op_table[kind].rule == RULE_BINARY) {
    if (kind == OP_REM && g->bounds.no_negative_zero && gen_range(g, *x).low < 0)
      *x = confine_tame(g, *x);
    // One side's magnitude and the other's fraction may meet in the result.
    if (!result_fits(g, kind, elem, *x, *y)) {
      *x = confine_tame(g, *x);
      *y = kind == OP_REM ? gen_confine(g, *y, 1, 7) : confine_tame(g, *y);
    }
  }
}

ValueId gen_binary(Gen *g, OpKind kind, ValueId x, ValueId y) {
  if (!gen_can_compute(g, kind, x) || !y)
    return 0;
  TypeId type = value_type_id(g->m, x);
  if (type != value_type_id(g->m, y) && !gen_allows_on(g, kind, y))
    return 0;
  Elem elem = gen_type_of(g, x)->elem;
  if (kind == OP_COPYSIGN ||
      (gen_rounds(g, elem) && (kind == OP_DIV || kind_has(kind, TRAIT_LIBRARY))))
    return gen_math_binary(g, kind, x, y);
  if (kind == OP_DIV && is_exact_float(g, elem))
    return type == value_type_id(g->m, y) ? divide_exactly(g, x) : 0;
  y = gen_guard_right(g, kind, y);
  if (gen_is_bounded(g, elem))
    guard_bounded(g, kind, elem, &x, &y);
  Range range = range_of_binary(kind, elem, gen_range(g, x), gen_range(g, y));
  bool compares = op_table[kind].rule == RULE_COMPARE;
  if (compares &&
      !gen_can_make(g, max_u64(gen_type_of(g, x)->kind, gen_type_of(g, y)->kind), ELEM_BOOL))
    return 0;
  bool keeps_type = !compares && type == value_type_id(g->m, y);
  return gen_emit(g, kind, keeps_type ? type : 0, (ValueId[]){x, y}, 2, NULL, range);
}

// Zero in place of a NaN or a number that is too large; a clamp would let NaN through.
static ValueId guard_wild_float(Gen *g, ValueId x, Elem to, bool is_unsigned) {
  if (!gen_allows_on(g, OP_SELECT, x))
    return 0;
  ValueId magnitude = gen_unary(g, OP_ABS, x);
  int32_t most = elem_is_tiny(to) ? range_of_int(to).high : INT8_MAX;
  ValueId small = gen_binary(g, OP_LT, magnitude, gen_small_beside(g, x, most));
  ValueId operands[] = {small, is_unsigned ? magnitude : x, gen_small_beside(g, x, 0)};
  return gen_emit(g, OP_SELECT, 0, operands, 3, NULL, RANGE_ANY);
}

ValueId gen_convert(Gen *g, OpKind kind, ValueId x, Elem to) {
  if (!gen_allows_on(g, kind, x) || !gen_allows(g, kind, gen_type_of(g, x)->kind, to))
    return 0;
  Elem from = gen_type_of(g, x)->elem;
  if (kind == OP_BITCAST)
    return gen_bitcast(g, x, to);
  // Bounds would leave the result open too often.
  if (gen_rounds(g, from) && !elem_is_float(to))
    return 0;
  bool is_unsigned = kind == OP_UCONVERT && elem_is_float(from) != elem_is_float(to);
  Range range = gen_range(g, x);
  if (is_exact_float(g, to)) {
    if (!range_fits(&g->bounds, to, range) || (is_unsigned && range.low < 0)) {
      Range tame = g->bounds.tame[to];
      x = gen_confine(g, x, is_unsigned ? 0 : tame.low, tame.high);
    }
  } else if (elem_is_float(from) && elem_is_int(to) && gen_avoids(g, HAZARD_SATURATED_CONVERT)) {
    if (!gen_is_bounded(g, from))
      x = guard_wild_float(g, x, to, is_unsigned);
    else if (range.low < (is_unsigned ? 0 : range_of_int(to).low) ||
             range.high > range_of_int(to).high)
      x = gen_confine(g, x, 0, elem_is_tiny(to) ? range_of_int(to).high : 31);
  }
  if (!x)
    return 0;
  range = gen_range(g, x);
  if (to == ELEM_BOOL)
    range = g->bounds.tame[to];
  else if (!range_is_known(range) ||
           (kind == OP_UCONVERT && range.low < 0 && (is_unsigned || !elem_is_float(to))) ||
           (elem_is_float(to) && !gen_is_bounded(g, to)))
    range = RANGE_ANY;
  else
    range = range_between(to, range.low, range.high, elem_is_float(to) ? range.fraction_bits : 0);
  TypeId type = gen_type_of(g, x)->kind == TYPE_SCALAR
                    ? to
                    : type_with_elem(&g->m->types, value_type_id(g->m, x), to);
  return gen_emit(g, kind, type, &x, 1, NULL, range);
}

static bool suits(const Gen *g, OpKind kind, OpRule rule, uint32_t traits, ValueId x) {
  return op_table[kind].rule == rule && (op_table[kind].traits & traits) == traits &&
         gen_can_compute(g, kind, x);
}

OpKind gen_kind_for(Gen *g, OpRule rule, uint32_t traits, ValueId x) {
  // The first tries follow this program's mix of ops.
  for (uint32_t tries = rule == RULE_BINARY || g->is_wide ? 4 : 0; tries; tries--) {
    OpKind kind = gen_family_op(g, FAMILY_ELEMENTWISE, FAMILY_ELEMENTWISE);
    if (suits(g, kind, rule, traits, x))
      return kind;
  }
  OpKind first = 0, count = 0;
  while (op_table[first].rule != rule)
    first++;
  while (op_table[first + count].rule == rule)
    count++;
  for (uint32_t start = gen_below(g, count), i = 0; i < count; i++) {
    OpKind kind = first + (start + count - i) % count;
    if (suits(g, kind, rule, traits, x))
      return kind;
  }
  return OP_KIND_COUNT;
}

// f(b) to go with x = f(a), or 0.
static ValueId mirror(Gen *g, ValueId x) {
  const Op *op = value_op(g->m, x) >= g->first_copyable ? ir_op(g->m, value_op(g->m, x)) : NULL;
  if (!op || op->operand_count != 1)
    return 0;
  OpRule rule = op_table[op->kind].rule;
  if ((rule != RULE_UNARY && rule != RULE_CONVERT) || !gen_chance(g, CHANCE_MIRROR))
    return 0;
  ValueId other = gen_other(g, op->operands[0]);
  return rule == RULE_UNARY ? gen_unary(g, op->kind, other)
                            : gen_convert(g, op->kind, other, gen_type_of(g, x)->elem);
}

ValueId gen_partner(Gen *g, ValueId x) {
  if (gen_chance(g, CHANCE_SAME_OPERAND))
    return x;
  ValueId mirrored = mirror(g, x);
  if (mirrored)
    return mirrored;
  const Type *type = gen_type_of(g, x);
  TypeId id = value_type_id(g->m, x);
  if (type->shape.rank && gen_has(g, FEATURE_BROADCASTING) && gen_chance(g, CHANCE_BROADCAST))
    id = gen_reshaped(g, id, gen_narrower_shape(g, type->shape));
  if (!gen_chance(g, CHANCE_CONST_OPERAND)) {
    gen_fact(g, x)->used = true;
    ValueId y = gen_value(g, id);
    y = y == x ? gen_value(g, id) : y;
    if (y != x)
      return y;
  }
  if (ir_type(g->m, id)->kind != TYPE_BUFFER)
    return gen_constant(g, id);
  return gen_splat(g, gen_has(g, FEATURE_BROADCASTING) ? type->elem : id, gen_cell(g, type->elem));
}

ValueId gen_any_partner(Gen *g, ValueId x) {
  const Type *type = gen_type_of(g, x);
  if (type->kind == TYPE_BUFFER || !gen_has(g, FEATURE_BROADCASTING) ||
      !gen_can_make(g, TYPE_TENSOR, type->elem) || !gen_chance(g, CHANCE_STRETCHED))
    return gen_partner(g, x);
  TypeId id = type_shaped(&g->m->types, TYPE_TENSOR, type->elem, gen_wider_shape(g, type->shape));
  return gen_chance(g, CHANCE_CONST_OPERAND) ? gen_constant(g, id) : gen_value(g, id);
}

ValueId gen_step(Gen *g, ValueId x, ValueId y) {
  bool unary = !y && gen_one_in(g, 4);
  OpKind kind = gen_kind_for(g, unary ? RULE_UNARY : RULE_BINARY, 0, x);
  if (kind == OP_KIND_COUNT)
    return x;
  ValueId result;
  if (unary) {
    result = gen_unary(g, kind, x);
  } else {
    y = y ? y : gen_partner(g, x);
    result = gen_one_in(g, 4) ? gen_binary(g, kind, y, x) : gen_binary(g, kind, x, y);
  }
  return result ? result : x;
}

ValueId gen_condition(Gen *g) {
  if (!gen_can_make(g, TYPE_SCALAR, ELEM_BOOL))
    return 0;
  if (gen_chance(g, CHANCE_CONST_CONDITION))
    return gen_constant(g, ELEM_BOOL);
  ValueId condition = 0;
  if (gen_chance(g, CHANCE_SAME_CONDITION))
    condition = gen_in_scope(g, g->last_condition) ? g->last_condition : gen_find(g, ELEM_BOOL);
  if (!condition) {
    ValueId x = gen_find_among(g, KINDS_SCALAR, ELEMS_ALL);
    x = x ? x : gen_value(g, gen_elem(g, TYPE_SCALAR, ELEMS_ALL));
    bool was_used = gen_fact(g, x)->used || value_type_id(g->m, x) == ELEM_BOOL || gen_one_in(g, 2);
    OpKind kind =
        value_type_id(g->m, x) == ELEM_BOOL ? OP_KIND_COUNT : gen_kind_for(g, RULE_COMPARE, 0, x);
    // Two numbers are seldom equal, and an arm that never runs is not tested.
    if ((kind == OP_EQ || kind == OP_NE) && elem_is_int(value_type_id(g->m, x)) &&
        gen_one_in(g, 2)) {
      x = gen_confine(g, x, 0, 1);
      condition = gen_binary(g, kind, x, gen_small(g, value_type_id(g->m, x), 0));
    } else if (kind != OP_KIND_COUNT) {
      condition = gen_binary(g, kind, x, gen_partner(g, x));
    }
    // One bit of it is too little to keep it live.
    gen_fact(g, x)->used = was_used;
  }
  condition = condition ? condition : gen_value(g, ELEM_BOOL);
  ValueId opposite = gen_one_in(g, 12) ? gen_unary(g, OP_NOT, condition) : 0;
  g->last_condition = condition;
  return opposite ? opposite : condition;
}

void gen_unary_rule(Gen *g, OpKind kind) {
  gen_unary(g, kind, gen_subject(g, kind, KINDS_CELLS));
}

void gen_binary_rule(Gen *g, OpKind kind) {
  ValueId x = gen_subject(g, kind, KINDS_CELLS);
  if (!x)
    return;
  ValueId y = gen_any_partner(g, x);
  const Type *type = gen_type_of(g, x);
  // Both sides may stretch.
  if (type->shape.rank == 1 && type->cell_count <= 4 && gen_has(g, FEATURE_BROADCASTING) &&
      gen_one_in(g, 16))
    y = gen_value(g, gen_reshaped(g, value_type_id(g->m, x), (Shape){2, {2, 1}}));
  if (gen_one_in(g, 4))
    gen_binary(g, kind, y, x);
  else
    gen_binary(g, kind, x, y);
}

void gen_select_rule(Gen *g, OpKind kind) {
  ValueId x = gen_subject(g, kind, KINDS_CELLS);
  if (!x)
    return;
  ValueId y = gen_partner(g, x), condition = 0;
  const Type *type = gen_type_of(g, x);
  if (type->kind == TYPE_SCALAR || (gen_has(g, FEATURE_BROADCASTING) && gen_one_in(g, 3))) {
    condition = gen_condition(g);
  } else {
    OpKind compare = gen_kind_for(g, RULE_COMPARE, 0, x);
    if (compare != OP_KIND_COUNT)
      condition = gen_binary(g, compare, x, gen_one_in(g, 2) ? y : gen_partner(g, x));
  }
  if (!range_fits(&g->bounds, type->elem, range_union(gen_range(g, x), gen_range(g, y)))) {
    x = confine_tame(g, x);
    y = confine_tame(g, y);
  }
  gen_emit(g, kind, 0, (ValueId[]){condition, x, y}, 3, NULL,
           range_union(gen_range(g, x), gen_range(g, y)));
}

void gen_convert_rule(Gen *g, OpKind kind) {
  ValueId x = gen_subject(g, kind, KINDS_CELLS);
  if (!x)
    return;
  const Type *type = gen_type_of(g, x);
  ElemSet targets = gen_one_in(g, 8) ? ELEM_SET(type->elem) : ELEMS_ALL & ~ELEM_SET(type->elem);
  // There and back again, or on through a type that the program does not otherwise use.
  const Op *before = value_op(g->m, x) ? ir_op(g->m, value_op(g->m, x)) : NULL;
  if (before && op_table[before->kind].rule == RULE_CONVERT && gen_one_in(g, 3))
    targets = ELEM_SET(gen_type_of(g, before->operands[0])->elem);
  else if (!gen_one_in(g, 3))
    targets = ELEM_SET(gen_elem_among(g, ELEMS_BASIC | g->usable[TYPE_SCALAR]));
  if (kind == OP_BITCAST)
    targets = gen_elems_as_wide(g, type->elem);
  gen_convert(g, kind, x, gen_elem(g, type->kind, targets));
}
