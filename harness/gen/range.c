#include "harness/gen/range.h"

#include <math.h>

enum { MAX_FRACTION_BITS = 16 };

// Products of two tame numbers fit the limit, or nearly. An integer's tame range ends at a power of
// two, so that bitwise ops stay inside it.
static void bound_int(Bounds *bounds, Elem elem) {
  uint32_t bits = elem_bits(elem);
  int32_t magnitude = 1 << (elem_is_tiny(elem) ? bits - 1 : min_u64(bits / 2, 10));
  bounds->tame[elem] = (Range){-magnitude, magnitude - 1, 0};
  bounds->limit[elem] = bits < 32 ? (1 << (bits - 1)) - !elem_is_tiny(elem) : 1 << 30;
  bounds->cramped |= elem_is_tiny(elem) ? ELEM_SET(elem) : 0;
}

// The limit leaves a few digits spare, for sums that a compiler regroups.
static void bound_float(Bounds *bounds, Elem elem) {
  enum { ROUNDED_MAGNITUDE = 8, ROUNDED_LIMIT = 1 << 13 };
  uint32_t digits = elem_precision(elem);
  bool is_cramped = digits < 8;
  int32_t magnitude = is_cramped ? 4 : digits < 11 ? 8 : digits < 16 ? 16 : 32;
  bounds->limit[elem] = 1 << (is_cramped ? digits : min_u64(digits - (digits < 16 ? 2 : 4), 30));
  if (bounds->rounds && !is_cramped) {
    magnitude = ROUNDED_MAGNITUDE;
    bounds->limit[elem] = ROUNDED_LIMIT;
  }
  // A product of zero and a negative number is -0.
  bounds->tame[elem] = (Range){bounds->no_negative_zero ? 0 : -magnitude, magnitude - 1, 0};
  bounds->cramped |= is_cramped ? ELEM_SET(elem) : 0;
}

void bounds_init(Bounds *bounds, ElemSet elems, Hazards avoided, bool rounds) {
  bounds->bounded = (avoided & HAZARD_INT_OVERFLOW ? ELEMS_INT : 0) |
                    (avoided & HAZARDS_OF_FLOATS || rounds ? ELEMS_FLOAT : 0);
  bounds->cramped = ELEMS_NONE;
  bounds->rounds = rounds;
  bounds->no_negative_zero = avoided & HAZARD_NEGATIVE_ZERO;
  for (ElemSet rest = elems | ELEM_SET(ELEM_NONE); rest; rest &= rest - 1) {
    Elem elem = elems_first(rest);
    if (!elem_in(elem, bounds->bounded))
      bounds->tame[elem] = RANGE_ANY;
    else if (elem_is_int(elem))
      bound_int(bounds, elem);
    else
      bound_float(bounds, elem);
  }
  bounds->tame[ELEM_BOOL] = (Range){0, 1, 0};
}

Range range_of_int(Elem elem) {
  uint32_t bits = elem_bits(elem);
  return bits < 32 ? (Range){-(1 << (bits - 1)), (1 << (bits - 1)) - 1, 0} : RANGE_ANY;
}

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}
static int64_t greatest(int64_t a, int64_t b) {
  return a > b ? a : b;
}
static int64_t magnitude(Range range) {
  return greatest(-(int64_t)range.low, range.high);
}

Range range_between(Elem elem, int64_t low, int64_t high, uint32_t fraction_bits) {
  int64_t most =
      elem_is_int(elem) && elem_bits(elem) < 32 ? range_of_int(elem).high : INT32_MAX - 1;
  if (low < -most - 1 || high > most || fraction_bits > MAX_FRACTION_BITS)
    return RANGE_ANY;
  return (Range){(int32_t)low, (int32_t)high, fraction_bits};
}

Range range_union(Range a, Range b) {
  return (Range){least(a.low, b.low), greatest(a.high, b.high),
                 greatest(a.fraction_bits, b.fraction_bits)};
}

Range range_of_cell(const Bounds *bounds, Elem elem, uint64_t cell) {
  if (!elem_is_float(elem))
    return range_between(elem, (int64_t)cell, (int64_t)cell, 0);
  if (!elem_in(elem, bounds->bounded))
    return RANGE_ANY;
  double number = cell_to_double(elem, cell);
  if (!(fabs(number) < INT32_MAX))
    return RANGE_ANY;
  uint32_t bits = 0;
  for (double scaled = number;
       !bounds->rounds && scaled != floor(scaled) && bits <= MAX_FRACTION_BITS; scaled *= 2)
    bits++;
  return range_between(elem, (int64_t)floor(number), (int64_t)ceil(number), bits);
}

