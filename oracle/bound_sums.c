// The bounds of sums and products, which a compiler may regroup.
#include "oracle/arrays.h"
#include "oracle/ball.h"

static bool reorders(const Estimate *e) {
  return e->liberties & LIBERTY_REORDER;
}

static bool has_exact_operands(const Estimate *e) {
  return ball_is_exact(&e->x) && ball_is_exact(&e->y);
}

ORACLE_INLINE Span span_of_estimate(const Estimate *e) {
  return span_of_op(e->kind, e->x.bound.centre, e->x.span, e->y.bound.centre, e->y.span);
}

// Whether no regrouping with it can overflow or underflow on the way.
static bool is_tame(const Estimate *e, const Ball *ball) {
  double limit = sqrt(e->greatest), magnitude = fabs(ball->bound.centre);
  return !isfinite(magnitude) ||
         (fmax(ball->expanded, ball->growth) < limit &&
          (e->kind == OP_ADD || e->kind == OP_SUB || magnitude == 0 || magnitude > 1 / limit));
}

// An operand is infinite or a NaN, or a divisor is zero, so the cell has no digits to lose.
static Mark estimate_extreme_operand(const Estimate *e) {
  const Ball *x = &e->x, *y = &e->y;
  if (isnan(x->bound.centre) || isnan(y->bound.centre))
    return MARK_NONE;
  bool multiplies = e->kind == OP_MUL || e->kind == OP_DIV;
  bool sign_is_open = (!ball_is_exact(x) && ball_may_be_zero(x)) ||
                      (!ball_is_exact(y) && ball_may_be_zero(y)) ||
                      (e->kind == OP_DIV && y->is_any_zero);
  // Infinity times each term of a sum may give both infinities.
  bool may_distribute = multiplies && (x->terms > 1 || (y->terms > 1 && e->kind == OP_MUL));
  if ((multiplies && sign_is_open) ||
      (reorders(e) && (may_distribute || !is_tame(e, x) || !is_tame(e, y))))
    return MARK_UNKNOWN;
  return isnan(e->plain) ? MARK_NONE : estimate_exact(e);
}

// The relative error of k roundings, (1 + u)^k - 1. That is at most ku + (ku)^2 while ku is at
// most 1.
static double compounded(const Estimate *e, double roundings) {
  double first_order = roundings * rounding_error(e->elem);
  return first_order <= 1 ? first_order * (1 + first_order) : INFINITY;
}

static double centre_of_sum(const Estimate *e) {
  return e->x.bound.centre + (e->kind == OP_SUB ? -e->y.bound.centre : e->y.bound.centre);
}

// Of finite operands, under LIBERTY_REORDER. Its radius is infinite if it may overflow on the way.
ORACLE_INLINE Ball regrouped_sum(const Estimate *e) {
  const Ball *x = &e->x, *y = &e->y;
  Ball sum = {.bound.centre = centre_of_sum(e),
              .terms = (uint32_t)min_u64((uint64_t)x->terms + y->terms, UINT32_MAX),
              .inherited = x->inherited + y->inherited,
              .summed = x->summed + y->summed,
              .expanded = x->expanded + y->expanded};
  Span span = has_exact_operands(e) ? span_of_estimate(e) : 0;
  if (span && span_is_exact(span, e->elem)) {
    sum.span = span;
    sum.spared = (uint32_t)max_u64(x->spared, y->spared);
    return sum;
  }
  sum.inherited += underflow_error(e);
  double worst = sum.expanded + sum.inherited;
  double radius = sum.inherited + compounded(e, sum.terms - 1) * worst;
  sum.bound.radius = worst + radius <= e->greatest ? radius : INFINITY;
  return sum;
}

Mark estimate_sum(const Estimate *e) {
  const Ball *x = &e->x, *y = &e->y;
  if (!isfinite(x->bound.centre) || !isfinite(y->bound.centre))
    return estimate_extreme_operand(e);
  if (reorders(e))
    return estimate_give(e, regrouped_sum(e));
  return has_exact_operands(e) && !(e->is_rounded && e->liberties & LIBERTY_WIDEN)
             ? estimate_exact(e)
             : estimate_rounded(e, ball_leaf(centre_of_sum(e), x->bound.radius + y->bound.radius));
}

// The magnitude with which a ball enters a product, if the other factor is moved into its terms.
static double magnitude_as_factor(const Ball *ball) {
  return (ball->terms > 1 ? ball->summed : ball->expanded) + ball->bound.radius;
}

// An exact factor rounds after all if the other is taken into it first.
static double spared_roundings(const Ball *ball) {
  return ball_is_exact(ball) ? ball->spared + (ball->terms - 1.0) : 0;
}

static double growth_as_factor(const Ball *ball) {
  double magnitude = magnitude_as_factor(ball), least = ball->growth > 1 ? ball->growth : 1;
  return magnitude > least ? magnitude : least;
}

