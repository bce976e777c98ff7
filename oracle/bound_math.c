// The bounds of sqrt and of the library's functions: the range of the function over its operands'
// balls, widened by the error that a math library may have.
#include "oracle/ball.h"

#include <float.h>

// In units of the last digit of an f32, or of an f64 for that type; libraries compute the narrower
// types as f32. Vector libraries promise 3.5 or 4 for most functions. Those that are commonly put
// together from others, or from one rational function, err more.
enum { USUAL_ERROR = 4, ORACLE_ERROR = 6 /* of glibc's doubles, on which the oracle computes */ };
static const uint8_t stated_errors[OP_KIND_COUNT] = {
    [OP_SQRT] = 1,  [OP_EXPM1] = 8, [OP_TAN] = 8,   [OP_SINH] = 8,  [OP_COSH] = 8, [OP_TANH] = 8,
    [OP_ASINH] = 8, [OP_ACOSH] = 8, [OP_ERFC] = 32, [OP_ERF] = 8,  [OP_CBRT] = 8,
    [OP_LOG1P] = 160, [OP_ATANH] = 96 /* XLA's f64 errs by 120 and by 73, near -0.414 and 0.414 */};

// XLA puts these together in a 16-bit type itself, and errs by up to 1.8 of that type's last digit.
static bool rounds_on_the_way(OpKind kind) {
  return kind == OP_EXPM1 || kind == OP_LOG1P || kind == OP_CBRT || kind == OP_TAN ||
         kind == OP_ASIN || kind == OP_ACOS || kind == OP_ASINH || kind == OP_ACOSH ||
         kind == OP_ATANH;
}

// A polynomial in place of the function may err by this part of the result, or of 1.
static const double approximation_error = 0x1p-12;

// These are often computed as exp of a rounded product, whose error grows with the result's
// logarithm.
static bool goes_through_exp(OpKind kind) {
  return kind == OP_EXP2 || kind == OP_POW || kind == OP_CBRT || kind == OP_SINH ||
         kind == OP_COSH || kind == OP_ERFC;
}

static double library_error(const Estimate *e, double magnitude) {
  double digit = e->elem == ELEM_F64 ? DBL_EPSILON : FLT_EPSILON, error = 0;
  if (e->liberties & (LIBERTY_LIBRARY | LIBERTY_APPROXIMATE)) {
    double digits = stated_errors[e->kind] ? stated_errors[e->kind] : USUAL_ERROR;
    if (goes_through_exp(e->kind) && magnitude > 0)
      digits += 2 * fabs(log(magnitude));
    // PyTorch's erf of an f32 is 1 minus a product, so its error does not shrink with the result.
    double scale = e->kind == OP_ERF && e->elem != ELEM_F64 ? 1 : magnitude;
    error = digits * digit * scale + digits * underflow_error(e);
    if (elem_bits(e->elem) == 16 && rounds_on_the_way(e->kind))
      error += 3 * rounding_error(e->elem) * magnitude;
  }
  // Two roundings: that of rsqrt's root, or of a product for each unit of a whole exponent.
  if (e->kind == OP_RSQRT || e->kind == OP_POW)
    error += rounding_error(e->elem) * magnitude *
             (e->kind == OP_POW && e->liberties ? fmin(fabs(e->y.bound.centre), 64) + 1 : 2);
  if (e->liberties & LIBERTY_APPROXIMATE)
    error += approximation_error * fmax(magnitude, 1);
  // These two may be computed as they are defined, with a rounding beside 1.
  if (e->liberties & LIBERTY_APPROXIMATE && (e->kind == OP_EXPM1 || e->kind == OP_LOG1P))
    error += 2 * rounding_error(e->elem) * (1 + magnitude);
  return error + (e->kind == OP_SQRT ? 1 : ORACLE_ERROR) * DBL_EPSILON * magnitude;
}

// The least and greatest of a function's values; a NaN once one is not finite.
typedef struct Range {
  double low, high;
} Range;