Range range_of_unary(OpKind kind, Elem elem, Range x) {
  if (elem == ELEM_BOOL)
    return (Range){0, 1, 0};
  if (!range_is_known(x))
    return RANGE_ANY;
  switch (kind) {
  case OP_NEG:
    return range_between(elem, -x.high, -x.low, x.fraction_bits);
  case OP_ABS:
    return range_between(elem, greatest(x.low, 0), magnitude(x), x.fraction_bits);
  case OP_NOT:
    return range_between(elem, ~x.high, ~x.low, 0);
  default:
    return RANGE_ANY;
  }
}

static Range product(Elem elem, Range x, Range y) {
  int64_t a = (int64_t)x.low * y.low, b = (int64_t)x.low * y.high;
  int64_t c = (int64_t)x.high * y.low, d = (int64_t)x.high * y.high;
  return range_between(elem, least(least(a, b), least(c, d)),
                       greatest(greatest(a, b), greatest(c, d)), x.fraction_bits + y.fraction_bits);
}

// Both ranges are known.
static Range arithmetic(OpKind kind, Elem elem, Range x, Range y) {
  uint32_t bits = greatest(x.fraction_bits, y.fraction_bits);
  switch (kind) {
  case OP_ADD:
    return range_between(elem, (int64_t)x.low + y.low, (int64_t)x.high + y.high, bits);
  case OP_SUB:
    return range_between(elem, (int64_t)x.low - y.high, (int64_t)x.high - y.low, bits);
  case OP_MUL:
    return product(elem, x, y);
  case OP_DIV:
    return elem_is_int(elem) && y.low > 0 ? range_union(x, (Range){0}) : RANGE_ANY;
  case OP_SHR:
    return range_union(x, (Range){0});
  case OP_SHL:
    return range_within(y, 0, 6) ? product(elem, x, (Range){1 << y.low, 1 << y.high, 0})
                                 : RANGE_ANY;
  case OP_AND:
  case OP_OR:
  case OP_XOR: {
    int64_t power = 1;
    while (power <= magnitude(range_union(x, y)))
      power *= 2;
    return range_between(elem, x.low < 0 || y.low < 0 ? -power : 0, power - 1, 0);
  }
  default:
    return RANGE_ANY;
  }
}

Range range_of_binary(OpKind kind, Elem elem, Range x, Range y) {
  if (elem == ELEM_BOOL || op_table[kind].rule == RULE_COMPARE)
    return (Range){0, 1, 0};
  uint32_t bits = greatest(x.fraction_bits, y.fraction_bits);
  switch (kind) {
  case OP_MIN:
  case OP_MINNUM:
    return (Range){least(x.low, y.low), least(x.high, y.high), bits};
  case OP_MAX:
  case OP_MAXNUM:
    return (Range){greatest(x.low, y.low), greatest(x.high, y.high), bits};
  case OP_AND:
  case OP_UMIN:
    if (x.low >= 0 || y.low >= 0)
      return (Range){0, least(x.low >= 0 ? x.high : INT32_MAX, y.low >= 0 ? y.high : INT32_MAX), 0};
    break;
  case OP_UREM:
  case OP_REM:
    if (y.low > 0 && y.high != INT32_MAX) {
      int32_t most = bits ? y.high : y.high - 1;
      return (Range){kind == OP_UREM || x.low >= 0 ? 0 : -most, most, bits};
    }
    break;
  default:
    break;
  }
  return range_is_known(x) && range_is_known(y) ? arithmetic(kind, elem, x, y) : RANGE_ANY;
}

Range range_of_fold(OpKind combine, Elem elem, Range x, uint32_t count) {
  if (!count)
    return combine == OP_ADD || combine == OP_MUL ? range_between(elem, 0, 1, 0) : RANGE_ANY;
  Range total = x;
  while (--count && !range_is_any(total))
    total = range_of_binary(combine, elem, total, x);
  return total;
}

Range range_of_partial_folds(OpKind combine, Elem elem, Range x, uint32_t count) {
  Range total = x;
  for (; count > 1 && !range_is_any(total); count--)
    total = range_union(total, range_of_binary(combine, elem, total, x));
  return total;
}

bool range_fits(const Bounds *bounds, Elem elem, Range range) {
  return !elem_in(elem, bounds->bounded) ||
         (range_is_known(range) &&
          greatest(magnitude(range), 1) << range.fraction_bits <= bounds->limit[elem]);
}
