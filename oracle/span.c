#include "oracle/span.h"

// A Span holds M above F. Both saturate beyond what any type allows.
enum { FRACTION_BITS = 8, MAX_FRACTION = (1 << FRACTION_BITS) - 1 };
#define MAX_MAGNITUDE (((uint64_t)1 << 54) - 1)
#define TOO_WIDE (MAX_MAGNITUDE << FRACTION_BITS)

static uint64_t magnitude_of(Span span) {
  return span >> FRACTION_BITS;
}

static uint64_t fraction_of(Span span) {
  return span & MAX_FRACTION;
}

static Span span_of(uint64_t magnitude, uint64_t fraction) {
  return min_u64(magnitude, MAX_MAGNITUDE) << FRACTION_BITS | min_u64(fraction, MAX_FRACTION);
}

static Span join(Span a, Span b) {
  return span_of(max_u64(magnitude_of(a), magnitude_of(b)),
                 max_u64(fraction_of(a), fraction_of(b)));
}

static Span sum(Span a, Span b) {
  return span_of(magnitude_of(a) + magnitude_of(b), max_u64(fraction_of(a), fraction_of(b)));
}

static Span product(Span a, Span b) {
  uint64_t magnitude = 0;
  if (__builtin_mul_overflow(magnitude_of(a), magnitude_of(b), &magnitude))
    return TOO_WIDE;
  return span_of(magnitude, fraction_of(a) + fraction_of(b));
}

static Span leaf(double number) {
  double magnitude = fabs(number);
  // Infinities and NaNs are another hazard's.
  if (magnitude == 0 || !isfinite(magnitude))
    return span_of(1, 0);
  if (magnitude >= (double)MAX_MAGNITUDE)
    return TOO_WIDE;
  uint64_t bits = (DoubleBits){magnitude}.bits;
  int64_t lowest_digit = (int64_t)(bits >> 52) - 1075 + __builtin_ctzll(bits | (uint64_t)1 << 52);
  return lowest_digit >= 0 ? span_of((uint64_t)(int64_t)magnitude, 0)
                           : span_of((uint64_t)(int64_t)magnitude + 1, (uint64_t)-lowest_digit);
}

static Span reciprocal(double number) {
  return (DoubleBits){number}.bits << 12 ? TOO_WIDE : leaf(1 / number);
}

Span span_of_op(OpKind kind, double x, Span x_span, double y, Span y_span) {
  switch (kind) {
  case OP_ADD:
  case OP_SUB:
    return sum(join(x_span, leaf(x)), join(y_span, leaf(y)));
  case OP_MUL:
    return product(join(x_span, leaf(x)), join(y_span, leaf(y)));
  case OP_DIV:
    return product(join(x_span, leaf(x)), reciprocal(y));
  case OP_NEG:
  case OP_ABS:
    return x_span;
  case OP_MIN:
  case OP_MAX: // these make leaves, except that a compiler may turn min(x, x) into x
    return x_span == y_span ? x_span : 0;
  default:
    return 0;
  }
}

static Span span_in_mark(Mark mark) {
  return mark >> 62 == MARK_SPAN >> 62 ? mark & ~MARK_SPAN : 0;
}

Span span_of_result(OpKind kind, Elem elem, Slot x, Slot y) {
  return span_of_op(kind, float_value(elem, x.cell), span_in_mark(x.mark),
                    float_value(elem, y.cell), span_in_mark(y.mark));
}

bool span_is_exact(Span span, Elem elem) {
  uint32_t digits = elem_precision(elem);
  return fraction_of(span) <= digits && magnitude_of(span) <= (uint64_t)1
                                                                  << (digits - fraction_of(span));
}
