// Balls and marks, and the ops that do not round: comparisons, choices and conversions.
#include "oracle/ball.h"
#include "oracle/corners.h"

Ball ball_between(double a, double b) {
  double centre = a == b ? a : a / 2 + b / 2;
  Ball ball = ball_leaf(centre, fmax(fabs(a - centre), fabs(b - centre)) * BALL_SLACK);
  ball.is_any_zero = a == 0 && b == 0;
  return ball;
}

Mark estimate_give(const Estimate *e, Ball ball) {
  if (!ball_is_exact(&ball))
    return ball_settle(e, &ball) ? (uintptr_t)arena_copy(e->arena, &ball, sizeof ball)
                                 : MARK_UNKNOWN;
  double magnitude = fabs(ball.bound.centre);
  if (is_flushed(e->liberties, e->elem) && magnitude != 0 && magnitude < elem_least_normal(e->elem))
    return estimate_give(e, ball_leaf(ball.bound.centre, magnitude));
  ball.is_any_zero = magnitude == 0 && (ball.is_any_zero || e->liberties & LIBERTY_ZERO_SIGN ||
                                        e->x.is_any_zero || e->y.is_any_zero);
  if (!ball.is_any_zero && !ball.span)
    return MARK_NONE;
  return (uintptr_t)arena_copy(e->arena, &ball, sizeof ball) |
         (ball.is_any_zero ? 0 : MARK_EXACT_BALL);
}

Mark estimate_exact(const Estimate *e) {
  return estimate_give(e, ball_leaf(e->plain, 0));
}

Mark estimate_rounded(const Estimate *e, Ball ball) {
  double centre = ball.bound.centre, radius = ball.bound.radius;
  radius += rounding_error(e->elem) * (fabs(centre) + radius) + underflow_error(e);
  return estimate_give(e, ball_leaf(centre, radius));
}

static bool are_apart(const Ball *x, const Ball *y) {
  return !(ball_low(x) <= ball_high(y) && ball_low(y) <= ball_high(x));
}

static Mark estimate_comparison(const Estimate *e, const Calculation *c) {
  bool is_one_value = c->x.mark == c->y.mark && mark_bound(c->x.mark);
  bool decided = (ball_is_exact(&e->x) && ball_is_exact(&e->y)) || are_apart(&e->x, &e->y);
  return decided || is_one_value ? MARK_NONE : MARK_UNKNOWN;
}

static Mark estimate_extreme(const Estimate *e, const Calculation *c) {
  const Ball *x = &e->x, *y = &e->y;
  if (ball_is_exact(x) && ball_is_exact(y)) {
    Ball ball = c->result == c->x.cell ? *x : *y;
    ball.is_any_zero |= (e->kind == OP_MINNUM || e->kind == OP_MAXNUM) && x->bound.centre == 0 &&
                        y->bound.centre == 0 && c->x.cell != c->y.cell;
    return isnan(e->plain) ? MARK_NONE : estimate_give(e, ball);
  }
  if (are_apart(x, y)) {
    Slot chosen = cells_same(c->elem, c->result, c->x.cell) ? c->x : c->y;
    return bound_of_copy(e->arena, e->liberties, c->elem, chosen);
  }
  double (*pick)(double, double) = e->kind == OP_MIN || e->kind == OP_MINNUM ? fmin : fmax;
  return estimate_give(
      e, ball_between(pick(ball_low(x), ball_low(y)), pick(ball_high(x), ball_high(y))));
}

// For neg, abs and copysign.
static Mark estimate_signed(const Estimate *e) {
  Ball ball = e->x;
  if (e->kind == OP_NEG) {
    ball.bound.centre = -ball.bound.centre;
    return isnan(e->plain) ? MARK_NONE : estimate_give(e, ball);
  }
  const Ball *y = &e->y;
  if (e->kind == OP_COPYSIGN &&
      (isnan(y->bound.centre) || y->is_any_zero || (!ball_is_exact(y) && ball_may_be_zero(y))))
    return MARK_UNKNOWN;
  if (ball_is_exact(&ball))
    return estimate_exact(e);
  return estimate_give(e, ball_leaf(copysign(ball.bound.centre, e->plain), ball.bound.radius));
}

