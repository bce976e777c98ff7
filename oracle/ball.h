// What the parts of the bounds share. bound.h has the argument for them.
#ifndef ORACLE_BALL_H
#define ORACLE_BALL_H

#include "oracle/arithmetic.h"
#include "oracle/bound.h"
#include "oracle/span.h"

#include <float.h>

// Covers the roundings of the few doubles that one step of a radius computes.
#define BALL_SLACK (1 + 0x1p-48)

// A mark with both these bits points to the Ball of an exact value. Outside the bounds it passes
// for a span: the cell is the only right value.
#define MARK_EXACT_BALL (MARK_SPAN | MARK_SPAN >> 1)

typedef struct Ball {
  Bound bound;      // a radius of 0 is an exact value, which may be infinite or a NaN
  bool is_any_zero; // an exact zero of either sign
  // The rest is for LIBERTY_REORDER. Anything but a sum is one term.
  uint32_t terms;
  uint32_t spared;  // of an exact value: the roundings that a term would have had if it were not
  double inherited; // the part of the radius that the terms had before they were added
  double summed;    // the sum of the terms' magnitudes
  double expanded;  // the same, with the sums in their factors multiplied out
  double growth;    // of a product: no partial product is greater; else 0
  Span span;
} Ball;

// One op under examination.
typedef struct Estimate {
  Arena *arena;
  Liberties liberties;
  OpKind kind;
  Elem elem;       // of the result, if that is a float
  double greatest; // of that type
  Ball x, y;
  double plain;    // the value of the result's cell
  bool is_rounded; // the cell is not the exact result for the operands' cells, and a liberty cares
} Estimate;

static inline bool ball_is_exact(const Ball *ball) {
  return ball->bound.radius == 0;
}
// The ends are rounded outward.
static inline double ball_low(const Ball *ball) {
  double low = ball->bound.centre - ball->bound.radius;
  return ball_is_exact(ball) ? ball->bound.centre : nextafter(low, -INFINITY);
}
static inline double ball_high(const Ball *ball) {
  double high = ball->bound.centre + ball->bound.radius;
  return ball_is_exact(ball) ? ball->bound.centre : nextafter(high, INFINITY);
}
static inline bool ball_may_be_zero(const Ball *ball) {
  return fabs(ball->bound.centre) <= ball->bound.radius;
}

static inline Liberties with_implied(Liberties liberties) {
  return liberties & LIBERTY_REORDER ? liberties | LIBERTY_ZERO_SIGN : liberties;
}
static inline Estimate estimate_start(Arena *arena, Liberties liberties, Elem elem) {
  return (Estimate){arena, with_implied(liberties), .elem = elem,
                    .greatest = elem_is_float(elem) ? elem_greatest(elem) : 0};
}

// Processors flush the types that have the range of an f32 or more, and compute the others in
// those.
static inline bool is_flushed(Liberties liberties, Elem elem) {
  return liberties & LIBERTY_FLUSH && elem_least_exponent(elem) < FLT_MIN_EXP;
}

// The most that one rounding errs: relative to the magnitude, and by underflow.
static inline double rounding_error(Elem elem) {
  // A rounding to a wider type may come first, and such a type has at least 8 more digits.
  return power_of_two(-(int32_t)elem_precision(elem)) * (1 + 0x1p-8) + DBL_EPSILON / 2;
}
static inline double underflow_error(const Estimate *e) {
  double least = elem_least_normal(e->elem);
  return is_flushed(e->liberties, e->elem)
             ? least
             : least * power_of_two(1 - (int32_t)elem_precision(e->elem));
}

// A value that is one term and one factor.
static inline Ball ball_leaf(double centre, double radius) {
  return (Ball){.bound = {centre, radius},
                .terms = 1,
                .inherited = radius,
                .summed = fabs(centre),
                .expanded = fabs(centre)};
}
// The least ball that holds both numbers.
Ball ball_between(double a, double b);

static inline const Ball *ball_of_mark(Mark mark) {
  if ((mark & MARK_EXACT_BALL) == MARK_EXACT_BALL)
    return (const Ball *)(uintptr_t)(mark & ~MARK_EXACT_BALL);
  return (const Ball *)mark_bound(mark);
}

// What an op may see of a value.
ORACLE_INLINE Ball ball_as_operand(Liberties liberties, Elem elem, Ball ball) {
  double magnitude = fabs(ball.bound.centre), least = elem_least_normal(elem);
  if (is_flushed(liberties, elem) && magnitude != 0 && magnitude - ball.bound.radius < least) {
    double lost = fmin(least, magnitude + ball.bound.radius);
    ball.bound.radius += lost;
    ball.inherited += lost;
  }
  ball.is_any_zero |= liberties & LIBERTY_ZERO_SIGN && magnitude == 0 && ball_is_exact(&ball);
  return ball;
}
ORACLE_INLINE Ball ball_of(Liberties liberties, Elem elem, Slot x) {
  const Ball *known = ball_of_mark(x.mark);
  return ball_as_operand(liberties, elem, known ? *known : ball_leaf(float_value(elem, x.cell), 0));
}

// The last step of a result that may round. False if it may overflow.
ORACLE_INLINE bool ball_settle(const Estimate *e, Ball *ball) {
  ball->bound.radius *= BALL_SLACK;
  ball->inherited *= BALL_SLACK;
  ball->is_any_zero = false;
  return fabs(ball->bound.centre) + ball->bound.radius <= e->greatest;
}

// These give the mark of the result: the cell alone; all of a ball; and a ball after one rounding.
Mark estimate_exact(const Estimate *e);
Mark estimate_give(const Estimate *e, Ball ball);
Mark estimate_rounded(const Estimate *e, Ball ball);

Mark estimate_sum(const Estimate *e);      // bound_sums.c
Mark estimate_product(const Estimate *e);  // bound_sums.c
Mark estimate_function(const Estimate *e); // bound_math.c: sqrt and the library's

#endif
