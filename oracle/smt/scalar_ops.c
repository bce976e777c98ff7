// One element of an element-wise op: its value, when it is poison or unknown, and its hazards.
#include "oracle/smt/bytes.h"
#include "oracle/smt/machine.h"

#include <math.h>

typedef struct Computation {
  Machine *mc;
  Terms *t;
  OpKind kind;
  Flags flags;
  Elem elem;      // of the operands
  TermId x, y;    // their values; a unary op has one twice
  Cell inherited; // what they pass on
  Cell result;
} Computation;

// Nothing can be said of a condition on an operand that is unknown, which it is `when_open`.
static TermId decided(Computation *c, TermId condition, TermId when_open) {
  Terms *t = c->t;
  TermId is_value = term_not(t, c->inherited.poison);
  machine_undecided_if(c->mc, term_and(t, when_open, is_value));
  return term_and(t, condition, term_not(t, when_open));
}

static void poison_if(Computation *c, TermId condition) {
  c->result.poison = term_or(c->t, c->result.poison, decided(c, condition, c->inherited.unknown));
}

static bool heeds(const Computation *c, Hazards corners) {
  return (c->mc->watched | c->mc->poisoned) & corners;
}

// The corner is one that the machine heeds.
static void corner_if(Computation *c, Hazards corner, TermId condition, TermId when_open) {
  Terms *t = c->t;
  condition = decided(c, condition, when_open);
  if (c->mc->poisoned & corner)
    c->result.poison = term_or(t, c->result.poison, condition);
  else
    machine_undefined_if(c->mc, term_and(t, condition, term_not(t, c->inherited.poison)));
}

static TermId constant(const Computation *c, uint64_t cell) {
  return term_const(c->t, c->elem, cell);
}

static TermId is_least(const Computation *c, TermId x) {
  return term_is(c->t, x, ~int_greatest(c->elem));
}

static TermId differ(Terms *t, TermId x, TermId y) {
  return term_not(t, term_same(t, x, y));
}

// A division is far harder for the solver than a wider product or a range.
static TermId product_wraps(const Computation *c, bool is_signed) {
  Terms *t = c->t;
  OpKind divide = is_signed ? OP_DIV : OP_UDIV, widen = is_signed ? OP_CONVERT : OP_UCONVERT;
  TermId x = min_u64(c->x, c->y), y = max_u64(c->x, c->y), product = c->result.value;
  if (term_is_const(t, x)) {
    x = y;
    y = min_u64(c->x, c->y);
  }
  if (term_is_const(t, y) && term_at(t, y)->low > 0) {
    TermId greatest = constant(c, is_signed ? int_greatest(c->elem) : UINT64_MAX);
    TermId above = term_op(t, is_signed ? OP_GT : OP_UGT, x, term_op(t, divide, greatest, y));
    TermId least = term_op(t, OP_DIV, constant(c, ~int_greatest(c->elem)), y);
    return is_signed ? term_or(t, above, term_op(t, OP_LT, x, least)) : above;
  }
  if (elem_bits(c->elem) <= 32) {
    Elem wider = elem_int_of(2 * elem_bits(c->elem));
    x = term_convert(t, widen, wider, x);
    TermId whole = term_op(t, OP_MUL, x, term_convert(t, widen, wider, y));
    return differ(t, whole, term_convert(t, widen, wider, product));
  }
  TermId lost = differ(t, term_op(t, divide, product, y), x);
  lost = term_and(t, lost, term_not(t, term_is(t, y, 0)));
  TermId negates = is_signed ? term_is(t, y, UINT64_MAX) : TERM_FALSE;
  return term_or(t, lost, term_and(t, negates, is_least(c, x)));
}

