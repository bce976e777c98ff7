// The bounds of sums and products, which a compiler may regroup.
#include "oracle/ball.h"

static bool reorders(const Estimate *e) {
  return e->liberties & LIBERTY_REORDER;
}

static bool has_exact_operands(const Estimate *e) {
  return ball_is_exact(&e->x) && ball_is_exact(&e->y);
}

static Span span_of_estimate(const Estimate *e) {
  return span_of_op(e->kind, e->x.bound.centre, e->x.span, e->y.bound.centre, e->y.span);
}

// Whether no regrouping with it can overflow or underflow on the way.
static bool is_tame(const Estimate *e, const Ball *ball) {
  double limit = sqrt(elem_greatest(e->elem)), magnitude = fabs(ball->bound.centre);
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

Mark estimate_sum(const Estimate *e) {
  const Ball *x = &e->x, *y = &e->y;
  if (!isfinite(x->bound.centre) || !isfinite(y->bound.centre))
    return estimate_extreme_operand(e);
  double centre = x->bound.centre + (e->kind == OP_SUB ? -y->bound.centre : y->bound.centre);
  if (!reorders(e))
    return has_exact_operands(e) && !(e->is_rounded && e->liberties & LIBERTY_WIDEN)
               ? estimate_exact(e)
               : estimate_rounded(e, ball_leaf(centre, x->bound.radius + y->bound.radius));
  Ball sum = {.bound.centre = centre,
              .terms = (uint32_t)min_u64((uint64_t)x->terms + y->terms, UINT32_MAX),
              .inherited = x->inherited + y->inherited,
              .summed = x->summed + y->summed,
              .expanded = x->expanded + y->expanded};
  Span span = has_exact_operands(e) ? span_of_estimate(e) : 0;
  if (span && span_is_exact(span, e->elem)) {
    sum.span = span;
    sum.spared = (uint32_t)max_u64(x->spared, y->spared);
    return estimate_give(e, sum);
  }
  sum.inherited += underflow_error(e);
  double worst = sum.expanded + sum.inherited;
  sum.bound.radius = sum.inherited + compounded(e, sum.terms - 1) * worst;
  return worst + sum.bound.radius <= elem_greatest(e->elem) ? estimate_give(e, sum) : MARK_UNKNOWN;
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
  return fmax(fmax(ball->growth, magnitude_as_factor(ball)), 1);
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

Mark estimate_product(const Estimate *e) {
  const Ball *x = &e->x;
  bool divides = e->kind == OP_DIV;
  if (!isfinite(x->bound.centre) || !isfinite(e->y.bound.centre) ||
      (divides && ball_may_be_zero(&e->y)))
    return estimate_extreme_operand(e);
  if (!reorders(e) && is_exact_product(e))
    return estimate_exact(e);
  Ball y = divides ? reciprocal_of(e, &e->y) : e->y;
  double centre = x->bound.centre * y.bound.centre;
  double radius = fabs(x->bound.centre) * y.bound.radius + fabs(y.bound.centre) * x->bound.radius +
                  x->bound.radius * y.bound.radius;
  if (!reorders(e) && !(divides && e->liberties & LIBERTY_RECIPROCAL))
    return estimate_rounded(e, ball_leaf(centre, radius));
  double expanded = magnitude_as_factor(x) * magnitude_as_factor(&y);
  double growth = growth_as_factor(x) * growth_as_factor(&y);
  Span span = reorders(e) && has_exact_operands(e) ? span_of_estimate(e) : 0;
  bool is_exact = span && span_is_exact(span, e->elem);
  double roundings = 1 + spared_roundings(x) + spared_roundings(&e->y);
  radius += compounded(e, roundings) * expanded + underflow_error(e) * growth;
  Ball product = is_exact ? ball_leaf(e->plain, 0) : ball_leaf(centre, radius);
  product.expanded = expanded;
  product.growth = growth;
  product.spared = is_exact ? (uint32_t)fmin(roundings, UINT16_MAX) : 0;
  product.span = is_exact ? span : 0;
  return is_exact || growth <= elem_greatest(e->elem) ? estimate_give(e, product) : MARK_UNKNOWN;
}
