// What the parts of the bounds share. bound.h has the argument for them.
#ifndef ORACLE_BALL_H
#define ORACLE_BALL_H

#include "oracle/bound.h"
#include "oracle/span.h"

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
  Elem elem; // of the result, if that is a float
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

// A value that is one term and one factor.
Ball ball_leaf(double centre, double radius);
// The least ball that holds both numbers.
Ball ball_between(double a, double b);
// The most that one rounding errs: relative to the magnitude, and by underflow.
double rounding_error(Elem elem);
double underflow_error(const Estimate *e);

// These give the mark of the result: the cell alone; all of a ball; and a ball after one rounding.
Mark estimate_exact(const Estimate *e);
Mark estimate_give(const Estimate *e, Ball ball);
Mark estimate_rounded(const Estimate *e, Ball ball);

Mark estimate_sum(const Estimate *e);      // bound_sums.c
Mark estimate_product(const Estimate *e);  // bound_sums.c
Mark estimate_function(const Estimate *e); // bound_math.c: sqrt and the library's

#endif