static TermId wraps(const Computation *c, bool is_signed) {
  Terms *t = c->t;
  TermId x = c->x, y = c->y, result = c->result.value;
  switch (c->kind) {
  case OP_ADD: {
    x = min_u64(c->x, c->y);
    y = max_u64(c->x, c->y);
    TermId fell = term_op(t, is_signed ? OP_LT : OP_ULT, result, x);
    return is_signed ? differ(t, fell, term_op(t, OP_LT, y, constant(c, 0))) : fell;
  }
  case OP_SUB: {
    if (!is_signed)
      return term_op(t, OP_ULT, x, y);
    TermId fell = term_op(t, OP_LT, result, x);
    return differ(t, fell, term_op(t, OP_GT, y, constant(c, 0)));
  }
  case OP_MUL:
    return product_wraps(c, is_signed);
  case OP_SHL:
    return differ(t, term_op(t, is_signed ? OP_SHR : OP_USHR, result, y), x);
  case OP_NEG:
  case OP_ABS:
    return is_least(c, x);
  default:
    return TERM_FALSE;
  }
}

static TermId leaves_remainder(const Computation *c) {
  if (c->kind == OP_SHR || c->kind == OP_USHR)
    return differ(c->t, term_op(c->t, OP_SHL, c->result.value, c->y), c->x);
  TermId remainder = term_op(c->t, c->kind == OP_DIV ? OP_REM : OP_UREM, c->x, c->y);
  return term_not(c->t, term_is(c->t, remainder, 0));
}

static void note_division(Computation *c, Cell divisor) {
  Terms *t = c->t;
  if (c->mc->poisoned & HAZARD_DIV_BY_ZERO) {
    corner_if(c, HAZARD_DIV_BY_ZERO, term_is(t, c->y, 0), divisor.unknown);
  } else {
    machine_use(c->mc, divisor);
    if (heeds(c, HAZARD_DIV_BY_ZERO))
      machine_undefined_if(c->mc, term_and(t, term_is(t, c->y, 0), term_not(t, divisor.unknown)));
  }
  if ((c->kind == OP_DIV || c->kind == OP_REM) && heeds(c, HAZARD_DIV_OVERFLOW)) {
    TermId negates = term_is(t, c->y, UINT64_MAX),
           overflows = term_and(t, negates, is_least(c, c->x));
    corner_if(c, HAZARD_DIV_OVERFLOW, overflows,
              term_or(t, divisor.unknown, term_and(t, negates, c->inherited.unknown)));
  }
}

static void note_int_corners(Computation *c, const Cell *operands) {
  Terms *t = c->t;
  OpKind kind = c->kind;
  if (kind == OP_DIV || kind == OP_REM || kind == OP_UDIV || kind == OP_UREM)
    note_division(c, operands[1]);
  if ((kind == OP_SHL || kind == OP_SHR || kind == OP_USHR) && heeds(c, HAZARD_OVERSIZE_SHIFT))
    corner_if(c, HAZARD_OVERSIZE_SHIFT, term_op(t, OP_UGE, c->y, constant(c, elem_bits(c->elem))),
              operands[1].unknown);
  if (c->flags & FLAG_NSW)
    poison_if(c, wraps(c, true));
  if (op_table[kind].flags & FLAG_NSW && heeds(c, HAZARD_INT_OVERFLOW))
    corner_if(c, HAZARD_INT_OVERFLOW, wraps(c, true), c->inherited.unknown);
  if (c->flags & FLAG_NUW)
    poison_if(c, wraps(c, false));
  if (c->flags & FLAG_EXACT)
    poison_if(c, leaves_remainder(c));
}

static TermId float_fits(Terms *t, bool is_unsigned, Elem to, TermId x) {
  if (!elem_table[term_elem(t, x)].has_infinity)
    x = term_convert(t, OP_CONVERT, ELEM_F32, x);
  Elem from = term_elem(t, x);
  double half = ldexp(1, (int)elem_bits(to) - 1), least = is_unsigned ? 0 : -half;
  TermId beyond = term_const(t, from, cell_from_double(from, is_unsigned ? 2 * half : half));
  // If the type cannot hold least - 1, it holds nothing between that and the least either.
  uint64_t below = cell_from_double(from, least - 1);
  OpKind above = cell_to_double(from, below) == least ? OP_GE : OP_GT;
  TermId high_enough = term_op(t, above, x, term_const(t, from, below));
  return term_and(t, high_enough, term_op(t, OP_LT, x, beyond));
}

static TermId is_lost_by(const Computation *c, OpKind widen) {
  return differ(c->t, term_convert(c->t, widen, c->elem, c->result.value), c->x);
}

