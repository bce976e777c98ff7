#include "oracle/marks.h"

#include "oracle/corners.h"
#include "oracle/span.h"

enum { FLAGS_OF_FINITE = FLAG_NNAN | FLAG_NINF };

static Liberties liberties_of(const Run *run, Flags flags) {
  return run->liberties | (flags & FLAG_NSZ ? LIBERTY_ZERO_SIGN : 0) |
         (flags & FLAG_REASSOC ? LIBERTY_REORDER : 0) |
         (flags & FLAG_CONTRACT ? LIBERTY_CONTRACT | LIBERTY_WIDEN : 0) |
         (flags & FLAG_ARCP ? LIBERTY_RECIPROCAL : 0) |
         (flags & FLAG_AFN ? LIBERTY_APPROXIMATE : 0);
}

// The op may give poison or be undefined, by a value that is not known.
static _Noreturn void give_up(Run *run) {
  run_undefined(run, HAZARD_INDEX_UNDECIDED);
}

static bool wraps_unsigned(const Calculation *c) {
  uint32_t spare = spare_bits(c->elem);
  uint64_t a = zero_extend(c->x.cell, spare), b = zero_extend(c->y.cell, spare), exact = 0;
  uint64_t result = zero_extend(c->result, spare);
  switch (c->kind) {
  case OP_ADD:
    return result < a;
  case OP_SUB:
    return a < b;
  case OP_MUL:
    return __builtin_mul_overflow(a, b, &exact) || exact != result;
  default:
    return b >= elem_bits(c->elem) ? a != 0 : result >> b != a;
  }
}

static bool leaves_remainder(const Calculation *c) {
  uint64_t a = c->x.cell, b = c->y.cell, remainder = 0;
  if (c->kind == OP_SHR || c->kind == OP_USHR)
    return b >= elem_bits(c->elem) ? a != 0 : (a & (((uint64_t)1 << b) - 1)) != 0;
  oracle_row_function(c->kind == OP_DIV ? OP_REM : OP_UREM, c->elem)(c->elem, &remainder, &a, &b,
                                                                     1);
  return remainder != 0;
}

static bool breaks_integer_flags(const Calculation *c, Hazards corners) {
  return (c->flags & FLAG_NSW && corners & HAZARD_INT_OVERFLOW) ||
         (c->flags & FLAG_NUW && wraps_unsigned(c)) ||
         (c->flags & FLAG_EXACT && leaves_remainder(c)) ||
         (c->flags & FLAG_DISJOINT && c->x.cell & c->y.cell);
}

static bool breaks_float_flags(Flags flags, Elem elem, uint64_t cell) {
  if (!(flags & FLAGS_OF_FINITE) || !elem_is_float(elem))
    return false;
  double number = float_value(elem, cell);
  return (flags & FLAG_NNAN && isnan(number)) || (flags & FLAG_NINF && isinf(number));
}

// Whether some values of the unknown operands would make an integer op poison or undefined.
static bool may_go_wrong(const Run *run, const Calculation *c, bool y_is_unknown) {
  Hazards matter = run->poisoned | run->watched;
  bool divides = kind_divides(c->kind);
  bool shifts = c->kind == OP_SHL || c->kind == OP_SHR || c->kind == OP_USHR;
  return c->flags || (divides && (y_is_unknown || c->y.cell == UINT64_MAX)) ||
         (shifts && y_is_unknown && matter & HAZARD_OVERSIZE_SHIFT) ||
         (op_table[c->kind].flags & FLAG_NSW && matter & HAZARD_INT_OVERFLOW);
}

