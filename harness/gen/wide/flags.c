// Flags for the ops of a finished program: those that the ranges prove, and with `poison-values`
// also others, where nothing depends on the result.
#include "harness/gen/numbers.h"
#include "harness/gen/wide/wide.h"

enum { MOST_INTERVAL_STEPS = 5 };

// The ops in copied regions have no facts.
static Range range_of(const Gen *g, ValueId value) {
  return value < g->facts.count && gen_fact(g, value)->base ? gen_range(g, value) : RANGE_ANY;
}

// The number, if it is a scalar constant from 0 to 2^30; else -1.
static int32_t small_constant(const Gen *g, ValueId value) {
  const Op *op = value_op_if(g->m, value, OP_CONST);
  return op && !op->attrs.cells && op->attrs.cell <= 1 << 30 ? (int32_t)op->attrs.cell : -1;
}

// How many of its lowest bits are known to be clear.
static int32_t clear_bits(const Gen *g, ValueId value) {
  const Op *op = value_op_if(g->m, value, OP_SHL);
  int32_t count = op ? small_constant(g, op->operands[1]) : 0;
  return count > 0 && count < 30 ? count : 0;
}

// Ranges hold only small numbers. This follows a few ops on constants of any size.
typedef struct Interval {
  int64_t low, high;
  bool wraps; // its last op may
} Interval;

static Interval interval_of(const Module *m, ValueId value, uint32_t steps) {
  const Op *op = ir_op(m, value_op(m, value));
  int64_t least = INT64_MIN >> (64 - elem_bits(value_type(m, value)->elem));
  Interval any = {least, ~least, true}, result = {0};
  if (op->kind == OP_CONST && op->parent && !op->attrs.cells)
    return (Interval){(int64_t)op->attrs.cell, (int64_t)op->attrs.cell, false};
  if (!steps || !op->parent || op_table[op->kind].rule != RULE_BINARY)
    return any;
  Interval x = interval_of(m, op->operands[0], steps - 1),
           y = interval_of(m, op->operands[1], steps - 1);
  if (op->kind == OP_AND && y.low >= 0)
    return (Interval){0, y.high, false};
  if (op->kind == OP_OR && y.low == y.high && x.low >= 0 && x.high < 8 && !(y.low & 7))
    return (Interval){y.low + x.low, y.low + x.high, false};
  bool fits = op->kind == OP_ADD
                  ? !__builtin_add_overflow(x.low, y.low, &result.low) &&
                        !__builtin_add_overflow(x.high, y.high, &result.high)
                  : op->kind == OP_SUB && !__builtin_sub_overflow(x.low, y.high, &result.low) &&
                        !__builtin_sub_overflow(x.high, y.low, &result.high);
  return fits && result.low >= any.low && result.high <= any.high ? result : any;
}

static Flags proven_of_arithmetic(const Gen *g, const Op *op, Elem elem) {
  Range x = range_of(g, op->operands[0]), y = range_of(g, op->operands[1]);
  int32_t right = small_constant(g, op->operands[1]), clear = clear_bits(g, op->operands[0]);
  switch (op->kind) {
  case OP_SHR:
  case OP_USHR:
    return right >= 0 && right <= clear ? FLAG_EXACT : 0;
  case OP_DIV:
  case OP_UDIV:
    return right > 0 && (1 << clear) % right == 0 ? FLAG_EXACT : 0;
  case OP_OR:
    return range_within(y, 0, (1 << clear) - 1) ? FLAG_DISJOINT : 0;
  default:
    break;
  }
  Range result = range_of_binary(op->kind, elem, x, y);
  if (!range_is_known(result) && (op->kind == OP_ADD || op->kind == OP_SUB))
    return interval_of(g->m, op->results[0], MOST_INTERVAL_STEPS).wraps ? 0 : FLAG_NSW;
  if (!range_is_known(result) || (op->kind == OP_SHL && y.high >= (int32_t)elem_bits(elem)))
    return 0;
  return FLAG_NSW | (x.low >= 0 && y.low >= 0 && result.low >= 0 ? FLAG_NUW : 0);
}

static Flags proven_flags(const Gen *g, const Op *op, Elem elem) {
  Elem result = gen_type_of(g, op->results[0])->elem;
  if (elem_is_float(elem))
    return gen_is_bounded(g, elem) ? FLAGS_FAST_MATH : 0;
  if (op->operand_count == 2)
    return proven_of_arithmetic(g, op, elem);
  Range x = range_of(g, op->operands[0]);
  if (op->kind == OP_UCONVERT)
    return x.low >= 0 ? FLAG_NNEG : 0;
  if (op->kind != OP_CONVERT)
    return range_is_known(range_of_unary(op->kind, elem, x)) ? FLAG_NSW : 0;
  if (!range_is_known(x) || !range_is_known(range_between(result, x.low, x.high, 0)))
    return 0;
  return FLAG_NSW | (x.low >= 0 ? FLAG_NUW : 0);
}