static void convert(Computation *c, Elem to) {
  Terms *t = c->t;
  c->result.value = term_convert(t, c->kind, to, c->x);
  if (elem_is_float(c->elem) && elem_is_int(to) && heeds(c, HAZARD_SATURATED_CONVERT))
    corner_if(c, HAZARD_SATURATED_CONVERT,
              term_not(t, float_fits(t, c->kind == OP_UCONVERT, to, c->x)), c->inherited.unknown);
  bool narrows = elem_is_int(c->elem) && elem_is_int(to) && elem_bits(to) < elem_bits(c->elem);
  if (narrows && c->flags & FLAG_NSW)
    poison_if(c, is_lost_by(c, OP_CONVERT));
  if (narrows && c->flags & FLAG_NUW)
    poison_if(c, is_lost_by(c, OP_UCONVERT));
  if (elem_is_int(c->elem) && c->flags & FLAG_NNEG)
    poison_if(c, term_op(t, OP_LT, c->x, constant(c, 0)));
}

static TermId has_sign(Terms *t, TermId x) {
  Elem bits = elem_int_of(elem_bits(term_elem(t, x)));
  x = term_convert(t, OP_BITCAST, bits, x);
  return term_op(t, OP_LT, x, term_const(t, bits, 0));
}

static void copy_sign(Computation *c) {
  Terms *t = c->t;
  TermId size = term_op(t, OP_ABS, c->x, 0), negative = term_op(t, OP_NEG, size, 0);
  c->result.value = term_select(t, has_sign(t, c->y), negative, size);
  c->result.unknown = term_or(t, c->result.unknown, term_is_nan(t, c->y));
}

// Of two zeros it gives the one that min or max would; see LEEWAY_ZEROS.
static void extreme_number(Computation *c) {
  Terms *t = c->t;
  TermId x = min_u64(c->x, c->y), y = max_u64(c->x, c->y);
  TermId value = term_op(t, c->kind == OP_MINNUM ? OP_MIN : OP_MAX, x, y);
  value = term_select(t, term_is_nan(t, y), x, value);
  c->result.value = term_select(t, term_is_nan(t, x), y, value);
}

static void note_fast_math(Computation *c, TermId value) {
  Terms *t = c->t;
  Elem elem = term_elem(t, value);
  if (!elem_is_float(elem))
    return;
  c->mc->unencoded |= c->mc->watched & HAZARDS_UNENCODED;
  if (c->flags & FLAG_NNAN)
    poison_if(c, term_is_nan(t, value));
  if (c->flags & FLAG_NINF && elem_table[elem].has_infinity)
    poison_if(c, term_is(t, term_op(t, OP_ABS, value, 0), cell_from_double(elem, INFINITY)));
}

// Every storage starts at a multiple of 2^ORIGIN_SHIFT, so the lower bits of an address are known.
static bool keeps_only_low_bits(const Computation *c) {
  const Term *other = term_at(c->t, term_is_const(c->t, c->y) || c->kind != OP_AND ? c->y : c->x);
  if (other->kind != OP_CONST || other->cell >> ORIGIN_SHIFT)
    return false;
  return c->kind == OP_AND ||
         ((c->kind == OP_UREM || c->kind == OP_REM) && __builtin_popcountll(other->cell) == 1);
}

// An address stays one when it is moved or aligned, and two in one storage have an order and a
// distance. All else that is made of addresses depends on where memory lies.
static void follow_addresses(Computation *c, const Cell *operands) {
  Terms *t = c->t;
  OpKind kind = c->kind;
  const Cell x = operands[0], y = operands[1];
  TermId none = term_i64(t, NO_STORAGE);
  TermId first = x.storage ? x.storage : none, second = y.storage ? y.storage : none;
  TermId in_x = cell_is_address(t, x), in_y = cell_is_address(t, y), open = TERM_FALSE;
  if (kind == OP_EQ || kind == OP_NE || keeps_only_low_bits(c))
    return;
  if (op_table[kind].rule == RULE_COMPARE) {
    open = differ(t, first, second);
  } else if (kind == OP_SUB) {
    open = term_and(t, in_y, differ(t, first, second));
    c->result.storage = term_select(t, in_y, none, first);
  } else if (kind == OP_ADD || kind == OP_AND || kind == OP_OR) {
    open = term_and(t, in_x, in_y);
    c->result.storage = term_select(t, in_x, first, second);
  } else if (op_table[kind].rule == RULE_CONVERT && term_elem(t, c->result.value) == ELEM_I64) {
    c->result.storage = first;
  } else {
    open = term_or(t, in_x, in_y);
  }
  c->result.unknown = term_or(t, c->result.unknown, open);
}