static Mark estimate_remainder(const Estimate *e) {
  if (ball_is_exact(&e->x) && ball_is_exact(&e->y))
    return estimate_exact(e);
  double y = e->y.bound.centre, low = ball_low(&e->x), high = ball_high(&e->x);
  bool one_period = ball_is_exact(&e->y) && !ball_may_be_zero(&e->x) && high - low < fabs(y) / 2 &&
                    fmod(low, y) <= fmod(high, y);
  return one_period ? estimate_rounded(e, ball_between(fmod(low, y), fmod(high, y))) : MARK_UNKNOWN;
}

// For the ops that round to a whole number, which never go down where their operand goes up.
static Mark estimate_whole(const Estimate *e) {
  if (ball_is_exact(&e->x))
    return estimate_exact(e);
  double low = oracle_on_doubles(e->kind, ball_low(&e->x), 0);
  return estimate_give(e, ball_between(low, oracle_on_doubles(e->kind, ball_high(&e->x), 0)));
}

ORACLE_INLINE Estimate estimate_of(Arena *arena, Liberties liberties, const Calculation *c) {
  liberties = with_implied(liberties);
  return (Estimate){.arena = arena,
                    .liberties = liberties,
                    .kind = c->kind,
                    .elem = c->elem,
                    .greatest = elem_greatest(c->elem),
                    .x = ball_of(liberties, c->elem, c->x),
                    .y = ball_of(liberties, c->elem, c->y),
                    .plain = float_value(c->elem, c->result)};
}

Mark bound_of_arithmetic(Arena *arena, Liberties liberties, const Calculation *c) {
  Estimate e = estimate_of(arena, liberties, c);
  if (op_table[c->kind].rule == RULE_COMPARE)
    return estimate_comparison(&e, c);
  bool span_decides = liberties & LIBERTY_REORDER && span_op_regroups(c->kind);
  if (liberties & (LIBERTY_WIDEN | LIBERTY_CONTRACT | LIBERTY_RECIPROCAL) && !span_decides &&
      ball_is_exact(&e.x) && ball_is_exact(&e.y))
    e.is_rounded =
        corners_of_row(c->kind, c->elem, &c->result, &c->x.cell, &c->y.cell, 1) & HAZARD_ROUNDING;
  switch (c->kind) {
  case OP_ADD:
  case OP_SUB:
    return estimate_sum(&e);
  case OP_MUL:
  case OP_DIV:
    return estimate_product(&e);
  case OP_REM:
    return estimate_remainder(&e);
  case OP_MIN:
  case OP_MAX:
  case OP_MINNUM:
  case OP_MAXNUM:
    return estimate_extreme(&e, c);
  case OP_NEG:
  case OP_ABS:
  case OP_COPYSIGN:
    return estimate_signed(&e);
  default:
    return c->kind == OP_SQRT || kind_has(c->kind, TRAIT_LIBRARY) ? estimate_function(&e)
                                                                  : estimate_whole(&e);
  }
}

// Its product is one that contraction has left unrounded.
Mark bound_of_fma(Arena *arena, Liberties liberties, const Calculation *c, Slot z) {
  enum { MAY_SPLIT = LIBERTY_REORDER | LIBERTY_CONTRACT | LIBERTY_WIDEN | LIBERTY_FLUSH };
  if (!(liberties & MAY_SPLIT) && !mark_bound(c->x.mark) && !mark_bound(c->y.mark) &&
      !mark_bound(z.mark))
    return bound_of_copy(arena, liberties, c->elem, (Slot){.cell = c->result});
  Calculation step = {OP_MUL, 0, c->elem, c->x, c->y, 0};
  oracle_row_function(OP_MUL, c->elem)(c->elem, &step.result, &c->x.cell, &c->y.cell, 1);
  Slot product = {.cell = step.result,
                  .mark = bound_of_arithmetic(arena, liberties | LIBERTY_CONTRACT, &step)};
  if (product.mark == MARK_UNKNOWN)
    return MARK_UNKNOWN;
  return bound_of_arithmetic(arena, liberties,
                             &(Calculation){OP_ADD, 0, c->elem, product, z, c->result});
}

static uint64_t whole_of(Elem to, bool is_unsigned, double number) {
  return oracle_convert(ELEM_F64, to, is_unsigned, float_cell(ELEM_F64, number));
}

