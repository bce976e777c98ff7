// Floats that round: a bound on what any legal evaluation may give.
//
// A legal evaluation computes the program op by op in IEEE arithmetic, but for the liberties that
// its target, its passes or an op's flags grant (src/ir/liberty.h). The cell of an element is what
// the evaluation with no liberty gives. If every legal evaluation gives that very value, the
// element is exact, and has no bound. Else its mark is a ball: a centre, and a radius that no legal
// evaluation leaves. By induction over the ops it is enough that each op's ball holds all that the
// op may give for any operands within their balls:
//
// - The centre is the op on the centres, and the radius starts as the most that the operands' radii
//   can move it.
// - A rounding adds u times the magnitude, where u is half the last digit of the type, and the
//   least step of the type for underflow. To round later, in a wider type or not at all errs less,
//   so this also covers contraction and wider intermediates.
// - A sum of n terms errs, in any order, by at most ((1 + u)^(n-1) - 1) times the sum of their
//   magnitudes. So under LIBERTY_REORDER a sum keeps n and that sum while it grows. A factor may be
//   moved into a sum, so a product counts a sum by the magnitudes of its terms. The error of a
//   product is the same in any order, but for overflow and underflow, which its largest partial
//   product bounds. Where the span (span.h) shows that nothing rounds, the value stays exact.
// - A library function adds its stated error; see bound_math.c.
//
// What no ball can hold is unknown: a result that may overflow or be a NaN, and a comparison or a
// whole number that the balls leave open. The oracle's own doubles err too, which each step adds.
#ifndef ORACLE_BOUND_H
#define ORACLE_BOUND_H

#include "oracle/run.h"

// One element of an element-wise op, whose cell has been computed. A unary op has `y` = `x`.
typedef struct Calculation {
  OpKind kind;
  Flags flags;
  Elem elem; // of the operands
  Slot x, y;
  uint64_t result;
} Calculation;

// Each of these gives the mark of the result. No operand is poison, unknown or an address.
Mark bound_of_arithmetic(Arena *arena, Liberties liberties, const Calculation *c);
Mark bound_of_fma(Arena *arena, Liberties liberties, const Calculation *c, Slot z);
// A sum of products under LIBERTY_REORDER, which gives what its steps would, several times as fast.
// It takes any operands, and gives MARK_UNKNOWN unless they and the result are finite numbers.
Mark bound_of_dot(Arena *arena, Liberties liberties, Elem elem, Row a, Row b, uint32_t count,
                  size_t b_stride);
// One of the two types is a float.
Mark bound_of_convert(Arena *arena, Liberties liberties, const Calculation *c, Elem to);
// x itself, as the result of an op.
Mark bound_of_copy(Arena *arena, Liberties liberties, Elem elem, Slot x);
// One of the two.
Mark bound_of_either(Arena *arena, Elem elem, Slot x, Slot y);

// Whether a float with this mark may lie both inside and outside the range of an integer type.
bool bound_straddles_range(Mark mark, Elem to, bool is_unsigned);
// The hazards that the bounds account for under these liberties.
Hazards bound_covered_hazards(Liberties liberties);
// Whether most of what a finished run shows is unknown, or has bounds too wide to say anything.
bool bounds_say_nothing(const Outcome *outcome);

// Whether the mark is what is known of this very float.
bool mark_describes(Mark mark, Elem elem, uint64_t cell);
// Whether the mark points into an arena. If so, mark_copy gives one that points into another.
bool mark_has_ball(Mark mark);
Mark mark_copy(Arena *arena, Mark mark);
// Releases the arena to `start`, and gives a mark that outlasts that.
Mark mark_keep(Arena *arena, ArenaMark start, Mark mark);

#endif