static Mark of_integers(Run *run, const Calculation *c) {
  Mark x = mark_of_integer(c->x.mark), y = mark_of_integer(c->y.mark);
  if (x == MARK_UNKNOWN || y == MARK_UNKNOWN) {
    if (may_go_wrong(run, c, y == MARK_UNKNOWN))
      give_up(run);
    return MARK_UNKNOWN;
  }
  Hazards corners = corners_of_row(c->kind, c->elem, &c->result, &c->x.cell, &c->y.cell, 1);
  if (corners & run->poisoned || breaks_integer_flags(c, corners))
    return MARK_POISON;
  // The order and the distance of two addresses do not depend on where memory lies.
  bool cancels = op_table[c->kind].rule == RULE_COMPARE || (c->kind == OP_SUB && x == y);
  return cancels ? MARK_NONE : x | y;
}

static bool is_unknown(Slot x) {
  return x.mark == MARK_UNKNOWN || x.mark == MARK_ADDRESS;
}

// Applies the flags that promise finite floats to a result that has this mark otherwise.
static Mark if_finite(Run *run, const Calculation *c, Elem result_elem, Mark mark) {
  if (mark == MARK_UNKNOWN && c->flags & FLAGS_OF_FINITE &&
      (elem_is_float(result_elem) || is_unknown(c->x) || is_unknown(c->y)))
    give_up(run);
  bool broken = breaks_float_flags(c->flags, c->elem, c->x.cell) ||
                breaks_float_flags(c->flags, c->elem, c->y.cell) ||
                breaks_float_flags(c->flags, result_elem, c->result);
  return broken ? MARK_POISON : mark;
}

static Mark of_floats(Run *run, const Calculation *c) {
  if (is_unknown(c->x) || is_unknown(c->y))
    return MARK_UNKNOWN;
  Liberties liberties = liberties_of(run, c->flags);
  Mark mark = MARK_NONE;
  if (liberties || mark_bound(c->x.mark) || mark_bound(c->y.mark) || kind_has(c->kind, TRAIT_WIDE))
    mark = bound_of_arithmetic(run->arena, liberties, c);
  if (mark || !(run->watched & HAZARD_NEAR_ROUNDING))
    return mark;
  Span span = span_of_result(c->kind, c->elem, c->x, c->y);
  if (span_op_regroups(c->kind) && !span_is_exact(span, c->elem)) {
    run_note(run, HAZARD_NEAR_ROUNDING);
    run->watched &= ~HAZARD_NEAR_ROUNDING;
  }
  return span ? MARK_SPAN | span : MARK_NONE;
}

Mark mark_of_arithmetic(Run *run, const Calculation *c) {
  if (c->kind == OP_FREEZE)
    return c->x.mark == MARK_POISON ? MARK_UNKNOWN : c->x.mark;
  bool is_float = elem_is_float(c->elem);
  if (c->y.mark == MARK_POISON && !is_float && kind_divides(c->kind) &&
      !(run->poisoned & HAZARD_DIV_BY_ZERO))
    run_undefined(run, HAZARD_INDEX_POISON_USE);
  if (c->x.mark == MARK_POISON || c->y.mark == MARK_POISON)
    return MARK_POISON;
  if (!is_float)
    return of_integers(run, c);
  Elem result_elem = op_table[c->kind].rule == RULE_COMPARE ? ELEM_BOOL : c->elem;
  return if_finite(run, c, result_elem, of_floats(run, c));
}

Mark mark_of_fma(Run *run, const Calculation *c, Slot z) {
  if (c->x.mark == MARK_POISON || c->y.mark == MARK_POISON || z.mark == MARK_POISON ||
      (!is_unknown(z) && breaks_float_flags(c->flags, c->elem, z.cell)))
    return MARK_POISON;
  run_note(run, run->watched & HAZARD_NEAR_ROUNDING);
  bool unknown = is_unknown(c->x) || is_unknown(c->y) || is_unknown(z);
  return if_finite(run, c, c->elem,
                   unknown ? MARK_UNKNOWN
                           : bound_of_fma(run->arena, liberties_of(run, c->flags), c, z));
}