Mark bound_of_convert(Arena *arena, Liberties liberties, const Calculation *c, Elem to) {
  bool is_unsigned = c->kind == OP_UCONVERT;
  Estimate e = estimate_start(arena, liberties, to);
  Ball *x = &e.x;
  if (elem_is_float(c->elem))
    *x = ball_of(e.liberties, c->elem, c->x);
  else
    *x = ball_leaf(float_value(ELEM_F64, oracle_convert(c->elem, ELEM_F64, is_unsigned, c->x.cell)),
                   0);
  if (!elem_is_float(to)) {
    bool decided = to == ELEM_BOOL ? !ball_may_be_zero(x)
                                   : whole_of(to, is_unsigned, ball_low(x)) ==
                                         whole_of(to, is_unsigned, ball_high(x));
    return decided || ball_is_exact(x) ? MARK_NONE : MARK_UNKNOWN;
  }
  e.plain = float_value(to, c->result);
  if (!isfinite(x->bound.centre))
    return MARK_NONE;
  if (!ball_is_exact(x)) {
    bool widens = elem_precision(to) >= elem_precision(c->elem) &&
                  elem_least_exponent(to) <= elem_least_exponent(c->elem);
    return (widens ? estimate_give : estimate_rounded)(&e,
                                                       ball_leaf(x->bound.centre, x->bound.radius));
  }
  if (!(corners_of_convert(c->elem, to, is_unsigned, c->x.cell, c->result) & HAZARD_ROUNDING))
    return isfinite(e.plain)           ? estimate_give(&e, *x)
           : liberties & LIBERTY_WIDEN ? MARK_UNKNOWN
                                       : MARK_NONE;
  // A wider type on the way rounds twice.
  return liberties & LIBERTY_WIDEN
             ? estimate_rounded(&e, ball_leaf(x->bound.centre,
                                              fabs(x->bound.centre) *
                                                  (to == ELEM_F64 ? DBL_EPSILON : FLT_EPSILON / 2)))
             : estimate_exact(&e);
}

Mark bound_of_copy(Arena *arena, Liberties liberties, Elem elem, Slot x) {
  if (mark_bound(x.mark) || !liberties || isnan(float_value(elem, x.cell)))
    return x.mark;
  Estimate e = estimate_start(arena, liberties, elem);
  return estimate_give(&e, ball_of(e.liberties, elem, x));
}

Mark bound_of_either(Arena *arena, Elem elem, Slot x, Slot y) {
  Ball a = ball_of(0, elem, x), b = ball_of(0, elem, y);
  if (!isfinite(a.bound.centre) || !isfinite(b.bound.centre))
    return MARK_UNKNOWN;
  Estimate e = estimate_start(arena, 0, elem);
  return estimate_give(
      &e, ball_between(fmin(ball_low(&a), ball_low(&b)), fmax(ball_high(&a), ball_high(&b))));
}

bool bound_straddles_range(Mark mark, Elem to, bool is_unsigned) {
  const Ball *ball = (const Ball *)mark_bound(mark);
  if (!ball)
    return false;
  double low = ball_low(ball), high = ball_high(ball);
  bool low_fits = float_fits(low, to, is_unsigned), high_fits = float_fits(high, to, is_unsigned);
  return low_fits != high_fits || (!low_fits && low < 0 && high > 0);
}

Hazards bound_covered_hazards(Liberties liberties) {
  liberties = with_implied(liberties);
  return (liberties & LIBERTY_REORDER ? HAZARD_NEAR_ROUNDING | HAZARD_ROUNDING : 0) |
         (liberties & LIBERTY_WIDEN ? HAZARD_ROUNDING : 0) |
         (liberties & (LIBERTY_LIBRARY | LIBERTY_APPROXIMATE) ? HAZARD_LIBRARY_MATH : 0) |
         (liberties & LIBERTY_FLUSH ? HAZARD_DENORMAL : 0) |
         (liberties & LIBERTY_ZERO_SIGN ? HAZARD_NEGATIVE_ZERO : 0);
}

bool mark_describes(Mark mark, Elem elem, uint64_t cell) {
  const Ball *ball = ball_of_mark(mark);
  return ball && elem_is_float(elem) &&
         fabs(float_value(elem, cell) - ball->bound.centre) <= ball->bound.radius;
}

bool mark_has_ball(Mark mark) {
  return ball_of_mark(mark) != NULL;
}

Mark mark_copy(Arena *arena, Mark mark) {
  return (uintptr_t)arena_copy(arena, ball_of_mark(mark), sizeof(Ball)) | (mark & MARK_EXACT_BALL);
}

Mark mark_keep(Arena *arena, ArenaMark start, Mark mark) {
  const Ball *found = ball_of_mark(mark);
  Ball ball = found ? *found : (Ball){0};
  arena_release(arena, start);
  return found ? (uintptr_t)arena_copy(arena, &ball, sizeof ball) | (mark & MARK_EXACT_BALL) : mark;
}
