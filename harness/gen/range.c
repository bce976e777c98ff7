#include "harness/gen/range.h"

#include <math.h>

enum { MAX_FRACTION_BITS = 16 };

Bounds bounds_for(Hazards avoided) {
  // Tame ranges of integers end at a power of two, so that bitwise ops stay inside them.
  static const int32_t tame_magnitude[ELEM_BASIC_END] = {0, 0, 16, 1024, 1024, 8, 32, 32};
  Bounds bounds = {.no_negative_zero = avoided & HAZARD_NEGATIVE_ZERO,
                   .limit = {0, 1, 127, 1 << 30, 1 << 30, 64, 1 << 20, 1 << 30}};
  if (avoided & HAZARD_INT_OVERFLOW)
    bounds.bounded |= ELEMS_INT;
  if (avoided & (HAZARD_ROUNDING | HAZARD_NEAR_ROUNDING | HAZARD_DENORMAL | HAZARD_NOT_FINITE |
                 HAZARD_NEGATIVE_ZERO))
    bounds.bounded |= ELEMS_FLOAT;
  for (Elem elem = ELEM_NONE; elem < (Elem)ELEM_BASIC_END; elem++) {
    int32_t magnitude = tame_magnitude[elem];
    // A product of zero and a negative number is -0.
    bool signless = elem_is_float(elem) && bounds.no_negative_zero;
    bounds.tame[elem] = elem_in(elem, bounds.bounded)
                            ? (Range){signless ? 0 : -magnitude, magnitude - 1, 0}
                            : RANGE_ANY;
  }
  bounds.tame[ELEM_BOOL] = (Range){0, 1, 0};
  return bounds;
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
  int64_t most = elem == ELEM_I8 ? INT8_MAX : INT32_MAX - 1;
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
  for (double scaled = number; scaled != floor(scaled) && bits <= MAX_FRACTION_BITS; scaled *= 2)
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
    return (Range){least(x.low, y.low), least(x.high, y.high), bits};
  case OP_MAX:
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
  Range total = x;
  while (--count && !range_is_any(total))
    total = range_of_binary(combine, elem, total, x);
  return total;
}

bool range_fits(const Bounds *bounds, Elem elem, Range range) {
  return !elem_in(elem, bounds->bounded) ||
         (range_is_known(range) &&
          greatest(magnitude(range), 1) << range.fraction_bits <= bounds->limit[elem]);
}