static void select_cell(Computation *c, const Cell *operands) {
  Terms *t = c->t;
  const Cell condition = operands[0], x = operands[1], y = operands[2];
  c->inherited.poison = condition.poison;
  c->result = cell_select(t, condition.value, x, y);
  if (condition.unknown != TERM_FALSE) {
    decided(c, TERM_FALSE, term_and(t, condition.unknown, differ(t, x.poison, y.poison)));
    TermId unlike = term_or(t, differ(t, x.value, y.value), term_or(t, x.unknown, y.unknown));
    c->result.unknown = term_or(t, c->result.unknown, term_and(t, condition.unknown, unlike));
  }
  c->result.poison = term_or(t, condition.poison, c->result.poison);
  c->inherited = c->result;
  note_fast_math(c, x.value);
  note_fast_math(c, y.value);
}

// A proof holds for the exact results. So the transformed program may have no leeway that the
// source lacks for the same op, or, if that op is new, for all of its ops.
static void note_leeway(const Computation *c) {
  Terms *t = c->t;
  Leeway leeway = leeway_of(c->kind, c->flags);
  Term *term = &t->all.at[c->result.value];
  if (!leeway || term->kind == OP_CONST)
    return;
  if (t->side == SIDE_SOURCE)
    term->leeway |= leeway;
  else if (term->sides & SIDE_SOURCE)
    c->mc->added_leeway |= leeway & ~term->leeway;
}

static void compute(Computation *c, Elem to, const Cell *operands) {
  Terms *t = c->t;
  switch (c->kind) {
  case OP_CONVERT:
  case OP_UCONVERT:
    convert(c, to);
    break;
  case OP_COPYSIGN:
    copy_sign(c);
    break;
  case OP_MINNUM:
  case OP_MAXNUM:
    extreme_number(c);
    break;
  case OP_FMA:
    c->result.value = term_fma(t, c->x, c->y, operands[2].value);
    break;
  default:
    c->result.value = term_op(t, c->kind, c->x, c->y);
    if (elem_is_int(c->elem))
      note_int_corners(c, operands);
    if (c->flags & FLAG_DISJOINT)
      poison_if(c, term_not(t, term_is(t, term_op(t, OP_AND, c->x, c->y), 0)));
  }
}

Cell machine_compute(Machine *mc, OpKind kind, Flags flags, Elem to, const Cell *operands) {
  Terms *t = mc->terms;
  const Cell x = operands[0];
  if (kind == OP_BITCAST)
    return cell_bitcast(t, x, to);
  if (kind == OP_FREEZE)
    return (Cell){x.value, TERM_FALSE, term_or(t, x.unknown, x.poison), x.storage};
  Computation c = {mc,
                   t,
                   kind,
                   flags,
                   term_elem(t, x.value),
                   x.value,
                   operands[1].value ? operands[1].value : x.value,
                   .inherited = cell_of(0)};
  if (kind == OP_SELECT) {
    select_cell(&c, operands);
    note_leeway(&c);
    return c.result;
  }
  bool has_address = false;
  for (uint32_t i = 0; i < 3 && operands[i].value; i++) {
    c.inherited.poison = term_or(t, c.inherited.poison, operands[i].poison);
    c.inherited.unknown = term_or(t, c.inherited.unknown, operands[i].unknown);
    has_address |= operands[i].storage != 0;
  }
  c.result = c.inherited;
  compute(&c, to, operands);
  if (has_address)
    follow_addresses(&c, operands);
  note_leeway(&c);
  for (uint32_t i = 0; i < 3 && operands[i].value; i++)
    note_fast_math(&c, operands[i].value);
  note_fast_math(&c, c.result.value);
  return c.result;
}