static Mark converted_from_integer(Run *run, const Calculation *c, Elem to) {
  Mark mark = mark_of_integer(c->x.mark);
  if (mark == MARK_UNKNOWN && c->flags)
    give_up(run);
  uint32_t spare = spare_bits(c->elem), result_spare = spare_bits(to);
  bool narrows = elem_is_int(to) && result_spare > spare && c->elem != ELEM_BOOL;
  if ((c->flags & FLAG_NNEG && (int64_t)c->x.cell < 0) ||
      (narrows && c->flags & FLAG_NSW && c->result != c->x.cell) ||
      (narrows && c->flags & FLAG_NUW &&
       zero_extend(c->result, result_spare) != zero_extend(c->x.cell, spare)))
    return MARK_POISON;
  if (mark || !elem_is_float(to))
    return mark == MARK_ADDRESS && to == ELEM_BOOL ? MARK_NONE : mark;
  return run->liberties ? bound_of_convert(run->arena, run->liberties, c, to) : MARK_NONE;
}

static Mark converted_from_float(Run *run, const Calculation *c, Elem to) {
  bool is_unsigned = c->kind == OP_UCONVERT;
  Liberties liberties = liberties_of(run, c->flags);
  if (!is_unknown(c->x) && !liberties && !mark_bound(c->x.mark) && elem_is_float(to))
    return c->x.mark; // its span
  Mark mark = is_unknown(c->x) ? MARK_UNKNOWN : bound_of_convert(run->arena, liberties, c, to);
  if (!elem_is_int(to) || !((run->poisoned | run->watched) & HAZARD_SATURATED_CONVERT))
    return mark;
  if (is_unknown(c->x) || bound_straddles_range(c->x.mark, to, is_unsigned))
    give_up(run);
  return corners_of_convert(c->elem, to, is_unsigned, c->x.cell, c->result) & run->poisoned
             ? MARK_POISON
             : mark;
}

Mark mark_of_convert(Run *run, const Calculation *c, Elem to) {
  if (c->x.mark == MARK_POISON)
    return MARK_POISON;
  if (c->kind == OP_BITCAST) {
    bool hides_bits =
        elem_is_float(c->elem) &&
        (isnan(float_value(c->elem, c->x.cell)) ||
         (run->liberties & LIBERTY_ZERO_SIGN && float_value(c->elem, c->x.cell) == 0));
    return to == c->elem ? c->x.mark : hides_bits ? MARK_UNKNOWN : mark_of_integer(c->x.mark);
  }
  if (!elem_is_float(c->elem))
    return converted_from_integer(run, c, to);
  return if_finite(run, c, to, converted_from_float(run, c, to));
}

Mark mark_of_select(Run *run, Flags flags, Elem elem, Slot condition, Slot x, Slot y) {
  Slot chosen = condition.cell ? x : y;
  Mark mark = chosen.mark;
  if (condition.mark == MARK_POISON)
    return MARK_POISON;
  if (mark_of_integer(condition.mark) == MARK_UNKNOWN && (x.cell != y.cell || x.mark != y.mark)) {
    if (x.mark == MARK_POISON || y.mark == MARK_POISON)
      give_up(run);
    bool has_hull = elem_is_float(elem) && !is_unknown(x) && !is_unknown(y);
    mark = has_hull ? bound_of_either(run->arena, elem, x, y) : MARK_UNKNOWN;
  }
  if (!flags || mark == MARK_POISON)
    return mark;
  chosen.mark =
      if_finite(run, &(Calculation){OP_SELECT, flags, elem, x, y, chosen.cell}, elem, mark);
  return mark_of_lone_term(run, flags, elem, chosen);
}

Mark mark_of_lone_term(Run *run, Flags flags, Elem elem, Slot x) {
  if (!elem_is_float(elem) || (x.mark && x.mark < MARK_CONSTANTS))
    return x.mark;
  return bound_of_copy(run->arena, liberties_of(run, flags), elem, x);
}
