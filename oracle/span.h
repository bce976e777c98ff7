// Spans: whether float arithmetic stays exact however it is regrouped.
//
// A value that sums and products made is a polynomial in its leaves, the values that anything else
// made. Its span is a pair (M, F). A leaf's M is a whole number, at least 1, that bounds its
// magnitude, and F counts its binary fraction digits. A sum has (Mx + My, max(Fx, Fy)) and a
// product (Mx * My, Fx + Fy). A divisor must be a power of two, and counts as its reciprocal. The
// span stands in the element's mark, so ops that only move values hand it on.
//
// Any regrouping, fusing or distributing computes partial sums of partial products of that
// polynomial's terms. Since every M is at least 1 and every F at least 0, each of these is a
// multiple of 2^-F and at most M in magnitude. So if M * 2^F is at most 2^p for a type of p digits,
// each is exact, in any order and in any wider type, and the results are equal up to the sign of a
// zero. The near-rounding hazard is an op whose span breaks that bound.
#ifndef ORACLE_SPAN_H
#define ORACLE_SPAN_H

#include "oracle/code.h"

typedef uint64_t Span; // below 2^62; 0 for a leaf

static inline bool span_op_regroups(OpKind kind) {
  return kind == OP_ADD || kind == OP_SUB || kind == OP_MUL || kind == OP_DIV;
}

// The span of what a unary or binary op gives for operands that have these values and spans.
Span span_of_op(OpKind kind, double x, Span x_span, double y, Span y_span);
// The same for two elements, whose marks may hold their spans.
Span span_of_result(OpKind kind, Elem elem, Slot x, Slot y);
bool span_is_exact(Span span, Elem elem);

#endif