static Ball reciprocal_of(const Estimate *e, const Ball *y) {
  double magnitude = fabs(y->bound.centre), radius = y->bound.radius;
  bool is_rounded = e->liberties & (LIBERTY_RECIPROCAL | LIBERTY_REORDER);
  radius = radius / magnitude / (magnitude - radius);
  radius += rounding_error(is_rounded ? e->elem : ELEM_F64) * (1 / magnitude + radius);
  Ball reciprocal = ball_leaf(1 / y->bound.centre, radius);
  // Divisors may be multiplied together first.
  reciprocal.growth = is_rounded ? fmax(magnitude, 1 / magnitude) : 0;
  return reciprocal;
}

static bool is_exact_product(const Estimate *e) {
  int exponent;
  if (e->kind == OP_DIV && e->liberties & LIBERTY_RECIPROCAL &&
      (fabs(frexp(e->y.bound.centre, &exponent)) != 0.5 || !is_tame(e, &e->y)))
    return false;
  Liberties keep_digits = e->kind == OP_MUL ? LIBERTY_WIDEN | LIBERTY_CONTRACT : LIBERTY_WIDEN;
  return has_exact_operands(e) && !(e->is_rounded && e->liberties & keep_digits);
}

// What the operands' radii alone make of a product.
ORACLE_INLINE Ball ball_times(const Ball *x, const Ball *y) {
  return ball_leaf(x->bound.centre * y->bound.centre, fabs(x->bound.centre) * y->bound.radius +
                                                          fabs(y->bound.centre) * x->bound.radius +
                                                          x->bound.radius * y->bound.radius);
}

// As regrouped_sum. `y` is the second operand, or the reciprocal of a divisor.
ORACLE_INLINE Ball regrouped_product(const Estimate *e, const Ball *y) {
  const Ball *x = &e->x;
  Ball product = ball_times(x, y);
  double expanded = magnitude_as_factor(x) * magnitude_as_factor(y);
  double growth = growth_as_factor(x) * growth_as_factor(y);
  double roundings = 1 + spared_roundings(x) + spared_roundings(&e->y);
  Span span = reorders(e) && has_exact_operands(e) ? span_of_estimate(e) : 0;
  if (span && span_is_exact(span, e->elem)) {
    product = ball_leaf(product.bound.centre, 0);
    product.spared = (uint32_t)min_u64((uint64_t)roundings, UINT16_MAX);
    product.span = span;
  } else {
    double added = compounded(e, roundings) * expanded + underflow_error(e) * growth;
    product = ball_leaf(product.bound.centre,
                        growth <= e->greatest ? product.bound.radius + added : INFINITY);
  }
  product.expanded = expanded;
  product.growth = growth;
  return product;
}

Mark estimate_product(const Estimate *e) {
  bool divides = e->kind == OP_DIV;
  if (!isfinite(e->x.bound.centre) || !isfinite(e->y.bound.centre) ||
      (divides && ball_may_be_zero(&e->y)))
    return estimate_extreme_operand(e);
  if (!reorders(e) && is_exact_product(e))
    return estimate_exact(e);
  Ball y = divides ? reciprocal_of(e, &e->y) : e->y;
  return reorders(e) || (divides && e->liberties & LIBERTY_RECIPROCAL)
             ? estimate_give(e, regrouped_product(e, &y))
             : estimate_rounded(e, ball_times(&e->x, &y));
}

// Makes a step's result the operand of the next. False if it is unknown.
ORACLE_INLINE bool hand_on(const Estimate *e, Ball result, Ball *operand) {
  bool is_known = ball_is_exact(&result) || ball_settle(e, &result);
  *operand = ball_as_operand(e->liberties, e->elem, result);
  return is_known;
}

static bool is_finite_number(Elem elem, Slot x) {
  return (!x.mark || x.mark >= MARK_CONSTANTS) && isfinite(float_value(elem, x.cell));
}

Mark bound_of_dot(Arena *arena, Liberties liberties, Elem elem, Row a, Row b, uint32_t count,
                  size_t b_stride) {
  Estimate e = estimate_start(arena, liberties, elem);
  Ball sum = ball_leaf(0, 0);
  for (uint32_t k = 0; k < count; k++) {
    Slot x = row_get(a, k), y = row_get(b, k * b_stride);
    if (!is_finite_number(elem, x) || !is_finite_number(elem, y))
      return MARK_UNKNOWN;
    e.kind = OP_MUL;
    e.x = ball_of(e.liberties, elem, x);
    e.y = ball_of(e.liberties, elem, y);
    if (!hand_on(&e, regrouped_product(&e, &e.y), &e.y) || !hand_on(&e, sum, &e.x))
      return MARK_UNKNOWN;
    e.kind = OP_ADD;
    sum = regrouped_sum(&e);
  }
  // A copy, so that the loop's own can stay in registers.
  return estimate_give((Estimate[]){estimate_start(arena, liberties, elem)}, sum);
}