// Those that it may have, and that mean something there.
static Flags possible_flags(const Gen *g, const Op *op, Elem elem) {
  Flags flags = kind_flags(op->kind, elem) & profile_flags(&g->profile);
  Elem result = gen_type_of(g, op->results[0])->elem;
  if (op->kind == OP_CONVERT && elem_is_float(elem))
    return elem_is_float(result) ? flags : 0;
  if (op->kind == OP_CONVERT && !(elem_is_int(result) && elem_bits(result) < elem_bits(elem)))
    return 0;
  if (op->kind == OP_UCONVERT && elem_is_int(result) && elem_bits(result) <= elem_bits(elem))
    return 0;
  return elem == ELEM_BOOL ? 0 : flags;
}

// Small numbers mostly keep the first kind of promise, and break the second half the time.
static Flags draw_risky_flags(Gen *g) {
  return FLAG_NSW | FLAG_NNAN | FLAG_NINF |
         (gen_one_in(g, 5) ? FLAG_NUW | FLAG_EXACT | FLAG_DISJOINT | FLAG_NNEG : 0);
}

void gen_add_flags(Gen *g) {
  static const uint8_t percents[] = {15, 50, 50, 100};
  bool *poisonable = gen_has(g, FEATURE_POISON) ? gen_find_poisonable(g) : NULL;
  uint32_t percent = percents[gen_below(g, COUNT_OF(percents))];
  // Most patterns need the same flags on all the ops that they match.
  Flags usual = gen_one_in(g, 2) ? UINT16_MAX : (Flags)rng_next(&g->rng);
  for (OpId id = 1; id < ir_op_limit(g->m); id++) {
    const Op *op = ir_op(g->m, id);
    if (!kind_is_plain(op->kind) || !op->operand_count || !op->result_count)
      continue;
    Elem elem = gen_type_of(g, op->operands[op->kind == OP_SELECT])->elem;
    Flags possible = possible_flags(g, op, elem);
    if (!possible || !rng_percent(&g->rng, percent))
      continue;
    Flags flags = proven_flags(g, op, elem);
    if (poisonable && poisonable[op->results[0]])
      flags |= draw_risky_flags(g);
    Attrs attrs = op->attrs;
    attrs.flags = possible & flags & (gen_one_in(g, 4) ? (Flags)rng_next(&g->rng) : usual);
    op_set_kind(g->m, id, op->kind, &attrs);
  }
  if (poisonable)
    gen_add_poison(g, poisonable);
}

// Arithmetic whose flags can be proved.
void gen_promise_rule(Gen *g, OpKind kind) {
  static const OpKind firsts[] = {OP_ADD, OP_SUB, OP_MUL, OP_SHL, OP_SHL, OP_SHL};
  static const OpKind after_shifts[] = {OP_SHR, OP_USHR, OP_DIV, OP_UDIV, OP_OR};
  ValueId x = gen_find_among(g, KINDS_PURE, g->counting);
  kind = firsts[gen_below(g, COUNT_OF(firsts))];
  if (!gen_allows_on(g, kind, x))
    return;
  x = gen_confine(g, x, gen_one_in(g, 2) ? 0 : -7, 7);
  int32_t number = gen_between(g, 1, 3);
  ValueId first = gen_binary(g, kind, x, gen_small_beside(g, x, number));
  if (!first)
    return;
  if (kind != OP_SHL && gen_one_in(g, 2)) {
    g->focus = first;
    gen_rule(g, gen_one_in(g, 2) ? OP_CONVERT : OP_UCONVERT);
    return;
  }
  OpKind second = kind == OP_SHL ? after_shifts[gen_below(g, COUNT_OF(after_shifts))]
                                 : firsts[gen_below(g, COUNT_OF(firsts))];
  number = gen_between(g, 1, number);
  gen_binary(g, second, first,
             second == OP_OR ? gen_confine(g, gen_other(g, x), 0, (1 << number) - 1)
                             : gen_small_beside(g, x, kind_divides(second) ? 1 << number : number));
}

// Arithmetic on extremes whose result is returned as it is. A flag that a pass adds, or moves to
// where it does not hold, shows only on a result that wraps.
void gen_overflow_rule(Gen *g, OpKind kind) {
  static const OpKind kinds[] = {OP_ADD, OP_ADD, OP_SUB, OP_MUL, OP_SHL};
  kind = kinds[gen_below(g, COUNT_OF(kinds))];
  ValueId x = gen_find_among(g, KINDS_PURE, ELEMS_INT & ~g->bounds.bounded);
  if (!x || !gen_type_of(g, x)->cell_count)
    return;
  const Type *type = gen_type_of(g, x);
  ValueId extreme = type->kind == TYPE_TENSOR
                        ? gen_corners(g, value_type_id(g->m, x))
                        : gen_splat(g, type->elem, number_extreme(&g->rng, type->elem));
  ValueId result = gen_binary(g, kind, extreme, x);
  if (result)
    gen_fact(g, result)->watched = true;
}