static void range_add(Range *range, double value) {
  bool is_lost = !isfinite(value) || isnan(range->low);
  *range = is_lost ? (Range){NAN, NAN} : (Range){fmin(range->low, value), fmax(range->high, value)};
}

static Range range_at_corners(const Estimate *e) {
  Range range = {INFINITY, -INFINITY};
  double xs[] = {ball_low(&e->x), ball_high(&e->x)}, ys[] = {ball_low(&e->y), ball_high(&e->y)};
  uint32_t y_count = op_table[e->kind].rule == RULE_BINARY && !ball_is_exact(&e->y) ? 2 : 1;
  for (uint32_t i = 0; i < (ball_is_exact(&e->x) ? 1U : 2U); i++)
    for (uint32_t k = 0; k < y_count; k++)
      range_add(&range, oracle_on_doubles(e->kind, xs[i], ys[k]));
  return range;
}

// All but these are monotone wherever they are finite, so the corners give their range.
static Range range_of(const Estimate *e) {
  const Range lost = {NAN, NAN};
  const Ball *x = &e->x, *y = &e->y;
  double centre = x->bound.centre, radius = x->bound.radius;
  Range range = range_at_corners(e);
  if (ball_is_exact(x) && ball_is_exact(y))
    return range;
  switch (e->kind) {
  case OP_SIN:
  case OP_COS: // their slope is at most 1
    centre = oracle_on_doubles(e->kind, centre, 0);
    return (Range){fmax(centre - radius, -1), fmin(centre + radius, 1)};
  case OP_TAN:
    return radius < 0.5 && tan(ball_low(x)) <= tan(ball_high(x)) ? range : lost;
  case OP_COSH:
    range_add(&range, ball_may_be_zero(x) ? 1 : range.low);
    return range;
  case OP_POW:
    if (ball_low(x) > 0)
      return range;
    if (!ball_is_exact(y))
      return lost;
    range_add(&range, ball_may_be_zero(x) ? pow(0, y->bound.centre) : range.low);
    return range;
  case OP_ATAN2: // it jumps where x is zero and y is not positive
    return ball_may_be_zero(x) && ball_low(y) <= 0 ? lost : range;
  default:
    return range;
  }
}

static bool depends_on_sign_of_zero(const Estimate *e) {
  return (e->kind == OP_ATAN2 && (e->x.is_any_zero || e->y.is_any_zero) &&
          ball_may_be_zero(&e->x) && ball_low(&e->y) <= 0) ||
         (e->x.is_any_zero && (e->kind == OP_RSQRT || (e->kind == OP_POW && ball_low(&e->y) < 0)));
}

Mark estimate_function(const Estimate *e) {
  if (depends_on_sign_of_zero(e))
    return MARK_UNKNOWN;
  bool has_exact_operands = ball_is_exact(&e->x) && ball_is_exact(&e->y);
  bool may_differ = e->kind == OP_SQRT
                        ? e->liberties & LIBERTY_APPROXIMATE ||
                              (e->is_rounded && e->liberties & (LIBERTY_WIDEN | LIBERTY_RECIPROCAL))
                        : e->liberties & (LIBERTY_LIBRARY | LIBERTY_APPROXIMATE | LIBERTY_WIDEN);
  if (has_exact_operands && !may_differ)
    return isnan(e->plain) ? MARK_NONE : estimate_exact(e);
  Range range = range_of(e);
  if (isnan(range.low)) {
    // Libraries agree on a pole and on an operand outside the domain, but not on where they
    // overflow.
    bool overflows = isinf(e->plain) && isfinite(e->x.bound.centre) && e->x.bound.centre != 0 &&
                     e->kind != OP_ATANH && e->kind != OP_LOG1P;
    return has_exact_operands && !overflows && !(e->liberties & LIBERTY_APPROXIMATE) ? MARK_NONE
                                                                                     : MARK_UNKNOWN;
  }
  Ball ball = ball_between(range.low, range.high);
  double magnitude = fmax(fabs(range.low), fabs(range.high));
  return estimate_rounded(
      e, ball_leaf(ball.bound.centre, ball.bound.radius + library_error(e, magnitude)));
}
