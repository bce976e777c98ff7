// The near-rounding hazard: whether float arithmetic stays exact however it is regrouped.
//
// A value that sums and products made is a polynomial in its leaves, the values that anything else
// made. Its span is a pair (M, F). A leaf's M is a whole number, at least 1, that bounds the
// magnitude of its elements, and F counts their binary fraction digits. A sum has (Mx + My,
// max(Fx, Fy)) and a product (Mx * My, Fx + Fy). A divisor must be a power of two, and counts as
// its reciprocal. Ops that only move values hand the span on, through memory and calls too.
//
// Any regrouping, fusing or distributing computes partial sums of partial products of that
// polynomial's terms. Since every M is at least 1 and every F at least 0, each of these is a
// multiple of 2^-F and at most M in magnitude. So if M * 2^F is at most 2^p for a type of p digits,
// each is exact, in any order and in any wider type, and the results are equal up to the sign of a
// zero. The hazard is an op whose span breaks that bound.
#ifndef ORACLE_SPAN_H
#define ORACLE_SPAN_H

#include "oracle/run.h"

// Runs an op of ACTION_SCALAR or ACTION_CELLS as oracle_run_cells does, and follows the spans.
bool oracle_run_with_spans(Run *run, const Instruction *in, Slot *frame);

#endif
